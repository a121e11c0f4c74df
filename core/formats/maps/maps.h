#pragma once

#include "base/limits.h"
#include "formats/converted.h"

/// Other programs' maps: Moving AI `.map`, and Tiled `.tmx`, `.tmj` and `.json`. Every function throws Error.
namespace sandtable {

/// Of all the layers of a map together.
inline constexpr int mostLayerCells = 8 * limits::mapSide * limits::mapSide;

/// Without dots.
QStringList mapSuffixes();
/// By its ending. A `.json` file is one only if Tiled wrote it.
bool isMapPath(const QString& path);

/// A document with one scenario and no machine. The cells that have a tile in one of the `blocked` layers are
/// walls. A layer is named by itself or as "Group/Layer"; a group's name stands for all in it. If a map has tile layers
/// and none blocks, the first notice says so.
Imported importMap(const QString& path, const QStringList& blocked = {});

struct MapLayer {
    QString name;
    int cells = 0;           ///< That have a tile.
    bool looksSolid = false; ///< By its name or properties.
};

/// The tile layers that could block, the lowest first. A Moving AI map has none.
QList<MapLayer> layersOfMap(const QString& path);

struct PathQuery {
    QPoint from;
    QPoint to;
    double published = 0; ///< The length that the file gives.
};

/// A Moving AI `.scen` file, which must be meant for a map of this one's size.
std::vector<PathQuery> readPathQueries(const QString& text, const Map& map);

/// The text of a `.map` file.
Map readMovingAiMap(const QString& text);

} // namespace sandtable
