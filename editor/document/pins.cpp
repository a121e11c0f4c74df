#include "document/pins.h"

#include "document/changes.h"
#include "render/figure.h"

namespace sandtable::ui {
namespace {

bool isLoose(const Machine& machine, StateId state) {
    return !machine.diagram.placements[state].position &&
           machine.states[machine.states[state].parent].kind == StateKind::Plain;
}

QHash<StateId, QPointF> positionsOfLoose(const Machine& machine) {
    Machine pinned = machine;
    pinLooseStates(pinned);
    QHash<StateId, QPointF> positions;
    for (const StateId state : pinned.diagram.placements.differences(machine.diagram.placements))
        positions[state] = pinned.diagram.placements[state].position.value_or(QPointF());
    return positions;
}

} // namespace

void pinLooseStates(Machine& machine) {
    const bool anyStateIsLoose = !machine.states[rootState].transitions.isEmpty() && isLoose(machine, rootState);
    if (anyStateIsLoose ||
        std::ranges::any_of(statesInside(machine), [&](StateId state) { return isLoose(machine, state); }))
        render::pinPositions(machine, render::makeFigure(machine));
}

void Pins::pin(Machine& machine) {
    if (!isLarge(machine)) {
        pinLooseStates(machine);
        return;
    }
    for (auto known = m_positions.cbegin(); machine.id == m_machine && known != m_positions.cend(); ++known)
        if (machine.states.contains(known.key()) && isLoose(machine, known.key()))
            machine.diagram.placements.edit(known.key()).position = *known;
    forget();
    m_worker.request(Worker::all, [this, machine] {
        m_worker.start([machine] { return positionsOfLoose(machine); },
                       [this, id = machine.id](QHash<StateId, QPointF> positions) {
                           m_machine = id;
                           m_positions = std::move(positions);
                       });
    });
}

void Pins::forget() {
    m_worker.drop(Worker::all);
    m_positions.clear();
}

} // namespace sandtable::ui
