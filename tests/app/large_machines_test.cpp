#include "app/designer.h"
#include "base/files.h"
#include "document/changes.h"
#include "document/slow_edits.h"
#include "exporting/exports.h"
#include "formats/sandtable/document_file.h"
#include "support/test.h"

#include <QApplication>
#include <QClipboard>
#include <QPlainTextEdit>
#include <QTreeWidget>

using namespace sandtable;
using test::Designer;

/// What is done in the background once a machine is large.
class LargeMachinesTest : public QObject {
    Q_OBJECT

    /// S1 leads to S2, and so on.
    static Document chain(int states) {
        constexpr int columns = 40;
        Machine machine = blankDocumentWithoutMap().machines.first();
        for (int number = 1; number <= states; ++number) {
            const StateId state = addState(machine, rootState, QString("S%1").arg(number));
            machine.diagram.placements.edit(state).position = QPointF(QPoint(number % columns, number / columns)) * 250;
        }
        for (StateId state = 1; state < states; ++state)
            addTransition(machine, {.source = state, .target = state + 1, .after = "1"});
        machine.transitions.edit(0).when = "not inState(\"S700\")";
        return {.machines = {machine}};
    }

    static QString write(Designer& designer, int states) {
        QString path = designer.folder.filePath("large.sandtable");
        writeFile(path, writeDocument(chain(states)));
        return path;
    }

    static QString openLarge(Designer& designer) {
        QString path = write(designer, 1000);
        designer.open(path);
        if (!ui::isLarge(designer.document()))
            qFatal("The machine counts as small");
        return path;
    }

