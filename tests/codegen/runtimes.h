#pragma once

#include "harness.h"
#include "support/tool.h"

/// The compilers and engines that more than one test file runs exports in. Each function gives what was printed.
namespace sandtable::test {

/// Makes `./main`.
QString compileCpp(const Workshop& workshop, const QStringList& arguments);

/// json.gd, whose `copy` passes a saved game through the JSON of either Godot.
void writeGodotJson(const Workshop& workshop);

struct Godot {
    QString program = "godot3-server";

    /// What the script prints after the line ">>>".
    QString run(const Workshop& workshop, const QString& script, const QStringList& arguments = {}) const;
    QString runLines(const Workshop& workshop, const QStringList& lines) const;
    /// "done" if the self-tests pass, with their saves going through JSON, and the host skeletons run.
    QString replay(const std::vector<Specimen>& all) const;
    /// "done" if all is well.
    QString checkInterface() const;
};

struct CSharp {
    QString dotnet; ///< Empty for Mono.

    QString compile(const Workshop& workshop, const QStringList& arguments) const;
    QString run(const Workshop& workshop, const QStringList& arguments = {}) const;
    /// "done" if the self-tests pass and the host skeletons run. In .NET their saves go through System.Text.Json.
    QString replay(const std::vector<Specimen>& all) const;
    /// "done" if all is well.
    QString checkInterface() const;
    /// Compiles the first release's program with today's exports.
    QString compileReleased(const Workshop& workshop) const;
};

} // namespace sandtable::test
