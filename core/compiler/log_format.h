#pragma once

#include "expr/syntax.h"

#include <array>

/// What the recorder in an export and the reader of its logs agree on. docs/log-format.md describes the lines.
namespace sandtable::logs {

inline constexpr int formatVersion = 1;
inline constexpr QStringView suffix = u"sandlog";

/// What an entry says. The comments list its values.
enum class Kind : std::uint8_t {
    Input,     ///< the answer
    Sensor,    ///< arguments, the answer
    Locate,    ///< a unit or army, its position
    Random,    ///< the number
    Shared,    ///< the answer
    Holders,   ///< what is claimed, the answer; its name is the scope
    Previewed, ///< nothing; the host has left the input or action to its preview
    Action,    ///< arguments
    Order,     ///< arguments
    Share,     ///< the value
    Send,      ///< the event's values
    Set,       ///< what the game has put into a variable or parameter, named by its key
    Change,    ///< the state that was left, the one that was entered
    Result,    ///< a variable after the think, named by its key
    State,     ///< in a snapshot: an active state
    Memory,    ///< in a snapshot: a slot, named by its key
    Think,     ///< nothing; what stands before it came before the think
    Place,     ///< x, y
};

/// Of the kinds that a snapshot declares, in their order.
inline constexpr std::array kindNames{"input",     "sensor", "locate", "random", "shared", "holders",
                                      "previewed", "action", "order",  "share",  "send",   "set",
                                      "change",    "result", "state",  "memory"};

inline bool isQuestion(Kind kind) {
    return kind == Kind::Input || kind == Kind::Sensor || kind == Kind::Locate || kind == Kind::Random ||
           kind == Kind::Shared || kind == Kind::Holders || kind == Kind::Previewed;
}

inline bool isEffect(Kind kind) {
    return kind == Kind::Action || kind == Kind::Order || kind == Kind::Share;
}

/// A word lists the types of its values by these.
inline char letterOf(expr::Type type) {
    switch (type.base) {
    case expr::Base::Bool: return 'b';
    case expr::Base::Number: return 'n';
    case expr::Base::Position: return 'p';
    case expr::Base::Unit:
    case expr::Base::Army: return 'u';
    case expr::Base::Group: return 'g';
    case expr::Base::Spots: return 's';
    case expr::Base::Text:
    case expr::Base::Enum:
    case expr::Base::Unknown:
    case expr::Base::Nothing: break;
    }
    return 't';
}

/// "sensor un distanceTo"
inline QString wordText(Kind kind, const QString& letters, const QString& name) {
    return QStringList{kindNames[static_cast<int>(kind)], letters, name}.join(' ');
}

} // namespace sandtable::logs
