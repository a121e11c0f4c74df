#include "trials/testing.h"

#include "base/error.h"
#include "base/lists.h"
#include "base/text.h"
#include "base/tr.h"
#include "debug/interventions.h"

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
            m_watches.push_back({piece, expectation.kind == Expect::Order
                                            ? engine::none
                                            : m_fixture.watch(piece, expectation.condition, true)});
        }
        m_fixture.build();
        for (int index = 0; index < test.expectations.size(); ++index)
            if (test.expectations[index].kind == Expect::Order)
                findStates(test.expectations[index].states, document, m_watches[index]);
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
            for (int index = 0; index < countOf(watches); ++index)
                if (!watches[index].isSettled && !goesWell(simulation, m_test.expectations[index], watches[index]))
                    failures << failure(simulation, seed, index, watches[index]);
        }
        return failures;
    }

private:
    struct Watch {
        int piece;
        int probe;
        std::vector<int> states; ///< Those still to be entered, the next one last.
        bool isSettled = false;
    };

    void findStates(const QStringList& names, const Document& document, Watch& watch) const {
        const engine::Program& program =
            *m_fixture.setup()->programs[indexNamed(document.machines, m_fixture.machineOf(watch.piece).name)];
        if (names.isEmpty())
            throw Error(Tr::tr("An order of states needs at least one."));
        for (const QString& name : names) {
            const StateId id = findState(program.machine, name);
            if (id == noId)
                throw Error(Tr::tr("There is no state “%1”.").arg(name) +
                            didYouMean(name, stateNames(program.machine)));
            if (const StateKind kind = program.machine.states[id].kind; kind == StateKind::Choice || isHistory(kind))
                throw Error(Tr::tr("“%1” is never active, so it cannot be in an order of states.").arg(name));
            watch.states.insert(watch.states.begin(), program.stateOfId[id]);
        }
    }

    static void followChanges(const sim::Simulation& simulation, Watch& watch) {
        const int agent = simulation.world().pieceStates[watch.piece].agent;
        const engine::Program& program = *simulation.programOf(agent);
        for (const sim::Happening& change : simulation.happenings()) {
            if (change.kind != sim::Happening::Kind::Change || change.agent != agent)
                continue;
            // One change enters a state and those inside it, outermost first.
            for (int outer = 0; !watch.states.empty(); watch.states.pop_back()) {
                const int wanted = watch.states.back();
                const bool isEntered = change.second == wanted || (program.isInside(change.second, wanted) &&
                                                                   !program.isInside(change.first, wanted));
                if (!isEntered || !program.isInside(wanted, std::exchange(outer, wanted)))
                    break;
            }
        }
    }

    /// Settles the watch as soon as its outcome is known.
    bool goesWell(const sim::Simulation& simulation, const Expectation& expectation, Watch& watch) const {
        const bool hasOwnTime = expectation.seconds > 0 || expectation.kind == Expect::At;
        const bool isLastTick =
            hasOwnTime ? simulation.now() > toMilliseconds(expectation.seconds) : simulation.now() >= m_end;
        if (expectation.kind == Expect::At && !isLastTick)
            return true;
        if (expectation.kind == Expect::Order)
            followChanges(simulation, watch);
        const bool holds =
            expectation.kind == Expect::Order ? watch.states.empty() : m_fixture.read(simulation, watch.probe) != 0;
        if (expectation.kind == Expect::Eventually || expectation.kind == Expect::Order) {
            watch.isSettled = holds || isLastTick;
            return holds || !isLastTick;
        }
        const bool isWell = holds != (expectation.kind == Expect::Never);
        watch.isSettled = !isWell || isLastTick;
        return isWell;
    }

    Failure failure(const sim::Simulation& simulation, int seed, int index, const Watch& watch) const {
        const int agent = simulation.world().pieceStates[watch.piece].agent;
        const double seconds = toSeconds(timeOfLastTick(simulation));
        Expectation expectation = m_test.expectations[index];
        expectation.agent = simulation.nameOf(agent);
        const QStringList details =
            watch.states.empty()
                ? m_fixture.readings(simulation, watch.probe)
                : QStringList{
                      Tr::tr("still waiting for “%1”").arg(simulation.programOf(agent)->nameOf(watch.states.back()))};
        const QString message = Tr::tr("%1. Failed with seed %2 at %3 s, in %4.")
                                    .arg(describe(expectation), QString::number(seed), numberText(seconds),
                                         (QStringList{simulation.activeNames(agent).join(", ")} + details).join("; "));
        return {seed, simulation.world().tick, seconds, agent, message};
    }

    ScenarioTest m_test;
    Fixture m_fixture;
    Milliseconds m_end = 0;
    std::vector<Watch> m_watches;
};

} // namespace

TestReport runTests(const Document& document, const QList<ScenarioTest>& tests, const Control& control) {
    struct Job {
        int test;
        std::shared_ptr<const PreparedTest> prepared;
        int seed;
        QString error = Tr::tr("The test was cancelled.");
        QList<Failure> failures;
        Visits visits;
    };
    TestReport report;
    std::vector<Job> jobs;
    for (const ScenarioTest& test : tests) {
        TestResult& result = report.results.emplace_back(TestResult{test.name});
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
            job.failures = job.prepared->run(job.seed, job.visits, control);
            job.error.clear();
        } catch (const Error& error) {
            job.error = error.cause;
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
    return report;
}

QString mistakeIn(const Document& document, const ScenarioTest& test) {
    try {
        const PreparedTest prepared(document, test);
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
    const QStringList active = simulation.activeNames(agent);
    if (active.isEmpty())
        throw Error(Tr::tr("The machine has not started yet."));
    QStringList conditions;
    for (const QString& name : active)
        conditions << "inState(" + expr::quoted(name) + ')';
    const double seconds = toSeconds(timeOfLastTick(simulation));
    ScenarioTest test{
        .name = Tr::tr("%1 is in %2 at %3 s").arg(simulation.nameOf(agent), active.join(", "), numberText(seconds)),
        .scenario = simulation.setup().scenario.name,
        .seeds = {seed},
        .seconds = toSeconds(simulation.now()),
        .expectations = {{Expect::At, simulation.nameOf(agent), conditions.join(" and "), {}, seconds}}};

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
