#pragma once

#include "document/job.h"
#include "panels/live_panel.h"
#include "panels/trials/sweep_results.h"

class QLabel;
class QTabWidget;

namespace sandtable::ui {

class Form;
class FormArea;
class Progress;

/// The document's sweeps: sets them up and runs them.
class SweepPage : public LivePanel {
    Q_OBJECT

public:
    SweepPage(OpenDocument& document, Playback& playback);

    /// Shows the set-up of the sweep at this position.
    void choose(int sweep);

signals:
    /// A run has been opened in the debugger.
    void opened();

protected:
    void refresh() override;

private:
    void addList(Form& form);
    void run();

    OpenDocument& m_document;
    FormArea* m_area;
    SweepResults* m_results;
    QTabWidget* m_tabs;
    Progress* m_progress;
    int m_chosen = 0;
    Job<SweepOutcome> m_job;
};

} // namespace sandtable::ui
