#pragma once

#include "edits/symbol.h"

namespace sandtable::diff {

/// What a node of a Tree stands for.
enum class Thing {
    Document,
    Machine,
    State,
    Transition,
    Parameter,
    Variable,
    Input,
    Action,
    Event,
    Enum,
    EnumValue,
    Function,
    Curve,
    Argument, ///< What an action, an event or a function takes.
    Member,   ///< The `each` of a rule or a query.
    Comment,
    Kind,
    Skill,
    Item,
    Scenario,
    Team,
    Relation,
    Piece,
    Wave,
    WaveGroup,
    Terrain,
    Layer,
    Sheet,
    Sprite,
    Test,
    Intervention,
    Expectation,
    Sweep,
    Axis,
    Measure,
    Acceptance,
    Export,
    Replay,
    Line,            ///< One text of a list, such as a statement.
    Entry,           ///< A value by its name, such as a piece's for a parameter.
    UndeclaredEvent, ///< Has no place in the file, but can be renamed.
};

/// How a thing is found again once neither its key nor its contents are the same.
enum class Finding {
    Never,
    ByLikeness,
    ByPlace, ///< By likeness, or else as what stands where it stood.
};

struct ThingTraits {
    const char* list = "";  ///< The key under which it stands in a file.
    const char* title = ""; ///< Not yet translated.
    int keyFields = 0;      ///< How many of its first fields identify it. A single one is its name.
    Finding finding = Finding::ByLikeness;
    std::optional<edits::Sort> sort; ///< If other things refer to it by name.
    std::optional<Part> part;
};

ThingTraits traitsOf(Thing thing);

/// What the records are that stand in this list of a parent.
Thing thingIn(Thing parent, QLatin1StringView list);

/// Whether a designer sees it as a setting of its parent, and not as a thing of its own.
inline bool isDetail(Thing thing) {
    return thing == Thing::Line || thing == Thing::Entry || thing == Thing::Member;
}

} // namespace sandtable::diff
