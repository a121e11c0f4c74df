#pragma once

#include "analysis/proofs.h"
#include "document/job.h"
#include "document/open_document.h"

#include <QTimer>

namespace sandtable::ui {

/// Keeps the problems of an open document current, in the background: first its structure, then, once the edits
/// pause, what its conditions imply.
class Checker : public QObject {
    Q_OBJECT

public:
    explicit Checker(OpenDocument& document);

    const Findings& findings() const { return m_findings; }
    const std::vector<Problem>& problems() const { return m_findings.problems; }
    /// Whether the findings are still those of an earlier version.
    bool isBusy() const { return m_structure.isRunning(); }
    bool isProving() const { return m_pause.isActive() || m_proofs.isRunning(); }

signals:
    void changed();

private:
    void check();
    void take(const Findings& findings);
    void giveUp(Findings known, const QString& cause);

    OpenDocument& m_document;
    Document m_checked;
    Job<Findings> m_structure;
    Job<Findings> m_proofs;
    QTimer m_pause;
    Findings m_findings;
};

/// Selects what a problem is about.
void selectCulprit(OpenDocument& document, const Problem& problem);

} // namespace sandtable::ui
