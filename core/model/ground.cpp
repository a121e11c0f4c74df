#include "model/ground.h"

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

} // namespace sandtable
