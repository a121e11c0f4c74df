#pragma once

#include "compiler/program.h"

#include <QSet>

/// What the keys of a machine's states tell of their outcomes. States are known by their positions in the program.
namespace sandtable {

/// Whether an `until` or `failsIf` is there, and is not just `false`.
bool mayHold(const QString& condition);
/// Whether its own keys, as opposed to its children, can make it succeed.
bool canSucceedByItself(const engine::Program& program, int state);
bool canFailByItself(const engine::Program& program, int state);

/// The outcomes that remain after a closer look than the compiler's.
class PossibleOutcomes {
public:
    explicit PossibleOutcomes(const engine::Program& program, const QSet<int>& withImpossibleUntil = {});

    bool canSucceed(int state) const { return m_narrowed.states[state].outcome.canSucceed; }
    bool canFail(int state) const { return m_narrowed.states[state].outcome.canFail; }
    bool childrenCanFail(int state) const;

private:
    engine::Program m_narrowed; ///< Only its states, since the rest can be large.
};

bool hasNextStep(const engine::Program& program, int state);
/// Whether this outcome of the state counts towards its parent's.
bool passesUp(const engine::Program& program, int state, bool isSuccess);
/// Whether the condition has `succeeded`, or else `failed`, in it.
bool readsOutcome(const engine::Program& program, const engine::TransitionCode& transition, bool isSuccess);

} // namespace sandtable
