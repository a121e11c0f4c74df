#include "model/tile_art.h"

#include <charconv>

namespace sandtable {

QString packTiles(std::span<const std::uint32_t> tiles) {
    // Ten digits and a space; a run takes less for each of its tiles.
    constexpr std::size_t longestTile = 11;
    std::string text(tiles.size() * longestTile, ' ');
    char* next = text.data();
    const auto write = [&](std::size_t number, char after) {
        next = std::to_chars(next, text.data() + text.size(), number).ptr;
        *next++ = after;
    };
    for (auto run = tiles.begin(); run != tiles.end();) {
        const auto end = std::find_if(run, tiles.end(), [&](std::uint32_t tile) { return tile != *run; });
        if (*run == 0 && end == tiles.end())
            break;
        if (end - run > 1)
            write(end - run, '*');
        write(*run, ' ');
        run = end;
    }
    return QString::fromLatin1(text.data(), std::max<qsizetype>(next - text.data() - 1, 0));
}

std::vector<std::uint32_t> unpackTiles(const QString& row, int width) {
    const QByteArray text = row.toLatin1();
    const auto numberIn = [](const char* begin, const char* end) {
        std::uint32_t number = 0;
        return std::from_chars(begin, end, number).ptr == end ? number : 0;
    };
    std::vector<std::uint32_t> tiles(width);
    auto next = tiles.begin();
    for (const char* run = text.begin(); run < text.end();) {
        const char* end = std::find(run, text.end(), ' ');
        const char* star = std::find(run, end, '*');
        const std::ptrdiff_t count = star != end ? numberIn(run, star) : run != end ? 1 : 0;
        next = std::fill_n(next, std::min(count, tiles.end() - next), numberIn(star != end ? star + 1 : run, end));
        run = end + 1;
    }
    return tiles;
}

} // namespace sandtable
