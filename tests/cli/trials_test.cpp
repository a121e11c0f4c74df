#include "base/files.h"
#include "cli/shell.h"
#include "debug/replays.h"
#include "formats/sandtable/document_file.h"
#include "sim/hash.h"
#include "support/files.h"
#include "support/platform.h"
#include "support/test.h"

#include <QJsonArray>
#include <QProcess>

using namespace sandtable;
using test::Outcome;

class TrialsTest : public QObject {
    Q_OBJECT

    test::Folder m_folder;

    QString monsterExpecting(const QString& name, const QString& state) const {
        Document document = test::example("monster");
        document.tests = {
            {.name = name, .seconds = 1, .expectations = {{Expect::Always, "Monster", "inState(\"" + state + "\")"}}}};
        document.sweeps.clear();
        return m_folder.write(name + ".sandtable", writeDocument(document));
    }

private slots:
    void testCountsOverFiles() {
        const QString good = monsterExpecting("good", "Patrol");
        const QString bad = monsterExpecting("bad", "Flee");
        QCOMPARE(test::sandtable({"test", good}).status, 0);
        const Outcome both = test::sandtable({"test", good, bad, "--json", "--junit", m_folder.path("junit.xml")});
        QCOMPARE(both.status, 1);
        QCOMPARE(both.json()["passed"], 1);
        QCOMPARE(both.json()["failed"], 1);
        QCOMPARE(readFile(m_folder.path("junit.xml")).count("<failure "), 1);
        QCOMPARE(test::sandtable({"test", good, bad, "--test", "good"}).status, 0);
        QCOMPARE(test::sandtable({"test", good, "--test", "goof"}).status, 2);
        QCOMPARE(test::sandtable({"test", good, m_folder.path("missing.sandtable")}).status, 2);
    }

    void everyExampleHasTestsAndPassesThem() {
        for (const QFileInfo& file : QDir(test::sourcePath("resources/examples")).entryInfoList({"*.sandtable"})) {
            const Outcome outcome = test::sandtable({"test", file.filePath(), "--json"});
            QVERIFY2(outcome.status == 0 && outcome.json()["passed"].toInt() > 0,
                     file.fileName().toUtf8() + outcome.out);
        }
    }

    void runChecksASavedRun() {
        Document document = test::example("monster");
        debug::Recording run({sim::makeSetup(document, document.scenarios[0]).setup, 7});
        run.seek(250);
        document.replay = debug::replayOf(document, run.recipe(), run.segment(0, run.end()));
        const Outcome same = test::sandtable({"run", m_folder.write("a.sandrun", writeDocument(document)), "--json"});
        QCOMPARE(same.status, 0);
        QCOMPARE(same.json()["hash"].toString(), sim::hashOf(run.simulation().world()));
        const QByteArray edited = writeDocument(document).replace("OwnHealth < 25", "OwnHealth < 200");
        const Outcome other = test::sandtable({"run", m_folder.write("b.sandrun", edited), "--json"});
        QCOMPARE(other.status, 1);
        // The think after the one that enters Attack.
        QCOMPARE(other.json()["differsAt"].toInt(), run.history().lanes()[0].phases[1].from + 4);
    }

    void aRunUnderTheSecondRulesIsComparedAndSaysWhatHasChanged() {
        Document document = test::example("monster");
        debug::Recording run({sim::makeSetup(document, document.scenarios[0]).setup, 7});
        run.seek(50);
        document.replay = debug::replayOf(document, run.recipe(), run.segment(0, run.end()));
        const auto check = [&] {
            return test::sandtable({"run", m_folder.write("a.sandrun", writeDocument(document)), "--json"});
        };
        document.replay.rulesVersion = 2;
        QVERIFY(check().json()["matches"] == true && !check().json().contains("note"));
        document.replay.hashes.replace(40, 4, "xxxx");
        const Outcome old = check();
        QCOMPARE(old.status, 1);
        QVERIFY(old.json()["matches"] == false && old.json()["differsAt"] == 11);
        QVERIFY(old.json()["note"].toString().contains("other paths"));
        document.replay.rulesVersion = sim::rulesVersion;
        QVERIFY(check().status == 1 && !check().json().contains("note"));
    }

