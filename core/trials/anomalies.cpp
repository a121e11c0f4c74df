#include "trials/anomalies.h"

#include "base/geometry.h"
#include "base/lists.h"

namespace sandtable::trials {
namespace {

constexpr int thinksOfFlicker = 10;
constexpr Milliseconds timeOfStandstill = 5000;
constexpr double cellsOfProgress = 0.25;

void addOnce(QStringList& names, const QString& name) {
    if (!names.contains(name))
        names << name;
}

} // namespace

void AnomalyDetector::note(const sim::Simulation& simulation) {
    for (const sim::Happening& happening : simulation.happenings()) {
        if (happening.kind == sim::Happening::Kind::Change && happening.first != happening.second)
            noteChange(simulation, happening.agent);
        else if (happening.kind == sim::Happening::Kind::Stuck)
            addOnce(stuck, simulation.nameOf(happening.agent));
    }
    const Scenario& scenario = simulation.setup().scenario;
    if (!scenario.turns && simulation.world().tick % scenario.ticksPerSecond == 0)
        noteMovement(simulation);
}

void AnomalyDetector::noteChange(const sim::Simulation& simulation, int agent) {
    const std::int64_t think = simulation.world().agents[agent].thinks;
    Streak& streak = m_streaks[agent];
    if (think == streak.lastThink)
        return;
    streak = {think, think == streak.lastThink + 1 ? streak.length + 1 : 1};
    if (streak.length == thinksOfFlicker)
        addOnce(flickered, simulation.nameOf(agent));
}

void AnomalyDetector::noteMovement(const sim::Simulation& simulation) {
    const sim::World& world = simulation.world();
    for (int index = 0; index < countOf(world.units); ++index) {
        const sim::Unit& unit = world.units[index];
        const sim::Task task = unit.order.task;
        // A unit that fights has a reason to stand still.
        const bool travels =
            task == sim::Task::Move || task == sim::Task::Patrol || task == sim::Task::Take || task == sim::Task::Flow;
        const bool isOnItsWay = travels && (!world.paths[index].empty() || task == sim::Task::Flow);
        const bool isCutOff = unit.blocked && (travels || task == sim::Task::Idle);
        if (!unit.isAlive() || !(isOnItsWay || isCutOff)) {
            m_standstills.erase(index);
            continue;
        }
        const Standstill here{unit.position, simulation.now()};
        Standstill& standstill = m_standstills.try_emplace(index, here).first->second;
        if (distance(standstill.position, unit.position) > cellsOfProgress * simulation.setup().cell()) {
            standstill = here;
        } else if (here.since - standstill.since >= timeOfStandstill) {
            const int agent = sim::agentOf(world, unit);
            addOnce(stuck, agent == engine::none ? simulation.setup().kinds[unit.kind].name : simulation.nameOf(agent));
        }
    }
}

} // namespace sandtable::trials
