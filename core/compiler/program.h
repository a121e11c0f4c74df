#pragma once

#include "base/limits.h"
#include "compiler/value.h"
#include "model/document.h"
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
    Call,   ///< `index` is in Program::functions.
    Curve,  ///< `index` is in Program::curves.
    Local,  ///< A parameter of the function that it stands in. After those comes a query's member.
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

/// Why a state has succeeded or failed.
enum class Cause : std::uint8_t { Children, FailsIf, Task, Until, Lasts, NothingToDo, Timeout };

/// Seconds that are worked out once, on entering a state.
struct Duration {
    int node = none;
    int slot = none; ///< Holds milliseconds.
};

/// How a state comes to succeed or fail.
struct OutcomeCode {
    int call = none; ///< The statement that starts its task.
    int task = none; ///< In Program::tasks.
    int failsIf = none;
    int until = none;
    Duration lasts;
    Duration timeout;
    bool succeedsAtOnce = false; ///< It is a step with nothing to wait for.
    bool isRead = false;         ///< By `succeeded` or `failed`.
    bool canSucceed = false;     ///< For all that its keys and children say, whatever the conditions; as is the next.
    bool canFail = false;
    // Only where that outcome can arise, and could be noticed. They keep their values after the state is left.
    int succeededSlot = none;
    int failedSlot = none;
    int standsSlot = none; ///< Only if both its children and its own keys can decide: whether the keys have.
    int taskSlot = none;   ///< Whether its task has been started, and has not been seen to end.

    bool hasKeys() const {
        return call != none || failsIf != none || until != none || lasts.node != none || timeout.node != none ||
               succeedsAtOnce;
    }
};

struct ClaimCode {
    int value = none;
    int limit = none;
    ClaimScope scope = ClaimScope::Team;
    int heldSlot = none; ///< Whether the agent holds it.
    int valueSlot = none;
    int limitSlot = none; ///< As it was when the claim was taken.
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
    int each = none; ///< The group or spots for whose members it competes.
    expr::Type memberType = expr::Base::Unit;
    /// Its current member wins ties and competes even outside the list, and each member has its own `cooldown`.
    bool keepsMember = false;

    bool isStep = false;
    bool isFailure = false; ///< A final state with `failure`.
    bool resumes = false;
    OutcomeCode outcome;
    ClaimCode claim;

    /// Itself, or for a region the state around it that is none. That is active while its parent's child slot names it.
    int selector = 0;
    bool isTimed = false;    ///< Whether its `timeInState` is read, or it has a `cooldown`.
    bool isAskedFor = false; ///< By `inState`.
    int doneEvent = none;    ///< Only if something listens for it.
    int childSlot = none;
    int memberSlot = none;
    int enteredSlot = none;
    int resumeSlot = none;
    int restingSlot = none; ///< How many members have a `cooldown`. An array of those follows, then one of their times.
    Range historySlots;     ///< Of a history: its parent's comes first.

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
    Duration after;
    Duration every;
    int cooldown = none;
    bool restarts = false;
    Range actions;
    int heldSlot = none;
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
    int slot = none;     ///< An event value has two: the one to read, then the one that has arrived.
    int preview = none;  ///< Inputs only, as is the next.
    int statusOf = none; ///< The task whose `XStatus` it is.
};

struct ActionCode {
    std::vector<expr::Type> types;
    Range preview;
    int cancels = none; ///< The task whose `XCancel` it is.
};

/// An action or order that is used as a task. The program has an input and an action more for it than the machine.
struct TaskCode {
    QString name;
    int action = none; ///< Or else it is `word`.
    Word word = Word::Time;
    int status = none; ///< The input `XStatus`.
    int cancel = none; ///< The action `XCancel`.
};

/// The sensor that finds a position, unit or army by its name on the map.
inline Word lookUpWord(expr::Type type) {
    return type == expr::Base::Position ? Word::Place : type == expr::Base::Unit ? Word::UnitNamed : Word::ArmyNamed;
}

inline QString statusName(const QString& task) {
    return task + "Status";
}

inline QString cancelName(const QString& task) {
    return task + "Cancel";
}

/// In the order of the values of Program::statusType.
enum class TaskStatus : std::uint8_t { Running, Succeeded, Failed };

/// One that draws random numbers has one of these for each call, as though it were written there.
struct FunctionCode {
    FunctionDefinition definition;
    int declared = none; ///< In MachineScope::functions().
    std::vector<expr::Type> parameters;
    expr::Type type;
    int value = none;
    int each = none; ///< A query has this in place of a value.
    int when = none;
    int score = none;
};

