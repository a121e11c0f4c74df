#pragma once

#include "base/time.h"
#include "oracle/game.h"

#include <QSet>

#include <deque>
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
    Outcome outcomeOf(StateId id) const { return m_work.value(id).outcome; }

private:
    /// A step, or a rule and its member if it has `each`.
    struct Pick {
        StateId rule = noId;
        Literal member;

        bool operator==(const Pick&) const = default;
    };
    /// By state, as claimText() spells them.
    using Claims = QMap<StateId, QString>;
    /// A transition, or else a switch to a rule or a step.
    struct Chosen {
        StateId source = noId;
        TransitionId transition = noId;
        Pick pick;
        Claims claims;
    };
    /// What a state has done since it was last entered.
    struct Work {
        Outcome outcome = Outcome::None;
        bool stands = false; ///< Its own keys have decided.
        QString task;        ///< Until it is seen to end.
        Milliseconds succeedsAt = 0;
        Milliseconds failsAt = 0;
    };
    /// Where a state resumes, and for whom.
    struct Bookmark {
        StateId child = noId;
        Literal member;
    };
    /// A transition's `every`.
    struct Period {
        Milliseconds length = 1;
        Milliseconds multiples = 0; ///< That had passed by the latest think.
    };
    /// An arrival in the queue of an event with `keep`.
    struct Waiting {
        Milliseconds joinedAt = 0;
        Values values;
    };
    /// Where an expression is worked out.
    struct Context {
        Site site; ///< In a function: that of the outermost call.
        bool drawsAfresh = false;
        QList<const expr::Node*> calls; ///< Of the functions that it is in, from the outside in.
        Values locals;
    };
    /// What is forgotten after each think.
    struct Think {
        QSet<QString> visible;
        QSet<QString> enabling; ///< The events of enabled transitions.
        QSet<QString> firedOrHeld;
        QSet<TransitionId> periodsDue;
        QSet<StateId> entered;
        QList<Chosen> chosen;
        QMap<QString, Literal> inputs;
        QMap<QString, QString> statuses;
        QMap<QList<const expr::Node*>, double> draws; ///< By the calls that lead to each.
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
    StateId stateAround(const Transition& transition) const;

    void fire(const Chosen& chosen);
    void take(TransitionId id);
    void leaveChoices();
    void leaveInside(StateId id);
    void enter(StateId id);
    void enterDefault(StateId id, bool mayResume = true);
    void enterPicked(const Chosen& chosen);
    void enterToward(StateId from, StateId target, bool restarts = false);
    void restore(StateId history);
    void reenter(StateId id, const QList<StateId>& remembered, bool isDeep);
    void reportDone(StateId id);
    void act();

    // picking.cpp
    bool decideRule(StateId priority);
    Chosen pick(StateId priority, const Pick& current, bool isBusy);
    bool keepsMember(StateId rule) const;
    std::optional<Pick> favouriteOf(StateId rule);
    QList<Pick> entrants(StateId rule, const Pick& current, bool isBusy);
    bool competes(const Pick& entrant, bool isCurrent, bool isBusy);
    bool isAvailable(StateId id, Claims& claims);
    bool areAvailable(const Transition& transition, Claims& claims);
    void takeClaim(StateId id);
    void giveClaimBack(StateId id);

    // outcomes.cpp
    void beginWork(StateId id);
    void cancelTask(StateId id);
    void judge(StateId id);
    Outcome judgeByChildren(StateId id) const;
    /// With its cause.
    std::pair<Outcome, QString> judgeByKeys(StateId id);
    StateId stepAfter(StateId step) const;
    bool decideStep(StateId sequence);
    std::optional<Bookmark> bookmarkOf(StateId id) const;
    StateId childToStartIn(StateId id, bool mayResume);

    // events.cpp
    bool isKept(const QString& event) const;
    void sendToItself(const QString& event, const Values& values = {});
    void makeVisible(const QString& event, const Values& values);
    void senseEvents();
    void senseQueue(int index);
    void retireEvents();

    // functions.cpp
    Literal call(const expr::Node& node, const Context& context);
    double curveAt(const Curve& curve, double x);
    Literal moved(const QString& word, const Values& values);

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
    void perform(const expr::Node& node, const Context& context);
    Literal evaluate(const expr::Node& node, const Context& context);
    Literal operation(const expr::Node& node, const Context& context);
    Literal named(const expr::Node& node, const Context& context);
    Literal builtin(const expr::Node& node, const Context& context);
    Literal input(const QString& name);
    Values arguments(const expr::Node& call, const Context& context);
    double draw(const expr::Node& call, const Context& context);
    double orZero(double result);

    const Machine& m_machine;
    const QList<Curve>& m_curves;
    Game& m_game;
    std::map<std::tuple<Part, int, Field, int>, expr::Node> m_trees;

    Milliseconds m_now = 0;
    std::optional<Milliseconds> m_thoughtAt;
    double m_dt = 0;
    bool m_hasEnded = false;
    QSet<StateId> m_active;
    QMap<QString, Literal> m_values;         ///< Parameters, variables, and events' values as "noise.where".
    QMap<QString, QList<Values>> m_arrivals; ///< For the next think.
    QMap<QString, QList<Values>> m_ownSends; ///< Likewise, but only of events with `keep`.
    QMap<QString, std::deque<Waiting>> m_queues;
    QMap<StateId, Work> m_work;
    std::map<StateId, std::optional<Bookmark>> m_bookmarks;
    Claims m_claims;
    Claims m_toClaim; ///< By what is firing.
    QMap<StateId, Literal> m_members;
    QMap<StateId, QList<StateId>> m_lastActive; ///< By state: what was active from it inwards when it was left.
    std::map<StateId, std::optional<Milliseconds>> m_enteredAt;
    std::map<TransitionId, std::optional<Milliseconds>> m_heldSince;
    std::map<TransitionId, std::optional<Milliseconds>> m_firedAt;
    std::map<TransitionId, Milliseconds> m_dueAt;
    std::map<TransitionId, Period> m_periods;
    std::map<std::pair<StateId, QString>, std::optional<Milliseconds>> m_enteredFor; ///< By rule and member.
    Values m_actionArguments;
    Think m_think;
};

} // namespace sandtable::oracle
