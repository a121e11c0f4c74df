#pragma once

#include "panels/compare/open_conflicts.h"
#include "panels/live_panel.h"

class QPushButton;
class QStackedWidget;
class QTreeWidget;

namespace sandtable::ui {

/// The conflicts of a merge, with the two sides of one next to each other.
class ConflictPage : public LivePanel {
    Q_OBJECT

public:
    explicit ConflictPage(OpenDocument& document);

    const OpenConflicts& conflicts() const { return m_conflicts; }
    bool isBusy() const { return m_conflicts.isBusy() || m_ours->isBusy() || m_theirs->isBusy(); }
    /// Its own, for a menu. They work while it is shown.
    QList<QAction*> commands() const { return {m_keep, m_take, m_keepAll, m_takeAll}; }
    /// By its position. It is also selected in the document, where it can be edited.
    void choose(int conflict);
    /// To tell what is left to do once all is settled.
    void setFileName(const QString& name);

signals:
    void saveWanted();
    /// The chosen one is selected in the document.
    void editWanted(const sandtable::diff::Place& place);

protected:
    void refresh() override;
    void hideEvent(QHideEvent* event) override;

private:
    QAction* settling(const QString& title, const QString& help, diff::Side side, bool isForAll);
    QWidget* makeSettlingPage();
    QWidget* makeSettledPage();
    int chosen() const;
    void fillList();
    void showChosen();
    void showNextStep();
    void selectChosen();
    void updateCommands();

    OpenDocument& m_document;
    OpenConflicts m_conflicts{m_document};
    QStringList m_listed;
    QString m_fileName;
    QAction* m_keep;
    QAction* m_take;
    QAction* m_keepAll;
    QAction* m_takeAll;
    QStackedWidget* m_pages;
    QLabel* m_count;
    QTreeWidget* m_list;
    ConflictSide* m_ours;
    ConflictSide* m_theirs;
    QPushButton* m_edit;
    QLabel* m_nextStep;
    QLabel* m_command;
    QPushButton* m_save;
};

} // namespace sandtable::ui
