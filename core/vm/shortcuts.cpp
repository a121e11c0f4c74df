#include "vm/shortcuts.h"

#include "base/lists.h"

#include <cmath>

namespace sandtable::engine {
namespace {

/// Works out the think of an agent whose active states are one leaf and those around it.
class ShortcutMaker {
public:
    using Link = Shortcuts::Link;
    using Test = Shortcuts::Test;
    using Does = Shortcuts::Effect::Kind;

    ShortcutMaker(const Program& program, Shortcuts& shortcuts, int leaf)
        : m_program(program), m_shortcuts(shortcuts), m_leaf(leaf) {
        for (int state = leaf; state != none; state = program.states[state].parent) {
            m_active.push_back(state);
            m_bits |= std::uint64_t{1} << state;
        }
    }

    void run() {
        if (!std::ranges::all_of(m_active, [this](int state) { return decidesPlainly(state); }))
            return;
        // From the last thing that a think tries to the first, so that each test knows where it leads.
        Link next = nextEffect();
        actDownTo(m_leaf);
        for (const int state : m_active) {
            const Link inside = next;
            const Range own = m_program.states[state].transitions;
            for (int index = own.end() - 1; index >= own.first; --index) {
                const TransitionCode& code = m_program.transitions[index];
                const bool holds = code.holdsWhile != none && (m_bits >> code.holdsWhile & 1U) != 0;
                if (code.event == none)
                    next = branch(code.when, holds ? inside : firing(index), next);
            }
        }
        m_shortcuts.starts.at(m_leaf + 1) = {m_bits, next};
    }

    // The steps of walkEntry().
    void enter(int state) {
        const StateCode& code = m_program.states[state];
        m_isPlain = m_isPlain && code.kind == StateKind::Plain && !code.hasTimers && code.enteredSlot == none;
        add(Does::Entered, state);
        statements(code.enter);
    }
    void begin(int state) {
        for (; state != none && m_isPlain; state = m_program.states[state].initial)
            enter(state);
    }
    void restore(int /*history*/) { m_isPlain = false; }

private:
    bool decidesPlainly(int state) const {
        const auto isPlain = [](const TransitionCode& code) {
            return code.event != none || (code.target != none && code.firedSlot == none);
        };
        return m_program.states[state].kind == StateKind::Plain && !m_program.states[state].hasTimers &&
               std::ranges::all_of(m_program.transitionsOf(state), isPlain);
    }

    Link nextEffect() const { return ~countOf(m_shortcuts.effects); }
    void add(Does kind, int index = none) { m_shortcuts.effects.push_back({kind, index}); }

    void statements(Range range) {
        for (int at = range.first; at < range.end(); ++at) {
            const Instruction& statement = m_program.code[at];
            if (statement.op == Op::Action && statement.operands.count == 0)
                add(Does::Action, statement.index);
            else
                add(Does::Statement, at);
        }
    }

    void actDownTo(int innermost) {
        for (auto state = m_active.rbegin() + 1; state != m_active.rend() && *state <= innermost; ++state)
            statements(m_program.states[*state].act);
        add(Does::End);
    }

    Link firing(int transition) {
        const TransitionCode& code = m_program.transitions[transition];
        const Link first = nextEffect();
        m_isPlain = true;
        add(Does::Fired, transition);
        for (int state = m_leaf; state != code.domain; state = m_program.states[state].parent) {
            m_isPlain = m_isPlain && !m_program.states[state].hasHistory;
            statements(m_program.states[state].exit);
            add(Does::Left, state);
        }
        statements(code.actions);
        walkEntry(m_program, code.domain, code.target, *this);
        if (!m_isPlain) {
            m_shortcuts.effects.resize(~first);
            add(Does::Take, transition);
        }
        actDownTo(m_isPlain ? code.domain : 0);
        return first;
    }

    Link within(int node, double low, double high, Link yes, Link no) {
        const Instruction& read = m_program.code[node];
        Test test{Test::Source::Code, node, low, high, {no, yes}};
        if (read.op == Op::Input) {
            test.source = Test::Source::Input;
            test.index = read.index;
        } else if (read.op == Op::Parameter || read.op == Op::Variable) {
            test.source = Test::Source::Slot;
            test.index = (read.op == Op::Parameter ? m_program.parameters : m_program.variables)[read.index].slot;
        }
        m_shortcuts.tests.push_back(test);
        return countOf(m_shortcuts.tests) - 1;
    }

    /// Of a number with a constant; nothing for any other operation.
    std::optional<Link> comparison(const Instruction& code, Link yes, Link no) {
        constexpr double infinity = std::numeric_limits<double>::infinity();
        const int left = code.operands.first;
        const Instruction& right = m_program.code[code.operands.end() - 1];
        const double bound = right.constant.number();
        if (right.op != Op::Constant || right.type != expr::Base::Number || !std::isfinite(bound))
            return std::nullopt;
        switch (code.operation) {
        case expr::Operator::Less: return within(left, -infinity, std::nextafter(bound, -infinity), yes, no);
        case expr::Operator::LessEqual: return within(left, -infinity, bound, yes, no);
        case expr::Operator::Greater: return within(left, std::nextafter(bound, infinity), infinity, yes, no);
        case expr::Operator::GreaterEqual: return within(left, bound, infinity, yes, no);
        case expr::Operator::Equal: return within(left, bound, bound, yes, no);
        case expr::Operator::NotEqual: return within(left, bound, bound, no, yes);
        default: return std::nullopt;
        }
    }

    Link branch(int condition, Link yes, Link no) {
        if (condition == none)
            return yes;
        if (const Instruction& code = m_program.code[condition]; code.op == Op::Operation) {
            const int first = code.operands.first;
            if (code.operation == expr::Operator::Not)
                return branch(first, no, yes);
            if (code.operation == expr::Operator::And)
                return branch(first, branch(first + 1, yes, no), no);
            if (code.operation == expr::Operator::Or)
                return branch(first, yes, branch(first + 1, yes, no));
            if (const std::optional<Link> compared = comparison(code, yes, no))
                return *compared;
        }
        return within(condition, 0, 0, no, yes);
    }

    const Program& m_program;
    Shortcuts& m_shortcuts;
    int m_leaf;
    std::vector<int> m_active; ///< From the leaf to the root.
    std::uint64_t m_bits = 0;
    bool m_isPlain = true; ///< Whether the effects so far are all that the transition in hand does.
};

} // namespace

Shortcuts::Shortcuts(const Program& program) {
    starts[0].bits = 1;
    // One comparison must tell which states are active, that the machine has not ended, and that no event waits.
    constexpr int bitsInValue = 63;
    if (std::max({countOf(program.states), program.finishedBit + 1, program.firstEventBit + countOf(program.events)}) >
            bitsInValue ||
        !program.eventValues.empty() || program.machine.rules != RuleSet::Game)
        return;
    for (int state = 1; state < countOf(program.states); ++state)
        if (program.isLeaf(state))
            ShortcutMaker(program, *this, state).run();
}

} // namespace sandtable::engine
