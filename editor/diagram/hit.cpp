#include "diagram/hit.h"

#include "base/geometry.h"
#include "render/figure_painter.h"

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
    for (const ArrowShape& arrow : figure.arrows) {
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
    Hit onState;
    for (auto state = figure.order.crbegin(); state != figure.order.crend(); ++state) {
        const StateShape& shape = figure.states[*state];
        const bool isRegion = machine.states[machine.states[*state].parent].kind == StateKind::Parallel;
        if (!isRegion && isOnEdge(shape, point, reach))
            return {Hit::Kind::Edge, *state};
        if (shape.contains(point) || shape.titleRect().contains(point)) {
            onState = insideState(machine, shape, *state, point);
            // From afar, a whole state lies within reach of its arrows.
            reach = shape.isOpen ? reach : std::min(reach, 4.0);
            break;
        }
    }
    if (const Hit onArrow = arrowAt(figure, point, reach); onArrow.kind != Hit::Kind::Nothing)
        return onArrow;
    return onState.kind == Hit::Kind::Nothing && figure.noteRect.contains(point) ? Hit{Hit::Kind::Note} : onState;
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
    for (auto state = figure.order.crbegin(); state != figure.order.crend(); ++state)
        if (figure.states[*state].box.adjusted(-2, -2, 2, 2).contains(point) && (!accepts || accepts(*state)))
            return *state;
    return noId;
}

StateId parentAt(const Figure& figure, QPointF point) {
    return std::max(rootState, stateAt(figure, point, [&](StateId state) { return figure.states[state].isOpen; }));
}

} // namespace sandtable::ui
