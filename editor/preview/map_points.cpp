#include "preview/map_points.h"

#include "base/geometry.h"
#include "base/lists.h"

namespace sandtable::ui {

bool isMadeOfPoints(const Piece& piece) {
    return piece.type == PieceType::Route || piece.type == PieceType::Graph ||
           (piece.type == PieceType::Zone && piece.points.size() >= 2);
}

QList<std::pair<int, int>> legsOf(const Piece& piece) {
    QList<std::pair<int, int>> legs;
    const int count = countOf(piece.points) + 1;
    for (const Link& link : piece.links)
        if (std::min(link.from, link.to) >= 1 && std::max(link.from, link.to) <= count)
            legs.emplace_back(link.from - 1, link.to - 1);
    for (int point = 0; piece.type != PieceType::Graph && point < (count > 2 ? count : count - 1); ++point)
        legs.emplace_back(point, (point + 1) % count);
    return legs;
}

int drawGraphTo(Piece& graph, int pen, QPointF position) {
    if (!graph.allPoints().contains(position))
        graph.points << position;
    const int point = static_cast<int>(graph.allPoints().indexOf(position));
    if (point == pen)
        return -1;
    if (pen >= 0 && pen <= graph.points.size() && !graph.links.contains(Link{pen + 1, point + 1}) &&
        !graph.links.contains(Link{point + 1, pen + 1}))
        graph.links << Link{pen + 1, point + 1};
    return point;
}

void removePoint(Piece& piece, int point) {
    QList<QPointF> points = piece.allPoints();
    if (points.size() <= (piece.type == PieceType::Zone ? 3 : 1))
        return;
    points.removeAt(point);
    piece.at = points.takeFirst();
    piece.points = points;
    piece.links.removeIf([&](const Link& link) { return link.from == point + 1 || link.to == point + 1; });
    for (Link& link : piece.links)
        for (int* end : {&link.from, &link.to})
            *end -= *end > point ? 1 : 0;
}

void editLeg(Piece& piece, QPointF near, QPointF position) {
    const QList<QPointF> points = piece.allPoints();
    const QList<std::pair<int, int>> legs = legsOf(piece);
    if (legs.isEmpty())
        return;
    const auto [from, to] = std::ranges::min(
        legs, {}, [&](const auto& leg) { return distanceToSegment(near, points[leg.first], points[leg.second]); });
    if (piece.type == PieceType::Graph)
        piece.links.removeAll(Link{from + 1, to + 1});
    else
        piece.points.insert(from, position);
}

} // namespace sandtable::ui
