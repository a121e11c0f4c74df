#include "trials/log_testing.h"

#include "base/error.h"
#include "base/text.h"
#include "base/tr.h"
#include "debug/probe.h"
#include "trials/expectations.h"
#include "vocabulary/scope.h"

#include <QDir>

namespace sandtable::trials {
namespace {

const Machine& testedMachine(const Document& document, const ScenarioTest& test) {
    const Machine* machine = test.machine.isEmpty() && !document.machines.isEmpty()
                                 ? &document.machines.first()
                                 : findNamed(document.machines, test.machine);
    if (!machine)
        throw Error(Tr::tr("There is no machine “%1”.").arg(test.machine) +
                    didYouMean(test.machine, namesOf(document.machines)));
    return *machine;
}

/// The first of the machine's agents for no name.
int loggedAgent(const logs::Log& log, const QString& name, const QString& machine) {
    for (int agent = 0; agent < log.tracks.size(); ++agent)
        if ((name.isEmpty() || log.tracks[agent]->name == name) &&
            log.tracks[agent]->steps[0].heading->machine == machine)
            return agent;
    throw Error(name.isEmpty() ? Tr::tr("No agent in the log runs “%1”.").arg(machine)
                               : Tr::tr("The log has no agent “%1” that runs “%2”.").arg(name, machine));
}

class LogTestRun {
public:
    LogTestRun(const Document& document, const ScenarioTest& test, const std::shared_ptr<logs::Log>& log)
        : m_source(logs::Source::of(log, std::make_shared<logs::Versions>(log, document, true))),
          m_end(m_source.timeAt(
              m_source.tickOf(test.seconds > 0 ? std::min(log->latest, toMilliseconds(test.seconds)) : log->latest))) {
        for (const Expectation& expectation : test.expectations) {
            const int agent = loggedAgent(*log, expectation.agent, testedMachine(document, test).name);
            m_watches.push_back({{expectation}, agent, debug::Probe(expectation.condition)});
            m_watches.back().findStates(*versionOf(agent).program);
            if (std::ranges::count(m_agents, agent) == 0)
                m_agents.push_back(agent);
        }
        for (int agent = 0; m_watches.empty() && agent < log->tracks.size(); ++agent)
            versionOf(agent);
    }

    QList<Failure> run(Visits& visits, const Control& control) {
        logs::LogPlayer player(m_source, m_agents);
        while (player.now() < m_end &&
               (m_watches.empty() ? m_failures.isEmpty() : !std::ranges::all_of(m_watches, &Watch::isSettled))) {
            if (control.isCancelled())
                throw Error(Tr::tr("The test was cancelled."));
            player.step();
            visits.note(player);
            judge(player);
        }
        for (const Watch& watch : m_watches)
            if (!watch.isSettled)
                fail(player, watch.agent,
                     Tr::tr("%1. The log ends before that, at %2 s.")
                         .arg(describe(watch.expectation), numberText(toSeconds(m_source.log->latest))));
        return m_failures;
    }

private:
    struct Watch : Judge {
        int agent;
        debug::Probe probe;
    };

    const logs::Version& versionOf(int agent) const {
        const logs::Version* version = m_source.versions->find(*m_source.log->tracks[agent]->steps[0].heading);
        if (!version)
            throw Error(m_source.versions->noteOn(*m_source.log->tracks[agent]->steps[0].heading));
        return *version;
    }

    void fail(const logs::LogPlayer& player, int agent, const QString& message) {
        m_failures << Failure{0, player.tick(), toSeconds(timeOfLastTick(player)), agent, message};
    }

    void judge(const logs::LogPlayer& player) {
        const std::vector<logs::LogPlayer::Differing>& differences = player.differences();
        if (m_watches.empty() && !differences.empty())
            fail(player, differences[0].agent, differences[0].sentence(*m_source.log));
        for (Watch& watch : m_watches) {
            const int differs = indexWhere(differences, &logs::LogPlayer::Differing::agent, watch.agent);
            const auto holds = [&] {
                const std::optional<double> value = watch.probe.read(player, watch.agent);
                return value ? std::optional(*value != 0) : std::nullopt;
            };
            if (!watch.isSettled && (differs < 0 || !differences[differs].isCutShort) &&
                !watch.goesWell(player, watch.agent, m_end, holds))
                m_failures << watch.failure(player, watch.agent, std::nullopt,
                                            [&] { return watch.probe.readings(player, watch.agent); });
            if (differs >= 0 && !std::exchange(watch.isSettled, true))
                fail(player, watch.agent,
                     Tr::tr("%1. The log cannot tell. %2")
                         .arg(describe(watch.expectation), differences[differs].sentence(*m_source.log)));
        }
    }

    logs::Source m_source;
    Milliseconds m_end;
    std::vector<Watch> m_watches;
    std::vector<int> m_agents;
    QList<Failure> m_failures;
};

} // namespace

void checkLogTest(const Document& document, const ScenarioTest& test) {
    if (!test.scenario.isEmpty() || !test.seeds.isEmpty() || !test.interventions.isEmpty())
        throw Error(Tr::tr("A test that replays a log has no scenario, seeds or interventions."));
    const MachineScope scope(testedMachine(document, test), namesGivenBy(document));
    for (const Expectation& expectation : test.expectations)
        if (expectation.kind != Expect::Order)
            checkWatchable(scope, expectation.condition, true);
}

QList<Failure> runLogTest(const Document& document, const ScenarioTest& test, const QString& folder, Visits& visits,
                          const Control& control) {
    checkLogTest(document, test);
    logs::LogFile file(QDir(folder).filePath(test.log));
    if (QFileInfo::exists(file.path()) && !QFileInfo(file.path()).isFile())
        throw Error(Tr::tr("The log must be an ordinary file."), 0, file.path());
    file.readAll(control.cancelled);
    return LogTestRun(document, test, file.log()).run(visits, control);
}

/// Without the other agents' lines the agent may start at another time, so the moment is found by counting thinks.
LogTest testOfMoment(const logs::LogFile& file, const logs::LogRun& run, int agent) {
    if (!run.present().programOf(agent))
        throw Error(Tr::tr("The log tells nothing of this agent at this moment."));
    LogTest made{.lines = file.linesOf(run.present().nameOf(agent))};
    const std::shared_ptr<logs::Log> log = logs::readLog(made.lines);
    const logs::LogPlayer::Agent& wanted = run.player().moment().agents[agent];
    const logs::Step& step = log->tracks[0]->steps[wanted.repeat > 0 ? wanted.step : wanted.step - 1];
    const logs::Source source = logs::Source::of(log, run.source().versions);
    const Milliseconds time = step.timeAt(wanted.repeat > 0 ? wanted.repeat - 1 : step.count - 1);
    made.test = testOfStates(run.present(), agent, source.timeAt(source.tickOf(time) - 1));
    made.test.machine = run.present().machineOf(agent).name;
    return made;
}

} // namespace sandtable::trials
