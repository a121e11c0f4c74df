#pragma once

#include "nav/path_finder.h"
#include "sim/neighbours.h"

namespace sandtable::sim {

/// Something worth showing or logging. What `first` and `second` are depends on the kind.
struct Happening {
    enum class Kind {
        Change,       ///< From one innermost state to another; from `none` at the start.
        Fired,        ///< A transition.
        Action,       ///< One of the machine's own; `second` is where its arguments start.
        Message,      ///< A text.
        IgnoredEvent, ///< A text.
        DividedByZero,
        Hit,   ///< By one unit on another.
        Death, ///< Of a unit.
    };

    Kind kind = Kind::Change;
    int agent = none;
    int first = none;
    int second = none;
    Milliseconds time = 0;
};

/// A world with all that is needed to advance it. Only `world` outlasts a tick.
struct Board {
    Board(const Stage& fixed, World start) : stage(fixed), world(std::move(start)), finder(fixed.grid) {
        neighbours.rebuild(stage, world);
    }

    Milliseconds now() const { return stage.timeAt(world.tick); }
    void record(Happening::Kind kind, int agent, int first = none, int second = none) {
        happenings.push_back({kind, agent, first, second, now()});
    }

    const Stage& stage;
    World world;
    Neighbours neighbours;
    nav::PathFinder finder;
    std::vector<Happening> happenings;
    std::vector<Value> arguments; ///< Of the actions among the happenings.
};

} // namespace sandtable::sim
