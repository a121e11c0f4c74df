#pragma once

#include "base/lists.h"
#include "compiler/program.h"

namespace sandtable::sim {

using engine::none;

/// Something worth showing or logging. What `first` and `second` are depends on the kind.
struct Happening {
    enum class Kind {
        Change,        ///< From one innermost state to another; from `none` at the start.
        Fired,         ///< A transition.
        Action,        ///< One of the machine's own; `second` is where its arguments start.
        Message,       ///< A text.
        IgnoredEvent,  ///< A text.
        RepeatedEvent, ///< A text, and how often it came.
        DividedByZero,
        Runaway,   ///< An engine::Runaway.
        Hit,       ///< By one unit on another.
        Death,     ///< Of a unit.
        Restarted, ///< An edit has taken away the agent's state.
        Appeared,  ///< A unit of a wave, or a tower.
        Leaked,    ///< A unit.
        WaveBegan, ///< Its number.
        Cast,      ///< By a unit, a skill.
        Learned,   ///< By a unit, a skill.
        WoreOff,   ///< From a unit, a skill's buff.
        Levelled,  ///< A unit, to a level.
        Took,      ///< A unit, a piece.
        Drank,     ///< A unit, a row of the table of items.
        Stuck,     ///< The agent's turn was ended for it.
        Entered,   ///< A state, at any level.
        Left,
        Judged,       ///< A state; twice its engine::Cause, and 1 more if it has succeeded.
        Claimed,      ///< By a state; `second` is where the value is among the arguments.
        Released,     ///< Likewise.
        DroppedEvent, ///< A text: an arrival that found its queue full.
        Gone, ///< It has had its last think. Or a log says no more of it, or no more that the machine can follow.
        // Only in a game's log:
        Order,   ///< A node of the program; `second` is where its arguments start.
        Joined,  ///< The agent's states have been set from a snapshot.
        Differs, ///< From here on, the machine does not do what the game did.
    };

    Kind kind = Kind::Change;
    int agent = none;
    int first = none;
    int second = none;
    Milliseconds time = 0;
    int failure = none; ///< In Context::failures, for a state whose task has failed.
};

/// Makes Changes of the innermost states that a think leaves and enters.
class ChangeList {
public:
    void entered(int leaf) { m_entered.push_back(leaf); }
    void left(int leaf) {
        if (std::erase(m_entered, leaf) == 0)
            m_left.push_back(leaf);
    }

    /// Pairs them in document order, calls `visit(from, to)` for each pair, and forgets them.
    template <class Visit>
    void take(const Visit& visit) {
        std::ranges::sort(m_left);
        std::ranges::sort(m_entered);
        const auto at = [](const std::vector<int>& states, int index) {
            return states.empty() ? none : states[std::min(index, countOf(states) - 1)];
        };
        for (int index = 0; index < std::max(countOf(m_left), countOf(m_entered)); ++index)
            visit(at(m_left, index), at(m_entered, index));
        m_left.clear();
        m_entered.clear();
    }

private:
    std::vector<int> m_left;
    std::vector<int> m_entered;
};

/// Of an Action or an Order, as is the next.
inline QString nameOfCall(const engine::Program& program, const Happening& call) {
    return call.kind == Happening::Kind::Action ? program.declaredAction(call.first).name
                                                : QString(descriptorOf(program.code[call.first].word).name);
}

inline std::vector<expr::Type> argumentTypesOf(const engine::Program& program, const Happening& call) {
    if (call.kind == Happening::Kind::Action)
        return program.actions[call.first].types;
    std::vector<expr::Type> types;
    for (const engine::Instruction& operand : program.codeIn(program.code[call.first].operands))
        types.push_back(operand.type);
    return types;
}

/// Happening::second of one that is Judged.
inline int judgementOf(bool hasSucceeded, engine::Cause cause) {
    return 2 * static_cast<int>(cause) + (hasSucceeded ? 1 : 0);
}

} // namespace sandtable::sim
