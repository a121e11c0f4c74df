// Shortest paths, beside Boost.Graph's A* on a grid that is never built as a graph.

#include "bench/bench.h"

#include "base/files.h"
#include "base/random.h"
#include "formats/maps/maps.h"
#include "nav/ruler.h"
#include "sim/setup.h"
#include "support/files.h"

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
        bool operator()(long edge) const {
            return grid->stepCost(grid->pointOf(static_cast<int>(edge / 8)), nav::steps[edge % 8]) > 0;
        }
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
        const auto rest = [&](int cell) { return nav::octileDistance(m_grid.pointOf(cell), query.to); };
        const auto weight = [](long edge) { return edge % 8 < 4 ? 1 : std::numbers::sqrt2; };
        m_distances[start] = 0;
        // These are the steps of astar_search_no_init, which would make the queue's index afresh for each search.
        boost::d_ary_heap_indirect<int, 4, std::size_t*, double*, std::less<>> queue(m_estimates.data(),
                                                                                     m_placesInQueue.data());
        const boost::detail::astar_bfs_visitor visitor(
            rest, SearchVisitor{{}, goal, &m_reached}, queue, boost::dummy_property_map(), m_estimates.data(),
            m_distances.data(), boost::make_function_property_map<long>(weight), m_colors.data(), std::plus<>(),
            std::less<>(), 0.0);
        try {
            boost::breadth_first_visit(ImplicitGrid{m_grid}, start, queue, visitor, m_colors.data());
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

/// Every 25th of the published queries that can be answered.
const std::vector<Course>& courses() {
    static const std::vector<Course> all = [] {
        if (test::corpusPath("grids").isEmpty())
            return std::vector{generatedRooms()};
        std::vector<Course> found;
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
    }();
    return all;
}

using Lengths = std::vector<double>;

Lengths allByBoost() {
    Lengths lengths;
    for (const Course& course : courses()) {
        BoostSearch search(course.grid);
        for (const PathQuery& query : course.queries)
            lengths.push_back(search.length(query));
    }
    return lengths;
}

Lengths allByRuler() {
    Lengths lengths;
    for (const Course& course : courses()) {
        nav::Ruler ruler(course.grid);
        for (const PathQuery& query : course.queries)
            lengths.push_back(*ruler.length(query.from, query.to));
    }
    return lengths;
}

Lengths allByFinder() {
    Lengths lengths;
    for (const Course& course : courses()) {
        nav::PathFinder finder(course.grid);
        for (const PathQuery& query : course.queries) {
            const std::vector<QPoint> cells = finder.cells(query.from, query.to);
            lengths.push_back(std::inner_product(cells.begin() + 1, cells.end(), cells.begin(), 0.0, std::plus<>(),
                                                 nav::octileDistance));
        }
    }
    return lengths;
}

Work agreeingWithBoost(Lengths (*measure)()) {
    static const Lengths expected = allByBoost();
    require(std::ranges::equal(measure(), expected, [](double a, double b) { return std::abs(a - b) < 1e-6; }),
            "the lengths are equal");
    return measure;
}

} // namespace

void addPaths() {
    time("paths: sandtable path", [] { return agreeingWithBoost(allByRuler); });
    time("paths: a unit's search", [] { return agreeingWithBoost(allByFinder); });
    time("paths: Boost.Graph", [] { return Work(allByBoost); });
    bench::target("paths: sandtable path", "paths: Boost.Graph", 0.2);
    bench::target("paths: a unit's search", "paths: Boost.Graph", 0.2);
}

} // namespace sandtable::bench
