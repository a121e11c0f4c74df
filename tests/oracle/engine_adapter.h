#pragma once

#include "oracle/game.h"
#include "vm/runner.h"

#include <QSet>

namespace sandtable::oracle {

/// The engine, behind the same calls as the Interpreter and telling the game the same things.
class EngineAdapter : engine::Host {
public:
    enum class Mode {
        Optimised,
        Explained,   ///< To an observer, which takes other code.
        CarriedOver, ///< To the same machine, before each think.
    };

    EngineAdapter(const engine::Program& program, const MachineScope& scope, Game& game, Mode mode);

    void start();
    void think(Milliseconds now);
    bool send(const QString& event, const Values& values = {});
    QStringList active() const;
    Literal variable(const QString& name) const;
    Outcome outcomeOf(StateId id) const;

private:
    using Value = engine::Value;

    struct IdleObserver : engine::Observer {
        void began(engine::ConstMemory /*memory*/, engine::Evaluator& /*evaluator*/, Milliseconds /*now*/) override {}
        void examined(int /*transition*/, bool /*lacksEvent*/, bool /*isEnabled*/) override {}
        void bid(const Bid& /*bid*/, int /*busyRule*/) override {}
        void picked(int /*rule*/, Value /*member*/) override {}
        void dropped(int /*transition*/) override {}
        void ended() override {}
    };

    engine::Answer input(int index) override;
    Value sense(const engine::Instruction& call, engine::Arguments arguments) override;
    Value locate(expr::Type type, Value thing) override;
    Value shared(int variable) override;
    Value member(Value group, int index) override;
    Value spot(Value spots, int index) override;
    QPointF coordinatesOf(Value position) override;
    Value positionAt(QPointF coordinates) override;
    double holders(int state, Value claimed) override;
    void claim(int state, Value claimed) override { m_game.claim(spellClaim(state, claimed)); }
    void release(int state, Value claimed) override { m_game.release(spellClaim(state, claimed)); }
    void taskBegins(int task) override { m_game.log << "begin " + m_program.tasks[task].name; }
    void taskBegan(int task) override { m_game.log << "began " + m_program.tasks[task].name; }
    void judged(int state, bool hasSucceeded, engine::Cause cause) override;
    void overflowed(int event) override { m_game.log << "overflow " + m_program.events[event].name; }
    double random() override { return m_game.random(); }
    bool act(int action, engine::Arguments arguments) override;
    void order(const engine::Instruction& call, engine::Arguments arguments) override;
    void share(int variable, Value value) override;
    void entered(int state) override { m_game.log << "enter " + m_states[state]; }
    void left(int state) override { m_game.log << "leave " + m_states[state]; }
    void fired(int transition) override { m_game.log << QString("fire %1").arg(m_transitions[transition]); }
    void ignored(int event) override { m_game.log << "ignore " + m_program.events[event].name; }
    void repeated(int event) override { m_game.log << "repeat " + m_program.events[event].name; }
    void dividedByZero() override { m_game.log << "no answer"; }

    engine::Observer* observer() { return m_mode == Mode::Explained ? &m_observer : nullptr; }
    void carryOver(Milliseconds now);
    /// Logs a second asking, which the interpreter's log never holds.
    void askOnce(const QString& question);
    Value encode(const Literal& literal, expr::Type type);
    Literal decode(Value value, expr::Type type) const;
    QString spell(const Descriptor& word, engine::Arguments arguments) const;
    QString spellClaim(int state, Value claimed) const;

    const engine::Program& m_program;
    const MachineScope& m_scope;
    const Machine& m_machine;
    Game& m_game;
    Mode m_mode;
    IdleObserver m_observer;
    QStringList m_states;              ///< In document order, from the root on.
    QList<TransitionId> m_transitions; ///< In document order.
    Values m_things{Literal()};        ///< The engine holds units, armies, groups and positions as indices in here.
    QSet<QString> m_asked;
    engine::Runner m_runner;
    std::vector<Value> m_memory;
};

} // namespace sandtable::oracle
