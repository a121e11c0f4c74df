#pragma once

#include "document/job.h"
#include "document/open_document.h"
#include "render/versions/machine_changes.h"

namespace sandtable::ui {

/// What the open document is compared with.
struct OtherVersion {
    QString title; ///< To follow "from": "the saved file".
    Document document;
    QString file; ///< From where the paths of its libraries start.
};

/// Reads it, on another thread, for comparing with the document in the file `home`. Throws Error.
OtherVersion versionInFile(const QString& path, const QString& title, const QString& home);

/// How the open document differs from another version. It follows the edits, until another document is opened.
class VersionComparison : public QObject {
    Q_OBJECT

public:
    explicit VersionComparison(OpenDocument& document);

    /// `read` runs on another thread. If it throws, the user is told, and any comparison before goes on.
    void begin(const std::function<OtherVersion()>& read);
    void end();
    bool isActive() const { return m_other || m_reading.isRunning(); }
    bool isBusy() const { return m_reading.isRunning() || m_comparing.isRunning(); }
    bool isReading() const { return m_reading.isRunning(); }

    QString title() const { return m_other ? m_other->title : QString(); }
    /// While it is busy, of an earlier state of the document.
    const std::optional<diff::Difference>& difference() const { return m_result.difference; }
    QList<diff::Change> changes() const { return difference() ? difference()->changes() : QList<diff::Change>(); }
    const render::DiagramChanges& marks() const { return m_result.marks; }

    /// One undo step.
    void takeBack(const QList<int>& changes);

signals:
    void changed();

private:
    struct Result {
        std::optional<diff::Difference> difference;
        render::DiagramChanges marks;
    };

    void compare();

    OpenDocument& m_document;
    std::optional<OtherVersion> m_other;
    Result m_result;
    Job<OtherVersion> m_reading;
    Job<Result> m_comparing;
};

} // namespace sandtable::ui
