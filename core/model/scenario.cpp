#include "model/scenario.h"

#include "base/lists.h"

#include <array>

namespace sandtable {

QList<Terrain> standardTerrain() {
    return {
        {.name = "Ground", .symbol = ".", .color = "#d9cba3"},
        {.name = "Wall",
         .symbol = "#",
         .color = "#5d6068",
         .pattern = Pattern::Bricks,
         .blocked = true,
         .opaque = true},
        {.name = "Water", .symbol = "~", .color = "#5b9bd0", .pattern = Pattern::Waves, .blocked = true},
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
