#include "model/scenario.h"

#include "base/geometry.h"
#include "base/lists.h"
#include "model/tile_rows.h"

namespace sandtable {

Terrain blockedTerrain(const QString& name, const QString& symbol, const QString& color, Pattern pattern, bool opaque) {
    return {name, symbol, color, pattern, 1, true, opaque, false};
}

QList<Terrain> standardTerrain() {
    return {
        {.name = "Ground", .symbol = ".", .color = "#d9cba3"},
        blockedTerrain("Wall", "#", "#5d6068", Pattern::Bricks, true),
        blockedTerrain("Water", "~", "#5b9bd0", Pattern::Waves, false),
        {.name = "Forest", .symbol = "T", .color = "#6f9c5c", .pattern = Pattern::Trees, .cost = 2},
        {.name = "Mud", .symbol = ",", .color = "#a3835a", .pattern = Pattern::Dots, .cost = 3},
    };
}

std::vector<std::uint8_t> terrainIndices(const Map& map) {
    std::vector<std::uint8_t> bySymbol(1 << 16);
    for (int index = countOf(map.terrain) - 1; index >= 0; --index)
        bySymbol[map.terrain[index].symbol.front().unicode()] = static_cast<std::uint8_t>(index);
    std::vector<std::uint8_t> cells;
    cells.reserve(static_cast<std::size_t>(map.width()) * map.height());
    for (const QString& row : map.rows)
        for (const QChar symbol : row)
            cells.push_back(bySymbol[symbol.unicode()]);
    return cells;
}

void setLayerBlocking(Map& map, int layer, bool blocks) {
    map.art.layers[layer].blocks = blocks;
    const auto symbolOf = [&](bool blocked) {
        return map.terrain.value(indexWhere(map.terrain, &Terrain::blocked, blocked), map.terrain.first())
            .symbol.front();
    };
    const QChar wall = symbolOf(true);
    const QChar ground = symbolOf(false);
    for (int y = 0; y < map.height(); ++y) {
        const auto paint = [&](const TileLayer& source, QChar symbol, const QString& before) {
            const std::vector<std::uint32_t> tiles = unpackTiles(source.rows.value(y), map.width());
            for (int x = 0; x < map.width(); ++x)
                if ((tiles[x] & TileArt::numberBits) != 0 && (before.isEmpty() || before[x] == wall))
                    map.rows[y][x] = symbol;
        };
        const QString before = blocks ? QString() : map.rows[y];
        paint(map.art.layers[layer], blocks ? wall : ground, before);
        for (const TileLayer& other : std::as_const(map.art.layers))
            if (!blocks && other.blocks)
                paint(other, wall, before);
    }
}

double Wave::duration() const {
    double seconds = delay;
    for (const WaveGroup& group : groups)
        seconds += group.count * group.interval;
    return seconds;
}

bool isInZone(const Piece& zone, QPointF position) {
    if (zone.points.size() < 2)
        return distance(zone.at, position) <= zone.radius;
    // Inside, a ray to the right crosses the outline an odd number of times.
    bool inside = false;
    QPointF from = zone.at;
    for (int index = 0; index <= zone.points.size(); ++index) {
        const QPointF to = zone.points.value(index, zone.at);
        if ((from.y() > position.y()) != (to.y() > position.y()) &&
            position.x() < between(from, to, (position.y() - from.y()) / (to.y() - from.y())).x())
            inside = !inside;
        from = to;
    }
    return inside;
}

Stance stanceBetween(const Scenario& scenario, const QString& team, const QString& other) {
    if (team == other)
        return Stance::Ally;
    if (team.isEmpty() || other.isEmpty())
        return Stance::Neutral;
    for (const Relation& relation : scenario.diplomacy)
        if ((relation.team == team && relation.other == other) || (relation.team == other && relation.other == team))
            return relation.stance;
    return Stance::Enemy;
}

} // namespace sandtable
