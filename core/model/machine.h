#pragma once

#include "model/declared_type.h"
#include "model/diagram.h"
#include "model/literal.h"
#include "model/store.h"

#include <QMap>
#include <QStringList>

#include <functional>

namespace sandtable {

/// Ids hold while a document is open. Files know states by name.
using StateId = int;
using TransitionId = int;

inline constexpr int noId = -1;
/// The parent of the top states. Its transitions are those drawn from "Any state".
inline constexpr StateId rootState = 0;

/// Expressions are kept as typed, so a half-written one saves and opens like any other. Empty means absent.
struct Transition {
    StateId source = noId;
    StateId target = noId;
    QString unknownTarget; ///< What the file said, when no state has that name.
    QString on;
    QString when;
    QString heldFor;
    QString after;
    QString every;
    QString cooldown;
    QStringList actions;
    bool restart = false;
    QStringList alsoTo; ///< Under `scxml` rules: the names of further targets, in other regions.
    QString name;       ///< What the designer calls it. Nothing refers to it, so several may have the same.
    QString note;

    bool isReaction() const { return target == noId && unknownTarget.isEmpty(); }
    bool operator==(const Transition&) const = default;
};

enum class StateKind { Plain, Parallel, Priority, Sequence, Choice, Final, History, DeepHistory };

/// What documents and diagrams need to know of a kind of state.
struct StateKindTraits {
    bool isContainer = false;    ///< It can hold other states.
    bool stacksChildren = false; ///< They are its regions, rules or steps: an ordered list, with no initial one.
    bool isHistory = false;
    bool isTransient = false; ///< It is passed through, and never stays active.
};

constexpr StateKindTraits traitsOf(StateKind kind) {
    switch (kind) {
    case StateKind::Plain: return {.isContainer = true};
    case StateKind::Parallel:
    case StateKind::Priority:
    case StateKind::Sequence: return {.isContainer = true, .stacksChildren = true};
    case StateKind::Choice: return {.isTransient = true};
    case StateKind::History:
    case StateKind::DeepHistory: return {.isHistory = true, .isTransient = true};
    case StateKind::Final: break;
    }
    return {};
}

inline bool isHistory(StateKind kind) {
    return traitsOf(kind).isHistory;
}

inline bool isContainer(StateKind kind) {
    return traitsOf(kind).isContainer;
}

/// Makes a rule compete once for every member of a group or list of spots, or a query choose among them.
struct Each {
    QString name; ///< By which the rule, and all inside it, knows the member.
    QString in;

    bool operator==(const Each&) const = default;
};

/// What a child of a priority state has besides a state's own settings.
struct Rule {
    QString when;
    QString score;
    QString busy;
    QString cooldown;
    bool urgent = false;
    bool repeat = false;
    Each each;

    bool operator==(const Rule&) const = default;
};

/// Among whom a claim's holders are counted.
enum class ClaimScope { Team, World };

struct State {
    QString name;
    StateKind kind = StateKind::Plain;
    StateId parent = noId;
    QList<StateId> children;         ///< In order of priority.
    QList<TransitionId> transitions; ///< In order of priority.
    StateId initial = noId;
    QString unknownInitial; ///< What the file said, when no state has that name.
    QStringList enter;
    QStringList act; ///< `do`
    QStringList exit;
    QString margin;
    QString task;
    QString failsIf;
    QString until;
    QString lasts;
    QString timeout;
    bool failure = false; ///< Of a final state: reaching it is a failure of its parent.
    bool resume = false;
    QString claim;
    QString limit;
    ClaimScope claimScope = ClaimScope::Team;
    Rule rule;
    QString note;
    QString machine;                  ///< Another machine of the document, as its inside.
    QMap<QString, Literal> arguments; ///< For that machine's parameters: a value, or the name of one of this machine's.
    QStringList alsoInitial;          ///< Under `scxml` rules: the names of further initial states, in other regions.

    /// Whether it has a `task`, `failsIf`, `until`, `lasts` or `timeout`.
    bool hasOutcomeKeys() const {
        return !task.isEmpty() || !failsIf.isEmpty() || !until.isEmpty() || !lasts.isEmpty() || !timeout.isEmpty();
    }
    bool operator==(const State&) const = default;
};

enum class Scope { Agent, Team, World };

/// The designer's own code for something, by the name of the export target that it is written for.
class TargetCode {
public:
    QString of(const QString& target) const { return m_code.value(target); }
    void set(const QString& target, const QString& code);

    bool operator==(const TargetCode&) const = default;

private:
    QMap<QString, QString> m_code; ///< Holds no empty code, which would compare as different from none.
};

/// A parameter, a variable, an input, or what an action or event takes.
struct Declaration {
    QString name;
    DeclaredType type;
    Literal value;
    Scope scope = Scope::Agent; ///< Variables only.
    QList<double> range;        ///< Inputs only: low and high, or nothing.
    QString preview;            ///< Inputs only.
    TargetCode code;            ///< Inputs only: the expression that answers it.
    QString note;
    QMap<QString, Literal> keys; ///< Inputs only: its value in the preview while each of these keys is held.

