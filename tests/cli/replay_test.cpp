// `sandtable replay`, tests that name a log, and logs as strangers send them.

#include "base/files.h"
#include "base/limits.h"
#include "formats/sandtable/document_file.h"
#include "shell.h"
#include "support/files.h"
#include "support/game_logs.h"
#include "support/test.h"

#include <QJsonArray>

using namespace sandtable;
using test::Outcome;

class ReplayTest : public QObject {
    Q_OBJECT

    test::Folder m_folder;

    Outcome replay(const QByteArray& log, const QStringList& options = {},
                   const Document& document = test::example("monster")) {
        return test::sandtable(QStringList{"replay", m_folder.write("doc.sandtable", writeDocument(document)), "--log",
                                           m_folder.write("game.sandlog", log)} +
                               options);
    }

    Outcome runTest(const ScenarioTest& test, Document document = test::example("monster")) {
        m_folder.write("game.sandlog", test::goblinsLog());
        document.tests = {test};
        return test::sandtable({"test", m_folder.write("doc.sandtable", writeDocument(document))});
    }

private slots:
    void itPrintsWhatTraceWould() {
        QByteArray table = "PlayerIsNear,PlayerIsDead,OwnHealth\n";
        for (int fought = -4; fought <= 75; ++fought)
            table +=
                QString("%1,%2,%3\n").arg(fought >= 0 && fought < 50).arg(fought >= 50).arg(100 - 2 * fought).toUtf8();
        // A table's first think is at the time of the start.
        const QByteArray log =
            test::logOfLuaGame(test::example("monster"), readFile(test::sourcePath("tests/data/games/goblins.lua"))
                                                             .replace("think(0.2)", "think(thinks == 1 and 0 or 0.2)"));
        const QStringList trace{"trace", test::examplePath("monster"), "--inputs", m_folder.write("inputs.csv", table)};
        for (const QStringList& options : {QStringList(), {"--json"}}) {
            const Outcome replayed = replay(log, options);
            QCOMPARE(replayed.err, "");
            QCOMPARE(replayed.status, 0);
            QCOMPARE(replayed.out, test::sandtable(trace + options).out);
        }
        QVERIFY(replay(test::goblinsLog(), {"--why"}).out.contains("Flee fired: OwnHealth is 24, which is < 25"));
        QVERIFY(!replay(test::goblinsLog(), {"--agent", "Goblin 2"}).out.contains("RunAway"));
        QVERIFY(replay(test::goblinsLog(), {"--agent", "Orc"}).err.contains("only: Goblin 1, Goblin 2"));
    }

    void itEndsAtTheFirstThinkThatDiffers() {
        const Outcome replayed = replay(test::goblinsLog(), {}, test::monsterWith("< 25", "< 50"));
        QCOMPARE(replayed.status, 1);
        for (const char* part :
             {"another version of “Monster”",
              "Think 31 differs from the log. At 6.2 s, Goblin 1 goes to Flee, and in the game it stayed in Attack.",
              "Now: Flee fired: OwnHealth is 48, which is < 50", "Before: the game answered OwnHealth = 48"})
            QVERIFY2(replayed.err.contains(QString::fromUtf8(part)), qPrintable(replayed.err));
        QCOMPARE(replay(test::goblinsLog(), {}, test::monsterWith("< 25", "<= 24")).status, 0);
    }

    void anAnswerThatTheLogLacksIsNotGuessed() {
        const Outcome replayed =
            replay(test::goblinsLog(), {}, test::monsterWith("not PlayerIsNear", "OwnHealth > 90"));
        QCOMPARE(replayed.status, 1);
        QVERIFY2(replayed.err.contains("needs OwnHealth, which the game was not asked for"), qPrintable(replayed.err));
        QVERIFY(!replayed.err.contains("Now: Patrol"));
    }

    void aLogMayBeCutAnywhereAndSavedAnyhow() {
        const QByteArray log = test::goblinsLog();
        const QByteArray clean = replay(log).out;
        for (const QByteArray& saved :
             {"\xEF\xBB\xBF" + log, QByteArray(log).replace("\n", "\r\n"), QByteArray(log).replace("\n", "\n\n"),
              log.chopped(1), log + "[\"Goblin 1\",16"})
            QCOMPARE(replay(saved).out, clean);
        for (qsizetype size = log.indexOf('\n'); size < log.size(); size += 487) {
            const Outcome cut = replay(log.first(size));
            QCOMPARE(cut.status, 0);
            QVERIFY(clean.startsWith(cut.out));
        }
        const Outcome late = replay(log.mid(1000));
        QCOMPARE(late.status, 0);
        QVERIFY(late.err.contains("passed over"));
        QVERIFY(late.out.count('\n') > 2 && late.out.count('\n') < clean.count('\n'));
    }

