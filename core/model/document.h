#pragma once

#include "model/machine.h"
#include "model/scenario.h"
#include "model/trial.h"

namespace sandtable {

/// A file or a folder that is made from the document, kept so that it can be made again.
struct ExportTarget {
    QString format;
    QString file;     ///< From the document's folder, with forward slashes.
    QString machine;  ///< Empty for the first, as is the scenario.
    QString scenario; ///< For the formats that are written for a map.
    QString style;
    bool selfTest = false; ///< Whether a self-test is written beside it.
    bool onSave = false;
    bool all = false;    ///< Whether the whole document is written. Then `file` is a folder.
    QString nameSpace;   ///< For a whole document; empty for the usual one.
    bool record = false; ///< Whether the code has the recorder and hot reload.

    bool operator==(const ExportTarget&) const = default;
};

/// Why a library, or a part of it, cannot be used.
struct LibraryProblem {
    QString library; ///< One of Document::libraries.
    QString message;

    bool operator==(const LibraryProblem&) const = default;
};

struct Conflict;

/// Everything in a .sandtable file, as a plain value. Copies are cheap.
struct Document {
    QList<Machine> machines;
    QList<UnitKind> kinds;
    QList<Scenario> scenarios;
    QString schema; ///< `$schema`, with which a text editor finds the format's description.
    QList<Skill> skills;
    QList<ItemKind> items;
    QList<ScenarioTest> tests;
    QList<Sweep> sweeps;
    QList<Acceptance> accepted;
    QList<ExportTarget> exports;
    Replay replay;                       ///< Only in a file that holds a saved run.
    QList<FunctionDefinition> functions; ///< For all its machines, as are the curves.
    QList<Curve> curves;
    /// Other documents, from this one's folder and with forward slashes. Once they are read, their machines, functions,
    /// curves, kinds and skills stand after the document's own, and have the path of their file as `library`.
    QStringList libraries;
    QList<LibraryProblem> libraryProblems; ///< Found as they are read, and not saved.
    std::vector<Conflict> conflicts;       ///< One for each merge that is not settled yet.

    bool operator==(const Document&) const = default;
};

/// The result of a merge, once with each side in force wherever the two disagreed. So what differs between them is
/// what is left to settle. Large parts that are the same in both are left out.
struct Conflict {
    Document ours;
    Document theirs;

    bool operator==(const Conflict& other) const;
};

/// Without what it has from libraries.
Document ownPartOf(Document document);

/// What a document gives each of its machines to name.
struct DocumentNames {
    QStringList kinds; ///< The rows of its table of unit kinds.
    QList<FunctionDefinition> functions;
    QList<Curve> curves;

    bool operator==(const DocumentNames&) const = default;
};

DocumentNames namesGivenBy(const Document& document);

/// The id of commonOf(), in problems and sites.
inline constexpr int commonId = -2;
/// A machine without states that has the document's functions and curves as its own, to check and edit them like those.
Machine commonOf(const Document& document);

/// The document without its diagrams, tests, sweeps, accepted warnings, exports and conflicts.
Document behaviourOf(Document document);
/// Whether two documents differ at most in those.
bool behavesAlike(const Document& a, const Document& b);

/// A small arena in which `machine` drives one agent against the player. Adds the kinds that it needs.
void addDefaultScenario(Document& document, const Machine& machine);

/// One in which `machine` runs by itself, with a tick for each of its thinks.
void addScenarioWithoutMap(Document& document, const Machine& machine);

/// Gives the scenario at this position open ground, and its agents a kind and a place on it.
void addMap(Document& document, int scenario);
/// Leaves only the agents that run a machine.
void removeMap(Scenario& scenario);

/// The document itself if it has a scenario; otherwise with a default one for the machine at this position.
Document withScenario(Document document, int machine = 0);

/// One empty machine for a unit, with its default scenario.
Document blankDocument();
/// One empty machine that controls nothing, in a scenario without a map.
Document blankDocumentWithoutMap();

} // namespace sandtable
