#include "debug/why/explanations.h"

#include "sim/watcher.h"

namespace sandtable::debug {
namespace {

using engine::none;
using sim::Debuggee;

/// Calls `visit` after each tick in which the agent thought, until it gives false.
void forEachThought(const Segment& segment, int agent,
                    const std::function<bool(const Debuggee&, const Thought&)>& visit) {
    const Debuggee* running = nullptr;
    Explainer explainer([&](engine::Value value, expr::Type type) { return sim::valueText(*running, value, type); });
    int seen = 0;
    Milliseconds time = 0;
    const auto observe = [&](Debuggee& debuggee) {
        running = &debuggee;
        debuggee.observe(agent, &explainer);
        seen = explainer.thinks();
        time = debuggee.now();
    };
    segment.play(observe, [&](const Debuggee& debuggee) {
        return explainer.thinks() == seen ||
               visit(debuggee, {debuggee.tick(), time, explainer.reasons(), explainer.searches()});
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

std::optional<Thought> lastThought(const Run& run, int agent) {
    const Tick earliest = run.tick() - Tick{60} * run.present().ticksPerSecond();
    std::optional<Thought> last;
    for (Tick end = run.tick(); !last && end > std::max<Tick>(earliest, 0);) {
        const Segment segment = run.segment(end - 1, end);
        forEachThought(segment, agent, [&](const Debuggee& /*debuggee*/, const Thought& thought) {
            last = thought;
            return true;
        });
        end = segment.start;
    }
    return last;
}

std::optional<Thought> closestThought(const Segment& segment, int agent, int machine, Item item,
                                      const std::atomic<bool>& cancelled) {
    std::optional<Thought> closest;
    forEachThought(segment, agent, [&](const Debuggee& debuggee, const Thought& thought) {
        const engine::Program* program = debuggee.programOf(agent);
        for (const Reason& reason : thought.reasons)
            if (program && program->machine.id == machine && reason.item == item && !reason.happened &&
                (!closest || reason.gap < closest->reasons.first().gap))
                closest = {thought.tick, thought.time, {reason}};
        return !cancelled;
    });
    return closest;
}

void explain(Difference& difference, const Run& now, const Run& before) {
    const QList<Reason> is = lastThought(now, difference.agent).value_or(Thought()).reasons;
    const QList<Reason> was = lastThought(before, difference.agent).value_or(Thought()).reasons;
    difference.now += reasonsApart(is, was);
    difference.before += reasonsApart(was, is);
}

std::optional<Difference> differenceBetween(const Recording& now, const Recording& before, Comparer& comparer) {
    const std::optional<Comparer::Found> found = comparer.difference(now.simulation(), before.simulation());
    if (!found)
        return {};
    Difference difference{now.tick(), found->agent, found->summary};
    if (difference.agent != none)
        explain(difference, now, before);
    return difference;
}

} // namespace sandtable::debug
