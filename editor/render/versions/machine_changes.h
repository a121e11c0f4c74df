#pragma once

#include "diff/changes.h"

#include <QMap>

namespace sandtable::render {

/// What a diagram has to show of the changes that led to it. A change is known by its position in the Difference.
struct MachineChanges {
    struct Mark {
        bool isAdded = false;
        QList<int> changes;
    };

    Machine other;                  ///< The version that the diagram is compared with.
    QHash<StateId, StateId> stayed; ///< The diagram's ids, by the other's.
    QMap<StateId, Mark> states;
    QMap<TransitionId, Mark> transitions;
    QMap<StateId, QList<int>> removedStates; ///< By the other's ids, as are the next.
    QMap<TransitionId, QList<int>> removedTransitions;
};

/// By the id of the machine.
using DiagramChanges = QHash<int, std::shared_ptr<const MachineChanges>>;

enum class Drawn { Before, After };

/// For the diagrams of one of the two versions. In the earlier one, what only the later has counts as removed.
DiagramChanges diagramChangesOf(const diff::Difference& difference, Drawn drawn);

} // namespace sandtable::render
