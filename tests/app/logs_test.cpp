// The debugger on a game's log: one that is opened, one that grows, and a real Godot's.

#include "app/debugger_steps.h"
#include "base/files.h"
#include "base/lists.h"
#include "exporting/exports.h"
#include "formats/sandtable/document_file.h"
#include "panels/debug/lane_view.h"
#include "panels/debug/log_map.h"
#include "playback/plots.h"
#include "support/files.h"
#include "support/game_logs.h"
#include "support/test.h"
#include "support/tool.h"
#include "trials/testing.h"

#include <QLabel>
#include <QTableView>

using namespace sandtable;
using test::Designer;

class LogsTest : public QObject {
    Q_OBJECT

    static QString label(Designer& designer, const QString& name) { return designer.the<QLabel>(name).text(); }
    static double now(Designer& designer) {
        return toSeconds(designer.window.playback().debuggee()->timeAt(tickOf(designer) - 1));
    }

    static void openMonster(Designer& designer, const Document& document = test::example("monster")) {
        writeFile(designer.folder.filePath("monster.sandtable"), writeDocument(document));
        designer.open(designer.folder.filePath("monster.sandtable"));
    }

    static void choose(Designer& designer, const QString& command, const QString& file) {
        designer.inDialog([&] { designer.menu("Debug", command); },
                          [&] {
                              designer.press(Qt::CTRL | Qt::Key_A);
                              designer.type(designer.folder.filePath(file) + '\n');
                          });
        designer.waitUntil([&] { return !designer.window.playback().isBusy(); });
    }

    static void openLog(Designer& designer, const QByteArray& log = test::goblinsLog()) {
        writeFile(designer.folder.filePath("game.sandlog"), log);
        choose(designer, "Open a log", "game.sandlog");
    }

    static void breakAt(Designer& designer, const QString& state) {
        designer.click(designer.diagram(), designer.middle(state));
        designer.press(Qt::Key_F9);
    }

    static void compare(Designer& designer) {
        designer.press(Qt::CTRL | Qt::Key_R);
        designer.waitUntil([&] { return !designer.window.playback().isBusy(); });
    }

    static void append(Designer& designer, const QByteArray& bytes) {
        QFile file(designer.folder.filePath("game.sandlog"));
        QVERIFY(file.open(QIODevice::Append));
        file.write(bytes);
    }

    /// The lines before the first think at this time.
    static QByteArray goblinsBefore(int milliseconds) {
        return test::goblinsLog().first(
            test::goblinsLog().indexOf("[\"Goblin 1\"," + QByteArray::number(milliseconds) + ",["));
    }

