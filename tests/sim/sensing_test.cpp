#include "base/error.h"
#include "compiler/scenario_check.h"
#include "support/files.h"
#include "support/test.h"
#include "trial.h"

using namespace sandtable;
using test::Trial;

class SensingTest : public QObject {
    Q_OBJECT

    static Document scene(const QString& type, const QString& expression) {
        return test::documentWith(
            "'machines': [{'name': 'M', 'controls': 'unit', 'states': [{'name': 'S'}], 'inputs': [{'name': 'x', 'type': '" +
                type + "', 'preview': '" + expression + R"('}]}],
            'kinds': [{'name': 'Guard', 'cone': 90, 'sight': 6}, {'name': 'Lord', 'hero': true, 'mana': 50}],
            'items': [{'name': 'Potion'}])",
            R"('diplomacy': [{'team': 'A', 'other': 'C', 'stance': 'neutralHostile'}], 'pieces': [
            {'name': 'Me', 'kind': 'Guard', 'team': 'A', 'at': [2.5, 2.5], 'machine': 'M'},
            {'name': 'Ahead', 'kind': 'Lord', 'team': 'B', 'at': [5.5, 2.5], 'level': 3},
            {'name': 'Behind', 'kind': 'Guard', 'team': 'B', 'at': [1.5, 2.5]},
            {'name': 'Hidden', 'kind': 'Guard', 'team': 'C', 'at': [6.5, 0.5]},
            {'name': 'Diagonal', 'kind': 'Guard', 'team': 'A', 'at': [4.5, 4.5]},
            {'name': 'Sheep', 'kind': 'Guard', 'at': [0.5, 0.5]}, {'is': 'item', 'kind': 'Potion', 'at': [3, 4]},
            {'name': 'Yard', 'is': 'zone', 'at': [0, 0], 'points': [[4, 0], [0, 7]]}])",
            {"........", "..~.#...", "........", "..T.....", "........"});
    }

