#include "app/designer.h"
#include "base/files.h"
#include "formats/sandtable/document_file.h"
#include "render/dense_machines.h"
#include "support/shapes.h"
#include "support/test.h"

#include <QLabel>
#include <QPlainTextEdit>
#include <QTreeWidget>

using namespace sandtable;
using test::Designer;

/// Machines with more transitions than are drawn, and documents with more of other things than are worked on at once.
class DenseMachinesTest : public QObject {
    Q_OBJECT

    /// A, B and C lead to each other, and Inner, in Group, to A. Busy has the rest of the transitions, which lead to C.
    static Document withTransitions(int count) {
        Machine machine = blankDocumentWithoutMap().machines.first();
        for (const char* name : {"A", "B", "C", "Busy", "Group"})
            addState(machine, rootState, name);
        const StateId inner = addState(machine, findState(machine, "Group"), "Inner");
        for (const auto& [from, to] : {std::pair(1, 2), {1, 3}, {2, 3}, {3, 1}, {inner, 1}})
            addTransition(machine, {.source = from, .target = to, .after = "1"});
        while (machine.transitions.end() < count)
            addTransition(machine, {.source = 4, .target = 3, .after = "2"});
        return {.machines = {machine}};
    }

    static void open(Designer& designer, const Document& document) {
        const QString path = designer.folder.filePath("dense.sandtable");
        writeFile(path, writeDocument(document));
        designer.open(path);
    }

    static void openDense(Designer& designer) { open(designer, withTransitions(render::mostDrawnTransitions + 1)); }

    static QStringList arrowsOf(Designer& designer) {
        QStringList arrows;
        for (const render::ArrowShape& arrow : designer.diagram().figure().arrows)
            arrows << displayName(designer.machine(), arrow.from) + " → " + displayName(designer.machine(), arrow.to);
        return arrows;
    }

