// Shortest paths, beside Boost.Graph's A* on a grid that is never built as a graph; and scenes that need many.

#include "bench/bench.h"

#include "base/files.h"
#include "base/random.h"
#include "bench/program.h"
#include "formats/maps/maps.h"
#include "sim/simulation.h"
#include "support/files.h"
#include "support/shapes.h"

#include <QDirIterator>

#include <boost/graph/astar_search.hpp>
#include <boost/iterator/counting_iterator.hpp>
#include <boost/iterator/filter_iterator.hpp>

namespace sandtable::bench {
namespace {

/// An edge is its cell's number times eight, plus its direction.
struct ImplicitGrid {
    struct IsOpen {
        const nav::Grid* grid = nullptr;
        bool operator()(long edge) const { return (grid->openSteps(static_cast<int>(edge / 8)) >> edge % 8 & 1) != 0; }
    };

    using vertex_descriptor = int;
    using edge_descriptor = long;
    using out_edge_iterator = boost::filter_iterator<IsOpen, boost::counting_iterator<long>>;
    using degree_size_type = int;
    using directed_category = boost::directed_tag;
    using edge_parallel_category = boost::disallow_parallel_edge_tag;
    using traversal_category = boost::incidence_graph_tag;

    static int null_vertex() { return -1; }

    const nav::Grid& grid;
};

auto out_edges(int cell, const ImplicitGrid& graph) {
    const boost::counting_iterator<long> first(cell * 8L);
    const ImplicitGrid::IsOpen isOpen{&graph.grid};
    return std::pair(ImplicitGrid::out_edge_iterator(isOpen, first, first + 8),
                     ImplicitGrid::out_edge_iterator(isOpen, first + 8, first + 8));
}

int out_degree(int cell, const ImplicitGrid& graph) {
    return static_cast<int>(std::distance(out_edges(cell, graph).first, out_edges(cell, graph).second));
}

int source(long edge, const ImplicitGrid& /*graph*/) {
    return static_cast<int>(edge / 8);
}

int target(long edge, const ImplicitGrid& graph) {
    return source(edge, graph) + graph.grid.indexOf(nav::steps[edge % 8]);
}

struct Arrived : std::exception {};

struct SearchVisitor : boost::default_astar_visitor {
    int goal = 0;
    std::vector<int>* reached = nullptr;

    void discover_vertex(int cell, const ImplicitGrid& /*graph*/) const { reached->push_back(cell); }
    void examine_vertex(int cell, const ImplicitGrid& /*graph*/) const {
        if (cell == goal)
            throw Arrived();
    }
};

/// Keeps its arrays from one search to the next, as ours does, and clears only the cells that the last one reached.
class BoostSearch {
public:
    explicit BoostSearch(const nav::Grid& grid)
        : m_grid(grid), m_distances(grid.size(), unreached), m_estimates(grid.size()), m_colors(grid.size()),
          m_placesInQueue(grid.size()) {}

    double length(const PathQuery& query) {
        for (const int cell : m_reached) {
            m_distances[cell] = unreached;
            m_colors[cell] = boost::white_color;
        }
        m_reached.clear();
        const int start = m_grid.indexOf(query.from);
        const int goal = m_grid.indexOf(query.to);
        const auto rest = [&](int cell) {
            return nav::octileDistance(m_grid.pointOf(cell), query.to) * m_grid.lowestCost();
        };
        const ImplicitGrid graph{m_grid};
        const auto costOf = [&](int cell) { return m_grid.terrains()[m_grid.terrainOf(cell)].cost; };
        const auto weight = [&](long edge) {
            return (edge % 8 < 4 ? 1 : std::numbers::sqrt2) *
                   (costOf(source(edge, graph)) + costOf(target(edge, graph))) / 2;
        };
        m_distances[start] = 0;
        // These are the steps of astar_search_no_init, which would make the queue's index afresh for each search.
        boost::d_ary_heap_indirect<int, 4, std::size_t*, double*, std::less<>> queue(m_estimates.data(),
                                                                                     m_placesInQueue.data());
        const boost::detail::astar_bfs_visitor visitor(
            rest, SearchVisitor{{}, goal, &m_reached}, queue, boost::dummy_property_map(), m_estimates.data(),
            m_distances.data(), boost::make_function_property_map<long>(weight), m_colors.data(), std::plus<>(),
            std::less<>(), 0.0);
        try {
            boost::breadth_first_visit(graph, start, queue, visitor, m_colors.data());
        } catch (const Arrived&) {
            return m_distances[goal];
        }
        return -1;
    }

private:
    static constexpr double unreached = std::numeric_limits<double>::infinity();

