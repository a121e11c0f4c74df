#pragma once

#include "nav/flow_field.h"
#include "nav/path_tree.h"
#include "sim/happening.h"
#include "sim/neighbours.h"

namespace sandtable::sim {

/// A world with all that is needed to advance it. Only `world` outlasts a tick.
struct Context {
    explicit Context(World start)
        : setup(*start.setup), world(std::move(start)), finder(setup.grid), measurer(setup.grid) {
        neighbours.rebuild(setup, world);
    }

    Milliseconds now() const { return setup.timeAt(world.tick); }
    Milliseconds clock() const { return clockOf(setup, world); }
    bool isStunned(const Unit& unit) const { return clock() < unit.stunnedUntil; }
    void record(Happening::Kind kind, int agent, int first = none, int second = none) {
        happenings.push_back({kind, agent, first, second, now()});
    }
    void recordWith(Happening::Kind kind, int agent, int first, std::span<const Value> values) {
        record(kind, agent, first, countOf(arguments));
        arguments.insert(arguments.end(), values.begin(), values.end());
    }

    const Setup& setup; ///< The world's, which keeps it alive.
    World world;
    Neighbours neighbours;
    nav::PathFinder finder;
    mutable nav::PathTree measurer;           ///< For sensors.
    std::map<int, nav::FlowField> flowFields; ///< By the goal's cell. They depend on the setup alone.
    std::vector<Happening> happenings;
    std::vector<Value> arguments; ///< Of the actions and claims among the happenings.
    std::vector<Failure> failures;
    /// While the calls that start a task are carried out: whose it is, and which.
    struct {
        int agent = none;
        int task = none;
    } starting;
};

} // namespace sandtable::sim
