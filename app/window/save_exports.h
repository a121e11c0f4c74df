#pragma once

#include "model/document.h"

#include <QObject>

#include <future>

namespace sandtable::ui {

/// Writes the exports that a document keeps current, on another thread, since a large one takes seconds. Unlike a Job's
/// work this is never dropped: saves are exported in their order, and the destructor waits for the last.
class SaveExports : public QObject {
    Q_OBJECT

public:
    /// Paths are taken from `folder`.
    void write(const Document& document, const QList<ExportTarget>& targets, const QString& folder);
    bool isBusy() const { return m_waiting > 0; }

signals:
    void failed(const QStringList& causes);
    /// All is written, after the save before had failed.
    void recovered();

private:
    void finish(const QStringList& failures);

    int m_waiting = 0;
    bool m_hasFailed = false;
    std::shared_future<void> m_last;
};

} // namespace sandtable::ui
