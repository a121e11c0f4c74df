#include "app/menu_steps.h"
#include "base/lists.h"
#include "support/test.h"

#include <QClipboard>
#include <QTreeView>

using namespace sandtable;
using test::Designer;

namespace {

Document smallDocument() {
    Document document = blankDocument();
    Machine& machine = document.machines.first();
    machine.name = "Brain";
    const StateId idle = addState(machine, rootState, "Idle");
    const StateId hunt = addState(machine, rootState, "Hunt");
    const StateId choose = addState(machine, rootState, "Choose", StateKind::Priority);
    machine.states.edit(addState(machine, choose, "Flee")).rule.when = "Seen";
    addState(machine, choose, "Wait");
    addTransition(machine, {.source = idle, .target = hunt, .when = "Seen"});
    addTransition(machine, {.source = hunt, .target = choose, .after = "2"});
    machine.inputs << Declaration{.name = "Seen", .type = expr::Base::Bool};
    document.functions << FunctionDefinition{.name = "Shared", .value = "true"};
    document.scenarios.first().name = "Yard";
    document.scenarios.first().pieces = {{.id = 1, .name = "Well", .type = PieceType::Place, .at = {3.5, 3.5}}};
    return document;
}

} // namespace

class OutlineMenuTest : public QObject {
    Q_OBJECT

private slots:
    void eachRowOffersWhatAppliesToIt() {
        Designer designer;
        designer.window.document().reset(smallDocument());
        designer.settle();
        const QStringList ofState = menuOfRow(designer, "Hunt");
        for (const QString entry : {"Add inside", "Cut", "Copy", "Paste", "Duplicate", "Delete", "Rename", "Find uses",
                                    "Make initial", "Breakpoint"})
            QVERIFY2(ofState.contains(entry), qPrintable(entry));
        QCOMPARE(menuOfRow(designer, "Seen").join(", "), "Add: Input, Duplicate, Delete, Rename, Find uses");
        QCOMPARE(menuOfRow(designer, "Inputs").join(", "), "Add: Input");
        QCOMPARE(menuOfRow(designer, "Brain").join(", "), "Add, Paste, Duplicate, Delete, Rename, Find uses");
        QCOMPARE(menuOfRow(designer, "Well").join(", "), "Cut, Copy, Paste, Duplicate, Delete, Rename, Find uses");
        QCOMPARE(menuOfRow(designer, "Yard").join(", "), "Add a scenario, Paste, Duplicate, Delete, Rename, Find uses");
    }

    void theEntriesActOnTheRowThatWasClicked() {
        Designer designer;
        designer.window.document().reset(smallDocument());
        designer.settle();
        menuOfRow(designer, "Hunt", {"Make initial"});
        QCOMPARE(initialChild(designer.machine(), rootState), findState(designer.machine(), "Hunt"));
        menuOfRow(designer, "Idle", {"Breakpoint"});
        QCOMPARE(designer.window.playback().breakpoints().value(0).id, findState(designer.machine(), "Idle"));
        menuOfRow(designer, "Idle", {"Add inside", "State"});
        designer.type("Doze\n");
        QCOMPARE(designer.state("Doze").parent, findState(designer.machine(), "Idle"));
        menuOfRow(designer, "Inputs", {"Add: Input"});
        designer.type("Heard\n");
        QCOMPARE(namesOf(designer.machine().inputs), (QStringList{"Seen", "Heard"}));
        menuOfRow(designer, "Hunt", {"Copy"});
        menuOfRow(designer, "Doze", {"Paste"});
        QCOMPARE(designer.state("Hunt 2").parent, findState(designer.machine(), "Idle"));
        menuOfRow(designer, "Well", {"Cut"});
        QVERIFY(designer.scenario().pieces.isEmpty());
        menuOfRow(designer, "Yard", {"Paste"});
        QCOMPARE(namesOf(designer.scenario().pieces), QStringList{"Well"});
    }

    void duplicatedStatesKeepTheirArrowsAndStandApart() {
        Designer designer;
        designer.window.document().reset(smallDocument());
        designer.settle();
        QGuiApplication::clipboard()->setText("kept");
        const Document before = designer.document();
        clickRow(designer, "Idle");
        clickRow(designer, "Hunt", Qt::ControlModifier);
        designer.press(Qt::CTRL | Qt::Key_D);
        QCOMPARE(designer.transitions(),
                 (QStringList{"Idle → Hunt: Seen", "Hunt → Choose: ", "Idle 2 → Hunt 2: Seen"}));
        QCOMPARE(designer.window.document().selection().idsOf(Part::State),
                 (QList{findState(designer.machine(), "Idle 2"), findState(designer.machine(), "Hunt 2")}));
        for (const QString copy : {"Idle 2", "Hunt 2"})
            for (const QString original : {"Idle", "Hunt", "Choose"})
                QVERIFY(!designer.box(copy).intersects(designer.box(original)));
        QCOMPARE(QGuiApplication::clipboard()->text(), "kept");
        designer.press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(designer.document(), before);

        clickRow(designer, "Flee");
        designer.press(Qt::CTRL | Qt::Key_D);
        QCOMPARE(stateNames(designer.machine()).mid(3), (QStringList{"Flee", "Flee 2", "Wait"}));
        QCOMPARE(designer.state("Flee 2").rule.when, "Seen");
    }

    void everythingElseIsDuplicatedToo() {
        Designer designer;
        designer.window.document().reset(smallDocument());
        designer.settle();
        for (const QString row : {"Seen", "Shared", "Well", "Brain", "Yard"}) {
            clickRow(designer, row);
            designer.press(Qt::CTRL | Qt::Key_D);
        }
        QCOMPARE(namesOf(designer.document().machines), (QStringList{"Brain", "Brain 2"}));
        QCOMPARE(namesOf(designer.document().scenarios), (QStringList{"Yard", "Yard 2"}));
        QCOMPARE(namesOf(designer.document().functions), (QStringList{"Shared", "Shared2"}));
        QCOMPARE(namesOf(designer.machine().inputs), (QStringList{"Seen", "Seen2"}));
        QCOMPARE(designer.piece("Well 2").at, QPointF(4.5, 3.5));
    }
};

SANDTABLE_TEST(OutlineMenuTest)
#include "outline_menu_test.moc"
