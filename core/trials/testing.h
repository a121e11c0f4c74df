#pragma once

#include "model/trial.h"
#include "trials/coverage.h"
#include "trials/fixture.h"

namespace sandtable::trials {

/// To open it in the debugger, run the test's scenario with this seed, calling intervene() before each step, until
/// the world's tick is `tick`.
struct Failure {
    int seed = 0;
    std::int64_t tick = 0;
    double seconds = 0;
    int agent = 0; ///< In the world's list, or the log's.
    QString message;
};

struct TestResult {
    QString name;
    int scenario = noId; ///< Its position in the document.
    int runs = 0;
    QString error; ///< Why the test could not run.
    QList<Failure> failures;

    bool passed() const { return error.isEmpty() && failures.isEmpty(); }
};

struct TestReport {
    QList<TestResult> results;
    QList<Coverage> coverage;

    int passed() const { return static_cast<int>(std::ranges::count_if(results, &TestResult::passed)); }
    int failed() const { return static_cast<int>(results.size()) - passed(); }
};

/// Blocks. Tests that were cancelled have an error that says so. `folder` is the document's, for the tests' logs.
TestReport runTests(const Document& document, const QList<ScenarioTest>& tests, const Control& control = {},
                    const QString& folder = {});

/// Why a test cannot run, found without running it; empty if it can.
QString mistakeIn(const Document& document, const ScenarioTest& test);

/// "Monster: eventually inState("Flee"), by 14 s"
QString describe(const Expectation& expectation);

/// A test that the run, with what the designer did to it, brings the agent to the states that it is in now. Its name
/// is a suggestion. Throws Error if that cannot be put into a test.
ScenarioTest testOfMoment(const Document& document, const sim::Simulation& simulation, int seed, int agent);

/// JUnit XML, with a suite for each report and its name.
QByteArray junitXml(const QList<std::pair<QString, TestReport>>& suites);

} // namespace sandtable::trials
