#include "base/geometry.h"
#include "base/random.h"
#include "nav/flow_field.h"
#include "nav/ruler.h"
#include "nav/waypoint_graph.h"
#include "support/test.h"

using namespace sandtable;

class SearchTest : public QObject {
    Q_OBJECT

    static constexpr int side = 18;

    static nav::Grid randomGrid(Random& random, bool withCosts) {
        const double walls = random.next() * 0.4;
        std::vector<nav::Grid::Cell> cells(std::size_t{side} * side);
        for (nav::Grid::Cell& cell : cells)
            cell.cost = random.next() < walls ? 0.0F : withCosts && random.next() < 0.3 ? 3.0F : 1.0F;
        return {side, cells};
    }

    static QPoint randomCell(Random& random) {
        const int x = static_cast<int>(random.bits() % side);
        return {x, static_cast<int>(random.bits() % side)};
    }

    /// By relaxing every step until nothing changes, which shares nothing with the searches under test.
    static std::vector<double> costsFrom(const nav::Grid& grid, QPoint from) {
        std::vector<double> costs(grid.size(), qInf());
        costs[grid.indexOf(from)] = grid.isFree(from) ? 0 : qInf();
        for (bool changed = true; std::exchange(changed, false);) {
            for (int index = 0; index < side * side; ++index) {
                const QPoint here = grid.pointOf(index);
                for (const QPoint step : nav::steps) {
                    const QPoint next = here + step;
                    if (!grid.isFree(next) || !grid.isFree({here.x(), next.y()}) || !grid.isFree({next.x(), here.y()}))
                        continue;
                    const double cost = costs[index] + lengthOf(step) * (grid.cost(here) + grid.cost(next)) / 2;
                    changed |= cost < costs[grid.indexOf(next)] - 1e-9;
                    costs[grid.indexOf(next)] = std::min(cost, costs[grid.indexOf(next)]);
                }
            }
        }
        return costs;
    }

    static double costOf(const nav::Grid& grid, const std::vector<QPoint>& cells) {
        double cost = cells.empty() ? qInf() : 0;
        for (std::size_t index = 1; index < cells.size(); ++index)
            cost += grid.stepCost(cells[index - 1], cells[index] - cells[index - 1]);
        return cost;
    }

    static bool isWalkable(const nav::Grid& grid, QPointF from, const std::vector<QPointF>& corners) {
        return std::ranges::all_of(corners,
                                   [&](QPointF corner) { return grid.isOpen(std::exchange(from, corner), corner); });
    }

private slots:
    void everySearchFindsTheCheapestPath() {
        Random random{1};
        for (int round = 0; round < 80; ++round) {
            const nav::Grid grid = randomGrid(random, round % 4 == 0);
            const QPoint from = randomCell(random);
            const std::vector<double> costs = costsFrom(grid, from);
            nav::Ruler ruler(grid);
            nav::PathFinder finder(grid);
            const nav::FlowField field(grid, from);
            for (int query = 0; query < 40; ++query) {
                const QPoint to = randomCell(random);
                const double wanted = costs[grid.indexOf(to)];
                QCOMPARE(ruler.length(from, to).value_or(qInf()), wanted);
                QCOMPARE(costOf(grid, finder.cells(from, to)), wanted);
                QCOMPARE(costOf(grid, field.cellsFrom(to)), wanted);
                QVERIFY(isWalkable(grid, nav::middleOf(from), finder.path(nav::middleOf(from), nav::middleOf(to))));
            }
        }
    }

    void generatedWaypointsConnectWhatTheTerrainConnects() {
        Random random{2};
        int joined = 0;
        for (int round = 0; round < 40; ++round) {
            const nav::Grid grid = randomGrid(random, round % 2 == 0);
            const nav::Waypoints waypoints = nav::generateWaypoints(grid, 2 + round % 5);
            const nav::WaypointGraph graph(grid, waypoints);
            for (int query = 0; query < 20; ++query) {
                const QPointF from = waypoints.points[random.bits() % waypoints.points.size()];
                const QPointF to = waypoints.points[random.bits() % waypoints.points.size()];
                const std::vector<QPointF> corners = graph.path(grid, from, to).corners;
                QCOMPARE(!corners.empty(), grid.connects(nav::cellAt(from), nav::cellAt(to)));
                QVERIFY(isWalkable(grid, from, corners));
                joined += corners.empty() ? 0 : 1;
            }
        }
        QVERIFY(joined > 400);
    }

    void aGraphIsFollowedEvenWhereAStraightLineIsShorter() {
        const nav::Grid grid(10, std::vector<nav::Grid::Cell>(100));
        const nav::WaypointGraph graph(grid, {{{1, 1}, {5, 9}, {9, 1}, {5, 4}}, {{0, 1}, {1, 2}, {0, 3}, {3, 2}}});
        QCOMPARE(graph.path(grid, {1, 1}, {9, 1}).corners, (std::vector<QPointF>{{5, 4}, {9, 1}}));
    }

    void fewestStepsGoRoundWhatIsTaken() {
        const nav::Grid grid(3, std::vector<nav::Grid::Cell>(6));
        nav::PathFinder finder(grid);
        QCOMPARE(finder.fewestSteps({0, 0}, {2, 0}, [](QPoint cell) { return cell.y() == 0; }),
                 (std::vector<QPoint>{{0, 0}, {0, 1}, {1, 1}, {2, 1}, {2, 0}}));
        QVERIFY(finder.fewestSteps({0, 0}, {2, 0}, [](QPoint cell) { return cell.x() == 1; }).empty());
    }
};

SANDTABLE_TEST(SearchTest)
#include "search_test.moc"
