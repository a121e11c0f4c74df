#pragma once

#include "model/scenario.h"

namespace sandtable {

/// One column of the table of unit kinds, as a spreadsheet shows it.
struct KindColumn {
    QString heading;
    QString help;
    std::function<QString(const UnitKind&)> get;
    /// Gives what is wrong with the text, or nothing once it is set.
    std::function<QString(UnitKind&, const QString&)> set;
};

const std::vector<KindColumn>& kindColumns();

/// Rows update the kinds of their names and add the others. With headings, columns may be in any order or missing.
/// Throws Error.
void readKindTable(const QString& text, QList<UnitKind>& kinds);
/// Tab-separated, for the clipboard.
QString writeKindTable(const QList<UnitKind>& kinds);

/// "gold 100, iron 50"
QString resourcesText(const Resources& resources);
std::optional<Resources> parseResources(const QString& text);

} // namespace sandtable
