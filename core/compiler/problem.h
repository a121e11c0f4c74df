#pragma once

#include "base/limits.h"
#include "expr/syntax.h"
#include "model/site.h"

namespace sandtable {

enum class Severity { Error, Warning };
enum class ProblemCode {
    Syntax,
    UnknownName,
    Type,
    Structure,
    Unreachable,
    DeadEnd,
    Unused,
    Impossible,
    Shadowed,
    StarvedRule,
    Flicker,
    Never,
    Undecided,
    UnhandledFailure,
    ImpossibleOutcome,
    NeverEnds,
    InstantStep,
    DoNeverRuns,
    OverlappingTasks,
    SharedUpdate,
    Library,
    Conflict,
};

/// A table for the dry run that shows a problem happening: a row to a think, with a value for every column.
struct Witness {
    QStringList columns;
    QList<QList<Literal>> rows;
};

/// An edit that would remove a problem from the machine in which it was found.
struct Fix {
    QString title;
    std::function<void(Machine&)> apply;
};

struct Problem {
    Severity severity = Severity::Error;
    ProblemCode code = ProblemCode::Structure;
    QString message;
    Site site;
    QList<StateId> states; ///< Those involved; the site's own come first.
    int machine = noId;    ///< By id, as are the next two.
    int scenario = noId;
    int piece = noId;
    Witness witness;
    QList<Fix> fixes;
};

/// As `sandtable check` prints it.
inline QString codeName(ProblemCode code) {
    switch (code) {
    case ProblemCode::Syntax: return "syntax";
    case ProblemCode::UnknownName: return "unknown-name";
    case ProblemCode::Type: return "type";
    case ProblemCode::Structure: return "structure";
    case ProblemCode::Unreachable: return "unreachable";
    case ProblemCode::DeadEnd: return "dead-end";
    case ProblemCode::Unused: return "unused";
    case ProblemCode::Impossible: return "impossible";
    case ProblemCode::Shadowed: return "shadowed";
    case ProblemCode::StarvedRule: return "starved-rule";
    case ProblemCode::Flicker: return "flicker";
    case ProblemCode::Never: return "never";
    case ProblemCode::UnhandledFailure: return "unhandled-failure";
    case ProblemCode::ImpossibleOutcome: return "impossible-outcome";
    case ProblemCode::NeverEnds: return "never-ends";
    case ProblemCode::InstantStep: return "instant-step";
    case ProblemCode::DoNeverRuns: return "do-never-runs";
    case ProblemCode::OverlappingTasks: return "overlapping-tasks";
    case ProblemCode::SharedUpdate: return "shared-update";
    case ProblemCode::Library: return "library";
    case ProblemCode::Conflict: return "conflict";
    case ProblemCode::Undecided: break;
    }
    return "undecided";
}

inline bool hasErrors(const std::vector<Problem>& problems) {
    return std::ranges::count(problems, Severity::Error, &Problem::severity) > 0;
}

inline void keepOnlyErrors(std::vector<Problem>& problems) {
    std::erase_if(problems, [](const Problem& problem) { return problem.severity != Severity::Error; });
}

/// Collects the problems of one machine.
struct Report {
    const Machine& machine;
    std::vector<Problem>& problems;

    /// Whether it is no use to look for more.
    bool isFull() const { return problems.size() >= limits::errors; }

    Problem& add(Severity severity, ProblemCode code, const Site& site, const QString& message) const {
        QList<StateId> states;
        if (site.item.part == Part::State)
            states = {site.item.id};
        if (site.item.part == Part::Transition)
            states = {machine.transitions[site.item.id].source, machine.transitions[site.item.id].target};
        states.removeIf([](StateId state) { return state <= rootState; });
        if (states.size() == 2 && states[0] == states[1])
            states.removeLast();
        return problems.emplace_back(Problem{severity, code, message, site, states, machine.id});
    }
    Problem& error(ProblemCode code, Item item, const QString& message) const {
        return add(Severity::Error, code, {item}, message);
    }
    Problem& warn(ProblemCode code, Item item, const QString& message) const {
        return add(Severity::Warning, code, {item}, message);
    }
};

} // namespace sandtable
