#include "support/test.h"
#include "debug/interventions.h"
#include "formats/open_file.h"
#include "formats/sandtable/document_file.h"
#include "support/files.h"
#include "support/memory_hash.h"
#include "trials/range.h"
#include "trials/testing.h"

#include <QDir>
#include <QXmlStreamReader>

using namespace sandtable;
using namespace sandtable::trials;

class TestingTest : public QObject {
    Q_OBJECT

    const Document m_document = test::testRange();

    /// "passed", the time of the failure, or the error.
    QString outcomeOf(const ScenarioTest& test) const {
        const TestResult result = runTests(m_document, {test}).results.first();
        return result.passed()          ? "passed"
               : result.error.isEmpty() ? QString::number(result.failures[0].seconds)
                                        : result.error;
    }

private slots:
    void expectations() {
        const QString on = "inState(\"On\")";
        const QList<std::pair<Expectation, QString>> cases{
            {{Expect::Eventually, "Lamp", on}, "passed"},
            {{Expect::Eventually, {}, on, {}, 1}, "passed"},
            {{Expect::Eventually, {}, on, {}, 0.99}, "0.95"},
            {{Expect::Eventually, {}, "time > 5"}, "2.95"},
            {{Expect::Eventually, {}, "time > 5", {}, 6}, "passed"},
            {{Expect::Never, {}, on}, "1"},
            {{Expect::Never, {}, on, {}, 0.95}, "passed"},
            {{Expect::Always, {}, "health == 100 and wait == 1"}, "passed"},
            {{Expect::Always, {}, "not inState(\"Cold\")"}, "2"},
            {{Expect::At, {}, on, {}, 1.95}, "passed"},
            {{Expect::At, {}, on, {}, 2}, "2"},
            {{Expect::At, {}, "inState(\"Off\")", {}, 0}, "passed"},
            {{Expect::Order, {}, {}, {"Off", "On", "Burnt", "Cold"}}, "passed"},
            {{Expect::Order, {}, {}, {"Off", "Burnt"}, 1.5}, "1.5"},
            {{Expect::Order, {}, {}, {"On", "Off"}}, "2.95"},
            {{Expect::Order, {}, {}, {"On", "On"}}, "2.95"},
            {{Expect::Order, {}, {}, {"Burnd"}}, "There is no state “Burnd”. Did you mean “Burnt”?"},
            {{Expect::Always, "Lamb", "true"}, "Nothing on the map is called “Lamb”. Did you mean “Lamp”?"},
            {{Expect::Always, "Rock", "true"}, "“Rock” runs no machine."},
            {{Expect::Always, {}, "wait"}, "In “wait”: "},
            {{Expect::Always, {}, ""}, "In “”: "},
            {{Expect::Always, {}, "chance(1)"}, "“chance(1)” depends on chance"},
        };
        for (const auto& [expectation, expected] : cases) {
            const QString outcome = outcomeOf({.expectations = {expectation}});
            QVERIFY2(outcome == expected || (expected.size() > 6 && outcome.startsWith(expected)),
                     qPrintable(describe(expectation) + " gave " + outcome));
        }
        QCOMPARE(outcomeOf({}), "The test expects nothing.");
    }

    void aFailureLeadsToItsMomentInAPlainRun() {
        const ScenarioTest test{.seeds = {1, 2, 3, 4, 5, 6, 7, 8},
                                .expectations = {{Expect::Never, {}, "inState(\"Bright\")"}}};
        const TestResult result = runTests(m_document, {test}).results.first();
        QCOMPARE(result.runs, 8);
        QVERIFY(!result.failures.isEmpty() && result.failures.size() < 8);
        for (const Failure& failure : result.failures) {
            sim::Simulation simulation(sim::makeSetup(m_document, m_document.scenarios[result.scenario]).setup,
                                       failure.seed);
            while (simulation.world().tick < failure.tick)
                simulation.step();
            const engine::Program& program = *simulation.programOf(failure.agent);
            QCOMPARE(program.nameOf(engine::activeLeaves(program, simulation.memoryOf(failure.agent)).at(0)), "Bright");
        }
    }