    static void typeNameAndGoOn(Designer& designer, const QString& name) {
        designer.clickOn(designer.control("Name"));
        designer.press(Qt::CTRL | Qt::Key_A);
        designer.type(name);
        // QTest would run the event loop, in which the edit might be done.
        QKeyEvent enter(QEvent::KeyPress, Qt::Key_Return, {});
        QCoreApplication::sendEvent(QApplication::focusWidget(), &enter);
        QVERIFY(designer.window.document().slowEdits().isBusy());
    }

private slots:
    void workThatIsDoneWhileAFileIsReadIsAskedAbout() {
        Designer designer;
        designer.window.files().open(write(designer, 20'000));
        QVERIFY(designer.window.files().isReading());
        designer.window.document().editMachine("Edit", [](Machine& machine) { machine.note = "Precious"; });
        QVERIFY(designer.answer([] {}, "Cancel").contains("Save the changes"));
        designer.settle();
        QCOMPARE(designer.machine().note, "Precious");
    }

    void aNewDocumentEndsTheReading() {
        Designer designer;
        designer.window.files().open(write(designer, 20'000));
        QTest::keyClick(designer.window.windowHandle(), Qt::Key_N, Qt::ControlModifier);
        QVERIFY(!designer.window.files().isReading());
        designer.settle();
        QVERIFY(stateNames(designer.machine()).isEmpty());
    }

    void savingWaitsForARename() {
        Designer designer;
        const QString path = openLarge(designer);
        designer.pick("S700");
        typeNameAndGoOn(designer, "Camp");
        designer.press(Qt::CTRL | Qt::Key_S);
        QCOMPARE(readDocument(readFile(path)).machines[0].transitions[0].when, "not inState(\"Camp\")");
    }

    void aRenameKeepsWhatIsEditedMeanwhile() {
        Designer designer;
        openLarge(designer);
        designer.pick("S700");
        typeNameAndGoOn(designer, "Camp");
        designer.window.document().editMachine("Edit", [](Machine& machine) { machine.note = "Meanwhile"; });
        designer.settle();
        QCOMPARE(designer.machine().note, "Meanwhile");
        QCOMPARE(designer.machine().transitions[0].when, "not inState(\"Camp\")");
        typeNameAndGoOn(designer, "S3");
        designer.settle();
        QCOMPARE(designer.message(), "The name “S3” is taken.");
    }

    void deletingStillAsks() {
        Designer designer;
        openLarge(designer);
        designer.pick("S700");
        designer.control("Outline").setFocus();
        QVERIFY(designer.answer([&] { designer.press(Qt::Key_Delete); }, "Cancel").contains("still used"));
        QVERIFY(findState(designer.machine(), "S700") != noId);
        designer.answer([&] { designer.press(Qt::Key_Delete); }, "Delete");
        designer.settle();
        QCOMPARE(findState(designer.machine(), "S700"), noId);
    }

    void aPasteIsOneStep() {
        Designer designer;
        openLarge(designer);
        const Document before = designer.document();
        QApplication::clipboard()->setText(QString::fromUtf8(writeDocument(chain(1000))));
        designer.diagram().setFocus();
        designer.press(Qt::CTRL | Qt::Key_V);
        QCOMPARE(stateNames(designer.machine()).size(), 2000);
        QCOMPARE(designer.window.document().selection().items.size(), 1000);
        designer.press(Qt::CTRL | Qt::Key_Z);
        QVERIFY(designer.document() == before);
    }

    void theOutlineOpensRangesAndFindsTheSelection() {
        Designer designer;
        openLarge(designer);
        auto& outline = designer.the<QTreeWidget>("Outline");
        const auto row = [&](const QString& text) { return outline.findItems(text, Qt::MatchRecursive).value(0); };
        QVERIFY(row("S51 … S100") && !row("S60"));
        designer.clickOn(*outline.viewport(), outline.visualItemRect(row("S51 … S100")).center());
        designer.press(Qt::Key_Right);
        QVERIFY(row("S60") && row("S51 … S100")->isExpanded());
        designer.diagram().setFocus();
        designer.window.document().selectItems({{Part::State, findState(designer.machine(), "S777")}});
        QVERIFY(row("S777") && row("S777")->isSelected() && row("S777")->parent()->isExpanded());
        QVERIFY(row("S60"));
    }

    void aStateWithoutAPlaceIsPinnedByALaterEdit() {
        Designer designer;
        openLarge(designer);
        ui::OpenDocument& document = designer.window.document();
        document.editMachine("Add", [](Machine& machine) { addState(machine, rootState, "Loose"); });
        designer.settle();
        const QRectF drawn = designer.box("Loose");
        designer.waitUntil([&] {
            document.editMachine("Edit", [](Machine& machine) { machine.note += '.'; });
            QTest::qWait(500);
            return designer.machine().diagram.placements[findState(designer.machine(), "Loose")].position.has_value();
        });
        designer.settle();
        QCOMPARE(designer.box("Loose"), drawn);
    }

    void expressionsKnowTheStatesAsTheyAreNow() {
        Designer designer;
        openLarge(designer);
        ui::OpenDocument& document = designer.window.document();
        const auto knows = [&](const QString& state) {
            return document.contextOf({{Part::Transition, 0}, Field::When}).scope()->stateNamed(state) != noId;
        };
        QVERIFY(knows("S5") && !knows("Camp"));
        document.editMachine("Rename", [](Machine& machine) { machine.states.edit(5).name = "Camp"; });
        QVERIFY(!knows("S5") && knows("Camp"));
        document.editMachine("Add", [](Machine& machine) { addState(machine, rootState, "Camp"); });
        QVERIFY(knows("Camp"));
        document.history().undo();
        QVERIFY(knows("Camp"));
        document.history().undo();
        QVERIFY(knows("S5") && !knows("Camp"));
    }

    void theCodeViewFollowsEdits() {
        Designer designer;
        designer.open(write(designer, 3000));
        designer.showPanel("Code");
        const auto& view = designer.the<QPlainTextEdit>("Code");
        for (const char* name : {"First", "Second"}) {
            designer.window.document().editMachine("Rename",
                                                   [=](Machine& machine) { machine.states.edit(1500).name = name; });
            const QString code = QString::fromUtf8(exportAs("lua", designer.document(), 0, 0).bytes);
            QVERIFY(code.size() > 400'000);
            designer.waitUntil([&] { return view.toPlainText() == code; });
        }
    }
};

SANDTABLE_TEST(LargeMachinesTest)
#include "large_machines_test.moc"
