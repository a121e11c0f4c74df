#include "design_document/runs/recorded_run.h"

#include "base/cancelling.h"
#include "base/error.h"
#include "base/tr.h"
#include "debug/replays.h"
#include "design_document/runs/recorder.h"
#include "design_document/runs/work.h"
#include "model/keywords.h"

namespace sandtable::design {
namespace {

/// Of the page. Two thirds of a run's are for what happens, and the rest for the reasons.
constexpr double bytesForOneRun = 1.5e6;
constexpr double bytesForAllRuns = 4e6;
constexpr std::size_t bytesForSnapshots = std::size_t{96} << 20U;

struct PlannedRun {
    RecordedRun run;
    double seconds = 0;
    QList<Intervention> orders;
};

QList<PlannedRun> planRuns(const Page& page, const trials::TestReport& report) {
    const Document& document = page.document;
    QList<PlannedRun> plans;
    for (int index = 0; index < std::min(countOf(document.scenarios), mostShownScenarios); ++index) {
        const Scenario& scenario = document.scenarios[index];
        plans.insert(index == page.subject.firstScenario ? 0 : plans.size(),
                     {{.title = scenario.name, .scenario = index, .seed = scenario.seed}, scenario.seconds});
    }
    if (const Replay& replay = document.replay;
        replay != Replay() && indexNamed(document.scenarios, replay.scenario) < mostShownScenarios)
        plans.prepend({{.title = Tr::tr("The saved run of %1").arg(replay.scenario),
                        .scenario = indexNamed(document.scenarios, replay.scenario),
                        .isSaved = true,
                        .seed = replay.seed},
                       0,
                       replay.interventions});
    for (int index = 0; index < document.tests.size(); ++index) {
        const ScenarioTest& test = document.tests[index];
        const trials::TestResult& result = report.results[index];
        if (!test.log.isEmpty() || result.scenario == noId || result.scenario >= mostShownScenarios ||
            (result.failures.isEmpty() && test.interventions.isEmpty()))
            continue;
        const Scenario& scenario = document.scenarios[result.scenario];
        const int seed = result.failures.isEmpty() ? test.seeds.value(0, scenario.seed) : result.failures[0].seed;
        plans << PlannedRun{
            {.title = Tr::tr("Test: %1").arg(test.name), .scenario = result.scenario, .test = index, .seed = seed},
            secondsOfTest(scenario, test),
            test.interventions};
    }
    return plans;
}

/// "Hero: the event jump", or else with the file's keyword: "Hero: move 3, 4".
QString orderText(const Intervention& order) {
    const bool sets = order.kind == CommandKind::SetInput || order.kind == CommandKind::SetVariable;
    QStringList words{order.agent.isEmpty() ? QString() : order.agent + ':'};
    if (sets || order.kind == CommandKind::Send)
        words << (sets ? Tr::tr("%1 becomes") : Tr::tr("the event %1")).arg(order.name);
    else
        words << keywordFor(order.kind) << order.name << literalText(order.unit);
    if (!order.at.isNull())
        words << literalText(order.at);
    for (const Literal& value : order.values)
        words << literalText(value);
    words.removeAll(QString());
    return words.join(' ');
}

/// Shares the work and the room among the runs, in their order.
class RunMaker {
public:
    RunMaker(const Page& page, const TimeLimit& limit) : m_page(page), m_limit(limit) {}

    /// Throws Error.
    RecordedRun record(const PlannedRun& plan) {
        const Cancellable cancellable(m_limit.flag());
        stopIfCancelled();
        if (m_work < workForOneRun / 10 || m_bytes < bytesForOneRun / 10)
            throw Error(Tr::tr("The runs before it have taken all the room."));
        RecordedRun run = plan.run;
        const Document& document = m_page.document;
        const Replay replay = run.isSaved ? document.replay
                                          : Replay{.scenario = document.scenarios[run.scenario].name,
                                                   .seed = run.seed,
                                                   .interventions = plan.orders};
        debug::Recording recording(debug::recipeOf(document, replay), bytesForSnapshots);
        const sim::Simulation& simulation = recording.simulation();
        const double room = std::min(m_bytes, bytesForOneRun);
        const double bytes =
            play(recording, run, run.isSaved ? simulation.timeAt(replay.ticks) : toMilliseconds(plan.seconds), room);
        for (const Intervention& order : recording.recipe().orders)
            if (order.tick <= recording.tick())
                run.orders << TimedText{simulation.timeAt(order.tick), orderText(order)};
        run.notes += recording.omissions();
        m_bytes -= bytes + explainRun(m_page, recording, run, room - bytes, m_limit);
        return run;
    }

private:
    /// Gives the bytes that it takes.
    double play(debug::Recording& recording, RecordedRun& run, Milliseconds end, double room) {
        const sim::Simulation& simulation = recording.simulation();
        const double leastWorkLeft = std::max(0.0, m_work - workForOneRun);
        Recorder recorder(m_page, recording, run);
        bool isCompared = run.isSaved;
        do {
            bool matches = true;
            recorder.step([&] { matches = !isCompared || debug::matches(m_page.document.replay, simulation); });
            m_work -= workOfEmptyTick + countOf(simulation.world().units);
            if (!matches) {
                run.notes << Tr::tr("From %1 on, it no longer goes as it did when it was saved. %2")
                                 .arg(secondsText(toSeconds(run.end)), debug::whyItMayDiffer(m_page.document.replay))
                                 .trimmed();
                isCompared = false;
            }
        } while (run.end < end && m_work > leastWorkLeft && recorder.bytes() < room * 2 / 3 &&
                 m_limit.shareUsed() < 0.5);
        if (run.end < end)
            run.notes << Tr::tr("It stops after %1 of its %2, to keep the page small and quick to make.")
                             .arg(secondsText(toSeconds(run.end)), secondsText(toSeconds(end)));
        if (const int missing = recorder.unitsLeftOut(); missing > 0)
            run.notes
                << Tr::tr("It shows an even sample of the units: %1 more take part, but are not drawn.").arg(missing);
        return recorder.bytes();
    }

    const Page& m_page;
    const TimeLimit& m_limit;
    double m_work = workForAllRuns;
    double m_bytes = bytesForAllRuns;
};

} // namespace

QList<RecordedRun> recordRuns(Page& page, const trials::TestReport& tests) {
    QList<RecordedRun> runs;
    const TimeLimit limit = page.startTimeLimit();
    RunMaker maker(page, limit);
    for (const PlannedRun& plan : planRuns(page, tests)) {
        try {
            runs << maker.record(plan);
            if (!runs.last().notes.isEmpty())
                page.leaveOut(Tr::tr("The run “%1” is not whole. %2").arg(plan.run.title, runs.last().notes.join(' ')));
        } catch (const Error& error) {
            stopIfCancelled();
            page.leaveOut(Tr::tr("The run “%1” is left out. %2")
                              .arg(plan.run.title, limit.isOver() ? Tr::tr("It takes too long.") : error.cause));
        }
    }
    // A scenario that waits for a player shows nothing by itself, but its tests give orders.
    const auto changes = [&](const RecordedRun& run) {
        return run.followed < 0 || run.scenario != runs.first().scenario ? 0 : run.agents[run.followed].phases.size();
    };
    if (!runs.isEmpty() && !runs.first().isSaved && changes(runs.first()) <= 1)
        runs.move(std::ranges::max_element(std::as_const(runs), {}, changes) - runs.cbegin(), 0);
    return runs;
}

} // namespace sandtable::design
