#include "render/placing/label_placing.h"

#include "base/lists.h"
#include "render/placing/paths.h"
#include <QLineF>

namespace sandtable::render {
namespace {

/// At a share of the path's length: on the outside of its bow or else above it, or on the other side.
QRectF besidePath(const ArrowShape& arrow, double share, bool isUsualSide) {
    const QPolygonF& path = arrow.path;
    const double length = lengthOf(path) * share;
    const QPointF point = pointAlong(path, length);
    QPointF side =
        perpendicular(unitVector(pointAlong(path, length + 3) - pointAlong(path, std::max(0.0, length - 3))));
    const bool isFanned = arrow.siblings > 1 && arrow.from != arrow.to;
    const double bow = QPointF::dotProduct(side, point - (path.first() + path.last()) / 2);
    const double off =
        isFanned && std::abs(bow) <= 2 ? QPointF::dotProduct(side, point - arrow.frame.toFigure({50, 0})) : bow;
    if ((std::abs(off) > 2 ? off < 0 : side.y() - side.x() / 4 > 0) == isUsualSide)
        side = -side;
    QRectF label = arrow.label;
    label.moveCenter(point + side * (reachOf(label, side) + 3));
    return label;
}

/// The arrows of a dense machine all leave a few states, so their labels have room only beside their heads.
double shareMeant(const ArrowShape& arrow, double share, bool isDense) {
    const double stretch = 2 * reachOf(arrow.label, unitVector(arrow.path.last() - arrow.path.first())) + 30;
    return isDense && arrow.siblings == 1 ? 1 - (1 - share) * std::min(1.0, stretch / lengthOf(arrow.path)) : share;
}

class LabelPlacer {
public:
    LabelPlacer(Figure& figure, const Machine& machine, const std::vector<int>& arrows)
        : m_figure(figure), m_machine(machine), m_arrows(arrows), m_isMoving(figure.arrows.size()) {}

    void run() {
        std::erase_if(m_arrows, [this](int arrow) { return m_figure.arrows[arrow].label.isEmpty(); });
        for (const int arrow : m_arrows)
            m_isMoving[arrow] = true;
        // All that are well where they are stay there, and the rest make do with what is left.
        std::ranges::stable_partition(m_arrows, [this](int arrow) { return isChosen(m_figure.arrows[arrow]); });
        std::vector<int> displaced;
        for (const int index : m_arrows) {
            const ArrowShape& arrow = m_figure.arrows[index];
            if (isFree(arrow, arrow.label) && (isChosen(arrow) || linesThrough(arrow.label) == 0))
                m_labels.add(arrow.label, index);
            else
                displaced.push_back(index);
        }
        for (const int index : displaced) {
            ArrowShape& arrow = m_figure.arrows[index];
            arrow.label = bestPlace(arrow);
            m_labels.add(arrow.label, index);
        }
    }

private:
    bool isChosen(const ArrowShape& arrow) const { return m_machine.diagram.routes[arrow.id].label.has_value(); }

    bool isFree(const ArrowShape& arrow, const QRectF& place) const {
        const QRectF room = grown(place, 1);
        const auto isThere = [&](int other) {
            return !m_isMoving[other] && m_figure.arrows[other].label.intersects(room);
        };
        return m_labels.touching(room, 1).empty() && !isOnAState(m_figure, m_machine, arrow, place) &&
               std::ranges::none_of(m_figure.arrowIndex.touching(room), isThere);
    }

    int linesThrough(const QRectF& place) const {
        if (m_figure.isLarge())
            return 0;
        return static_cast<int>(std::ranges::count_if(m_figure.arrowIndex.touching(place), [&](int other) {
            return crosses(grown(place, -1), m_figure.arrows[other].path);
        }));
    }

    /// Along its arrow, or else in wider and wider rings.
    QRectF bestPlace(const ArrowShape& arrow) const {
        QRectF best = arrow.label;
        double least = std::numeric_limits<double>::infinity();
        const auto consider = [&](const QRectF& place, double cost) {
            if (cost >= least || !isFree(arrow, place))
                return;
            cost += 40 * linesThrough(place);
            if (cost < least)
                std::tie(least, best) = std::pair(cost, place);
        };
        const QList<double> shares{0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8, 0.1, 0.9};
        for (const double share : m_figure.isLarge() ? shares.first(5) : shares)
            for (const bool isUsualSide : {true, false})
                consider(besidePath(arrow, shareMeant(arrow, share, m_figure.isDense), isUsualSide),
                         30 * std::abs(share - 0.5) + (isUsualSide ? 0 : 4));
        const double farthest = m_figure.isLarge() ? 0 : 20'000;
        for (int ring = 0; ringRadius(ring) < std::min(farthest, 2 * least); ++ring) {
            for (int step = 0; step < 16; ++step) {
                const QRectF place = arrow.label.translated(QLineF::fromPolar(ringRadius(ring), 22.5 * step).p2());
                if (isFree(arrow, place))
                    consider(place, 15 + ringRadius(ring) / 4 + distanceBetween(arrow.path, place));
            }
        }
        return best;
    }

    static double ringRadius(int ring) { return 8 * std::pow(1.35, ring); }

    Figure& m_figure;
    const Machine& m_machine;
    std::vector<int> m_arrows;
    std::vector<bool> m_isMoving;
    layout::AreaIndex m_labels; ///< Of those that have been placed.
};

} // namespace

void placeLabelAsWished(ArrowShape& arrow, const Route& route, bool isDense) {
    if (arrow.entersView || arrow.leavesView) {
        const QPointF end = arrow.entersView ? arrow.path.first() : arrow.path.last();
        const QPointF out = unitVector(end - pointAlong(arrow.path, arrow.entersView ? 10 : lengthOf(arrow.path) - 10));
        arrow.label.moveCenter(end + out * (reachOf(arrow.label, out) + 3));
    } else if (route.label) {
        arrow.label.moveCenter(arrow.frame.toFigure(*route.label));
    } else {
        arrow.label = besidePath(arrow, shareMeant(arrow, 0.5, isDense), true);
    }
}

void moveLabelsAside(Figure& figure, const Machine& machine, const std::vector<int>& arrows) {
    LabelPlacer(figure, machine, arrows).run();
}

bool isOnAState(const Figure& figure, const Machine& machine, const ArrowShape& arrow, const QRectF& area) {
    const auto touches = [&](const QRectF& part) { return part.intersects(area); };
    const auto isInTheWay = [&](int position) {
        const StateId state = figure.order[position];
        const StateShape& shape = figure.states[state];
        if (touches(shape.startMarkerRect()) || (shape.isGlyph() && touches(shape.textRects()[0])))
            return true;
        if (!touches(grown(shape.box, 1)))
            return false;
        const bool runsInside =
            state != rootState && (isInside(machine, arrow.from, state) || isInside(machine, arrow.to, state));
        return !runsInside || !grown(shape.box, -2).contains(area) || std::ranges::any_of(shape.textRects(), touches) ||
               touches(shape.addStepRect());
    };
    return std::ranges::any_of(figure.stateIndex.touching(grown(area, 1)), isInTheWay) ||
           std::ranges::any_of(figure.comments,
                               [&](const CommentShape& comment) { return comment.isShown && touches(comment.text); });
}

} // namespace sandtable::render
