#include "base/cancelling.h"
#include "base/error.h"
#include "base/geometry.h"
#include "grids.h"
#include "nav/flow_field.h"
#include "nav/path_tree.h"
#include "nav/waypoint_graph.h"
#include "support/test.h"

#include <queue>

using namespace sandtable;
using test::gridWithBoxes;
using test::randomCell;

class SearchTest : public QObject {
    Q_OBJECT

    /// A small map, or one of the kinds of large map that are searched in different ways.
    static nav::Grid randomGrid(Random& random, int kind) {
        const QSize large(kind % 2 == 0 ? 90 : 50, kind % 2 == 0 ? 50 : 90);
        switch (kind % 9) {
        case 0: return gridWithBoxes(random, {18, 18}, 2 * kind, 1, {0});
        case 1: return gridWithBoxes(random, {18, 18}, 150, 1, {0, 3});
        case 2: return gridWithBoxes(random, large, 30, 14, {0});
        case 3: return gridWithBoxes(random, large, 50, 2, {0});
        case 4: return gridWithBoxes(random, large, 1600, 1, {0});
        case 5: return gridWithBoxes(random, large, 25, 10, {0, 0, 3});
        case 6: return gridWithBoxes(random, large, 80, 16, {0, 0.5, 2, 4});
        case 7: return gridWithBoxes(random, large, 4000, 1, {0, 0.7F, 1.3F, 3});
        default: return gridWithBoxes(random, large, 100, 12, {0, 0.01F, 1000});
        }
    }

    /// A wall down the middle, with a gap at the bottom. The first cell has this cost, and the others 1.
    static nav::Grid detour(int side, float firstCost) {
        std::vector<std::uint8_t> cells(side * side);
        for (int y = 0; y < side - 1; ++y)
            cells[y * side + side / 2] = 1;
        cells[0] = 2;
        return {side, cells, {{}, {.cost = 0}, {.cost = firstCost}}};
    }

    /// Dijkstra's algorithm, which shares nothing with the searches under test. A step of cost 0 is barred.
    template <class StepCost>
    static std::vector<double> costsFrom(const nav::Grid& grid, QPoint from, const StepCost& stepCost) {
        std::vector<double> costs(grid.size(), qInf());
        std::priority_queue<std::pair<double, int>> open;
        if (grid.isFree(from))
            open.emplace(costs[grid.indexOf(from)] = 0, grid.indexOf(from));
        while (!open.empty()) {
            const int index = open.top().second;
            open.pop();
            const QPoint here = grid.pointOf(index);
            for (const QPoint step : nav::steps) {
                const QPoint next = here + step;
                if (!grid.isFree(next) || !grid.isFree({here.x(), next.y()}) || !grid.isFree({next.x(), here.y()}))
                    continue;
                const double cost = costs[index] + stepCost(here, next);
                if (cost > costs[index] && cost < costs[grid.indexOf(next)])
                    open.emplace(-(costs[grid.indexOf(next)] = cost), grid.indexOf(next));
            }
        }
        return costs;
    }

    static std::vector<double> costsFrom(const nav::Grid& grid, QPoint from) {
        return costsFrom(grid, from,
                         [&](QPoint a, QPoint b) { return distance(a, b) * (grid.cost(a) + grid.cost(b)) / 2; });
    }

    /// Infinite unless the cells make a walk between these ends.
    static double costOf(const nav::Grid& grid, const std::vector<QPoint>& cells, QPoint from, QPoint to) {
        double cost = cells.empty() || cells.front() != from || cells.back() != to ? qInf() : 0;
        for (std::size_t index = 1; index < cells.size(); ++index) {
            const QPoint step = cells[index] - cells[index - 1];
            const double own = step == nav::stepAlong(step) ? test::costOfStep(grid, cells[index - 1], step) : 0;
            cost += own > 0 ? own : qInf();
        }
        return cost;
    }

    static double costOf(const nav::Grid& grid, QPointF from, const std::vector<QPointF>& corners) {
        double cost = 0;
        for (const QPointF corner : corners) {
            cost += distance(from, corner) * (grid.cost(nav::cellAt(from)) + grid.cost(nav::cellAt(corner))) / 2;
            from = corner;
        }
        return cost;
    }

