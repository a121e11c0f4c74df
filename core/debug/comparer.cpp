#include "debug/comparer.h"

#include "base/lists.h"
#include "base/tr.h"
#include "sim/watcher.h"

namespace sandtable::debug {
namespace {

using engine::none;
using sim::Simulation;

std::vector<int> innermostStates(const Simulation& simulation, int agent) {
    const engine::Program* program = simulation.programOf(agent);
    return program ? engine::activeLeaves(*program, simulation.memoryOf(agent)) : std::vector<int>();
}

/// `same` is null for two different machines, whose states are all different.
bool isInSameStates(const Simulation& now, const Simulation& before, int agent, const sim::Correspondence* same) {
    std::vector<int> states = innermostStates(now, agent);
    for (int& state : states)
        state = same ? same->states.oldOf(state) : none;
    std::ranges::sort(states);
    return states == innermostStates(before, agent);
}

QString differenceOfVariables(const Simulation& now, const Simulation& before, int agent, const sim::Matching& same) {
    sim::Watcher watcher(now, agent);
    sim::Watcher earlier(before, agent);
    for (int index = 0; index < countOf(watcher.program().variables); ++index) {
        const int old = same.oldOf(index);
        if (old == none)
            continue;
        const engine::Datum& variable = watcher.program().variables[index];
        const expr::Type oldType = earlier.program().variables[old].type;
        const QString is = watcher.text(watcher.variable(index), variable.type);
        const QString was = earlier.text(earlier.variable(old), oldType);
        const bool isRenamed = variable.type.base == expr::Base::Enum && oldType.base == expr::Base::Enum
                                   ? sim::valueAfterEdit(was, earlier.program().enums[oldType.enumIndex],
                                                         watcher.program().enums[variable.type.enumIndex]) == is
                                   : engine::isOpaque(oldType) && watcher.variable(index) == earlier.variable(old);
        if (is != was && !isRenamed)
            return Tr::tr("%1's %2 is %3, and was %4 before.").arg(now.nameOf(agent), variable.name, is, was);
    }
    return {};
}

std::optional<Comparer::Found> differenceOfUnits(const Simulation& now, const Simulation& before) {
    const std::vector<sim::Unit>& units = now.world().units;
    if (units.size() != before.world().units.size())
        return Comparer::Found{.summary = Tr::tr("Another number of units has appeared.")};
    for (int index = 0; index < countOf(units); ++index) {
        const sim::Unit& was = before.world().units[index];
        if (units[index].health == was.health && sim::isSamePlace(units[index].position, was.position))
            continue;
        const int agent = sim::agentOf(now.world(), units[index]);
        const QString name = agent == none ? now.setup().kinds[units[index].kind].name : now.nameOf(agent);
        if (units[index].health == was.health)
            return Comparer::Found{agent, Tr::tr("%1 is not where it was before.").arg(name)};
        const auto health = [&](const sim::Unit& unit) {
            return sim::valueText(now, engine::Value::ofNumber(unit.health), expr::Base::Number);
        };
        return Comparer::Found{
            agent, Tr::tr("%1 has %2 health, and had %3 before.").arg(name, health(units[index]), health(was))};
    }
    return {};
}

} // namespace

std::optional<Comparer::Found> Comparer::difference(const Simulation& now, const Simulation& before) {
    if (const std::pair setups{now.world().setup, before.world().setup}; std::exchange(m_setups, setups) != setups)
        m_same = sim::correspondences(before.setup(), now.setup());
    for (int agent = 0; agent < std::min(countOf(now.world().agents), countOf(before.world().agents)); ++agent)
        if (const QString summary = differenceOfAgent(now, before, agent); !summary.isEmpty())
            return Found{agent, summary};
    return differenceOfUnits(now, before);
}

QString Comparer::differenceOfAgent(const Simulation& now, const Simulation& before, int agent) const {
    const int machine = now.world().agents[agent].machine;
    const int old = before.world().agents[agent].machine;
    const bool isSameMachine = machine != none && old != none && m_same[machine].oldMachine == old;
    if (!isInSameStates(now, before, agent, isSameMachine ? &m_same[machine] : nullptr))
        return Tr::tr("%1 is in %2, and was in %3 before.")
            .arg(now.nameOf(agent), now.activeNames(agent).join(", "), before.activeNames(agent).join(", "));
    return isSameMachine && !now.programOf(agent)->variables.empty()
               ? differenceOfVariables(now, before, agent, m_same[machine].variables)
               : QString();
}

} // namespace sandtable::debug
