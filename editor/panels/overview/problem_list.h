#pragma once

#include "document/checker.h"
#include "panels/live_panel.h"
#include "playback/witness_player.h"

class QLabel;
class QPushButton;
class QTreeWidget;

namespace sandtable::ui {

/// What is wrong with the document. A click selects the culprit, and offers what can be done about it.
class ProblemList : public LivePanel {
    Q_OBJECT

public:
    ProblemList(OpenDocument& document, Playback& playback, const Checker& checker);

signals:
    /// By its position among the conflicts of a merge.
    void conflictChosen(int conflict);

protected:
    void refresh() override;

private:
    struct Entry {
        std::optional<Problem> problem; ///< Nothing for a note.
        int acceptance = -1;            ///< Its position in the document.
    };

    void add(const Entry& entry, const QIcon& icon, const QString& place, const QString& text);
    /// Empty while the list is behind the document.
    Entry chosen() const;
    void choose();
    void offer();
    void chooseFix();
    void toggleAcceptance();

    OpenDocument& m_document;
    const Checker& m_checker;
    WitnessPlayer m_show;
    std::vector<Entry> m_entries;
    QTreeWidget* m_list;
    QLabel* m_none;
    QPushButton* m_declare;
    QPushButton* m_showMe;
    QPushButton* m_fix;
    QPushButton* m_accept;
    QLabel* m_status;
};

} // namespace sandtable::ui
