#include "sim/turns.h"
#include "support/files.h"
#include "support/test.h"
#include "trial.h"

using namespace sandtable;
using test::Trial;

class TurnTest : public QObject {
    Q_OBJECT

    static QPoint cellOf(const Trial& trial, const QString& name) { return nav::cellAt(trial.unit(name).position); }

private slots:
    void oneWalkerLeavesTheUAndTheOtherDoesNot() {
        Trial trial(test::example("tactics"));
        QList<QPoint> trail{cellOf(trial, "Goblin")};
        QVERIFY(trial.runUntil(
            [&] {
                if (cellOf(trial, "Goblin") != trail.last())
                    trail << cellOf(trial, "Goblin");
                return trial.unit("Archer").health < 60;
            },
            16));
        QCOMPARE(trail.mid(0, 8), (QList<QPoint>{{5, 3}, {6, 3}, {7, 3}, {7, 2}, {7, 3}, {7, 4}, {7, 3}, {7, 2}}));
        QVERIFY(std::ranges::all_of(trail, [](QPoint cell) { return QRect(5, 2, 3, 3).contains(cell); }));
        QVERIFY(trial.log.contains("Goblin: Keep left → Keep right"));
        QVERIFY(trial.log.filter("without a move").isEmpty());
    }

    void aBoxedInUnitEndsItsTurnWithAWarning() {
        Trial trial(test::example("tactics"), 2);
        QVERIFY(trial.runUntil([&] { return trial.world().turn.round == 1; }, 2));
        QCOMPARE(trial.world().turn.moves, 16);
        QCOMPARE(trial.log.filter("Goblin has thought 16 times").size(), 1);
    }

    void teamsActInOrderAndARoundIsASecond() {
        Trial trial(test::documentWith(
            R"('kinds': [{'name': 'K', 'moves': 2}], 'machines': [{'name': 'M', 'controls': 'unit',
            'states': [{'name': 'Walk', 'do': ['step(`east`)'], 'transitions': [{'after': 3, 'to': 'Stand'}]}, {'name': 'Stand', 'do': ['endTurn()']}]}])",
            R"('turns': true, 'pieces': [{'name': 'U', 'kind': 'K', 'team': 'B', 'at': [0, 0], 'machine': 'M'},
            {'name': 'V', 'kind': 'K', 'team': 'A', 'at': [0, 2], 'machine': 'M'}])"));
        QVERIFY(trial.runUntil([&] { return trial.world().turn.agent == trial.agent("U"); }, 5));
        QCOMPARE(trial.unit("V").position, QPointF(2.5, 2.5));
        QCOMPARE(trial.unit("U").position, QPointF(0.5, 0.5));
        trial.run(20);
        QCOMPARE(trial.unit("U").position, QPointF(6.5, 0.5));
        QCOMPARE(trial.state("U"), "Stand");
    }

    void theDesignerPlaysTheOtherSide() {
        Trial trial(test::example("tactics"), 1);
        const int knight = trial.agent("Knight");
        trial.simulation.command({.kind = sim::Command::Kind::Steer, .agent = knight});
        QVERIFY(trial.runUntil([&] { return sim::awaitsOrders(trial.world()); }, 10));
        const sim::Turn waiting = trial.world().turn;
        trial.run(5);
        QCOMPARE(trial.world().turn.moves, waiting.moves);
        // Of the 24 cells within three steps, one is off the map and two are rock.
        QCOMPARE(sim::reachableCells(trial.simulation.context()).size(), 22U);
        trial.simulation.command({.kind = sim::Command::Kind::Steer, .agent = knight, .point = {0, -1}});
        trial.run(1);
        QCOMPARE(cellOf(trial, "Knight"), QPoint(17, 3));
        QCOMPARE(trial.world().turn.points, 2);
        trial.simulation.command({.agent = knight, .point = {2.5, 3.5}});
        QVERIFY(trial.runUntil([&] { return trial.world().turn.agent != knight; }, 2));
        QCOMPARE(cellOf(trial, "Knight"), QPoint(15, 3));
        QVERIFY(trial.runUntil([&] { return sim::awaitsOrders(trial.world()); }, 10));
        trial.simulation.command({.kind = sim::Command::Kind::EndTurn, .agent = knight});
        trial.step();
        QVERIFY(trial.world().turn.agent != knight);
    }

    void theSkirmishIsFoughtOutWithOneUnitToACell() {
        Trial trial(test::example("tactics"), 1);
        QVERIFY(trial.runUntil(
            [&] {
                QSet<QPoint> cells;
                for (const sim::Unit& unit : trial.world().units)
                    if (unit.isAlive() && std::exchange(cells, cells + QSet{nav::cellAt(unit.position)})
                                              .contains(nav::cellAt(unit.position)))
                        QTest::qFail("Two units share a cell.", __FILE__, __LINE__);
                return !trial.log.filter("→ Rest").isEmpty();
            },
            40));
    }
};

SANDTABLE_TEST(TurnTest)
#include "turn_test.moc"
