#include "base/files.h"
#include "cli/shell.h"
#include "support/test.h"

using namespace sandtable;

class WithoutMapTest : public QObject {
    Q_OBJECT

    test::Folder m_folder;

    QString documentWith(const QByteArray& more, const QByteArray& machine = {}) {
        return m_folder.write("quest.sandtable",
                              QByteArray(R"({'sandtable': 1, 'machines': [{'name': 'Quest', )" + machine +
                                         R"('parameters': [{'name': 'wait', 'value': 1}],
            'states': [{'name': 'Open', 'transitions': [{'after': 'wait', 'to': 'Done'}]}, {'name': 'Done'}]}])" +
                                         more + '}')
                                  .replace('\'', '"'));
    }
    static QByteArray scenario(const QByteArray& more = {}) {
        return ", 'scenarios': [{'name': 'Desk', " + more + "'pieces': [{'name': 'Log', 'machine': 'Quest'}]}]";
    }

private slots:
    void runsAndSweeps() {
        const QString file = documentWith(scenario() + R"(, 'sweeps': [{'name': 'S', 'seeds': 1, 'seconds': 4,
                'vary': [{'of': 'Log', 'parameter': 'wait', 'values': [1.5, 2.5]}],
                'measures': [{'name': 'took', 'value': 'inState(\'Done\')', 'take': 'timeUntil'}]}])");
        const test::Outcome run = test::sandtable({"run", file, "--json"});
        QCOMPARE(run.json()["scenario"].toString(), "Desk");
        QCOMPARE(run.json()["changes"][1]["time"].toDouble(), 1);
        const test::Outcome sweep = test::sandtable({"sweep", file, "--sweep", "S", "-o", m_folder.path("s.csv")});
        QVERIFY2(sweep.status == 0, qPrintable(sweep.err));
        const QByteArray table = readFile(m_folder.path("s.csv"));
        QVERIFY2(table.count("1.5") == 2 && table.count("2.5") == 2, table);
        QCOMPARE(test::sandtable({"check", file}).status, 0);
    }

    void theHashCoversTheMachine() {
        const auto hash = [&](const QByteArray& machine) {
            return test::sandtable({"run", documentWith(scenario(), machine), "--json"}).json()["hash"].toString();
        };
        QVERIFY(hash("'variables': [{'name': 'v', 'value': 1}], ") !=
                hash("'variables': [{'name': 'v', 'value': 2}], "));
    }

    void aDocumentWithoutScenariosIsTestedAndStillRunsInTheArena() {
        const QString file = documentWith(
            ", 'tests': [{'name': 'T', 'expectations': [{'expect': 'order', 'states': ['Open', 'Done']}]}]");
        QCOMPARE(test::sandtable({"test", file, "--json"}).json()["passed"].toInt(), 1);
        QCOMPARE(test::sandtable({"run", file, "--json"}).json()["scenario"].toString(), "Arena");
    }

    void anImportedChartHasAMapOnlyIfItUsesOne() {
        const auto imported = [&](const QByteArray& condition) {
            const QString chart = m_folder.write("a.mmd", "stateDiagram-v2\nIdle --> Busy : [" + condition + "]\n");
            test::sandtable({"import", chart, "-o", m_folder.path("a.sandtable")});
            return readFile(m_folder.path("a.sandtable"));
        };
        const QByteArray plain = imported("Called");
        QVERIFY2(plain.contains("\"scenarios\"") && !plain.contains("\"map\"") && !plain.contains("\"kinds\""), plain);
        QVERIFY(imported("health < 3").contains("\"map\""));
    }

    void whatNeedsAMapSaysSo() {
        const auto says = [](const QStringList& arguments, const char* words) {
            const test::Outcome outcome = test::sandtable(arguments);
            return outcome.status != 0 && (outcome.out + outcome.err).contains(words);
        };
        QVERIFY(says({"run", documentWith(scenario("'turns': true, "))}, "Turns and waves need a map"));
        QVERIFY(says({"run", documentWith(scenario(), "'controls': 'army', ")}, "needs a map"));
        QVERIFY(says({"run", documentWith(scenario()), "--picture", m_folder.path("a.png")}, "no map"));
        QVERIFY(says({"path", documentWith(scenario()), "--queries", m_folder.write("a.scen", "")}, "has no map"));
        QVERIFY(says({"run", documentWith(scenario("'map': {'rows': ['.']}, "))}, "“at” is missing"));
        QVERIFY(says({"run", documentWith({}, "'events': [{'name': 'e', 'keys': ['Spcae']}], ")}, "mean “Space”"));
    }
};

SANDTABLE_TEST(WithoutMapTest)
#include "without_map_test.moc"
