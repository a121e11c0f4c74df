#include "app/designer.h"
#include "base/geometry.h"
#include "support/test.h"

#include <QApplication>
#include <QClipboard>

using namespace sandtable;
using test::Designer;

class DrawingTest : public QObject {
    Q_OBJECT

    static void drawRow(Designer& designer) {
        designer.addState("A", {-200, -100});
        designer.addState("B", {-40, -80});
        designer.addState("C", {200, -40});
        designer.drag(designer.diagram(), designer.edge("A"), designer.middle("B"));
    }

    static const QList<Comment>& commentsOf(Designer& designer) { return designer.machine().diagram.comments; }

    /// Too large to be measured between two frames.
    static Machine grid() {
        Machine machine = blankDocument().machines.first();
        for (int index = 0; index < 2500; ++index) {
            const StateId state = addState(machine, rootState, QString("S%1").arg(index));
            machine.diagram.placements.edit(state).position = QPoint(index % 50 * 220, index / 50 * 140);
            if (index % 50 > 0)
                addTransition(machine, {.source = state - 1, .target = state, .after = "1"});
        }
        return machine;
    }

private slots:
    void whatAnArrowShowsIsTypedOnIt() {
        Designer designer;
        drawRow(designer);
        designer.type("hit [health < 1] / stop()\n");
        const Transition expected{.source = 1, .target = 2, .on = "hit", .when = "health < 1", .actions = {"stop()"}};
        QVERIFY(designer.machine().transitions[0] == expected);
        QCOMPARE(designer.arrow(0).lines.first().text, "on hit [health < 1]");
        designer.doubleClick(designer.diagram(), designer.arrow(0).label.center());
        QCOMPARE(designer.control("Condition").property("plainText").toString(), "on hit [health < 1] / stop()");
        designer.type("Bored: after 6 s\n");
        QVERIFY(designer.machine().transitions[0] ==
                (Transition{.source = 1, .target = 2, .after = "6", .name = "Bored"}));
    }

    void aStateThatGrowsMakesRoomAndItsLabelStepsAside() {
        Designer designer;
        drawRow(designer);
        designer.type("count(visible(enemies)) > 0\n");
        const QRectF before = designer.box("B");
        designer.click(designer.diagram(), designer.middle("A"));
        designer.fill("Enter", "message(\"A long line that needs the room\")");
        QVERIFY(designer.box("A").right() > before.left());
        QVERIFY(!designer.box("A").adjusted(-20, -20, 20, 20).intersects(designer.box("B")));
        for (const char* state : {"A", "B", "C"})
            QVERIFY(!designer.arrow(0).label.intersects(designer.box(state)));

        // Once something is moved by hand, all stay where they are seen.
        designer.press(Qt::CTRL | Qt::Key_0);
        const QRectF pushed = designer.box("B");
        designer.drag(designer.diagram(), designer.middle("A"), designer.middle("A") - QPointF(0, 90));
        QVERIFY(distance(designer.box("B").center(), pushed.center()) < 0.1);
    }

    void commentsAreWrittenMovedAndDeleted() {
        Designer designer;
        ui::DiagramView& view = designer.diagram();
        designer.contextMenu({-100, -100}, {"Add here", "Comment"});
        designer.type("Ask about");
        designer.press(Qt::SHIFT | Qt::Key_Return);
        designer.type("the gate\n");
        QCOMPARE(commentsOf(designer).value(0).text, "Ask about\nthe gate");
        const QPointF from = commentsOf(designer).first().position;
        designer.drag(view, from + QPointF(20, 15), from + QPointF(120, 65));
        QVERIFY(distance(commentsOf(designer).first().position, from + QPointF(100, 50)) < 2);
        designer.doubleClick(view, view.figure().comments.at(0).box.center());
        designer.type("Done\n");
        designer.press(Qt::CTRL | Qt::Key_D);
        QCOMPARE(commentsOf(designer).value(1).text, "Done");
        designer.press(Qt::Key_Delete);
        designer.press(Qt::Key_Delete);
        QCOMPARE(commentsOf(designer).size(), 1);

        const int steps = designer.window.document().history().count();
        designer.press(Qt::CTRL | Qt::SHIFT | Qt::Key_M);
        designer.type("\n");
        QCOMPARE(designer.window.document().history().count(), steps);
    }

