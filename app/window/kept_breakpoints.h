#pragma once

#include "playback/playback.h"
#include "window/named_breakpoint.h"

namespace sandtable::ui {

class Files;

/// Keeps the playback's breakpoints through edits, undo and reloading, and in the user's settings for each file.
class KeptBreakpoints : public QObject {
public:
    KeptBreakpoints(OpenDocument& document, Playback& playback, const Files& files);

private:
    void catchUp();
    void restore();
    void followEdits();
    void revive(QList<debug::Breakpoint>& breakpoints, Matching matching);
    void take(const QList<debug::Breakpoint>& breakpoints);
    void store();

    OpenDocument& m_document;
    Playback& m_playback;
    const Files& m_files;
    /// Opening a file takes several signals, of which only the last tells which file it is.
    QTimer m_settling;
    bool m_wasReset = false;
    bool m_wasSaved = false;

    QString m_path;
    Document m_saved; ///< As the file has it. Its ids are those of the open document.
    Document m_seen;  ///< At the last catchUp(), as are the breakpoints.
    QList<debug::Breakpoint> m_breakpoints;
    QList<NamedBreakpoint> m_dormant; ///< Their state or transition is gone, and undo may bring it back.
    QList<NamedBreakpoint> m_stored;  ///< By the file's names, since unsaved renames may be discarded.
};

} // namespace sandtable::ui
