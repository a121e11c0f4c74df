#include "app/designer.h"
#include "base/files.h"
#include "base/lists.h"
#include "panels/trials/sweep_charts.h"
#include "support/test.h"

#include <QApplication>
#include <QClipboard>
#include <QLabel>
#include <QListWidget>
#include <QTableView>
#include <QTimer>

using namespace sandtable;
using test::Designer;

/// Whole jobs, from a blank document, with mouse and keys.
class DayTest : public QObject {
    Q_OBJECT

    static void pasteText(Designer& designer, const QString& text) {
        QApplication::clipboard()->setText(text);
        designer.click(designer.diagram(), designer.diagram().toScene({20, 20}));
        designer.press(Qt::CTRL | Qt::Key_V);
    }

    static void runUntilIn(Designer& designer, const QString& state) {
        for (int change = 0; change < 30 && !(designer.window.playback().hasBegun() && designer.active() == state);
             ++change) {
            designer.press(Qt::SHIFT | Qt::Key_F8);
            designer.waitUntil([&] { return !designer.window.playback().isPlaying(); });
        }
        QCOMPARE(designer.active(), state);
    }

    /// Selects both ends, and gives the new transition its settings in the inspector.
    static void join(Designer& designer, const QString& from, const QString& to,
                     const QList<std::pair<QString, QString>>& fields) {
        designer.click(designer.diagram(), designer.middle(from));
        designer.click(designer.diagram(), designer.middle(to), Qt::ControlModifier);
        designer.press(Qt::CTRL | Qt::Key_T);
        designer.press(Qt::Key_Escape);
        for (const auto& [field, text] : fields)
            designer.fill(field, text);
    }

    static void exportAs(Designer& designer, const QString& format, const QString& file) {
        designer.inDialog([&] { designer.press(Qt::CTRL | Qt::Key_E); },
                          [&] {
                              designer.choose("Format", format);
                              designer.fill("File", designer.folder.filePath(file));
                              designer.clickButton("Export");
                          });
    }

    static QStringList sweptMeans(Designer& designer) {
        designer.clickButton("Run the sweep");
        designer.waitUntil([&] { return designer.window.findChild<ui::SweepChart*>()->isVisible(); });
        const QAbstractItemModel& summary = *designer.the<QTableView>("Summary").model();
        QStringList means;
        for (int row = 0; row < summary.rowCount(); ++row)
            means << summary.index(row, 1).data().toString();
        return means;
    }

    static void addSweep(Designer& designer, const QString& parameter, const QString& values, const QString& measure) {
        designer.showPanel("Sweeps");
        designer.addRow("Sweeps");
        designer.addRow("Vary");
        designer.fillCell("Vary", 0, 0, parameter);
        designer.fillCell("Vary", 0, 1, values);
        designer.addRow("Measures");
        designer.fillCell("Measures", 0, 2, measure);
    }

private slots:
    void aGuardIsDrawnDebuggedTestedAndExported() {
        Designer designer;
        designer.addState("Patrol", {-190, -120});
        designer.fill("Do", "patrol(\"Rounds\")");
        designer.addState("Chase", {170, -120});
        designer.fill("Do", "attack(nearest(enemies(30)))");
        designer.addState("Search", {0, 120});
        designer.fill("Enter", "stop()");
        join(designer, "Patrol", "Chase", {{"When", "canSee(nearest(enemies))"}, {"For", "1"}});
        join(designer, "Chase", "Search", {{"When", "not canSee(nearest(enemies))"}});
        join(designer, "Search", "Patrol", {{"After", "3"}});
        join(designer, "Patrol", "Search", {{"On", "noise"}});
        designer.clickButton("Brush");
        designer.choose("Terrain to paint", "Wall");
        designer.drag(designer.map(), {15.5, 2.5}, {15.5, 5.5});
        designer.press(Qt::Key_Escape);
        designer.drag(designer.map(), designer.piece("Player").at, {9.5, 2.5});
        designer.select("Patrol");
        runUntilIn(designer, "Chase");

        designer.drag(designer.map(), {9.5, 2.5}, {21.5, 13.5});
        designer.choose("Agent", "Agent");
        runUntilIn(designer, "Search");
        designer.press(Qt::Key_F6);
        const QString why = designer.the<QListWidget>("Why").item(0)->text();
        QVERIFY2(why.startsWith("Search fired") && why.contains("canSee"), qPrintable(why));
        designer.clickOn(*designer.the<QListWidget>("Why").viewport(), {40, 10});
        designer.fill("For", "4");
        designer.press(Qt::CTRL | Qt::Key_R);
        designer.waitUntil([&] { return !designer.window.playback().isPlaying(); });
        QCOMPARE(designer.active(), "Chase");

        designer.menu("Debug", "Make this a test");
        designer.clickButton("Run the tests");
        designer.waitUntil([&] { return designer.the<QLabel>("Test results").text() == "1 passed, 0 failed"; });
        exportAs(designer, "GDScript (Godot)", "guard.gd");
        QVERIFY(readFile(designer.folder.filePath("guard.gd")).contains("func "));
    }