/// The arrivals of an event with `keep`: first those that have joined the queue, then those for the next think.
struct QueueCode {
    static constexpr int length = 2 * limits::keptEvents;

    int keep = none;
    int waitingSlot = none; ///< How many have joined.
    int arrivedSlot = none; ///< How many come after those.
    int ownSlot = none;     ///< How many of those the machine has sent itself; only if the event has values.
    int timesSlot = none;   ///< An array of when each joined.
    int valuesSlot = none;  ///< An array of `length` for each of the event's values.
};

struct EventCode {
    QString name;
    int text = 0;
    Range values;           ///< In Program::eventValues.
    int pendingSlot = none; ///< Under `game` rules, and without `keep`.
    int broader = none;     ///< Under `scxml` rules: the event that is the longest prefix of this one.
    QueueCode queue;

    bool isKept() const { return queue.keep != none; }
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
    Period,    ///< A transition: its `every`, as worked out on entry.
    Lasts,     ///< A state, as are the following. See OutcomeCode and ClaimCode.
    Timeout,
    Succeeded,
    Failed,
    OutcomeStands,
    TaskRuns,
    Resume, ///< The child to start in.
    HoldsClaim,
    ClaimValue,
    ClaimLimit,
    Resting,
    RestingMember,
    RestingSince,
    Waiting, ///< An event, as are the next three. See QueueCode.
    Arrived,
    OwnSends,
    JoinedAt,
    Queued,          ///< An event's value.
    ThoughtAt,       ///< Nothing: the time of the latest think.
    ThoughtBeforeAt, ///< Nothing: that of the one before.
};

/// One value of an agent's memory.
struct Slot {
    SlotKind kind;
    expr::Type type;
    int subject;
    int within = none; ///< In an array: its position, from 0.
    int length = 0;    ///< Of the array that it is in.
};

struct Bytecode;

/// For vm/code.h. Bytecode points into its program, so a copy of the program starts without any.
struct BytecodeCache {
    using Key = std::array<std::int64_t, 7>;

    BytecodeCache() = default;
    BytecodeCache(const BytecodeCache& /*other*/) {}

    std::mutex mutex;
    std::map<Key, std::shared_ptr<const Bytecode>> made;
};

/// A machine that is checked and linked: names have become numbers. An agent's whole state is `memorySize` values,
/// which are the slots of `layout`, and under `scxml` rules a queue of events.
struct Program {
    Machine machine; ///< For names and notes. A think never reads it.
    DocumentNames names;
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
    std::vector<TaskCode> tasks;
    std::vector<FunctionCode> functions; ///< Each after those that it calls.
    QList<Curve> curves;                 ///< As in MachineScope.
    std::vector<int> claims;             ///< The states that have one, in document order.
    expr::Type statusType;               ///< The last of `enums`, if there are tasks.
    int thoughtAtSlot = none;            ///< Only for `dt` and `every`. The time of the think before comes next.
    QStringList calls;                   ///< The distinct sensor calls, as expr::print() spells them.
    std::vector<int> stateOfId;          ///< From the document's ids to positions here.
    std::vector<int> lists;              ///< Of states or events.
    int queueSlot = none;                ///< Under `scxml` rules: where the event queue begins.
    int queueWidth = 0;                  ///< The slots of one event in it.
    int draws = 0;                       ///< Random calls that draw at most once in a think.
    std::vector<Slot> layout;            ///< The root's child comes first.
    int memorySize = 0;
    QString topName; ///< What code calls the root: "Top", unless a state has that name.
    mutable BytecodeCache bytecodes;

    int queueSize() const { return 2 + limits::queuedEvents * queueWidth; }
    /// What a slot's first value is declared by; null if the rules alone set it.
    const Datum* datumOf(const Slot& slot) const;
    /// The first value of a slot that has no datum.
    static Value blank(const Slot& slot);
    /// The expression that a slot keeps the value of since its state's entry, if it is one of those.
    int durationIn(const Slot& slot) const;
    /// Whether the designer can see how long a state has been active: it has a `cooldown`, or its `timeInState` is
    /// read.
    bool showsTime(int state) const;
    /// Also for those that serve a task, which the machine does not declare.
    Declaration declaredInput(int input) const;
    Action declaredAction(int action) const;
    Value valueOf(TaskStatus status) const;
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
    /// The states with a claim that the transition enters, from the outside in.
    std::vector<int> claimsEnteredBy(const TransitionCode& transition) const;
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