    static void startGodot(QProcess& godot, const QString& project) {
        writeFile(project + "/long_fight.gd", readFile(test::sourcePath("tests/data/exports/godot/long_fight.gd")));
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        for (const QString kind : {"CONFIG", "DATA", "CACHE"})
            environment.insert("XDG_" + kind + "_HOME", project + "/.home");
        godot.setProcessEnvironment(environment);
        godot.setProcessChannelMode(QProcess::MergedChannels);
        godot.start(test::findRuntime("godot4"),
                    {"--headless", "--no-header", "--path", project, "-s", "long_fight.gd"});
    }

private slots:
    void aLogGivesTheWholeDebugger() {
        Designer designer("Monster");
        openLog(designer);
        const ui::Playback& playback = designer.window.playback();
        QCOMPARE(label(designer, "Log status"), "game.sandlog: 16.0 s, 2 agents");
        QCOMPARE(label(designer, "Log coverage"), "Monster reaches 3 of 3 states, 4 of 4 transitions.");
        QCOMPARE(countOf(playback.run()->history().lanes()), 2);

        breakAt(designer, "Flee");
        playOn(designer);
        QCOMPARE(designer.message(), "Breakpoint: Goblin 1 enters Flee");
        QCOMPARE(now(designer), 8.6);
        QCOMPARE(playback.live().active, (QSet{rootState, findState(designer.machine(), "Flee")}));
        QCOMPARE(reasons(designer).first(), "Flee fired: OwnHealth is 24, which is < 25");
        designer.showPanel("Watch");
        QCOMPARE(label(designer, "OwnHealth"), "24");
        QCOMPARE(label(designer, "PlayerIsDead"), "unknown");
        designer.press(Qt::Key_F7);
        QCOMPARE(reasons(designer).first(), "Flee did not fire: OwnHealth is 26, needs < 25");

        auto& map = *designer.window.findChild<ui::LogMap*>();
        QCOMPARE(map.toScene(map.dotOf(1).value()), QPointF(12.5, 8));
        designer.click(map, {12.5, 8});
        QCOMPARE(playback.followed(), 1);
        reasons(designer);
        designer.clickOn(*designer.the<QListWidget>("Why").viewport(), {40, 8});
        designer.clickButton("When did this come closest?");
        designer.waitUntil([&] { return now(designer) > 9; });
        QVERIFY(reasons(designer).contains("Flee did not fire: OwnHealth is 50, needs < 25"));

        const auto& plots = *designer.window.findChild<ui::Plots*>();
        designer.clickOn(designer.control("Plot"));
        designer.type("OwnHealth\n");
        designer.waitUntil([&] { return !plots.isBusy(); });
        QVERIFY(std::isnan(plots.series().at(0).values.at(10)));
        QCOMPARE(plots.series()[0].values.at(tickOf(designer) - 1), 50);
        designer.press(Qt::CTRL | Qt::Key_H);
        QCOMPARE(playback.live().heat.value().firings[designer.state("Patrol").transitions.first()], 2);

        auto& lanes = *designer.window.findChild<ui::LaneView*>();
        designer.clickOn(*lanes.viewport(), {qRound(lanes.xOf(200)), lanes.yOf(0)});
        QCOMPARE(designer.active(), "Flee");
        designer.press(Qt::CTRL | Qt::Key_F8);
        QVERIFY(designer.message().contains("cannot be changed"));
        playOn(designer);
        QCOMPARE(designer.message(), "This is the end of game.sandlog.");
    }

    void theScenarioWaitsWhileALogIsOpen() {
        Designer designer("Monster");
        nextChange(designer);
        const debug::Tick reached = tickOf(designer);
        openLog(designer);
        QVERIFY(!designer.map().isVisible());
        designer.menu("Debug", "Close the log");
        QVERIFY(designer.map().isVisible());
        QCOMPARE(tickOf(designer), reached);
    }

    void whatIfStopsAtTheFirstThinkThatDiffers() {
        Designer designer("Monster");
        openLog(designer);
        const QLabel& coverage = designer.the<QLabel>("Log coverage");
        clickArrow(designer, "OwnHealth < 25");
        designer.fill("When", "OwnHealth <= 24");
        compare(designer);
        QVERIFY2(designer.message().contains("do the same"), qPrintable(designer.message()));

        designer.fill("When", "OwnHealth <");
        compare(designer);
        QCOMPARE(designer.message(), "“Monster” has errors, so its part of the log cannot be played.");

        designer.fill("When", "OwnHealth < 50");
        compare(designer);
        const QStringList difference = label(designer, "Difference").split('\n');
        QCOMPARE(difference.first(), "At 6.2 s, Goblin 1 goes to Flee, and in the game it stayed in Attack.");
        QVERIFY(difference.contains("Now: Flee fired: OwnHealth is 48, which is < 50"));
        QVERIFY(difference.contains("Before: Flee did not fire: OwnHealth is 48, needs < 25"));
        QCOMPARE(designer.active(), "Flee");
        designer.press(Qt::Key_F8);
        QCOMPARE(now(designer), 6.2);
        QVERIFY(designer.message().contains("is not known"));
        QVERIFY(!coverage.isVisible());
        designer.clickButton("Stop comparing");
        QTRY_VERIFY(coverage.isVisible());
        QCOMPARE(designer.active(), "Attack");
    }

