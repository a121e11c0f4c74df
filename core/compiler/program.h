#pragma once

#include "base/limits.h"
#include "compiler/value.h"
#include "model/machine.h"
#include "vocabulary/vocabulary.h"

#include <memory>
#include <span>

namespace sandtable::engine {

/// An absent expression, state, event or slot.
inline constexpr int none = -1;

/// Neighbours in one of a program's arrays.
struct Range {
    int first = 0;
    int count = 0;

    int end() const { return first + count; }
};

enum class Op : std::uint8_t {
    Constant,
    Parameter, ///< `index` counts parameters, and so on for the next four.
    Variable,
    Shared,
    EventValue,
    Input,
    Argument, ///< Of the action whose preview is running.
    Operation,
    Language, ///< `index` is the state, event or draw that the word is about.
    Sensor,   ///< `index` is in Program::calls.
    Locate,   ///< Where the unit or army in its operand is.
    Assign,
    AssignShared,
    Action,
    Order,  ///< A built-in action.
    Member, ///< Of the rule `index`.
    Delay,  ///< Of the send in its first operand, by the seconds in its second.
    Cancel, ///< `index` is the event.
};

/// A node of an expression or statement.
struct Instruction {
    Op op = Op::Constant;
    expr::Operator operation = expr::Operator::Or;
    Word word = Word::Time;
    expr::Type type = expr::Base::Bool;
    int index = none;
    Range operands;
    Value constant;
};

/// States are numbered in document order with the root as 0, so what is inside one is a range of numbers.
struct StateCode {
    StateId id = rootState;
    StateKind kind = StateKind::Plain;
    int parent = none;
    int end = 0;        ///< One past the last state inside it.
    int initial = none; ///< For a history: its own default.
    Range transitions;
    Range enter;
    Range act;
    Range exit;
    int margin = none;

    bool isRule = false;
    bool urgent = false;
    bool repeat = false;
    int when = none;
    int score = none;
    int busy = none;
    int cooldown = none;
    int each = none;       ///< The group for whose members it competes.
    int memberSlot = none; ///< The member that it was last entered for.

    bool hasTimers = false;  ///< Whether a transition of its has `for` or `after`.
    bool hasHistory = false; ///< Whether a child is a history.
    int doneEvent = none;    ///< Only if something listens for it.
    int enteredSlot = none;  ///< Only if something needs to know when it was entered.
    int memoryBit = none;    ///< A history's copy of the active bits inside its parent.

    Range starts; ///< In Program::lists. Under `scxml` rules it goes before `initial`, and may lie deeper.
};

struct TransitionCode {
    TransitionId id = noId;
    int source = none;
    int target = none;
    int domain = none;     ///< The state whose inside is left and entered.
    int holdsWhile = none; ///< While this state is active, the transition holds instead of firing.
    int event = none;
    int when = none;
    int heldFor = none;
    int after = none;
    int cooldown = none;
    Range actions;
    int heldSlot = none;  ///< Since when its condition has held.
    int dueSlot = none;   ///< When its `after` is over.
    int firedSlot = none; ///< When it last fired.

    Range targets;  ///< In Program::lists. Under `scxml` rules: `target` and the further ones, in document order.
    Range prefixes; ///< In Program::lists. Under `scxml` rules: the events that it waits for, in place of `event`.
};

/// A parameter, variable, input or event value.
struct Datum {
    QString name;
    expr::Type type;
    Literal initial;
    Scope scope = Scope::Agent;
    int slot = none;    ///< An event value has two: the one to read, then the one that has arrived.
    int preview = none; ///< Inputs only.
};

struct ActionCode {
    std::vector<expr::Type> types;
    Range preview;
};

struct EventCode {
    QString name;
    int text = 0;
    Range values;       ///< In Program::eventValues.
    int broader = none; ///< Under `scxml` rules: the event that is the longest prefix of this one.
};

/// A machine compiled to plain arrays. An agent's whole state is `memorySize` values: first bits for the active
/// states, the pending events and the histories, then the slots named here.
struct Program {
    Machine machine; ///< For names and notes. A think never reads it.
    QList<Enum> enums;
    std::shared_ptr<Texts> texts;

