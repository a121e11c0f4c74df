#pragma once

#include "document/job.h"
#include "document/open_document.h"
#include "engine/problem.h"

namespace sandtable::ui {

/// Keeps the problems of an open document current, in the background.
class Checker : public QObject {
    Q_OBJECT

public:
    explicit Checker(OpenDocument& document);

    const std::vector<Problem>& problems() const { return m_problems; }
    bool isBusy() const { return m_job.isRunning(); }

signals:
    void changed();

private:
    void check();

    OpenDocument& m_document;
    Document m_checked;
    Job<std::vector<Problem>> m_job;
    std::vector<Problem> m_problems;
};

/// Selects what a problem is about.
void selectCulprit(OpenDocument& document, const Problem& problem);

} // namespace sandtable::ui
