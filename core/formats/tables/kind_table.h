#pragma once

#include "formats/tables/table_columns.h"

namespace sandtable {

/// For UnitKind, Skill and ItemKind. The first column is the name.
template <class Record>
const std::vector<TableColumn<Record>>& columnsOf();
template <>
const std::vector<TableColumn<UnitKind>>& columnsOf();
template <>
const std::vector<TableColumn<Skill>>& columnsOf();
template <>
const std::vector<TableColumn<ItemKind>>& columnsOf();

/// Rows update the records of their names and add the others. With headings, columns may be in any order or missing.
/// Throws Error.
template <class Record>
void readKindTable(const QString& text, QList<Record>& records);
/// Tab-separated, for the clipboard.
template <class Record>
QString writeKindTable(const QList<Record>& records);

/// "gold 100, iron 50"
QString resourcesText(const Resources& resources);
std::optional<Resources> parseResources(const QString& text);

} // namespace sandtable
