#include "panels/compare/open_conflicts.h"

#include "base/lists.h"
#include "panels/compare/places.h"

namespace sandtable::ui {

OpenConflicts::OpenConflicts(OpenDocument& document) : m_document(document) {
    connect(&document, &OpenDocument::changed, this, &OpenConflicts::find);
}

void OpenConflicts::find() {
    const auto take = [this](const std::optional<Found>& found) {
        m_found = found;
        emit changed();
    };
    if (m_document.value().conflicts.empty()) {
        const bool hadAny = m_found || isBusy();
        m_job.cancel();
        if (hadAny)
            take({});
        return;
    }
    const auto work = [document = m_document.value()](const auto&) -> std::optional<Found> {
        const std::optional<diff::Difference> conflicts = diff::openConflicts(document);
        if (!conflicts)
            return std::nullopt;
        const diff::Difference edits(conflicts->before(), document);
        using enum render::Drawn;
        return Found{*conflicts, edits, render::diagramChangesOf(*conflicts, Before),
                     render::diagramChangesOf(*conflicts, After), render::diagramChangesOf(edits, After)};
    };
    m_job.start(work, take, [this](const QString& cause) {
        emit m_document.messageWanted(tr("The conflicts could not be listed. %1").arg(cause));
    });
    if (!isLarge(m_document.value()))
        m_job.waitBriefly();
}

int OpenConflicts::editOf(int conflict) const {
    const diff::Change& contested = m_found->conflicts.changes()[conflict];
    const QList<diff::Change>& edits = m_found->edits.changes();
    const auto found = std::ranges::find_if(edits, [&](const diff::Change& edit) {
        const bool isSameValue = !edit.before.isEmpty() && edit.before == contested.before &&
                                 edit.placeBefore != diff::Place() && edit.kind == contested.kind;
        return edit.placeBefore == contested.placeBefore && (edit.subject == contested.subject || isSameValue);
    });
    return found == edits.end() ? -1 : static_cast<int>(found - edits.begin());
}

/// A map that is the same on both sides is not kept with them, so it is taken from the document.
Document OpenConflicts::withMap(Document side, const diff::Place& place) const {
    if (place.scenario < 0)
        return side;
    Scenario& scenario = side.scenarios[place.scenario];
    const Scenario* present = findNamed(m_found->edits.after().scenarios, scenario.name);
    if (present && scenario.map.width() == 1 && scenario.map.height() == 1)
        scenario.map = present->map;
    return side;
}

Answer OpenConflicts::ours(int conflict) const {
    if (const int edit = editOf(conflict); edit >= 0) {
        const diff::Change& change = m_found->edits.changes()[edit];
        return {change.after, m_found->edits.after(), change.placeAfter, m_found->editMarks, edit};
    }
    const diff::Change& change = m_found->conflicts.changes()[conflict];
    return {change.before, withMap(m_found->conflicts.before(), change.placeBefore), change.placeBefore,
            m_found->oursMarks, conflict};
}

Answer OpenConflicts::theirs(int conflict) const {
    const diff::Change& change = m_found->conflicts.changes()[conflict];
    return {change.after, withMap(m_found->conflicts.after(), change.placeAfter), change.placeAfter,
            m_found->theirsMarks, conflict};
}

diff::Place OpenConflicts::placeInDocument(int conflict) const {
    return isEdited(conflict) ? ours(conflict).place
                              : placeAfter(m_found->edits, m_found->conflicts.changes()[conflict].placeBefore);
}

void OpenConflicts::settle(const QList<int>& conflicts, diff::Side side) {
    // The positions mean other conflicts once one has been settled.
    if (!m_found || m_found->edits.after().conflicts != m_document.value().conflicts)
        return;
    editIntoVersion(m_document, side == diff::Side::Ours ? tr("Keep ours") : tr("Take theirs"),
                    [=](const Document& present) { return diff::settled(present, conflicts, side); });
}

} // namespace sandtable::ui
