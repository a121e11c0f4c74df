#include "codegen/godot/terrain.h"

#include "base/lists.h"
#include "base/text.h"
#include "codegen/printing/text.h"

#include <QDataStream>
#include <QIODevice>

#include <set>

namespace sandtable::codegen::godot {
namespace {

/// As the data of an SVG path on a cell of 32 pixels. Each joins up with its neighbours'.
QString strokesOf(Pattern pattern) {
    switch (pattern) {
    case Pattern::Bricks: return "M0 8h32M0 24h32M8 8v16M24 0v8M24 24v8";
    case Pattern::Waves: return "M0 9q4-4 8 0t8 0t8 0t8 0M0 25q4-4 8 0t8 0t8 0t8 0";
    case Pattern::Trees: return "M16 6l7 16H9zM16 22v5";
    case Pattern::Dots: return "M7 7h2v2H7zM23 11h2v2h-2zM13 23h2v2h-2z";
    case Pattern::Stripes: return "M-4 20L20-4M-4 36L36-4M12 36L36 12M-4 4l8-8M28 36l8-8";
    case Pattern::None: break;
    }
    return {};
}

/// A texture that Godot draws from SVG needs no import, so it is there before the editor has opened the project.
QString pictureOf(const Terrain& terrain) {
    constexpr auto pattern = "<svg xmlns='http://www.w3.org/2000/svg' width='$1$' height='$1$' viewBox='0 0 32 32'>"
                             "<path d='M-1-1h34v34H-1z' fill='#$2$'/>"
                             "<path d='M0 .5h32M.5 0v32' stroke='#000' stroke-opacity='.04'/>"
                             "<path d='$3$' fill='none' stroke='#000' stroke-opacity='.17' stroke-width='1.5'/></svg>";
    const QString color = QString("%1").arg(colorIn(terrain.color, 0xd9cba3), 6, 16, QChar('0'));
    return numbered(pattern, {QString::number(cellPixels), color, strokesOf(terrain.pattern)});
}

QString tileSetOf(SceneText& scene, const Map& map) {
    constexpr double half = cellPixels / 2.0;
    const QString size = QString("Vector2i(%1, %1)").arg(cellPixels);
    const QString square = packedText({{-half, -half}, {half, -half}, {half, half}, {-half, half}});
    Properties set{{"tile_size", size},
                   {"physics_layer_0/collision_layer", "1"},
                   {"physics_layer_1/collision_layer", QString::number(sightLayer)},
                   {"custom_data_layer_0/name", stringText("terrain")},
                   {"custom_data_layer_0/type", "4"},
                   {"custom_data_layer_1/name", stringText("cost")},
                   {"custom_data_layer_1/type", "3"}};
    for (int index = 0; index < countOf(map.terrain); ++index) {
        const Terrain& terrain = map.terrain[index];
        Properties tile{{"resource_name", stringText(terrain.name)},
                        {"texture", scene.resource("DPITexture", {{"_source", stringText(pictureOf(terrain))}})},
                        {"texture_region_size", size},
                        {"use_texture_padding", "false"},
                        {"0:0/0", "0"}};
        if (terrain.blocked)
            tile.append({"0:0/0/physics_layer_0/polygon_0/points", square});
        if (terrain.opaque)
            tile.append({"0:0/0/physics_layer_1/polygon_0/points", square});
        tile.append({"0:0/0/custom_data_0", stringText(terrain.name)});
        tile.append({"0:0/0/custom_data_1", floatText(terrain.blocked ? 0 : terrain.cost)});
        set.append({"sources/" + QString::number(index), scene.resource("TileSetAtlasSource", tile)});
    }
    return scene.resource("TileSet", set);
}

/// After the format's number, each cell has x, y, its source, two coordinates in the atlas, and an alternative.
QString tileDataOf(const Map& map, const std::vector<std::uint8_t>& cells) {
    QByteArray bytes;
    QDataStream stream(&bytes, QIODevice::WriteOnly);
    stream.setByteOrder(QDataStream::LittleEndian);
    stream << qint16{0};
    for (int index = 0; index < countOf(cells); ++index)
        for (const int part : {index % map.width(), index / map.width(), int{cells[index]}, 0, 0, 0})
            stream << static_cast<qint16>(part);
    return "PackedByteArray(\"" + QString::fromLatin1(bytes.toBase64()) + "\")";
}

} // namespace

void addTerrain(SceneText& scene, const Map& map, const QString& script) {
    const std::vector<std::uint8_t> cells = terrainIndices(map);
    // It is locked, so that a click in the editor finds what stands on it.
    const QString name = scene.node("Map", "TileMapLayer",
                                    {{"tile_map_data", tileDataOf(map, cells)},
                                     {"tile_set", tileSetOf(scene, map)},
                                     {"script", script},
                                     {"metadata/_edit_lock_", "true"}});
    std::set<double> costs;
    for (const std::uint8_t cell : cells)
        if (!map.terrain[cell].blocked)
            costs.insert(map.terrain[cell].cost);
    // The map bakes their polygons. They work while hidden, and the editor then shows the terrain's colours.
    for (const double cost : costs)
        scene.node("Navigation", "NavigationRegion2D",
                   {{"visible", "false"}, {"use_edge_connections", "false"}, {"travel_cost", floatText(cost)}}, name);
}

} // namespace sandtable::codegen::godot
