#include "sim/hash.h"
#include "support/shapes.h"
#include "support/test.h"
#include "trial.h"

using namespace sandtable;
using test::Trial;

/// Paths on maps too large to search plainly.
class RoutesTest : public QObject {
    Q_OBJECT

    /// A few units pursue P, the last unit, with this order.
    static Document chase(const Map& map, Moving moving, const QString& order) {
        Document document = test::shapes::chase(map.width(), false);
        document.scenarios[0].map = map;
        document.scenarios[0].pieces[0].count = 3;
        document.machines[0].states.edit(1).act = {order};
        document.kinds[0].moving = moving;
        document.kinds[0].speed = 8;
        return document;
    }

    static Map walled(int side) { return test::shapes::chase(side, true).scenarios[0].map; }

    static double costOfPath(const sim::World& world, int unit, bool countsSteps) {
        const auto groundAt = [&](QPointF point) { return world.setup->grid.cost(nav::cellAt(point)); };
        double cost = 0;
        QPointF from = world.units[unit].position;
        for (auto to = world.paths[unit].rbegin(); to != world.paths[unit].rend(); from = *to++)
            cost += distance(from, *to) * (countsSteps ? 1 : (groundAt(from) + groundAt(*to)) / 2);
        return cost;
    }

private slots:
    void aPursuerKeepsCloseToTheCheapestPath_data() {
        QTest::addColumn<Document>("document");
        const QString attack = "attack(unit(\"P\"))";
        QTest::newRow("a wall") << chase(walled(128), Moving::Direct, attack);
        QTest::newRow("on the grid") << chase(walled(128), Moving::Grid, attack);
        QTest::newRow("a maze") << chase(test::shapes::maze(80), Moving::Direct, attack);
        QTest::newRow("costs") << chase(test::shapes::countryside(240), Moving::Direct, attack);
        QTest::newRow("flowing") << chase(walled(128), Moving::Direct, "flowTo(positionOf(unit(\"P\")))");
    }

    void aPursuerKeepsCloseToTheCheapestPath() {
        QFETCH(Document, document);
        const bool isOnGrid = document.kinds[0].moving == Moving::Grid;
        Trial trial(document);
        const sim::Unit& pursuer = trial.world().units.front();
        const sim::Unit& prey = trial.world().units.back();
        nav::PathFinder finder(trial.simulation.setup().grid);
        int repaired = 0;
        while (distance(pursuer.position, prey.position) > 2) {
            trial.step();
            QVERIFY(trial.seconds() < 300);
            const std::vector<QPointF>& path = trial.world().paths.front();
            if (path.empty() || trial.world().tick % 10 != 1)
                continue;
            QVERIFY(distance(path.front(), prey.position) < 4);
            const QPoint from = nav::cellAt(pursuer.position);
            const QPoint to = nav::cellAt(path.front());
            const double cheapest = isOnGrid ? countOf(finder.fewestSteps(from, to)) : *finder.cost(from, to);
            // The ends are not in the middles of their cells, which may be swamp.
            QVERIFY(costOfPath(trial.world(), 0, isOnGrid) <= 1.1 * cheapest + 4);
            repaired += nav::cellAt(pursuer.goal) != to ? 1 : 0;
        }
        QVERIFY(repaired > 10);
    }

    void theWorldAloneDecidesTheFuture_data() { aPursuerKeepsCloseToTheCheapestPath_data(); }

    void theWorldAloneDecidesTheFuture() {
        QFETCH(Document, document);
        Trial trial(document);
        for (int round = 0; round < 20; ++round) {
            // A copy has nothing of the searches so far.
            sim::Simulation copy = trial.simulation;
            for (int tick = 0; tick < 30; ++tick) {
                copy.step();
                trial.step();
            }
            QCOMPARE(copy.world().paths, trial.world().paths);
            QCOMPARE(sim::hashOf(copy.world()), sim::hashOf(trial.world()));
        }
    }

    void farPursuersDoNotSearchAgain() {
        Trial trial(test::shapes::chase(256, true));
        trial.step();
        const std::int64_t atFirst = trial.simulation.context().finder.cellsSearched();
        trial.run(10);
        QVERIFY(atFirst > 0 && trial.simulation.context().finder.cellsSearched() < 2 * atFirst);
    }

    void aWalkerOnTheGridKeepsOnlyItsTurns() {
        Document document = test::shapes::detour(100, 1);
        document.kinds[0].moving = Moving::Grid;
        document.kinds[0].speed = 30;
        Trial trial(document);
        trial.step();
        QVERIFY(trial.world().paths[0].size() < 10);
        QVERIFY(trial.runUntil([&] { return trial.world().units[0].position == QPointF(98.5, 2.5); }, 10));
    }
};

SANDTABLE_TEST(RoutesTest)
#include "routes_test.moc"