    void aRunOfAnotherKindPlaysAndSaysSo_data() {
        QTest::addColumn<QByteArray>("file");
        QTest::addColumn<QString>("words");
        Document document = test::example("hero");
        debug::Recording run({sim::makeSetup(document, document.scenarios[0]).setup, 1});
        run.seek(180);
        const Replay saved = debug::replayOf(document, run.recipe(), run.segment(0, run.end()));
        const auto row = [&](const char* words, int hashStep, int rulesStep, const QString& hashes) {
            document.replay = saved;
            document.replay.hashVersion += hashStep;
            document.replay.rulesVersion += rulesStep;
            document.replay.hashes = hashes;
            QTest::newRow(words) << writeDocument(document) << words;
        };
        row("newer kind of hashes", 1, 0, "of any length");
        row("older rules", 0, 1 - sim::rulesVersion, QString(saved.hashes.size(), '0'));
        row("newer rules", 0, 1, saved.hashes);
        QTest::newRow("released") << readFile(test::sourcePath("tests/data/released/566fde1/hero.sandrun"))
                                  << "older kind of hashes";
    }

    void aRunOfAnotherKindPlaysAndSaysSo() {
        QFETCH(QByteArray, file);
        QFETCH(QString, words);
        const QString path = m_folder.write("other.sandrun", file);
        const Outcome text = test::sandtable({"run", path});
        QCOMPARE(text.status, 0);
        QVERIFY(text.out.contains(words.toUtf8()) && !text.out.contains("differs") && !text.out.contains("match"));
        const QJsonObject json = test::sandtable({"run", path, "--json"}).json();
        QCOMPARE(json["seconds"], 9);
        QVERIFY(json["matches"].isNull() && json["differsAt"].isNull() && json["note"].toString().contains(words));
    }

    void shardsThatDifferAreNotMerged_data() {
        QTest::addColumn<QStringList>("second");
        QTest::addColumn<QStringList>("merge");
        QTest::addColumn<QString>("message");
        const auto row = [](const QStringList& second, const QStringList& merge, const char* message) {
            QTest::newRow(message) << second << merge << message;
        };
        row({"--seconds", "2"}, {}, "run with --seconds “2”, but ");
        row({"--until", "health<50"}, {}, "one.csv has no --until.");
        row({"--scenario", "The player falls"}, {}, "run with --scenario “The player falls”");
        row({"--agent", "Player"}, {}, "run with --agent “Player”");
        row({"--seed", "5"}, {}, "run with --seed “5”, but the merge has --seed “1”.");
        row({"--seeds", "3"}, {}, "run with --seeds “3”");
        row({"--measure", "x=health + 1"}, {}, "run with --measure “x:last=health + 1”");
        row({"--measure", "x:lowest=health"}, {}, "run with --measure “x:lowest=health”");
        row({"--vary", "Monster.sight=5"}, {}, "run with --vary “Monster.sight=5”");
        row({"--shard", "2/3"}, {}, "This shard is one of 3, but ");
        row({"--shard", "1/2"}, {}, "Run 1 is there twice. It belongs to shard 1/2.");
        row({}, {"--seconds", "4"}, "run with --seconds “1”, but the merge has --seconds “4”.");
    }

    void shardsThatDifferAreNotMerged() {
        QFETCH(QStringList, second);
        QFETCH(QStringList, merge);
        QFETCH(QString, message);
        const QStringList sweep{"sweep", monsterExpecting("swept", "Patrol"), "--seeds", "2"};
        const QStringList measure{"--measure", "x=health"};
        const QString one = m_folder.path("one.csv");
        const QString two = m_folder.path("two.csv");
        QCOMPARE(test::sandtable(sweep + measure + QStringList{"--seconds", "1", "--shard", "1/2", "-o", one}).status,
                 0);
        QCOMPARE(test::sandtable(sweep + (second.contains("--measure") ? QStringList() : measure) +
                                 QStringList{"--seconds", "1", "--shard", "2/2", "-o", two} + second)
                     .status,
                 0);
        const Outcome merged = test::sandtable(sweep + measure + merge + QStringList{"--merge", one, two});
        QCOMPARE(merged.status, 2);
        QVERIFY2(merged.out.isEmpty() && merged.err.contains(message), qPrintable(merged.err));
    }

    void shardsBelongToWhatTheirDocumentDoes() {
        Document document = test::example("monster");
        const auto sweep = [&](const QStringList& more) {
            return test::sandtable(
                QStringList{"sweep", m_folder.write("doc.sandtable", writeDocument(document)), "--seeds", "1"} + more);
        };
        const QString part = m_folder.path("all.csv");
        QCOMPARE(sweep({"--seconds", "1", "--shard", "1/1", "-o", part}).status, 0);
        document.machines[0].diagram = {};
        document.tests.clear();
        QCOMPARE(sweep({"--merge", part}).out, sweep({"--seconds", "1"}).out);
        document.kinds[0].speed += 1;
        QVERIFY(sweep({"--merge", part}).err.contains("run on another document"));
    }

