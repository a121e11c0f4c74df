#include "render/versions/ghost_placing.h"

#include "render/placing/arrows.h"
#include "render/placing/paths.h"

#include <numbers>

namespace sandtable::render {

/// There is room inside an open state, but not on its heading or its edge, nor in a list.
bool GhostPlacer::isTaken(const QRectF& area) const {
    const auto touches = [&](const QRectF& other) { return other.intersects(area); };
    const auto isOnState = [&](StateId state) {
        const StateShape& shape = m_figure.states[state];
        return !shape.isOpen || !shape.box.contains(area) || std::ranges::any_of(shape.textRects(), touches);
    };
    return std::ranges::any_of(m_areas, touches) || std::ranges::any_of(m_figure.statesIn(area), isOnState) ||
           std::ranges::any_of(m_figure.arrowIndex.touching(area),
                               [&](int arrow) { return touches(m_figure.arrows[arrow].label); }) ||
           std::ranges::any_of(m_figure.comments,
                               [&](const CommentShape& comment) { return comment.isShown && touches(comment.text); });
}

int GhostPlacer::linesThrough(const QRectF& area) const {
    const auto isThrough = [&](const QPolygonF& path) { return crosses(area, path); };
    return static_cast<int>(std::ranges::count_if(m_paths, isThrough) +
                            std::ranges::count_if(m_figure.arrowIndex.touching(area),
                                                  [&](int arrow) { return isThrough(m_figure.arrows[arrow].path); }));
}

QRectF GhostPlacer::placeBox(const QRectF& wanted) {
    constexpr int rings = 36;
    constexpr int directions = 12;
    constexpr double harmOfALine = 70;
    QRectF best = wanted;
    double least = std::numeric_limits<double>::infinity();
    for (int ring = 0; ring < rings; ++ring) {
        const double radius = ring * (12 + ring / 2.0);
        for (int turn = 0; turn < (ring == 0 ? 1 : directions) && radius < least; ++turn) {
            const double angle = 2 * std::numbers::pi * turn / directions;
            const QRectF place = wanted.translated(QPointF(std::sin(angle), std::cos(angle)) * radius);
            if (isTaken(grown(place, 9)))
                continue;
            if (const double harm = radius + harmOfALine * linesThrough(place); harm < least) {
                least = harm;
                best = place;
            }
        }
    }
    m_areas << best;
    return best;
}

double GhostPlacer::harmOf(const QPolygonF& path, const Outline& from, const Outline& to) const {
    const QRectF around = grown(path.boundingRect(), 6);
    const auto isCut = [&](const QRectF& box) {
        return !box.isEmpty() && box != from.box && box != to.box && crosses(box, path);
    };
    const auto hides = [&](const QPolygonF& other) { return runTogether(path, other, 7); };
    double harm = 3.0 * std::ranges::count_if(m_areas, isCut) + 6.0 * std::ranges::count_if(m_paths, hides);
    for (const StateId state : m_figure.statesIn(around))
        harm += !m_figure.states[state].isOpen && isCut(m_figure.states[state].box) ? 5 : 0;
    for (const int arrow : m_figure.arrowIndex.touching(around))
        harm += (hides(m_figure.arrows[arrow].path) ? 6 : 0) + (isCut(m_figure.arrows[arrow].label) ? 3 : 0);
    return harm;
}

double GhostPlacer::placeLabel(ArrowShape& arrow) const {
    if (arrow.label.isEmpty())
        return 0;
    const double length = lengthOf(arrow.path);
    double least = std::numeric_limits<double>::infinity();
    for (const double share : {0.5, 0.35, 0.65, 0.2, 0.8}) {
        const QPointF at = pointAlong(arrow.path, length * share);
        const QPointF across = perpendicular(unitVector(pointAlong(arrow.path, length * share + 2) - at));
        for (const double side : {1.0, -1.0, 0.0}) {
            QRectF place = arrow.label;
            place.moveCenter(at + across * side * (reachOf(place, across) + 3));
            const double harm = (isTaken(grown(place, 2)) ? 8 : 0) + 2 * linesThrough(place) +
                                (crosses(place, arrow.path) ? 1 : 0) + std::abs(share - 0.5);
            if (harm < least) {
                least = harm;
                arrow.label = place;
            }
        }
    }
    return least;
}

void GhostPlacer::placeArrow(ArrowShape& arrow, const Route& route, const Outline& from, const Outline& to) {
    const bool isLoop = from.box == to.box;
    const bool leadsIn = !isLoop && from.box.contains(to.box);
    const bool leadsOut = !isLoop && to.box.contains(from.box);
    QList<Route> routes{route, {}};
    for (const double bow : isLoop || leadsIn || leadsOut ? QList<double>() : QList<double>{30, 60, 100, 150})
        routes << Route{{{50, bow}}} << Route{{{50, -bow}}};
    const ArrowShape measured = arrow;
    double least = std::numeric_limits<double>::infinity();
    for (int tried = 0; tried < routes.size() && least >= 1; ++tried) {
        ArrowShape option = measured;
        sketchArrow(option, routes[tried], leadsIn ? std::nullopt : std::optional(from),
                    leadsOut ? std::nullopt : std::optional(to),
                    leadsIn || leadsOut ? std::optional(from.box | to.box) : std::nullopt);
        if (const double harm = harmOf(option.path, from, to) + placeLabel(option) + 0.15 * tried; harm < least) {
            least = harm;
            arrow = option;
        }
    }
    m_paths << arrow.path;
    if (!arrow.label.isEmpty())
        m_areas << arrow.label;
}

} // namespace sandtable::render
