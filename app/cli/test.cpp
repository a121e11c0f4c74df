#include "base/lists.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "trials/testing.h"
#include "vocabulary/map_use.h"
#include <QFileInfo>

namespace sandtable::cli {
namespace {

using Suites = QList<std::pair<QString, trials::TestReport>>;

QList<ScenarioTest> chosenTests(const Call& call, const Document& document) {
    QList<ScenarioTest> tests = document.tests;
    tests.removeIf([&](const ScenarioTest& test) {
        const QString scenario = test.scenario.isEmpty() ? document.scenarios.value(0).name : test.scenario;
        return (call.has("test") && !call.values("test").contains(test.name)) ||
               (call.has("scenario") && (scenario != call.value("scenario") || !test.log.isEmpty()));
    });
    return tests;
}

void printCoverage(const Call& call, const trials::Coverage& coverage) {
    QStringList counts;
    QStringList missed;
    for (const auto& [words, tally] : {std::pair{Tr::tr("states %1/%2"), coverage.states},
                                       {Tr::tr("transitions %1/%2"), coverage.transitions},
                                       {Tr::tr("rules %1/%2"), coverage.rules},
                                       {Tr::tr("outcomes %1/%2"), coverage.outcomes}}) {
        if (tally.total > 0)
            counts << words.arg(tally.covered()).arg(tally.total);
        missed += tally.missedNames;
    }
    call.print(Tr::tr("  Coverage of %1: %2").arg(coverage.machine, counts.join(", ")));
    if (!missed.isEmpty() && coverage.states.covered() > 0)
        call.print(Tr::tr("    not seen: %1").arg(missed.join("; ")));
}

void printReport(const Call& call, const QString& file, const trials::TestReport& report) {
    call.print(report.results.isEmpty() ? Tr::tr("%1: no tests").arg(file) : file);
    for (const trials::TestResult& result : report.results) {
        call.print((result.passed() ? Tr::tr("  passed  %1") : Tr::tr("  FAILED  %1")).arg(result.name));
        if (!result.error.isEmpty())
            call.print("    " + result.error);
        for (const trials::Failure& failure : result.failures)
            call.print("    " + failure.message);
    }
    if (!report.results.isEmpty())
        for (const trials::Coverage& coverage : report.coverage)
            printCoverage(call, coverage);
}

Json tallyJson(const trials::Tally& tally) {
    return {{"covered", tally.covered()}, {"total", tally.total}, {"missed", toJson(tally.missedNames)}};
}

Json suitesJson(const Suites& suites, int passed, int failed) {
    Json tests = Json::array();
    Json coverage = Json::array();
    for (const auto& [file, report] : suites) {
        for (const trials::TestResult& result : report.results) {
            Json failures = Json::array();
            for (const trials::Failure& failure : result.failures)
                failures.push_back({{"seed", failure.seed},
                                    {"tick", failure.tick},
                                    {"time", toJson(failure.seconds)},
                                    {"message", toJson(failure.message)}});
            tests.push_back({{"file", toJson(file)},
                             {"name", toJson(result.name)},
                             {"passed", result.passed()},
                             {"runs", result.runs},
                             {"error", toJson(result.error)},
                             {"failures", failures}});
        }
        for (const trials::Coverage& one : report.coverage)
            coverage.push_back({{"file", toJson(file)},
                                {"machine", toJson(one.machine)},
                                {"states", tallyJson(one.states)},
                                {"transitions", tallyJson(one.transitions)},
                                {"rules", tallyJson(one.rules)},
                                {"outcomes", tallyJson(one.outcomes)}});
    }
    return {{"passed", passed}, {"failed", failed}, {"tests", tests}, {"coverage", coverage}};
}

} // namespace

int testCommand(Call& call) {
    call.parse(Call::Files::Many, {{"junit", Tr::tr("Also write JUnit XML."), "OUT.xml"},
                                   {"test", Tr::tr("Run only this test. May be repeated."), "NAME"},
                                   {"scenario", Tr::tr("Run only this scenario's tests."), "NAME"},
                                   threadsOption()});
    const trials::Control control{.threads = call.threads()};
    // Every file is read first, so that an unreadable one is not found only after long runs.
    QList<Document> documents;
    QStringList names;
    for (const QString& file : call.files()) {
        documents << withFittingScenario(call.open(file));
        documents.last().tests = chosenTests(call, documents.last());
        names += namesOf(documents.last().tests);
    }
    for (const QString& name : call.values("test"))
        if (!names.contains(name))
            throw Error(Tr::tr("There is no test “%1”.").arg(name));
    if (call.has("scenario") && names.isEmpty())
        throw Error(Tr::tr("No test runs the scenario “%1”.").arg(call.value("scenario")));

    Suites suites;
    int passed = 0;
    int failed = 0;
    for (const Document& document : std::as_const(documents)) {
        const QString path = call.files().at(suites.size());
        const auto& [file, report] =
            suites.emplace_back(path, trials::runTests(document, document.tests, control, QFileInfo(path).path()));
        passed += report.passed();
        failed += report.failed();
        if (!call.wantsJson())
            printReport(call, file, report);
    }
    if (call.has("junit"))
        call.save("junit", trials::junitXml(suites));
    if (call.wantsJson())
        printJson(call, suitesJson(suites, passed, failed));
    else
        call.print(Tr::tr("Passed: %1. Failed: %2.").arg(passed).arg(failed));
    return failed > 0 ? ProblemsFound : Success;
}

} // namespace sandtable::cli
