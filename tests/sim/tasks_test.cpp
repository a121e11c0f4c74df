#include "base/error.h"
#include "base/geometry.h"
#include "debug/interventions.h"
#include "sim/hash.h"
#include "support/test.h"
#include "trial.h"

#include <QRegularExpression>

using namespace sandtable;
using test::Trial;

/// How the world ends the actions and orders that are called as tasks.
class TasksTest : public QObject {
    Q_OBJECT

    /// "U" is in Job, which has these keys, until the event "quit". "Island" and "Hermit" lie across a wall.
    static Document errand(const QString& keys, const QString& scenario = {}) {
        return test::documentWith(
            R"('kinds': [{'name': 'K', 'hero': true, 'mana': 10, 'skills': ['Bolt'], 'damage': 50, 'reload': 0.2},
                         {'name': 'Post', 'speed': 0}],
            'skills': [{'name': 'Bolt', 'amount': 10, 'range': 2}],
            'machines': [{'name': 'M', 'controls': 'unit', 'events': [{'name': 'quit'}],
                'actions': [{'name': 'Wave', 'preview': ['message(`Hi`)'], 'previewSeconds': 3},
                            {'name': 'Go', 'parameters': [{'name': 'to', 'type': 'position'}], 'preview': ['moveTo(to)', 'attack(nobody)']}],
                'transitions': [{'on': 'quit', 'to': 'Idle'}],
                'states': [{'name': 'Job', )" +
                keys + "}, {'name': 'Idle'}]}]",
            scenario + R"('pieces': [{'name': 'U', 'kind': 'K', 'team': 'A', 'at': [0.5, 0.5], 'machine': 'M'},
                {'name': 'Foe', 'kind': 'Post', 'team': 'B', 'at': [6.5, 2.5]},
                {'name': 'Hermit', 'kind': 'Post', 'team': 'B', 'at': [12.5, 0.5]},
                {'name': 'Field', 'is': 'place', 'at': [6.5, 0.5]}, {'name': 'Island', 'is': 'place', 'at': [12.5, 2.5]},
                {'name': 'Gem', 'is': 'item', 'at': [3.5, 1.5]}, {'name': 'Pearl', 'is': 'item', 'at': [11.5, 1.5]}])",
            QStringList(3, "........##....."));
    }