    void aBugReportBecomesATest() {
        Designer designer;
        openMonster(designer);
        openLog(designer);
        clickArrow(designer, "OwnHealth < 25");
        designer.fill("When", "OwnHealth < 50");
        compare(designer);
        designer.menu("Debug", "Make this a test");
        QFile::remove(designer.folder.filePath("game.sandlog"));
        const ScenarioTest made = designer.document().tests.last();
        QCOMPARE(made.log, "monster_logs/Goblin_1_1.sandlog");
        QVERIFY(trials::runTests(designer.document(), {made}, {}, designer.folder.path()).results[0].passed());

        designer.showPanel("Diagram");
        clickArrow(designer, "OwnHealth < 50");
        designer.fill("When", "OwnHealth < 25");
        designer.menu("Debug", "Close the log");
        designer.menu("Debug", "Run the tests");
        designer.waitUntil([&] { return label(designer, "Test results").endsWith("1 failed"); });
        auto& failures = designer.the<QTableView>("Failures; a click opens one in the debugger");
        designer.clickOn(*failures.viewport(), failures.visualRect(failures.model()->index(0, 1)).center());
        designer.waitUntil([&] { return designer.window.playback().log() != nullptr; });
        QCOMPARE(now(designer), 6.2);
        QCOMPARE(reasons(designer).first(), "Flee did not fire: OwnHealth is 48, needs < 25");
    }

    void aStrangersLogGetsAClearMessage() {
        Designer designer;
        openMonster(designer, test::monsterWith("< 25", "< 50"));
        openLog(designer, "Dear all,\nhere is my log.\n");
        QVERIFY(designer.message().contains("not a game's log"));
        QVERIFY(designer.map().isVisible());
        openLog(designer);
        QVERIFY(label(designer, "Log notes").contains("another version of “Monster”"));
        designer.clickButton("Go to the difference");
        QCOMPARE(now(designer), 6.2);
        designer.menu("Examples", "Guard");
        QVERIFY(!designer.window.playback().log());
        openLog(designer);
        QVERIFY(label(designer, "Log notes").contains("which this document does not have"));
        compare(designer);
        QVERIFY2(designer.message().contains("which this document does not have"), qPrintable(designer.message()));
        playOn(designer);
    }

    void aTableIsDebuggedAsADryRun() {
        Designer designer("Monster");
        writeFile(designer.folder.filePath("inputs.csv"), "PlayerIsNear,OwnHealth\ntrue,80\ntrue,30\ntrue,20\n");
        choose(designer, "Dry-run a table", "inputs.csv");
        nextChange(designer);
        nextChange(designer);
        QCOMPARE(reasons(designer).first(), "Flee fired: OwnHealth is 20, which is < 25");
        designer.press(Qt::SHIFT | Qt::Key_F5);
        QVERIFY(designer.map().isVisible());
    }

    void aGrowingLogIsFollowed() {
        Designer designer("Monster");
        const ui::Playback& playback = designer.window.playback();
        choose(designer, "Follow the game", "game.sandlog");
        QCOMPARE(label(designer, "Log status"), "Waiting for game.sandlog");
        append(designer, goblinsBefore(2000).chopped(9));
        designer.waitUntil([&] { return now(designer) >= 1.8; });
        QCOMPARE(designer.active(), "Attack");

        designer.press(Qt::Key_F5);
        append(designer, goblinsBefore(10000).mid(goblinsBefore(2000).size() - 9));
        designer.waitUntil([&] { return label(designer, "Log status") == "8.0 s behind the game"; });
        QCOMPARE(reasons(designer).first(), "Flee did not fire: OwnHealth is 92, needs < 25");
        designer.clickButton("Back to live");
        QCOMPARE(designer.active(), "Flee");

        // The game starts again: over its old log, and then after it.
        writeFile(designer.folder.filePath("game.sandlog"), goblinsBefore(3000));
        designer.waitUntil([&] { return now(designer) < 3 && playback.isLive(); });
        append(designer, goblinsBefore(600));
        designer.waitUntil([&] { return now(designer) < 1 && playback.isLive(); });
        QCOMPARE(designer.active(), "Patrol");
        append(designer, "oops\n");
        designer.waitUntil([&] { return designer.message().contains("followed no further"); });
        QCOMPARE(designer.active(), "Patrol");
    }

