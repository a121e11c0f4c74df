#include "app/debugger_steps.h"
#include "base/lists.h"
#include "formats/sandtable/document_file.h"
#include "panels/trials/sweep_charts.h"
#include "support/files.h"
#include "support/test.h"

#include <QApplication>
#include <QLabel>
#include <QMenu>
#include <QTableView>
#include <QTreeWidget>

using namespace sandtable;
using test::Designer;

class CheckingTest : public QObject {
    Q_OBJECT

    static QStringList codes(Designer& designer) {
        designer.waitUntil([&] { return !designer.window.isBusy() && !designer.window.checker().isProving(); });
        QStringList names;
        for (const Problem& problem : designer.window.checker().problems())
            names << codeName(problem.code);
        return names;
    }

    static void chooseFirstProblem(Designer& designer) {
        designer.showPanel("Problems");
        designer.clickOn(*designer.the<QTreeWidget>("Problems").viewport(), {60, 8});
    }

    static void chooseLastFix(Designer& designer) {
        bool isChosen = false;
        QTimer::singleShot(200, [&] {
            auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
            QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(menu->actions().last()).center());
            isChosen = true;
        });
        // In Qt 6.4 the click returns when the button's menu has closed, and in newer ones at once.
        QTest::mouseClick(&designer.button("Fix"), Qt::LeftButton);
        designer.waitUntil([&] { return isChosen; });
        designer.settle();
    }

    static void clickCell(Designer& designer, const QString& table, int row) {
        auto& view = designer.the<QTableView>(table);
        designer.clickOn(*view.viewport(), view.visualRect(view.model()->index(row, 0)).center());
    }

