#pragma once

#include "document/open_document.h"
#include "document/worker.h"

namespace sandtable::ui {

/// Edits that have to look through a whole document, as for the uses of a name. In a large one they are worked out in
/// the background, and made in the order in which they were asked for.
class SlowEdits : public QObject {
    Q_OBJECT

public:
    /// Makes the edit, on the window's thread.
    using Finish = std::function<void()>;
    /// Runs on the other thread, so it must hold copies of all that it uses.
    using Prepare = std::function<Finish(const Document&)>;
    /// What an edit still makes sense in: only the document as it is now, or also one with the same machines.
    enum class Fits { ThisVersion, LaterVersions };

    explicit SlowEdits(OpenDocument& document);

    /// Nothing is done for a draft.
    void make(Fits fits, const Prepare& prepare);
    /// The version before the last edit, undo or reset.
    const Document& previous() const { return m_previous; }
    bool isBusy() const { return m_worker.has(Worker::all); }
    bool isLengthy() const { return m_worker.lengthy() != 0; }
    void cancel() { m_worker.drop(Worker::all); }
    /// Before the document is saved or closed.
    void finish() { m_worker.finish(); }

signals:
    void lengthyChanged();

private:
    void attemptEdit(const Document& asked, Fits fits, const Prepare& prepare);

    OpenDocument& m_document;
    Document m_previous;
    Document m_present;
    Worker m_worker;
};

} // namespace sandtable::ui
