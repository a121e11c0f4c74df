#include "sim/adoption.h"

#include "base/lists.h"
#include "sim/tasks.h"
#include "sim/translation.h"

namespace sandtable::sim {
namespace {

using engine::Datum;
using engine::Program;

class Adoption {
public:
    Adoption(const Context& before, Context& after, Scheduler& scheduler)
        : m_before(before), m_after(after), m_scheduler(scheduler), m_same(correspondences(before.setup, after.setup)) {
    }

    void sharedVariables() {
        const Setup& setup = m_after.setup;
        resetShared(setup, m_after.world);
        // A variable that is renamed to one that is already there joins that, so those come last.
        for (int machine = 0; machine < countOf(m_same); ++machine)
            for (int index = 0; index < countOf(setup.sharedSlots[machine]); ++index)
                if (const Correspondence& same = m_same[machine]; same.oldMachine != none)
                    copyShared({same.oldMachine, same.variables.oldOf(index)}, {machine, index});
        const QHash<QString, Declared> earlier = sharedOn(m_before.setup);
        const QHash<QString, Declared> present = sharedOn(setup);
        for (const QString& key : setup.sharedKeys)
            if (earlier.contains(key))
                copyShared(earlier[key], present[key]);
    }

    void agents() {
        const Setup& setup = m_after.setup;
        World& world = m_after.world;
        world.memory.clear();
        world.taskRuns.clear();
        for (Agent& agent : world.agents) {
            agent.machine =
                setup.machineNamed(agent.piece == none ? setup.kinds[world.units[agent.unit].ownKind].machine
                                                       : setup.piece(agent.piece).machine);
            allocateMemory(setup, world, agent);
        }
        // All are active again before any is completed, so that each finds the claims that the others keep.
        for (int index = 0; index < countOf(world.agents); ++index)
            revive(index);
        for (Revived& agent : m_revived) {
            if (m_scheduler.carryOver(agent.index, agent.leaves))
                agent.translation.goOn(m_after.clock() - world.agents[agent.index].startedAt);
            else
                startAgain(agent.index, agent.translation);
        }
        m_scheduler.applyDeferred();
    }

    void arrivals() {
        for (const auto& [key, times] : m_before.world.arrivals) {
            const auto [agent, old] = key;
            if (!runsTheSameMachine(agent))
                continue;
            if (const int event = m_same[m_after.world.agents[agent].machine].events.newOf(old); event != none)
                m_after.world.arrivals[{agent, event}] = times;
        }
    }

    void mutedRules() {
        m_after.world.muted.clear();
        for (const auto& [owner, rule] : m_before.world.muted) {
            const int old = indexWithId(m_before.setup.machines, owner);
            const int machine = indexWhere(m_same, &Correspondence::oldMachine, old);
            if (machine < 0)
                continue;
            const Program& program = *m_after.setup.programs[machine];
            const int state = m_same[machine].states.newOf(m_before.setup.programs[old]->stateOfId[rule]);
            if (state != none)
                m_after.world.muted.emplace_back(program.machine.id, program.states[state].id);
        }
    }

private:
    struct Revived {
        int index;
        Translation translation;
        std::vector<int> leaves;
    };

    /// A variable of a machine.
    struct Declared {
        int machine = none;
        int variable = none;
    };

    static QHash<QString, Declared> sharedOn(const Setup& setup) {
        QHash<QString, Declared> byKey;
        for (int machine = 0; machine < countOf(setup.sharedSlots); ++machine)
            for (int index = 0; index < countOf(setup.sharedSlots[machine]); ++index)
                if (const int slot = setup.sharedSlots[machine][index]; slot != none)
                    byKey.insert(setup.sharedKeys[slot], {machine, index});
        return byKey;
    }

