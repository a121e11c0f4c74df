#pragma once

#include "document/job.h"
#include "document/open_document.h"
#include "formats/libraries/shelf.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace sandtable::ui {

/// Keeps an open document's shelf as the libraries are on disk, with a layout for machines that have none. It reads in
/// the background. A library that the document no longer lists is followed too, since undo can bring it back.
class LibraryWatcher : public QObject {
    Q_OBJECT

public:
    explicit LibraryWatcher(OpenDocument& document);

    /// Looks for changes soon. Some file systems report none.
    void check();
    /// Puts a library on the shelf before the document lists it. `then` follows unless the file cannot be read.
    void fetch(const QString& entry, const std::function<void()>& then);
    bool isBusy() const { return m_pause.isActive() || m_reading.isRunning() || m_fetching.isRunning(); }

signals:
    /// The document has taken over a change that makes a difference to how it runs.
    void followed();

private:
    using Fingerprints = QHash<QString, QByteArray>;

    struct Reading {
        Fingerprints fingerprints;  ///< Taken before the files were read, so that no change is missed.
        std::optional<Shelf> shelf; ///< Nothing if they are as they were.
    };

    void startAfresh();
    void read();
    void take(const Reading& reading);
    void watch(const QStringList& files);

    OpenDocument& m_document;
    QString m_home;
    Fingerprints m_fingerprints;
    QFileSystemWatcher* m_files = nullptr; ///< Made when it is needed, since the system has only so many.
    QTimer m_pause;                        ///< Lets a program finish writing.
    Job<Reading> m_reading;
    Job<Shelf> m_fetching;
};

} // namespace sandtable::ui
