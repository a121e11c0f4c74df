#include "formats/sandtable/packed_rows.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/tr.h"
#include "model/tile_rows.h"

#include <zstd.h>
#include <zstd_errors.h>

namespace sandtable::records {
namespace {

constexpr int rowsInBand = 64;
constexpr std::size_t bytesInCell = sizeof(std::uint32_t);

Error damagedBand() {
    return Error(Tr::tr("These packed rows are damaged."));
}

std::size_t checkedSize(std::size_t result) {
    if (ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation)
        throw std::bad_alloc();
    if (ZSTD_isError(result) != 0)
        throw damagedBand();
    return result;
}

std::vector<std::uint32_t> numbersOfRow(const QString& row, Cells cells) {
    if (cells == Cells::Symbols)
        return {row.utf16(), row.utf16() + row.size()};
    std::vector<std::uint32_t> tiles = unpackTiles(row, limits::mapSide);
    while (!tiles.empty() && tiles.back() == 0)
        tiles.pop_back();
    return tiles;
}

QString rowOfNumbers(const std::vector<std::uint32_t>& numbers, Cells cells) {
    if (cells == Cells::Tiles)
        return packTiles(numbers);
    if (std::ranges::max(numbers) > 0xffff)
        throw damagedBand();
    return QString::fromStdU16String({numbers.begin(), numbers.end()});
}

std::string compressed(const std::vector<std::uint8_t>& bytes) {
    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    if (!context)
        throw std::bad_alloc();
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    // Shorter repeats are mostly chance, and cost more than they save.
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_minMatch, 7);
    std::string frame(ZSTD_compressBound(bytes.size()), '\0');
    frame.resize(checkedSize(ZSTD_compress2(context.get(), frame.data(), frame.size(), bytes.data(), bytes.size())));
    return frame;
}

/// Bytes of one rank stand together, where even random tiles shrink to little more than their entropy.
Band packBand(const QStringList& texts, Cells cells) {
    std::vector<std::vector<std::uint32_t>> rows;
    std::size_t width = 1;
    for (const QString& text : texts)
        width = std::max(width, rows.emplace_back(numbersOfRow(text, cells)).size());
    std::vector<std::uint8_t> planes(rows.size() * width * bytesInCell);
    auto next = planes.begin();
    for (std::size_t plane = 0; plane < bytesInCell; ++plane) {
        for (const std::vector<std::uint32_t>& row : rows) {
            std::ranges::transform(row, next,
                                   [=](std::uint32_t cell) { return static_cast<std::uint8_t>(cell >> (8 * plane)); });
            next += static_cast<std::ptrdiff_t>(width);
        }
    }
    return {static_cast<int>(width), QString::fromLatin1(QByteArray::fromStdString(compressed(planes)).toBase64())};
}

} // namespace

std::vector<Band> packRows(const QStringList& rows, Cells cells) {
    std::vector<Band> bands;
    for (qsizetype top = 0; top < rows.size(); top += rowsInBand)
        bands.push_back(packBand(rows.mid(top, rowsInBand), cells));
    return bands;
}

int cellCountOf(const QString& cells) {
    constexpr int headerCharacters = 24;
    const QByteArray header = QByteArray::fromBase64(cells.left(headerCharacters).toLatin1());
    // The library's marks for "unknown" and "not a frame" are the largest numbers.
    const std::uint64_t count = ZSTD_getFrameContentSize(header.data(), header.size()) / bytesInCell;
    return count <= std::uint64_t(limits::mapSide) * limits::mapSide ? static_cast<int>(count) : 0;
}

QStringList unpackRows(const Band& band, Cells cells) {
    const std::size_t count = cellCountOf(band.cells);
    if (count == 0 || band.width < 1 || count % band.width != 0 || count / band.width > limits::mapSide)
        throw damagedBand();
    const QByteArray frame = QByteArray::fromBase64(band.cells.toLatin1());
    std::vector<std::uint8_t> planes(count * bytesInCell);
    checkedSize(ZSTD_decompress(planes.data(), planes.size(), frame.data(), frame.size()));
    QStringList rows;
    std::vector<std::uint32_t> numbers(band.width);
    for (std::size_t cell = 0; cell < count;) {
        for (std::uint32_t& number : numbers) {
            number = 0;
            for (std::size_t plane = 0; plane < bytesInCell; ++plane)
                number |= static_cast<std::uint32_t>(planes[plane * count + cell]) << (8 * plane);
            ++cell;
        }
        rows << rowOfNumbers(numbers, cells);
    }
    return rows;
}

} // namespace sandtable::records
