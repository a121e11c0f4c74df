#include "app/designer.h"
#include "base/geometry.h"
#include "base/lists.h"
#include "support/test.h"

#include <QApplication>
#include <QClipboard>
#include <QTabBar>

using namespace sandtable;
using test::Designer;

namespace {

void place(Designer& designer, const QString& type, const QString& name, QPointF at) {
    designer.clickButton(type);
    designer.click(designer.map(), at);
    designer.fill("Name", name);
}

void paintLandscape(Designer& designer) {
    designer.clickButton("Rectangle");
    designer.choose("Terrain to paint", "Wall");
    designer.drag(designer.map(), {10.5, 0.5}, {11.5, 11.5});
    designer.clickButton("Brush");
    designer.drag(designer.map(), {0.5, 13.5}, {3.5, 13.5});
    designer.drag(designer.map(), {3.5, 13.5}, {3.5, 15.5});
    designer.clickButton("Fill");
    designer.choose("Terrain to paint", "Water");
    designer.click(designer.map(), {1.5, 14.5});
}

QPointF whereIs(Designer& designer, const QString& name) {
    const sim::Simulation& run = *designer.window.playback().simulation();
    return sim::positionOfPiece(run.setup(), run.world(), indexNamed(designer.scenario().pieces, name));
}

void runFor(Designer& designer, Milliseconds time) {
    designer.choose("Speed", "64×");
    designer.press(Qt::Key_F5);
    designer.waitUntil([&] { return designer.window.playback().simulation()->now() >= time; });
    designer.press(Qt::Key_F5);
}

} // namespace

class ScenarioEditingTest : public QObject {
    Q_OBJECT

private slots:
    void aBattleIsSetUpWithTheMouseAndRun() {
        Designer designer;
        designer.choose("Controls", "an army");
        designer.menu("Add", "Parameter");
        designer.type("goal\n");
        designer.choose("Type", "position");
        designer.addState("March", {0, 0});
        designer.fill("Enter", "redeploy(goal)");

        designer.menu("Add", "Scenario");
        designer.type("Raid\n");
        designer.fill("Width", "24");
        designer.fill("Height", "16");
        const QByteArray empty = designer.saved();
        const int steps = designer.window.document().history().index();
        paintLandscape(designer);
        QCOMPARE(designer.scenario().map.rows[5], "..........##............");
        QCOMPARE(designer.scenario().map.rows[14], "~~~#....................");

        place(designer, "Place", "Camp", {19.5, 3.5});
        place(designer, "Building", "Barn", {20.5, 2.5});
        designer.choose("Team", "Blue");
        designer.clickButton("Army");
        designer.drag(designer.map(), {3.5, 3.5}, {7.5, 3.5});
        designer.fill("Name", "Raiders");
        QCOMPARE(designer.piece("Raiders").radius, 4.0);
        designer.drag(designer.map(), {7.5, 3.5}, {8.5, 3.5});
        designer.drag(designer.map(), {3.5, 3.5}, {4.4, 6.6});
        QCOMPARE(designer.piece("Raiders").radius, 5.0);
        QCOMPARE(designer.piece("Raiders").at, QPointF(4.5, 6.5));
        designer.clickButton("Pick goal on the map");
        designer.click(designer.map(), {19.5, 3.5});
        QCOMPARE(literalText(designer.piece("Raiders").parameters["goal"]), "Camp");

        runFor(designer, 60'000);
        QVERIFY(distance(whereIs(designer, "Raiders"), {19.5, 3.5}) < 4);
        const sim::World& world = designer.window.playback().simulation()->world();
        QVERIFY(!world.units[world.pieceStates[indexNamed(designer.scenario().pieces, "Barn")].unit].isAlive());

        while (designer.window.document().history().index() > steps)
            designer.press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(designer.saved(), empty);
    }

    void routesAndZonesAreDrawnReshapedAndDeleted() {
        Designer designer;
        designer.clickButton("Route");
        for (const QPointF point : {QPointF(2.5, 14.5), {10.5, 14.5}, {10.5, 11.5}})
            designer.click(designer.map(), point);
        designer.press(Qt::Key_Return);
        designer.drag(designer.map(), {10.5, 11.5}, {12.5, 12.5});
        designer.doubleClick(designer.map(), {6.5, 14.5});
        QCOMPARE(designer.piece("Route").points, (QList<QPointF>{{6.5, 14.5}, {10.5, 14.5}, {12.5, 12.5}}));
        place(designer, "Zone", "Pen", {18.5, 6.5});
        place(designer, "Item", "Gem", {9.5, 1.5});
        designer.click(designer.map(), {18.5, 6.5});
        designer.click(designer.map(), {9.5, 1.5}, Qt::ControlModifier);
        designer.press(Qt::Key_Delete);
        QCOMPARE(namesOf(designer.scenario().pieces), (QStringList{"Agent", "Player", "Rounds", "Route"}));
    }

    void renamingAPlaceUpdatesWhatUsesIt() {
        Designer designer("Monster");
        designer.click(designer.map(), designer.piece("Treasure").at);
        designer.fill("Name", "Hoard");
        QVERIFY(designer.saved().contains(R"(place(\"Hoard\"))"));
        QVERIFY(!designer.saved().contains("Treasure"));
    }

    void kindsTeamsAndDiplomacyAreEditedInTables() {
        Designer designer;
        designer.press(Qt::CTRL | Qt::Key_4);
        QApplication::clipboard()->setText("Name\tHealth\tSpeed\r\nHero\t250\t2,5\r\nWolf\t40\t6\r\n");
        designer.clickButton("Paste rows from a spreadsheet");
        QCOMPARE(namesOf(designer.document().kinds), (QStringList{"Creature", "Hero", "Wolf"}));
        QCOMPARE(designer.document().kinds[1].speed, 2.5);
        designer.fillCell("Unit kinds", 1, 0, "Paladin");
        QCOMPARE(designer.piece("Player").kind, "Paladin");

        designer.showPanel("Teams");
        designer.fillCell("Teams", 0, 3, "gold 500, iron 20");
        designer.fillCell("Teams", 0, 0, "Orcs");
        QCOMPARE(designer.scenario().teams[0].resources["iron"], 20.0);
        QCOMPARE(designer.piece("Agent").team, "Orcs");
        designer.showPanel("Diplomacy");
        designer.addRow("Diplomacy");
        designer.fillCell("Diplomacy", 0, 1, "neutral");
        QCOMPARE(stanceBetween(designer.scenario(), "Blue", "Orcs"), Stance::Neutral);
    }

    void aUnitIsFollowedAndSteered() {
        Designer designer("Monster");
        designer.press(Qt::Key_F8);
        const QPointF start = whereIs(designer, "Player");
        designer.click(designer.map(), start);
        QCOMPARE(designer.machine().name, "Player");
        designer.click(designer.map(), start + QPointF(0, -1), {}, Qt::RightButton);
        for (int tick = 0; tick < 30; ++tick)
            designer.press(Qt::Key_F8);
        QVERIFY(distance(whereIs(designer, "Player"), start + QPointF(0, -1)) < 0.3);

        const double before = whereIs(designer, "Player").x();
        QTest::keyPress(designer.window.windowHandle(), Qt::Key_Right);
        designer.press(Qt::Key_F8);
        QTest::keyRelease(designer.window.windowHandle(), Qt::Key_Right);
        const double after = whereIs(designer, "Player").x();
        designer.press(Qt::Key_F8);
        QVERIFY(after > before);
        QCOMPARE(whereIs(designer, "Player").x(), after);
    }
};

SANDTABLE_TEST(ScenarioEditingTest)
#include "scenario_editing_test.moc"
