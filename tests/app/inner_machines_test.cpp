#include "app/debugger_steps.h"
#include "app/menu_steps.h"
#include "base/files.h"
#include "base/lists.h"
#include "formats/sandtable/document_file.h"
#include "panels/debug/lane_view.h"
#include "support/test.h"
#include "widgets/look.h"

using namespace sandtable;
using test::Designer;

/// Debugging a machine that runs inside a state of another.
class InnerMachinesTest : public QObject {
    Q_OBJECT

    /// Blinker runs two levels down for three seconds, and then one level down.
    static void openBoss(Designer& designer) {
        const QByteArray text = QByteArray(R"json({'sandtable': 1, 'machines': [
            {'name': 'Boss', 'controls': 'unit', 'inputs': [{'name': 'Hurt', 'type': 'bool'}], 'states': [
                {'name': 'First', 'machine': 'Middle', 'transitions': [{'after': 3, 'to': 'Second'}]},
                {'name': 'Second', 'machine': 'Blinker', 'transitions': [{'when': 'Hurt', 'to': 'Third'}]},
                {'name': 'Third', 'machine': 'Chooser'}]},
            {'name': 'Middle', 'states': [
                {'name': 'Deep', 'machine': 'Blinker', 'transitions': [{'after': 100, 'to': 'Idle'}]}, {'name': 'Idle'}]},
            {'name': 'Blinker', 'variables': [{'name': 'count', 'value': 0}],
             'transitions': [{'when': 'count > 100', 'to': 'Broken'}], 'states': [
                {'name': 'Off', 'transitions': [{'after': 1, 'to': 'On'}]},
                {'name': 'On', 'enter': ['count = count + 1'], 'transitions': [{'after': 1, 'to': 'Off'}]},
                {'name': 'Broken'}]},
            {'name': 'Chooser', 'states': [{'name': 'Rules', 'kind': 'priority', 'states': [
                {'name': 'Best', 'when': 'true'}, {'name': 'Rest'}]}]}]})json")
                                    .replace('\'', '"');
        writeFile(designer.folder.filePath("boss.sandtable"), writeDocument(withScenario(readDocument(text))));
        designer.open(designer.folder.filePath("boss.sandtable"));
    }

    static void goInto(Designer& designer, const QStringList& states) {
        for (const QString& state : states) {
            designer.doubleClick(designer.diagram(), designer.middle(state));
            designer.settle();
        }
    }

    static render::Live live(Designer& designer) { return designer.window.playback().live(); }
    static StateId idOf(Designer& designer, const QString& state) { return findState(designer.machine(), state); }

    static QString lit(Designer& designer) {
        QStringList names;
        for (const StateId state : statesInside(designer.machine()))
            if (live(designer).active.contains(state))
                names << designer.machine().states[state].name;
        return names.join(", ");
    }

    static void breakAt(Designer& designer, const QString& state, QKeyCombination keys = Qt::Key_F9) {
        designer.click(designer.diagram(), designer.middle(state));
        designer.press(keys);
    }

    static QString nextBreak(Designer& designer) {
        playOn(designer);
        return designer.message();
    }