    static bool isWalkable(const nav::Grid& grid, QPointF from, const std::vector<QPointF>& corners) {
        return std::ranges::all_of(corners,
                                   [&](QPointF corner) { return grid.isOpen(std::exchange(from, corner), corner); });
    }

private slots:
    void everySearchFindsTheCheapestPath() {
        Random random{1};
        for (int round = 0; round < 72; ++round) {
            const nav::Grid grid = randomGrid(random, round);
            const QPoint one = randomCell(random, grid);
            const std::vector<double> costs = costsFrom(grid, one);
            nav::PathFinder finder(grid);
            const nav::FlowField field(grid, one);
            for (int query = 0; query < 40; ++query) {
                const QPoint other = randomCell(random, grid);
                const double wanted = costs[grid.indexOf(other)];
                QCOMPARE(grid.connects(one, other), std::isfinite(wanted));
                // Costs such as 0.7 are floats, and so are their sums.
                const auto isCheapest = [=](double cost) {
                    return cost == wanted || std::abs(cost / wanted - 1) < 1e-7;
                };
                QVERIFY(isCheapest(finder.cost(other, one).value_or(qInf())));
                QVERIFY(isCheapest(costOf(grid, finder.cells(one, other), one, other)));
                QVERIFY(isCheapest(costOf(grid, field.cellsFrom(other), other, one)));
                const std::vector<QPointF> corners = finder.path(nav::middleOf(other), nav::middleOf(one));
                QVERIFY(isWalkable(grid, nav::middleOf(other), corners));
                QVERIFY(grid.isSmall() || costOf(grid, nav::middleOf(other), corners) <= wanted * (1 + 1e-6));
            }
        }
    }

    void fewestStepsAreFewest() {
        Random random{3};
        for (int round = 0; round < 36; ++round) {
            const nav::Grid grid = randomGrid(random, round);
            const QPoint one = randomCell(random, grid);
            const auto isTaken = [&](QPoint cell) { return round % 2 == 1 && grid.indexOf(cell) * 7919 % 101 < 20; };
            const std::vector<double> counts = costsFrom(grid, one, [&](QPoint a, QPoint b) {
                return (a - b).manhattanLength() == 1 && (a == one || !isTaken(a)) ? 1 : 0;
            });
            nav::PathFinder finder(grid);
            for (int query = 0; query < 30; ++query) {
                const QPoint other = randomCell(random, grid);
                const auto [from, to] = query % 2 == 0 ? std::pair(one, other) : std::pair(other, one);
                const std::vector<QPoint> cells =
                    round % 2 == 1 ? finder.fewestSteps(from, to, isTaken) : finder.fewestSteps(from, to);
                QCOMPARE(cells.empty() ? qInf() : cells.size() - 1.0, counts[grid.indexOf(other)]);
                QCOMPARE(std::isfinite(costOf(grid, cells, from, to)), !cells.empty());
                QVERIFY(cells.size() < 2 || std::none_of(cells.begin() + 1, cells.end() - 1, isTaken));
            }
        }
    }

    /// Rewinding relies on it.
    void aPathDoesNotDependOnEarlierSearches() {
        Random random{4};
        for (int round = 2; round < 9; ++round) {
            const nav::Grid grid = randomGrid(random, round);
            nav::PathFinder used(grid);
            const std::array goals{randomCell(random, grid), randomCell(random, grid), randomCell(random, grid)};
            for (int query = 0; query < 200; ++query) {
                const QPoint from = randomCell(random, grid);
                const QPoint to = query % 2 == 0 ? goals[query % 3] : randomCell(random, grid);
                QCOMPARE(used.cells(from, to), nav::PathFinder(grid).cells(from, to));
                QCOMPARE(used.fewestSteps(from, to), nav::PathFinder(grid).fewestSteps(from, to));
            }
        }
    }

