#pragma once

#include "panels/live_panel.h"
#include "panels/overview/outline_entries.h"
#include "widgets/editable.h"

class QLineEdit;
class QMenu;
class QTreeWidget;
class QTreeWidgetItem;

namespace sandtable::ui {

/// Everything in the document as a tree, with a field to find things in it.
class Outline : public LivePanel, public Editable {
    Q_OBJECT

public:
    using Entry = OutlineEntry;

    /// `additions` is the menu of its plus button.
    Outline(OpenDocument& document, QMenu* additions);

    void find();
    void cut();
    void copy() override;
    void paste() override;
    void duplicate() override;
    void removeSelected() override;

signals:
    /// A context menu at this point of the screen, for a row that has just been selected or for the space below them.
    void menuWanted(QPoint at, const sandtable::ui::Outline::Entry& row);

protected:
    void refresh() override;

private:
    /// Headings and tables do not count.
    bool hasSelection() const;
    void fill(std::vector<Entry> entries);
    void remember(const QTreeWidgetItem* item);
    void showSelection();
    void choose();
    void chooseNextMatch();
    void askForMenu(QPoint pixel);

    OpenDocument& m_document;
    QLineEdit* m_search;
    QTreeWidget* m_tree;
    std::vector<Entry> m_entries;
    std::vector<QTreeWidgetItem*> m_items;
    QHash<QString, bool> m_expanded;
};

} // namespace sandtable::ui