    void aBadLogGetsAClearMessage_data() {
        QTest::addColumn<QByteArray>("log");
        QTest::addColumn<QString>("message");
        const QByteArray log = test::goblinsLog();
        const QByteArray first = log.first(log.indexOf('\n') + 1);
        const auto with = [&](const char* part, const char* replacement) {
            return QByteArray(log).replace(part, replacement);
        };
        QTest::newRow("empty") << QByteArray() << "The log is empty";
        QTest::newRow("prose") << QByteArray("Dear all,\nhere is my log.\n") << "not a game's log";
        QTest::newRow("a document") << writeDocument(test::example("monster")) << "not a game's log";
        QTest::newRow("no snapshot") << QByteArray("[\"Goblin 1\",200,[]]\n") << "no snapshot";
        QTest::newRow("returns") << with("\n", "\r") << "carriage return alone";
        QTest::newRow("newer") << with("\"sandlog\":1", "\"sandlog\":2") << "version 2 of the format";
        QTest::newRow("unknown machine") << with("\"machine\":\"Monster\"", "\"machine\":\"Monstre\"")
                                         << "a machine “Monstre”, which this document does not have";
        QTest::newRow("damaged") << first + "[\"Goblin 1\",0,[999]]\n" << "game.sandlog:2: This line is damaged";
        QTest::newRow("torn") << first + "[\"Gob\n" + log << "game.sandlog:2: This line is damaged";
        QTest::newRow("long line") << first + QByteArray(limits::logLineBytes + 1, '1') << "longer than 1 MB";
        QTest::newRow("endless") << log + "[\"Goblin 1\",16000,9e12,200]\n" << "longer than 24 hours";
        QTest::newRow("countless") << log + "[\"Goblin 1\",16000,9e12,0]\n" << "more than 100 million thinks";
        QTest::newRow("one name for two") << log + "[\"Goblin 1\",200,[]]\n" << "goes backwards";
    }

    void aBadLogGetsAClearMessage() {
        QFETCH(QByteArray, log);
        QFETCH(QString, message);
        const Outcome replayed = replay(log);
        QCOMPARE(replayed.status, 2);
        QVERIFY2(replayed.err.contains(message), qPrintable(replayed.err));
    }

    void aHugeLogIsRefusedUnread() {
        QFile file(m_folder.write("huge.sandlog", test::goblinsLog()));
        QVERIFY(file.resize((qint64{limits::logMegabytes} << 20) + 1));
        const Outcome replayed = test::sandtable({"replay", test::examplePath("monster"), "--log", file.fileName()});
        QVERIFY2(replayed.err.contains("larger than 1024 MB"), qPrintable(replayed.err));
    }

    void aTestMayNameALog() {
        ScenarioTest test{.name = "As in the game", .log = "game.sandlog"};
        QCOMPARE(runTest(test).status, 0);
        const Outcome changed = runTest(test, test::monsterWith("< 25", "< 50"));
        QCOMPARE(changed.status, 1);
        QVERIFY2(changed.out.contains("At 6.2 s, Goblin 1 goes to Flee"), changed.out);

        // A report: the second goblin should have fled.
        test.expectations = {{.kind = Expect::Eventually, .agent = "Goblin 2", .condition = "inState(\"Flee\")"}};
        QCOMPARE(runTest(test).status, 1);
        QCOMPARE(runTest(test, test::monsterWith("< 25", "< 60")).status, 0);
        test.expectations[0].kind = Expect::Never;
        QCOMPARE(runTest(test).status, 0);
        const Outcome unknowable = runTest(test, test::monsterWith("Strike()", "Growl()"));
        QCOMPARE(unknowable.status, 1);
        QVERIFY2(unknowable.out.contains("The log cannot tell"), unknowable.out);

        test.log = "gone.sandlog";
        const Outcome missing = runTest(test);
        QVERIFY(missing.status != 0 && missing.out.contains("gone.sandlog"));
    }
};

SANDTABLE_TEST(ReplayTest)
#include "replay_test.moc"