    void aCancelledSearchSpoilsNoLaterOne() {
        const nav::Grid grid = detour(100, 0.5);
        nav::PathFinder finder(grid);
        finder.cells({90, 9}, {95, 2});
        {
            const std::atomic<bool> isCancelled = true;
            const Cancellable cancellable(isCancelled);
            QVERIFY_THROWS_EXCEPTION(Error, finder.cells({5, 5}, {95, 2}));
        }
        QCOMPARE(finder.cells({5, 5}, {95, 2}), nav::PathFinder(grid).cells({5, 5}, {95, 2}));
    }

    void jumpsCrossOpenGroundInAFewLooks() {
        for (const float firstCost : {1.0F, 3.0F}) {
            const nav::Grid grid = detour(512, firstCost);
            nav::Explored explored;
            nav::PathFinder finder(grid, &explored);
            QCOMPARE(finder.path({5.5, 5.5}, {510, 2}).size(), 3U);
            QVERIFY(finder.cellsSearched() < 30);
            QVERIFY(explored.cells[grid.indexOf({257, 511})]);
            QVERIFY(std::ranges::count(explored.jumps, QPoint(257, 511), &QLine::p2) == 1);
        }
    }

    void thoseWithOneGoalShareItsSearch() {
        const nav::Grid grid = detour(128, 0.5);
        nav::PathFinder finder(grid);
        for (int y = 0; y < 100; ++y)
            QVERIFY(!finder.cells({5, y}, {120, 2 + y % 2}).empty());
        QVERIFY(finder.cellsSearched() < 3 * grid.freeCount());
    }

    void landmarksShortenLongSearches() {
        Random random{5};
        const nav::Grid grid = gridWithBoxes(random, {128, 128}, 200, 16, {0, 0.5, 2, 4});
        nav::PathFinder used(grid);
        for (int query = 0; query < 40; ++query)
            used.cells(randomCell(random, grid), randomCell(random, grid));
        const std::int64_t before = used.cellsSearched();
        std::int64_t without = 0;
        for (int query = 0; query < 40; ++query) {
            const std::array ends{randomCell(random, grid), randomCell(random, grid)};
            nav::PathFinder fresh(grid);
            QCOMPARE(used.cells(ends[0], ends[1]), fresh.cells(ends[0], ends[1]));
            without += fresh.cellsSearched();
        }
        QVERIFY((used.cellsSearched() - before) * 3 < without);
    }

    void aNearGoalBehindALongWallIsNotSearchedForAllRound() {
        const nav::Grid grid = detour(256, 1);
        nav::PathTree tree(grid);
        QVERIFY(std::abs(tree.length({126.5, 0.5}, {130.5, 0.5}) - 512) < 1);
        QVERIFY(tree.cellsSearched() <= nav::Grid::mostSmallCells);
    }

    void generatedWaypointsConnectWhatTheTerrainConnects() {
        Random random{2};
        int joined = 0;
        for (int round = 0; round < 40; ++round) {
            const nav::Grid grid = randomGrid(random, round % 2 + 9 * (round / 4));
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
        const nav::Grid grid(10, std::vector<std::uint8_t>(100), {{}});
        const nav::WaypointGraph graph(grid, {{{1, 1}, {5, 9}, {9, 1}, {5, 4}}, {{0, 1}, {1, 2}, {0, 3}, {3, 2}}});
        QCOMPARE(graph.path(grid, {1, 1}, {9, 1}).corners, (std::vector<QPointF>{{5, 4}, {9, 1}}));
    }

    void fewestStepsGoRoundWhatIsTaken() {
        const nav::Grid grid(3, std::vector<std::uint8_t>(6), {{}});
        nav::PathFinder finder(grid);
        QCOMPARE(finder.fewestSteps({0, 0}, {2, 0}, [](QPoint cell) { return cell.y() == 0; }),
                 (std::vector<QPoint>{{0, 0}, {0, 1}, {1, 1}, {2, 1}, {2, 0}}));
        QVERIFY(finder.fewestSteps({0, 0}, {2, 0}, [](QPoint cell) { return cell.x() == 1; }).empty());
    }
};

SANDTABLE_TEST(SearchTest)
#include "search_test.moc"
