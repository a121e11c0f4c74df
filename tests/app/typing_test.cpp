#include "app/designer.h"
#include "base/files.h"
#include "base/lists.h"
#include "formats/sandtable/document_file.h"
#include "panels/trials/test_page.h"
#include "support/files.h"
#include "support/test.h"

#include <QApplication>
#include <QLabel>
#include <QTableView>

using namespace sandtable;
using test::Designer;

/// No key is lost: not to a crash, not to a save, and not to a window that is behind.
class TypingTest : public QObject {
    Q_OBJECT

    using Step = std::function<void(Designer&)>;

    static void clickCell(Designer& designer, const QString& table, int row, int column) {
        auto& view = designer.the<QTableView>(table);
        designer.clickOn(*view.viewport(), view.visualRect(view.model()->index(row, column)).center());
    }

    static Step field(const QString& name, const QString& selected = {}) {
        return [=](Designer& designer) {
            if (!selected.isEmpty())
                designer.select(selected);
            designer.clickOn(designer.control(name));
            designer.press(Qt::CTRL | Qt::Key_A);
        };
    }

    static Step transitionCell(int row, int column) {
        return [=](Designer& designer) {
            designer.showPanel("Table");
            clickCell(designer, "Transitions", row, column);
        };
    }

    static void runTests(Designer& designer) {
        designer.showPanel("Tests");
        designer.clickButton("Run the tests");
        awaitResults(designer);
    }

    static void awaitResults(Designer& designer) {
        designer.waitUntil([&] { return !designer.the<QLabel>("Test results").text().isEmpty(); });
    }

private slots:
    void unfinishedTextIsCopiedAndSaved_data() {
        QTest::addColumn<Step>("begin");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("more");
        const auto row = [](const char* name, const Step& begin, const char* text, const char* more) {
            QTest::newRow(name) << begin << text << more;
        };
        row("note", field("Note"), "Half a", " thought");
        row("name", field("Name", "Flee"), "Bolt", "ing");
        row("number", field("Interval"), "0.37", "5");
        row("seed", field("Seed"), "4711", "2");
        row("expression, with completions", field("Never"), "1 > 2 and Play", "er");
        row("cell", transitionCell(0, 4), "alarm", "ed");
        row("cell with choices", transitionCell(0, 2), "Sulk", "ing");
        row("cell of a new row", transitionCell(4, 1), "2 > 1 and Own", "Hea");
        row("new state", [](Designer& designer) { designer.press(Qt::CTRL | Qt::Key_Return); }, "Hid", "ing");
        row(
            "condition on the diagram",
            [](Designer& designer) { designer.doubleClick(designer.diagram(), designer.arrow(0).label.center()); },
            "3 > 2 and Play", "er");
    }

    void unfinishedTextIsCopiedAndSaved() {
        QFETCH(Step, begin);
        QFETCH(QString, text);
        QFETCH(QString, more);
        Designer designer;
        const QString path = designer.folder.filePath("m.sandtable");
        writeFile(path, writeDocument(test::example("monster")));
        designer.open(path);
        begin(designer);
        designer.type(text);
        const QWidget* focused = QApplication::focusWidget();
        QVERIFY(writeDocument(designer.recoveryCopy()).contains(text.toUtf8()));
        QCOMPARE(QApplication::focusWidget(), focused);
        QCOMPARE(designer.window.document().history().count(), 0);
        QVERIFY(!designer.saved().contains(text.toUtf8()));
        designer.type(more);
        designer.press(Qt::CTRL | Qt::Key_S);
        QVERIFY(readFile(path).contains((text + more).toUtf8()));
        QCOMPARE(designer.window.document().history().count(), 1);
        QVERIFY(test::recoveryFolder().isEmpty());
    }

    void cancelledTextLeavesNoCopy() {
        Designer designer;
        designer.doubleClick(designer.diagram(), {0, 0});
        designer.type("Oops");
        QCOMPARE(stateNames(designer.recoveryCopy().machines[0]), QStringList{"Oops"});
        designer.press(Qt::Key_Escape);
        QVERIFY(designer.recoveryCopy() == Document());
    }

    void theCopyGivesNoOrdersToTheRun() {
        Designer designer("Monster");
        designer.press(Qt::Key_F8);
        field("Health")(designer);
        designer.type("1");
        designer.recoveryCopy();
        QVERIFY(designer.window.playback().recording()->recipe().orders.isEmpty());
        designer.type("2\n");
        QCOMPARE(designer.window.playback().recording()->recipe().orders.size(), 1);
    }

    void aNewTransitionTakesEveryKey() {
        Designer designer("Monster");
        transitionCell(4, 0)(designer);
        // The row moves up to its state's others at the first Tab.
        designer.typeAtOnce("Patrol\tOwnHealth > 90\tResting\nHiding\tRoam()\n");
        QCOMPARE(designer.transitions().value(1), "Patrol → Hiding: OwnHealth > 90");
        QCOMPARE(designer.machine().transitions[designer.state("Patrol").transitions.last()].actions,
                 QStringList{"Roam()"});
    }

    void aNewRowStartsAtItsName() {
        Designer designer("Monster");
        designer.showPanel("World");
        designer.addRow("Unit kinds");
        designer.typeAtOnce("Goblin\ttank\t55");
        designer.addRow("Unit kinds");
        designer.typeAtOnce("Orc\n");
        QCOMPARE(namesOf(designer.document().kinds).mid(3), QStringList({"Goblin", "Orc"}));
        QCOMPARE(designer.document().kinds[3].health, 55);
    }

    void aNewRowAmongItsLikesIsFound() {
        Designer designer("Monster");
        designer.window.document().editScenario("Waves", [](Scenario& scenario) {
            scenario.waves = {{.groups = {{"Ogre", 1}, {"Ogre", 2}, {"Ogre", 3}}}};
        });
        designer.showPanel("World");
        designer.showPanel("Waves");
        clickCell(designer, "Waves", 1, 0);
        designer.addRow("Waves");
        designer.typeAtOnce("Knight\n");
        QCOMPARE(designer.scenario().waves[0].groups,
                 QList<WaveGroup>({{"Ogre", 1}, {"Knight", 1}, {"Ogre", 2}, {"Ogre", 3}}));
    }

    void aNewRowIsFoundInAFormThatItChanges() {
        Designer designer("Monster");
        const QStringList before = namesOf(designer.document().tests);
        runTests(designer);
        designer.addRow("Tests");
        designer.typeAtOnce("Third\n");
        QCOMPARE(namesOf(designer.document().tests), before + QStringList{"Third"});
    }

    void tabGoesOnInAFormThatTheTextChanges() {
        Designer designer("Monster");
        runTests(designer);
        clickCell(designer, "Tests", 0, 0);
        designer.typeAtOnce("First\t\tSecond\n");
        QCOMPARE(namesOf(designer.document().tests), QStringList({"First", "Second"}));
        runTests(designer);
        field("Lasts")(designer);
        designer.typeAtOnce("77\tTo the point\t");
        QCOMPARE(designer.document().tests[1].seconds, 77);
        QCOMPARE(designer.document().tests[1].note, "To the point");
    }

    void resultsWaitForTheTyping() {
        Designer designer("Monster");
        designer.showPanel("Tests");
        field("Purpose")(designer);
        designer.window.findChild<ui::TestPage*>()->runAll();
        designer.typeAtOnce("Before ");
        awaitResults(designer);
        designer.type("and after\t");
        QCOMPARE(designer.document().tests[0].note, "Before and after");
    }
};

SANDTABLE_TEST(TypingTest)
#include "typing_test.moc"