private slots:
    void sensors_data() {
        QTest::addColumn<QString>("type");
        QTest::addColumn<QString>("expression");
        QTest::addColumn<QString>("wanted");
        const auto row = [](const char* type, const char* expression, const char* wanted) {
            QTest::newRow(expression) << type << expression << wanted;
        };
        row("number", "count(enemies) * 1000 + count(creeps) * 100 + count(allies) * 10 + count(neutrals)", "2111");
        row("number", "count(hostiles) * 10 + count(enemies(2))", "31");
        row("unit", "nearest(enemies)", "Behind");
        row("unit", "nearest(visible(enemies))", "Ahead");
        row("unit", "nearest(visible(creeps))", "nobody");
        row("bool", "canSee(unit(`Diagonal`))", "true");
        row("unit", "nearestTo(hostiles, point(7, 0))", "Hidden");
        row("unit", "nearest(heroes(hostiles))", "Ahead");
        row("number", "count(ofKind(hostiles, Guard)) * 10 + count(aboveLevel(hostiles, level))", "21");
        row("number", "count(below(enemies, 100)) * 10 + count(below(enemies, 101))", "2");
        row("number", "totalLevel(enemies) + totalHealth(enemies) + totalMana(enemies)", "284");
        row("number", "distanceTo(nearest(enemies(0)))", "∞");
        row("text", "directionTo(unit(`Diagonal`))", "\"south\"");
        row("text", "leftOf(directionTo(unit(`Hidden`)))", "\"north\"");
        row("text", "terrainAt(rightOf(facing))", "\"Forest\"");
        row("bool", "isFree(`east`) and not isFree(`west`) and not isFree(`north`)", "true");
        row("position", "nearestItem(`health`)", "3, 4");
        row("position", "nearestItem(`mana`)", "nowhere");
        row("bool", "isInZone(me, `Yard`) and not isInZone(unit(`Diagonal`), `Yard`)", "true");
    }

    void sensors() {
        QFETCH(QString, type);
        QFETCH(QString, expression);
        QTEST(Trial(scene(type, expression)).value("Me", "x"), "wanted");
    }

    void aMisspeltDirectionIsAnError() {
        const Document document = scene("bool", "isFree(`nort`)");
        const std::vector<Problem> problems = checkScenario(document, document.scenarios[0]);
        QCOMPARE(problems.size(), 1U);
        QCOMPARE(problems[0].message, "There is no direction “nort”. Did you mean “north”?");
    }

    void sharedWritesLandAfterTheTickInOrder() {
        Trial trial(test::documentWith(
            R"('kinds': [{'name': 'K'}], 'machines': [{'name': 'M', 'parameters': [{'name': 'n', 'value': 1}],
            'variables': [{'name': 'ours', 'value': 10, 'scope': 'team'}, {'name': 'all', 'value': 0, 'scope': 'world'}],
            'states': [{'name': 'S', 'do': ['ours = ours + n', 'all = all + n']}]}])",
            R"('pieces': [{'name': 'U', 'kind': 'K', 'team': 'A', 'at': [1, 1], 'machine': 'M'},
            {'name': 'V', 'kind': 'K', 'team': 'A', 'at': [3, 1], 'machine': 'M', 'parameters': {'n': 2}},
            {'name': 'W', 'kind': 'K', 'team': 'B', 'at': [5, 1], 'machine': 'M', 'parameters': {'n': 5}}])"));
        trial.step();
        QCOMPARE(trial.value("U", "ours") + ' ' + trial.value("W", "ours") + ' ' + trial.value("V", "all"), "12 15 5");
    }

    void eventsCarryTheirValuesToThoseWhoAreTold() {
        Trial trial(
            test::documentWith(R"('kinds': [{'name': 'K'}], 'machines': [
            {'name': 'Caller', 'controls': 'unit', 'events': [{'name': 'alarm', 'parameters': [{'name': 'where', 'type': 'position'}]}],
             'states': [{'name': 'S', 'enter': ['tell(allies(5), `alarm`, position)']}]},
            {'name': 'Hearer', 'controls': 'unit', 'events': [{'name': 'alarm', 'parameters': [{'name': 'at', 'type': 'position'}]}],
             'variables': [{'name': 'heard', 'type': 'position'}],
             'states': [{'name': 'S', 'transitions': [{'on': 'alarm', 'do': ['heard = alarm.at']}]}]}])",
                               R"('pieces': [{'name': 'U', 'kind': 'K', 'team': 'A', 'at': [1, 2], 'machine': 'Caller'},
            {'name': 'Near', 'kind': 'K', 'team': 'A', 'at': [4, 2], 'machine': 'Hearer'},
            {'name': 'Far', 'kind': 'K', 'team': 'A', 'at': [9, 2], 'machine': 'Hearer'}])"));
        trial.step();
        QCOMPARE(trial.value("Near", "heard"), "nowhere");
        trial.run(0.1);
        QCOMPARE(trial.value("Near", "heard"), "1, 2");
        QCOMPARE(trial.value("Far", "heard"), "nowhere");
    }

    void aNoiseDrawsOnlyTheGuardWithinItsRadiusWhoThenResumesItsPatrol() {
        Trial trial(test::example("guard"));
        QVERIFY(trial.runUntil([&] { return trial.state("Warden") == "Investigate"; }, 10));
        QCOMPARE(trial.state("Sentry"), "Patrol");
        QVERIFY(distance(trial.unit("Warden").order.point, trial.unit("Thief").position) < 1);
        const std::map nextWaypoints = trial.world().nextWaypoints;
        const std::pair beat{0, trial.simulation.setup().pieceNamed("Yard")};
        trial.setHealth("Thief", 0);
        QVERIFY(trial.runUntil([&] { return trial.unit("Warden").order.task == sim::Task::Patrol; }, 20));
        QVERIFY(nextWaypoints.at(beat) > 0);
        QCOMPARE(trial.unit("Warden").goal,
                 sim::waypointOf(trial.simulation.setup().piece(beat.second), nextWaypoints.at(beat)));
    }

    void aRuleCompetesForEachUnitOfAGroup() {
        Trial trial(test::documentWith(
            "'machines': [{'name': 'M', 'controls': 'unit', 'variables': [{'name': 'chosen', 'type': 'unit'}], 'states': ["
            "{'name': 'P', 'kind': 'priority', 'states': [{'name': 'Help', 'each': {'name': 'ally', 'in': 'allies(20)'}, "
            "'when': 'health(ally) < 100', 'score': '100 - health(ally)', 'enter': ['chosen = ally']}, {'name': 'Idle'}]}]}], "
            "'kinds': [{'name': 'K'}]",
            "'pieces': [{'name': 'Medic', 'kind': 'K', 'team': 'A', 'at': [1, 1], 'machine': 'M'}, "
            "{'name': 'Ann', 'kind': 'K', 'team': 'A', 'at': [3, 1]}, {'name': 'Bo', 'kind': 'K', 'team': 'A', 'at': [5, 1]}]"));
        for (const auto& [name, health] : {std::pair{"Ann", 60}, {"Bo", 30}, {"Ann", 10}}) {
            trial.setHealth(name, health);
            trial.run(0.2);
            QCOMPARE(trial.value("Medic", "chosen"), name);
        }
    }

    void theMonsterFleesAKnightAndKillsASquire() {
        const Document monster = test::example("monster");
        Trial knight(monster, 0);
        knight.run(monster.scenarios[0].seconds);
        QCOMPARE(knight.state("Monster"), "Flee");
        Trial squire(monster, 1);
        squire.run(monster.scenarios[1].seconds);
        QVERIFY(!squire.unit("Player").isAlive());
        QCOMPARE(squire.state("Monster"), "Patrol");
    }
};

SANDTABLE_TEST(SensingTest)
#include "sensing_test.moc"