    void coverage() {
        const ScenarioTest test{.seeds = {1, 2, 3, 4, 5, 6, 7, 8}, .expectations = {{Expect::Always, {}, "true"}}};
        const QList<Coverage> coverage = runTests(m_document, {test}).coverage;
        QCOMPARE(coverage[0].states.covered(), 6);
        QCOMPARE(coverage[0].states.total, 6);
        QCOMPARE(coverage[0].transitions.covered(), 4);
        QCOMPARE(coverage[0].transitions.missedNames, QStringList{"Off → On"});
        QCOMPARE(coverage[0].rules.missedNames, QStringList{"Smoke"});
        QCOMPARE(coverage[1].states.covered(), 0);
    }

    void coverageCountsOutcomes() {
        Document document = m_document;
        Machine& light = document.machines[0];
        light.states.edit(findState(light, "Off")).lasts = "0.5";
        light.states.edit(findState(light, "Off")).failsIf = "Pressed";
        light.states.edit(findState(light, "Burnt")).timeout = "0.2";
        const Tally outcomes =
            runTests(document, {{.expectations = {{Expect::Always, {}, "true"}}}}).coverage[0].outcomes;
        QCOMPARE(outcomes.total, 3);
        QCOMPARE(outcomes.missedNames, QStringList{"Off failing"});
    }

    void coverageCountsForAMachineInsideAnother() {
        Document document = m_document;
        document.machines[0].states.edit(findState(document.machines[0], "Dim")).machine = "Blink";
        const ScenarioTest test{.seeds = {1, 2, 3, 4}, .expectations = {{Expect::Never, {}, "inState(\"Dim/B\")"}}};
        const TestReport report = runTests(document, {test});
        QVERIFY(!report.results[0].failures.isEmpty());
        QCOMPARE(report.coverage[2].states.covered(), 2);
        QCOMPARE(report.coverage[2].transitions.covered(), 2);
    }

    void aMomentBecomesATestWithWhatTheDesignerDid() {
        using Kind = sim::Command::Kind;
        const auto setup = sim::makeSetup(m_document, m_document.scenarios[0]).setup;
        sim::Simulation simulation(setup, 5);
        simulation.step();
        simulation.command({.kind = Kind::SetInput, .value = engine::Value::ofTruth(true)});
        simulation.command({.kind = Kind::Attack, .agent = 1, .value = simulation.world().valueOf(0)});
        simulation.command({.kind = Kind::SetHealth, .value = engine::Value::ofNumber(90)});
        while (simulation.now() < 2500)
            simulation.step();
        Document document = m_document;
        document.tests << testOfMoment(document, simulation, 5, 0);
        ScenarioTest test = readDocument(writeDocument(document)).tests.first();
        QCOMPARE(test.name, "Lamp is in Smoke at 2.45 s");
        QCOMPARE(outcomeOf(test), "passed");

        sim::Simulation again(setup, 5);
        while (again.now() < 2500) {
            debug::intervene(again, test.interventions);
            again.step();
        }
        QCOMPARE(test::memoryHashOf(again.world()), test::memoryHashOf(simulation.world()));
        test.interventions.clear();
        QCOMPARE(outcomeOf(test), "2.45");
    }

    void aCancelledTestHasNotPassed() {
        const std::atomic cancelled = true;
        QCOMPARE(runTests(m_document, {{.expectations = {{Expect::Always, {}, "true"}}}}, {.cancelled = &cancelled})
                     .failed(),
                 1);
    }

    void junit() {
        const TestReport report =
            runTests(m_document, {{.name = "<a> & \x01", .expectations = {{Expect::Always, {}, "true"}}},
                                  {.name = "b", .expectations = {{Expect::Always, {}, "1 < 0"}}},
                                  {.name = "c"}});
        QXmlStreamReader xml(junitXml({{"file", report}}));
        QStringList elements;
        while (!xml.atEnd())
            if (xml.readNext() == QXmlStreamReader::StartElement)
                elements << xml.name().toString() + xml.attributes().value("failures").toString();
        QVERIFY(!xml.hasError());
        QCOMPARE(elements.join(' '), "testsuites testsuite1 testcase testcase failure testcase error");
    }
};

SANDTABLE_TEST(TestingTest)
#include "testing_test.moc"
