#pragma once

#include "panels/compare/version_comparison.h"
#include "panels/live_panel.h"

class QAction;
class QLabel;
class QStackedWidget;
class QTreeWidget;
class QTreeWidgetItem;

namespace sandtable::ui {

class Playback;

/// Lists how the document differs from another version, and takes changes back.
class ComparePanel : public LivePanel {
    Q_OBJECT

public:
    ComparePanel(OpenDocument& document, Playback& playback, VersionComparison& comparison);

    /// The commands that begin a comparison, to be offered while there is none.
    void offer(const QList<QAction*>& beginnings);
    /// Its own, for a menu.
    QList<QAction*> commands() const { return {m_takeBack, m_takeBackAll, m_end}; }
    /// Selects their rows, and goes nowhere.
    void pointAt(const QList<int>& changes);

signals:
    /// By its position.
    void chosen(int change);

protected:
    void refresh() override;

private:
    QWidget* makeChangesPage();
    void fillList();
    void updateCommands();
    QString summary() const;
    QList<int> selectedChanges() const;
    void choose(const QTreeWidgetItem* row);

    VersionComparison& m_comparison;
    QList<diff::Change> m_listed;
    QAction* m_takeBack;
    QAction* m_takeBackAll;
    QAction* m_end;
    QStackedWidget* m_pages;
    QWidget* m_invitation;
    QLabel* m_summary;
    QTreeWidget* m_list;
    QLabel* m_none;
};

} // namespace sandtable::ui
