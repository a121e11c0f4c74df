#pragma once

#include "compiler/problem.h"
#include "model/document.h"

namespace sandtable::codegen {

enum class Output {
    Machine,
    Host,     ///< A skeleton of the game's side, to fill in.
    SelfTest, ///< Replays a run of the engine against the exported machine.
};

struct Options {
    Output output = Output::Machine;
    QString style; ///< One of the target's, or empty for its default.
    QString file;  ///< The machine's file without its ending, for the other outputs to refer to; by default its name.
};

struct Generated {
    QString code; ///< Empty if there are errors.
    QStringList notices;
    std::vector<Problem> errors;
};

struct Target {
    QString name;
    QString suffix;
    QString title;
    QStringList styles;    ///< Besides the default.
    bool isGeneral = true; ///< A language and not a game, so it has a host skeleton and a self-test.
};

const std::vector<Target>& targets();

/// `machine` and `scenario` are positions in the document's lists. Throws Error for options that the target lacks.
Generated generate(const QString& target, const Document& document, int machine, int scenario = 0,
                   const Options& options = {});

} // namespace sandtable::codegen
