#include "app/designer.h"
#include "panels/overview/code_view.h"
#include "support/test.h"

#include <QSignalSpy>

using namespace sandtable;
using test::Designer;
using ui::Section;

/// What the document announces, and which views then do any work.
class ChangesTest : public QObject {
    Q_OBJECT

    /// Does an edit, and names what was redone at once.
    static QString workAfter(Designer& designer, const std::function<void()>& edit) {
        designer.settle();
        ui::OpenDocument& document = designer.window.document();
        QStringList work;
        const auto* arrows = designer.diagram().figure().arrows.data();
        const auto setup = designer.window.playback().recording()->recipe().setup;
        const QObject listener;
        connect(&document, &ui::OpenDocument::changed, &listener, [&] {
            if (designer.diagram().figure().arrows.data() != arrows)
                work << "diagram";
            if (designer.window.checker().isBusy())
                work << "checks";
            if (designer.window.playback().recording()->recipe().setup != setup)
                work << "run";
        });
        const Document before = document.value();
        edit();
        return document.value() == before ? "no edit" : work.join(' ');
    }

    static void moveAttack(Designer& designer) {
        designer.drag(designer.diagram(), designer.middle("Attack"), designer.middle("Attack") + QPointF(0, 60));
    }

    static void editDocument(Designer& designer, const std::function<void(Document&)>& change) {
        designer.window.document().edit("Edit", [&](Document& document, ui::Selection&) { change(document); });
    }

private slots:
    void anEditAndItsUndoNameTheSameSections() {
        Designer designer("Monster");
        designer.settle();
        QList<ui::Changes> heard;
        const QObject listener;
        connect(&designer.window.document(), &ui::OpenDocument::changed, &listener,
                [&](ui::Changes changes) { heard << changes; });
        moveAttack(designer);
        designer.press(Qt::CTRL | Qt::Key_Z);
        designer.select("Attack");
        designer.fill("Note", "Bites");
        designer.window.document().selectScenario(0);
        designer.fill("Seconds", "7");
        const ui::Changes moved = Section::Diagrams | Section::CurrentDiagram;
        QCOMPARE(heard, (QList{moved, moved, Section::Logic | Section::CurrentLogic,
                               Section::Scenarios | Section::CurrentScenario}));
    }

    void viewsRedoOnlyWhatConcernsThem() {
        Designer designer("Monster");
        QCOMPARE(workAfter(designer, [&] { moveAttack(designer); }), "diagram");
        designer.select("Attack");
        QCOMPARE(workAfter(designer, [&] { designer.fill("Note", "Bites"); }), "diagram checks run");
        designer.window.document().selectScenario(0);
        QCOMPARE(workAfter(designer, [&] { designer.fill("Seconds", "7"); }), "checks run");
        const auto after = [&](const std::function<void(Document&)>& change) {
            return workAfter(designer, [&] { editDocument(designer, change); });
        };
        QCOMPARE(after([](Document& document) { document.kinds[0].speed += 1; }), "checks run");
        QCOMPARE(after([](Document& document) { document.sweeps << Sweep{.name = "More"}; }), "");
        QCOMPARE(after([](Document& document) {
                     document.scenarios << Scenario{.id = 1, .name = "More", .map = {.rows = {"."}}};
                 }),
                 "checks");
    }

    void codeIsMadeAgainOnlyForWhatIsInIt() {
        Designer designer("Monster");
        designer.showPanel("Code");
        const QSignalSpy made(designer.window.findChild<ui::CodeView*>(), &ui::CodeView::changed);
        const auto remakes = [&](const std::function<void(Document&)>& change) {
            const qsizetype before = made.size();
            editDocument(designer, change);
            return made.size() > before;
        };
        QVERIFY(!remakes([](Document& document) { document.tests << ScenarioTest{.name = "More"}; }));
        QVERIFY(remakes([](Document& document) { document.machines[0].interval = 2; }));
    }

    void theDiagramFollowsAnotherMachineInTheSamePlace() {
        Designer designer("Monster");
        editDocument(designer, [](Document& document) { document.machines.prepend(ui::newMachine(document)); });
        QVERIFY(designer.diagram().figure().arrows.empty());
        designer.press(Qt::CTRL | Qt::Key_Z);
        QVERIFY(!designer.diagram().figure().arrows.empty());
    }
};

SANDTABLE_TEST(ChangesTest)
#include "changes_test.moc"
