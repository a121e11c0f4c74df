#include "diff/tree/things.h"

#include "base/tr.h"

#include <stdexcept>

namespace sandtable::diff {

ThingTraits traitsOf(Thing thing) {
    using edits::Sort;
    using enum Finding;
    const auto symbol = [](const char* list, Sort sort, std::optional<Part> part = {}) {
        return ThingTraits{list, edits::traitsOf(sort).title, 1, ByLikeness, sort, part};
    };
    switch (thing) {
    case Thing::Document: return {"", QT_TR_NOOP("the document")};
    case Thing::Machine: return symbol("machines", Sort::Machine, Part::Machine);
    case Thing::State: return symbol("states", Sort::State, Part::State);
    case Thing::Transition: return {.list = "transitions", .title = QT_TR_NOOP("transition"), .part = Part::Transition};
    case Thing::Parameter: return symbol("parameters", Sort::Parameter, Part::Parameter);
    case Thing::Variable: return symbol("variables", Sort::Variable, Part::Variable);
    case Thing::Input: return symbol("inputs", Sort::Input, Part::Input);
    case Thing::Action: return symbol("actions", Sort::Action, Part::Action);
    case Thing::Event: return symbol("events", Sort::Event, Part::Event);
    case Thing::Enum: return symbol("enums", Sort::Enum, Part::Enum);
    case Thing::EnumValue: return {"values", QT_TR_NOOP("value"), 1, ByLikeness, Sort::EnumValue};
    case Thing::Function: return symbol("functions", Sort::Function, Part::Function);
    case Thing::Curve: return symbol("curves", Sort::Curve, Part::Curve);
    case Thing::Argument: return {"", QT_TR_NOOP("value"), 1, ByPlace, Sort::ActionParameter};
    case Thing::Member: return {"each", QT_TR_NOOP("for each"), 1, ByPlace, Sort::Member};
    case Thing::Comment: return {"comments", QT_TR_NOOP("comment")};
    case Thing::Kind: return symbol("kinds", Sort::Kind);
    case Thing::Skill: return symbol("skills", Sort::Skill);
    case Thing::Item: return symbol("items", Sort::Item);
    case Thing::Scenario: return symbol("scenarios", Sort::Scenario);
    case Thing::Team: return symbol("teams", Sort::Team);
    case Thing::Relation: return {"diplomacy", QT_TR_NOOP("relation"), 2};
    case Thing::Piece: return symbol("pieces", Sort::Piece);
    case Thing::Wave: return {"waves", QT_TR_NOOP("wave"), 0, ByPlace};
    case Thing::WaveGroup: return {"groups", QT_TR_NOOP("group"), 0, ByPlace};
    case Thing::Terrain: return symbol("terrain", Sort::Terrain);
    case Thing::Layer: return {"layers", QT_TR_NOOP("layer"), 1};
    case Thing::Sheet: return {"sheets", QT_TR_NOOP("tile sheet"), 0, ByPlace};
    case Thing::Sprite: return {"sprites", QT_TR_NOOP("sprite")};
    case Thing::Test: return {"tests", QT_TR_NOOP("test"), 1};
    case Thing::Intervention: return {"interventions", QT_TR_NOOP("intervention")};
    case Thing::Expectation: return {"expectations", QT_TR_NOOP("expectation"), 0, ByPlace};
    case Thing::Sweep: return {"sweeps", QT_TR_NOOP("sweep"), 1};
    case Thing::Axis: return {"vary", QT_TR_NOOP("varied number"), 2};
    case Thing::Measure: return {"measures", QT_TR_NOOP("measure"), 1};
    case Thing::Acceptance: return {"accepted", QT_TR_NOOP("accepted warning")};
    case Thing::Export: return {"exports", QT_TR_NOOP("export"), 2};
    case Thing::Replay: return {"replay", QT_TR_NOOP("saved run"), 0, ByPlace};
    case Thing::Line: return {"", "", 1, ByPlace};
    case Thing::Entry: return {"", "", 1, Never};
    case Thing::UndeclaredEvent: break;
    }
    return symbol("", Sort::Event);
}

Thing thingIn(Thing parent, QLatin1StringView list) {
    if (list == u"parameters" && parent != Thing::Machine)
        return Thing::Argument;
    for (int number = 0; number <= static_cast<int>(Thing::UndeclaredEvent); ++number)
        if (list == QLatin1StringView(traitsOf(static_cast<Thing>(number)).list))
            return static_cast<Thing>(number);
    throw std::logic_error("A list of records is missing from Thing.");
}

} // namespace sandtable::diff