private slots:
    void aProblemsTipDoesNotStayOnTheEmptyCanvas() {
        Designer designer("Monster");
        designer.fill("Assume", "");
        QCOMPARE(codes(designer), QStringList{"flicker"});
        ui::DiagramView& view = designer.diagram();
        const auto pointAt = [&](QWidget& widget, QPoint point) {
            QTest::mouseMove(designer.window.windowHandle(), widget.mapTo(&designer.window, point));
        };
        pointAt(view, view.view().map(designer.middle("Patrol")).toPoint());
        QVERIFY(view.toolTip().contains("every think"));
        pointAt(designer.map(), {5, 5});
        pointAt(view, {5, 5});
        QCOMPARE(view.toolTip(), "");
    }

    void aFlickerIsShownFixedAndAccepted() {
        Designer designer("Monster");
        QCOMPARE(codes(designer), QStringList());
        designer.fill("Assume", "");
        QCOMPARE(codes(designer), QStringList{"flicker"});
        chooseFirstProblem(designer);
        designer.clickButton("Show me");
        designer.waitUntil([&] { return designer.message().contains("in Attack"); });
        QVERIFY(designer.message().contains("PlayerIsDead = true"));
        QCOMPARE(designer.window.playback().live().active, (QSet{rootState, findState(designer.machine(), "Attack")}));
        QVERIFY(reasons(designer).first().startsWith("Attack fired"));

        chooseLastFix(designer);
        QCOMPARE(designer.machine().assume, QStringList{"not (PlayerIsNear and PlayerIsDead)"});
        QCOMPARE(codes(designer), QStringList());

        designer.press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(codes(designer), QStringList{"flicker"});
        chooseFirstProblem(designer);
        designer.inDialog([&] { designer.clickButton("Accept…"); }, [&] { designer.type("The dead vanish\n"); });
        QCOMPARE(codes(designer), QStringList());
        QCOMPARE(designer.document().accepted.at(0).reason, "The dead vanish");
        chooseFirstProblem(designer);
        designer.clickButton("Warn again");
        QCOMPARE(codes(designer), QStringList{"flicker"});
    }

    void aSharedCounterBecomesAClaim() {
        Designer designer;
        designer.open(test::sourcePath("tests/data/released/566fde1/squad.sandtable"));
        const Machine before = designer.machine();
        QCOMPARE(codes(designer).value(0), "shared-update");
        chooseFirstProblem(designer);
        chooseLastFix(designer);
        QCOMPARE(designer.state("Suppress").claim, "\"tokens\"");
        QCOMPARE(designer.state("Suppress").limit, "2");
        QCOMPARE(designer.state("Suppress").enter + designer.state("Suppress").exit, QStringList());
        QVERIFY(designer.transitions().contains("TakeCover → Suppress: not isMoving"));
        QVERIFY(!codes(designer).contains("shared-update"));
        QVERIFY(!hasErrors(designer.window.checker().problems()));
        designer.press(Qt::CTRL | Qt::Key_Z);
        QVERIFY(designer.machine().states == before.states && designer.machine().transitions == before.transitions);
    }

    void aMistakeInTheDocumentsCurveIsListed() {
        Document document = test::example("monster");
        document.curves = {{"Steep", {{1, 0}, {0, 1}}}};
        Designer designer;
        QFile file(designer.folder.filePath("steep.sandtable"));
        QVERIFY(file.open(QIODevice::WriteOnly) && file.write(writeDocument(document)) > 0 && file.flush());
        designer.open(file.fileName());
        QCOMPARE(codes(designer).value(0), "structure");
        chooseFirstProblem(designer);
        QCOMPARE(designer.the<QTreeWidget>("Problems").currentItem()->text(0), "All machines, curve Steep");
    }

    void aFailingTestOpensAtItsTick() {
        Designer designer("Monster");
        designer.showPanel("Tests");
        designer.addRow("Tests");
        designer.fillCell("Expectations", 0, 1, "always");
        designer.fillCell("Expectations", 0, 2, "OwnHealth > 70");
        designer.fill("Seeds", "4:5");
        designer.clickButton("Run the tests");
        designer.waitUntil([&] { return !designer.the<QLabel>("Test results").text().isEmpty(); });
        QCOMPARE(designer.the<QLabel>("Test results").text(), "2 passed, 1 failed");
        QCOMPARE(designer.the<QTableView>("Coverage").model()->index(0, 1).data().toString(), "3 of 3");
        clickCell(designer, "Failures; a click opens one in the debugger", 1);
        designer.waitUntil([&] { return !designer.window.playback().isPlaying(); });
        QVERIFY(designer.diagram().isVisible());
        const auto health = [&] { return designer.window.playback().simulation()->world().units[0].health; };
        QCOMPARE(designer.window.playback().recording()->recipe().seed, 5);
        QCOMPARE(health(), 61);
        designer.press(Qt::Key_F7);
        QCOMPARE(health(), 74);
    }

    void aMomentBecomesATestWithWhatWasDoneToIt() {
        Designer designer("Monster");
        for (int change = 0; change < 2; ++change) {
            designer.press(Qt::SHIFT | Qt::Key_F8);
            designer.waitUntil([&] { return !designer.window.playback().isPlaying(); });
        }
        designer.fill("Health", "5");
        designer.press(Qt::SHIFT | Qt::Key_F8);
        designer.menu("Debug", "Make this a test");
        QCOMPARE(designer.document().tests.last().expectations[0].condition, "inState(\"Flee\")");
        const auto outcome = [&] {
            designer.clickButton("Run the tests");
            designer.waitUntil([&] { return !designer.the<QLabel>("Test results").text().isEmpty(); });
            return designer.the<QLabel>("Test results").text();
        };
        QCOMPARE(outcome(), "3 passed, 0 failed");
        designer.fillCell("What is done to the run", 0, 4, "90");
        QCOMPARE(outcome(), "2 passed, 1 failed");
    }

    void aSweepOfTheTowerRangeDrawsItsCurveOfLeaks() {
        Designer designer("Waves");
        designer.showPanel("Sweeps");
        designer.fillCell("Vary", 0, 1, "1:4:1.5");
        designer.fill("Runs", "2");
        designer.clickButton("Run the sweep");
        auto& chart = *designer.window.findChild<ui::SweepChart*>();
        designer.waitUntil([&] { return chart.isVisible(); });
        QVERIFY(chart.placeOf(0).y() < chart.placeOf(1).y() && chart.placeOf(1).y() < chart.placeOf(2).y());
        designer.clickOn(chart, chart.placeOf(1).toPoint());
        const int leaks = designer.the<QTableView>("Runs").model()->index(1, 1).data().toInt();
        clickCell(designer, "Runs", 1);
        designer.waitUntil([&] { return !designer.window.playback().isPlaying(); });
        QCOMPARE(designer.window.playback().simulation()->world().waves.leaks, leaks);
        QCOMPARE(findNamed(designer.window.playback().simulation()->setup().kinds, "Gun tower")->range, 2.5);
    }
};

SANDTABLE_TEST(CheckingTest)
#include "checking_test.moc"
