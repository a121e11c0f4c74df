#pragma once

#include "document/worker.h"
#include "model/machine.h"

namespace sandtable::ui {

/// Gives the states without a position that at which they are drawn. They would otherwise move whenever another does.
void pinLooseStates(Machine& machine);

/// Does that after each edit. A large machine is measured in the background, and its states are pinned by the next
/// edit.
class Pins {
public:
    void pin(Machine& machine);
    /// Once ids mean other states.
    void forget();

private:
    Worker m_worker{[](const Error&) {}}; ///< After a failure the states just stay loose.
    int m_machine = noId;
    QHash<StateId, QPointF> m_positions;
};

} // namespace sandtable::ui