    std::vector<Instruction> code;
    std::vector<StateCode> states;
    std::vector<TransitionCode> transitions;
    std::vector<Datum> parameters;
    std::vector<Datum> variables;
    std::vector<Datum> inputs;
    std::vector<Datum> eventValues;
    std::vector<ActionCode> actions;
    std::vector<EventCode> events;
    QStringList calls;          ///< The distinct sensor calls, as expr::print() spells them.
    std::vector<int> stateOfId; ///< From the document's ids to positions here.
    std::vector<int> lists;     ///< Of states or events.
    int queueSlot = none;       ///< Under `scxml` rules: where the event queue begins.
    int queueWidth = 0;         ///< The slots of one event in it.
    int draws = 0;              ///< Random calls that draw at most once in a think.
    int finishedBit = 0;
    int firstEventBit = 0;
    int firstTimerSlot = 0;
    int memorySize = 0;

    int queueSize() const { return 1 + limits::queuedEvents * queueWidth; }
    const QString& nameOf(int state) const { return machine.states[states[state].id].name; }
    bool isLeaf(int state) const { return states[state].end == state + 1; }
    /// False for the state itself.
    bool isInside(int state, int ancestor) const { return state > ancestor && state < states[ancestor].end; }
    /// The child of `ancestor` that is, or holds, `state`.
    int childToward(int ancestor, int state) const {
        while (states[state].parent != ancestor)
            state = states[state].parent;
        return state;
    }
    /// Visits the children that can be active, which leaves out histories.
    template <class Visit>
    void forEachChild(int state, const Visit& visit) const {
        for (int child = state + 1; child < states[state].end; child = states[child].end)
            if (!isHistory(states[child].kind))
                visit(child);
    }
    std::span<const TransitionCode> transitionsOf(int state) const {
        return std::span(transitions).subspan(states[state].transitions.first, states[state].transitions.count);
    }
    std::span<const Instruction> codeIn(Range range) const { return std::span(code).subspan(range.first, range.count); }
    std::span<const int> listIn(Range range) const { return std::span(lists).subspan(range.first, range.count); }
    int eventWithText(int text) const {
        const auto found = std::ranges::find(events, text, &EventCode::text);
        if (found != events.end())
            return static_cast<int>(found - events.begin());
        return queueSlot == none ? none : eventNamed((*texts)[text]);
    }
    /// Under `scxml` rules, an event that the machine does not name counts as its longest prefix that it does.
    int eventNamed(QString name) const;
};

/// What is entered, and in which order, on the way from inside `from` to `target`. The engine, the checks and the
/// exports all follow it: `steps.enter(state)` for a state on the way, `steps.begin(state)` for one that is entered
/// along with its default inside, and `steps.restore(history)` to fill that history's parent.
template <class Steps>
void walkEntry(const Program& program, int from, int target, Steps& steps) {
    const int next = program.childToward(from, target);
    if (isHistory(program.states[next].kind)) {
        steps.restore(next);
        return;
    }
    const auto visit = [&](int child) {
        if (child != next || child == target) {
            steps.begin(child);
            return;
        }
        steps.enter(child);
        walkEntry(program, child, target, steps);
    };
    if (program.states[from].kind == StateKind::Parallel)
        program.forEachChild(from, visit);
    else
        visit(next);
}

/// The same for targets in several regions, given in document order.
template <class Steps>
void walkEntry(const Program& program, int from, std::span<const int> targets, Steps& steps) {
    if (targets.size() == 1) {
        walkEntry(program, from, targets.front(), steps);
        return;
    }
    program.forEachChild(from, [&](int child) {
        const std::span<const int> inside(std::ranges::lower_bound(targets, child),
                                          std::ranges::lower_bound(targets, program.states[child].end));
        if (inside.empty() ? program.states[from].kind == StateKind::Parallel : inside.front() == child) {
            steps.begin(child);
        } else if (!inside.empty()) {
            steps.enter(child);
            walkEntry(program, child, inside, steps);
        }
    });
}

} // namespace sandtable::engine
