#include "support/files.h"
#include "support/test.h"
#include "trial.h"

using namespace sandtable;
using test::Trial;

class ArmyTest : public QObject {
    Q_OBJECT

    /// "Us" is at home at 3, 10 with a range of 6, and does `orders` in every think. "Foe" is harmless and tough.
    static Document battle(const QString& orders, QPointF foe, const QString& army = "'troops': ['Sword', 'Cannon']") {
        return test::documentWith(
            "'machines': [{'name': 'M', 'controls': 'army', 'interval': 1, 'states': [{'name': 'S', 'do': [" + orders +
                R"(]}]}],
            'kinds': [{'name': 'Sword', 'speed': 4, 'soldiers': 2, 'cost': {'gold': 100}, 'soldierCost': {'gold': 10},
                       'training': 5, 'trainedAt': 'Barracks', 'tiers': 3},
                      {'name': 'Cannon', 'speed': 1.5}, {'name': 'Barracks', 'speed': 0},
                      {'name': 'Dummy', 'health': 1e6, 'speed': 0, 'damage': 0}])",
            QString(
                R"('pieces': [{'name': 'Us', 'is': 'army', 'team': 'A', 'at': [3, 10], 'radius': 6, 'strength': 2, 'machine': 'M', %1},
                {'name': 'Foe', 'kind': 'Dummy', 'team': 'B', 'at': [%2, %3]},
                {'name': 'Other', 'is': 'army', 'team': 'A', 'at': [3, 2], 'radius': 2},
                {'name': 'Barracks', 'is': 'building', 'kind': 'Barracks', 'team': 'A', 'at': [3, 17]}])")
                .arg(army)
                .arg(foe.x())
                .arg(foe.y()));
    }

    /// How far the last troop is behind when the first hit lands.
    static double lagAtFirstHit(Trial& trial) {
        if (!trial.runUntil([&] { return trial.unit("Foe").health < 1e6; }, 40))
            return qQNaN();
        return distance(trial.world().units[trial.troops("Us")[0]].position,
                        trial.world().units[trial.troops("Us")[1]].position);
    }

