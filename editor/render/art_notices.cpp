#include "render/art_notices.h"

#include "base/tr.h"
#include "model/tile_rows.h"
#include "render/art_images.h"

namespace sandtable::render {
namespace {

class ArtCheck {
public:
    /// `sizes` are those of the images that earlier maps have had, which are not decoded again. It adds its own.
    ArtCheck(const Map& map, const QHash<QString, QString>& files, QHash<QString, QSize>& sizes)
        : m_map(map), m_files(files), m_earlierSizes(sizes) {}

    QStringList run() {
        for (const TileSheet& sheet : m_map.art.sheets)
            m_sheets[sheet.first] = {
                sheet, sheet.imageOf != 0 ? m_sheets.value(sheet.imageOf).second
                                          : checkImage(sheet.image, Tr::tr("The image of tile %1").arg(sheet.first))};
        const QList<TileLayer> layers = visibleLayers(m_map.art);
        const qsizetype most = mostLayers({m_map.width(), m_map.height()});
        for (const TileLayer& layer : layers.mid(0, most)) {
            if (!layer.image.isEmpty())
                checkImage(layer.image, Tr::tr("The image of the layer “%1”").arg(layer.name));
            checkTiles(layer);
        }
        if (layers.size() > most)
            m_notices
                << Tr::tr("Only the lowest %1 layers are drawn, which is the limit for a map of this size.").arg(most);
        m_earlierSizes.insert(m_sizes);
        return m_notices;
    }

private:
    /// Gives its size, which is empty if it cannot be drawn.
    QSize checkImage(const QString& base64, const QString& described) {
        if (m_earlierSizes.contains(base64))
            return m_earlierSizes[base64];
        const QString subject = m_files.contains(base64) ? Tr::tr("The image “%1”").arg(m_files[base64]) : described;
        const auto [image, fault] = m_decoder.decode(base64);
        if (image.isNull())
            m_notices << Tr::tr("%1 is not drawn. %2").arg(subject, fault);
        else if (isCutShort(base64, image))
            m_notices << Tr::tr("%1 is drawn only in part. The file is cut short.").arg(subject);
        return m_sizes[base64] = image.size();
    }

    /// A sheet that is missing or cannot be decoded has a notice of its own.
    bool isBeyondItsSheet(int number) const {
        const auto after = m_sheets.upperBound(number);
        if (after == m_sheets.cbegin())
            return false;
        const auto& [sheet, image] = *std::prev(after);
        const QRect found = tileRect(sheet, image, number);
        return !image.isEmpty() && (found.isEmpty() || found.width() < sheet.tileWidth ||
                                    (sheet.tileWidth > 0 && found.height() < sheet.tileHeight));
    }

    void checkTiles(const TileLayer& layer) {
        for (int y = 0; y < std::min<qsizetype>(layer.rows.size(), m_map.height()); ++y) {
            const std::vector<std::uint32_t> tiles = unpackTiles(layer.rows[y], m_map.width());
            for (int x = 0; x < m_map.width(); ++x) {
                if ((x > 0 && tiles[x] == tiles[x - 1]) ||
                    !isBeyondItsSheet(static_cast<int>(tiles[x] & TileArt::numberBits)))
                    continue;
                m_notices << Tr::tr("The layer “%1” has tiles that no image holds whole, first in the cell %2, %3.")
                                 .arg(layer.name, QString::number(x), QString::number(y));
                return;
            }
        }
    }

    const Map& m_map;
    const QHash<QString, QString>& m_files;
    QHash<QString, QSize>& m_earlierSizes;
    QHash<QString, QSize> m_sizes;
    ArtDecoder m_decoder;
    QMap<int, std::pair<TileSheet, QSize>> m_sheets; ///< By their first tile.
    QStringList m_notices;
};

} // namespace

Imported withArtNotices(Imported imported) {
    QHash<QString, QSize> sizes;
    QStringList notices;
    for (const Scenario& scenario : std::as_const(imported.document.scenarios))
        notices += ArtCheck(scenario.map, imported.imageFiles, sizes).run();
    notices.removeDuplicates();
    imported.notices += notices;
    return imported;
}

} // namespace sandtable::render
