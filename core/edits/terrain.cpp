#include "edits/terrain.h"

#include "base/limits.h"
#include "base/lists.h"
#include "base/text.h"

namespace sandtable::edits {

void resizeMap(Map& map, int width, int height) {
    map.rows.resize(std::clamp(height, 1, limits::mapSide));
    for (QString& row : map.rows)
        row.resize(std::clamp(width, 1, limits::mapSide), map.terrain.first().symbol.front());
}

void paintRectangle(Map& map, QRect cells, QChar symbol) {
    cells &= QRect(0, 0, map.width(), map.height());
    for (int y = cells.top(); y <= cells.bottom(); ++y)
        map.rows[y].replace(cells.left(), cells.width(), QString(cells.width(), symbol));
}

void paintStroke(Map& map, QPoint from, QPoint to, int size, QChar symbol) {
    const int steps = std::max(1, (to - from).manhattanLength());
    for (int step = 0; step <= steps; ++step) {
        const QPoint centre = from + (to - from) * (static_cast<double>(step) / steps);
        paintRectangle(map, {centre - QPoint((size - 1) / 2, (size - 1) / 2), QSize(size, size)}, symbol);
    }
}

void fillArea(Map& map, QPoint start, QChar symbol) {
    const auto at = [&](QPoint cell) { return map.contains(cell) ? map.rows.at(cell.y()).at(cell.x()) : symbol; };
    const QChar old = at(start);
    std::vector<QPoint> open;
    const auto claim = [&](QPoint cell) {
        if (old != symbol && at(cell) == old) {
            map.rows[cell.y()][cell.x()] = symbol;
            open.push_back(cell);
        }
    };
    for (claim(start); !open.empty();) {
        const QPoint cell = open.back();
        open.pop_back();
        for (const QPoint step : {QPoint(1, 0), QPoint(-1, 0), QPoint(0, 1), QPoint(0, -1)})
            claim(cell + step);
    }
}

void addTerrain(Map& map, const QString& name) {
    char16_t symbol = u'a';
    while (!QChar(symbol).isLetter() || indexWhere(map.terrain, &Terrain::symbol, QString(symbol)) >= 0)
        ++symbol;
    map.terrain << Terrain{unusedName(name, [&](const QString& other) { return indexNamed(map.terrain, other) >= 0; }),
                           QString(symbol), "#b9a0c8", Pattern::Stripes};
}

void removeTerrain(Map& map, int index) {
    if (map.terrain.size() < 2)
        return;
    const QString gone = map.terrain.takeAt(index).symbol;
    map.rows.replaceInStrings(gone, map.terrain.first().symbol);
}

bool setTerrainSymbol(Map& map, int index, const QString& symbol) {
    if (symbol.size() != 1 || indexWhere(map.terrain, &Terrain::symbol, symbol) >= 0)
        return false;
    map.rows.replaceInStrings(std::exchange(map.terrain[index].symbol, symbol), symbol);
    return true;
}

} // namespace sandtable::edits
