#include "base/files.h"
#include "formats/maps/maps.h"
#include "formats/sandtable/document_file.h"
#include "nav/path_finder.h"
#include "sim/setup.h"
#include "support/corpus.h"
#include "support/test.h"

#include <QRegularExpression>

using namespace sandtable;

/// Other people's maps, against figures that other programs gave.
class PublishedTest : public QObject {
    Q_OBJECT

    static QString fact(const QString& facts, const QString& pattern) {
        return QRegularExpression(pattern).match(facts).captured(1);
    }

private slots:
    void lengths_data() { test::addCorpusRows("grids/"); }

    void lengths() {
        QFETCH(QString, path);
        QFETCH(QString, facts);
        const Map map = importMap(path).document.scenarios.first().map;
        const std::vector<PathQuery> queries = readPathQueries(readFile(path + ".scen"), map);
        QVERIFY(!queries.empty());
        QCOMPARE(int(queries.size()), fact(facts, "scenarios=(\\d+)").toInt());
        const nav::Grid grid = sim::gridOf(map);
        nav::PathFinder finder(grid);
        int impossible = 0;
        for (const PathQuery& query : queries) {
            if (const std::optional<double> length = finder.cost(query.from, query.to))
                QVERIFY2(std::abs(*length - query.published) <= 0.011, qPrintable(QString::number(query.published)));
            else
                ++impossible;
        }
        QCOMPARE(impossible, fact(facts, "SKIP the (\\d+)").toInt());
    }

    void tiled_data() { test::addCorpusRows("tiled/"); }

    void tiled() {
        QFETCH(QString, path);
        QFETCH(QString, facts);
        QStringList counts;
        for (const WallSource& layer : importMap(path).wallSources) {
            const Map map = importMap(path, {layer.name}).document.scenarios.first().map;
            QCOMPARE(map.rows.join("").count('#'), layer.cells);
            if (layer.description == "tile layer")
                counts << layer.name + '=' + QString::number(layer.cells);
        }
        QCOMPARE(counts.join(", "), fact(facts, "non-empty cells: ([^;]*)"));
        const Document document = importMap(path).document;
        QCOMPARE(document.scenarios.first().pieces.size(), fact(facts, "objects=(\\d+)").toInt());
        QVERIFY(!document.scenarios.first().map.art.sheets.isEmpty());
        QVERIFY(readDocument(writeDocument(document)) == document);
    }

    void ldtk_data() { test::addCorpusRows("ldtk/"); }

    void ldtk() {
        QFETCH(QString, path);
        QFETCH(QString, facts);
        const QString layer = fact(facts, "IntGrid (\\w+)");
        QVERIFY(importMap(path).notices.first().endsWith("--blocked " + layer));
        const Document document = importMap(path, {layer}).document;
        const Scenario first = document.scenarios.first();
        QCOMPARE(QString("%1 levels; first: IntGrid %2 %3x%4 with %5 non-zero cells; %6 entities")
                     .arg(document.scenarios.size())
                     .arg(layer)
                     .arg(first.map.width())
                     .arg(first.map.height())
                     .arg(first.map.rows.join("").count('#'))
                     .arg(first.pieces.size()),
                 facts);
        QVERIFY(readDocument(writeDocument(document)) == document);
    }
};

SANDTABLE_TEST(PublishedTest)
#include "published_test.moc"
