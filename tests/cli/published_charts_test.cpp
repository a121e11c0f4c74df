#include "base/files.h"
#include "cli/configurations.h"
#include "cli/shell.h"
#include "formats/open_file.h"
#include "render/art_notices.h"
#include "render/auto_layout.h"
#include "support/corpus.h"
#include "support/test.h"

#include <QJsonArray>
#include <QJsonDocument>

using namespace sandtable;

/// Other people's files, through the commands.
class PublishedChartsTest : public QObject {
    Q_OBJECT

    test::Folder m_folder;

private slots:
    void theScxmlSuite_data() { test::addCorpusRows("scxml/suite/"); }

    void theScxmlSuite() {
        QFETCH(QString, path);
        const QJsonDocument script = QJsonDocument::fromJson(readFile(path.chopped(5) + "json"));
        QList<QStringList> expected{test::sortedNames(script["initialConfiguration"])};
        QString rows = "time,event\n";
        double time = 0;
        for (const QJsonValue step : script["events"].toArray()) {
            time += step["after"].toDouble() / 1000;
            rows += QString("%1,%2\n").arg(time).arg(step["event"]["name"].toString());
            expected << test::sortedNames(step["nextConfiguration"]);
        }
        const QString table = m_folder.write("events.csv", rows.toUtf8());
        QCOMPARE(test::configurations(path, table), expected);

        // A changed digest makes the import read the chart itself, as another engine would.
        QByteArray exported = test::sandtable({"export", path, "--to", "scxml"}).out;
        QCOMPARE(
            test::configurations(m_folder.write("again.scxml", exported.replace("digest=\"", "digest=\"0")), table),
            expected);
    }

    void graphsImportLayOutAndRun_data() { test::addCorpusRows("dot/"); }

    void graphsImportLayOutAndRun() {
        QFETCH(QString, path);
        const QString document = m_folder.path("graph.sandtable");
        QCOMPARE(test::sandtable({"import", path, "-o", document}).status, 0);
        QVERIFY(!render::needsLayout(openFile(document).document.machines.first()));
        QVERIFY(!test::sandtable({"run", document, "--seconds", "2", "--json"}).json()["changes"].toArray().isEmpty());
    }

    void tiledArtIsDrawnWhole_data() { test::addCorpusRows("tiled/"); }

    void tiledArtIsDrawnWhole() {
        QFETCH(QString, path);
        const Imported imported = openFile(path);
        QCOMPARE(render::withArtNotices(imported).notices, imported.notices);
    }
};

SANDTABLE_TEST(PublishedChartsTest)
#include "published_charts_test.moc"
