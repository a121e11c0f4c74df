#pragma once

#include "compiler/problem.h"
#include "compiler/program.h"

#include <QSet>

namespace sandtable {

/// Transitions that never fire, rules that never win and states whose `until` never holds, by their positions in a
/// program.
struct DeadWays {
    QSet<int> transitions;
    QSet<int> rules;
    QSet<int> untils;
};

/// The states to which a way leads from the start, whatever its conditions.
class Reach {
public:
    Reach(const engine::Program& program, const DeadWays& dead);

    bool includes(int state) const;
    /// The states on a shortest way to one that is included, without choices and histories.
    std::vector<int> wayTo(int state) const;
    int lengthOfWayTo(int state) const;

private:
    bool isOnWays(int vertex) const;

    const engine::Program& m_program;
    std::vector<int> m_cameFrom; ///< By vertex of the entry graph, as is the next.
    std::vector<int> m_lengths;
};

/// Of a state that `reach` lacks, though it has the parent. `why` takes its name. A step's warning covers those after
/// it.
void warnOfUnreachable(const engine::Program& program, const Report& report, const Reach& reach, int state,
                       const QString& why);

/// Warns of states that nothing leads to, and of those that nothing leads out of. Conditions are not looked at.
void checkFlow(const engine::Program& program, const Report& report);

} // namespace sandtable
