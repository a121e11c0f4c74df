#include "base/files.h"
#include "cli/cli.h"
#include "cli/shell.h"
#include "formats/open_file.h"
#include "render/auto_layout.h"
#include "support/files.h"
#include "support/test.h"

#include <QImage>
#include <QJsonArray>
#include <QJsonDocument>

using namespace sandtable;
using test::Outcome;

class CommandsTest : public QObject {
    Q_OBJECT

    test::Folder m_folder;
    const QString m_monster = test::examplePath("monster");

private slots:
    void tellsCommandsFromFiles() {
        for (const char* first : {"check", "--help", "-h", "--version", "chekc", "--frobnicate"})
            QVERIFY2(cli::isCommandLine({"sandtable", first}), first);
        QVERIFY(!cli::isCommandLine({"sandtable"}));
        QVERIFY(!cli::isCommandLine({"sandtable", m_monster}));
        QVERIFY(!cli::isCommandLine({"sandtable", "missing.sandtable"}));
    }

    void everyCommandHasHelpAndAVersion() {
        const QString overview = test::sandtable({"--help"}).out;
        int commands = 0;
        for (const auto& match : QRegularExpression(R"(\n  (\w+)  )").globalMatch(overview)) {
            const Outcome help = test::sandtable({match.captured(1), "--help"});
            QCOMPARE(help.status, 0);
            QVERIFY(help.out.startsWith("Usage: sandtable " + match.captured(1).toUtf8()));
            QCOMPARE(test::sandtable({match.captured(1), "--version"}).out, test::sandtable({"--version"}).out);
            ++commands;
        }
        QVERIFY(commands >= 8);
    }

    void badUsage_data() {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<QString>("cause");
        const auto row = [](const QStringList& arguments, const char* cause) {
            QTest::newRow(cause) << arguments << cause;
        };
        row({"chekc"}, "Did you mean “check”?");
        row({"check"}, "FILE is missing");
        row({"check", m_monster, "extra"}, "one argument too many");
        row({"check", m_monster, "--strikt"}, "strikt");
        row({"check", "missing.sandtable"}, "missing.sandtable: The file cannot be read");
        row({"check", m_folder.write("cut.sandtable", "{\n\"sandtable\": 1,\n]")}, "cut.sandtable:3: ");
        row({"import", m_monster}, "--output is missing");
        row({"export", m_monster, "--to", "dott"}, "Did you mean “dot”?");
        row({"export", m_monster, "--to", "dot", "--machine", "Monstr"}, "Did you mean “Monster”?");
        row({"run", m_monster, "--scenario", "Nowhere"}, "no scenario “Nowhere”");
        row({"run", m_monster, "--seed", "1.5"}, "whole number");
        row({"run", m_monster, "--seconds", "-1"}, "--seconds takes a number");
        row({"trace", m_monster, "--inputs", m_folder.write("in.csv", "OwnHealth\n1\nmuch\n")}, "in.csv:3: ");
        const QString table = m_folder.write("own.csv", test::monsterTable);
        row({"export", table, "--to", "dot", "-o", table}, "would replace");
        const QStringList whole{"export", m_monster, "--to", "cpp", "--all"};
        const QStringList placed = whole + QStringList{"-o", m_folder.path("ai")};
        row(whole, "--all writes several files. Name their folder with -o FOLDER");
        row(whole + QStringList{"-o", table}, "own.csv: This is a file");
        row(whole + QStringList{"-o", table + "/ai"}, "own.csv: The folder cannot be made");
        row(whole + QStringList{"-o", m_folder.path("monster.h")}, "looks like a file");
        row(placed + QStringList{"--host"}, "--host is for the export of one machine");
        row(placed + QStringList{"--self-test"}, "--self-test is for");
        row(placed + QStringList{"--style", "classes"}, "--style is for");
        row(placed + QStringList{"--module", "m"}, "--module is for");
        row(placed + QStringList{"--machine", "Monster"}, "--machine is for");
        row(placed + QStringList{"--scenario", "Arena"}, "--scenario is for");
        row(placed + QStringList{"--namespace", "my game"}, "The namespace “my game” must be");
        row(placed + QStringList{"--to", "svg"}, "The svg export holds one machine. --all is for: ");
        row(placed + QStringList{"--to", "luaa"}, "Did you mean “lua”?");
        row({"export", m_monster, "--to", "cpp", "--namespace", "Ai"}, "--namespace is for a whole document");
    }

