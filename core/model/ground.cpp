#include "model/ground.h"

#include "base/lists.h"

#include <QtMath>

#include <algorithm>

namespace sandtable {

QPoint cellAt(const Map& map, QPointF point) {
    constexpr double far = 1e6;
    return {qFloor(std::clamp(point.x() / map.scale, -far, far)), qFloor(std::clamp(point.y() / map.scale, -far, far))};
}

QPointF snappedTo(const Map& map, QPointF point) {
    const QPoint cell = cellAt(map, point);
    return QPointF(std::clamp(cell.x(), 0, map.width() - 1) + 0.5, std::clamp(cell.y(), 0, map.height() - 1) + 0.5) *
           map.scale;
}

const Terrain* terrainAt(const Map& map, QPointF point) {
    const QPoint cell = cellAt(map, point);
    if (!map.contains(cell) || map.terrain.isEmpty())
        return nullptr;
    const QChar symbol = map.rows[cell.y()][cell.x()];
    const auto found = std::ranges::find_if(map.terrain, [&](const Terrain& kind) { return kind.symbol == symbol; });
    return found == map.terrain.end() ? &map.terrain.first() : &*found;
}

const Terrain* obstacleUnder(const Document& document, const Map& map, const Piece& piece) {
    const Terrain* ground = terrainAt(map, piece.at);
    if (!ground || !ground->blocked)
        return nullptr;
    const UnitKind* kind = findNamed(document.kinds, piece.kind);
    const bool walks = piece.type == PieceType::Army || (piece.type == PieceType::Unit && (!kind || kind->speed > 0));
    return walks ? ground : nullptr;
}

} // namespace sandtable
