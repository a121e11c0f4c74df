#pragma once

#include <QStringList>

namespace sandtable::debug {

/// The members in a cell of a dry run's table: "Orc Troll", "Big orc, Troll", or "3" for three that are named after
/// the column. Throws Error.
QStringList readGroupCell(const QString& cell, const QString& heading, int line);

/// The one spelling of a group, which membersIn() reads back: names with spaces between them, in quotes if they hold
/// one.
QString groupText(const QStringList& members);
QStringList membersIn(const QString& group);

/// The same for spots, which may also be given by their coordinates: "(1, 2) (3, 4)".
QStringList readSpotsCell(const QString& cell, const QString& heading, int line);

} // namespace sandtable::debug
