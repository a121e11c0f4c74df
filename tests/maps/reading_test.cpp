#include "../formats/failure.h"
#include "base/lists.h"
#include "map_files.h"
#include "model/tile_rows.h"
#include "support/test.h"

using namespace sandtable;

class MapReadingTest : public QObject {
    Q_OBJECT

    static QString tmx(const QString& inside, const QString& keys = "orientation='orthogonal' width='2' height='2'") {
        return "<map " + keys + " tilewidth='10' tileheight='10'>\n" + inside + "</map>";
    }

    static QString layer(const QString& data) {
        return "<layer name='Walls' width='2' height='2'>" + data + "</layer>";
    }

    test::MapFiles m_files;

private slots:
    void encodings_data() {
        QTest::addColumn<QString>("data");
        const QByteArray raw = QByteArray::fromHex("01000000000000000000000002000080");
        QTest::newRow("csv") << "<data encoding='csv'>\r\n1,0,\r\n0,2147483650\r\n</data>";
        QTest::newRow("xml") << "<data><tile gid='1'/><tile/>\n<tile gid='0'/><tile gid='2'/></data>";
        QTest::newRow("base64") << "<data encoding='base64'>\n  " + QString(raw.toBase64()) + "\n</data>";
        QTest::newRow("zlib") << "<data encoding='base64' compression='zlib'>" +
                                     QString(qCompress(raw).mid(4).toBase64()) + "</data>";
    }

    void encodings() {
        QFETCH(QString, data);
        const QString path = m_files.write("a.tmx", tmx("<group name='Level'>" + layer(data) + "</group>"));
        for (const char* name : {"Walls", "level/walls", "Level"})
            QCOMPARE(importMap(path, {name}).document.scenarios[0].map.rows, (QStringList{"#.", ".#"}));
        QVERIFY(importMap(path).wallSources.first().isLikely);
        QVERIFY_THROWS_EXCEPTION(Error, importMap(path, {"Wall"}));
    }

