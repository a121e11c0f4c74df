#include "analysis/analysis.h"
#include "base/files.h"
#include "base/limits.h"
#include "formats/failure.h"
#include "formats/open_file.h"
#include "formats/sandtable/document_file.h"
#include "formats/sandtable/packed_rows.h"
#include "model/tile_rows.h"
#include "support/files.h"
#include "support/test.h"

#include <QRandomGenerator>

using namespace sandtable;

/// What is written can be opened again, and what is within the limits is written.
class WritingTest : public QObject {
    Q_OBJECT

    static Document withMap(int side) {
        return {.scenarios = {{.name = "S", .map = {.rows = QStringList(side, QString(side, '.'))}}}};
    }

    /// No row is like another, and no tile says anything about the next.
    static TileLayer noise(int side, std::uint32_t first, std::uint32_t bits, int seed) {
        QRandomGenerator random(seed);
        TileLayer layer;
        std::vector<std::uint32_t> tiles(side);
        while (layer.rows.size() < side) {
            random.fillRange(tiles.data(), side);
            for (std::uint32_t *tile = tiles.data(), *end = tile + side; tile != end; ++tile)
                *tile = first + (*tile & bits);
            layer.rows << packTiles(tiles);
        }
        return layer;
    }

    static QByteArray bandText(const QStringList& rows, records::Cells cells = records::Cells::Symbols) {
        const records::Band band = records::packRows(rows, cells).front();
        return QString(R"({"width": %1, "cells": "%2"})").arg(band.width).arg(band.cells).toUtf8();
    }

    static QByteArray mapText(const QByteArray& keys) {
        return "{\"sandtable\": 1, \"scenarios\": [{\"name\": \"S\", \"map\": {\n" + keys + "}}]}";
    }

private slots:
    void theLargestMapFitsWithRandomArtAndWideSymbols() {
        Document document = withMap(limits::mapSide);
        Map& map = document.scenarios[0].map;
        map.terrain = {{.name = "Ground", .symbol = "地"}, {.name = "Wall", .symbol = "█"}};
        map.rows.fill(QString("地地█地").repeated(limits::mapSide / 4));
        for (int layer = 0; layer < 3; ++layer)
            map.art.layers << noise(limits::mapSide, 100, 31, layer);
        const QByteArray saved = writeDocument(document);
        QVERIFY(saved.size() <= limits::fileBytes);
        QVERIFY(readDocument(saved) == document);
    }

    void aPackedMapKeepsItsTerrainPlainAndAChangeLocal() {
        Document document = withMap(1800);
        QList<TileLayer>& layers = document.scenarios[0].map.art.layers;
        layers = {2, noise(1800, TileArt::flippedX + 1, 255, 1)};
        const QList<QByteArray> before = writeDocument(document).split('\n');
        QCOMPARE(before.count("          \"" + QByteArray(1800, '.') + "\","), 1799);
        layers[1].rows[900] = "7";
        const QList<QByteArray> after = writeDocument(document).split('\n');
        QCOMPARE(after.size(), before.size());
        const auto [old, changed] = std::ranges::mismatch(before, after);
        QVERIFY(changed != after.end() && changed->contains("\"cells\""));
        QVERIFY(std::equal(old + 1, before.end(), changed + 1));
    }

    void whatFitsPlainStaysPlain() {
        Document document = withMap(1024);
        document.scenarios[0].map.art.layers = {noise(1024, 100, 31, 1)};
        QVERIFY(!writeDocument(document).contains("packedRows"));
    }

    void theMostUnitsFit() {
        Document document = withMap(1);
        QList<Piece>& pieces = document.scenarios[0].pieces;
        for (int id = 0; id < limits::units; ++id)
            pieces << Piece{.id = id,
                            .name = "Стражник " + QString::number(id),
                            .kind = "Стражник",
                            .team = "Красные",
                            .at = {id / 7.0, id / 11.0},
                            .machine = "Дозор",
                            .parameters = {{"sight", id / 3.0}}};
        QVERIFY(writeDocument(document).size() <= limits::fileBytes);
    }

