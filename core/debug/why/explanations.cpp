#include "debug/why/explanations.h"

#include "sim/watcher.h"

namespace sandtable::debug {
namespace {

using engine::none;
using sim::Simulation;

/// Calls `visit` after each tick in which the agent thought, until it gives false.
void forEachThought(const Segment& segment, int agent,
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
    segment.play(observe, [&](const Simulation& simulation) {
        return explainer.thinks() == seen ||
               visit(simulation, {simulation.world().tick, time, explainer.reasons(), explainer.searches()});
    });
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
    const Tick earliest = recording.tick() - Tick{60} * recording.simulation().setup().scenario.ticksPerSecond;
    std::optional<Thought> last;
    for (Tick end = recording.tick(); !last && end > std::max<Tick>(earliest, 0);) {
        const Segment segment = recording.segment(end - 1, end);
        forEachThought(segment, agent, [&](const Simulation& /*simulation*/, const Thought& thought) {
            last = thought;
            return true;
        });
        end = segment.start->tick;
    }
    return last;
}

std::optional<Thought> closestThought(const Segment& segment, int agent, int machine, Item item,
                                      const std::atomic<bool>& cancelled) {
    std::optional<Thought> closest;
    forEachThought(segment, agent, [&](const Simulation& simulation, const Thought& thought) {
        const engine::Program* program = simulation.programOf(agent);
        for (const Reason& reason : thought.reasons)
            if (program && program->machine.id == machine && reason.item == item && !reason.happened &&
                (!closest || reason.gap < closest->reasons.first().gap))
                closest = {thought.tick, thought.time, {reason}};
        return !cancelled;
    });
    return closest;
}

std::optional<Difference> differenceBetween(const Recording& now, const Recording& before, Comparer& comparer) {
    const std::optional<Comparer::Found> found = comparer.difference(now.simulation(), before.simulation());
    if (!found)
        return {};
    Difference difference{now.tick(), found->agent, found->summary};
    if (difference.agent != none) {
        const QList<Reason> is = lastThought(now, difference.agent).value_or(Thought()).reasons;
        const QList<Reason> was = lastThought(before, difference.agent).value_or(Thought()).reasons;
        difference.now = reasonsApart(is, was);
        difference.before = reasonsApart(was, is);
    }
    return difference;
}

} // namespace sandtable::debug
