#include "cli/configurations.h"
#include "cli/shell.h"
#include "support/test.h"

#include <QJsonDocument>

using namespace sandtable;

class ChartCommandsTest : public QObject {
    Q_OBJECT

    test::Folder m_folder;

private slots:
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
            test::sandtable({"trace", chart, "--why", "--json", "--inputs", m_folder.write("t.csv", "event\nx\n")}).out;
        // A reason names a transition by its target, as docs/debugging.md shows.
        QCOMPARE(QJsonDocument::fromJson(out.trimmed().split('\n').last())["why"].toVariant().toStringList(),
                 QStringList({"b fired: the event “x” came", "a did not fire: the event “y” has not come"}));
    }

    void theMonsterRunsAlikeAfterEachFormat() {
        const QString monster = m_folder.write("monster.csv", test::monsterTable);
        const QString table = m_folder.write("t.csv", "PlayerIsNear,OwnHealth\ntrue,50\ntrue,20\nfalse,20\n");
        for (const auto& [format, suffix] :
             {std::pair{"scxml", "scxml"}, {"mermaid", "mmd"}, {"dot", "dot"}, {"csv", "csv"}}) {
            const QString file = m_folder.path(QString("out.") + suffix);
            QCOMPARE(test::sandtable({"export", monster, "--to", format, "-o", file}).status, 0);
            QCOMPARE(test::configurations(file, table),
                     (QList<QStringList>{{"Patrol"}, {"Attack"}, {"Flee"}, {"Patrol"}}));
        }
    }
};

SANDTABLE_TEST(ChartCommandsTest)
#include "chart_commands_test.moc"
