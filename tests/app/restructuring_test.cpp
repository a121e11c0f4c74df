#include "app/designer.h"
#include "base/limits.h"
#include "support/files.h"
#include "support/test.h"

#include <QLabel>
#include <QTreeWidget>

using namespace sandtable;
using test::Designer;

/// Edits that reach further than what is selected: they follow every use, ask first, or are refused.
class RestructuringTest : public QObject {
    Q_OBJECT

    static void open(Designer& designer, const QString& file) { designer.open(test::sourcePath("tests/data/" + file)); }

    static QStringList listedUses(Designer& designer) {
        const auto& list = designer.the<QTreeWidget>("Uses");
        QStringList rows;
        for (int row = 0; row < list.topLevelItemCount(); ++row)
            rows << list.topLevelItem(row)->text(0) + ": " + list.topLevelItem(row)->text(1);
        return rows;
    }

private slots:
    void ungroupingSaysFirstWhatItWouldLose() {
        Designer designer;
        open(designer, "faults/ungroup.sandtable");
        const Document before = designer.document();
        designer.click(designer.diagram(), designer.middle("Combat"));
        const auto ungroup = [&] { designer.press(Qt::CTRL | Qt::SHIFT | Qt::Key_G); };
        designer.inDialog(ungroup, [&] { designer.press(Qt::Key_Return); });
        QVERIFY(designer.document() == before);

        const QString asked = designer.answer(ungroup, "Ungroup");
        for (const char* loss : {"Draw()", "Aim()", "Sheathe()", "note", "after 1 s"})
            QVERIFY2(asked.contains(loss), qPrintable(asked));
        QCOMPARE(stateNames(designer.machine()), (QStringList{"A", "B", "Rest"}));
        designer.press(Qt::CTRL | Qt::Key_Z);
        QVERIFY(designer.document() == before);
    }

    void aSharedVariableIsRenamedEverywhereAndEventsAreNotMerged() {
        Designer designer;
        open(designer, "faults/rename-shared.sandtable");
        designer.select("alarm");
        designer.fill("Name", "alert");
        for (const Machine& machine : designer.document().machines)
            QCOMPARE(machine.variables[0].name, "alert");
        QVERIFY(!designer.saved().contains("alarm"));

        const Document before = designer.document();
        designer.select("hit");
        designer.fill("Name", "dead");
        QVERIFY(designer.document() == before);
    }

    void usesAreListedFollowEditsAndLeadToTheirPlace() {
        Designer designer;
        open(designer, "faults/rename-shared.sandtable");
        designer.select("alarm");
        designer.menu("Edit", "Find uses");
        designer.settle();
        QCOMPARE(listedUses(designer),
                 (QStringList{"Scout, variable alarm: declared here", "Guard, variable alarm: declared here",
                              "Scout, Look → Done: do: alarm = true", "Guard, Sleep → Awake: when: alarm"}));
        auto& list = designer.the<QTreeWidget>("Uses");
        designer.clickOn(*list.viewport(), list.visualItemRect(list.topLevelItem(3)).center());
        QCOMPARE(designer.machine().name, "Guard");
        QCOMPARE(designer.machine().transitions[designer.window.document().selection().items.value(0).id].when,
                 "alarm");

        designer.menu("Edit", "Delete");
        designer.waitUntil([&] { return listedUses(designer).size() == 3; });
        QVERIFY(designer.the<QLabel>("What was found").text().contains("is used in one place"));
    }

    void deletingWhatIsUsedAsksFirst() {
        Designer designer;
        open(designer, "faults/rename-shared.sandtable");
        designer.select("alarm");
        const QString asked = designer.answer([&] { designer.menu("Edit", "Delete"); }, "Cancel");
        QVERIFY2(asked.contains("alarm = true"), qPrintable(asked));
        QCOMPARE(designer.machine().variables.size(), 1);
    }

    void anEditPastALimitIsRefused() {
        Designer designer;
        designer.addState("A", {0, 0});
        designer.window.document().editMachine("Nest", [](Machine& machine) {
            StateId parent = findState(machine, "A");
            for (int level = 2; level <= limits::stateLevels; ++level)
                parent = addState(machine, parent, QString("L%1").arg(level));
        });
        designer.settle();
        const Document before = designer.document();
        designer.select("L2");
        designer.menu("Diagram", "Group");
        QVERIFY2(designer.message().contains("deeper than the limit"), qPrintable(designer.message()));
        QVERIFY(designer.document() == before);
    }
};

SANDTABLE_TEST(RestructuringTest)
#include "restructuring_test.moc"
