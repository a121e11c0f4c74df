#pragma once

#include "model/document.h"

/// Plays a document's scenarios in the preview, and in its whole export with the game in tests/data/exports/arena.ts.
/// The export is saved and loaded on the way.
namespace sandtable::test {

/// "lua5.1", "luajit", "lua5.4", "node", "g++", "mono", "dotnet" and "godot4".
QStringList arenaRuntimes();
/// Otherwise its test is to be skipped.
bool hasArenaRuntime(const QString& runtime);

/// A line for each change of state, action with its arguments, message, and unit of a wave.
QStringList playInPreview(const Document& document);
/// The same; or what the compiler or interpreter had against it.
QStringList playInExport(const Document& document, const QString& runtime);
/// The same with the recorder, whose lines come after "log|", and without saving. Each scenario is played twice: first
/// with a log from its start and `tuning` after a few ticks, and then with a ring from there on.
QStringList recordInExport(const Document& document, const QString& runtime, const QString& tuning);
/// The first line that differs by more than the rounding of positions to 32 bits, with those before it. Empty if none
/// does.
QString firstDifference(QStringList preview, QStringList exported);

/// Open ground. `wall` is the column of one from top to bottom.
Map arenaMap(int width, int height, int wall = -1);

} // namespace sandtable::test
