#pragma once

#include "document/job.h"
#include "document/open_document.h"

#include <QDateTime>
#include <QLockFile>
#include <QTemporaryDir>
#include <QTimer>

namespace sandtable::ui {

/// The file that a document belongs to.
struct Origin {
    QString path;           ///< Empty for a document that has never been saved.
    QByteArray fingerprint; ///< Of what was last read from it or written to it. Empty if that is not known.
};

/// Unsaved work that a program which has since died left behind.
struct Leftover {
    QString copy; ///< A document file.
    Origin origin;
    QDateTime time;
    QString host; ///< Another computer that shares the folder, where the program may yet be running.
};

/// Keeps a copy of unsaved work in the user's data folder, some two seconds behind. What is still being typed in a
/// field of `window` counts as work.
class Recovery : public QObject {
    Q_OBJECT

public:
    Recovery(OpenDocument& document, const QWidget& window);
    ~Recovery() override;

    void setOrigin(const Origin& origin);

    /// Starts on a new copy if one is due, as a timer does by itself.
    void catchUp();
    bool isBusy() const { return m_job.isRunning(); }
    /// For a document that has just been opened from this copy, which becomes its own. The origin is the same.
    void takeOver(const QString& copy);

    static QList<Leftover> leftovers();
    static void discard(const QString& copy);

private:
    void forget();
    void moveIn(const QString& copy);
    void complain(const QString& cause);

    OpenDocument& m_document;
    const QWidget& m_window;
    QString m_copy;
    Origin m_origin;
    std::optional<Document> m_copied; ///< What the copy holds, or is about to.
    QString m_complaint;              ///< Why the last attempt failed.
    QLockFile m_lock;
    QTimer m_timer;
    Job<std::shared_ptr<QTemporaryDir>> m_job;
};

} // namespace sandtable::ui
