#include "base/tr.h"
#include "debug/why/log_line.h"
#include "design_document/runs/recorder.h"
#include "design_document/runs/work.h"
#include "sim/watcher.h"

#include <numeric>

namespace sandtable::design {
namespace {

/// A tick can hold a start and several thinks, of which an Explainer keeps only the last.
class TickExplainer : public debug::Explainer {
public:
    using Explainer::Explainer;

    void ended() override {
        Explainer::ended();
        for (const debug::Reason& reason : reasons())
            if (indexWhere(all, &debug::Reason::sentence, reason.sentence) < 0)
                all << reason;
    }

    QList<debug::Reason> all;
};

/// Those that the scenario names come before their copies, and those of the page's main machine first of all.
void chooseAgents(const Page& page, const sim::World& world, RecordedRun& run) {
    constexpr int mostFollowed = 40;
    constexpr int leastFollowed = 4;
    std::vector<int> order(run.agents.size());
    std::iota(order.begin(), order.end(), 0);
    std::erase_if(order, [&](int agent) { return !page.describes(run.agents[agent].machine); });
    std::ranges::stable_sort(order, {}, [&](int agent) {
        return std::pair(sim::copyNumberOf(world, run.agents[agent].index) > 0,
                         run.agents[agent].machine != page.subject.machines.first());
    });
    const int count = std::clamp(mostFollowed * 1000 / (countOf(world.units) + 1), leastFollowed, mostFollowed);
    if (countOf(order) > count) {
        run.notes << Tr::tr("Only %1 of its agents can be followed.").arg(count);
        order.resize(count);
    }
    for (const int agent : order)
        run.agents[agent].canBeFollowed = true;
    run.followed = order.empty() ? -1 : order.front();
}

/// `simulation` stands before the phase's tick. Gives the bytes that it adds.
double explainPhase(const Page& page, sim::Simulation& simulation, const RecordedAgent& agent, RecordedPhase& phase) {
    using Kind = sim::Happening::Kind;
    constexpr int mostReasons = 16;
    constexpr int mostDetails = 8;
    TickExplainer explainer(
        [&](engine::Value value, expr::Type type) { return sim::valueText(simulation, value, type); });
    simulation.observe(agent.index, &explainer);
    simulation.step();
    simulation.observe(engine::none, nullptr);
    // A reaction changes no state. What it did is among the deeds.
    const engine::Program& program = *simulation.setup().programs[agent.machine];
    explainer.all.removeIf([&](const debug::Reason& reason) {
        return reason.item.part == Part::Transition && program.machine.transitions[reason.item.id].isReaction();
    });
    std::ranges::stable_partition(explainer.all, &debug::Reason::happened);
    phase.reasons = explainer.all.mid(0, mostReasons);
    qsizetype bytes = 0;
    for (debug::Reason& reason : phase.reasons) {
        reason.details = reason.details.mid(0, reason.happened ? mostDetails : 0);
        bytes += reason.sentence.size() + reason.details.join(' ').size();
    }
    for (const sim::Happening& happening : simulation.happenings()) {
        if (happening.agent != agent.index || happening.kind == Kind::Change || happening.kind == Kind::Judged)
            continue;
        if (happening.kind == Kind::Fired)
            phase.fired << page.numberOf(agent.machine, {Part::Transition, program.transitions[happening.first].id});
        else if (const QString line = debug::logLine(simulation, happening); !line.isEmpty())
            phase.deeds << line;
    }
    phase.deeds = phase.deeds.mid(0, mostDetails);
    return static_cast<double>(bytes + phase.deeds.join(' ').size());
}

} // namespace

double explainRun(const Page& page, debug::Recording& recording, RecordedRun& run, double room,
                  const TimeLimit& limit) {
    const double workOfTick = workOfEmptyTick + countOf(recording.simulation().world().units);
    chooseAgents(page, recording.simulation().world(), run);
    std::vector<std::pair<const RecordedAgent*, RecordedPhase*>> changes;
    for (RecordedAgent& agent : run.agents)
        for (RecordedPhase& phase : agent.phases)
            if (agent.canBeFollowed && phase.tick > 0)
                changes.emplace_back(&agent, &phase);
    std::ranges::stable_sort(changes, {}, [](const auto& change) { return change.second->tick; });

    sim::Simulation again = recording.simulation();
    double bytes = 0;
    double work = 0;
    for (const auto& [agent, phase] : changes) {
        if (bytes > room || work > workForReasons || limit.shareUsed() > 0.8) {
            run.notes << Tr::tr("It has reasons only before %1.").arg(secondsText(toSeconds(phase->time)));
            break;
        }
        recording.seek(phase->tick - 1);
        again = recording.simulation();
        bytes += explainPhase(page, again, *agent, *phase);
        work += workOfTick;
    }
    return bytes;
}

} // namespace sandtable::design
