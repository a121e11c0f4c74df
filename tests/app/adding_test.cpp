#include "app/menu_steps.h"
#include "support/test.h"

using namespace sandtable;
using test::Designer;

/// The short ways to what a new document soon needs.
class AddingTest : public QObject {
    Q_OBJECT

private slots:
    void theAddMenuFitsBelowTheMenuBarOfALaptop() {
        Designer designer;
        int height = 0;
        for (const QAction* menu : designer.window.menuBar()->actions())
            if (menu->iconText() == "Add")
                for (QAction* entry : menu->menu()->actions())
                    height += menu->menu()->actionGeometry(entry).height();
        QVERIFY2(height > 0 && height <= 660, qPrintable(QString::number(height)));
    }

    void aReactionNeedsNoTarget() {
        Designer designer;
        designer.menu("Add", "Reaction");
        designer.type("health < 5\n");
        designer.set({{"Do", "stop()"}});
        designer.addState("Idle", designer.diagram().toScene({60, 60}));
        designer.contextMenu(designer.middle("Idle"), {"Reaction"});
        designer.type("every 2 s when health > 9\n");
        QCOMPARE(designer.transitions(), (QStringList{"Any state → : health < 5", "Idle → : health > 9"}));
        QCOMPARE(designer.machine().transitions[allTransitions(designer.machine())[0]].actions, QStringList{"stop()"});
        QCOMPARE(designer.machine().transitions[allTransitions(designer.machine())[1]].every, "2");

        inMenuBar(designer, Qt::Key_A, {"Special state", "Final state"});
        designer.type("End\n");
        designer.menu("Add", "Reaction");
        QCOMPARE(designer.message(), "Select the state, rule or step that is to react.");
        QCOMPARE(designer.transitions().size(), 2);
    }

    void aMachineForThisScenarioComesAlone() {
        for (const QString example : {"Monster", "Platformer"}) {
            Designer designer(example);
            const Document before = designer.document();
            designer.menu("Add", "Machine for this scenario");
            designer.type("Bat\n");
            QCOMPARE(designer.machine().name, "Bat");
            QCOMPARE(designer.machine().controls, designer.scenario().hasMap() ? Controls::Unit : Controls::Nothing);
            Document rest = designer.document();
            rest.machines.removeLast();
            QCOMPARE(rest, before);
        }
    }
};

SANDTABLE_TEST(AddingTest)
#include "adding_test.moc"
