#pragma once

#include "sim/groups.h"
#include "sim/movement.h"
#include "sim/signals_heard.h"
#include "vm/host.h"

/// What the implementation of a sensor or an action is given.
namespace sandtable::sim {

struct WordCall {
    const Setup& setup;
    int agentIndex;
    engine::Arguments arguments;

    /// The missing value for one that is left out.
    Value argument(std::size_t index) const { return has(index) ? arguments[index] : Value(); }
    bool has(std::size_t index) const { return index < arguments.size(); }
    double number(std::size_t index) const { return arguments[index].number(); }
    double numberOr(std::size_t index, double otherwise) const { return has(index) ? number(index) : otherwise; }
    QPointF point(std::size_t index) const { return positionIn(arguments[index]); }
    // These give `none` for an unknown name.
    int piece(std::size_t index) const { return setup.pieceNamed(arguments[index]); }
    int direction() const { return has(0) ? setup.directions.indexOf(arguments[0]) : none; }
    int skill() const { return has(0) ? setup.skillNames.indexOf(arguments[0]) : none; }
};

/// The word's Audience says whether there is a unit or an army.
struct SensorCall : WordCall {
    const Context& context;
    const World& world;
    const Agent& agent;
    Groups& groups;
    SignalsHeard& signalsHeard;
    bool needsOnlyNearest = false; ///< Of the group that it gives, nothing else will be read.

    const Unit& unit() const { return world.units[agent.unit]; }
    const Army& army() const { return world.armies[agent.army]; }
    QPointF here() const { return positionOfAgent(world, agentIndex); }
    /// The unit that is the argument, or else this one. Null for a missing one.
    const Unit* subject() const { return has(0) ? world.find(arguments[0]) : &unit(); }

    template <class Measure>
    Value ofSubject(const Measure& measure) const {
        const Unit* found = subject();
        return Value::ofNumber(found ? std::invoke(measure, *found) : 0);
    }

    // These three are about the group that is the first argument.
    template <class Keep>
    Value filtered(const Keep& keep) const {
        return groups.filtered(arguments[0], [&](int member) { return keep(world.units[member]); });
    }

    template <class Measure>
    Value least(const Measure& measure) const {
        std::pair best{0.0, none};
        for (const int member : groups.membersOf(arguments[0]))
            if (const std::pair each{std::invoke(measure, world.units[member]), member};
                best.second == none || each < best)
                best = each;
        return world.valueOf(best.second);
    }

    Value total(auto Unit::* amount) const {
        double sum = 0;
        for (const int member : groups.membersOf(arguments[0]))
            sum += world.units[member].*amount;
        return Value::ofNumber(sum);
    }
};

struct ActionCall : WordCall {
    Context& context;
    World& world;
    const Agent& agent;
    const Groups& groups;
    const engine::Instruction& instruction;

    Unit& unit() const { return world.units[agent.unit]; }
    Army& army() const { return world.armies[agent.army]; }
    const engine::Program& program() const { return *setup.programs[agent.machine]; }
    /// Gives the unit an order if that is possible, and otherwise fails a task that is starting.
    void orderIf(bool isPossible, const Order& order, Reason otherwise = Reason::NoTarget) const {
        if (isPossible)
            assign(context, agent.unit, order);
        else
            refuseOrder(context, {otherwise});
    }
    /// For a parameter that accepts several.
    expr::Type typeOf(int index) const { return program().codeIn(instruction.operands)[index].type; }
};

/// One of the two functions.
struct Implementation {
    using Sensor = Value (*)(const SensorCall&);
    using Action = void (*)(const ActionCall&);

    constexpr Implementation() = default;
    constexpr Implementation(Word of, Sensor function) : word(of), sensor(function) {}
    constexpr Implementation(Word of, Action function) : word(of), action(function), isAction(true) {}

    Word word{};
    Sensor sensor = nullptr;
    Action action = nullptr;
    bool isAction = false; ///< With sanitizers, a function's address cannot be tested at compile time.
};

} // namespace sandtable::sim
