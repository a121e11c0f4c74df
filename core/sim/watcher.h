#pragma once

#include "sim/simulation.h"

namespace sandtable::sim {

/// Looks at an agent's machine between two ticks, without changing anything or drawing a random number.
class Watcher {
public:
    /// The agent must have a machine.
    Watcher(const Debuggee& debuggee, int agent) : Watcher(debuggee, agent, *debuggee.programOf(agent)) {}
    /// With another program, which must lay out its memory as the agent's does.
    Watcher(const Debuggee& debuggee, int agent, const engine::Program& program);

    const engine::Program& program() const { return m_program; }
    engine::Evaluator& evaluator() { return m_evaluator; }
    /// Nothing if the value depends on chance, or is not known.
    std::optional<Value> value(int node) { return m_evaluator.watch(m_program.code[node]); }
    std::optional<Value> value(engine::Op op, int index) { return m_evaluator.watch({.op = op, .index = index}); }
    std::optional<Value> variable(int index);
    /// The inputs, variables, sensors and functions that an expression reads, with their values: "OwnHealth = 31".
    QStringList readings(int node);
    /// The radii around the agent that its machine asks about.
    std::vector<double> sensedRadii();
    /// Of the value that has just been read.
    QString text(std::optional<Value> value, expr::Type type) const;

private:
    void collectReadings(const engine::Instruction& node, QStringList& found);

    const Debuggee& m_debuggee;
    const engine::Program& m_program;
    std::unique_ptr<engine::Senses> m_senses;
    engine::Evaluator m_evaluator;
    double m_sight = 0; ///< Of a unit that sees all round.
};

/// For people: numbers are rounded, and things are named.
QString valueText(const Debuggee& debuggee, Value value, expr::Type type);
/// "Ann, Bo, Cy and 12 more"
QString agentsText(const Simulation& simulation, const std::vector<int>& agents);
/// What a state has claimed.
QString claimText(const Debuggee& debuggee, const engine::Program& program, int state, Value claimed);
/// How the task of a state stands: "failed: no way to Field". Empty while the state is not active.
QString taskText(const Simulation& simulation, int agent, int state);
/// "Say("hello", 2)", for an Action or an Order.
QString callText(const Debuggee& debuggee, const Happening& call);
/// A line for the log, without time or agent; empty for what is only drawn.
QString describe(const Debuggee& debuggee, const Happening& happening);

} // namespace sandtable::sim
