#include "model/tile_rows.h"

#include "base/limits.h"
#include "base/lists.h"

#include <QHash>

#include <bit>
#include <charconv>

namespace sandtable {
namespace {

using Tiles = std::span<const std::uint32_t>;

constexpr int mostRunsInText = 256;
constexpr char16_t indexedMark = 0xffff;
constexpr int bitsInUnit = 16;

/// The first units of an indexed row. The cells' indices follow, and last the palette, with two units for a tile.
enum Heading : std::uint8_t { MarkAt, WidthAt, BitsAt, PaletteAt, IndicesAt };

bool isIndexed(const QString& row) {
    return row.startsWith(QChar(indexedMark));
}

QString indexed(Tiles tiles) {
    QHash<std::uint32_t, int> numbers;
    std::vector<int> indices(tiles.size());
    for (int x = 0; x < countOf(tiles); ++x) {
        int& number = numbers[tiles[x]];
        number = number == 0 ? countOf(numbers) : number;
        indices[x] = number - 1;
    }
    const auto bits = static_cast<int>(std::bit_ceil(1U * std::bit_width(std::max(1U, countOf(numbers) - 1U))));
    const int palette = IndicesAt + (countOf(tiles) * bits + bitsInUnit - 1) / bitsInUnit;
    std::u16string units(palette + 2 * numbers.size(), 0);
    std::ranges::copy(std::array{int{indexedMark}, countOf(tiles), bits, palette}, units.begin());
    for (int x = 0; x < countOf(tiles); ++x)
        units[IndicesAt + x * bits / bitsInUnit] |= indices[x] << (x * bits % bitsInUnit);
    for (auto entry = numbers.cbegin(); entry != numbers.cend(); ++entry) {
        units[palette + 2 * *entry - 2] = static_cast<char16_t>(entry.key());
        units[palette + 2 * *entry - 1] = static_cast<char16_t>(entry.key() >> bitsInUnit);
    }
    return QStringView(units).toString();
}

QString textOfTiles(Tiles tiles) {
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
        if (end - run > 1)
            write(end - run, '*');
        write(*run, ' ');
        run = end;
    }
    return QString::fromLatin1(text.data(), std::max<qsizetype>(next - text.data() - 1, 0));
}

std::vector<std::uint32_t> tilesOfText(const QString& row, int width) {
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

} // namespace

QString packTiles(std::span<const std::uint32_t> tiles) {
    while (!tiles.empty() && tiles.back() == 0)
        tiles = tiles.first(tiles.size() - 1);
    int runs = 0;
    for (std::size_t x = 0; x < tiles.size(); ++x)
        runs += x == 0 || tiles[x] != tiles[x - 1] ? 1 : 0;
    return runs > mostRunsInText && tiles.size() <= limits::mapSide ? indexed(tiles) : textOfTiles(tiles);
}

std::vector<std::uint32_t> unpackTiles(const QString& row, int width) {
    if (!isIndexed(row))
        return tilesOfText(row, width);
    const IndexedRow cells(row, width);
    std::vector<std::uint32_t> tiles(width);
    for (int x = 0; x < width; ++x)
        tiles[x] = cells[x];
    return tiles;
}

QString textOfTileRow(const QString& row) {
    return isIndexed(row) ? textOfTiles(unpackTiles(row, row[WidthAt].unicode())) : row;
}

QString tileRowFromText(const QString& text) {
    if (text.size() < 2 * mostRunsInText && !isIndexed(text))
        return text;
    const QString row = packTiles(tilesOfText(text, limits::mapSide));
    return isIndexed(text) || textOfTileRow(row) == text ? row : text;
}

IndexedRow::IndexedRow(const QString& row, int width)
    : m_units(isIndexed(row) ? row : indexed(tilesOfText(row, width))) {}

std::uint32_t IndexedRow::operator[](int x) const {
    const auto unit = [this](int at) -> std::uint32_t { return m_units[at].unicode(); };
    if (x >= static_cast<int>(unit(WidthAt)))
        return 0;
    const int bit = x * static_cast<int>(unit(BitsAt));
    const std::uint32_t index = unit(IndicesAt + bit / bitsInUnit) >> (bit % bitsInUnit) & ((1U << unit(BitsAt)) - 1);
    const auto tile = static_cast<int>(unit(PaletteAt) + 2 * index);
    return unit(tile) | unit(tile + 1) << bitsInUnit;
}

} // namespace sandtable
