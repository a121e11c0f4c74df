#include "animation/gif_writer.h"

#include "animation/palette.h"
#include "base/failure.h"
#include "base/limits.h"
#include "base/tr.h"

#include <gif_lib.h>

namespace sandtable::animation {
namespace {

constexpr int mostColors = 256;

/// In memory, nothing else can go wrong.
void checkGif(bool hasWorked) {
    if (!hasWorked)
        throw outOfMemory();
}

int appendBytes(GifFileType* file, const GifByteType* bytes, int count) {
    // An exception must not pass through C.
    const auto append = [&] {
        static_cast<QByteArray*>(file->UserData)->append(reinterpret_cast<const char*>(bytes), count);
    };
    return attempt(append) ? 0 : count;
}

std::span<const QRgb> rowOf(const QImage& image, int y) {
    return {reinterpret_cast<const QRgb*>(image.constScanLine(y)), static_cast<std::size_t>(image.width())};
}

struct Difference {
    QRect area;
    /// The new colours. They are counted in the whole frame, so that the ground behind a unit comes back as it was.
    QHash<QRgb, int> counts;
};

Difference differenceOf(const QImage& before, const QImage& after) {
    Difference difference;
    for (int y = 0; y < after.height(); ++y) {
        const std::span<const QRgb> old = rowOf(before, y);
        const std::span<const QRgb> row = rowOf(after, y);
        for (int x = 0; x < after.width(); ++x) {
            if (row[x] == old[x])
                continue;
            difference.area |= QRect(x, y, 1, 1);
            difference.counts[row[x]] = 0;
        }
    }
    for (int y = 0; y < after.height(); ++y) {
        const std::span<const QRgb> row = rowOf(after, y);
        for (int x = 0, start = 0; x < after.width(); ++x) {
            if (x + 1 < after.width() && row[x + 1] == row[x])
                continue;
            if (const auto count = difference.counts.find(row[x]); count != difference.counts.end())
                *count += x + 1 - start;
            start = x + 1;
        }
    }
    // A frame cannot be empty.
    if (difference.area.isEmpty())
        difference.area = {0, 0, 1, 1};
    return difference;
}

void putHeading(GifFileType* file, const QRect& area, const QList<QRgb>& colors, int transparent, int delay) {
    const GraphicsControlBlock control{
        .DisposalMode = DISPOSE_DO_NOT, .DelayTime = delay, .TransparentColor = transparent};
    std::array<GifByteType, 4> extension{};
    const auto length = static_cast<int>(EGifGCBToExtension(&control, extension.data()));
    checkGif(EGifPutExtension(file, GRAPHICS_EXT_FUNC_CODE, length, extension.data()) == GIF_OK);

    std::array<GifColorType, mostColors> table{};
    std::ranges::transform(colors, table.begin(), [](QRgb color) {
        return GifColorType{static_cast<GifByteType>(qRed(color)), static_cast<GifByteType>(qGreen(color)),
                            static_cast<GifByteType>(qBlue(color))};
    });
    const int bits = GifBitSize(transparent + 1);
    const ColorMapObject map{.ColorCount = 1 << bits, .BitsPerPixel = bits, .Colors = table.data()};
    checkGif(EGifPutImageDesc(file, area.x(), area.y(), area.width(), area.height(), false, &map) == GIF_OK);
}

} // namespace

GifWriter::GifWriter(QSize size)
    : m_file(EGifOpen(&m_bytes, appendBytes, nullptr), [](GifFileType* file) { EGifCloseFile(file, nullptr); }),
      m_last(size, QImage::Format_ARGB32_Premultiplied) {
    checkGif(m_file && !m_last.isNull());
    // So each pixel of the first frame is a change.
    m_last.fill(Qt::transparent);
    GifFileType* file = m_file.get();
    EGifSetGifVersion(file, true);
    constexpr std::string_view looping = "NETSCAPE2.0";
    constexpr std::array<GifByteType, 3> forEver{1, 0, 0};
    checkGif(EGifPutScreenDesc(file, size.width(), size.height(), 8, 0, nullptr) == GIF_OK &&
             EGifPutExtensionLeader(file, APPLICATION_EXT_FUNC_CODE) == GIF_OK &&
             EGifPutExtensionBlock(file, looping.size(), looping.data()) == GIF_OK &&
             EGifPutExtensionBlock(file, forEver.size(), forEver.data()) == GIF_OK &&
             EGifPutExtensionTrailer(file) == GIF_OK);
}

void GifWriter::add(const QImage& frame, int delay) {
    const auto [area, counts] = differenceOf(m_last, frame);
    const Palette palette = paletteFor(counts, mostColors - 1);
    const auto unchanged = static_cast<GifPixelType>(palette.colors.size());
    putHeading(m_file.get(), area, palette.colors, unchanged, delay);
    std::vector<GifPixelType> line(area.width());
    for (int y = area.top(); y <= area.bottom(); ++y) {
        std::ranges::transform(rowOf(frame, y).subspan(area.x(), area.width()), rowOf(m_last, y).subspan(area.x()),
                               line.begin(), [&](QRgb now, QRgb old) {
                                   return now == old ? unchanged : static_cast<GifPixelType>(palette.indices[now]);
                               });
        checkGif(EGifPutLine(m_file.get(), line.data(), area.width()) == GIF_OK);
    }
    m_last = frame;
    if (m_bytes.size() > limits::fileBytes)
        throw Error(Tr::tr("The picture is past the limit of %1 MiB. Take a shorter stretch or a smaller width.")
                        .arg(limits::fileBytes / (1024 * 1024)));
}

QByteArray GifWriter::finish() {
    checkGif(EGifCloseFile(m_file.release(), nullptr) == GIF_OK);
    return m_bytes;
}

} // namespace sandtable::animation
