#include "render/figure.h"

#include "base/geometry.h"
#include "base/lists.h"
#include "render/placing/arrows.h"

namespace sandtable::render {
namespace {

/// A glyph's name and body.
QRectF captionRect(const StateShape& glyph) {
    const QSizeF body = sizeOf(glyph.body);
    QRectF caption(0, 0, std::max(textWidth(glyph.title, TextStyle::Name) + 4, body.width()),
                   lineHeight(TextStyle::Name) + body.height());
    caption.moveCenter(glyph.box.center());
    switch (glyph.captionSide) {
    case Side::Bottom: caption.moveTop(glyph.box.bottom() + 2); break;
    case Side::Top: caption.moveBottom(glyph.box.top() - 2); break;
    case Side::Right: caption.moveLeft(glyph.box.right() + 4); break;
    case Side::Left: caption.moveRight(glyph.box.left() - 4); break;
    }
    return caption;
}

} // namespace

bool Outline::contains(QPointF point) const {
    const QPointF offset = point - box.center();
    if (form == Form::Box)
        return box.contains(point);
    return (form == Form::Circle ? lengthOf(offset) : offset.manhattanLength()) <= box.width() / 2;
}

QRectF StateShape::titleRect() const {
    if (isListRow())
        return {box.topLeft(), QSizeF(box.width(), rowHeight)};
    if (!isGlyph())
        return {box.left(), box.top() + 4, box.width(), nameHeight};
    const double width = textWidth(title, TextStyle::Name) + 4;
    const QRectF caption = captionRect(*this);
    return {caption.center().x() - width / 2, caption.top(), width, lineHeight(TextStyle::Name)};
}

QRectF StateShape::bodyRect() const {
    const QSizeF size = sizeOf(body);
    if (isListRow())
        return {box.topLeft() + QPointF(textInset + bodyIndent, (rowHeight - lineHeight(TextStyle::Body)) / 2 + 0.5),
                size};
    return {QPointF(isGlyph() ? titleRect().center().x() - size.width() / 2 : box.left() + textInset,
                    titleRect().bottom() - (isGlyph() ? 0 : 2)),
            size};
}

QRectF StateShape::lineRect(Field field) const {
    QRectF rect = bodyRect();
    for (const Line& line : body) {
        rect.setHeight(lineHeight(line.style));
        if (line.field == field)
            return rect;
        rect.translate(0, rect.height());
    }
    return bodyRect();
}

QRectF StateShape::timingRect() const {
    const double width = textWidth(timing, TextStyle::Small);
    return {box.right() - textInset - width, box.top(), width, rowHeight};
}

QRectF StateShape::addStepRect() const {
    return offersStep ? QRectF(box.left() + listPadding, box.bottom() - addStepHeight - 5,
                               box.width() - 2 * listPadding, addStepHeight)
                      : QRectF();
}

std::array<QRectF, 2> StateShape::textRects() const {
    if (isGlyph())
        return {captionRect(*this), {}};
    const QRectF row = titleRect().adjusted(textInset, 4, -textInset / 2, -4);
    const double badge = isStacked && !isRegion ? badgeSize + 6 : 0;
    const QRectF name(row.topLeft(), QSizeF(badge + textWidth(title, TextStyle::Name), row.height()));
    return {body.isEmpty() ? name : name | bodyRect(),
            cornerWidth > 0 ? QRectF(row.right() - cornerWidth, row.top(), cornerWidth, row.height()) : QRectF()};
}

QRectF StateShape::startMarkerRect() const {
    return isInitial
               ? QRectF(box.left() - startMarkerSize, box.top() - startMarkerSize, startMarkerSize, startMarkerSize)
               : QRectF();
}

QRectF ArrowShape::bounds() const {
    return path.boundingRect().adjusted(-1, -1, 1, 1) | label;
}

QList<StateId> Figure::statesIn(const QRectF& area) const {
    QList<StateId> found;
    for (const int position : stateIndex.touching(area))
        found << order[position];
    return found;
}

QPointF Frame::toFigure(QPointF point) const {
    return origin + axis * point.x() / 100 + perpendicular(unitVector(axis)) * point.y();
}

QPointF Frame::fromFigure(QPointF point) const {
    const QPointF offset = point - origin;
    const double share = 100 * QPointF::dotProduct(offset, axis) / QPointF::dotProduct(axis, axis);
    // A tenth of a per cent of a very long arrow would put its bends on other states.
    const double fineness = lengthOf(axis) > 4000 ? 1000 : 10;
    return {std::round(share * fineness) / fineness,
            tidied({0, QPointF::dotProduct(offset, perpendicular(unitVector(axis)))}).y()};
}

const ArrowShape* Figure::arrowOf(TransitionId id) const {
    const int index = id >= 0 && id < countOf(arrowsById) ? arrowsById[id] : -1;
    return index < 0 ? nullptr : &arrows[index];
}

QRectF Figure::rectOf(const Machine& machine, Item item) const {
    if (item.part == Part::Transition) {
        const ArrowShape* arrow = arrowOf(item.id);
        return arrow ? arrow->bounds() : rectOf(machine, {Part::State, machine.transitions[item.id].source});
    }
    if (item.part != Part::State || !machine.states.contains(item.id) || item.id >= countOf(states))
        return {};
    return states[item.id].isShown ? states[item.id].extent
                                   : rectOf(machine, {Part::State, machine.states[item.id].parent});
}

void shiftStates(Figure& figure, const Machine& machine, const QList<StateId>& states, QPointF by) {
    std::vector<bool> hasMoved(figure.states.size());
    QRectF swept;
    for (const StateId top : states) {
        swept |= figure.states[top].extent | figure.states[top].extent.translated(by);
        for (const StateId state : top == rootState ? QList<StateId>{top} : statesInside(machine, top) << top) {
            hasMoved[state] = true;
            figure.states[state].box.translate(by);
            figure.states[state].extent.translate(by);
            figure.states[state].origin += state == rootState ? QPointF() : by;
        }
    }
    std::vector<ShapeIndex::Entry> moved;
    for (int position = 0; position < figure.order.size(); ++position)
        if (const StateId state = figure.order.at(position); hasMoved[state])
            moved.emplace_back(figure.states[state].extent, position);
    figure.stateIndex.move(moved);
    // The others may have to go round them, or no longer.
    std::vector<int> arrows = figure.arrowIndex.touching(swept.adjusted(-20, -20, 20, 20));
    if (figure.isLarge())
        std::erase_if(arrows, [&](int arrow) {
            return !hasMoved[figure.arrows[arrow].from] && !hasMoved[figure.arrows[arrow].to];
        });
    rerouteArrows(figure, machine, arrows);
}

void pinPositions(Machine& machine, const Figure& figure) {
    for (const StateId state : statesInside(machine)) {
        const StateShape& shape = figure.states[state];
        if (!shape.isStacked && (shape.isDisplaced || !machine.diagram.placements[state].position))
            machine.diagram.placements.edit(state).position =
                tidied(shape.origin - figure.states[machine.states[state].parent].origin);
    }
    if (figure.states[rootState].isShown)
        machine.diagram.placements.edit(rootState).position = tidied(figure.states[rootState].box.center());
}

} // namespace sandtable::render