private slots:
    void aBehaviourLightsAndBreaks() {
        Designer designer;
        inMenuBar(designer, Qt::Key_A, {"Behaviour", "Patrol"});
        designer.press(Qt::Key_F8);
        goInto(designer, {"Patrol"});
        QCOMPARE(lit(designer), "Walk");
        breakAt(designer, "Pause");
        QCOMPARE(nextBreak(designer), "Breakpoint: Agent enters Patrol/Pause");
        QCOMPARE(designer.machine().name, "Patrol");
        QCOMPARE(lit(designer), "Pause");
        QCOMPARE(live(designer).flashes.keys(), designer.state("Walk").transitions);
        QCOMPARE(live(designer).agents.value(idOf(designer, "Pause")), 1);
    }

    void everyUseAtAnyDepthLightsAndBreaks() {
        Designer designer;
        openBoss(designer);
        goInto(designer, {"First", "Deep"});
        breakAt(designer, "On");
        QVERIFY(nextBreak(designer).endsWith("enters First/Deep/On"));
        QCOMPARE(lit(designer), "On");
        QVERIFY(nextBreak(designer).endsWith("enters Second/On"));
        QCOMPARE(lit(designer), "On");
        const TransitionId fromAny = designer.machine().states[rootState].transitions.first();
        QCOMPARE(live(designer).conditions.keys(), QList{fromAny});
        QCOMPARE(live(designer).conditions[fromAny].holds, std::optional(false));
        QTRY_COMPARE(live(designer).failing.value(fromAny), QStringList{"count > 100"});

        designer.press(Qt::CTRL | Qt::Key_H);
        const render::Live::Heat heat = live(designer).heat.value();
        QCOMPARE(heat.firings.value(designer.state("Off").transitions.first()), 2);
        QVERIFY(std::abs(heat.shares.value(idOf(designer, "On")) - 0.25) < 0.03);

        designer.pick("Middle");
        QCOMPARE(lit(designer), "");
    }

    void aBreakShowsTheMachineThatItWasSetIn() {
        Designer designer;
        openBoss(designer);
        breakAt(designer, "Second");
        goInto(designer, {"Second"});
        breakAt(designer, "On", Qt::SHIFT | Qt::Key_F9);
        designer.pick("Boss");
        QVERIFY(nextBreak(designer).endsWith("leaves First/Deep/On"));
        QCOMPARE(designer.machine().name, "Blinker");
        QVERIFY(nextBreak(designer).endsWith("enters Second"));
        QCOMPARE(designer.machine().name, "Boss");
    }

    void aConditionBreaksInTheMachinesOwnWords() {
        Designer designer;
        openBoss(designer);
        goInto(designer, {"Second"});
        designer.showPanel("Breakpoints");
        designer.addRow("Breakpoints");
        designer.fillCell("Breakpoints", 0, 3, "count == 2");
        QVERIFY(nextBreak(designer).endsWith("meets count == 2"));
        QCOMPARE(designer.active(), "Second/On");
    }

    void transitionsAreForcedAndRulesMuted() {
        Designer designer;
        openBoss(designer);
        designer.press(Qt::Key_F8);
        goInto(designer, {"First", "Deep"});
        clickArrow(designer, "count > 100");
        designer.press(Qt::CTRL | Qt::Key_F8);
        QCOMPARE(designer.active(), "First/Deep/Broken");

        designer.pick("Boss");
        nextChange(designer);
        clickArrow(designer, "Hurt");
        designer.press(Qt::CTRL | Qt::Key_F8);
        goInto(designer, {"Third"});
        QCOMPARE(lit(designer), "Rules, Best");
        QCOMPARE(live(designer).scores.size(), 2);
        designer.pick("Best");
        designer.menu("Debug", "Mute or unmute the rule");
        QCOMPARE(live(designer).muted, (QList{Item{Part::State, idOf(designer, "Best")}}));
        nextChange(designer);
        QCOMPARE(lit(designer), "Rules, Rest");
    }

    void aReasonLeadsToItsArrow() {
        Designer designer;
        openBoss(designer);
        nextChange(designer);
        nextChange(designer);
        const int row = static_cast<int>(reasons(designer).indexOf(QRegularExpression("First/Deep/On fired.*")));
        QVERIFY2(row >= 0, qPrintable(reasons(designer).join('|')));
        auto& list = designer.the<QListWidget>("Why");
        list.scrollToItem(list.item(row));
        designer.clickOn(*list.viewport(), list.visualItemRect(list.item(row)).center());
        QCOMPARE(designer.machine().name, "Blinker");
        QCOMPARE(designer.window.document().selection().idsOf(Part::Transition), designer.state("Off").transitions);
        QCOMPARE(list.currentRow(), row);
    }

    void aDryRunLightsAndBreaksToo() {
        Designer designer;
        openBoss(designer);
        const QString table = designer.folder.filePath("inputs.csv");
        writeFile(table, "Hurt\n" + QByteArray("false\n").repeated(20));
        designer.inDialog([&] { designer.menu("Debug", "Dry-run a table"); }, [&] { designer.type(table + '\n'); });
        designer.settle();
        QVERIFY(designer.window.playback().log());
        goInto(designer, {"First", "Deep"});
        breakAt(designer, "On");
        QVERIFY(nextBreak(designer).endsWith("enters First/Deep/On"));
        QCOMPARE(lit(designer), "On");
        QCOMPARE(live(designer).flashes.keys(), designer.state("Off").transitions);
    }

    void statesKeepTheirColoursAlsoAfterAnEdit() {
        Designer designer;
        openBoss(designer);
        goInto(designer, {"Second"});
        const QColor on = render::stateColor(designer.machine(), idOf(designer, "On"));
        breakAt(designer, "On", Qt::SHIFT | Qt::Key_F9);
        playOn(designer);
        const Machine whole = designer.window.playback().followedProgram()->machine;
        for (const char* copy : {"First/Deep/On", "Second/On"})
            QCOMPARE(render::stateColor(whole, findState(whole, copy)), on);

        designer.showPanel("Timeline");
        auto& lanes = designer.the<ui::LaneView>("Timeline");
        const auto colorOfLastStay = [&] {
            const int y = lanes.yOf(designer.window.playback().followed()) - 6;
            return lanes.viewport()->grab().toImage().pixelColor(qRound(lanes.xOf(tickOf(designer) - 5)), y);
        };
        QCOMPARE(colorOfLastStay(), render::mixed(ui::theme().canvas, on, 0.6));
        designer.pick("Boss");
        designer.addState("Later", designer.middle("Second") + QPointF(0, 120));
        QVERIFY(tickOf(designer) > 0);
        QCOMPARE(colorOfLastStay(), render::mixed(ui::theme().canvas, on, 0.6));
    }
};

SANDTABLE_TEST(InnerMachinesTest)
#include "inner_machines_test.moc"
