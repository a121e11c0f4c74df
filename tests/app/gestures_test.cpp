#include "app/designer.h"
#include "base/geometry.h"
#include "render/figure_painter.h"
#include "support/test.h"

#include <QApplication>
#include <QHeaderView>
#include <QLabel>
#include <QTableView>
#include <QWheelEvent>

using namespace sandtable;
using test::Designer;

namespace {

/// A → B on the top row, and C below them.
void drawThree(Designer& designer) {
    designer.addState("A", {-200, -100});
    designer.addState("B", {100, -100});
    designer.addState("C", {-50, 120});
    designer.drag(designer.diagram(), designer.edge("A"), designer.middle("B"));
    designer.type("time > 1\n");
}

QString parentName(Designer& designer, const QString& state) {
    return designer.machine().states[designer.state(state).parent].name;
}

} // namespace

class GesturesTest : public QObject {
    Q_OBJECT

private slots:
    void aDraggedStateSnapsAndItsArrowFollows() {
        Designer designer;
        drawThree(designer);
        const QRectF others = designer.box("A") | designer.box("C");
        designer.drag(designer.diagram(), designer.middle("B"), designer.middle("B") + QPointF(62, 217));
        QCOMPARE(designer.box("B").center(), QPointF(160, 120));
        QCOMPARE(designer.box("A") | designer.box("C"), others);
        QVERIFY(designer.box("B").adjusted(-1, -1, 1, 1).contains(designer.arrow(0).path.last()));
        designer.press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(designer.box("B").center(), QPointF(100, -100));
    }

    void statesNestByDragAndByGroupAndFold() {
        Designer designer;
        drawThree(designer);
        designer.drag(designer.diagram(), designer.middle("C"), designer.middle("B"));
        QCOMPARE(parentName(designer, "C"), "B");
        QVERIFY(designer.box("B").contains(designer.box("C")));
        designer.drag(designer.diagram(), designer.middle("C"), {-60, 150});
        QCOMPARE(designer.state("C").parent, rootState);

        const QRectF before = designer.box("A");
        designer.drag(designer.diagram(), {-280, -190}, {200, -60});
        designer.press(Qt::CTRL | Qt::Key_G);
        designer.type("Both\n");
        QCOMPARE(parentName(designer, "A") + parentName(designer, "B"), "BothBoth");
        QCOMPARE(designer.box("A"), before);
        const auto& shapes = designer.diagram().figure().states;
        designer.click(designer.diagram(),
                       render::foldButtonOf(shapes[findState(designer.machine(), "Both")]).center());
        QCOMPARE(designer.diagram().figure().order.size(), 2);
        designer.press(Qt::CTRL | Qt::Key_Period);
        QCOMPARE(designer.box("A"), before);
        designer.press(Qt::CTRL | Qt::SHIFT | Qt::Key_G);
        QCOMPARE(stateNames(designer.machine()), (QStringList{"A", "B", "C"}));
    }

    void anArrowIsBentRelabelledAndReconnected() {
        Designer designer;
        drawThree(designer);
        const Machine before = designer.machine();
        designer.drag(designer.diagram(), {-110, -100}, {-60, -20});
        QCOMPARE(designer.arrow(0).bends.size(), 1);
        QVERIFY(distance(designer.arrow(0).bends[0], {-60, -20}) < 2);
        designer.drag(designer.diagram(), designer.arrow(0).label.center(), {-60, -200});
        QVERIFY(distance(designer.arrow(0).label.center(), {-60, -200}) < 2);
        QVERIFY(designer.machine().transitions == before.transitions);

        designer.drag(designer.diagram(), designer.arrow(0).path.last(), designer.middle("C"));
        QCOMPARE(designer.transitions(), QStringList{"A → C: time > 1"});
        designer.drag(designer.diagram(), designer.arrow(0).path.first(), designer.middle("B"));
        QCOMPARE(designer.transitions(), QStringList{"B → C: time > 1"});
        designer.doubleClick(designer.diagram(), designer.arrow(0).label.center());
        designer.type("time > 2\n");
        QCOMPARE(designer.transitions(), QStringList{"B → C: time > 2"});
    }

    void aRenameIsFollowedAndATakenNameRefused() {
        Designer designer;
        drawThree(designer);
        designer.drag(designer.diagram(), designer.edge("B"), designer.middle("C"));
        designer.type("not inState(\"A\")\n");
        designer.click(designer.diagram(), designer.middle("A"));
        designer.press(Qt::Key_F2);
        designer.type("B\n");
        QCOMPARE(stateNames(designer.machine()), (QStringList{"A", "B", "C"}));
        designer.press(Qt::CTRL | Qt::Key_A);
        designer.type("Дозор 1\n");
        QCOMPARE(designer.transitions(), (QStringList{"Дозор 1 → B: time > 1", "B → C: not inState(\"Дозор 1\")"}));
    }

    void escapeDropsWhatWasTyped() {
        Designer designer;
        designer.doubleClick(designer.diagram(), {0, 0});
        designer.type("Never");
        designer.press(Qt::Key_Escape);
        QCOMPARE(designer.window.document().history().count(), 0);
    }