    void aBossGetsRegionsAndRulesAndIsBalanced() {
        Designer designer;
        designer.menu("Add", "Parameter");
        designer.type("frailty\n");
        designer.addState("Fight", {-150, -150});
        designer.choose("Kind", "Parallel state");
        for (const char* region : {"Moving", "Attacking"}) {
            designer.addRow("Regions, in the order they run");
            designer.fillCell("Regions, in the order they run", countOf(designer.state("Fight").children) - 1, 0,
                              region);
        }
        designer.select("Attacking");
        designer.choose("Kind", "Priority state");
        for (const char* rule : {"Quake", "Wait"}) {
            designer.addRow("Rules; a tie goes to the earlier");
            designer.fillCell("Rules; a tie goes to the earlier", countOf(designer.state("Attacking").children) - 1, 0,
                              rule);
        }
        designer.select("Quake");
        designer.fill("Cooldown", "100");
        designer.fill("Enter", "heal(-random(0, frailty))");
        designer.select("Moving");
        designer.fill("Do", "patrol(\"Rounds\")");
        designer.press(Qt::Key_F8);
        QCOMPARE(designer.active(), "Moving, Quake");
        addSweep(designer, "Machine.frailty", "50, 200, 100000", "health <= 0");
        designer.fill("Lasts", "1");
        designer.fill("Runs", "60");
        const QStringList deaths = sweptMeans(designer);
        QCOMPARE(deaths.first() + ' ' + deaths.last(), "0 1");
        QVERIFY2(std::abs(deaths[1].toDouble() - 0.5) < 0.15, qPrintable(deaths[1]));
    }

    void whatIsTypedAfterAddingARowGoesThere() {
        Designer designer;
        designer.addState("Fight", {0, 0});
        designer.choose("Kind", "Parallel state");
        for (const char* typed : {"Phase\n", "Moving\n", "Attacking\n"}) {
            designer.addRow("Regions, in the order they run");
            designer.type(typed);
        }
        QCOMPARE(stateNames(designer.machine()), (QStringList{"Fight", "Phase", "Moving", "Attacking"}));
        designer.press(Qt::CTRL | Qt::Key_4);
        designer.addRow("Unit kinds");
        designer.type("Tower\n");
        QCOMPARE(designer.window.document().value().kinds.last().name, "Tower");
    }

    void anEventsValueIsDeclaredWhereItIsUsed() {
        Designer designer;
        designer.addState("Investigate", {0, 0});
        designer.fill("Enter", "moveTo(noise.where)");
        designer.showPanel("Problems");
        designer.waitUntil([&] { return !designer.window.isBusy(); });
        designer.clickButton("Declare all unknown names");
        QCOMPARE(designer.machine().events, (QList<Event>{{"noise", {{"where", expr::Base::Position}}}}));
    }

    void theDiagramsMenuOffersWhatFitsTheSelection() {
        Designer designer("Hero");
        designer.select("Escape");
        QStringList offered;
        QTimer::singleShot(0, [&] {
            QWidget* menu = QApplication::activePopupWidget();
            for (const QAction* action : menu->actions())
                offered << action->iconText();
            menu->close();
        });
        QContextMenuEvent asked(QContextMenuEvent::Keyboard, {5, 5}, {5, 5});
        QApplication::sendEvent(&designer.diagram(), &asked);
        QVERIFY(offered.contains("Mute or unmute the rule") && offered.contains("Delete"));
        QVERIFY(!offered.contains("Force the transition") && !offered.contains("Ungroup"));
    }

    void aTableInFourLanguagesIsBoundRenamedAndDrawn() {
        Designer designer;
        pasteText(
            designer,
            "Zustand\tBedingung\tFolgezustand\r\nRundgang\tврагРядом\t공격\r\n공격\t生命 < 25\t逃跑\r\n逃跑\tNOT врагРядом\tRundgang\r\n");
        designer.select("врагРядом");
        designer.fill("Preview", "count(enemies(30)) > 0");
        designer.fill("Name", "Gefahr");
        designer.select("生命");
        designer.fill("Preview", "health");
        designer.select("공격");
        designer.fill("Name", "Überfall");
        runUntilIn(designer, "Überfall");
        designer.fill("Health", "9");
        runUntilIn(designer, "逃跑");
        QCOMPARE(designer.transitions(), (QStringList{"Rundgang → Überfall: Gefahr", "Überfall → 逃跑: 生命 < 25",
                                                      "逃跑 → Rundgang: NOT Gefahr"}));
        exportAs(designer, "Picture (PNG)", "Überblick.png");
        QVERIFY(QImage(designer.folder.filePath("Überblick.png")).width() > 400);
    }

