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
    bool records = false; ///< Whether the machine has the recorder and hot reload.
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

struct File {
    QString path; ///< From the export's folder, with forward slashes.
    QString text;
    bool isUsers = false; ///< The user goes on to change it, so it is written only where there is none yet.
    /// The user may change it in their engine, which drops the note below. From then on it is theirs.
    bool isEditable = false;
};

/// Every file that is not the user's has this near its top.
inline constexpr auto generatedFileNote = "Exported from Sandtable. Change the document there and export it again.";

/// A whole document's export.
struct Folder {
    std::vector<File> files; ///< None if there are errors.
    QStringList notices;
    std::vector<Problem> errors;
};

struct FolderOptions {
    QString nameSpace;    ///< Names with points between them; empty for the usual one.
    bool records = false; ///< As in Options.
};

struct FolderTarget {
    QString name;
    QString title;
    /// The document is free of errors.
    Folder (*write)(const Document& document, const FolderOptions& options);
    bool isEngine = false;  ///< Then it writes nothing but a folder.
    bool hasGlobals = true; ///< Otherwise a namespace changes nothing.
};

const std::vector<FolderTarget>& folderTargets();

/// Throws Error for an unknown target, or a namespace that is no name.
Folder generateFolder(const QString& target, const Document& document, const QString& nameSpace = {},
                      bool records = false);

} // namespace sandtable::codegen