    const nav::Grid& m_grid;
    std::vector<double> m_distances;
    std::vector<double> m_estimates;
    std::vector<boost::default_color_type> m_colors;
    std::vector<std::size_t> m_placesInQueue;
    std::vector<int> m_reached;
};

struct Course {
    nav::Grid grid;
    std::vector<PathQuery> queries;
};

/// Rooms of 16 cells with a door in each wall.
Course generatedRooms() {
    constexpr int side = 512;
    Random random = Random::stream(1, 0);
    QString text = "type octile\nheight 512\nwidth 512\nmap\n";
    for (int y = 0; y < side; ++y, text += '\n')
        for (int x = 0; x < side; ++x)
            text +=
                (x % 16 == 0 && y % 16 != 1 + x / 16 % 15) || (y % 16 == 0 && x % 16 != 1 + y / 16 % 15) ? '@' : '.';
    Course course{sim::gridOf(readMovingAiMap(text))};
    const auto room = [&] { return static_cast<int>(random.next() * 32) * 16 + 8; };
    course.queries.resize(200);
    std::ranges::generate(course.queries, [&] { return PathQuery{{room(), room()}, {room(), room()}}; });
    return course;
}

using Courses = std::vector<Course>;

/// Every 25th of the published queries that can be answered.
Courses publishedCourses() {
    if (test::corpusPath("grids").isEmpty())
        return {generatedRooms()};
    Courses found;
    for (QDirIterator files(test::corpusPath("grids"), {"*.map"}, QDir::Files, QDirIterator::Subdirectories);
         files.hasNext();) {
        const Map map = readMovingAiMap(readFile(files.next()));
        Course& course = found.emplace_back(Course{sim::gridOf(map)});
        const std::vector<PathQuery> queries = readPathQueries(readFile(files.filePath() + ".scen"), map);
        for (std::size_t index = 0; index < queries.size(); index += 25)
            if (course.grid.connects(queries[index].from, queries[index].to))
                course.queries.push_back(queries[index]);
    }
    return found;
}

/// Between random cells, so that no search can be shared. A published map of this size has 1,200 to 2,500.
Courses randomQueriesOn(const Map& map, int count) {
    Course course{sim::gridOf(map)};
    Random random = Random::stream(2, 0);
    const auto cell = [&] { return course.grid.pointOf(static_cast<int>(random.bits() % course.grid.size())); };
    while (countOf(course.queries) < count)
        if (const PathQuery query{cell(), cell()}; course.grid.connects(query.from, query.to))
            course.queries.push_back(query);
    return {course};
}

/// Each course has a new `Search`, so all that it works out in advance is counted.
template <class Search, class Ask>
std::vector<double> answersTo(const Courses& courses, const Ask& ask) {
    std::vector<double> answers;
    for (const Course& course : courses) {
        Search search(course.grid);
        for (const PathQuery& query : course.queries)
            answers.push_back(ask(search, query));
    }
    return answers;
}

std::vector<double> costsByBoost(const Courses& courses) {
    return answersTo<BoostSearch>(courses, std::mem_fn(&BoostSearch::length));
}

/// With the smoothing, which the peer does without.
Work unitsSearches(const Courses& courses) {
    const std::vector<double> costs = answersTo<nav::PathFinder>(
        courses, [](nav::PathFinder& finder, const PathQuery& query) { return *finder.cost(query.from, query.to); });
    require(std::ranges::equal(costs, costsByBoost(courses), [](double a, double b) { return std::abs(a - b) < 1e-4; }),
            "the costs are equal");
    return [=] {
        answersTo<nav::PathFinder>(courses, [](nav::PathFinder& finder, const PathQuery& query) {
            return countOf(finder.path(nav::middleOf(query.from), nav::middleOf(query.to)));
        });
    };
}

void addSearches(const QString& where, const std::function<Courses()>& make) {
    const QString own = "paths: a unit's search, " + where;
    const QString peer = "paths: Boost.Graph, " + where;
    time(own, [=, work = Work()]() mutable { return work ? work : work = unitsSearches(make()); }, 1, Clock::Processor);
    time(peer, [=] { return Work([courses = make()] { costsByBoost(courses); }); }, 1, Clock::Processor);
    bench::target(own, peer, 0.1);
}

/// The whole scenario, from a new simulation that has searched nothing yet.
void timeRun(const QString& name, const std::function<Document()>& make) {
    const auto prepare = [=] {
        const Document document = make();
        const auto setup = sim::makeSetup(document, document.scenarios[0]).setup;
        require(setup != nullptr, name + " runs");
        return Work([=] {
            sim::Simulation simulation(setup, 1);
            while (simulation.now() < toMilliseconds(setup->scenario.seconds))
                simulation.step();
            require(!simulation.world().units[0].blocked, name + " has a way");
        });
    };
    time(name, prepare, 1, Clock::Processor);
}

Document chaseOn(const Map& map) {
    Document document = test::shapes::chase(map.width(), false);
    document.scenarios[0].map = map;
    return document;
}

void addChases() {
    const QString open = "paths: chase 256 without its wall";
    timeRun(open, [] { return test::shapes::chase(256, false); });
    timeRun("paths: chase 256", [] { return test::shapes::chase(256, true); });
    bench::target("paths: chase 256", open, 5);
    timeRun("paths: chase 256 in the countryside", [] { return chaseOn(test::shapes::countryside(256)); });
    timeRun("paths: chase 256 in a maze", [] { return chaseOn(test::shapes::maze(256)); });
}

void addDetours() {
    const auto usage = [] { return runProgram({"run", fileOf(test::shapes::detour(4096))}); };
    figure("paths: sandtable run of detour 4096, seconds", [=] { return usage().seconds; });
    figure("paths: sandtable run of detour 4096, MB", [=] { return usage().megabytes; });
    bench::target("paths: sandtable run of detour 4096, seconds", {}, 2);
    bench::target("paths: sandtable run of detour 4096, MB", {}, 200);
    timeRun("paths: detour 1024 of 10,000 units", [] {
        Document document = test::shapes::detour(1024, 10'000);
        document.scenarios[0].pieces[0].at = {102, 102};
        document.scenarios[0].pieces[0].radius = 100;
        document.scenarios[0].seconds = 1;
        return document;
    });
}

} // namespace

void addPaths() {
    using namespace test::shapes;
    addSearches("published maps", publishedCourses);
    addSearches("countryside", [] { return randomQueriesOn(countryside(512), 1000); });
    addSearches("noise of costs", [] { return randomQueriesOn(noise(512, "....==TT,#"), 1000); });
    // These show what the landmarks need to pay for themselves.
    for (const int count : {20, 200})
        addSearches(QString("countryside, only %1 queries").arg(count),
                    [=] { return randomQueriesOn(countryside(512), count); });
    addChases();
    addDetours();
}

} // namespace sandtable::bench
