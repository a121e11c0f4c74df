#include "app/designer.h"
#include "base/lists.h"
#include "compiler/compile.h"
#include "support/files.h"
#include "support/test.h"

#include <QApplication>
#include <QComboBox>
#include <QLabel>
#include <QMenu>
#include <QTableView>
#include <QTreeWidget>

using namespace sandtable;
using test::Designer;

/// The inspector's fields for sequences, tasks, claims, functions and queries.
class TaskFormsTest : public QObject {
    Q_OBJECT

    static void open(Designer& designer, const QString& keys) {
        Document document = blankDocument();
        document.machines[0] = test::machineFrom(R"("controls": "unit", )" + keys);
        document.machines[0].name = "Machine";
        designer.window.document().reset(document);
        designer.settle();
    }

    /// The text of each visible label of the inspector.
    static QStringList labels(Designer& designer) {
        QStringList texts;
        for (const QLabel* label : designer.control("Inspector").findChildren<QLabel*>())
            if (label->isVisible())
                texts << label->text();
        return texts;
    }

    static bool runs(Designer& designer) { return !hasErrors(designer.window.checker().problems()); }

private slots:
    void aJobIsBuiltFromABlankDocument() {
        Designer designer;
        designer.declare("Action", "Dig", {{"Takes", "2.5"}});
        designer.declare("Input", "Holes", {{"Type", "spots"}, {"Preview", "points(\"Rounds\")"}});
        designer.declare("Event", "bell", {{"Keep", "3"}});
        designer.addState("Day", {0, 0});
        designer.set({{"Kind", "Priority state"}});
        designer.addChild("Day", "Farm",
                          {{"Kind", "Sequence"},
                           {"For each", "field"},
                           {"In", "Holes"},
                           {"Claim", "field"},
                           {"Limit", "2"},
                           {"Among", "the world"},
                           {"Resume", "yes"},
                           {"Timeout", "60"}});
        designer.addChild("Farm", "Walk", {{"Task", "moveTo(field)"}, {"Fails if", "health < 5"}});
        designer.addChild("Farm", "Work", {{"Lasts", "5"}, {"Until", "time > 9"}});
        designer.addChild("Day", "Idle");
        designer.addRow("Transitions; the first wins");
        designer.window.document().selectItems({{Part::Transition, designer.state("Idle").transitions.first()}});
        designer.set({{"Every", "4"}, {"On", "bell"}});
        designer.pick("Farm");
        designer.fillCell("Steps, in order", 1, 1, "Dig()");
        designer.press(Qt::ALT | Qt::Key_Up);

        const QString saved = QString::fromUtf8(designer.saved()).simplified();
        for (const char* written :
             {R"("previewSeconds": 2.5)", R"("type": "spots")", R"("keep": 3)", R"("kind": "sequence")",
              R"("claim": "field")", R"("limit": 2)", R"("claimScope": "world")", R"("resume": true)",
              R"("timeout": 60)", R"("lasts": 5)", R"("failsIf": "health < 5")", R"("until": "time > 9")",
              R"("every": 4)"})
            QVERIFY2(saved.contains(written), written);
        QCOMPARE(stateNames(designer.machine()), (QStringList{"Day", "Farm", "Work", "Walk", "Idle"}));
        QCOMPARE(designer.state("Work").task, "Dig()");
        QCOMPARE(designer.state("Walk").task, "moveTo(field)");
        QVERIFY(runs(designer));
    }

