#include "document/library_watcher.h"

#include "base/failure.h"
#include "base/fingerprint.h"
#include "base/lists.h"
#include "edits/library_parts.h"
#include "formats/libraries/library_paths.h"
#include "render/auto_layout.h"

#include <QFileInfo>

namespace sandtable::ui {
namespace {

/// With the ids that it had, which selections and breakpoints go by, and with a diagram.
Machine readyToShow(Machine machine, const Machine* earlier, layout::Graphviz& graphviz) {
    if (earlier)
        machine = edits::withIdsOf(*earlier, machine);
    if (!render::needsLayout(machine))
        return machine;
    if (earlier && !render::needsLayout(*earlier) && earlier->states == machine.states &&
        earlier->transitions == machine.transitions)
        machine.diagram = earlier->diagram;
    else // Without a layout its states are still drawn, in rows.
        attempt([&] { machine.diagram = render::layOut(machine, graphviz); });
    return machine;
}

Shelf readToShow(const QStringList& paths, const Shelf& earlier, const std::atomic<bool>& cancelled) {
    Shelf shelf = readShelf(paths, earlier.home);
    layout::Options options;
    options.cancelled = &cancelled;
    layout::Graphviz graphviz(options);
    for (auto library = shelf.libraries.begin(); library != shelf.libraries.end(); ++library) {
        const QList<Machine> known = earlier.libraries.value(library.key()).parts.machines;
        for (Machine& machine : library->parts.machines)
            machine = readyToShow(machine, findNamed(known, machine.name), graphviz);
    }
    return shelf;
}

/// A file or folder that is renamed, replaced or not there yet shows only in the folder around it. So these are all
/// that exist on the way up to one that holds the document too, or for an unsaved document the nearest two.
QStringList foldersAround(const QString& file, const QString& home) {
    QStringList folders;
    for (QString path = file; path != QFileInfo(path).path();) {
        path = QFileInfo(path).path();
        if (QFileInfo(path).isDir())
            folders << path;
        if (home.isEmpty() ? folders.size() == 2 : !folders.isEmpty() && home.startsWith(path + '/'))
            break;
    }
    return folders;
}

} // namespace

LibraryWatcher::LibraryWatcher(OpenDocument& document) : m_document(document) {
    m_pause.setSingleShot(true);
    m_pause.setInterval(100);
    connect(&m_pause, &QTimer::timeout, this, &LibraryWatcher::read);
    connect(&document, &OpenDocument::wasReset, this, &LibraryWatcher::startAfresh);
    connect(&document, &OpenDocument::shelved, this,
            [this] { m_home == m_document.shelf().home ? check() : startAfresh(); });
    document.onChange(Section::Libraries, this, [this] {
        if (!m_document.shelf().hasAllOf(m_document.value()))
            check();
    });
}

void LibraryWatcher::startAfresh() {
    m_reading.cancel();
    m_fetching.cancel();
    m_home = m_document.shelf().home;
    m_fingerprints.clear();
    watch({});
    check();
}

void LibraryWatcher::check() {
    if (!m_pause.isActive() && !(m_document.shelf().libraries.isEmpty() && m_document.value().libraries.isEmpty()))
        m_pause.start();
}

void LibraryWatcher::read() {
    if (m_reading.isRunning()) {
        check();
        return;
    }
    const Shelf& shelf = m_document.shelf();
    QStringList paths;
    for (const QString& entry : m_document.value().libraries)
        paths << libraryPath(entry, shelf.home);
    paths += shelf.libraries.keys();
    paths.removeDuplicates();
    QStringList files = paths;
    for (const Library& library : shelf.libraries)
        files += library.files;
    files.removeIf(isBuiltInLibrary);
    files.removeDuplicates();
    watch(files);
    m_reading.start(
        [=, known = m_fingerprints, isComplete = shelf.hasAllOf(m_document.value())](const auto& cancelled) {
            Reading reading;
            for (const QString& file : files)
                reading.fingerprints[file] = fingerprintOfFile(file);
            if (!isComplete || reading.fingerprints != known)
                reading.shelf = readToShow(paths, shelf, cancelled);
            return reading;
        },
        [this](const Reading& reading) { take(reading); },
        [this](const QString& cause) {
            emit m_document.messageWanted(tr("The libraries could not be read again. %1").arg(cause));
        });
}

void LibraryWatcher::take(const Reading& reading) {
    m_fingerprints = reading.fingerprints;
    if (!reading.shelf)
        return;
    const Document before = m_document.value();
    m_document.shelve(*reading.shelf);
    if (behavesAlike(before, m_document.value()))
        return;
    emit followed();
    const QStringList notices = libraryNotices(m_document.value());
    emit m_document.messageWanted(notices.value(0, tr("A library has changed, and the document has followed.")));
}

void LibraryWatcher::watch(const QStringList& files) {
    if (!m_files && files.isEmpty())
        return;
    if (!m_files) {
        m_files = new QFileSystemWatcher(this);
        connect(m_files, &QFileSystemWatcher::fileChanged, this, &LibraryWatcher::check);
        connect(m_files, &QFileSystemWatcher::directoryChanged, this, &LibraryWatcher::check);
    }
    // The watch on a file that has been replaced is one on the old file.
    if (const QStringList watched = m_files->files() + m_files->directories(); !watched.isEmpty())
        m_files->removePaths(watched);
    for (const QString& file : files) {
        for (const QString& folder : foldersAround(file, m_home))
            m_files->addPath(folder);
        if (QFileInfo(file).isFile())
            m_files->addPath(file);
    }
}

void LibraryWatcher::fetch(const QString& entry, const std::function<void()>& then) {
    const auto refuse = [=, this](const QString& cause) {
        emit m_document.messageWanted(tr("%1 cannot be used as a library. %2").arg(entry, cause));
    };
    const QString path = libraryPath(entry, m_document.shelf().home);
    m_fetching.start(
        [=, shelf = m_document.shelf()](const auto& cancelled) { return readToShow({path}, shelf, cancelled); },
        [=, this](const Shelf& shelf) {
            if (const QString failure = shelf.libraries[path].failure; !failure.isEmpty()) {
                refuse(failure);
            } else {
                m_document.shelve(shelf);
                then();
            }
        },
        refuse);
    m_fetching.waitBriefly();
}

} // namespace sandtable::ui
