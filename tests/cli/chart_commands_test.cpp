#include "base/files.h"
#include "cli/shell.h"
#include "support/files.h"
#include "support/test.h"

#include <QDirIterator>
#include <QJsonArray>
#include <QJsonDocument>

using namespace sandtable;

class ChartCommandsTest : public QObject {
    Q_OBJECT

    static QStringList sortedNames(const QJsonValue& list) {
        QStringList names = list.toVariant().toStringList();
        names.sort();
        return names;
    }

    static QList<QStringList> configurations(const QString& chart, const QString& table) {
        const test::Outcome outcome = test::sandtable({"trace", chart, "--inputs", table, "--json"});
        QList<QStringList> found;
        for (const QByteArray& line : outcome.out.trimmed().split('\n'))
            found << sortedNames(QJsonDocument::fromJson(line)["active"]);
        return outcome.status == 0 ? found : QList<QStringList>{{outcome.err}};
    }

    test::Folder m_folder;

private slots:
    void theScxmlSuite_data() {
        QTest::addColumn<QString>("chart");
        if (test::corpusPath("scxml").isEmpty())
            QSKIP("SANDTABLE_CORPUS is not set.");
        const QDir suite(test::corpusPath("scxml/suite"));
        for (QDirIterator charts(suite.path(), {"*.scxml"}, QDir::Files, QDirIterator::Subdirectories);
             charts.hasNext();) {
            const QString chart = charts.next();
            QTest::newRow(qPrintable(suite.relativeFilePath(chart))) << chart;
        }
    }

    void theScxmlSuite() {
        QFETCH(QString, chart);
        const QJsonDocument script = QJsonDocument::fromJson(readFile(chart.chopped(5) + "json"));
        QList<QStringList> expected{sortedNames(script["initialConfiguration"])};
        QString rows = "time,event\n";
        double time = 0;
        for (const QJsonValue step : script["events"].toArray()) {
            time += step["after"].toDouble() / 1000;
            rows += QString("%1,%2\n").arg(time).arg(step["event"]["name"].toString());
            expected << sortedNames(step["nextConfiguration"]);
        }
        const QString table = m_folder.write("events.csv", rows.toUtf8());
        QCOMPARE(configurations(chart, table), expected);

        // A changed digest makes the import read the chart itself, as another engine would.
        QByteArray exported = test::sandtable({"export", chart, "--to", "scxml"}).out;
        QCOMPARE(configurations(m_folder.write("again.scxml", exported.replace("digest=\"", "digest=\"0")), table),
                 expected);
    }

    void aChartThatNeverRestsIsAnError() {
        const QString chart =
            m_folder.write("loop.scxml", "<scxml><state id='a'><transition target='a'/></state></scxml>");
        const test::Outcome outcome =
            test::sandtable({"trace", chart, "--inputs", m_folder.write("t.csv", "time\n0\n")});
        QCOMPARE(outcome.status, 2);
        QVERIFY2(outcome.err.contains("1000 steps"), qPrintable(outcome.err));
        QVERIFY(test::sandtable({"export", chart, "--to", "lua"}).err.contains("“game”"));
    }

    void whyExplainsAChart() {
        const QString chart =
            m_folder.write("why.scxml", "<scxml><state id='a'><transition event='x' target='b'/></state>"
                                        "<state id='b'><transition event='y' target='a'/></state></scxml>");
        const QByteArray out =
            test::sandtable({"trace", chart, "--why", "--inputs", m_folder.write("t.csv", "event\nx\n")}).out;
        QVERIFY2(out.contains("b fired: the event “x” came"), out);
        QVERIFY2(out.contains("  a did not fire: the event “y” has not come"), out);
    }

    void theMonsterRunsAlikeAfterEachFormat() {
        const QString monster = m_folder.write("monster.csv", test::monsterTable);
        const QString table = m_folder.write("t.csv", "PlayerIsNear,OwnHealth\ntrue,50\ntrue,20\nfalse,20\n");
        for (const auto& [format, suffix] :
             {std::pair{"scxml", "scxml"}, {"mermaid", "mmd"}, {"dot", "dot"}, {"csv", "csv"}}) {
            const QString file = m_folder.path(QString("out.") + suffix);
            QCOMPARE(test::sandtable({"export", monster, "--to", format, "-o", file}).status, 0);
            QCOMPARE(configurations(file, table), (QList<QStringList>{{"Patrol"}, {"Attack"}, {"Flee"}, {"Patrol"}}));
        }
    }
};

SANDTABLE_TEST(ChartCommandsTest)
#include "chart_commands_test.moc"
