#include "base/error.h"
#include "base/limits.h"
#include "base/tr.h"
#include "formats/maps/maps.h"

#include <QSize>

namespace sandtable {
namespace {

QList<Terrain> movingAiTerrain() {
    return {{"Ground", ".", "#d9cba3"},
            blockedTerrain("Out of bounds", "@", "#5d6068", Pattern::Bricks, true),
            blockedTerrain("Trees", "T", "#6f9c5c", Pattern::Trees, true),
            blockedTerrain("Water", "W", "#5b9bd0", Pattern::Waves, false),
            {"Swamp", "S", "#9db89a", Pattern::Dots},
            {"Grass", "G", "#b5cc8a"},
            blockedTerrain("Outside", "O", "#44464c", Pattern::Stripes, true)};
}

/// Reads up to the line "map", and gives the number of lines that this took.
int readMovingAiHeader(const QStringList& lines, QSize& size) {
    for (int line = 0; line < lines.size(); ++line) {
        const QStringList words = lines[line].simplified().toLower().split(' ');
        if (words[0] == "map" && size.isValid())
            return line + 1;
        if (words[0] == "width" || words[0] == "height") {
            const int cells = words.size() == 2 ? words[1].toInt() : 0;
            if (cells < 1 || cells > limits::mapSide)
                throw Error(Tr::tr("The %1 must be a whole number from 1 to the limit of %2 cells.")
                                .arg(words[0])
                                .arg(limits::mapSide),
                            line + 1);
            (words[0] == "width" ? size.rwidth() : size.rheight()) = cells;
        } else if (words[0] != "type" && !words[0].isEmpty()) {
            throw Error(Tr::tr("A Moving AI map begins with the lines “type”, “height”, “width” and “map”."), line + 1);
        }
    }
    throw Error(Tr::tr("The file ends before the line “map”."));
}

} // namespace

Map readMovingAiMap(const QString& text) {
    const QStringList lines = text.split('\n');
    QSize size;
    Map map{.terrain = movingAiTerrain()};
    QString symbols;
    for (const Terrain& terrain : std::as_const(map.terrain))
        symbols += terrain.symbol;
    for (int line = readMovingAiHeader(lines, size); line < lines.size(); ++line) {
        const QString row = lines[line].trimmed();
        if (row.isEmpty())
            continue;
        if (map.height() == size.height())
            throw Error(Tr::tr("The map has more rows than its height of %1.").arg(size.height()), line + 1);
        for (const QChar cell : row)
            if (!symbols.contains(cell))
                throw Error(Tr::tr("“%1” is not one of the format's cells: %2").arg(cell, symbols), line + 1);
        if (row.size() != size.width())
            throw Error(Tr::tr("This row has %1 cells, but the width is %2.").arg(row.size()).arg(size.width()),
                        line + 1);
        map.rows << row;
    }
    if (map.height() < size.height())
        throw Error(Tr::tr("The file ends after %1 of its %2 rows.").arg(map.height()).arg(size.height()));
    return map;
}

std::vector<PathQuery> readPathQueries(const QString& text, const Map& map) {
    // A row is a bucket, the map's name, which may hold spaces, and seven numbers.
    constexpr int numbers = 7;
    std::vector<PathQuery> queries;
    int line = 0;
    for (const QString& row : text.split('\n')) {
        ++line;
        const QStringList words = row.simplified().split(' ', Qt::SkipEmptyParts);
        if (words.isEmpty() || words[0].compare("version", Qt::CaseInsensitive) == 0)
            continue;
        if (words.size() < numbers + 2)
            throw Error(
                Tr::tr("A query has nine columns: bucket, map, width, height, start x and y, goal x and y, length."),
                line);
        const QStringList cells = words.last(numbers);
        const auto whole = [&](int column) {
            bool isWhole = false;
            const int number = cells[column].toInt(&isWhole);
            if (!isWhole)
                throw Error(Tr::tr("“%1” is not a whole number.").arg(cells[column]), line);
            return number;
        };
        if (whole(0) != map.width() || whole(1) != map.height())
            throw Error(Tr::tr("This query is for a map of %1 × %2 cells, but the map has %3 × %4.")
                            .arg(cells[0], cells[1])
                            .arg(map.width())
                            .arg(map.height()),
                        line);
        const std::optional<double> length = parseNumber(cells[6]);
        queries.push_back({{whole(2), whole(3)}, {whole(4), whole(5)}, length.value_or(0)});
    }
    return queries;
}

} // namespace sandtable
