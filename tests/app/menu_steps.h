#pragma once

#include "app/designer.h"

#include <QApplication>
#include <QMenuBar>
#include <QTest>
#include <QTreeView>

namespace sandtable::test {

/// Goes with the keys through the menu that `open` brings up, or closes it if there are no `entries`. Gives what it
/// offered, which is nothing if no menu came up.
inline QStringList inMenu(Designer& designer, const std::function<void()>& open, const QStringList& entries = {}) {
    const auto textOf = [](const QAction* action) { return action ? action->text().remove('&') : QString(); };
    QStringList offered;
    QTimer poll;
    QObject::connect(&poll, &QTimer::timeout, [&] {
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        if (!menu)
            return;
        poll.stop();
        for (const QAction* action : menu->actions())
            if (!action->isSeparator())
                offered << textOf(action);
        for (const QString& entry : entries) {
            auto& shown = dynamic_cast<QMenu&>(*QApplication::activePopupWidget());
            for (int step = 0; textOf(shown.activeAction()) != entry; ++step) {
                if (step > shown.actions().size())
                    qFatal("No menu entry is called %s", qPrintable(entry));
                QTest::keyClick(&shown, Qt::Key_Down);
            }
            QTest::keyClick(&shown, Qt::Key_Return);
        }
        if (entries.isEmpty())
            QTest::keyClick(menu, Qt::Key_Escape);
    });
    poll.start(1);
    open();
    // In newer Qt, a button that opens a menu does not wait for it to close.
    designer.waitUntil([&] { return !poll.isActive() || !qobject_cast<QMenu*>(QApplication::activePopupWidget()); });
    designer.settle();
    return offered;
}

/// Opens a menu of the bar with Alt and its key, and goes on as inMenu() does.
inline QStringList inMenuBar(Designer& designer, Qt::Key key, const QStringList& entries) {
    const auto open = [&] {
        QTest::keyClick(designer.window.menuBar(), key, Qt::AltModifier);
        designer.waitUntil([] { return !QApplication::activePopupWidget(); });
    };
    return inMenu(designer, open, entries);
}

/// Of the outline.
inline QPoint pointOfRow(Designer& designer, const QString& start) {
    auto& tree = designer.the<QTreeView>("Outline");
    tree.expandAll();
    const QModelIndex row = tree.model()
                                ->match(tree.model()->index(0, 0), Qt::DisplayRole, start, 1,
                                        Qt::MatchStartsWith | Qt::MatchCaseSensitive | Qt::MatchRecursive)
                                .value(0);
    if (!row.isValid())
        qFatal("No row begins with %s", qPrintable(start));
    tree.scrollTo(row);
    return tree.viewport()->mapTo(&designer.window, tree.visualRect(row).center());
}

inline void clickRow(Designer& designer, const QString& start, Qt::KeyboardModifiers modifiers = {}) {
    QTest::mouseClick(designer.window.windowHandle(), Qt::LeftButton, modifiers, pointOfRow(designer, start));
    designer.settle();
}

inline QStringList menuOfRow(Designer& designer, const QString& start, const QStringList& entries = {}) {
    const QPoint at = pointOfRow(designer, start);
    QCursor::setPos(designer.window.mapToGlobal(at));
    return inMenu(
        designer, [&] { QTest::mouseClick(designer.window.windowHandle(), Qt::RightButton, {}, at); }, entries);
}

} // namespace sandtable::test
