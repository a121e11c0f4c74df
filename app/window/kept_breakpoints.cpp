#include "window/kept_breakpoints.h"

#include "window/files.h"

#include <QCryptographicHash>
#include <QSettings>

namespace sandtable::ui {
namespace {

using debug::Breakpoint;

/// A path has slashes, which would make groups of a key.
QString breakpointsKey(const QString& path) {
    const QString file = QFileInfo(path).canonicalFilePath();
    return "breakpoints/" +
           QCryptographicHash::hash((file.isEmpty() ? path : file).toUtf8(), QCryptographicHash::Sha256)
               .left(16)
               .toHex();
}

QList<NamedBreakpoint> loadBreakpoints(const QString& path) {
    QList<NamedBreakpoint> all;
    for (const QVariant& entry : path.isEmpty() ? QVariantList() : QSettings().value(breakpointsKey(path)).toList())
        all << NamedBreakpoint::fromSettings(entry.toMap());
    return all;
}

void saveBreakpoints(const QString& path, const QList<NamedBreakpoint>& all) {
    QVariantList entries;
    for (const NamedBreakpoint& one : all)
        entries << one.toSettings();
    if (entries.isEmpty())
        QSettings().remove(breakpointsKey(path));
    else
        QSettings().setValue(breakpointsKey(path), entries);
}

} // namespace

KeptBreakpoints::KeptBreakpoints(OpenDocument& document, Playback& playback, const Files& files)
    : m_document(document), m_playback(playback), m_files(files), m_saved(document.value()), m_seen(m_saved) {
    m_settling.setSingleShot(true);
    connect(&m_settling, &QTimer::timeout, this, &KeptBreakpoints::catchUp);
    document.onChange(Section::Logic, this, [this] { m_settling.start(); });
    connect(&document, &OpenDocument::wasReset, this, [this] {
        m_wasReset = true;
        m_settling.start();
    });
    connect(&files, &Files::changed, this, [this] {
        m_wasSaved = true;
        m_settling.start();
    });
    connect(&playback, &Playback::advanced, this, [this] {
        if (m_playback.breakpoints() != m_breakpoints && !m_settling.isActive())
            m_settling.start();
    });
}

void KeptBreakpoints::catchUp() {
    const bool wasSaved = std::exchange(m_wasSaved, false);
    if (std::exchange(m_wasReset, false)) {
        restore();
        return;
    }
    if (wasSaved)
        m_saved = m_document.value();
    followEdits();
    store();
}

/// Ids mean other things now.
void KeptBreakpoints::restore() {
    if (std::exchange(m_path, m_files.path()) != m_files.path() || m_path.isEmpty()) {
        m_dormant = m_stored = loadBreakpoints(m_path);
    } else {
        // Undoing a reload brings back the names from before it.
        for (const Breakpoint& breakpoint : std::as_const(m_breakpoints))
            if (const auto one = named(breakpoint, m_seen, nullptr);
                one && breakpoint.on != Breakpoint::On::Condition && breakpoint.agent == engine::none)
                m_dormant << *one;
        m_dormant = m_stored + m_dormant;
    }
    m_saved = m_document.value();
    QList<Breakpoint> breakpoints = m_playback.breakpoints();
    revive(breakpoints, Matching::ByTriggerOrPosition);
    take(breakpoints);
}

void KeptBreakpoints::followEdits() {
    QList<Breakpoint> breakpoints;
    for (const Breakpoint& breakpoint : m_playback.breakpoints()) {
        if (named(breakpoint, m_document.value(), nullptr))
            breakpoints << followingRenames(breakpoint, m_seen, m_document.value());
        else if (const auto gone = named(breakpoint, m_seen, m_playback.debuggee()))
            m_dormant << *gone;
    }
    revive(breakpoints, Matching::ByTrigger);
    take(breakpoints);
}

void KeptBreakpoints::revive(QList<Breakpoint>& breakpoints, Matching matching) {
    for (const NamedBreakpoint& one : std::exchange(m_dormant, {})) {
        const std::optional<Breakpoint> found = resolved(one, m_document.value(), m_playback.debuggee(), matching);
        if (!found && !m_dormant.contains(one))
            m_dormant << one;
        else if (found && !breakpoints.contains(*found))
            breakpoints << *found;
    }
}

void KeptBreakpoints::take(const QList<Breakpoint>& breakpoints) {
    m_seen = m_document.value();
    m_breakpoints = breakpoints;
    if (breakpoints != m_playback.breakpoints())
        m_playback.setBreakpoints(breakpoints);
}

void KeptBreakpoints::store() {
    const sim::Debuggee* run = m_playback.debuggee();
    QList<NamedBreakpoint> all;
    for (const Breakpoint& breakpoint : std::as_const(m_breakpoints)) {
        const auto asSaved = named(followingRenames(breakpoint, m_seen, m_saved), m_saved, run);
        all << (asSaved ? asSaved : named(breakpoint, m_seen, run)).value();
    }
    for (const NamedBreakpoint& one : std::as_const(m_dormant))
        if (!all.contains(one) && resolved(one, m_saved, run, Matching::ByTrigger))
            all << one;
    const bool hasMoved = std::exchange(m_path, m_files.path()) != m_files.path();
    if ((std::exchange(m_stored, all) != all || hasMoved) && !m_path.isEmpty())
        saveBreakpoints(m_path, all);
}

} // namespace sandtable::ui
