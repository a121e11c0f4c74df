#include "base/files.h"
#include "cli/shell.h"
#include "formats/document_file.h"
#include "replay/replays.h"
#include "support/files.h"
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
        replay::Recording run({sim::makeStage(document, document.scenarios[0]).stage, 7});
        run.seek(250);
        document.replay = replay::replayOf(document, run.recipe(), run.stretch(0, run.end()));
        const Outcome same = test::sandtable({"run", m_folder.write("a.sandrun", writeDocument(document)), "--json"});
        QCOMPARE(same.status, 0);
        QCOMPARE(same.json()["hash"].toString(), sim::hashOf(run.simulation().world()));
        const QByteArray edited = writeDocument(document).replace("OwnHealth < 25", "OwnHealth < 200");
        const Outcome other = test::sandtable({"run", m_folder.write("b.sandrun", edited), "--json"});
        QCOMPARE(other.status, 1);
        // The think after the one that enters Attack.
        QCOMPARE(other.json()["differsAt"].toInt(), run.history().lanes()[0].phases[1].from + 4);
    }

    void gnuParallelSpreadsASweep() {
        const QStringList sweep{"sweep",     monsterExpecting("swept", "Patrol"),
                                "--seeds",   "2",
                                "--seconds", "3",
                                "--vary",    "Monster.sight=5:25:10",
                                "--measure", "angry:timeWhile=inState(\"Attack\")",
                                "--measure", "health>=50"};
        const QByteArray whole = test::sandtable(sweep).out;
        QVERIFY2(whole.startsWith("run,seed,Monster.sight,angry,health>=50,seconds,stuck,flickered\n1,1,5,0,1,3,,\n"),
                 whole);
        QProcess parallel;
        parallel.setWorkingDirectory(m_folder.path({}));
        parallel.setProcessChannelMode(QProcess::ForwardedErrorChannel);
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("PARALLEL_HOME", m_folder.path({}));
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
        QCOMPARE(accepted.json()["problems"], QJsonArray());
        QCOMPARE(accepted.json()["accepted"].toArray()[0].toObject()["reason"], "For later.");
        const Outcome stale =
            test::sandtable({"check", m_folder.write("b.sandtable", start + "\"name\": \"y\"}]}"), "--strict"});
        QCOMPARE(stale.status, 1);
        QVERIFY(stale.out.contains("matches no warning"));
    }
};

SANDTABLE_TEST(TrialsTest)
#include "trials_test.moc"
