#pragma once

#include "sim/claims.h"
#include "sim/words/calls.h"

namespace sandtable::sim {

using SensorCalls = std::span<const engine::Instruction* const>;

/// The calls whose answers go nowhere but into `nearest`, sorted. Finding one unit is far less work than listing all.
std::vector<const engine::Instruction*> callsOnlyForNearest(const engine::Program& program);

/// The world as one agent senses it.
class AgentSenses : public engine::Senses {
public:
    explicit AgentSenses(const Context& context) : m_context(context), m_claims(context.world) {}

    /// The groups of `onlyForNearest` need hold no other member. See callsOnlyForNearest().
    void setAgent(int agent, SensorCalls onlyForNearest = {}) {
        m_agent = agent;
        m_onlyForNearest = onlyForNearest;
        m_claims.leaveOut(agent);
    }
    /// Before any agent thinks: notes who is in the states that `agentsIn` asks about.
    void noteStates();
    /// Forgets all that it has noted, before the world changes.
    void clear() {
        m_groups.clear();
        m_claims.clear();
        m_signalsHeard.clear();
    }
    /// Takes over what another has noted of the same world.
    void adoptNotes(AgentSenses& other);
    Groups& groups() { return m_groups; }
    const Groups& groups() const { return m_groups; }

    engine::Answer input(int index) override;
    Value sense(const engine::Instruction& call, engine::Arguments arguments) override;
    Value locate(expr::Type type, Value thing) override;
    Value shared(int variable) override;
    Value member(Value group, int index) override;
    Value spot(Value spots, int index) override {
        return index < spots.index() ? m_groups.spotsOf(spots)[index] : Value();
    }
    QPointF coordinatesOf(Value position) override { return positionIn(position); }
    Value positionAt(QPointF coordinates) override { return positionValue(coordinates); }
    double holders(int state, Value claimed) override { return m_claims.holders(state, claimed); }
    QStringList namesOfHolders(int state, Value claimed) override;
    QString whyFailed(int task) override;

private:
    const Agent& agent() const { return m_context.world.agents[m_agent]; }

    const Context& m_context;
    int m_agent = none;
    Groups m_groups;
    ClaimCounts m_claims;
    SignalsHeard m_signalsHeard;
    SensorCalls m_onlyForNearest;
};

} // namespace sandtable::sim
