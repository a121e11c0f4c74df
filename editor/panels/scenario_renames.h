#pragma once

#include "model/document.h"

/// Renames in the world's tables and on the map, which waves, graphs, kinds and items follow as well as machines.
/// Rows, pieces and scenarios are positions in their lists.
namespace sandtable::ui {

void renamePieceEverywhere(Document& document, int scenario, int piece, const QString& name);
void renameTeamEverywhere(Scenario& scenario, int team, const QString& name);
void renameKindEverywhere(Document& document, int row, const QString& name);
void renameSkill(Document& document, int row, const QString& name);
void renameItemKind(Document& document, int row, const QString& name);

} // namespace sandtable::ui