    void releasedShardsMergeAsFarAsTheyCanBeChecked() {
        const QString released = test::sourcePath("tests/data/released/566fde1");
        const QStringList merge{"sweep",     released + "/monster.sandtable",
                                "--seeds",   "2",
                                "--vary",    "Monster.sight=5,25",
                                "--measure", "health",
                                "--merge",   released + "-runs/monster-1-of-2.csv"};
        const QString second = released + "-runs/monster-2-of-2.csv";
        const Outcome merged = test::sandtable(merge + QStringList{second});
        QCOMPARE(merged.out, "run,seed,Monster.sight,health,seconds,stuck,flickered\n"
                             "1,1,5,100,3,,\n2,2,5,100,3,,\n3,1,25,100,3,,\n4,2,25,100,3,,\n");
        QVERIFY(merged.err.contains("does not say what it was run with"));
        const QString longer = m_folder.write("longer.csv", readFile(second).replace(",3,,", ",5,,"));
        QVERIFY(test::sandtable(merge + QStringList{longer}).err.contains("Run 2 lasted 5 s, not 3 s."));
        QVERIFY(test::sandtable(merge + QStringList{second, "--seconds", "9"}).err.contains("lasted 3 s, not 9 s."));
    }

    void gnuParallelSpreadsASweep() {
        const QStringList sweep{"sweep",     monsterExpecting("swept", "Patrol"),
                                "--seeds",   "2",
                                "--seconds", "3",
                                "--vary",    "Monster.sight=5:25:10",
                                "--measure", "angry:timeWhile=inState(\"Attack\")",
                                "--measure", "health>=50"};
        const QByteArray whole = test::sandtable(sweep).out;
        QVERIFY2(whole.startsWith("run,seed,Monster.sight,angry,health>=50,seconds,stuck,flickered\n1,1,5,0.4,1,3,,\n"),
                 whole);
        test::needTool("parallel");
        QProcess parallel;
        parallel.setWorkingDirectory(m_folder.path({}));
        parallel.setProcessChannelMode(QProcess::ForwardedErrorChannel);
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        // Newer versions refuse a folder whose name is not ASCII.
        const QTemporaryDir home;
        environment.insert("PARALLEL_HOME", home.path());
        parallel.setProcessEnvironment(environment);
        parallel.start("parallel", QStringList{"--quote", QCoreApplication::applicationDirPath() + "/sandtable"} +
                                       sweep +
                                       QStringList{"--shard", "{}/4", "-o", "part-{}.csv", ":::", "1", "2", "3", "4"});
        QVERIFY(parallel.waitForFinished(300'000));
        QCOMPARE(parallel.exitCode(), 0);
        QStringList merge = sweep + QStringList{"--merge"};
        for (const char* part : {"part-4.csv", "part-2.csv", "part-1.csv"})
            merge << m_folder.path(part);
        QVERIFY(test::sandtable(merge).err.contains("Run 3 is missing"));
        merge << m_folder.path("part-3.csv");
        QCOMPARE(test::sandtable(merge).out, whole);
        QCOMPARE(test::sandtable(merge << "--summary").out, test::sandtable(sweep + QStringList{"--summary"}).out);
    }

    void anAcceptedWarningPassesStrictly() {
        const QByteArray start =
            "{\"sandtable\": 1, \"machines\": [{\"name\": \"M\", \"inputs\": [{\"name\": \"x\"}], "
            "\"states\": [{\"name\": \"A\"}]}], \"accepted\": [{\"code\": \"unused\", \"machine\": \"M\", ";
        const QString file = m_folder.write("a.sandtable", start + "\"name\": \"x\", \"reason\": \"For later.\"}]}");
        const Outcome accepted = test::sandtable({"check", file, "--strict", "--json"});
        QCOMPARE(accepted.status, 0);
        QCOMPARE(accepted.json()["problems"], QJsonValue(QJsonArray()));
        QCOMPARE(accepted.json()["accepted"].toArray()[0].toObject()["reason"], "For later.");
        const Outcome stale =
            test::sandtable({"check", m_folder.write("b.sandtable", start + "\"name\": \"y\"}]}"), "--strict"});
        QCOMPARE(stale.status, 1);
        QVERIFY(stale.out.contains("matches no warning"));
    }
};

SANDTABLE_TEST(TrialsTest)
#include "trials_test.moc"
