#include "document/titles.h"

#include "base/tr.h"
#include "model/keywords.h"

namespace sandtable::ui {

QString titleOf(StateKind kind) {
    switch (kind) {
    case StateKind::Plain: return Tr::tr("State");
    case StateKind::Parallel: return Tr::tr("Parallel state");
    case StateKind::Priority: return Tr::tr("Priority state");
    case StateKind::Sequence: return Tr::tr("Sequence");
    case StateKind::Choice: return Tr::tr("Choice");
    case StateKind::Final: return Tr::tr("Final state");
    case StateKind::History: return Tr::tr("History");
    case StateKind::DeepHistory: return Tr::tr("Deep history");
    }
    return {};
}

QString iconOf(StateKind kind) {
    switch (kind) {
    case StateKind::Plain: return "app";
    case StateKind::Parallel: return "layout-split";
    case StateKind::Priority: return "list-ol";
    case StateKind::Sequence: return "list-check";
    case StateKind::Choice: return "diamond";
    case StateKind::Final: return "record-circle";
    case StateKind::History: return "h-circle";
    case StateKind::DeepHistory: return "h-circle-fill";
    }
    return {};
}

QString titleOf(PieceType type) {
    switch (type) {
    case PieceType::Unit: return Tr::tr("Unit");
    case PieceType::Army: return Tr::tr("Army");
    case PieceType::Building: return Tr::tr("Building");
    case PieceType::Item: return Tr::tr("Item");
    case PieceType::Place: return Tr::tr("Place");
    case PieceType::Route: return Tr::tr("Route");
    case PieceType::Zone: return Tr::tr("Zone");
    case PieceType::Graph: return Tr::tr("Waypoint graph");
    }
    return {};
}

QString iconOf(PieceType type) {
    switch (type) {
    case PieceType::Unit: return "person";
    case PieceType::Army: return "flag";
    case PieceType::Building: return "house";
    case PieceType::Item: return "gem";
    case PieceType::Place: return "geo-alt";
    case PieceType::Route: return "signpost-split";
    case PieceType::Zone: return "circle";
    case PieceType::Graph: return "share";
    }
    return {};
}

QString titleOf(Part part) {
    switch (part) {
    case Part::Machine: return Tr::tr("Machine");
    case Part::State: return Tr::tr("State");
    case Part::Transition: return Tr::tr("Transition");
    case Part::Parameter: return Tr::tr("Parameter");
    case Part::Variable: return Tr::tr("Variable");
    case Part::Input: return Tr::tr("Input");
    case Part::Action: return Tr::tr("Action");
    case Part::Event: return Tr::tr("Event");
    case Part::Enum: return Tr::tr("Enum");
    case Part::Function: return Tr::tr("Function");
    case Part::Curve: return Tr::tr("Curve");
    }
    return {};
}

QString iconOf(Part part) {
    switch (part) {
    case Part::Machine: return "diagram-3";
    case Part::State: return "app";
    case Part::Transition: return "arrow-right";
    case Part::Parameter: return "sliders";
    case Part::Variable: return "braces";
    case Part::Input: return "box-arrow-in-right";
    case Part::Action: return "lightning";
    case Part::Event: return "bell";
    case Part::Enum: return "tags";
    case Part::Function: return "calculator";
    case Part::Curve: return "bezier2";
    }
    return {};
}

QString titleOf(Scope scope) {
    switch (scope) {
    case Scope::Agent: return Tr::tr("nobody");
    case Scope::Team: return Tr::tr("the team");
    case Scope::World: return Tr::tr("the world");
    }
    return {};
}

QString titleOf(ClaimScope scope) {
    switch (scope) {
    case ClaimScope::Team: return titleOf(Scope::Team);
    case ClaimScope::World: return titleOf(Scope::World);
    }
    return {};
}

QString titleOf(Controls controls) {
    switch (controls) {
    case Controls::Nothing: return Tr::tr("nothing");
    case Controls::Unit: return Tr::tr("a unit");
    case Controls::Army: return Tr::tr("an army");
    }
    return {};
}

QString titleOf(RuleSet rules) {
    switch (rules) {
    case RuleSet::Game: return Tr::tr("game");
    case RuleSet::Scxml: return Tr::tr("SCXML");
    }
    return {};
}

QString titleOf(Stance stance) {
    switch (stance) {
    case Stance::Enemy: return Tr::tr("enemy");
    case Stance::Ally: return Tr::tr("ally");
    case Stance::Neutral: return Tr::tr("neutral");
    case Stance::NeutralHostile: return Tr::tr("neutral-hostile");
    }
    return {};
}

QString titleOf(Expect expect) {
    switch (expect) {
    case Expect::Eventually: return Tr::tr("eventually");
    case Expect::Always: return Tr::tr("always");
    case Expect::Never: return Tr::tr("never");
    case Expect::At: return Tr::tr("at");
    case Expect::Order: return Tr::tr("in order");
    }
    return {};
}

QString titleOf(Take take) {
    switch (take) {
    case Take::Last: return Tr::tr("at the end");
    case Take::Lowest: return Tr::tr("lowest");
    case Take::Highest: return Tr::tr("highest");
    case Take::Mean: return Tr::tr("mean");
    case Take::TimeWhile: return Tr::tr("time while");
    case Take::TimeUntil: return Tr::tr("time until");
    }
    return {};
}

QString titleOf(Pattern pattern) {
    return keywordFor(pattern);
}

QString titleOf(CommandKind kind) {
    return keywordFor(kind);
}

} // namespace sandtable::ui
