#pragma once

#include "nav/flow_field.h"
#include "nav/path_tree.h"
#include "sim/neighbours.h"

namespace sandtable::sim {

/// Something worth showing or logging. What `first` and `second` are depends on the kind.
struct Happening {
    enum class Kind {
        Change,        ///< From one innermost state to another; from `none` at the start.
        Fired,         ///< A transition.
        Action,        ///< One of the machine's own; `second` is where its arguments start.
        Message,       ///< A text.
        IgnoredEvent,  ///< A text.
        RepeatedEvent, ///< A text, and how often it came.
        DividedByZero,
        Runaway,   ///< An engine::Runaway.
        Hit,       ///< By one unit on another.
        Death,     ///< Of a unit.
        Restarted, ///< An edit has taken away the agent's state.
        Appeared,  ///< A unit of a wave, or a tower.
        Leaked,    ///< A unit.
        WaveBegan, ///< Its number.
        Cast,      ///< By a unit, a skill.
        Learned,   ///< By a unit, a skill.
        WoreOff,   ///< From a unit, a skill's buff.
        Levelled,  ///< A unit, to a level.
        Took,      ///< A unit, a piece.
        Drank,     ///< A unit, a row of the table of items.
        Stuck,     ///< The agent's turn was ended for it.
        Entered,   ///< A state, at any level.
        Left,
        Judged,       ///< A state; twice its engine::Cause, and 1 more if it has succeeded.
        Claimed,      ///< By a state; `second` is where the value is among the arguments.
        Released,     ///< Likewise.
        DroppedEvent, ///< A text: an arrival that found its queue full.
    };

    Kind kind = Kind::Change;
    int agent = none;
    int first = none;
    int second = none;
    Milliseconds time = 0;
    int failure = none; ///< In Context::failures, for a state whose task has failed.
};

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
    mutable nav::PathTree measurer;           ///< For sensors, which must leave the last search of `finder` as it is.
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