    void aStateRunsAnotherMachineWhichADoubleClickOpens() {
        Designer designer("Monster");
        designer.select("Patrol");
        designer.choose("Runs", "Player");
        designer.fill("reach", "sight");
        QCOMPARE(designer.state("Patrol").arguments, (QMap<QString, Literal>{{"reach", QString("sight")}}));
        designer.press(Qt::Key_F8);
        QCOMPARE(designer.active(), "Patrol/Explore");
        designer.doubleClick(designer.diagram(), designer.middle("Patrol"));
        QCOMPARE(designer.machine().name, "Player");
    }

    void aRuleIsMadeToCompeteForEachAlly() {
        Designer designer("Hero");
        designer.select("Escape");
        designer.fill("For each", "friend");
        designer.fill("In", "allies");
        designer.fill("When", "health(friend) < 400");
        designer.fill("For each", "mate");
        QCOMPARE(designer.state("Escape").rule.when, "health(mate) < 400");
        designer.fill("Score", "100");
        designer.press(Qt::Key_F8);
        QCOMPARE(designer.active(), "Escape");
    }

    void aLargeMachineIsSearchedFoldedCopiedAndPutBack() {
        Designer designer;
        QString chart = "stateDiagram-v2\n";
        for (int group = 0; group < 6; ++group) {
            chart += QString("state G%1 {\n").arg(group);
            for (int state = 0; state < 9; ++state)
                chart += QString("S%1_%2 --> S%1_%3 : go\n").arg(group).arg(state).arg((state + 1) % 9);
            chart += QString("}\nG%1 --> G%2 : next\n").arg(group).arg((group + 1) % 6);
        }
        pasteText(designer, chart);
        QCOMPARE(stateNames(designer.machine()).size(), 60);
        const QSizeF whole = designer.diagram().figure().bounds.size();
        QVERIFY(whole.width() < 4 * whole.height() && whole.height() < 4 * whole.width());
        designer.diagram().zoomBy(0.35 / designer.diagram().zoom());
        designer.click(designer.diagram(), designer.middle("S1_4"));
        QCOMPARE(designer.window.document().selection().idsOf(Part::State), {findState(designer.machine(), "S1_4")});
        designer.press(Qt::CTRL | Qt::Key_F);
        designer.type("S3_7\n");
        QVERIFY(designer.diagram().zoom() > 0.75);
        QVERIFY(QRectF(designer.diagram().rect()).contains(designer.diagram().view().mapRect(designer.box("S3_7"))));
        designer.press(Qt::CTRL | Qt::Key_A);
        designer.press(Qt::Key_Backspace);
        const QByteArray before = designer.saved();
        const int steps = designer.window.document().history().index();
        const auto onDiagram = [&](const QString& name, QKeyCombination keys) {
            designer.select(name);
            designer.press(Qt::CTRL | Qt::Key_1);
            designer.press(keys);
        };
        onDiagram("G2", Qt::CTRL | Qt::Key_Period);
        QVERIFY(!designer.diagram().figure().states[findState(designer.machine(), "S2_4")].isShown);
        onDiagram("S4_3", Qt::CTRL | Qt::Key_Down);
        const QRectF elsewhere = designer.box("S5_0");
        onDiagram("G4", Qt::CTRL | Qt::SHIFT | Qt::Key_L);
        QCOMPARE(designer.box("S5_0"), elsewhere);
        designer.press(Qt::CTRL | Qt::Key_C);
        QCOMPARE(designer.window.document().history().index(), steps + 3);
        for (int step = 0; step < 3; ++step)
            designer.press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(designer.saved(), before);
        Designer other;
        other.press(Qt::CTRL | Qt::Key_V);
        QCOMPARE(stateNames(other.machine()).size(), 10);
    }

    void theWelcomePageOpensAnExample() {
        Designer designer;
        designer.menu("Help", "Welcome page");
        QWidget* page = &designer.control("Welcome");
        designer.clickButton("Guard");
        QCOMPARE(designer.machine().name, "Guard");
        QVERIFY(!designer.window.findChildren<QWidget*>().contains(page));
    }
};

SANDTABLE_TEST(DayTest)
#include "day_test.moc"
