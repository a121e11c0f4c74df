#pragma once

#include "model/document.h"

namespace sandtable::test {

/// What a real Lua records when `game` is run with the export of the document's first machine as its argument.
QByteArray logOfLuaGame(const Document& document, const QByteArray& game);
/// Of tests/data/games/goblins.lua.
QByteArray goblinsLog();
/// The example, with `part` of each of the monster's expressions replaced.
Document monsterWith(const QString& part, const QString& replacement);

} // namespace sandtable::test