    void copyShared(Declared old, Declared now) {
        if (old.variable == none)
            return;
        const Program& from = *m_before.setup.programs[old.machine];
        const Program& to = *m_after.setup.programs[now.machine];
        const Datum& was = from.variables[old.variable];
        const Datum& is = to.variables[now.variable];
        for (int team = 0; team < m_after.setup.teamCount() && is.scope == was.scope && is.scope != Scope::Agent;
             ++team) {
            const Value value =
                m_before.world
                    .shared[sharedIndex(m_before.setup, {.machine = old.machine, .team = team}, old.variable)];
            Value& slot =
                m_after.world.shared[sharedIndex(m_after.setup, {.machine = now.machine, .team = team}, now.variable)];
            slot = carried(value, {m_before.setup, from, was.type}, {m_after.setup, to, is.type}).value_or(slot);
        }
    }

    bool runsTheSameMachine(int agent) const {
        const int old = m_before.world.agents[agent].machine;
        const int machine = m_after.world.agents[agent].machine;
        return old != none && machine != none && m_same[machine].oldMachine == old;
    }

    /// For an agent that has lost all its tasks.
    void stopOrderOfTask(int agent) {
        std::ranges::fill(m_after.world.tasksOf(agent), TaskRun());
        if (isOrderOfTask(m_before.world, agent))
            stopOrder(m_after, agent);
    }

    void startAgain(int agent, Translation& translation) {
        translation.startAgain();
        stopOrderOfTask(agent);
        m_after.record(Happening::Kind::Restarted, agent);
    }

    void carryTasks(int agent, const Matching& same, const std::vector<int>& lost) {
        const std::span<TaskRun> runs = m_after.world.tasksOf(agent);
        for (int task = 0; task < countOf(runs); ++task)
            if (same.oldOf(task) != none)
                runs[task] = m_before.world.taskOf(agent, same.oldOf(task));
        for (const int old : lost) {
            if (same.newOf(old) != none)
                endTask(m_after, agent, same.newOf(old), Failure{Reason::Cancelled});
            else if (m_before.world.taskOf(agent, old).followsOrder && !isOrderOfTask(m_after.world, agent))
                stopOrder(m_after, agent);
        }
    }

    void revive(int index) {
        const Agent& old = m_before.world.agents[index];
        Agent& agent = m_after.world.agents[index];
        if (!runsTheSameMachine(index))
            stopOrderOfTask(index);
        if (old.machine == none || agent.machine == none)
            return;
        agent.stopped = old.stopped;
        if (!runsTheSameMachine(index)) {
            m_after.record(Happening::Kind::Restarted, index);
            return;
        }
        const MachineEdit edit{m_before.world, m_after.setup, *m_before.setup.programs[old.machine],
                               *m_after.setup.programs[agent.machine], m_same[agent.machine]};
        // The clock runs on, and the next think is the first at the new interval that is not in the past.
        const Milliseconds now = m_after.clock() - old.startedAt;
        agent.startedAt = old.startedAt;
        agent.thinks = edit.from.machine.interval == edit.to.machine.interval
                           ? old.thinks
                           : static_cast<std::int64_t>(std::ceil(toSeconds(now) / edit.to.machine.interval));
        Translation translation(edit, std::span(m_before.world.memory).subspan(old.memory),
                                std::span(m_after.world.memory).subspan(agent.memory));
        if (!engine::hasStarted(m_before.world.memoryOf(index)))
            return;
        const std::optional<std::vector<int>> leaves = translation.leaves();
        if (!leaves || !m_scheduler.revive(index, *leaves)) {
            startAgain(index, translation);
            return;
        }
        carryTasks(index, edit.same.tasks, translation.lostTasks());
        m_revived.push_back({index, translation, *leaves});
    }

    const Context& m_before;
    Context& m_after;
    Scheduler& m_scheduler;
    std::vector<Correspondence> m_same; ///< By machine.
    std::vector<Revived> m_revived;
};

} // namespace

void carryOver(const Context& before, Context& after, Scheduler& scheduler) {
    Adoption adoption(before, after, scheduler);
    adoption.sharedVariables();
    adoption.agents();
    adoption.arrivals();
    adoption.mutedRules();
}

} // namespace sandtable::sim
