#include "base/lists.h"
#include "sim/hash.h"
#include "support/files.h"
#include "support/renaming.h"
#include "support/test.h"
#include "trial.h"

using namespace sandtable;
using test::Trial;

/// What an edit during a run does to tasks, outcomes, durations and kept events.
class TaskEditsTest : public QObject {
    Q_OBJECT

    static Document doing(const QString& keys, const QString& declarations = {}, const QString& common = {}) {
        return test::documentWith(common + "'kinds': [{'name': 'K'}], 'machines': [{'name': 'M', 'controls': 'unit', " +
                                      declarations + "'states': [{'name': 'Job', " + keys + "}]}]",
                                  "'pieces': [{'name': 'U', 'kind': 'K', 'at': [1, 1], 'machine': 'M'}]");
    }

    /// When Job succeeds, if the edit is made after two seconds.
    static double successAfter(const Document& before, const Document& after) {
        Trial trial(before);
        trial.run(2);
        trial.adopt(after);
        return trial.runUntil([&] { return trial.log.contains("U: Job succeeded"); }, 20) ? std::round(trial.seconds())
                                                                                          : -1;
    }

private slots:
    void aChangedTaskStartsAfresh() {
        const QString actions =
            "'actions': [{'name': 'Dig', 'parameters': [{'name': 'depth', 'type': 'number'}], 'previewSeconds': 5}], ";
        const Document digging = doing("'task': 'Dig(1)'", actions);
        QCOMPARE(successAfter(digging, digging), 5);
        QCOMPARE(successAfter(digging, doing("'task': 'Delve(1)'", QString(actions).replace("Dig", "Delve"))), 5);
        QCOMPARE(successAfter(digging, doing("'task': 'Dig(2)'", actions)), 7);
        QCOMPARE(successAfter(doing("'note': ''", actions), digging), 7);
    }

    void aTaskThatIsGoneIsCancelled() {
        for (const char* keys : {"'note': ''", "'task': 'heal(1)'"}) {
            Trial trial(doing("'task': 'moveTo(point(30, 1))'"));
            trial.run(1);
            trial.adopt(doing(keys));
            QCOMPARE(trial.unit("U").order.task, sim::Task::Idle);
        }
    }

    void aChangedDurationStartsAfresh() {
        QCOMPARE(successAfter(doing("'lasts': 5"), doing("'lasts': 5, 'timeout': 9")), 5);
        QCOMPARE(successAfter(doing("'lasts': 5"), doing("'lasts': 4")), 6);
        QCOMPARE(successAfter(doing("'lasts': 5, 'failsIf': 'timeInState > 9'"),
                              doing("'lasts': 4, 'failsIf': 'timeInState > 9'")),
                 4);
    }

    void functionsAndCurvesArePartOfWhatCallsThem() {
        const auto version = [](int factor, int height) {
            return doing(
                "'lasts': 'long(1)'", {},
                QString(
                    "'functions': [{'name': 'long', 'parameters': [{'name': 'x', 'type': 'number'}], 'value': '%1 * Ramp(x)'}], "
                    "'curves': [{'name': 'Ramp', 'points': [[0, 0], [1, %2]]}], ")
                    .arg(factor)
                    .arg(height));
        };
        QCOMPARE(successAfter(version(2, 3), version(2, 3)), 6);
        QCOMPARE(successAfter(version(2, 3), version(1, 3)), 5);
        QCOMPARE(successAfter(version(2, 3), version(2, 4)), 10);
    }

    void keptArrivalsWaitOn() {
        const auto version = [](const QString& event, const QString& when) {
            return doing("'transitions': [{'on': 'hit', 'when': '" + when + "', 'do': ['sum = 10 * sum + hit.force']}]",
                         "'variables': [{'name': 'sum', 'value': 0}], 'events': [{'name': 'hit', " + event + "}], ");
        };
        const QString force = "'parameters': [{'name': 'force', 'type': 'number'}]";
        const QList<std::pair<QString, QString>> edits{
            {"'keep': 9, 'parameters': [{'name': 'by', 'type': 'unit'}, {'name': 'force', 'type': 'number'}]", "123"},
            {force, "3"}};
        for (const auto& [event, sum] : edits) {
            Trial trial(version("'keep': 9, " + force, "false"));
            for (const double amount : {1, 2, 3}) {
                trial.run(0.2);
                trial.command({.kind = CommandKind::Send, .values = {sim::Value::ofNumber(amount)}});
            }
            trial.adopt(version(event, "true"));
            trial.run(1);
            QCOMPARE(trial.value("U", "sum"), sum);
        }
    }

    void aMembersCooldownGoesOn() {
        const Document document = doing(R"('kind': 'priority', 'states': [
            {'name': 'Visit', 'each': {'name': 'spot', 'in': 'ring(point(9, 9), 3, 4)'}, 'cooldown': 60, 'lasts': 1}, {'name': 'Rest'}])");
        Trial trial(document);
        trial.run(2.5);
        trial.adopt(document);
        trial.run(10);
        QCOMPARE(trial.log.count("U: Visit succeeded"), 4);
    }

    void idleEditsLeaveTheExamplesAsTheyWere_data() {
        QTest::addColumn<QString>("name");
        QTest::newRow("squad") << "squad";
        QTest::newRow("village") << "village";
    }

    /// For half the time each slot has another place, and each state another name.
    void idleEditsLeaveTheExamplesAsTheyWere() {
        QFETCH(QString, name);
        const Document document = test::example(name);
        Document edited = document;
        edited.machines[0].variables.prepend({"unused", expr::Base::Number});
        edited.machines[0].actions.prepend({"Unused"});
        for (const StateId state : statesInside(document.machines[0]))
            test::rename(edited, 0, {Part::State, state}, document.machines[0].states[state].name + " now");
        Trial straight(document);
        Trial trial(document);
        for (int second = 0; second < 40; second += 4) {
            straight.run(4);
            trial.adopt(edited);
            trial.run(2);
            trial.adopt(document);
            trial.run(2);
            QCOMPARE(sim::hashOf(trial.world()), sim::hashOf(straight.world()));
        }
    }
};

SANDTABLE_TEST(TaskEditsTest)
#include "task_edits_test.moc"
