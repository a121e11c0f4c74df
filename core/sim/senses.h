#pragma once

#include "sim/context.h"
#include "vm/host.h"

namespace sandtable::sim {

/// The world as one agent senses it: the implementation of every sensor in the vocabulary.
class AgentSenses : public engine::Senses {
public:
    explicit AgentSenses(const Context& context) : m_context(context), m_setup(context.setup), m_world(context.world) {}

    void setAgent(int agent) { m_agent = &m_world.agents[agent]; }
    /// Groups that have been handed out are void after this.
    void forgetGroups() { m_members.clear(); }
    std::span<const int> membersOf(Value group) const;

    std::optional<Value> input(int index) override;
    Value sense(const engine::Instruction& call, engine::Arguments arguments) override;
    Value locate(expr::Type type, Value thing) override;
    Value shared(int variable) override;
    Value member(Value group, int index) override;

private:
    Value senseWorld(Word word, engine::Arguments arguments);
    Value senseAround(Word word, engine::Arguments arguments);
    Value senseGroup(Word word, engine::Arguments arguments);
    Value senseUnit(Word word, engine::Arguments arguments);
    Value senseGrid(Word word, engine::Arguments arguments) const;
    Value senseHero(Word word, engine::Arguments arguments) const;
    const Signal* strongestSignal(Value name) const;
    Value senseArmy(Word word, engine::Arguments arguments) const;

    QPointF position() const;
    bool canSee(QPointF position) const;
    bool exists(int piece) const;
    Value groupFrom(std::size_t first) const;
    template <class Keep>
    Value filtered(Value group, const Keep& keep);
    template <class Measure>
    Value least(Value group, const Measure& measure) const;

    const Context& m_context;
    const Setup& m_setup;
    const World& m_world;
    const Agent* m_agent = nullptr;
    std::vector<int> m_members;
};

/// Whether something with this range gets from a unit to a position.
bool reaches(const Setup& setup, const Unit& unit, QPointF position, double range);
/// Whether one unit could hit another from where it stands.
inline bool isInRange(const Setup& setup, const Unit& unit, const Unit& target) {
    return reaches(setup, unit, target.position, setup.kinds[unit.kind].range);
}

/// The position in `nav::steps` of the direction along a vector's longer axis. A tie goes vertical.
int directionAlong(QPointF vector);
/// Whether a cell holds neither a wall nor a living unit.
bool isVacant(const Context& context, QPoint cell);

} // namespace sandtable::sim
