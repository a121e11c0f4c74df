#include "layout/wrapping.h"

#include "base/lists.h"

#include <QRectF>

namespace sandtable::layout {
namespace {

/// Between the diagram's coordinates and those in which the flow runs along x, either way.
QPointF inFlow(const Level& level, QPointF point) {
    return level.topToBottom ? point.transposed() : point;
}

QRectF rectInFlow(const Level& level, QPointF centre, QSizeF size) {
    QRectF rect({}, level.topToBottom ? size.transposed() : size);
    rect.moveCenter(inFlow(level, centre));
    return rect;
}

/// What each stretch covers, with the curves that stay within it.
QList<QRectF> coveredBy(const QList<int>& stretchOfBox, const Level& level, const Arrangement& arrangement) {
    QList<QRectF> covered(std::ranges::max(stretchOfBox) + 1);
    for (int box = 0; box < level.boxes.size(); ++box)
        covered[stretchOfBox[box]] |= rectInFlow(level, arrangement.centres[box], level.boxes[box]);
    for (int link = 0; link < level.links.size(); ++link) {
        const int stretch = stretchOfBox[level.links[link].from];
        const Curve& curve = arrangement.curves[link];
        if (stretch != stretchOfBox[level.links[link].to])
            continue;
        for (const QPointF point : curve.points)
            covered[stretch] |= rectInFlow(level, point, {1, 1});
        if (curve.hasLabel)
            covered[stretch] |= rectInFlow(level, curve.label, level.links[link].label);
    }
    return covered;
}

/// Calls `move` with each point, and a box that it belongs with.
void moveAll(const Level& level, Arrangement& arrangement, const std::function<QPointF(QPointF, int)>& move) {
    const auto apply = [&](QPointF& point, int box) { point = inFlow(level, move(inFlow(level, point), box)); };
    for (int box = 0; box < level.boxes.size(); ++box)
        apply(arrangement.centres[box], box);
    for (int link = 0; link < level.links.size(); ++link) {
        apply(arrangement.curves[link].label, level.links[link].from);
        for (QPointF& point : arrangement.curves[link].points)
            apply(point, level.links[link].from);
    }
}

} // namespace

QList<int> zigzagged(const QList<int>& ranks, int length) {
    QList<int> wrapped;
    for (const int rank : ranks)
        wrapped << (rank / length % 2 == 0 ? rank % length : length - 1 - rank % length);
    return wrapped;
}

Arrangement wrappedInto(int stretches, const Level& level, Arrangement arrangement) {
    if (stretches < 2 || arrangement.ranks.isEmpty())
        return arrangement;
    const int length = std::ranges::max(arrangement.ranks) / stretches + 1;
    QList<int> stretchOfBox;
    for (const int rank : std::as_const(arrangement.ranks))
        stretchOfBox << rank / length;
    const QList<QRectF> covered = coveredBy(stretchOfBox, level, arrangement);
    double gap = 2 * level.boxGap;
    for (int link = 0; link < level.links.size(); ++link) {
        if (stretchOfBox[level.links[link].from] != stretchOfBox[level.links[link].to]) {
            arrangement.curves[link] = {};
            gap = std::max(gap, rectInFlow(level, {}, level.links[link].label).height() + level.boxGap);
        }
    }
    const double longest = std::ranges::max(covered, {}, &QRectF::width).width();
    QList<double> tops{0};
    for (const QRectF& stretch : covered)
        tops << tops.last() + stretch.height() + gap;
    moveAll(level, arrangement, [&](QPointF point, int box) {
        const int stretch = stretchOfBox[box];
        point -= covered[stretch].topLeft();
        return QPointF(stretch % 2 == 0 ? point.x() : longest - point.x(), point.y() + tops[stretch]);
    });
    return arrangement;
}

int stretchesFor(QSizeF pane, const Level& level, const Arrangement& arrangement) {
    const QRectF flow = coveredBy(QList<int>(level.boxes.size()), level, arrangement).first();
    const QRectF room = rectInFlow(level, {}, pane);
    if (flow.width() < 1.5 * room.width())
        return 1;
    return std::max(
        1, qRound(std::sqrt(flow.width() / (flow.height() + 2 * level.boxGap) * room.height() / room.width())));
}

Arrangement mirrored(const Level& level, Arrangement arrangement, bool alongFlow, bool acrossFlow) {
    moveAll(level, arrangement, [=](QPointF point, int /*box*/) {
        return QPointF(alongFlow ? -point.x() : point.x(), acrossFlow ? -point.y() : point.y());
    });
    return arrangement;
}

} // namespace sandtable::layout