    void badUsage() {
        QFETCH(QStringList, arguments);
        QFETCH(QString, cause);
        const Outcome outcome = test::sandtable(arguments);
        QVERIFY2(outcome.err.contains(cause), qPrintable(outcome.err));
        QCOMPARE(outcome.status, 2);
        QCOMPARE(outcome.out, "");
    }

    void traceGivesTheWorkedCases() {
        const QDir cases(test::sourcePath("tests/data/semantics"));
        for (const QString& name : cases.entryList(QDir::Dirs | QDir::NoDotAndDotDot)) {
            const QDir folder(cases.filePath(name));
            const Outcome trace = test::sandtable(
                {"trace", folder.filePath("machine.sandtable"), "--inputs", folder.filePath("inputs.csv"), "--json"});
            const auto asList = [](const QByteArray& lines) {
                return QJsonDocument::fromJson('[' + lines.trimmed().replace('\n', ',') + ']').array();
            };
            QVERIFY(asList(trace.out).size() > 1);
            QCOMPARE(asList(trace.out), asList(readFile(folder.filePath("expected.jsonl"))));
        }
    }

    void importsLaysOutAndRunsATable() {
        const QString table = m_folder.write("monster.csv", test::monsterTable);
        const QString document = m_folder.path("imported.sandtable");
        QCOMPARE(test::sandtable({"import", table, "-o", document}).status, 0);
        QVERIFY(!render::needsLayout(openFile(document).document.machines.first()));
        const QByteArray imported = readFile(document);
        QCOMPARE(test::sandtable({"layout", document}).status, 0);
        QCOMPARE(readFile(document), imported);
        QCOMPARE(test::sandtable({"layout", table}).out, imported);
        QCOMPARE(readFile(table), test::monsterTable);
        const QJsonObject start = test::sandtable({"run", table, "--json"}).json()["changes"].toArray()[0].toObject();
        QCOMPARE(start, QJsonObject({{"time", 0}, {"agent", "Agent"}, {"from", ""}, {"to", "Patrol"}}));
    }

    void measuresPathsOnAMap() {
        const QString map = m_folder.write("a.map", "type octile\nheight 3\nwidth 4\nmap\n..@.\n..@@\n....\n");
        const QString queries = m_folder.write("a.scen", "version 1\n0 a.map 4 3 0 0 3 2 0\n0 a.map 4 3 0 0 3 0 0\n");
        QCOMPARE(test::sandtable({"path", map, "--queries", queries}).out, "4.414214\nnone\n");
        QCOMPARE(test::sandtable({"run", map, "--seconds", "1"}).status, 0);
    }

    void theChosenLayersBlock() {
        const QString map = m_folder.write(
            "a.tmx", "<map orientation='orthogonal' width='3' height='1' tilewidth='8' tileheight='8'>"
                     "<layer name='Trees' width='3' height='1'><data encoding='csv'>0,1,0</data></layer></map>");
        const QString document = m_folder.path("map.sandtable");
        QCOMPARE(test::sandtable({"import", map, "-o", document, "--blocked", "Trees"}).status, 0);
        QCOMPARE(openFile(document).document.scenarios.first().map.rows, QStringList{".#."});
        QVERIFY(test::sandtable({"import", map, "-o", document, "--blocked", "Tree"}).err.contains("Trees"));
    }

    void aWitnessReplaysInTrace() {
        const QString file =
            m_folder.machine(R"json("inputs": [{"name": "n", "type": "number"}], "never": ["n < 0 and time > 0.1"],
            "states": [{"name": "A"}])json");
        const Outcome check = test::sandtable({"check", file, "--json"});
        QCOMPARE(check.status, 1);
        const QJsonArray witness = check.json()["problems"].toArray()[0].toObject()["witness"].toArray();
        QCOMPARE(witness.size(), 3);
        QVERIFY(witness[2].toObject()["n"].toDouble() < 0);
        const QString table = QString(test::sandtable({"check", file}).out).section('\n', 2, 5);
        QCOMPARE(test::sandtable({"trace", file, "--inputs", m_folder.write("w.csv", table.toUtf8()), "--json"})
                     .out.count('\n'),
                 4);
        QVERIFY(test::sandtable({"check", file, "--depth", "2"}).out.contains("none within 2 thinks"));
    }

