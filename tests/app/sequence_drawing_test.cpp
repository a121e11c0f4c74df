#include "app/menu_steps.h"
#include "support/files.h"
#include "support/test.h"

#include <QHeaderView>
#include <QTableView>

using namespace sandtable;
using render::Outcome;
using test::Designer;

class SequenceDrawingTest : public QObject {
    Q_OBJECT

    static QString stepsOf(Designer& designer, const QString& sequence) {
        QStringList names;
        for (const StateId step : designer.state(sequence).children)
            names << designer.machine().states[step].name;
        return names.join(' ');
    }

    static const render::StateShape& shapeOf(Designer& designer, const QString& state) {
        return designer.diagram().figure().states[findState(designer.machine(), state)];
    }

    static void drawJob(Designer& designer) {
        designer.menu("Add", "Sequence");
        designer.type("Job\nWalk\tmoveTo(home)");
        designer.type("\nWork\nCarry\n\n");
        designer.diagram().zoomBy(0.7);
    }

    /// Moves the pointer from the state to its handle in small steps, as a hand does, and drags that.
    static void dragOutcome(Designer& designer, const QString& state, Outcome outcome, QPointF to) {
        ui::DiagramView& view = designer.diagram();
        const StateId id = findState(designer.machine(), state);
        const QPointF handle = ui::OutcomeHandles(designer.machine(), view.figure(), id, view.zoom()).centreOf(outcome);
        const QRectF box = designer.box(state);
        const QPointF from = shapeOf(designer, state).isStacked ? QPointF(box.right() - 20, box.top() + 15)
                                                                : box.bottomRight() - QPointF(30, 3);
        for (int step = 0; step <= 20; ++step)
            QTest::mouseMove(
                designer.window.windowHandle(),
                view.mapTo(&designer.window, view.view().map(from + (handle - from) * step / 20).toPoint()));
        designer.drag(view, handle, to);
    }

private slots:
    void stepsAndTasksAreTypedInPlace() {
        Designer designer;
        drawJob(designer);
        QCOMPARE(stepsOf(designer, "Job"), "Walk Work Carry");
        QCOMPARE(designer.state("Walk").task, "moveTo(home)");

        designer.click(designer.diagram(), shapeOf(designer, "Job").addStepRect().center());
        designer.type("Rest\nWalk\n");
        designer.press(Qt::Key_Escape);
        QCOMPARE(stepsOf(designer, "Job"), "Walk Work Carry Rest");
        designer.click(designer.diagram(), designer.middle("Walk"));
        designer.menu("Add", "Step");
        designer.type("Look\nKneel\n\n");
        QCOMPARE(stepsOf(designer, "Job"), "Walk Look Kneel Work Carry Rest");
        designer.press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(stepsOf(designer, "Job"), "Walk Look Work Carry Rest");

        designer.doubleClick(designer.diagram(), designer.box("Carry").center() + QPointF(30, 0));
        designer.type("moveTo(position)\n");
        QCOMPARE(designer.state("Carry").task, "moveTo(position)");
        designer.doubleClick(designer.diagram(), designer.middle("Carry") + QPointF(14, 0));
        designer.type("Haul\n");
        designer.press(Qt::SHIFT | Qt::Key_F2);
        designer.type("moveTo(home)\n");
        QCOMPARE(designer.state("Haul").task, "moveTo(home)");
        QVERIFY(designer.window.playback().errors().empty());
    }

    void stepsAreReorderedByDragAndByKeys() {
        Designer designer;
        drawJob(designer);
        designer.drag(designer.diagram(), designer.middle("Carry"), designer.middle("Walk") - QPointF(0, 9));
        QCOMPARE(stepsOf(designer, "Job"), "Carry Walk Work");
        designer.press(Qt::CTRL | Qt::Key_Down);
        QCOMPARE(stepsOf(designer, "Job"), "Walk Carry Work");
        designer.addState("Eat", designer.box("Job").topLeft() - QPointF(0, 90));
        designer.drag(designer.diagram(), designer.middle("Eat"), designer.box("Carry").center() + QPointF(0, 12));
        QCOMPARE(stepsOf(designer, "Job"), "Walk Carry Eat Work");
        QVERIFY(designer.window.playback().errors().empty());
        designer.click(designer.diagram(), render::foldButtonOf(shapeOf(designer, "Job")).center());
        QCOMPARE(designer.diagram().figure().order.size(), 1);
    }

