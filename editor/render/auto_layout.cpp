#include "render/auto_layout.h"

#include "base/geometry.h"
#include "edits/structure.h"
#include "render/dense_machines.h"
#include "render/layout/comments.h"
#include "render/layout/first_plans.h"
#include "render/layout/search.h"

namespace sandtable::render {

Diagram layOut(const Machine& machine, layout::Graphviz& graphviz, const LayoutAim& aim) {
    const CommentKeeper comments(machine);
    // Where no arrows are drawn, a state is easiest to find by its place in the list.
    Diagram diagram = comments.ungrouped(isDense(machine) ? inRows(comments.grouped(), aim.pane)
                                                          : searchLayouts(comments.grouped(), graphviz, aim));
    if (aim.direction != Direction::Automatic)
        diagram.direction = aim.direction;
    return diagram;
}

Diagram layOutAmong(const Machine& machine, const QList<StateId>& states, layout::Graphviz& graphviz,
                    const LayoutAim& aim) {
    QList<StateId> tops = edits::outermost(machine, states);
    const StateId parent = machine.states[tops.value(0, noId)].parent;
    tops.removeIf([&](StateId state) { return machine.states[state].parent != parent; });

    // The same machine with only these at its top, so that every id still holds.
    Machine part = machine;
    part.note.clear();
    part.diagram.comments.clear();
    for (const StateId state : tops)
        edits::moveState(part, state, rootState);
    QList<Item> others{{Part::State, rootState}};
    for (const StateId state : part.states[rootState].children)
        if (!tops.contains(state))
            others << Item{Part::State, state};
    edits::remove(part, others);
    const auto middle = [&] {
        const Figure figure = makeFigure(part, Purpose::Sizes);
        QRectF covered;
        for (const StateId state : tops)
            covered |= figure.states[state].box;
        return covered.center();
    };
    const QPointF before = middle();
    part.diagram = layOut(part, graphviz, {aim.pane, aim.direction, aim.tries, Keeping::Likeness});
    const QPointF shift = before - middle();

    Diagram diagram = machine.diagram;
    for (const StateId state : statesInside(part))
        diagram.placements.edit(state) = part.diagram.placements[state];
    for (const StateId state : tops)
        diagram.placements.edit(state).position = tidied(*part.diagram.placements[state].position + shift);
    for (const TransitionId id : allTransitions(machine)) {
        const Transition& transition = machine.transitions[id];
        const auto hasMoved = [&](StateId end) { return end != rootState && part.states.contains(end); };
        if ((hasMoved(transition.source) || hasMoved(transition.target)) &&
            diagram.routes[id] != part.diagram.routes[id])
            diagram.routes.edit(id) = part.diagram.routes[id];
    }
    return diagram;
}

bool needsLayout(const Machine& machine) {
    const QList<StateId> states = statesInside(machine);
    return !states.isEmpty() && std::ranges::none_of(states, [&](StateId state) {
        return machine.diagram.placements[state].position.has_value();
    });
}

} // namespace sandtable::render
