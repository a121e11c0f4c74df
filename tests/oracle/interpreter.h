#pragma once

#include "base/time.h"
#include "oracle/game.h"

#include <QSet>

#include <map>

namespace sandtable::oracle {

/// The `game` rules of docs/how-machines-run.md, taken literally and without regard to speed. The engine and the
/// exports come from one compiler and so share its mistakes. This shares only the parser and the type checker.
class Interpreter {
public:
    /// The machine has no errors, and other machines are inlined in it.
    Interpreter(const MachineScope& scope, Game& game);

    void start();
    void think(Milliseconds now);
    /// False if it was already waiting.
    bool send(const QString& event, const Values& values = {});

    /// The innermost active states, in document order.
    QStringList active() const;
    Literal variable(const QString& name) const { return m_values[name]; }

private:
    /// A rule, and its member if it has `each`.
    struct Pick {
        StateId rule = noId;
        Literal member;

        bool operator==(const Pick&) const = default;
    };
    /// A transition, or else a priority state's switch to a rule.
    struct Chosen {
        StateId source = noId;
        TransitionId transition = noId;
        Pick pick;
    };
    /// What is forgotten after each think.
    struct Think {
        QSet<QString> visible;
        QSet<QString> used;
        QSet<StateId> entered;
        QList<Chosen> chosen;
        QMap<QString, Literal> inputs;
        QMap<const expr::Node*, double> draws;
    };

    // rules.cpp
    const State& state(StateId id) const { return m_machine.states[id]; }
    QList<StateId> childrenOf(StateId id) const;
    QList<StateId> activeChildren(StateId id) const;
    QList<StateId> activeFrom(StateId id) const;
    bool isDone(StateId id) const;

    void sense();
    void decide(StateId id);
    bool isEnabled(TransitionId id);
    bool holdsInPlace(const Transition& transition) const;
    bool decideRule(StateId priority);
    Pick pick(StateId priority, const Pick& current, bool isBusy);
    QList<Pick> entrants(StateId rule, const Pick& current, bool isBusy);
    bool competes(StateId rule, bool isCurrent, bool isBusy);

    void fire(const Chosen& chosen);
    void take(TransitionId id);
    void leaveChoices();
    void leaveInside(StateId id);
    void enter(StateId id);
    void enterDefault(StateId id);
    void enterRule(const Pick& pick);
    void enterToward(StateId from, StateId target);
    void restore(StateId history);
    void resume(StateId id, const QList<StateId>& remembered, bool isDeep);
    void reportDone(StateId id);
    void act();

    // expressions.cpp
    /// True where there is no condition.
    bool holds(Part part, int id, Field field);
    /// 0 where there is no expression.
    double number(Part part, int id, Field field);
    std::optional<Literal> value(const Site& site);
    /// Whether that many seconds have passed since then, or it never happened.
    bool hasPassed(std::optional<Milliseconds> since, Part part, int id, Field field);
    void run(Part part, int id, Field field);
    const expr::Node* treeAt(const Site& site) const;
    void perform(const expr::Node& node, const Site& site);
    Literal evaluate(const expr::Node& node, const Site& site);
    Literal operation(const expr::Node& node, const Site& site);
    Literal named(const expr::Node& node, const Site& site);
    Literal builtin(const expr::Node& node, const Site& site);
    Literal input(const QString& name);
    Values arguments(const expr::Node& call, const Site& site);
    double draw(const expr::Node& call, const Site& site);
    double orZero(double result);

    const Machine& m_machine;
    Game& m_game;
    std::map<std::tuple<Part, int, Field, int>, expr::Node> m_trees;

    Milliseconds m_now = 0;
    bool m_hasEnded = false;
    QSet<StateId> m_active;
    QMap<QString, Literal> m_values; ///< Parameters, variables, and events' values as "noise.where".
    QMap<QString, Literal> m_arrivedValues;
    QSet<QString> m_arrived;
    QMap<StateId, Literal> m_members;
    QMap<StateId, QList<StateId>> m_lastActive; ///< By state: what was active from it inwards when it was left.
    std::map<StateId, std::optional<Milliseconds>> m_enteredAt;
    std::map<TransitionId, std::optional<Milliseconds>> m_heldSince;
    std::map<TransitionId, std::optional<Milliseconds>> m_firedAt;
    std::map<TransitionId, Milliseconds> m_dueAt;
    Values m_actionArguments;
    Think m_think;
};

} // namespace sandtable::oracle