    void objectsBecomePieces() {
        m_files.write(
            "gate.tj",
            R"({"type": "template", "object": {"name": "Gate", "width": 20, "height": 20, "ellipse": true}})");
        const QString path =
            m_files.write("a.json", R"({"orientation": "orthogonal", "infinite": true, "width": 1, "height": 1,
            "tilewidth": 10, "tileheight": 10, "layers": [
            {"type": "tilelayer", "name": "A", "chunks": [{"x": -2, "y": -1, "width": 2, "height": 1, "data": [0, 3]}]},
            {"type": "group", "name": "G", "offsetx": 10, "layers": [{"type": "objectgroup", "name": "O", "objects": [
              {"name": "Gate", "x": 5, "y": 5, "point": true}, {"template": "gate.tj", "x": 0, "y": 0},
              {"x": 0, "y": 0, "polyline": [{"x": 0, "y": 0}, {"x": 10, "y": 0}], "rotation": 90},
              {"type": "Yard", "x": 0, "y": 0, "width": 30, "height": 10}]}]}]})");
        QVERIFY(isMapPath(path));
        const Scenario scenario = importMap(path, {"A"}).document.scenarios[0];
        QCOMPARE(scenario.map.rows, QStringList{".#"});
        QCOMPARE(namesOf(scenario.pieces), (QStringList{"Gate", "Gate 2", "Route", "Yard"}));
        QCOMPARE(scenario.pieces[0].at, QPointF(3.5, 1.5));
        QCOMPARE(scenario.pieces[1].radius, 1);
        QCOMPARE(scenario.pieces[2].allPoints(), (QList<QPointF>{{3, 1}, {3, 2}}));
        QVERIFY(isInZone(scenario.pieces[3], {5.9, 1.9}));
        QVERIFY(!isInZone(scenario.pieces[3], {2.9, 1.5}));
    }

    void artIsKeptAndWhatIsMissingIsNamed() {
        m_files.write("tiles.png", "picture");
        m_files.write("set.tsj", R"({"image": "tiles.png", "tilewidth": 10, "tileheight": 10, "spacing": 1})");
        const Imported imported = importMap(m_files.write(
            "a.tmx", tmx("<tileset firstgid='1' source='set.tsj'/><tileset firstgid='9' source='gone.tsx'/>" +
                         layer("<data encoding='csv'>4,4,0,0</data>"))));
        const TileArt art = imported.document.scenarios[0].map.art;
        QCOMPARE(QByteArray::fromBase64(art.sheets.first().image.toLatin1()), "picture");
        QCOMPARE(art.layers.first().rows, QStringList{"2*4"});
        QCOMPARE(unpackTiles("2*4", 3), (std::vector<std::uint32_t>{4, 4, 0}));
        QVERIFY(imported.notices.join(' ').contains("gone.tsx"));
    }

    void aMapSavedOnWindowsIsTheSame() {
        QCOMPARE(readMovingAiMap("type octile\r\nheight 2\r\nwidth 2\r\nmap\r\n.@ \r\nTS\r\n\r\n"),
                 readMovingAiMap("type octile\nheight 2\nwidth 2\nmap\n.@\nTS"));
    }

    void refusals_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* name, const QString& text, const char* message) {
            QTest::newRow(name) << name << text << message;
        };
        row("short.map", "height 2\nwidth 2\nmap\n..\n.", ":5: This row has 1 cells");
        row("cell.map", "height 1\nwidth 2\nmap\n.x", ":4: “x”");
        row("cut.map", "height 2\nwidth 2\nmap\n..\n", "ends after 1 of its 2 rows");
        row("huge.map", "height 5000\nwidth 2\nmap\n",
            ":1: The height must be a whole number from 1 to the limit of 4096");
        row("round.tmx", tmx("", "orientation='round'"), ":1: The orientation “round” is not one of");
        row("huge.tmx", tmx("", "orientation='orthogonal' width='5000' height='1'"), "limit of 4096");
        row("few.tmx", tmx(layer("<data encoding='csv'>1,2,3</data>")), ":2: The layer holds 3 tiles");
        row("zstd.tmx", tmx(layer("<data encoding='base64' compression='zstd'>AAAA</data>")),
            ":2: The layer's zstd data is damaged");
        row("overfull.tmx",
            tmx(layer("<data encoding='base64' compression='zlib'>" +
                      qCompress(QByteArray(1 << 20, 0)).mid(4).toBase64() + "</data>")),
            "holds more tiles than the layer has cells");
        row("deep.tmx", tmx(QString("<group>").repeated(100'000)), "limit of 100 levels");
        row("inner.tmj", "{\"layers\": [{\"type\": \"group\",\n\"layers\": [{},\n4]}]}",
            ":3: A layer must be an object");
        row("open.tmx", tmx("<layer>"), ":2: ");
        row("empty.tmx", "", "empty.tmx");
        row("list.tmj", "{\"orientation\": \"orthogonal\",\n\"layers\": [4]}", ":2: A layer must be an object");
    }

    void refusals() {
        QFETCH(QString, name);
        QFETCH(QString, text);
        QFETCH(QString, message);
        try {
            importMap(m_files.write(name, text));
            QFAIL("It was imported.");
        } catch (const Error& error) {
            QVERIFY2(error.message().contains(message), qPrintable(error.message()));
        }
    }

    void whatIsUsedOftenCountsAtEachUse() {
        const QString padding = "<!--" + QString(1 << 20, ' ') + "-->";
        m_files.write("large.tx", "<template><object name='A'/></template>" + padding);
        m_files.write("large.tsx", "<tileset/>" + padding);
        const auto failure = [&](const QString& inside) {
            return test::failureOf([&] { importMap(m_files.write("a.tmx", tmx(inside))); });
        };
        for (const auto& [around, use] :
             {std::pair<QString, QString>{"<objectgroup>%1</objectgroup>", "<object template='large.tx'/>"},
              {"%1", "<tileset source='large.tsx'/>"},
              {"<group name='" + QString(1 << 20, 'g') + "'>%1</group>", "<objectgroup/>"}}) {
            QCOMPARE(failure(around.arg(use.repeated(3))), "accepted");
            QVERIFY2(failure(around.arg(use.repeated(130))).contains("limit of 128 MiB"), qPrintable(use));
        }
    }

    void queriesMustFitTheMap() {
        const Map map{.rows = {"...", "..."}};
        QCOMPARE(readPathQueries("version 1\n0 my maps/a.map 3 2 0 1 2 0 2.41\n", map).at(0).to, QPoint(2, 0));
        QVERIFY_THROWS_EXCEPTION(Error, readPathQueries("0 a.map 4 2 0 1 2 0 2.41", map));
        QVERIFY_THROWS_EXCEPTION(Error, readPathQueries("0 a.map 3 2 0 one 2 0 2.41", map));
    }
};

SANDTABLE_TEST(MapReadingTest)
#include "reading_test.moc"
