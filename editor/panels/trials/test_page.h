#pragma once

#include "document/job.h"
#include "panels/live_panel.h"
#include "playback/playback.h"
#include "trials/testing.h"

class QLabel;

namespace sandtable::ui {

class Form;
class FormArea;
class Progress;

/// The document's scenario tests: edits them, runs them, and opens a failure in the debugger.
class TestPage : public LivePanel {
    Q_OBJECT

public:
    TestPage(OpenDocument& document, Playback& playback);

    /// Tests name their logs from its folder. Empty for a document that has not been saved.
    void setDocumentPath(const QString& path) { m_documentPath = path; }
    void runAll();
    /// Shows the test at this position.
    void choose(int test);
    /// Adds a test that the run comes to where it is now. False, with a message, if it cannot be one.
    bool addMoment();

signals:
    /// A run has been opened in the debugger.
    void opened();

protected:
    void refresh() override;

private:
    /// Null if the document has changed since the tests ran.
    const trials::TestResult* resultOf(int test) const;
    ScenarioTest testOfLog();
    void addList(Form& form);
    void addFailures(Form& form);
    void addCoverage(Form& form);
    void open(const trials::Failure& failure);

    OpenDocument& m_document;
    Playback& m_playback;
    FormArea* m_area;
    Progress* m_progress;
    QLabel* m_summary;
    QString m_documentPath;
    int m_chosen = 0;
    Document m_tested;
    std::optional<trials::TestReport> m_report;
    Job<trials::TestReport> m_job;
};

} // namespace sandtable::ui
