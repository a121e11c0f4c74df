#pragma once

#include "base/rows.h"
#include "compiler/program.h"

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
    QList<std::pair<QString, QString>> members; ///< The active rules that have `each`, and whom they are for.
    QList<std::pair<QString, Literal>> claims;  ///< The states that hold one, and its value.
    QStringList succeeded; ///< The states that came by that outcome in this think, as are the next.
    QStringList failed;
    QStringList warnings;
    QStringList why;            ///< If it was asked for.
    QList<QStringList> details; ///< For the first sentences of `why`: see debug::Reason.
    QList<bool> watched;        ///< Whether each watched condition holds afterwards.
};

/// Runs a machine without a map: the start, then one think for each row under the table's heading. `random` gives
/// numbers in [0, 1), unless the table has a column of that name. `watched` are conditions in the program's code.
/// Throws Error for a table that does not fit the machine.
std::vector<TraceLine> dryRun(const engine::Program& program, const std::vector<Row>& table,
                              const std::function<double()>& random, const std::vector<int>& watched = {},
                              bool explains = false);

} // namespace sandtable
