#include "model/tile_art.h"

namespace sandtable {

QString packTiles(std::span<const std::uint32_t> tiles) {
    QStringList runs;
    for (auto run = tiles.begin(); run != tiles.end();) {
        const auto end = std::find_if(run, tiles.end(), [&](std::uint32_t tile) { return tile != *run; });
        if (*run != 0 || end != tiles.end())
            runs << (end - run > 1 ? QString::number(end - run) + '*' : QString()) + QString::number(*run);
        run = end;
    }
    return runs.join(' ');
}

std::vector<std::uint32_t> unpackTiles(const QString& row, int width) {
    std::vector<std::uint32_t> tiles;
    for (const QStringView run : QStringView(row).split(u' ', Qt::SkipEmptyParts)) {
        const qsizetype star = run.indexOf(u'*');
        const std::size_t count = star < 0 ? 1 : run.left(star).toUInt();
        tiles.resize(std::min<std::size_t>(width, tiles.size() + count), run.mid(star + 1).toUInt());
    }
    tiles.resize(width);
    return tiles;
}

} // namespace sandtable
