#include "replay/hindsight.h"

#include "base/lists.h"
#include "base/tr.h"
#include "sim/watcher.h"

namespace sandtable::replay {
namespace {

using engine::none;
using sim::Simulation;

/// Calls `visit` after each tick in which the agent thought, until it gives false.
void forEachThought(const Stretch& stretch, int agent,
                    const std::function<bool(const Simulation&, const Thought&)>& visit) {
    const Simulation* running = nullptr;
    Explainer explainer([&](engine::Value value, expr::Type type) { return sim::valueText(*running, value, type); });
    int seen = 0;
    Milliseconds time = 0;
    const auto observe = [&](Simulation& simulation) {
        running = &simulation;
        simulation.observe(agent, &explainer);
        seen = explainer.thinks();
        time = simulation.now();
    };
    stretch.play(observe, [&](const Simulation& simulation) {
        return explainer.thinks() == seen || visit(simulation, {simulation.world().tick, time, explainer.reasons()});
    });
}

QStringList innermostNames(const Simulation& simulation, int agent) {
    QStringList names;
    if (const engine::Program* program = simulation.programOf(agent))
        for (const int state : engine::activeLeaves(*program, simulation.memoryOf(agent)))
            names << program->nameOf(state);
    return names;
}

/// By ids, so that a new name is no difference.
QList<StateId> innermostIds(const Simulation& simulation, int agent) {
    QList<StateId> ids;
    if (const engine::Program* program = simulation.programOf(agent))
        for (const int state : engine::activeLeaves(*program, simulation.memoryOf(agent)))
            ids << program->states[state].id;
    std::ranges::sort(ids);
    return ids;
}

QString differenceOfAgent(const Simulation& now, const Simulation& before, int agent) {
    if (innermostIds(now, agent) != innermostIds(before, agent))
        return Tr::tr("%1 is in %2, and was in %3 before.")
            .arg(now.nameOf(agent), innermostNames(now, agent).join(", "), innermostNames(before, agent).join(", "));
    const engine::Program* program = now.programOf(agent);
    if (!program || !before.programOf(agent) || program->variables.empty())
        return {};
    sim::Watcher watcher(now, agent);
    sim::Watcher earlier(before, agent);
    for (int index = 0; index < countOf(program->variables); ++index) {
        const engine::Datum& variable = program->variables[index];
        const int same = indexNamed(earlier.program().variables, variable.name);
        if (same < 0)
            continue;
        const QString is = watcher.text(watcher.variable(index), variable.type);
        const QString was = earlier.text(earlier.variable(same), earlier.program().variables[same].type);
        if (is != was)
            return Tr::tr("%1's %2 is %3, and was %4 before.").arg(now.nameOf(agent), variable.name, is, was);
    }
    return {};
}

std::optional<Difference> differenceOfUnits(const Simulation& now, const Simulation& before) {
    const std::vector<sim::Unit>& units = now.world().units;
    if (units.size() != before.world().units.size())
        return Difference{.summary = Tr::tr("Another number of units has appeared.")};
    for (int index = 0; index < countOf(units); ++index) {
        const sim::Unit& was = before.world().units[index];
        if (units[index].health == was.health && units[index].position == was.position)
            continue;
        const int agent = sim::agentOf(now.world(), units[index]);
        const QString name = agent == none ? now.stage().kinds[units[index].kind].name : now.nameOf(agent);
        const auto health = [&](double value) {
            return sim::valueText(now, engine::Value::ofNumber(value), expr::Base::Number);
        };
        return Difference{.agent = agent,
                          .summary = units[index].health == was.health
                                         ? Tr::tr("%1 is not where it was before.").arg(name)
                                         : Tr::tr("%1 has %2 health, and had %3 before.")
                                               .arg(name, health(units[index].health), health(was.health))};
    }
    return {};
}

std::optional<Difference> visibleDifference(const Simulation& now, const Simulation& before) {
    for (int agent = 0; agent < std::min(countOf(now.world().agents), countOf(before.world().agents)); ++agent)
        if (const QString summary = differenceOfAgent(now, before, agent); !summary.isEmpty())
            return Difference{.agent = agent, .summary = summary};
    return differenceOfUnits(now, before);
}

/// The sentences about what happened in only one of the two thinks.
QStringList reasonsApart(const QList<Reason>& reasons, const QList<Reason>& others) {
    const auto happened = [](const QList<Reason>& all, Item item) {
        return std::ranges::any_of(all, [&](const Reason& reason) { return reason.item == item && reason.happened; });
    };
    QStringList sentences;
    for (const Reason& reason : reasons)
        if (happened(reasons, reason.item) != happened(others, reason.item))
            sentences << reason.sentence;
    return sentences;
}

} // namespace

std::optional<Thought> lastThought(const Recording& recording, int agent) {
    const Tick earliest = recording.tick() - Tick{60} * recording.simulation().stage().scenario.ticksPerSecond;
    std::optional<Thought> last;
    for (Tick end = recording.tick(); !last && end > std::max<Tick>(earliest, 0);) {
        const Stretch stretch = recording.stretch(end - 1, end);
        forEachThought(stretch, agent, [&](const Simulation& /*simulation*/, const Thought& thought) {
            last = thought;
            return true;
        });
        end = stretch.start->tick;
    }
    return last;
}

std::optional<Thought> closestThought(const Stretch& stretch, int agent, int machine, Item item,
                                      const std::atomic<bool>& cancelled) {
    std::optional<Thought> closest;
    forEachThought(stretch, agent, [&](const Simulation& simulation, const Thought& thought) {
        const engine::Program* program = simulation.programOf(agent);
        for (const Reason& reason : thought.reasons)
            if (program && program->machine.id == machine && reason.item == item && !reason.happened &&
                (!closest || reason.gap < closest->reasons.first().gap))
                closest = {thought.tick, thought.time, {reason}};
        return !cancelled;
    });
    return closest;
}

std::optional<Difference> differenceBetween(const Recording& now, const Recording& before) {
    std::optional<Difference> difference = visibleDifference(now.simulation(), before.simulation());
    if (!difference)
        return {};
    difference->tick = now.tick();
    if (difference->agent != none) {
        const QList<Reason> is = lastThought(now, difference->agent).value_or(Thought()).reasons;
        const QList<Reason> was = lastThought(before, difference->agent).value_or(Thought()).reasons;
        difference->now = reasonsApart(is, was);
        difference->before = reasonsApart(was, is);
    }
    return difference;
}

} // namespace sandtable::replay