    void anOutcomesArrowIsOneDrag() {
        Designer designer;
        drawJob(designer);
        designer.addState("Idle", designer.box("Job").topLeft() - QPointF(0, 110));
        dragOutcome(designer, "Job", Outcome::Succeeded, designer.middle("Idle"));
        QVERIFY(designer.diagram().hasFocus());
        dragOutcome(designer, "Walk", Outcome::Failed, designer.box("Job").bottomRight() + QPointF(60, 110));
        designer.type("Lost\n");
        QVERIFY(designer.diagram().hasFocus());
        // No transition leads to a step, so this one goes to its sequence.
        dragOutcome(designer, "Lost", Outcome::Succeeded, designer.box("Work").center());
        QCOMPARE(designer.transitions(),
                 (QStringList{"Job → Idle: succeeded", "Walk → Lost: failed", "Lost → Job: succeeded"}));
        QCOMPARE(designer.arrow(1).outcome, Outcome::Failed);
        QVERIFY(designer.window.playback().errors().empty());

        designer.click(designer.diagram(), designer.middle("Job"));
        designer.click(designer.diagram(), designer.middle("Lost"), Qt::ControlModifier);
        inMenuBar(designer, Qt::Key_A, {"Special transition", "Transition on failure"});
        QCOMPARE(designer.transitions().at(1), "Job → Lost: failed");
    }

    void aRuleOffersNoArrowForAnOutcome() {
        Designer designer("Hero");
        const Machine& machine = designer.machine();
        const auto offers = [&](StateId state) {
            const ui::OutcomeHandles handles(machine, designer.diagram().figure(), state, 1);
            return handles.hitAt(handles.centreOf(Outcome::Failed)).kind == ui::Hit::Kind::Outcome;
        };
        for (const StateId state : statesInside(machine))
            QCOMPARE(offers(state), !isRule(machine, state) && isContainer(machine.states[state].kind));
    }

    void aMachinesOwnFailedIsNotTakenForTheOutcome() {
        Designer designer;
        designer.addState("A", {-150, 0});
        designer.addState("B", {150, 0});
        designer.menu("Add", "Input");
        designer.type("failed\n");
        dragOutcome(designer, "A", Outcome::Failed, designer.middle("B"));
        QCOMPARE(designer.transitions(), QStringList());
        QVERIFY(designer.message().contains("“failed” of its own"));
    }

    void aWholeTriggerIsTypedOnAnArrow() {
        Designer designer;
        designer.addState("A", {-150, 0});
        designer.addState("B", {150, 0});
        designer.drag(designer.diagram(), designer.edge("A"), designer.middle("B"));
        designer.type("every 2 s when Hungry");
        designer.press(Qt::ALT | Qt::Key_Return);
        designer.type("\n");
        const auto transition = [&] { return designer.machine().transitions[designer.arrow(0).id]; };
        QCOMPARE(transition().every + '|' + transition().when, "2|Hungry");
        QCOMPARE(designer.machine().inputs.value(0).name, "Hungry");
        designer.doubleClick(designer.diagram(), designer.arrow(0).label.center());
        designer.type("after 3 s\n");
        QCOMPARE(triggerText(transition()), "after 3 s");
    }

    void theTableListsTheHerosRules() {
        Designer designer("Hero");
        designer.showPanel("Table");
        const QAbstractItemModel& rules = *designer.the<QTableView>("Rules and steps").model();
        QCOMPARE(rules.rowCount(), 8);
        for (int row = 0; row < 8; ++row)
            QCOMPARE(rules.index(row, 2).data().toString(),
                     designer.state(rules.index(row, 1).data().toString()).rule.when);
    }

    void rulesAndStepsAreEditedInTheTable() {
        Designer designer;
        designer.open(test::sourcePath("tests/data/farmer.sandtable"));
        designer.click(designer.diagram(), designer.middle("Work"));
        designer.showPanel("Table");
        const QString name = "Rules and steps";
        auto& table = designer.the<QTableView>(name);
        QCOMPARE(table.currentIndex().siblingAtColumn(1).data().toString(), "Work");

        designer.fillCell(name, 1, 3, "70");
        QCOMPARE(designer.state("Sleep").rule.score, "70");
        QCOMPARE(designer.window.document().selection().idsOf(Part::State),
                 QList{findState(designer.machine(), "Sleep")});
        designer.fillCell(name, 4, 6, "8");
        designer.fillCell(name, 4, 2, "1 > 0");
        QCOMPARE(designer.state("Work").lasts + designer.state("Work").rule.when, "8");
        designer.dragOn(*table.verticalHeader()->viewport(), {10, table.rowViewportPosition(5) + 13}, {10, 3});
        QCOMPARE(stepsOf(designer, "Farm"), "Carry Walk Work");
        designer.fillCell(name, 3, 1, "Haul");
        designer.addRow(name);
        QCOMPARE(stepsOf(designer, "Farm"), "Haul Step Walk Work");
        QVERIFY(designer.window.playback().errors().empty());
    }
};

SANDTABLE_TEST(SequenceDrawingTest)
#include "sequence_drawing_test.moc"
