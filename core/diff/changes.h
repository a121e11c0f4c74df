#pragma once

#include "edits/references.h"
#include "model/document.h"
#include "model/site.h"

#include <QHash>

#include <memory>

namespace sandtable::diff {

enum class ChangeKind { Added, Removed, Renamed, Moved, Reordered, Changed };

/// As `sandtable diff` prints it.
QString kindName(ChangeKind kind);

/// Where a change is in one version. Of something that the version lacks, only what would hold it is given.
struct Place {
    int machine = noId; ///< By position, as is the scenario. `commonId` for the document's functions and curves.
    std::optional<Item> item;
    int scenario = noId;
    int piece = noId;                   ///< By id.
    std::optional<edits::Location> row; ///< In one of the world's tables, or among the tests or sweeps.

    bool operator==(const Place&) const = default;
};

struct Change {
    ChangeKind kind = ChangeKind::Changed;
    QString machine; ///< The name of the one that it is in, or is. Empty for the rest of the document.
    QString text;    ///< "Attack → Flee: OwnHealth < 25 became < 40"

    // To show the two versions side by side.
    QString subject; ///< "Attack → Flee, when"
    QString before;  ///< "OwnHealth < 25". Empty for what is not there.
    QString after;

    Place placeBefore;
    Place placeAfter;
};

/// The ids that a machine's states and transitions have in the later version, by those in the earlier. One that is
/// not among the keys was removed, and one that is not among the values was added.
struct MachinePair {
    int before = noId; ///< By position; `noId` in the version that lacks it.
    int after = noId;
    QHash<StateId, StateId> states;
    QHash<TransitionId, TransitionId> transitions;
    QHash<QString, QString> renamed; ///< Parameters, variables, inputs, actions, events and enums' values.
};

/// What became of one version of a document in another. Files have no ids, so things are paired by name, and then by
/// likeness. Geometry is no change, nor is a use that only follows a rename. What is from libraries is left out.
/// Copies are cheap, and any thread may make one.
class Difference {
public:
    Difference(const Document& before, const Document& after);

    const Document& before() const;
    const Document& after() const;
    /// In the order of the document.
    const QList<Change>& changes() const;
    QList<MachinePair> machines() const;

    /// The later version without the changes at these positions. What both have keeps its ids and its geometry.
    /// What the changes need goes with them: a transition that comes back brings its target.
    Document takenBack(const QList<int>& changes) const;
    /// The earlier version with only these.
    Document carriedOut(const QList<int>& changes) const;

private:
    struct Data;
    std::shared_ptr<const Data> m_data;
};

} // namespace sandtable::diff
