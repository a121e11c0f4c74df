#pragma once

#include "document/job.h"
#include "document/open_document.h"
#include "edits/uses.h"
#include "panels/live_panel.h"

class QLabel;
class QTreeWidget;

namespace sandtable::ui {

/// Every place that names one thing. It follows the document's edits.
class UseList : public LivePanel {
    Q_OBJECT

public:
    explicit UseList(OpenDocument& document);

    void search(const edits::Symbol& symbol);
    bool isBusy() const { return m_job.isRunning(); }

signals:
    void chosen(const sandtable::edits::Location& location);

protected:
    void refresh() override;

private:
    void start(const std::function<edits::Uses(const Document&)>& find);
    void display(const std::optional<edits::Uses>& uses);
    QString summary() const;
    void choose();

    OpenDocument& m_document;
    QLabel* m_summary;
    QTreeWidget* m_list;
    std::optional<edits::Uses> m_uses;
    Document m_searched;
    Job<edits::Uses> m_job;
};

} // namespace sandtable::ui