    void fieldsShowOnlyWhereTheyApply() {
        Designer designer;
        open(designer, R"("states": [{"name": "Calm"}, {"name": "Timed", "lasts": 2}, {"name": "End", "kind": "final"},
            {"name": "Job", "kind": "sequence", "states": [{"name": "One"}]}])");
        const auto shown = [&](const QString& state) {
            designer.pick(state);
            QStringList found{"Task", "Claim", "Resume", "Failure"};
            found.removeIf([&](const QString& label) { return !labels(designer).contains(label); });
            return found.join(' ');
        };
        QCOMPARE(shown("Calm"), "");
        QCOMPARE(shown("Timed"), "Task");
        QCOMPARE(shown("One"), "Task");
        QCOMPARE(shown("Job"), "Resume");
        QCOMPARE(shown("End"), "Failure");
        designer.set({{"Failure", "yes"}});
        QVERIFY(designer.state("End").failure);
    }

    void aQueryIsCompletedAndTyped() {
        Designer designer;
        designer.addState("Wait", {0, 0});
        designer.declare("Query", "Hideout", {}, {{"reach", "number"}});
        QVERIFY(labels(designer).contains("unit"));
        designer.set({{"For each", "spot"}, {"In", "cover(reach)"}, {"When", "spot"}});
        QVERIFY(labels(designer).contains("position"));
        QVERIFY(labels(designer).join('\n').contains("“spot” has the type position, but bool is needed here."));
        designer.set({{"When", ""}});
        designer.clickOn(designer.control("Score"));
        designer.type("-pathL\tspo\t) / rea\t\n");
        designer.set({{"For each", "cell"}});
        QCOMPARE(designer.machine().functions[0].score, "-pathLength(cell) / reach");
        QVERIFY(runs(designer));
    }

    void unknownCallsAreDeclared() {
        Designer designer;
        open(designer, R"("inputs": [{"name": "hunger", "range": [0, 80]}], "states": [{"name": "Eat"}])");
        designer.pick("Eat");
        designer.set({{"Until", "Need(hunger) > Wish(1) and Near(hunger, true)"}});
        designer.clickOn(designer.control("Until"));
        designer.press(Qt::ALT | Qt::Key_Return);
        designer.press(Qt::ALT | Qt::SHIFT | Qt::Key_Return);
        designer.press(Qt::ALT | Qt::Key_Return);
        QCOMPARE(designer.machine().curves, (QList<Curve>{{"Need", {{0, 0}, {80, 1}}}}));
        QCOMPARE(namesOf(designer.machine().functions), (QStringList{"Wish", "Near"}));
        QVERIFY(runs(designer));
    }

    void aFunctionMovesToAllMachinesAndBack() {
        Designer designer;
        open(designer,
             R"("inputs": [{"name": "fear", "type": "number"}], "states": [{"name": "Run", "until": "Low > 1"}],
            "functions": [{"name": "Low", "value": "fear / 2"}, {"name": "Other", "value": "1"}])");
        designer.pick("Low");
        designer.set({{"Belongs to", "All machines"}});
        QVERIFY2(designer.message().contains("It uses the input “fear”"), qPrintable(designer.message()));
        QCOMPARE(designer.the<QComboBox>("Belongs to").currentText(), "Machine");
        designer.set({{"Value", "health / 2"}, {"Belongs to", "All machines"}, {"Name", "Half"}});
        QCOMPARE(namesOf(designer.document().functions), QStringList{"Half"});
        QCOMPARE(designer.state("Run").until, "Half > 1");

        designer.set({{"Value", "fear / 2"}});
        designer.pick("Run");
        const std::vector<Problem> problems = engine::checkCommon(designer.document());
        QCOMPARE(problems.size(), 1U);
        selectCulprit(designer.window.document(), problems.front());
        designer.clickOn(designer.control("Value"));
        designer.press(Qt::ALT | Qt::Key_Return);
        QCOMPARE(namesOf(designer.document().functions[0].parameters), QStringList{"fear"});

        designer.pick("Half");
        designer.clickOn(designer.control("Note"));
        designer.press(Qt::CTRL | Qt::SHIFT | Qt::Key_F);
        QCOMPARE(designer.the<QTreeWidget>("Uses").topLevelItemCount(), 2);
        designer.the<QTreeWidget>("Outline").setFocus();
        QVERIFY(designer.answer([&] { designer.press(Qt::Key_Delete); }, "Delete").contains("“Half” is still used by"));
        QVERIFY(designer.document().functions.isEmpty());
        QCOMPARE(namesOf(designer.machine().functions), QStringList{"Other"});
        designer.press(Qt::CTRL | Qt::Key_Z);
        designer.set({{"Belongs to", "Machine"}, {"Note", "Back"}});
        QCOMPARE(designer.machine().functions.last().name, "Half");
        QCOMPARE(designer.machine().functions.last().note, "Back");
    }

    void copiedStatesTakeCommonFunctionsAlong() {
        Designer designer;
        open(designer, R"("states": [{"name": "Run"}])");
        designer.addCurve("Fear", {{-5, 1}, {0.5, 0.25}, {100, 0}});
        designer.set({{"Belongs to", "All machines"}});
        designer.pick("Run");
        designer.set({{"Lasts", "Fear(health)"}});
        designer.click(designer.diagram(), designer.middle("Run"));
        designer.press(Qt::CTRL | Qt::Key_C);
        Designer other;
        other.click(other.diagram(), {0, 0});
        other.press(Qt::CTRL | Qt::Key_V);
        QCOMPARE(other.document().curves, (QList<Curve>{{"Fear", {{-5, 1}, {0.5, 0.25}, {100, 0}}}}));
        QVERIFY(runs(other));
    }

    void extractingIsOneStep() {
        Designer designer;
        open(designer, R"json("states": [{"name": "Run", "until": "time > 1 and timeInState > 2 * health",
            "do": ["stop()", "wander(1 + 2)"]}])json");
        designer.pick("Run");
        const Document before = designer.document();
        designer.extractFunction("Until", "timeInState > 2 * health", "Weary");
        QCOMPARE(designer.the<QPlainTextEdit>("Until").toPlainText(), "time > 1 and Weary(timeInState)");
        QVERIFY(runs(designer));
        designer.press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(designer.document(), before);

        designer.mark("Until", "1 and timeInState");
        designer.menu("Edit", "Extract as function");
        QVERIFY2(designer.message().contains("is not a whole expression"), qPrintable(designer.message()));

        designer.mark("Do", "1 + 2");
        QWidget& text = *designer.the<QPlainTextEdit>("Do").viewport();
        QContextMenuEvent request(QContextMenuEvent::Keyboard, {5, 5}, text.mapToGlobal(QPoint(5, 5)));
        QCoreApplication::sendEvent(&text, &request);
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        QVERIFY(menu);
        designer.inDialog(
            [&] {
                QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(menu->actions().first()).center());
            },
            [&] { designer.type("Reach\n"); });
        QCOMPARE(designer.state("Run").act, (QStringList{"stop()", "wander(Reach)"}));
    }

    void extractingWorksInATableAndAsksAgain() {
        Designer designer("Monster");
        designer.showPanel("Table");
        auto& table = designer.the<QTableView>("Transitions");
        designer.clickOn(*table.viewport(), table.visualRect(table.model()->index(0, 1)).center());
        const QString condition = table.currentIndex().data().toString();
        designer.press(Qt::Key_F2);
        QString asked;
        designer.inDialog([&] { designer.press(Qt::CTRL | Qt::SHIFT | Qt::Key_E); },
                          [&] {
                              designer.type("OwnHealth\n");
                              asked = QApplication::activeModalWidget()->findChild<QLabel*>()->text();
                              designer.type("Spotted\n");
                          });
        QVERIFY2(asked.contains("The name “OwnHealth” is taken."), qPrintable(asked));
        QCOMPARE(designer.machine().functions, (QList<FunctionDefinition>{{.name = "Spotted", .value = condition}}));
        QVERIFY(designer.transitions().first().endsWith(": Spotted"));
    }
};

SANDTABLE_TEST(TaskFormsTest)
#include "task_forms_test.moc"
