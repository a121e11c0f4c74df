#pragma once

#include "debug/log/log.h"

/// How a log's values and entries are written for people.
namespace sandtable::logs {

/// A position, unit, army, group or list of spots.
QString thingText(const Log& log, Value value, expr::Base type);
/// Numbers keep all their digits, since the last may be what differs.
QString exactTextOf(const Log& log, char letter, Value value);
/// Its name with so many of its values: "distanceTo(Bo)".
QString callText(const Log& log, const Entry& entry, int arguments);
/// "distanceTo(Bo) = 4", "Say("hello")" or "Patrol → Attack"
QString entryText(const Log& log, const Entry& entry);

} // namespace sandtable::logs
