#pragma once

#include "base/limits.h"
#include "compiler/value.h"
#include "model/machine.h"
#include "vocabulary/vocabulary.h"

#include <map>
#include <memory>
#include <mutex>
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
    Language, ///< `index` is the state or draw that the word is about.
    Sensor,   ///< `index` is in Program::calls.
    Locate,   ///< Where the unit or army in its operand is.
    Assign,
    AssignShared,
    Action,
    Order,  ///< A built-in action.
    Send,   ///< `index` is the event.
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
    int each = none; ///< The group for whose members it competes.

    /// Itself, or for a region the state around it that is none. That is active while its parent's child slot names it.
    int selector = 0;
    bool isTimed = false;    ///< Whether its `timeInState` is read, or it has a `cooldown`.
    bool isAskedFor = false; ///< By `inState`.
    int doneEvent = none;    ///< Only if something listens for it.
    int childSlot = none;
    int memberSlot = none;
    int enteredSlot = none;
    Range historySlots; ///< Of a history: its parent's comes first.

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
    int heldSlot = none;
    int delaySlot = none;
    int firedSlot = none;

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
    Range values;           ///< In Program::eventValues.
    int pendingSlot = none; ///< Under `game` rules.
    int broader = none;     ///< Under `scxml` rules: the event that is the longest prefix of this one.
};

/// What a timer holds before it is first set, in milliseconds. Far enough back that every cooldown is over.
inline constexpr double never = -1e16;
/// In place of a child, since the root is nobody's.
inline constexpr int noState = 0;
/// The type of a state's number.
inline const expr::Type stateType{expr::Base::Enum, -2};

/// What a slot holds. The comments say what its subject is.
enum class SlotKind : std::uint8_t {
    Child,     ///< A state: its active child.
    Parameter, ///< A parameter.
    Variable,  ///< A variable that is the agent's own.
    Pending,   ///< An event: whether it has arrived for the next think.
    Received,  ///< An event's value, as expressions read it.
    Arriving,  ///< An event's value, for the next think.
    Member,    ///< A rule with `each`: whom it was last entered for.
    History,   ///< A history: the child that was active in the state `within`.
    EnteredAt, ///< A state.
    HeldSince, ///< A transition with `for`: since when its condition has held.
    Delay,     ///< A transition: its `after`, as worked out on entry.
    FiredAt,   ///< A transition with `cooldown`.
};

/// One value of an agent's memory.
struct Slot {
    SlotKind kind;
    expr::Type type;
    int subject;
    int within = none;
};

struct Bytecode;

/// For vm/code.h. Bytecode points into its program, so a copy of the program starts without any.
struct BytecodeCache {
    using Key = std::array<std::int64_t, 6>;

    BytecodeCache() = default;
    BytecodeCache(const BytecodeCache& /*other*/) {}

    std::mutex mutex;
    std::map<Key, std::shared_ptr<const Bytecode>> made;
};

/// A machine that is checked and linked: names have become numbers. An agent's whole state is `memorySize` values,
/// which are the slots of `layout`, and under `scxml` rules a queue of events.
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
    std::vector<Slot> layout;   ///< The root's child comes first.
    int memorySize = 0;
    QString topName; ///< What code calls the root: "Top", unless a state has that name.
    mutable BytecodeCache bytecodes;

    int queueSize() const { return 2 + limits::queuedEvents * queueWidth; }
    /// What a slot's first value is declared by; null if the rules alone set it.
    const Datum* datumOf(const Slot& slot) const;
    /// The first value of a slot that has no datum.
    static Value blank(const Slot& slot);
    bool isRegion(int state) const { return states[state].selector != state; }
    /// The state whose child slot says whether this one is active. Not for the root.
    int selectedBy(int state) const { return states[states[state].selector].parent; }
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
    /// The last of those, or noState.
    int lastChild(int state) const {
        int last = noState;
        forEachChild(state, [&](int child) { last = child; });
        return last;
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

} // namespace sandtable::engine
