#include "render/layout/first_plans.h"

#include "base/lists.h"

namespace sandtable::render {
namespace {

Diagram withoutPlaces(const Machine& machine) {
    Diagram diagram = machine.diagram;
    for (const StateId state : statesInside(machine) + QList{rootState})
        diagram.placements.edit(state).position.reset();
    diagram.routes = {};
    for (const TransitionId id : allTransitions(machine))
        if (const int width = machine.diagram.routes[id].textWidth; width > 0)
            diagram.routes.edit(id).textWidth = width;
    return diagram;
}

/// Boxes that stand abreast share a rank. Also gives how badly that describes them.
std::pair<LevelPlan, double> levelLike(QList<QRectF> boxes, bool isDownwards) {
    if (isDownwards)
        for (QRectF& box : boxes)
            box = {box.topLeft().transposed(), box.size().transposed()};
    LevelPlan plan{.isDownwards = isDownwards,
                   .stretches = 1,
                   .ranks = QList<int>(boxes.size()),
                   .order = QList<int>(boxes.size())};
    std::iota(plan.order.begin(), plan.order.end(), 0);
    std::ranges::stable_sort(plan.order, {}, [&](int box) { return boxes[box].center().x(); });
    double raggedness = 0;
    int rank = -1;
    QRectF first;
    for (const int box : std::as_const(plan.order)) {
        const double off = boxes[box].center().x() - first.center().x();
        if (rank < 0 || off > std::min(first.width(), boxes[box].width()) / 2) {
            first = boxes[box];
            ++rank;
        } else {
            raggedness += 1 + off;
        }
        plan.ranks[box] = rank;
    }
    std::ranges::stable_sort(plan.order, {}, [&](int box) { return boxes[box].center().y(); });
    return {plan, raggedness};
}

} // namespace

Plan plainPlan(const Machine& machine, bool isDownwards, QSizeF pane) {
    Plan plan{withoutPlaces(machine)};
    plan.diagram.routes = {};
    const QList<StateId> states = statesInside(machine);
    for (const StateId state : states + QList{rootState}) {
        plan.diagram.placements.edit(state).columns = 1;
        plan.diagram.placements.edit(state).textWidth = 0;
    }
    for (const StateId level : levelsOf(machine))
        plan.levels[level].isDownwards = isDownwards;
    const auto hasRules = [&](StateId state) { return machine.states[state].kind == StateKind::Priority; };
    if (std::ranges::none_of(states, hasRules))
        return plan;
    Machine plain = machine;
    plain.diagram = plan.diagram;
    const Figure figure = makeFigure(plain, Purpose::Sizes);
    for (const StateId state : states)
        if (const QRectF list = figure.states[state].box; hasRules(state) && list.height() > pane.height())
            plan.diagram.placements.edit(state).columns = std::clamp(
                qRound(std::sqrt(list.height() / list.width() * pane.width() / pane.height())), 1, mostColumns);
    return plan;
}

Diagram inRows(const Machine& machine, QSizeF pane) {
    Machine placed = machine;
    placed.diagram = plainPlan(machine, false, pane).diagram;
    pinPositions(placed, makeFigure(placed, Purpose::Sizes));
    return placed.diagram;
}

Plan planLike(const Machine& machine, const Figure& figure) {
    Plan plan{withoutPlaces(machine)};
    for (const StateId level : levelsOf(machine)) {
        QList<QRectF> boxes;
        for (const StateId state : boxesOf(machine, level))
            boxes << figure.states[state].box;
        const auto [across, raggedAcross] = levelLike(boxes, false);
        const auto [down, raggedDown] = levelLike(boxes, true);
        plan.levels[level] = raggedDown < raggedAcross ? down : across;
    }
    return plan;
}

} // namespace sandtable::render