    /// `type` if it is given, or else what follows from the range or the value.
    DeclaredType effectiveType() const;
    bool operator==(const Declaration&) const = default;
};

struct Action {
    QString name;
    QList<Declaration> parameters;
    QStringList preview;
    double previewSeconds = 1; ///< For which it runs as a task, if its preview gives no order.
    TargetCode code;           ///< That carries it out.
    QString note;

    bool operator==(const Action&) const = default;
};

struct Event {
    QString name;
    QList<Declaration> parameters;
    QString keep;     ///< Seconds for which each arrival waits to be used.
    QStringList keys; ///< That send it in the preview.

    bool operator==(const Event&) const = default;
};

struct Enum {
    QString name;
    QStringList values;

    bool operator==(const Enum&) const = default;
};

/// A named expression. A query has `each`, `when` and `score` instead of a value, and gives the best member.
struct FunctionDefinition {
    QString name;
    QList<Declaration> parameters;
    QString value;
    Each each;
    QString when;
    QString score;
    QString note;
    QString library; ///< See Document::libraries.

    bool isQuery() const { return each != Each(); }
    bool operator==(const FunctionDefinition&) const = default;
};

/// A function of one number, straight between its points and level outside them.
struct Curve {
    QString name;
    QList<QPointF> points; ///< With rising x.
    QString note;
    QString library; ///< See Document::libraries.

    bool operator==(const Curve&) const = default;
};

enum class Controls { Nothing, Unit, Army };
enum class RuleSet { Game, Scxml };

struct Machine {
    Machine() { states.edit(rootState); }

    int id = 0;
    QString name;
    QString note;
    Controls controls = Controls::Nothing;
    double interval = 0.1; ///< Seconds between thinks.
    RuleSet rules = RuleSet::Game;
    QList<Declaration> parameters;
    QList<Declaration> variables;
    QList<Declaration> inputs;
    QList<Action> actions;
    QList<Event> events;
    QList<Enum> enums;
    QList<FunctionDefinition> functions;
    QList<Curve> curves;
    QStringList assume;
    QStringList never;
    Store<State> states;
    Store<Transition> transitions;
    Diagram diagram;
    QString library; ///< See Document::libraries.

    bool operator==(const Machine&) const = default;
};

inline constexpr double shortestInterval = 0.001;

inline QString typeNameOf(const Declaration& declaration) {
    return declaration.effectiveType().name();
}

/// Appends a state to its parent's children.
StateId addState(Machine& machine, StateId parent, const QString& name, StateKind kind = StateKind::Plain);
/// Appends a transition to its source's list.
TransitionId addTransition(Machine& machine, const Transition& transition);

/// Everything inside `top`, in document order: a state, all that is in it, then its next sibling.
QList<StateId> statesInside(const Machine& machine, StateId top = rootState);
/// In document order, beginning with those from "Any state".
QList<TransitionId> allTransitions(const Machine& machine);
QStringList stateNames(const Machine& machine);
StateId findState(const Machine& machine, const QString& name);

/// False for the state itself.
bool isInside(const Machine& machine, StateId state, StateId ancestor);
bool isRule(const Machine& machine, StateId state);
bool isStep(const Machine& machine, StateId state);
int depthOf(const Machine& machine, StateId state);
/// The state whose inside a transition leaves and enters.
StateId domainOf(const Machine& machine, StateId source, StateId target);
/// The child that entering `state` enters. None for parallel and priority states; a sequence's first step.
StateId initialChild(const Machine& machine, StateId state);

/// Replaces each name in `alsoTo` and `alsoInitial` by what `rewrite` makes of it. An empty one is removed.
void rewriteFurtherTargets(Machine& machine, const std::function<QString(const QString&)>& rewrite);

/// Under `scxml` rules, the prefix that every event has.
inline constexpr QStringView anyEvent = u"*";
/// What `on` waits for under `scxml` rules: "hit.* done" gives "hit" and "done". The done event of a state whose name
/// has spaces stays whole.
QStringList eventPrefixes(const QString& on, const std::function<bool(const QString&)>& isState);

/// "hit.head" gives "hit", that gives "*", and that gives nothing.
QString broaderEvent(const QString& event);

/// A state's name, or "Any state" for the root.
QString displayName(const Machine& machine, StateId state);
/// The name that a transition leads to; empty for a reaction.
QString targetName(const Machine& machine, const Transition& transition);
/// Everything that a transition waits for, in a line: "on alarm when Seen for 2 s".
QString triggerText(const Transition& transition);

} // namespace sandtable
