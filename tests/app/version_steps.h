#pragma once

#include "app/menu_steps.h"
#include "support/versions.h"

#include <QLabel>
#include <QTreeWidget>

namespace sandtable::test {

inline QString labelText(Designer& designer, const QString& name) {
    return designer.the<QLabel>(name).text();
}

/// Without those that are headings.
inline QStringList rowsOf(Designer& designer, const QString& list) {
    QStringList rows;
    for (QTreeWidgetItemIterator row(&designer.the<QTreeWidget>(list), QTreeWidgetItemIterator::NoChildren); *row;
         ++row)
        rows << (*row)->text(0);
    return rows;
}

inline void clickRow(Designer& designer, const QString& list, const QString& start,
                     Qt::KeyboardModifiers modifiers = {}, int column = 0) {
    auto& rows = designer.the<QTreeWidget>(list);
    const QTreeWidgetItem* row = rows.findItems(start, Qt::MatchStartsWith | Qt::MatchRecursive, column).value(0);
    if (!row)
        qFatal("No row of %s begins with %s", qPrintable(rowsOf(designer, list).join('|')), qPrintable(start));
    rows.scrollToItem(row);
    QTest::mouseClick(rows.viewport(), Qt::LeftButton, modifiers, QPoint(60, rows.visualItemRect(row).center().y()));
    designer.settle();
}

} // namespace sandtable::test
