#include "render/map_art.h"
#include "support/test.h"

#include <QBuffer>
#include <QPainter>

using namespace sandtable;

class MapArtTest : public QObject {
    Q_OBJECT

    static TileArt lawn() {
        QImage tile(16, 16, QImage::Format_RGB32);
        tile.fill(Qt::green);
        QBuffer file;
        tile.save(&file, "PNG");
        return {.layers = {{.rows = QStringList(20, "20*1")}}, .sheets = {{.image = file.data().toBase64()}}};
    }

private slots:
    void noSeamShowsBetweenTilesAtAnyZoom() {
        render::MapArt art(lawn(), {20, 20});
        QImage green(100, 100, QImage::Format_RGB32);
        green.fill(Qt::green);
        for (int step = 0; step < 200; ++step) {
            QImage image = green;
            image.fill(Qt::red);
            QPainter painter(&image);
            painter.setRenderHint(QPainter::Antialiasing);
            painter.translate(-0.05 * step, -0.13 * step);
            painter.scale(6.5 + 0.11 * step, 6.5 + 0.11 * step);
            art.paint(painter, {0, 0, 20, 20});
            painter.end();
            QVERIFY2(image == green, qPrintable(QString::number(step)));
        }
    }
};

SANDTABLE_TEST(MapArtTest)
#include "map_art_test.moc"
