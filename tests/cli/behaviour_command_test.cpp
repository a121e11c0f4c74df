#include "cli/shell.h"
#include "support/test.h"

#include <QJsonArray>
#include <QJsonDocument>

using namespace sandtable;

/// `sandtable diff --behaviour`
class BehaviourCommandTest : public QObject {
    Q_OBJECT

    test::Folder m_folder;

    QString monster(const QString& name, const QByteArray& flees) const {
        return m_folder.write(name + "/monster.csv", QByteArray(test::monsterTable).replace("OwnHealth < 25", flees));
    }
    QString write(const QString& name, const QByteArray& keys) const {
        return m_folder.write(name, QByteArray("{'sandtable': 1, " + keys + '}').replace('\'', '"'));
    }

private slots:
    void initTestCase() {
        for (const char* folder : {"old", "new"})
            QVERIFY(QDir().mkpath(m_folder.path(folder)));
    }

    void theInputsThatItPrintsShowTheDifferenceInTrace() {
        const QString old = monster("old", "OwnHealth < 25");
        const QString fresh = monster("new", "OwnHealth < 40");
        const QByteArray plain = test::sandtable({"diff", old, fresh}).out;
        const test::Outcome outcome = test::sandtable({"diff", old, fresh, "--behaviour"});
        QCOMPARE(outcome.status, 1);
        QVERIFY2(outcome.out.startsWith(plain + "\nDoes it behave differently?\nmonster: They part at think 2.\n"),
                 outcome.out);
        QVERIFY(!plain.contains("behave"));
        const QString rest = QString(outcome.out).section("With these inputs:\n", 1);
        const QString table = m_folder.write("inputs.csv", rest.section("  The old one", 0, 0).remove(' ').toUtf8());
        for (const auto& [file, title] : {std::pair(old, "old"), std::pair(fresh, "new")}) {
            const QByteArray last =
                test::sandtable({"trace", file, "--inputs", table, "--json"}).out.trimmed().split('\n').last();
            const QString state = QJsonDocument::fromJson(last)["active"][0].toString();
            QCOMPARE(state == "Flee", file == fresh);
            QVERIFY2(rest.contains(QString("  The %1 one is in %2.\n").arg(title, state)), outcome.out);
        }
    }

    void versionsThatAskOtherSensorsGetATableEach() {
        const auto version = [&](const QByteArray& radius) {
            return write(
                radius + ".sandtable",
                "'machines': [{'name': 'M', 'controls': 'unit', 'states': [{'name': 'A', 'transitions': [{'when': 'count(enemies(" +
                    radius + ")) > 0', 'to': 'B'}]}, {'name': 'B'}]}]");
        };
        const QString out = test::sandtable({"diff", version("5"), version("6"), "--behaviour"}).out;
        for (const auto& [radius, section, state] : {std::tuple("5", 1, "A"), std::tuple("6", 2, "B")}) {
            const QString rows = out.section(" one:\n", section, section).section(QRegularExpression("\n  \\S"), 0, 0);
            const QString table = m_folder.write("inputs.csv", QString(rows).remove(' ').toUtf8());
            const QByteArray last = test::sandtable({"trace", version(radius), "--inputs", table, "--json"})
                                        .out.trimmed()
                                        .split('\n')
                                        .last();
            QCOMPARE(QJsonDocument::fromJson(last)["active"][0], state);
        }
    }

    void aRenameThatPartsANameFromItsNamesakesIsMoreThanThat_data() {
        QTest::addColumn<QByteArray>("machines");
        QTest::addColumn<QByteArray>("name");
        QTest::addColumn<QStringList>("verdicts");
        const QByteArray waits =
            "{'name': 'M', 'controls': 'unit', 'events': [{'name': '@'}], 'states': [{'name': 'A', 'transitions': [{'on': '@', 'to': 'B'}]}, {'name': 'B'}]}, ";
        const auto doing = [](const QByteArray& line, const QByteArray& keys = {}) {
            return QByteArray("{'name': 'N', 'controls': 'unit', " + keys + "'states': [{'name': 'A', 'do': ['" + line +
                              "']}]}");
        };
        const auto row = [](const char* title, const QByteArray& machines, const QByteArray& name,
                            const QStringList& verdicts) { QTest::newRow(title) << machines << name << verdicts; };
        row("an event everywhere", waits + doing(R"(tell(allies, \'@\'))"), "go", {"identical", "identical"});
        row("an event that is still told", waits + doing(R"(tell(allies, \'go\'))"), "go", {"parts", "identical"});
        row("an event that a word sends", waits + doing("makeNoise(5)"), "noise", {"parts", "identical"});
        const auto shared = [](const QByteArray& name) {
            return QByteArray("'variables': [{'name': '" + name + "', 'value': 0, 'scope': 'team'}], ");
        };
        row("a shared variable in one machine",
            doing("@ = 3", shared("@")).replace("'N'", "'M'") + ", " + doing("alarm = 4", shared("alarm")), "alarm",
            {"parts", "identical"});
        row("an input in the inner machine",
            "{'name': 'M', 'inputs': [{'name': 'a', 'type': 'bool'}], 'states': [{'name': 'A', 'transitions': [{'when': 'a', 'to': 'B'}]}, {'name': 'B', 'machine': 'N'}]}, "
            "{'name': 'N', 'inputs': [{'name': '@', 'type': 'bool'}], 'states': [{'name': 'X', 'transitions': [{'when': '@', 'to': 'Y'}]}, {'name': 'Y'}]}",
            "a", {"parts", "parts"});
    }
    void aRenameThatPartsANameFromItsNamesakesIsMoreThanThat() {
        QFETCH(QByteArray, machines);
        QFETCH(QByteArray, name);
        QFETCH(QStringList, verdicts);
        const auto version = [&](const QByteArray& given) {
            return write(given + ".sandtable", "'machines': [" + QByteArray(machines).replace('@', given) + ']');
        };
        const QJsonValue json =
            test::sandtable({"diff", version(name), version("other"), "--behaviour", "--json"}).json();
        QStringList found;
        for (const QJsonValue machine : json["behaviour"]["machines"].toArray())
            found << machine["verdict"].toString();
        QCOMPARE(found, verdicts);
    }

