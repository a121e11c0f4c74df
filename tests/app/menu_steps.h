#pragma once

#include "app/designer.h"

#include <QApplication>
#include <QMenu>
#include <QTest>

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
    designer.settle();
    return offered;
}

} // namespace sandtable::test
