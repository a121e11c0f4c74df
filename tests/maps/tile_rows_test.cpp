#include "base/limits.h"
#include "base/random.h"
#include "formats/sandtable/document_file.h"
#include "model/tile_rows.h"
#include "support/test.h"

using namespace sandtable;

class TileRowsTest : public QObject {
    Q_OBJECT

    using Tiles = std::vector<std::uint32_t>;

    static Tiles randomTiles(Random& random, int width, int kinds) {
        Tiles palette(kinds);
        std::ranges::generate(palette, [&] { return static_cast<std::uint32_t>(random.bits()); });
        palette.front() = 0;
        Tiles tiles(width);
        std::ranges::generate(tiles, [&] { return palette[random.bits() % kinds]; });
        return tiles;
    }

    static QByteArray fileWithRow(const QString& text) {
        return QString(R"({"sandtable": 1, "scenarios": [{"name": "S", "map": {"rows": ["."],
                          "art": {"layers": [{"rows": ["%1"]}]}}}]})")
            .arg(text)
            .toUtf8();
    }

private slots:
    void everyFormGivesTheSameTiles() {
        Random random{8};
        for (const int width : {1, 255, 300, 1001, limits::mapSide}) {
            for (const int kinds : {1, 2, 3, 4, 5, 16, 17, 256, 257, 100'000}) {
                Tiles tiles = randomTiles(random, width, kinds);
                const QString row = packTiles(tiles);
                const QString text = textOfTileRow(row);
                QVERIFY(std::ranges::all_of(text, [](QChar c) { return c.isDigit() || c == ' ' || c == '*'; }));
                QVERIFY(tileRowFromText(text) == row);
                tiles.push_back(0);
                for (const QString& form : {row, text}) {
                    QVERIFY(unpackTiles(form, width + 1) == tiles);
                    const IndexedRow cells(form, width);
                    for (int x = 0; x <= width; ++x)
                        QCOMPARE(cells[x], tiles[x]);
                }
            }
        }
    }

    void aCellTakesAboutAByte() {
        Random random{9};
        QVERIFY(packTiles(randomTiles(random, 4096, 200)).size() * sizeof(QChar) < 5000);
    }

    void aRowIsSavedAsItWasTyped_data() {
        QTest::addColumn<QString>("text");
        QTest::newRow("as Sandtable writes it") << QString("1 2 ").repeated(400) + "3";
        QTest::newRow("with runs spelt out") << QString("1 1 2 ").repeated(400) + "0";
        QTest::newRow("wider than any map") << QString("1 2 ").repeated(3000) + "3";
    }

    void aRowIsSavedAsItWasTyped() {
        QFETCH(QString, text);
        QVERIFY(writeDocument(readDocument(fileWithRow(text))).contains('"' + text.toUtf8() + '"'));
    }

    void aTextIsNeverTakenForAnIndexedRow() {
        const Document document = readDocument(fileWithRow(QChar(0xffff) + QString("zzzz 7")));
        QCOMPARE(unpackTiles(document.scenarios[0].map.art.layers[0].rows[0], 3), (Tiles{0, 7, 0}));
    }
};

SANDTABLE_TEST(TileRowsTest)
#include "tile_rows_test.moc"
