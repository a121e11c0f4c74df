#include "trials/testing.h"

#include "base/error.h"
#include "base/lists.h"
#include "base/text.h"
#include "base/tr.h"
#include "debug/interventions.h"
#include "trials/expectations.h"
#include "trials/log_testing.h"

namespace sandtable::trials {
namespace {

/// A test that is ready to run with any seed, on any thread.
class PreparedTest {
public:
    PreparedTest(const Document& document, const ScenarioTest& test)
        : m_test(test), m_fixture(document, scenarioNamed(document, test.scenario)) {
        if (test.expectations.isEmpty())
            throw Error(Tr::tr("The test expects nothing."));
        m_end = toMilliseconds(test.seconds > 0 ? test.seconds : m_fixture.scenario().seconds);
        for (const Expectation& expectation : test.expectations) {
            const int piece = m_fixture.agentNamed(expectation.agent);
            // Apart, since g++ 12 destroys an aggregate's base twice if a later member throws.
            const int probe =
                expectation.kind == Expect::Order ? engine::none : m_fixture.watch(piece, expectation.condition, true);
            m_watches.push_back({{expectation}, piece, probe});
        }
        m_fixture.build();
        for (Watch& watch : m_watches)
            watch.findStates(
                *m_fixture.setup()->programs[indexNamed(document.machines, m_fixture.machineOf(watch.piece).name)]);
    }

    QList<int> seeds() const { return m_test.seeds.isEmpty() ? QList<int>{m_fixture.scenario().seed} : m_test.seeds; }

    QList<Failure> run(int seed, Visits& visits, const Control& control) const {
        sim::Simulation simulation(m_fixture.setup(), seed);
        std::vector<Watch> watches = m_watches;
        QList<Failure> failures;
        while (simulation.now() < m_end || !std::ranges::all_of(watches, &Watch::isSettled)) {
            if (control.isCancelled())
                throw Error(Tr::tr("The test was cancelled."));
            debug::intervene(simulation, m_test.interventions);
            simulation.step();
            visits.note(simulation);
            for (Watch& watch : watches)
                if (!watch.isSettled && !goesWell(simulation, watch))
                    failures << failure(simulation, seed, watch);
        }
        return failures;
    }

private:
    struct Watch : Judge {
        int piece;
        int probe;
    };

    bool goesWell(const sim::Simulation& simulation, Watch& watch) const {
        return watch.goesWell(simulation, simulation.world().pieceStates[watch.piece].agent, m_end,
                              [&] { return m_fixture.read(simulation, watch.probe) != 0; });
    }

    Failure failure(const sim::Simulation& simulation, int seed, const Watch& watch) const {
        return watch.failure(simulation, simulation.world().pieceStates[watch.piece].agent, seed,
                             [&] { return m_fixture.readings(simulation, watch.probe); });
    }

    ScenarioTest m_test;
    Fixture m_fixture;
    Milliseconds m_end = 0;
    std::vector<Watch> m_watches;
};

} // namespace

TestReport runTests(const Document& document, const QList<ScenarioTest>& tests, const Control& control,
                    const QString& folder) {
    struct Job {
        int test;
        std::shared_ptr<const PreparedTest> prepared; ///< Null for one that names a log.
        int seed = 0;
        QString error = Tr::tr("The test was cancelled.");
        QList<Failure> failures;
        Visits visits;
    };
    TestReport report;
    std::vector<Job> jobs;
    for (const ScenarioTest& test : tests) {
        TestResult& result = report.results.emplace_back(TestResult{test.name});
        if (!test.log.isEmpty()) {
            jobs.push_back({countOf(report.results) - 1});
            continue;
        }
        try {
            const auto prepared = std::make_shared<const PreparedTest>(document, test);
            result.scenario = scenarioNamed(document, test.scenario);
            for (const int seed : prepared->seeds())
                jobs.push_back({countOf(report.results) - 1, prepared, seed});
        } catch (const Error& error) {
            result.error = error.cause;
        }
    }
    inParallel(countOf(jobs), control, [&](int index) {
        Job& job = jobs[index];
        try {
            job.failures = job.prepared ? job.prepared->run(job.seed, job.visits, control)
                                        : runLogTest(document, tests[job.test], folder, job.visits, control);
            job.error.clear();
        } catch (const Error& error) {
            job.error = error.message();
        }
    });
    Visits visits;
    for (const Job& job : jobs) {
        TestResult& result = report.results[job.test];
        ++result.runs;
        result.failures += job.failures;
        if (result.error.isEmpty())
            result.error = job.error;
        visits.add(job.visits);
    }
    report.coverage = coverageOf(document, visits);
    // A library has its own tests for the machines that this document does not run.
    for (qsizetype index = report.coverage.size() - 1; index >= 0; --index)
        if (const Coverage& one = report.coverage.at(index);
            !document.machines[index].library.isEmpty() && one.states.covered() + one.rules.covered() == 0)
            report.coverage.removeAt(index);
    return report;
}

QString mistakeIn(const Document& document, const ScenarioTest& test) {
    try {
        if (test.log.isEmpty())
            const PreparedTest prepared(document, test);
        else
            checkLogTest(document, test);
    } catch (const Error& error) {
        return error.cause;
    }
    return {};
}

QString describe(const Expectation& expectation) {
    const QString seconds = numberText(expectation.seconds);
    const bool isTimed = expectation.seconds > 0;
    const QString by = isTimed ? Tr::tr(", by %1 s").arg(seconds) : QString();
    const QString until = isTimed ? Tr::tr(", until %1 s").arg(seconds) : QString();
    const QString who = expectation.agent.isEmpty() ? QString() : expectation.agent + ": ";
    switch (expectation.kind) {
    case Expect::Eventually: return who + Tr::tr("eventually %1").arg(expectation.condition) + by;
    case Expect::Always: return who + Tr::tr("always %1").arg(expectation.condition) + until;
    case Expect::Never: return who + Tr::tr("never %1").arg(expectation.condition) + until;
    case Expect::At: return who + Tr::tr("at %1 s, %2").arg(seconds, expectation.condition);
    case Expect::Order: break;
    }
    return who + Tr::tr("in order %1").arg(expectation.states.join(" → ")) + by;
}

ScenarioTest testOfMoment(const Document& document, const sim::Simulation& simulation, int seed, int agent) {
    const int piece = simulation.world().agents[agent].piece;
    if (!simulation.programOf(agent) || piece == engine::none || simulation.setup().piece(piece).name.isEmpty() ||
        sim::copyNumberOf(simulation.world(), agent) > 0)
        throw Error(Tr::tr("A test needs an agent that has a name and a machine, and is there from the start."));
    ScenarioTest test = testOfStates(simulation, agent, timeOfLastTick(simulation));
    test.scenario = simulation.setup().scenario.name;
    test.seeds = {seed};
    test.seconds = toSeconds(simulation.now());

    // What a command's numbers meant can only be seen at the moment when it was given.
    Fixture fixture(document, scenarioNamed(document, test.scenario));
    fixture.build();
    sim::Simulation again(fixture.setup(), seed);
    for (const sim::Command& command : simulation.commands()) {
        if (command.tick >= simulation.world().tick)
            break;
        while (again.world().tick < command.tick)
            again.step();
        test.interventions << debug::interventionFor(again, command);
        again.command(command);
    }
    return test;
}

} // namespace sandtable::trials