    static QString cardOf(Designer& designer) { return designer.the<QLabel>("Left out").text(); }

private slots:
    void onlyTheSelectionsArrowsAreDrawnAndTheyCanBeEdited() {
        Designer designer;
        openDense(designer);
        ui::DiagramView& diagram = designer.diagram();
        QVERIFY(!render::needsLayout(designer.machine()) && !designer.window.isWindowModified());
        QVERIFY(cardOf(designer).contains("50,001 transitions") && cardOf(designer).contains("Select a state"));
        QCOMPARE(arrowsOf(designer), QStringList());

        const QRectF box = designer.box("B");
        designer.click(diagram, designer.middle("A"));
        QCOMPARE(arrowsOf(designer), (QStringList{"A → B", "A → C"}));
        QCOMPARE(designer.box("B"), box);
        designer.doubleClick(diagram, designer.arrow(0).label.center());
        designer.type("after 7 s\n");
        QCOMPARE(designer.machine().transitions[0].after, "7");
        designer.drag(diagram, designer.arrow(0).path.last(), designer.middle("Busy"));
        QCOMPARE(arrowsOf(designer), (QStringList{"A → Busy", "A → C"}));
        // Taking the arrow out of the selection takes it from under the pointer.
        designer.click(diagram, designer.arrow(0).label.center(), Qt::ControlModifier);
        QCOMPARE(arrowsOf(designer), QStringList());

        designer.drag(diagram, designer.edge("B"), designer.middle("A"));
        designer.type("after 3 s\n");
        QCOMPARE(arrowsOf(designer), (QStringList{"B → C", "B → A"}));

        designer.click(diagram, designer.middle("Busy"));
        QCOMPARE(arrowsOf(designer).size(), 1000);
        QVERIFY(cardOf(designer).contains("first 1,000"));

        designer.showPanel("Table");
        designer.fillCell("Transitions", 40'000, 2, "A");
        designer.showPanel("Diagram");
        QCOMPARE(arrowsOf(designer).last(), "Busy → A");
        QCOMPARE(diagram.figure().arrows.back().priority, 40'000 - 5 + 1);

        designer.showPanel("Code");
        QVERIFY(designer.the<QPlainTextEdit>("Notices").toPlainText().contains("Export… writes it"));
        designer.showPanel("Diagram");

        designer.pick("Group");
        diagram.enterSelected();
        designer.settle();
        designer.click(diagram, designer.middle("Inner"));
        QCOMPARE(arrowsOf(designer), QStringList{"Inner → A"});
        QVERIFY(designer.arrow(0).leavesView);
    }

    void theArrowsComeBackWithFewerTransitions() {
        Designer designer;
        openDense(designer);
        designer.click(designer.diagram(), designer.middle("Busy"));
        designer.press(Qt::Key_Delete);
        QCOMPARE(arrowsOf(designer).size(), 5);
        QVERIFY(std::ranges::none_of(designer.diagram().findChildren<QLabel*>(), &QWidget::isVisible));
        QVERIFY(designer.window.playback().run());
        designer.press(Qt::CTRL | Qt::Key_Z);
        QVERIFY(cardOf(designer).contains("50,001"));
        QVERIFY(!arrowsOf(designer).contains("A → B"));
    }

    void theRunIsPreparedWhenItIsStarted() {
        Designer designer;
        openDense(designer);
        QVERIFY(!designer.window.playback().run());
        designer.press(Qt::Key_F5);
        designer.waitUntil([&] { return designer.window.playback().hasBegun() && designer.active() == "B"; });
    }

    void aRunWithItsOwnSeedOutlastsAnEdit() {
        Designer designer;
        openDense(designer);
        ui::Playback& playback = designer.window.playback();
        playback.open(ui::RunMoment{.seed = 77});
        designer.waitUntil([&] { return playback.run() && !playback.isWorking(); });
        designer.addState("D", designer.diagram().figure().bounds.bottomRight() + QPointF(-20, 60));
        designer.waitUntil([&] { return !playback.isWorking(); });
        QVERIFY(findState(designer.machine(), "D") != noId && playback.recording());
        QCOMPARE(playback.recording()->recipe().seed, 77);
    }

    void aRunOfVeryLargeAgentsWaitsToBeStarted() {
        Document document = test::shapes::crowd(1000);
        for (int variable = 0; variable < 6300; ++variable)
            document.machines[0].variables << Declaration{.name = 'v' + QString::number(variable), .value = 0.0};
        Designer designer;
        open(designer, document);
        QVERIFY(designer.window.playback().waitsToBeAsked() && designer.window.playback().errors().empty());
        QVERIFY(std::ranges::any_of(designer.window.findChildren<QLabel*>(), [](const QLabel* label) {
            return label->isVisible() && label->text() == ui::Playback::howToPrepare();
        }));
        designer.press(Qt::Key_F5);
        designer.waitUntil([&] { return designer.window.playback().hasBegun(); });
    }

    void problemsThatAreNotKeptAreCounted() {
        Document document = withTransitions(51'000);
        for (TransitionId id = 5; id < 51'000; ++id)
            document.machines[0].transitions.edit(id) = {.source = 4, .unknownTarget = "Nowhere"};
        document.machines << document.machines.at(0);
        document.machines[1].id += 1;
        document.machines[1].name = "Other";
        Designer designer;
        designer.window.document().reset(document);
        designer.settle();
        const ui::Checker& checker = designer.window.checker();
        QVERIFY(checker.problems().size() == 100'000 && checker.problemCount() >= 2 * 50'995);
        designer.showPanel(QString("Problems (%1)").arg(checker.problemCount()));
        QCOMPARE(designer.the<QTreeWidget>("Problems").topLevelItem(1000)->text(1),
                 QString("… and %1 more").arg(checker.problemCount() - 1000));
    }

    void eachOfManyMachinesIsLaidOutWhenItIsShown() {
        Designer designer;
        open(designer, test::shapes::machines(400));
        QVERIFY(!render::needsLayout(designer.machine()) && render::needsLayout(designer.document().machines[399]));
        designer.select("M399");
        QCOMPARE(designer.machine().name, "M399");
        QVERIFY(!render::needsLayout(designer.machine()) && !designer.window.isWindowModified());
    }

    void anEditMeanwhileOnlyDelaysThatLayout() {
        Designer designer;
        open(designer, test::shapes::machines(400));
        ui::OpenDocument& document = designer.window.document();
        document.selectMachine(200);
        document.edit("Note", [](Document& edited, ui::Selection&) { edited.machines[0].note = "Edited"; });
        designer.waitUntil([&] { return !render::needsLayout(designer.machine()); });
        QCOMPARE(designer.document().machines[0].note, "Edited");
    }
};

SANDTABLE_TEST(DenseMachinesTest)
#include "dense_machines_test.moc"
