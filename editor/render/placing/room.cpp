#include "render/placing/room.h"

#include "base/lists.h"
#include "render/placing/paths.h"
#include <QtMath>
#include <numeric>

namespace sandtable::render {
namespace {

QPointF stepPast(const QRectF& box, const QRectF& other) {
    constexpr double roomForAnArrow = 32;
    const double right = other.right() + roomForAnArrow - box.left();
    const double down = other.bottom() + roomForAnArrow - box.top();
    return right < down ? QPointF(right, 0) : QPointF(0, down);
}

/// As far in from each side as it can come without touching anything, though never further than flush with that side.
QList<QRectF> placesAround(const QList<QRectF>& taken, const QRectF& all, QSizeF size) {
    constexpr double gap = 20;
    QList<QRectF> places;
    for (const double share : {0.0, 1.0, 0.5, 0.25, 0.75}) {
        const double x = all.left() + share * (all.width() - size.width());
        const double y = all.top() + share * (all.height() - size.height());
        QRectF below({x, all.bottom() - size.height()}, size);
        QRectF above({x, all.top()}, size);
        QRectF right({all.right() - size.width(), y}, size);
        QRectF left({all.left(), y}, size);
        for (const QRectF& near : taken) {
            const QRectF area = grown(near, gap);
            if (area.right() > x && area.left() < x + size.width()) {
                below.moveTop(std::max(below.top(), area.bottom()));
                above.moveBottom(std::min(above.bottom(), area.top()));
            }
            if (area.bottom() > y && area.top() < y + size.height()) {
                right.moveLeft(std::max(right.left(), area.right()));
                left.moveRight(std::min(left.right(), area.left()));
            }
        }
        places << below << right << above << left;
    }
    return places;
}

} // namespace

QList<QPointF> shiftsThatPart(const QList<QRectF>& boxes) {
    constexpr double tooNear = 5;
    QList<int> order(boxes.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](int box) { return boxes[box].center().x() + boxes[box].center().y(); });
    QList<QRectF> placed = boxes;
    QList<QPointF> shifts(boxes.size());
    layout::AreaIndex index;
    for (const int box : std::as_const(order)) {
        // Each step leads right or down, past one of the boxes, so there is an end.
        for (std::vector<int> others; !(others = index.touching(grown(placed[box], tooNear))).empty();)
            placed[box].translate(stepPast(placed[box], placed[others.front()]));
        shifts[box] = placed[box].topLeft() - boxes[box].topLeft();
        index.add(placed[box], box);
    }
    return shifts;
}

QList<QRectF> areasTakenIn(const Figure& figure) {
    if (figure.isLarge())
        return {figure.bounds};
    QList<QRectF> taken;
    for (const StateId state : figure.order)
        taken << figure.states[state].extent;
    for (const ArrowShape& arrow : figure.arrows) {
        const double length = lengthOf(arrow.path);
        const int pieces = std::clamp(qCeil(length / 60), 1, 20);
        for (int piece = 0; piece < pieces; ++piece)
            taken << grown(QRectF(pointAlong(arrow.path, length * piece / pieces),
                                  pointAlong(arrow.path, length * (piece + 1) / pieces))
                               .normalized(),
                           1);
        if (!arrow.label.isEmpty())
            taken << arrow.label;
    }
    for (const CommentShape& comment : figure.comments)
        if (comment.isShown)
            taken << comment.box;
    if (!figure.note.isEmpty())
        taken << figure.noteRect;
    return taken;
}

QRectF spareRoom(const QList<QRectF>& taken, const QList<QSizeF>& sizes, QSizeF pane) {
    const QRectF all = std::accumulate(taken.begin(), taken.end(), QRectF(), std::bit_or());
    QRectF best({}, sizes.first());
    double least = std::numeric_limits<double>::infinity();
    for (const QSizeF size : taken.isEmpty() ? QList<QSizeF>() : sizes) {
        for (const QRectF& place : placesAround(taken, all, size)) {
            const QRectF whole = all | place;
            const double across = whole.width() / pane.width();
            const double down = whole.height() / pane.height();
            // What comes first wins unless another is clearly better, so that it does not jump about between edits.
            if (const double cost = std::max({across, down, 0.8}) + 0.1 * (across + down); cost < least - 0.004) {
                least = cost;
                best = place;
            }
        }
    }
    return best;
}

} // namespace sandtable::render