private slots:
    void advanceWidensTheRadiusAndKeepsTheCannonWithTheRest() {
        Trial trial(battle("'advance()'", {33, 10}));
        QVERIFY(lagAtFirstHit(trial) < 2);
        QCOMPARE(trial.army("Us").anchor, QPointF(3, 10));
        QCOMPARE(trial.army("Us").radius, 30);
    }

    void frontalAttackMovesTheAnchorAndLeavesTheCannonBehind() {
        Trial trial(battle("'frontalAttack()'", {33, 10}));
        QVERIFY(lagAtFirstHit(trial) > 15);
        QCOMPARE(trial.army("Us").anchor, QPointF(33, 10));
        QCOMPARE(trial.army("Us").radius, 6);
    }

    void defendFightsWithinRangeOfHomeAndDoesNotPursue() {
        Trial trial(battle("'defend()'", {8, 10}));
        QVERIFY(lagAtFirstHit(trial) < 3);
        QCOMPARE(trial.army("Us").anchor, QPointF(8, 10));
        trial.place("Foe", {13, 10});
        const double health = trial.unit("Foe").health;
        trial.run(10);
        QCOMPARE(trial.army("Us").anchor, QPointF(3, 10));
        QVERIFY(distance(sim::positionOfAgent(trial.world(), trial.agent("Us")), {3, 10}) < 1);
        QCOMPARE(trial.unit("Foe").health, health);
    }

    void ordersChangeOnlyWhatTheySay_data() {
        QTest::addColumn<QString>("orders");
        QTest::addColumn<QList<double>>("wanted"); // Home's x, range, anchor's x, radius.
        const auto row = [](const char* orders, const QList<double>& wanted) {
            QTest::newRow(orders) << orders << wanted;
        };
        row("'redeploy(point(20, 10))'", {3, 6, 20, 6});
        row("'redeploy(point(20, 10), 2)'", {3, 6, 20, 2});
        row("'redeploy(point(20, 10))', 'defend()'", {3, 6, 20, 6});
        row("'redeploy(point(20, 10), 2)', 'retreat()'", {3, 6, 3, 6});
        row("'advance()', 'retreat(1)'", {3, 6, 3, 1});
        row("'setHome(point(9, 10))'", {9, 6, 3, 6});
        row("'setRange(4)'", {3, 4, 3, 6});
        row("'setRadius(4)'", {3, 6, 3, 4});
        row("'redeploy(closestEnemy)'", {3, 6, 3, 6});
    }

    void ordersChangeOnlyWhatTheySay() {
        QFETCH(QString, orders);
        Trial trial(battle(orders, {38, 1}));
        trial.step();
        const sim::Army& army = trial.army("Us");
        QTEST((QList<double>{army.home.x(), army.range, army.anchor.x(), army.radius}), "wanted");
    }

    void synchronizeCopiesPositionAndRangeOnce() {
        Trial trial(battle("'setRadius(1)', 'synchronize(army(`Other`))'", {38, 1}));
        trial.step();
        trial.place("Us", {20, 10});
        trial.step();
        QCOMPARE(trial.army("Other").anchor, QPointF(3, 10));
        QCOMPARE(trial.army("Other").radius, 6);
    }

    void onlyAnAggressiveArmyFightsWhatItMeets() {
        for (const bool aggressive : {false, true}) {
            Trial trial(battle("'redeploy(point(35, 10), 1)'", {15, 11},
                               QString("'troops': ['Sword'], 'aggressive': ") + (aggressive ? "true" : "false")));
            trial.run(12);
            QCOMPARE(trial.unit("Foe").health < 1e6, aggressive);
        }
    }

    void enlargeIsFreeAndIgnoresStrength() {
        Trial trial(battle("'enlarge(Sword)'", {38, 1}));
        trial.run(3);
        QCOMPARE(trial.troops("Us").size(), 5U);
    }

    void buyingTakesResourcesABuildingAndTime() {
        Document document = battle("'upgrade(Sword, 9)', 'buyTroop(Sword)'", {38, 1}, "'troops': []");
        document.scenarios[0].teams[0].resources = {{"gold", 239}};
        Trial trial(document);
        QVERIFY(trial.runUntil([&] { return !trial.troops("Us").empty(); }, 6));
        QCOMPARE(trial.seconds(), 5.05);
        QCOMPARE(trial.world().units[trial.troops("Us")[0]].maxHealth, 450);
        trial.run(20);
        QCOMPARE(trial.troops("Us").size(), 1U);
        QCOMPARE(trial.world().resources[0], 119);

        document.scenarios[0].teams[0].resources = {{"gold", 1000}};
        Trial rich(document);
        rich.run(30);
        QCOMPARE(rich.troops("Us").size(), 2U);
        Trial razed(document);
        razed.run(2);
        razed.setHealth("Barracks", 0);
        razed.run(20);
        QVERIFY(razed.troops("Us").empty());
    }

    void lossesRespawnIntoTheSameSlots() {
        Trial trial(battle("", {38, 1}, "'troops': ['Sword', 'Cannon'], 'respawn': 6"));
        const std::size_t units = trial.world().units.size();
        trial.setHealth("Us", 0);
        QVERIFY(trial.runUntil([&] { return trial.troops("Us").size() == 2; }, 7));
        QCOMPARE(trial.seconds(), 6.05);
        QCOMPARE(trial.world().units.size(), units);
    }

    void theExamplePassesThroughAllFourStates() {
        Trial trial(test::example("army"));
        trial.run(600);
        for (const char* change : {"Defend → Attack", "Attack → Fallback", "Fallback → Refresh", "Refresh → Defend"})
            QVERIFY2(trial.log.contains(QString("SouthGuard: ") + change), change);
        QVERIFY(trial.log.contains("NorthGuard: Attack → Defend"));
    }

    void theExampleEndsWithTheCastle() {
        Trial trial(test::example("army"), 1);
        QVERIFY(trial.runUntil([&] { return trial.state("NorthGuard") == "Defeated"; }, 300));
        QVERIFY(!trial.unit("Castle").isAlive());
    }
};

SANDTABLE_TEST(ArmyTest)
#include "army_test.moc"
