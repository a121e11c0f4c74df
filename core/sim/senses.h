#pragma once

#include "sim/words/calls.h"

namespace sandtable::sim {

/// The world as one agent senses it.
class AgentSenses : public engine::Senses {
public:
    explicit AgentSenses(const Context& context) : m_context(context) {}

    void setAgent(int agent) { m_agent = agent; }
    Groups& groups() { return m_groups; }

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

private:
    const Agent& agent() const { return m_context.world.agents[m_agent]; }

    const Context& m_context;
    int m_agent = none;
    Groups m_groups;
};

} // namespace sandtable::sim
