#pragma once

#include "debug/why/why.h"

namespace sandtable {

struct TracedAction {
    QString name;
    QList<Literal> arguments;
};

/// What the start, or one think, did.
struct TraceLine {
    int think = 0;
    Milliseconds time = 0;
    QStringList active;
    QList<TransitionId> fired;
    QList<TracedAction> actions;
    QList<std::pair<QString, Literal>> variables;
    QStringList unknown;                        ///< Of those: the shared ones of which a log does not tell.
    QList<std::pair<QString, QString>> members; ///< The active rules that have `each`, and whom they are for.
    QList<std::pair<QString, Literal>> claims;  ///< The states that hold one, and its value.
    QStringList succeeded; ///< The states that came by that outcome in this think, as are the next.
    QStringList failed;
    QStringList warnings;
    QStringList why;            ///< If it was asked for.
    QList<QStringList> details; ///< For the first sentences of `why`: see debug::Reason.
    QList<bool> watched;        ///< Whether each watched condition holds afterwards.
};

using LiteralOf = std::function<Literal(engine::Value, expr::Type)>;

/// Adds the states, members, claims and variables. `shared` gives a variable that is not in the memory, if it is known.
void describeMemory(TraceLine& line, const engine::Program& program, engine::ConstMemory memory,
                    const LiteralOf& literalOf,
                    const std::function<std::optional<engine::Value>(int variable)>& shared);
void addReasons(TraceLine& line, const debug::Explainer& explainer);
/// For the reasons in a trace.
debug::Spelling spellingBy(const LiteralOf& literalOf);

} // namespace sandtable
