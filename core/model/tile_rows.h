#pragma once

#include <QString>

#include <span>
#include <vector>

/// The rows of a TileLayer. A file has each as a text: "7 3*0 12" is a 7, three empty cells and a 12, and empty cells
/// at the end are left out. That takes too much memory for a large map, so a row of many runs is held as an IndexedRow.
namespace sandtable {

QString packTiles(std::span<const std::uint32_t> tiles);
/// Always `width` tiles.
std::vector<std::uint32_t> unpackTiles(const QString& row, int width);

QString textOfTileRow(const QString& row);
/// Its text is the same again, unless it begins with the noncharacter U+FFFF.
QString tileRowFromText(const QString& text);

/// A palette of a row's tiles, and a few bits for each cell. They are the 16-bit units of a string.
class IndexedRow {
public:
    /// Shares the row if it is one already.
    IndexedRow(const QString& row, int width);

    /// 0 past its end.
    std::uint32_t operator[](int x) const;

private:
    QString m_units;
};

} // namespace sandtable
