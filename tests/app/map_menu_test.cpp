#include "app/menu_steps.h"
#include "base/lists.h"
#include "support/test.h"

#include <QClipboard>
#include <QLineEdit>

using namespace sandtable;
using test::Designer;

/// The map's context menu, and what a click on the map chooses and steers.
class MapMenuTest : public QObject {
    Q_OBJECT

    static QStringList menuAt(Designer& designer, QPointF at, const QStringList& entries = {},
                              Qt::KeyboardModifiers modifiers = {}) {
        return test::inMenu(designer, [&] { designer.click(designer.map(), at, modifiers, Qt::RightButton); }, entries);
    }

    static std::size_t ordersIn(Designer& designer) {
        return designer.window.playback().simulation()->commands().size();
    }

    static QString steered(Designer& designer) {
        return designer.window.playback().simulation()->nameOf(designer.map().steerable());
    }

    static QStringList problemsOf(Designer& designer) {
        QStringList messages;
        for (const Problem& problem : designer.window.checker().problems())
            if (problem.piece != noId && problem.severity == Severity::Warning)
                messages << problem.message;
        return messages;
    }

private slots:
    void beforeARunARightClickOffersEditsAndSteersNobody() {
        Designer designer("Monster");
        QCOMPARE(menuAt(designer, {10.5, 3.5}).join(", "), "Add here, Paste here, Fit the map");
        QCOMPARE(ordersIn(designer), 0U);
        QCOMPARE(
            menuAt(designer, designer.piece("Player").at, {"Copy"}).join(", "),
            "Add here, Paste here, Cut, Copy, Duplicate, Delete, Rename, Find uses, Show its machine, Fit the map");
        menuAt(designer, {10.5, 3.5}, {"Paste here"});
        QCOMPARE(designer.piece("Player 2").at, QPointF(10.5, 3.5));
        menuAt(designer, {10.5, 3.5}, {"Delete"});
        QCOMPARE(indexNamed(designer.scenario().pieces, "Player 2"), -1);
        menuAt(designer, {4.5, 3.5}, {"Add here", "Place"});
        QCOMPARE(designer.piece("Place").at, QPointF(4.5, 3.5));
        menuAt(designer, designer.piece("Player").at, {"Show its machine"});
        QCOMPARE(designer.machine().name, "Player");

        designer.clickButton("Brush");
        QCOMPARE(menuAt(designer, {10.5, 3.5}), QStringList());
        QVERIFY(designer.map().tool().kind == ui::MapTool::Kind::Select);
    }

    void duringARunARightClickSteersAndShiftGivesTheMenu() {
        Designer designer("Monster");
        designer.press(Qt::Key_F8);
        QCOMPARE(menuAt(designer, {10.5, 3.5}), QStringList());
        QCOMPARE(ordersIn(designer), 1U);
        QCOMPARE(menuAt(designer, {10.5, 3.5}, {"Hand Player back"}, Qt::ShiftModifier).join(", "),
                 "Send Player here, Hand Player back, Restart, to arrange the pieces, Fit the map");
        QVERIFY(!designer.window.playback().simulation()->world().agents[designer.map().steerable()].steered);
        menuAt(designer, {10.5, 3.5}, {"Restart, to arrange the pieces"}, Qt::ShiftModifier);
        QVERIFY(!designer.window.playback().hasBegun());
    }

    void aDuplicateStandsOnFreeGroundAndIsNotThePlayer() {
        Designer designer;
        QGuiApplication::clipboard()->setText("kept");
        const QPointF byTheWall(designer.scenario().map.width() - 1.5, 6.5);
        designer.drag(designer.map(), designer.piece("Player").at, byTheWall);
        designer.press(Qt::CTRL | Qt::Key_D);
        QCOMPARE(designer.piece("Player 2").at, byTheWall + QPointF(0, 1));
        QVERIFY(designer.piece("Player").player && !designer.piece("Player 2").player);
        QCOMPARE(designer.window.document().selection().pieces, QList{designer.piece("Player 2").id});
        QCOMPARE(QGuiApplication::clipboard()->text(), "kept");
    }

    void theNextDocumentSteersItsOwnPlayer() {
        Designer designer("Monster");
        designer.click(designer.map(), designer.piece("Monster").at);
        QCOMPARE(steered(designer), "Monster");
        designer.menu("Examples", "Boss");
        QCOMPARE(steered(designer), "Player");
    }

    void selectingAPlayerWithoutAMachineLeavesTheDiagramLit() {
        Designer designer;
        designer.addState("Stand", {0, 0});
        designer.press(Qt::Key_F8);
        const int agent = designer.window.playback().followed();
        designer.click(designer.map(), designer.piece("Agent").at);
        const QImage before = designer.map().grab().toImage();
        designer.click(designer.map(), designer.piece("Player").at);
        QCOMPARE(designer.window.playback().agentOfMachine(), agent);
        QCOMPARE(designer.active(), "Stand");
        QCOMPARE(steered(designer), "Player");
        QVERIFY(designer.map().grab().toImage() != before);
        designer.fill("Its health", "7");
        const sim::World& world = designer.window.playback().simulation()->world();
        QCOMPARE(world.units[world.agents[designer.map().steerable()].unit].health, 7.0);

        designer.click(designer.map(), designer.piece("Agent").at);
        designer.choose("Agent", "Player");
        QCOMPARE(designer.window.playback().agentOfMachine(), agent);
        QCOMPARE(designer.the<QLineEdit>("Its health").text(), "7");
    }

    void aUnitOnBlockedGroundIsWarnedOf() {
        Designer designer;
        const QString warning = "Wall is blocked: a unit cannot walk there.";
        designer.clickButton("Unit");
        QTest::mouseMove(
            designer.window.windowHandle(),
            designer.map().mapTo(&designer.window, designer.map().view().map(QPointF(5.5, 0.5)).toPoint()));
        QCOMPARE(designer.map().hint(), warning);
        designer.click(designer.map(), {5.5, 0.5});
        QCOMPARE(designer.map().hint(), warning);
        QCOMPARE(problemsOf(designer), QStringList{"It stands on Wall, which is blocked."});
        designer.drag(designer.map(), {5.5, 0.5}, {5.5, 13.5});
        QVERIFY(designer.map().hint() != warning);
        designer.clickButton("Building");
        designer.click(designer.map(), {5.5, 0.5});
        QCOMPARE(problemsOf(designer), QStringList());
    }
};

SANDTABLE_TEST(MapMenuTest)
#include "map_menu_test.moc"
