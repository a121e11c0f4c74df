#include "base/files.h"
#include "formats/maps/maps.h"
#include "render/art_notices.h"
#include "render/map_art.h"
#include "support/test.h"

#include <QBuffer>
#include <QPainter>
#include <QRandomGenerator>

using namespace sandtable;

class ArtNoticesTest : public QObject {
    Q_OBJECT

    static QByteArray encoded(const QImage& image, const char* format) {
        QBuffer file;
        image.save(&file, format);
        return file.data();
    }

    static QByteArray noise(const char* format) {
        QImage image(64, 64, QImage::Format_RGB32);
        QRandomGenerator random(1);
        for (int pixel = 0; pixel < 64 * 64; ++pixel)
            image.setPixel(pixel % 64, pixel / 64, random.generate() | 0xff000000);
        return encoded(image, format);
    }

    static QByteArray blank(int side) {
        QImage image(side, side, QImage::Format_Mono);
        image.fill(0);
        return encoded(image, "PNG");
    }

    /// Of a map of two cells, with `copies` tilesets that are this image cut into tiles of 32 pixels.
    QString noticesOf(const QByteArray& image, const QByteArray& tiles = "1,1", int copies = 1) const {
        writeFile(m_folder.filePath("tiles.png"), image);
        writeFile(m_folder.filePath("a.tmx"),
                  "<map orientation='orthogonal' width='2' height='1' tilewidth='32' tileheight='32'>" +
                      QByteArray("<tileset tilewidth='32' tileheight='32'><image source='tiles.png'/></tileset>")
                          .repeated(copies) +
                      "<layer name='L' width='2' height='1'><data>" + tiles + "</data></layer></map>");
        return render::withArtNotices(importMap(m_folder.filePath("a.tmx"), {"L"})).notices.join('\n');
    }

    QTemporaryDir m_folder;

private slots:
    void aFileThatIsCutShortIsNamed() {
        for (const char* format : {"PNG", "JPEG", "BMP"}) {
            const QByteArray whole = noise(format);
            QCOMPARE(noticesOf(whole), "");
            for (const qsizetype kept : {qsizetype{0}, qsizetype{20}, whole.size() / 2, whole.size() - 100})
                QVERIFY2(noticesOf(whole.left(kept)).startsWith("The image “tiles.png” is "),
                         qPrintable(format + QString::number(kept)));
        }
    }

    void whatIsTooLargeToDecodeIsNamed() {
        QVERIFY(
            noticesOf(blank(8200)).startsWith("The image “tiles.png” is not drawn. Its 8200 × 8200 pixels take more"));
        // Even an image that turns out to be damaged takes its room and time first.
        QVERIFY(noticesOf(blank(5000).left(200), "1,1", 6).endsWith("limit of 512 MiB when decoded."));
    }

    void onlyTheFourFormatsAreDecoded() {
        QCOMPARE(noticesOf("<svg xmlns='http://www.w3.org/2000/svg' width='64' height='64'/>"),
                 "The image “tiles.png” is not drawn. It is not a PNG, JPEG, BMP or GIF.");
    }

    void tilesBeyondTheImageAreNamed() {
        QCOMPARE(noticesOf(noise("PNG"), "0,2147483652"), "");
        QCOMPARE(noticesOf(noise("PNG"), "4,5"),
                 "The layer “L” has tiles that no image holds whole, first in the cell 1, 0.");
        QVERIFY(noticesOf(blank(20)).contains("first in the cell 0, 0"));
    }

    void aDocumentGetsNoticesToo() {
        Map map{.rows = QStringList(4096, QString(4096, '.'))};
        map.art.sheets = {{.first = 7, .image = noise("PNG").left(100).toBase64()}};
        map.art.layers = QList<TileLayer>(9);
        QCOMPARE(render::withArtNotices({{.scenarios = {{.map = map}}}}).notices,
                 QStringList({"The image of tile 7 is not drawn. The file is damaged or cut short.",
                              "Only the lowest 8 layers are drawn, which is the limit for a map of this size."}));
    }

    void aTileLargerThanItsImageIsDrawnWhereItWas() {
        QImage tile(16, 16, QImage::Format_RGB32);
        tile.fill(Qt::green);
        const TileSheet sheet{
            .tileWidth = TileArt::largestTile, .tileHeight = 32, .image = encoded(tile, "PNG").toBase64()};
        render::MapArt art({.layers = {{.rows = {"", "1"}}}, .sheets = {sheet}}, {1, 2});
        QImage image(16, 32, QImage::Format_RGB32);
        image.fill(Qt::red);
        QPainter painter(&image);
        painter.scale(16, 16);
        art.paint(painter, {0, 0, 1, 2});
        QCOMPARE(image.pixelColor(8, 8), QColor(Qt::green));
        QCOMPARE(image.pixelColor(8, 24), QColor(Qt::red));
    }
};

SANDTABLE_TEST(ArtNoticesTest)
#include "art_notices_test.moc"