    void theWholeLoopWithGodot() {
        if (test::findRuntime("godot4").isEmpty())
            QSKIP("Godot 4 is not installed. Let ./dev test fetch it.");
        Designer designer;
        const ui::Playback& playback = designer.window.playback();
        openMonster(designer);
        designer.inDialog([&] { designer.press(Qt::CTRL | Qt::Key_E); },
                          [&] {
                              designer.showPanel("Whole document");
                              designer.choose("Format", findNamed(folderFormats(), "godot")->title);
                              designer.fill("Folder", "game");
                              designer.clickButton("Recorder");
                              designer.clickButton("Export on every save");
                              designer.waitUntil([&] { return label(designer, "Summary").startsWith("Files"); });
                              designer.clickButton("Export");
                          });
        breakAt(designer, "Attack");
        choose(designer, "Follow the game", "game/game.sandlog");
        QProcess godot;
        const auto stopGodot = qScopeGuard([&] { godot.kill(), godot.waitForFinished(); });
        QString said;
        const auto gameSaid = [&] { return (said += QString::fromUtf8(godot.readAll())).trimmed(); };
        const auto letGameRun = [&] {
            const debug::Tick end = playback.run()->end();
            designer.waitUntil([&] { return playback.run()->end() > end + 90; });
        };
        startGodot(godot, designer.folder.filePath("game"));

        designer.waitUntil([&] { return !playback.isPlaying(); });
        QCOMPARE(designer.message(), "Breakpoint: Monster enters Attack");
        const debug::Tick halted = tickOf(designer);
        letGameRun();
        QCOMPARE(tickOf(designer), halted);
        QVERIFY2(reasons(designer).first().startsWith("Attack fired: PlayerIsNear"),
                 qPrintable(reasons(designer).join('\n')));

        clickArrow(designer, "OwnHealth < 25");
        designer.fill("When", "OwnHealth <");
        designer.press(Qt::CTRL | Qt::Key_S);
        designer.settle();
        letGameRun();
        QCOMPARE(gameSaid(), "> Patrol\nPatrol > Attack");

        designer.fill("When", "OwnHealth < 250");
        breakAt(designer, "Flee");
        designer.clickButton("Back to live");
        designer.press(Qt::CTRL | Qt::Key_S);
        designer.waitUntil([&] { return !playback.isPlaying(); });
        QCOMPARE(designer.message(), "Breakpoint: Monster enters Flee");
        QVERIFY(reasons(designer).first().endsWith("which is < 250"));
        QVERIFY(playback.log()->notes().isEmpty() && !playback.difference());
        QVERIFY2(gameSaid().startsWith("> Patrol\nPatrol > Attack\nreloaded in Attack\nAttack > Flee"),
                 qPrintable(said));
        QCOMPARE(godot.state(), QProcess::Running);

        const debug::Tick fled = tickOf(designer);
        godot.kill();
        godot.waitForFinished();
        startGodot(godot, designer.folder.filePath("game"));
        designer.waitUntil([&] { return tickOf(designer) < fled && !playback.isPlaying(); });
        QCOMPARE(designer.message(), "Breakpoint: Monster enters Attack");
    }
};

SANDTABLE_TEST(LogsTest)
#include "logs_test.moc"