    void whatTheReaderWouldRefuseIsNotWritten_data() {
        QTest::addColumn<Document>("document");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* cause, const std::function<void(Document&)>& spoil) {
            Document document = blankDocument();
            spoil(document);
            QTest::newRow(cause) << document << cause;
        };
        row("more states than the limit of 20000", [](Document& document) {
            for (int state = 0; state <= limits::states; ++state)
                addState(document.machines[0], rootState, "S");
        });
        row("deeper than the limit of 64", [](Document& document) {
            for (StateId state = rootState; state <= limits::stateLevels;)
                state = addState(document.machines[0], state, "S");
        });
        row("Arena, Player: “at” must be a position with numbers from -1000000000 to 1000000000",
            [](Document& document) { document.scenarios[0].pieces[1].at = {2e9, 0}; });
        row("Arena, Agent: “at” must be a position",
            [](Document& document) { document.scenarios[0].pieces[0].at = {qQNaN(), 0}; });
        row("Hero: “health” must be a number from", [](Document& document) { document.kinds[1].health = 0; });
        row("No terrain has the symbol “?”", [](Document& document) { document.scenarios[0].map.rows[1][1] = '?'; });
        row("larger than the limit of 4096",
            [](Document& document) { document.scenarios[0].map.rows = {QString(limits::mapSide + 1, '.')}; });
        row("the limit for a file is 64 MiB",
            [](Document& document) { document.machines[0].note = QString(limits::fileBytes / 6, QChar(1)); });
    }

    void whatTheReaderWouldRefuseIsNotWritten() {
        QFETCH(Document, document);
        QFETCH(QString, cause);
        const QString said = test::failureOf([&] { writeDocument(document); });
        QVERIFY2(said.contains("could not be opened again") && said.contains(cause), qPrintable(said));
    }

    /// The first release opened and saved such files, so only running them is refused.
    void tooManyUnitsAreKeptAndReported() {
        Document document = blankDocument();
        document.scenarios[0].pieces[0].count = limits::units;
        document.scenarios[0].pieces << Piece{.type = PieceType::Army, .troops = QStringList(limits::units, "Hero")};
        const Document opened = readDocument(writeDocument(document));
        QCOMPARE(opened.scenarios[0].pieces.last().troops.size(), limits::units);
        QVERIFY(std::ranges::any_of(checkDocument(opened), [](const Problem& problem) {
            return problem.severity == Severity::Error && problem.message.contains("400001 units, and the limit is");
        }));
    }

    void aNameIsRefusedOnlyIfItWouldNotOpen() {
        const QTemporaryDir folder;
        for (const char* name : {"M", "tilewidth"}) {
            Document document = blankDocument();
            document.machines[0].name = name;
            for (const QString& suffix : importSuffixes() + QStringList{"sandtable", "CSV", "bak", ""}) {
                const QString path = folder.filePath("a." + suffix);
                writeFile(path, writeDocument(document));
                Document opened;
                test::failureOf([&] { opened = openFile(path).document; });
                QCOMPARE(test::failureOf([&] { writeDocumentFor(path, document); }) == "accepted", opened == document);
            }
        }
    }

    void packedRowsAreReadAsThePlainOnes() {
        const QStringList tiles{"7 3*0 4294967295", "", "4096*1"};
        const Map map = readDocument(mapText("\"packedRows\": [" + bandText({".#", "~T"}) + ',' + bandText({",."}) +
                                             R"(], "art": {"layers": [{"packedRows": [)" +
                                             bandText(tiles, records::Cells::Tiles) + "]}]}"))
                            .scenarios[0]
                            .map;
        QCOMPARE(map.rows, QStringList({".#", "~T", ",."}));
        QCOMPARE(map.art.layers[0].rows, tiles);
    }

    void badPackedRowsAreRefused_data() {
        QTest::addColumn<QByteArray>("keys");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* name, const QByteArray& bands, const char* message) {
            QTest::newRow(name) << "\"packedRows\": [\n" + bands + ']' << message;
        };
        const QByteArray good = bandText({"..##", "~~TT"});
        const char* damaged = "line 3: These packed rows are damaged.";
        row("cut", good.chopped(10) + "\"}", damaged);
        row("changed", QByteArray(good).replace(good.size() - 18, 1, "/"), damaged);
        row("no frame", R"({"width": 4, "cells": "hello"})", damaged);
        row("no width", QByteArray(good).replace("\"width\": 4,", ""), damaged);
        row("other width", QByteArray(good).replace("\"width\": 4", "\"width\": 3"), damaged);
        row("no symbol", bandText({"70000"}, records::Cells::Tiles), damaged);
        row("unknown symbol", bandText({"?"}), "line 1: No terrain has the symbol “?”.");
        row("none", "", "line 1: A map needs at least one cell.");
        row("too high", (bandText(QStringList(64, ".")) + ',').repeated(65).chopped(1), "line 3: The map is larger");
        row("too many", (bandText(QStringList(64, QString(4096, '.'))) + ',').repeated(1025).chopped(1),
            "line 1: The maps have more packed cells than the limit of 268435456.");
        row("both", good + R"(], "rows": [".")", "line 1: There can be “rows” or “packedRows”, but not both.");
    }

    void badPackedRowsAreRefused() {
        QFETCH(QByteArray, keys);
        QFETCH(QString, message);
        QCOMPARE(test::failureOf([&] { readDocument(mapText(keys)); }).left(message.size()), message);
    }
};

SANDTABLE_TEST(WritingTest)
#include "writing_test.moc"
