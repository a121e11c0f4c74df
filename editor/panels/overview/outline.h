#pragma once

#include "document/open_document.h"
#include "panels/live_panel.h"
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
    struct Entry {
        int depth = 0;
        QString text;
        QString icon;
        std::optional<Selection> selects; ///< Only its subject's half counts.
        QString table;
        bool isOpen = false; ///< Until the user says otherwise.

        bool operator==(const Entry&) const = default;
    };

    /// `additions` is the menu of its plus button.
    Outline(OpenDocument& document, QMenu* additions);

    /// For its context menu.
    void offer(const QList<QAction*>& commands);
    void find();
    void cut();
    void copy() override;
    void removeSelected() override;

protected:
    void refresh() override;

private:
    /// Headings and tables do not count.
    bool hasSelection() const;
    void fill();
    void showSelection();
    void choose();
    void chooseNextMatch();

    OpenDocument& m_document;
    QLineEdit* m_search;
    QTreeWidget* m_tree;
    std::vector<Entry> m_entries;
    std::vector<QTreeWidgetItem*> m_items;
    QHash<QString, bool> m_expanded;
};

} // namespace sandtable::ui
