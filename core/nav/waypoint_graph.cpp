#include "nav/waypoint_graph.h"

#include "base/geometry.h"
#include "base/lists.h"
#include "nav/path_finder.h"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/astar_search.hpp>

#include <map>
#include <set>

#include <QRect>

#include <span>

namespace sandtable::nav {
namespace {

using Links = boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS, boost::no_property,
                                    boost::property<boost::edge_weight_t, double>>;

/// Boost.Graph ends a search only by an exception.
struct GoalReached : std::exception {};

struct GoalVisitor : boost::default_astar_visitor {
    int goal;
    std::vector<int>* explored;

    // NOLINTNEXTLINE(readability-identifier-naming): Boost.Graph calls it by this name.
    void examine_vertex(std::size_t vertex, const Links& /*graph*/) const {
        if (explored->emplace_back(static_cast<int>(vertex)) == goal)
            throw GoalReached();
    }
};

/// Numbers the cells that `seed` reaches without leaving its block, and gives the one nearest to their middle.
QPoint claimPart(const Grid& grid, QPoint seed, int spacing, int part, std::vector<int>& parts) {
    const QRect block(seed.x() / spacing * spacing, seed.y() / spacing * spacing, spacing, spacing);
    std::vector<QPoint> cells{seed};
    parts[grid.indexOf(seed)] = part;
    QPointF sum;
    for (std::size_t done = 0; done < cells.size(); ++done) {
        sum += cells[done];
        for (const QPoint step : std::span(steps).first(4)) {
            const QPoint next = cells[done] + step;
            if (block.contains(next) && grid.isFree(next) && std::exchange(parts[grid.indexOf(next)], part) != part)
                cells.push_back(next);
        }
    }
    return std::ranges::min(cells, {}, [&](QPoint cell) { return distance(cell, sum / countOf(cells)); });
}

} // namespace

Waypoints generateWaypoints(const Grid& grid, int spacing) {
    std::vector<int> parts(grid.size(), -1);
    std::vector<QPoint> middles;
    std::set<std::pair<int, int>> touching;
    for (int index = 0; index < countOf(parts); ++index) {
        const QPoint cell = grid.pointOf(index);
        if (!grid.isFree(cell))
            continue;
        if (parts[index] < 0)
            middles.push_back(claimPart(grid, cell, spacing, countOf(middles), parts));
        for (const QPoint before : {cell - QPoint(1, 0), cell - QPoint(0, 1)})
            if (grid.isFree(before) && parts[grid.indexOf(before)] != parts[index])
                touching.emplace(parts[grid.indexOf(before)], parts[index]);
    }
    Waypoints waypoints;
    std::map<int, int> pointOfCell;
    const auto pointAt = [&](QPoint cell) {
        const auto [entry, isNew] = pointOfCell.try_emplace(grid.indexOf(cell), countOf(waypoints.points));
        if (isNew)
            waypoints.points.push_back(middleOf(cell));
        return entry->second;
    };
    std::ranges::for_each(middles, pointAt);
    PathFinder finder(grid);
    std::set<std::pair<int, int>> links;
    for (const auto& [from, to] : touching) {
        int last = from;
        for (const QPointF corner : finder.path(middleOf(middles[from]), middleOf(middles[to]))) {
            const int next = pointAt(cellAt(corner));
            links.emplace(std::min(last, next), std::max(last, next));
            last = next;
        }
    }
    waypoints.links.assign(links.begin(), links.end());
    return waypoints;
}

struct WaypointGraph::Graph {
    Links links;
};

WaypointGraph::WaypointGraph(const Grid& grid, const Waypoints& waypoints) : m_points(waypoints.points) {
    Links links(m_points.size());
    for (const auto& [from, to] : waypoints.links)
        if (grid.isOpen(m_points[from], m_points[to]))
            boost::add_edge(from, to, distance(m_points[from], m_points[to]), links);
    m_graph = std::make_shared<const Graph>(Graph{links});
}

int WaypointGraph::entryFor(const Grid& grid, QPointF position) const {
    int best = -1;
    for (int point = 0; point < countOf(m_points); ++point)
        if ((best < 0 || distance(m_points[point], position) < distance(m_points[best], position)) &&
            grid.isOpen(position, m_points[point]))
            best = point;
    return best;
}

WaypointGraph::Found WaypointGraph::path(const Grid& grid, QPointF from, QPointF to) const {
    const int first = entryFor(grid, from);
    const int last = entryFor(grid, to);
    Found found;
    if (first < 0 || last < 0)
        return found;
    std::vector<std::size_t> previous(m_points.size());
    std::vector<boost::default_color_type> colors(m_points.size());
    std::vector<double> costs(m_points.size());
    std::vector<double> estimates(m_points.size());
    const auto rest = [&](std::size_t point) { return distance(m_points[point], m_points[last]); };
    try {
        const Links& links = m_graph->links;
        boost::astar_search(links, first, rest, GoalVisitor{{}, last, &found.explored}, previous.data(),
                            estimates.data(), costs.data(), boost::get(boost::edge_weight, links),
                            boost::get(boost::vertex_index, links), colors.data(), std::less<>(), std::plus<>(),
                            std::numeric_limits<double>::infinity(), 0.0);
        return found;
    } catch (const GoalReached&) {
        found.corners = {to};
    }
    std::vector<QPointF>& corners = found.corners;
    for (std::size_t point = last; corners.push_back(m_points[point]), previous[point] != point;)
        point = previous[point];
    // Neither end goes to a waypoint only to turn back from it.
    const auto isDetour = [&](QPointF end, QPointF point, QPointF onward) {
        return distance(end, onward) <= distance(point, onward) + 1e-9 && grid.isOpen(end, onward);
    };
    if (corners.size() > 2 && isDetour(to, corners[1], corners[2]))
        corners.erase(corners.begin() + 1);
    if (isDetour(from, corners.back(), corners[corners.size() - 2]))
        corners.pop_back();
    std::ranges::reverse(corners);
    return found;
}

} // namespace sandtable::nav
