#pragma once

#include "diff/conflicts.h"
#include "document/job.h"
#include "document/open_document.h"
#include "panels/compare/conflict_side.h"

namespace sandtable::ui {

/// What a merge has left to settle in the open document. It follows the edits.
class OpenConflicts : public QObject {
    Q_OBJECT

public:
    explicit OpenConflicts(OpenDocument& document);

    /// As the changes from ours to theirs.
    QList<diff::Change> list() const { return m_found ? m_found->conflicts.changes() : QList<diff::Change>(); }
    bool isBusy() const { return m_job.isRunning(); }

    /// As it is in the document by now.
    Answer ours(int conflict) const;
    Answer theirs(int conflict) const;
    /// Whether the designer has made ours a third answer.
    bool isEdited(int conflict) const { return editOf(conflict) >= 0; }
    diff::Place placeInDocument(int conflict) const;

    /// One undo step.
    void settle(const QList<int>& conflicts, diff::Side side);

signals:
    void changed();

private:
    struct Found {
        diff::Difference conflicts;
        diff::Difference edits; ///< From ours to the document.
        render::DiagramChanges oursMarks;
        render::DiagramChanges theirsMarks;
        render::DiagramChanges editMarks;
    };

    void find();
    Document withMap(Document side, const diff::Place& place) const;
    /// Its position among the edits, or -1.
    int editOf(int conflict) const;

    OpenDocument& m_document;
    std::optional<Found> m_found;
    Job<std::optional<Found>> m_job;
};

} // namespace sandtable::ui