    void jsonGetsOneMoreKey() {
        const QStringList call{"diff", monster("old", "OwnHealth < 25"), monster("new", "OwnHealth < 40"), "--json"};
        QJsonObject json = test::sandtable(call + QStringList{"--behaviour"}).json();
        const QJsonValue verdict = QJsonValue(json.take("behaviour"))["machines"][0];
        QCOMPARE(json, test::sandtable(call).json());
        QCOMPARE(verdict["machine"], "monster");
        QCOMPARE(verdict["verdict"], "parts");
        QCOMPARE(verdict["thinks"], 2);
        QCOMPARE(verdict["new"]["active"], QJsonArray{"Flee"});
        const double health = verdict["old"]["inputs"][1]["OwnHealth"].toDouble();
        QVERIFY(health >= 25 && health < 40);
    }

    void itSaysWhatIsProvedAndHowFarItSearched() {
        const QString old = monster("old", "OwnHealth < 25");
        QVERIFY(test::sandtable({"diff", old, monster("new", "NOT (OwnHealth >= 25)"), "--behaviour"})
                    .out.endsWith("monster: They behave alike: proved for runs of any length.\n"));
        const test::Outcome same = test::sandtable({"diff", old, old, "--behaviour"});
        QCOMPARE(same.status, 0);
        QVERIFY(same.out.endsWith("it is the same program.\n"));
        const QString late = monster("new", "OwnHealth < 25 and OwnHealth * 2 != 21.5");
        QVERIFY(test::sandtable({"diff", old, late, "--behaviour", "--depth", "1"})
                    .out.contains("No difference was found in the first think"));
        QVERIFY(
            test::sandtable({"diff", old, late, "--behaviour", "--time-limit", "0"}).out.contains("The time ran out."));
        QCOMPARE(test::sandtable({"diff", old, late, "--depth", "1"}).status, 2);
    }

    void theMemoryLimitCanBeSet() {
        const QString old = monster("old", "OwnHealth < 25");
        const QString same = monster("new", "OwnHealth * 2 < 50");
        QVERIFY(test::sandtable({"diff", old, same, "--behaviour", "--memory-limit", "2"})
                    .out.contains("The memory limit of 2 MB was reached."));
        QCOMPARE(test::sandtable({"diff", old, same, "--memory-limit", "2"}).status, 2);

        const QString file =
            write("sum.sandtable",
                  "'machines': [{'name': 'M', 'inputs': [{'name': 'x', 'type': 'number', "
                  "'range': [0, 9]}], 'states': [{'name': 'A', 'transitions': [{'when': 'x + x > 20', 'to': 'A'}]}]}]");
        QVERIFY(test::sandtable({"check", file}).out.contains("[impossible]"));
        QVERIFY(test::sandtable({"check", file, "--memory-limit", "2"})
                    .out.contains("The checker reached its memory limit of 2 MB, and could not decide whether the "
                                  "transitions of “A” can fire. [undecided]"));
        QCOMPARE(test::sandtable({"check", file, "--memory-limit", "0"}).status, 2);
    }

    void aChangeInALibraryFailsTheCommand() {
        QStringList games;
        for (const auto& [folder, delay] : {std::pair("old/", "2"), std::pair("new/", "3")}) {
            write(folder + QString("lib.sandtable"),
                  "'functions': [{'name': 'Delay', 'value': '" + QByteArray(delay) + "'}], 'machines': []");
            games << write(folder + QString("game.sandtable"),
                           R"('libraries': ['lib.sandtable'], 'machines': [{'name': 'Game',
                'states': [{'name': 'Wait', 'transitions': [{'after': 'Delay', 'to': 'Go'}]}, {'name': 'Go'}]}])");
        }
        QCOMPARE(test::sandtable({"diff", games[0], games[1]}).status, 0);
        const test::Outcome outcome = test::sandtable({"diff", games[0], games[1], "--behaviour"});
        QCOMPARE(outcome.status, 1);
        QVERIFY2(outcome.out.contains("Game: They part at think 2."), outcome.out);
    }
};

SANDTABLE_TEST(BehaviourCommandTest)
#include "behaviour_command_test.moc"