    void runRepeatsAndDraws() {
        const QStringList run{"run", m_monster, "--seconds", "5", "--json"};
        const QJsonObject first = test::sandtable(run + QStringList{"--picture", m_folder.path("map.png")}).json();
        QCOMPARE(first["seconds"], 5);
        QCOMPARE(first, test::sandtable(run).json());
        // The seed shows only where something is left to chance.
        const QStringList waves{"run", test::examplePath("waves"), "--seconds", "5", "--json"};
        QVERIFY(test::sandtable(waves).json()["hash"] !=
                test::sandtable(waves + QStringList{"--seed", "77"}).json()["hash"]);
        QVERIFY(QImage(m_folder.path("map.png")).width() > 100);
    }

    void traceSaysWhatBecameOfEvents_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("line");
        QTest::newRow("lost") << "event-lost" << "Nothing used the event “alert”.";
        QTest::newRow("thrice") << "event-thrice" << "The event “hit” came 3 times in one think, and counts once.";
    }

    void traceSaysWhatBecameOfEvents() {
        QFETCH(QString, name);
        QFETCH(QString, line);
        const QString stem = test::sourcePath("tests/data/faults/" + name);
        const QStringList trace{"trace", stem + ".sandtable", "--inputs", stem + ".inputs.csv"};
        QCOMPARE(test::sandtable(trace).err.count(line), 1);
        QCOMPARE(test::sandtable(trace + QStringList{"--why"}).out.count(line.toUtf8()), 1);
        QCOMPARE(test::sandtable(trace + QStringList{"--why", "--json"}).out.count(line.toUtf8()), 1);
        QVERIFY(!test::sandtable(trace + QStringList{"--json"}).out.contains("event"));
    }

    void traceNamesARulesMember() {
        const QString file =
            m_folder.machine(R"("controls": "unit", "states": [{"name": "P", "kind": "priority", "states": [
            {"name": "Hunt", "each": {"name": "foe", "in": "enemies"}}, {"name": "Rest"}]}])");
        const QStringList trace{"trace", file, "--inputs", m_folder.write("t.csv", "enemies\nOrc Troll\n")};
        QVERIFY(test::sandtable(trace).out.contains("Hunt for Orc"));
        QVERIFY(test::sandtable(trace + QStringList{"--json"}).out.contains(R"("members":{"Hunt":"Orc"})"));
    }

    void warningsFailOnlyWhenStrict() {
        const QString file = m_folder.machine(R"("states": [{"name": "A"}, {"name": "B"}])");
        QCOMPARE(test::sandtable({"check", file}).status, 0);
        const Outcome strict = test::sandtable({"check", file, "--strict", "--json"});
        QCOMPARE(strict.status, 1);
        const QJsonObject problem = strict.json()["problems"].toArray().last().toObject();
        QCOMPARE(problem["severity"], "warning");
        QCOMPARE(problem["code"], "unreachable");
        QCOMPARE(problem["machine"], "M");
        QCOMPARE(problem["states"], QJsonArray{"B"});
    }

    void errorsRefuseARunButNotAPicture() {
        const QString file =
            m_folder.machine(R"("states": [{"name": "A", "transitions": [{"when": "1 <", "to": "A"}]}])");
        const QString picture = m_folder.path("refused.png");
        for (const QStringList& arguments : {QStringList{"run", file, "--picture", picture},
                                             {"trace", file, "--inputs", m_folder.write("t.csv", "time\n0\n")}}) {
            const Outcome outcome = test::sandtable(arguments);
            QCOMPARE(outcome.status, 1);
            QVERIFY(outcome.err.contains("[syntax]"));
        }
        QVERIFY(!QFile::exists(picture));
        QCOMPARE(test::sandtable({"check", file}).status, 1);
        QVERIFY(test::sandtable({"export", file, "--to", "svg"}).out.contains("<svg"));
        QCOMPARE(test::sandtable({"layout", file}).status, 0);
    }
};

SANDTABLE_TEST(CommandsTest)
#include "commands_test.moc"