    static Document march(const QString& keys, const QString& troops = "'K', 'K'") {
        return test::documentWith(
            R"('kinds': [{'name': 'K'}, {'name': 'Post', 'speed': 0, 'damage': 0}],
            'machines': [{'name': 'M', 'controls': 'army', 'events': [{'name': 'quit'}],
                'transitions': [{'on': 'quit', 'to': 'Idle'}], 'states': [{'name': 'Job', )" +
                keys + "}, {'name': 'Idle'}]}]",
            "'pieces': [{'name': 'U', 'is': 'army', 'team': 'A', 'at': [2, 2], 'radius': 2, 'machine': 'M', 'troops': [" +
                troops + R"(]}, {'name': 'Foe', 'kind': 'Post', 'team': 'B', 'at': [16, 2]},
                {'name': 'Island', 'is': 'place', 'at': [28, 2]}])",
            QStringList(5, "....................####......"));
    }

    /// Empty if it has none in time.
    static QString outcome(Trial& trial, double seconds = 30) {
        const auto lines = [&] { return trial.log.filter(QRegularExpression("^U: Job (succeeded|failed)")); };
        trial.runUntil([&] { return !lines().isEmpty(); }, seconds);
        return lines().value(0).mid(7);
    }

private slots:
    void anOrderEnds_data() {
        QTest::addColumn<QString>("keys");
        QTest::addColumn<QString>("expected");
        QTest::addColumn<double>("earliest");
        QTest::addColumn<double>("latest");
        const auto row = [](const QString& task, const QString& expected, double earliest, double latest,
                            const QString& more = {}) {
            QTest::newRow(qPrintable(task + more)) << "'task': '" + task + "'" + more << expected << earliest << latest;
        };
        row("moveTo(place(`Field`))", "succeeded", 2, 2.3);
        row("flowTo(place(`Field`))", "succeeded", 2, 2.3);
        row("moveTo(position)", "succeeded", 0, 0.2);
        row("moveTo(place(`Island`))", "failed: no way to Island", 0, 0.2);
        row("moveTo(point(8.5, 1.5))", "failed: no way to 8.5, 1.5", 0, 0.2);
        row("moveTo(nowhere)", "failed: no target", 0, 0.2);
        row("attack(unit(`Foe`))", "succeeded", 1.9, 2.4);
        row("attack(unit(`Hermit`))", "failed: no way to Hermit", 0, 3);
        row("attack(nobody)", "failed: no target", 0, 0.2);
        row("take(`Gem`)", "succeeded", 0.7, 1.2);
        row("take(`Pearl`)", "failed: no way to Pearl", 0, 3);
        row("pickUp(position)", "failed: no such item", 0, 0.2);
        row("useItem(`health`)", "failed: no such item", 0, 0.2);
        row("cast(`Bolt`, unit(`Foe`))", "failed: the skill is not ready", 0, 0.2);
        row("cast(`Bolt`, unit(`Foe`))", "succeeded", 1.4, 1.8, ", 'enter': ['learn()']");
        row("step(`east`)", "succeeded", 0.3, 0.6);
        row("step(`west`)", "failed: no way to -0.5, 0.5", 0, 0.2);
        row("heal(1)", "succeeded", 0, 0.2);
        row("stop()", "succeeded", 0, 0.2);
        row("wander(3)", "failed: timed out", 5, 5.1, ", 'timeout': 5");
        row("wander(3)", "failed: time > 1", 1, 1.2, ", 'failsIf': 'time > 1'");
        row("Wave()", "succeeded", 3, 3.1);
        row("Go(place(`Field`))", "succeeded", 2, 2.3);
        row("Go(place(`Island`))", "failed: no way to Island", 0, 0.2);
        row("moveTo(place(`Field`))", "failed: replaced by attack", 0, 0.2, ", 'do': ['attack(unit(`Foe`))']");
        row("moveTo(place(`Field`))", "succeeded", 2, 2.3, ", 'do': ['moveTo(place(`Field`))']");
    }

    void anOrderEnds() {
        QFETCH(QString, keys);
        QFETCH(QString, expected);
        QFETCH(double, earliest);
        QFETCH(double, latest);
        Trial trial(errand(keys));
        QCOMPARE(outcome(trial), expected);
        QVERIFY2(trial.seconds() >= earliest && trial.seconds() <= latest,
                 qPrintable(QString::number(trial.seconds())));
    }

    void whatCannotMoveFailsToGo() {
        Document document = errand("'task': 'moveTo(place(`Field`))'");
        document.kinds[0].speed = 0;
        Trial trial(document);
        QCOMPARE(outcome(trial), "failed: it cannot move");
    }

    void cancellingStopsOnlyItsOwnOrder() {
        for (const bool isReplaced : {false, true}) {
            Trial trial(errand("'task': 'moveTo(place(`Field`))', 'transitions': [{'after': 1, 'to': 'Idle'}" +
                               QString(isReplaced ? ", {'when': 'time >= 0.5', 'do': ['wander(3)']}]" : "]")));
            trial.run(1.1);
            QCOMPARE(trial.state("U"), "Idle");
            QCOMPARE(trial.unit("U").order.task, isReplaced ? sim::Task::Wander : sim::Task::Idle);
        }
    }

    void aTaskThatIsTriedAgainStartsAfresh() {
        Trial trial(errand("'task': 'Wave()', 'transitions': [{'when': 'succeeded', 'to': 'Job', 'restart': true}]"));
        trial.run(10);
        QCOMPARE(trial.log.count("U: Job succeeded"), 3);
    }

    void simultaneousTasksShareAStatus() {
        Trial trial(errand(R"('kind': 'parallel', 'states': [{'name': 'One', 'task': 'moveTo(point(1, 2))'},
                                                             {'name': 'Two', 'task': 'moveTo(place(`Field`))'}])"));
        QCOMPARE(outcome(trial), "succeeded");
        QCOMPARE(trial.unit("U").position, QPointF(6.5, 0.5));
    }

    void steeringFailsIt() {
        Trial trial(errand("'task': 'moveTo(place(`Field`))'"));
        trial.run(0.5);
        trial.command({.kind = CommandKind::Move, .point = {1, 2}});
        trial.command({.kind = CommandKind::Release});
        QCOMPARE(outcome(trial), "failed: you took over");
    }

    void theDebuggerEndsItEitherWay() {
        for (const CommandKind kind : {CommandKind::SucceedTask, CommandKind::FailTask}) {
            Trial trial(errand("'task': 'wander(3)'"));
            trial.run(1);
            const QString before = sim::hashOf(trial.world());
            const Intervention order{.kind = kind, .agent = "U", .name = "Job"};
            const sim::Command command = debug::commandFor(trial.simulation, order);
            QCOMPARE(debug::interventionFor(trial.simulation, command), order);
            trial.command(command);
            QVERIFY(sim::hashOf(trial.world()) != before);
            QCOMPARE(outcome(trial, 0.1), kind == CommandKind::FailTask ? "failed: you made it fail" : "succeeded");
            QCOMPARE(trial.unit("U").order.task, sim::Task::Idle);
            QVERIFY_THROWS_EXCEPTION(Error,
                                     debug::commandFor(trial.simulation, {.kind = kind, .agent = "U", .name = "Idle"}));
        }
    }

    void inTurnModeATaskGoesOnInTheNextTurn() {
        Trial walk(errand("'task': 'moveTo(place(`Field`))'", "'turns': true, "));
        QCOMPARE(outcome(walk), "succeeded");
        QCOMPARE(walk.unit("U").position, QPointF(6.5, 0.5));
        QCOMPARE(walk.world().turn.round, 1);
        Trial fight(errand("'task': 'attack(unit(`Foe`))'", "'turns': true, "));
        QCOMPARE(outcome(fight), "succeeded");
        QVERIFY(!fight.unit("Foe").isAlive());
        Trial barred(errand("'task': 'moveTo(place(`Island`))'", "'turns': true, "));
        QCOMPARE(outcome(barred), "failed: no way to Island");
    }

    void anArmysOrderEndsAtTheAnchor() {
        Trial there(march("'task': 'redeploy(point(10, 2))'"));
        QCOMPARE(outcome(there), "succeeded");
        QVERIFY(distance(sim::positionOfArmy(there.world(), 0), {10, 2}) <= 1);
        Trial attack(march("'task': 'frontalAttack()'"));
        QCOMPARE(outcome(attack), "succeeded");
        QVERIFY(!attack.unit("Foe").isAlive());
        Trial barred(march("'task': 'redeploy(place(`Island`))'"));
        QCOMPARE(outcome(barred), "failed: no way to Island");
        Trial empty(march("'task': 'retreat()'", {}));
        QCOMPARE(outcome(empty), "failed: no troops");
        Trial recalled(march("'task': 'redeploy(point(10, 2))', 'do': ['retreat()']"));
        QCOMPARE(outcome(recalled), "failed: replaced by retreat");
    }

    void aCancelledArmyHalts() {
        Trial trial(march("'task': 'redeploy(point(12, 2))'"));
        trial.run(1);
        trial.send("U", "quit");
        trial.run(5);
        QVERIFY(distance(sim::positionOfArmy(trial.world(), 0), {5, 2}) <= 1);
    }
};

SANDTABLE_TEST(TasksTest)
#include "tasks_test.moc"
