#include "diagram/hit.h"

#include "base/geometry.h"
#include "base/lists.h"
#include "render/figure_painter.h"
#include "render/placing/paths.h"
#include <ranges>

namespace sandtable::ui {
namespace {

using render::ArrowShape;
using render::Figure;
using render::StateShape;

Hit handleAt(const ArrowShape& arrow, QPointF point, double reach) {
    if (distance(arrow.path.last(), point) <= reach)
        return {Hit::Kind::Head, arrow.id};
    if (distance(arrow.path.first(), point) <= reach)
        return {Hit::Kind::Tail, arrow.id};
    for (int bend = 0; bend < arrow.bends.size(); ++bend)
        if (distance(arrow.bends[bend], point) <= reach)
            return {Hit::Kind::Bend, arrow.id, bend};
    return {};
}

Hit arrowAt(const Figure& figure, QPointF point, double reach) {
    Hit nearest;
    for (const int index : figure.arrowIndex.touching(render::grown({point, point}, reach))) {
        const ArrowShape& arrow = figure.arrows[index];
        if (arrow.label.contains(point))
            return {Hit::Kind::Label, arrow.id};
        for (qsizetype at = 1; at < arrow.path.size(); ++at) {
            if (const double off = distanceToSegment(point, arrow.path[at - 1], arrow.path[at]); off < reach) {
                reach = off;
                nearest = {Hit::Kind::Arrow, arrow.id};
            }
        }
    }
    return nearest;
}

/// A frame is taken by its title or its border, so that what is in it can still be reached.
Hit commentAt(const Figure& figure, QPointF point, double reach, bool mayBeOnBorder) {
    for (int index = countOf(figure.comments) - 1; index >= 0; --index) {
        const render::CommentShape& comment = figure.comments[index];
        if (!comment.isShown || !render::grown(comment.box, reach).contains(point))
            continue;
        if (comment.isFrame && distance(point, comment.box.bottomRight()) <= 2 * reach)
            return {Hit::Kind::FrameCorner, index};
        if (comment.text.contains(point) || (mayBeOnBorder && !render::grown(comment.box, -reach).contains(point)))
            return {Hit::Kind::Comment, index};
    }
    return {};
}

bool isOnEdge(const StateShape& shape, QPointF point, double reach) {
    const auto grown = [&](double by) { return render::Outline{shape.box.adjusted(-by, -by, by, by), shape.form}; };
    // A step is too low to spare its top and bottom, and is dragged by them.
    if (shape.isStep && std::abs(point.x() - shape.box.center().x()) < shape.box.width() / 2 - reach)
        return false;
    return grown(reach).contains(point) && !grown(-std::min(reach, shape.box.height() / 6)).contains(point);
}

Hit insideState(const Machine& machine, const StateShape& shape, StateId state, QPointF point) {
    if (state != rootState && !machine.states[state].children.isEmpty() && render::foldButtonOf(shape).contains(point))
        return {Hit::Kind::Fold, state};
    if (shape.addStepRect().contains(point))
        return {Hit::Kind::AddStep, state};
    QRectF line = shape.bodyRect();
    for (const render::Line& text : shape.body) {
        line.setHeight(render::lineHeight(text.style));
        if (text.transition != noId && line.contains(point))
            return {Hit::Kind::Line, text.transition};
        line.translate(0, line.height());
    }
    // The floor of an open state is canvas, for rubber bands and new states. A sequence has none.
    return shape.isOpen && machine.states[state].kind != StateKind::Sequence && point.y() > line.top() + 6
               ? Hit()
               : Hit{Hit::Kind::State, state};
}

} // namespace

Item Hit::item() const {
    switch (kind) {
    case Kind::State:
    case Kind::Edge:
    case Kind::AddStep:
    case Kind::Outcome:
    case Kind::Fold: return {Part::State, id};
    case Kind::Line:
    case Kind::Arrow:
    case Kind::Label:
    case Kind::Bend:
    case Kind::Tail:
    case Kind::Head: return {Part::Transition, id};
    case Kind::Nothing:
    case Kind::Comment:
    case Kind::FrameCorner:
    case Kind::Note: break;
    }
    return {Part::Machine, id};
}

Hit hitAt(const Machine& machine, const Figure& figure, const QList<TransitionId>& selected, QPointF point,
          double reach) {
    for (const TransitionId id : selected)
        if (const ArrowShape* arrow = figure.arrowOf(id))
            if (const Hit handle = handleAt(*arrow, point, reach + 1); handle.kind != Hit::Kind::Nothing)
                return handle;
    const Hit onState = stateHitAt(machine, figure, point, reach);
    if (onState.kind == Hit::Kind::Edge)
        return onState;
    // From afar, a whole state lies within reach of its arrows. Those of a dense machine pass behind it.
    const StateId under = stateAt(figure, point);
    const bool isOnLeaf = under != noId && !figure.states[under].isOpen;
    const double reachOnLeaf = figure.isDense ? 0 : std::min(reach, 4.0);
    if (const Hit onArrow = arrowAt(figure, point, isOnLeaf ? reachOnLeaf : reach); onArrow.kind != Hit::Kind::Nothing)
        return onArrow;
    if (const Hit onComment = commentAt(figure, point, reach, onState.kind == Hit::Kind::Nothing);
        onComment.kind != Hit::Kind::Nothing)
        return onComment;
    return onState.kind == Hit::Kind::Nothing && figure.noteRect.contains(point) ? Hit{Hit::Kind::Note} : onState;
}

Hit stateHitAt(const Machine& machine, const Figure& figure, QPointF point, double reach) {
    const QList<StateId> near = figure.statesIn(render::grown({point, point}, reach));
    for (const StateId state : near | std::views::reverse) {
        const StateShape& shape = figure.states[state];
        if (!shape.isRegion && isOnEdge(shape, point, reach))
            return {Hit::Kind::Edge, state};
        if (shape.contains(point) || shape.titleRect().contains(point))
            return insideState(machine, shape, state, point);
    }
    return {};
}

Field fieldAt(const Machine& machine, const Figure& figure, StateId state, QPointF point) {
    const StateShape& shape = figure.states[state];
    if (!shape.timing.isEmpty() && shape.timingRect().contains(point)) {
        const State& step = machine.states[state];
        const bool isOnLasts =
            step.timeout.isEmpty() ||
            (!step.lasts.isEmpty() &&
             point.x() < shape.timingRect().left() + render::textWidth(step.lasts + " s ", render::TextStyle::Small));
        return isOnLasts ? Field::Lasts : Field::Timeout;
    }
    if (shape.isListRow() && point.x() < shape.bodyRect().left() - 6)
        return Field::None;
    double top = shape.bodyRect().top();
    for (const render::Line& line : shape.body) {
        const double bottom = top + render::lineHeight(line.style);
        if (point.y() >= top && point.y() < bottom &&
            (line.field != Field::None ||
             point.x() < shape.bodyRect().left() + line.indent + render::textWidth(line.text, line.style)))
            return line.field;
        top = bottom;
    }
    return shape.isListRow() ? Field::Task : Field::None;
}

StateId stateAt(const Figure& figure, QPointF point, const std::function<bool(StateId)>& accepts) {
    const QList<StateId> near = figure.statesIn(render::grown({point, point}, 2));
    for (const StateId state : near | std::views::reverse)
        if (figure.states[state].box.adjusted(-2, -2, 2, 2).contains(point) && (!accepts || accepts(state)))
            return state;
    return noId;
}

StateId parentAt(const Figure& figure, QPointF point, const std::function<bool(StateId)>& accepts) {
    const StateId state = stateAt(figure, point, accepts);
    return state > rootState ? state : figure.top;
}

StateId parentAt(const Figure& figure, QPointF point) {
    return parentAt(figure, point, [&](StateId state) { return figure.states[state].isOpen; });
}

} // namespace sandtable::ui
