#pragma once

#include "nav/grid.h"

#include <memory>

namespace sandtable::nav {

/// Points, in cells, and the straight links between them.
struct Waypoints {
    std::vector<QPointF> points;
    std::vector<std::pair<int, int>> links;
};

/// A point in each connected part of every block of `spacing` × `spacing` cells, linked wherever the parts touch.
/// So the graph connects exactly what the terrain connects.
Waypoints generateWaypoints(const Grid& grid, int spacing);

/// Finds ways along waypoints, with Boost.Graph's A*.
class WaypointGraph {
public:
    struct Found {
        std::vector<QPointF> corners; ///< Ending with the goal and leaving out the start; empty if there is no way.
        std::vector<int> explored;    ///< The points that the search looked at.
    };

    /// Links that cross a blocked cell are left out.
    WaypointGraph(const Grid& grid, const Waypoints& waypoints);

    /// It joins and leaves the graph at the nearest points that can be walked to in a straight line.
    Found path(const Grid& grid, QPointF from, QPointF to) const;

private:
    struct Graph;

    int entryFor(const Grid& grid, QPointF position) const;

    std::vector<QPointF> m_points;
    std::shared_ptr<const Graph> m_graph;
};

} // namespace sandtable::nav