    void rowsAreDraggedToSetPriority() {
        Designer designer("Monster");
        designer.click(designer.diagram(), designer.middle("Attack"));
        QHeaderView& numbers = *designer.the<QTableView>("Transitions; the first wins").verticalHeader();
        designer.dragOn(*numbers.viewport(), {10, 40}, {10, 3});
        QCOMPARE(designer.transitions().mid(1, 2),
                 (QStringList{"Attack → Patrol: PlayerIsDead", "Attack → Flee: OwnHealth < 25"}));
        QCOMPARE(designer.arrow(1).priority, 1);
    }

    void rulesAreAddedScoredAndReordered() {
        Designer designer;
        designer.addState("Decide", {0, 0});
        designer.choose("Kind", "Priority state");
        for (int rule = 0; rule < 2; ++rule) {
            designer.addRow("Rules; a tie goes to the earlier");
            designer.fillCell("Rules; a tie goes to the earlier", rule, 0, rule == 0 ? "Rest" : "Hunt");
        }
        designer.click(designer.diagram(), designer.middle("Hunt"));
        designer.fill("When", "health > 50");
        designer.fill("Score", "30");
        designer.drag(designer.diagram(), designer.middle("Hunt"), designer.middle("Rest") - QPointF(0, 6));
        QCOMPARE(stateNames(designer.machine()), (QStringList{"Decide", "Hunt", "Rest"}));
        designer.press(Qt::Key_F8);
        QCOMPARE(designer.active(), "Hunt");
        QCOMPARE(designer.window.playback().live().scores[findState(designer.machine(), "Hunt")].value, 30.0);
    }

    void statesArePastedIntoAnotherWindowWithTheirInputs() {
        Designer source("Monster");
        source.click(source.diagram(), source.middle("Attack"));
        source.click(source.diagram(), source.middle("Flee"), Qt::ControlModifier);
        source.press(Qt::CTRL | Qt::Key_C);
        Designer designer;
        designer.click(designer.diagram(), {0, 0});
        designer.press(Qt::CTRL | Qt::Key_V);
        QCOMPARE(designer.transitions(), QStringList{"Attack → Flee: OwnHealth < 25"});
        QVERIFY(designer.window.playback().simulation());
        designer.press(Qt::CTRL | Qt::Key_V);
        QCOMPARE(designer.transitions().last(), "Attack 2 → Flee 2: OwnHealth < 25");
        designer.press(Qt::Key_Delete);
        QCOMPARE(stateNames(designer.machine()), (QStringList{"Attack", "Flee"}));
    }

    void aNewDocumentForgetsTheSearchAndShowsWhatIsPasted() {
        Designer designer("Monster");
        designer.click(designer.diagram(), designer.middle("Flee"));
        designer.press(Qt::CTRL | Qt::Key_C);
        designer.press(Qt::CTRL | Qt::Key_F);
        designer.type("Patrol");
        designer.press(Qt::CTRL | Qt::Key_N);
        QCOMPARE(designer.control("Find").property("text").toString(), "");
        designer.press(Qt::CTRL | Qt::Key_1);
        designer.press(Qt::CTRL | Qt::Key_V);
        QVERIFY(QRectF(designer.diagram().rect()).contains(designer.diagram().view().mapRect(designer.box("Flee"))));
    }

    void theKeyboardAloneDrawsAMachine() {
        Designer designer;
        designer.press(Qt::CTRL | Qt::Key_Return);
        designer.type("Idle\n");
        designer.press(Qt::CTRL | Qt::Key_T);
        designer.type("Busy\ntime > 1\n");
        designer.press(Qt::Key_Right);
        designer.press(Qt::SHIFT | Qt::Key_Left);
        designer.press(Qt::CTRL | Qt::Key_T);
        designer.type("time > 2\n");
        QCOMPARE(designer.transitions(), (QStringList{"Idle → Busy: time > 1", "Busy → Idle: time > 2"}));
    }

    void theWheelZoomsAroundThePointerAndFitUndoesIt() {
        Designer designer("Monster");
        ui::DiagramView& diagram = designer.diagram();
        const QTransform fitted = diagram.view();
        const QPointF pixel = fitted.map(designer.middle("Flee"));
        QWheelEvent wheel(pixel, diagram.mapToGlobal(pixel), {}, {0, 240}, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(&diagram, &wheel);
        QVERIFY(diagram.zoom() > fitted.m11() * 1.3);
        QVERIFY(distance(diagram.view().map(designer.middle("Flee")), pixel) < 0.01);
        designer.dragOn(diagram, {10, 10}, {70, 30}, Qt::AltModifier);
        QVERIFY(distance(diagram.view().map(designer.middle("Flee")), pixel + QPointF(60, 20)) < 0.01);
        designer.press(Qt::CTRL | Qt::Key_0);
        QCOMPARE(diagram.view(), fitted);
    }

    void layingOutIsOneStepInEitherDirection() {
        Designer designer;
        drawThree(designer);
        const QByteArray before = designer.saved();
        designer.menu("Diagram", "Lay out top to bottom");
        QVERIFY(designer.box("A").bottom() < designer.box("B").top());
        designer.press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(designer.saved(), before);

        designer.press(Qt::CTRL | Qt::Key_0);
        const QRectF untouched = designer.box("C");
        designer.click(designer.diagram(), designer.middle("A"));
        designer.click(designer.diagram(), designer.middle("B"), Qt::ControlModifier);
        designer.menu("Diagram", "Lay out the selection");
        QVERIFY(designer.saved() != before);
        QCOMPARE(designer.box("C"), untouched);
    }
};

SANDTABLE_TEST(GesturesTest)
#include "gestures_test.moc"
