#include "window/command_palette.h"

#include "widgets/look.h"

#include <QApplication>
#include <QDialog>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenuBar>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace sandtable::ui {
namespace {

class CommandPalette : public QDialog {
public:
    explicit CommandPalette(QMenuBar& menus)
        : QDialog(menus.window()), m_search(new QLineEdit), m_list(new QTreeWidget) {
        setWindowTitle(QMenuBar::tr("Commands"));
        resize(560, 380);
        m_search->setPlaceholderText(QMenuBar::tr("Type part of a command's name"));
        m_search->setAccessibleName(windowTitle());
        m_list->setColumnCount(2);
        m_list->setHeaderHidden(true);
        m_list->setRootIsDecorated(false);
        m_list->setFocusPolicy(Qt::NoFocus);
        m_list->setColumnWidth(0, 400);
        auto* layout = new QVBoxLayout(this);
        layout->addWidget(m_search);
        layout->addWidget(m_list);
        for (const QAction* menu : menus.actions())
            addAllOf(menu->iconText(), *menu->menu());
        connect(m_search, &QLineEdit::textChanged, this, [this] { filter(); });
        connect(m_search, &QLineEdit::returnPressed, this, &QDialog::accept);
        connect(m_list, &QTreeWidget::itemClicked, this, &QDialog::accept);
        filter();
    }

    QAction* chosen() const { return m_actions.value(m_list->currentIndex().row()); }

protected:
    void keyPressEvent(QKeyEvent* event) override {
        if (event->key() != Qt::Key_Up && event->key() != Qt::Key_Down)
            QDialog::keyPressEvent(event);
        else if (QTreeWidgetItem* next = event->key() == Qt::Key_Up ? m_list->itemAbove(m_list->currentItem())
                                                                    : m_list->itemBelow(m_list->currentItem()))
            m_list->setCurrentItem(next);
    }

private:
    void addAllOf(const QString& title, QMenu& menu) {
        // Some are filled only then.
        emit menu.aboutToShow();
        for (QAction* action : menu.actions()) {
            if (action->menu())
                addAllOf(title + ": " + action->iconText(), *action->menu());
            else if (!action->isSeparator() && action->isEnabled())
                add(title, action);
        }
    }

    void add(const QString& menu, QAction* action) {
        auto* item = new QTreeWidgetItem(
            m_list, {menu + ": " + action->iconText(), action->shortcut().toString(QKeySequence::NativeText)});
        item->setIcon(0, action->icon());
        item->setForeground(1, theme().muted);
        m_actions << action;
    }

    void filter() {
        const QStringList words = m_search->text().split(' ', Qt::SkipEmptyParts);
        QTreeWidgetItem* best = nullptr;
        for (int row = 0; row < m_list->topLevelItemCount(); ++row) {
            QTreeWidgetItem* item = m_list->topLevelItem(row);
            item->setHidden(!std::ranges::all_of(
                words, [&](const QString& word) { return item->text(0).contains(word, Qt::CaseInsensitive); }));
            if (!item->isHidden() && (!best || (!words.isEmpty() && item->text(0).size() < best->text(0).size())))
                best = item;
        }
        m_list->setCurrentItem(best);
    }

    QLineEdit* m_search;
    QTreeWidget* m_list;
    QList<QAction*> m_actions;
};

} // namespace

void showCommandPalette(QMenuBar& menus) {
    CommandPalette palette(menus);
    if (palette.exec() != QDialog::Accepted || !palette.chosen())
        return;
    // The command acts on the view that has the focus, so that must be back first. activateWindow() only asks for it.
    QT_IGNORE_DEPRECATIONS(QApplication::setActiveWindow(menus.window());)
    palette.chosen()->trigger();
}

} // namespace sandtable::ui
