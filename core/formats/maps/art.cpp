#include "formats/maps/art.h"

#include "base/files.h"
#include "base/tr.h"
#include "model/tile_rows.h"

#include <QFileInfo>

namespace sandtable::maps {

QStringList packedRows(std::span<const std::uint32_t> tiles, int width) {
    QStringList rows;
    for (std::size_t start = 0; start < tiles.size(); start += width)
        rows << packTiles(tiles.subspan(start, width));
    while (!rows.isEmpty() && rows.last().isEmpty())
        rows.removeLast();
    return rows;
}

Sprite spriteIn(const QRectF& box, std::uint32_t number, double opacity) {
    const QPointF from((number & TileArt::flippedX) != 0 ? box.right() : box.left(),
                       (number & TileArt::flippedY) != 0 ? box.bottom() : box.top());
    return {static_cast<int>(number & TileArt::numberBits), from, 2 * (box.center() - from), 0,
            std::clamp(opacity, 0.0, 1.0)};
}

QRectF alignedIn(const QRectF& box, QSizeF size, QPointF pivot) {
    const QSizeF spare = box.size() - size;
    return {box.topLeft() + QPointF(spare.width() * pivot.x(), spare.height() * pivot.y()), size};
}

void Images::refuse(const QString& notice) {
    // A folder of hundreds that was left behind would bury the other notices.
    constexpr int mostNamed = 8;
    m_refusals << notice;
    m_imported.notices << (m_refusals.size() <= mostNamed ? notice : Tr::tr("Further images are not drawn either."));
}

bool Images::hasRoomFor(qint64 bytes, const QString& name) {
    constexpr qint64 mostMebibytes = 24;
    if (m_bytes + bytes <= mostMebibytes << 20)
        return true;
    refuse(Tr::tr("The image “%1” is not drawn: a map's images have a limit of %2 MiB.")
               .arg(name, QString::number(mostMebibytes)));
    return false;
}

QString Images::ofFile(const QString& path, const QString& name) {
    const QFileInfo file(path);
    if (!file.isFile() || file.size() == 0 ||
        !QStringList{"png", "jpg", "jpeg", "bmp", "gif"}.contains(file.suffix().toLower())) {
        refuse(Tr::tr("The image “%1” is missing, or not a PNG, JPEG, BMP or GIF, so it is not drawn.").arg(name));
        return {};
    }
    return hasRoomFor(file.size(), name) ? ofBytes(readFile(path), name) : QString();
}

QString Images::ofBytes(const QByteArray& bytes, const QString& name) {
    if (!hasRoomFor(bytes.size(), name))
        return {};
    m_bytes += bytes.size();
    QString base64 = bytes.toBase64();
    m_imported.imageFiles.insert(base64, name);
    return base64;
}

} // namespace sandtable::maps
