#pragma once

#include "model/machine.h"

#include <functional>

namespace sandtable {

enum class Part { Machine, State, Transition, Parameter, Variable, Input, Action, Event, Enum, Function, Curve };

/// Whether things of this sort stand in a list of the machine, and are known by their position.
bool isDeclaration(Part part);

/// Something in a machine that can be selected or blamed: a state or transition by id, a declaration by position.
struct Item {
    Part part = Part::Machine;
    int id = 0;

    bool operator==(const Item&) const = default;
};

enum class Field {
    None,
    When,
    HeldFor,
    After,
    Cooldown,
    Score,
    Busy,
    Margin,
    Enter,
    Do,
    Exit,
    Preview,
    Assume,
    Never,
    Each,
    Task,
    FailsIf,
    Until,
    Lasts,
    Timeout,
    Claim,
    Limit,
    Every,
    Keep,
    Value, ///< Of a function.
};

/// Where in a machine an expression or statement stands.
struct Site {
    Item item;
    Field field = Field::None;
    int line = 0; ///< Its position in a list.

    bool operator==(const Site&) const = default;
};

/// Whether the text at a site does something, as opposed to giving a value.
bool isStatement(const Site& site);

/// Empty for a transition.
QString nameOf(const Machine& machine, Item item);
/// "Patrol → Attack", "input OwnHealth".
QString describe(const Machine& machine, Item item);

/// Replaces each expression and statement of a machine by what `rewrite` makes of it.
void rewriteSources(Machine& machine, const std::function<QString(const Site&, const QString&)>& rewrite);
void forEachSource(const Machine& machine, const std::function<void(const Site&, const QString&)>& visit);

} // namespace sandtable
