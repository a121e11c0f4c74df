#pragma once

#include "codegen/lower_values.h"

namespace sandtable::codegen {

/// Gives each state its functions. It mirrors engine::Runner, with whatever is known in advance worked out.
class States {
public:
    States(Builder& builder, Values& values);

    void lower();
    /// Whether firing has to wait until the walk is over, because a think can choose more than one thing.
    bool defers() const { return m_defers; }
    /// Lets the choices that have been entered fire.
    Block settle() const { return m_choices.empty() ? Block() : runtime("settleChoices"); }
    const std::vector<int>& choices() const { return m_choices; }

private:
    struct Entry;

    const engine::StateCode& code(int state) const { return m_program.states[state]; }
    void at(int state);
    void at(const engine::TransitionCode& transition);
    void define(int state, const QString& verb, const Block& body, const QString& comment = {});
    Block inside(int state, const QString& verb);
    Expr isDone(int state);
    Expr hasElapsed(const Expr& since, const Expr& milliseconds);
    Expr timer(const engine::TransitionCode& transition, const QString& what, const Expr& initial);

    void lowerEnter(int state);
    Block reportDone(int final);
    Block begin(int state);
    Block fill(int state);
    void lowerExit(int state);
    void lowerAct(int state);
    void lowerSample(int state);

    void lowerDecide(int state);
    void lowerChoice(int state);
    Expr isEnabled(const engine::TransitionCode& transition);
    Block take(const engine::TransitionCode& transition);
    Block choose(int source, const QString& name, const QString& comment, const Block& firing);

    // Histories, in lower_histories.cpp.
    Expr memory(int history, int state);
    Block remember(int history);
    Block restore(int history);
    Block resume(int history, int state);

    // Priority states, in lower_rules.cpp.
    void lowerPick(int priority);
    void lowerRule(int rule);
    Block reconsider(int priority);
    Block beginWinner(int priority);
    Expr winner(int priority);
    Expr winningMember(int priority);
    Block competeForEach(int rule, const std::vector<Expr>& parameters);

    Builder& m_build;
    Values& m_values;
    const engine::Program& m_program;
    bool m_defers = false;
    bool m_hasRegions = false;
    std::vector<int> m_choices;
    QHash<TransitionId, QString> m_transitionNames;
    QHash<int, FunctionName> m_restorers;
};

/// The steps of engine::walkEntry(), as statements.
struct States::Entry {
    States& states;
    Block block;

    void enter(int state) { block += runtime("enter", {states.m_build.state(state)}); }
    void begin(int state) { block += states.begin(state); }
    void restore(int history) { block += states.restore(history); }
};

} // namespace sandtable::codegen