    void aFrameTakesItsStatesAlongAndChangesNoLogic() {
        Designer designer;
        drawRow(designer);
        designer.type("\n");
        ui::DiagramView& view = designer.diagram();
        const Document before = designer.document();
        designer.click(view, designer.middle("A"));
        designer.click(view, designer.middle("B"), Qt::ControlModifier);
        designer.press(Qt::CTRL | Qt::ALT | Qt::Key_G);
        designer.type("Calm\n");
        const render::CommentShape frame = view.figure().comments.at(0);
        QVERIFY(frame.box.contains(designer.box("A") | designer.box("B")) && frame.lines.first().text == "Calm");
        const QRectF a = designer.box("A");
        const QRectF c = designer.box("C");
        designer.drag(view, frame.text.center(), frame.text.center() + QPointF(0, 160));
        QVERIFY(distance(designer.box("A").center(), a.center() + QPointF(0, 160)) < 2);
        QCOMPARE(designer.box("C"), c);
        const QPointF corner = view.figure().comments.at(0).box.bottomRight();
        designer.drag(view, corner, corner + QPointF(50, 30));
        QVERIFY(distance(view.figure().comments.at(0).box.bottomRight(), corner + QPointF(50, 30)) < 2);
        QVERIFY(behavesAlike(before, designer.document()));
    }

    void statesAreAlignedAndDistributed() {
        Designer designer;
        drawRow(designer);
        designer.type("\n");
        designer.click(designer.diagram(), designer.middle("A"));
        designer.press(Qt::CTRL | Qt::Key_A);
        designer.contextMenu(designer.middle("A"), {"Align and distribute", "Align bottoms"});
        QCOMPARE(designer.box("A").bottom(), designer.box("C").bottom());
        QCOMPARE(designer.box("B").center().y(), -40);
        designer.contextMenu(designer.middle("A"), {"Align and distribute", "Distribute across"});
        QCOMPARE(designer.box("B").center().x(), 0);
    }

    void controlDDuplicatesAndLeavesTheClipboard() {
        Designer designer;
        drawRow(designer);
        designer.type("time > 1\n");
        QApplication::clipboard()->setText("kept");
        designer.click(designer.diagram(), designer.middle("A"));
        designer.click(designer.diagram(), designer.middle("B"), Qt::ControlModifier);
        designer.press(Qt::CTRL | Qt::Key_D);
        QCOMPARE(designer.transitions(), (QStringList{"A → B: time > 1", "A 2 → B 2: time > 1"}));
        QCOMPARE(QApplication::clipboard()->text(), "kept");
    }

    void whatCannotBeInitialSaysWhy() {
        Designer designer;
        designer.addState("A", {-200, -100});
        designer.contextMenu({0, 0}, {"Add here", "History"});
        designer.type("Last\n");
        designer.press(Qt::CTRL | Qt::Key_I);
        QVERIFY2(designer.message().startsWith("“Last” is a history"), qPrintable(designer.message()));
        designer.contextMenu({100, 100}, {"Add here", "Sequence"});
        designer.type("Job\nWalk\n\n");
        designer.press(Qt::CTRL | Qt::Key_I);
        QVERIFY2(designer.message().startsWith("“Walk” is a step"), qPrintable(designer.message()));
    }

    void aLargeMachineIsEditedWhileItIsMeasured() {
        Designer designer;
        ui::DiagramView& view = designer.diagram();
        designer.window.document().reset({{grid()}});
        QVERIFY(view.isBusy());
        designer.settle();
        QCOMPARE(view.figure().order.size(), 2500);
        designer.select("S1275");
        QVERIFY(view.showsDetail() && view.visibleArea().contains(designer.box("S1275")));
        const QPointF from = designer.box("S1275").center();
        designer.drag(view, from, from + QPointF(0, 60));
        designer.settle();
        QCOMPARE(designer.box("S1275").center(), from + QPointF(0, 60));

        // The second key arrives before the first one's edit is drawn.
        QTest::keyClick(&view, Qt::Key_Right, Qt::ControlModifier);
        QVERIFY(view.isBusy());
        QTest::keyClick(&view, Qt::Key_Right, Qt::ControlModifier);
        designer.settle();
        QCOMPARE(designer.box("S1275").center(), from + QPointF(20, 60));
        designer.press(Qt::CTRL | Qt::Key_T);
        designer.type("New\n");
        designer.type("time > 3\n");
        QVERIFY(designer.transitions().contains("S1275 → New: time > 3"));
    }
};

SANDTABLE_TEST(DrawingTest)
#include "drawing_test.moc"
