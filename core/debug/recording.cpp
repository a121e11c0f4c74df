#include "debug/recording.h"

#include "base/error.h"
#include "base/lists.h"
#include "base/tr.h"
#include "debug/interventions.h"
#include "model/keywords.h"
#include "sim/world_memory.h"

namespace sandtable::debug {
namespace {

constexpr Tick ticksBetweenSnapshots = 20;

void repeatCommands(sim::Simulation& simulation, const std::vector<sim::Command>& commands) {
    const auto next = [&] { return simulation.world().commandCount; };
    while (next() < commands.size() && commands[next()].tick == simulation.world().tick)
        simulation.command(commands[next()]);
}

} // namespace

Recording::Recording(Recipe recipe, std::size_t budget)
    : m_recipe(std::move(recipe)), m_budget(budget), m_historyBudget(budget / 4),
      m_simulation(m_recipe.setup, m_recipe.seed) {
    std::ranges::stable_sort(m_recipe.orders, {}, &Intervention::tick);
    snapshot();
    noteHistory();
    giveOrders();
}

void Recording::catchUp(const Recording& later) {
    // Names every member, so that a new one does not compile until it is copied.
    const auto& [recipe, budget, historyBudget, simulation, commands, snapshots, snapshotBytes, history, historyBytes,
                 notedSetup, omissions, end] = later;
    m_recipe = recipe;
    m_budget = budget;
    m_historyBudget = historyBudget;
    m_simulation = simulation;
    m_commands = commands;
    m_snapshots = snapshots;
    m_snapshotBytes = snapshotBytes;
    m_history.catchUp(history);
    m_historyBytes = historyBytes;
    m_notedSetup = notedSetup;
    m_omissions = omissions;
    m_end = end;
}

void Recording::step(const Visit& afterTick) {
    m_simulation.step();
    const bool isNew = tick() > m_end;
    if (isNew) {
        m_end = tick();
        noteHistory();
        if (tick() % ticksBetweenSnapshots == 0)
            snapshot();
    }
    if (afterTick)
        afterTick(m_simulation);
    if (isNew)
        giveOrders();
    else
        repeatCommands(m_simulation, m_commands);
}

void Recording::seek(Tick target) {
    target = std::max<Tick>(target, 0);
    const sim::World& nearest = **std::prev(std::ranges::upper_bound(m_snapshots, target, {}, &sim::World::tick));
    if (target < tick() || nearest.tick > tick()) {
        m_simulation.restore(nearest, m_commands);
        repeatCommands(m_simulation, m_commands);
    }
    while (tick() < target)
        step();
}

void Recording::command(const sim::Command& command) {
    forgetFuture();
    if (command.kind) {
        m_recipe.orders.removeIf([this](const Intervention& order) { return order.tick > tick(); });
        m_recipe.orders << interventionFor(m_simulation, command);
        m_recipe.orders.last().tick = static_cast<int>(tick());
    }
    give(command);
}

void Recording::give(const sim::Command& command) {
    m_simulation.command(command);
    m_commands.push_back(m_simulation.commands().back());
    noteHistory();
    if (command.kind && isForAgent(*command.kind))
        m_history.mark(command.agent, {tick(), Lane::Mark::Kind::Order, keywordFor(*command.kind)});
}

void Recording::giveOrders() {
    for (const Intervention& order :
         std::ranges::equal_range(std::as_const(m_recipe.orders), tick(), {}, &Intervention::tick)) {
        try {
            give(commandFor(m_simulation, order));
        } catch (const Error& error) {
            m_omissions << Tr::tr("An order is left out. %1").arg(error.cause);
            m_history.say(m_simulation, m_omissions.last());
        }
    }
}

void Recording::noteHistory() {
    const std::shared_ptr<const sim::Setup>& setup = m_simulation.world().setup;
    if (std::exchange(m_notedSetup, setup) == setup)
        m_history.note(m_simulation);
    else
        m_history.noteAfresh(m_simulation);
}

void Recording::forgetFuture() {
    if (tick() == m_end)
        return;
    m_end = tick();
    m_commands.resize(m_simulation.world().commandCount);
    // Samples do not tell the states at this very tick.
    if (m_end < m_history.sampling().until)
        m_notedSetup.reset();
    m_history.forgetAfter(m_end);
    for (; m_snapshots.back()->tick > m_end; m_snapshots.pop_back())
        m_snapshotBytes -= sim::bytesOf(*m_snapshots.back());
}

void Recording::snapshot() {
    m_snapshots.push_back(std::make_shared<const sim::World>(m_simulation.world()));
    m_snapshotBytes += sim::bytesOf(*m_snapshots.back());
    m_history.thin(m_historyBudget, tick());
    m_historyBytes = std::max(m_historyBytes, m_history.bytes());
    while (bytes() > m_budget && m_snapshots.size() > 2)
        thin();
}

/// Drops the snapshot that leaves the smallest gap for its age. The first and the last stay.
void Recording::thin() {
    const auto loss = [this](int index) {
        const auto gap = static_cast<double>(m_snapshots[index + 1]->tick - m_snapshots[index - 1]->tick);
        return gap / std::sqrt(static_cast<double>(m_end - m_snapshots[index]->tick + 1));
    };
    int least = 1;
    for (int index = 2; index + 1 < countOf(m_snapshots); ++index)
        least = loss(index) < loss(least) ? index : least;
    m_snapshotBytes -= sim::bytesOf(*m_snapshots[least]);
    m_snapshots.erase(m_snapshots.begin() + least);
}

Segment Recording::segment(Tick from, Tick to) const {
    const auto start =
        *std::prev(std::ranges::upper_bound(m_snapshots, std::max<Tick>(from, 0), {}, &sim::World::tick));
    const auto play = [start, to, commands = m_commands](const auto& beforeTick, const auto& afterTick) {
        sim::Simulation simulation(start->setup, 0);
        simulation.restore(*start);
        while (simulation.tick() < to) {
            repeatCommands(simulation, commands);
            if (beforeTick)
                beforeTick(simulation);
            simulation.step();
            if (!afterTick(simulation))
                return;
        }
    };
    return {start->tick, to, play};
}

} // namespace sandtable::debug
