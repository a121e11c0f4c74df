#include "render/placing/arrows.h"

#include "base/lists.h"
#include "render/placing/label_placing.h"
#include "render/placing/paths.h"
#include "render/placing/router.h"

#include <QHash>

namespace sandtable::render {
namespace {

/// The outermost folded state around it, or else itself.
StateId shownFor(const Machine& machine, const Figure& figure, StateId state) {
    for (StateId above = machine.states[state].parent; above > rootState; above = machine.states[above].parent)
        state = figure.states[above].isOpen ? state : above;
    return state;
}

StateId levelOf(const Machine& machine, StateId from, StateId to) {
    if (isInside(machine, from, to))
        return to;
    StateId level = from;
    while (!isInside(machine, to, level))
        level = machine.states[level].parent;
    return level;
}

/// An arrow whose other end is not shown ends a little way outside the state that is.
void cutAtView(ArrowShape& arrow, const QRectF& top) {
    if (arrow.entersView)
        std::ranges::reverse(arrow.path);
    endOnOutline(arrow.path, {grown(top, 44)});
    if (arrow.entersView)
        std::ranges::reverse(arrow.path);
    arrow.bends.clear();
}

void findPaths(Figure& figure, const Machine& machine, const std::vector<int>& arrows) {
    for (const int index : arrows) {
        ArrowShape& arrow = figure.arrows[index];
        const auto outlineOf = [&](StateId end) {
            return end == arrow.level && end != rootState ? std::nullopt : std::optional<Outline>(figure.states[end]);
        };
        const Obstacles obstacles(figure, machine, arrow);
        findPath(arrow, machine.diagram.routes[arrow.id],
                 {outlineOf(arrow.from), outlineOf(arrow.to), figure.states[arrow.level].box}, &obstacles);
        if (arrow.entersView || arrow.leavesView)
            cutAtView(arrow, figure.states[figure.top].box);
    }
    spreadEnds(figure, machine, arrows);
    partSiblings(figure, machine, arrows);
    for (const int index : arrows)
        placeLabelAsWished(figure.arrows[index], machine.diagram.routes[figure.arrows[index].id], figure.isDense);
}

void indexArrows(Figure& figure) {
    std::vector<ShapeIndex::Entry> entries;
    entries.reserve(figure.arrows.size());
    for (int index = 0; index < countOf(figure.arrows); ++index)
        entries.emplace_back(figure.arrows[index].bounds(), index);
    figure.arrowIndex = ShapeIndex(entries);
}

void reindex(Figure& figure, const std::vector<int>& arrows) {
    std::vector<ShapeIndex::Entry> entries;
    entries.reserve(arrows.size());
    for (const int index : arrows)
        entries.emplace_back(figure.arrows[index].bounds(), index);
    figure.arrowIndex.move(entries);
}

} // namespace

std::vector<ArrowShape> arrowsOf(const Machine& machine, const Figure& figure, const QList<TransitionId>& transitions) {
    std::vector<ArrowShape> arrows;
    arrows.reserve(transitions.size());
    QHash<std::pair<StateId, StateId>, int> counts;
    qsizetype position = -1;
    for (const TransitionId id : transitions) {
        const Transition& transition = machine.transitions[id];
        const QList<TransitionId>& list = machine.states[transition.source].transitions;
        // Most come in the order of their state's list, which may be long.
        const qsizetype later = list.indexOf(id, position + 1);
        position = later >= 0 ? later : list.indexOf(id);
        if (transition.target == noId)
            continue;
        ArrowShape arrow{id, shownFor(machine, figure, transition.source),
                         shownFor(machine, figure, transition.target)};
        if (arrow.from == arrow.to && (arrow.from != transition.source || arrow.to != transition.target))
            continue;
        arrow.level = levelOf(machine, arrow.from, arrow.to);
        arrow.priority = list.size() > 1 ? static_cast<int>(position) + 1 : 0;
        arrow.sibling = counts[std::minmax(arrow.from, arrow.to)]++;
        arrow.outcome = outcomeAwaitedBy(machine, transition);
        arrows.push_back(arrow);
    }
    for (ArrowShape& arrow : arrows)
        arrow.siblings = counts[std::minmax(arrow.from, arrow.to)];
    return arrows;
}

double badgeWidthFor(int priority) {
    // Two digits still fit into the gaps beside the usual one.
    return priority < 100 ? badgeSize : textWidth(QString::number(priority), TextStyle::Small) + 6;
}

void measureLabel(ArrowShape& arrow, const QList<Line>& lines) {
    arrow.lines = lines;
    const QSizeF text = sizeOf(lines);
    if (!lines.isEmpty() || arrow.priority > 0)
        arrow.label.setSize({text.width() + 8 + (arrow.priority > 0 ? badgeWidthFor(arrow.priority) + 3 : 0),
                             std::max(text.height(), badgeSize) + 2});
}

void routeArrows(Figure& figure, const Machine& machine, const std::vector<int>& arrows) {
    findPaths(figure, machine, arrows);
    // In a large figure labels heed no lines, so only the labels that stay need to be found.
    if (!figure.isLarge() || arrows.size() < figure.arrows.size())
        indexArrows(figure);
    moveLabelsAside(figure, machine, arrows);
    if (!figure.isLarge() || arrows.size() == figure.arrows.size())
        indexArrows(figure);
    else
        reindex(figure, arrows);
}

void rerouteArrows(Figure& figure, const Machine& machine, const std::vector<int>& arrows) {
    findPaths(figure, machine, arrows);
    reindex(figure, arrows);
    moveLabelsAside(figure, machine, arrows);
    reindex(figure, arrows);
}

void sketchArrow(ArrowShape& arrow, const Route& route, const std::optional<Outline>& from,
                 const std::optional<Outline>& to, const std::optional<QRectF>& around) {
    findPath(arrow, route, {from, to, around}, nullptr);
    placeLabelAsWished(arrow, route);
}

} // namespace sandtable::render
