#include "app/debugger_steps.h"
#include "app/version_steps.h"
#include "panels/compare/behaviour_card.h"
#include "panels/compare/behaviour_view.h"
#include "support/test.h"

using namespace sandtable;
using test::Designer;
using test::labelText;
using test::monsterWith;

/// The half of the Compare panel that says whether the document behaves differently.
class BehavingDifferentlyTest : public QObject {
    Q_OBJECT

    static ui::BehaviourView& viewOf(Designer& designer) { return *designer.window.findChild<ui::BehaviourView*>(); }

    static void awaitVerdicts(Designer& designer) {
        designer.settle();
        designer.waitUntil([&] { return !viewOf(designer).isSearching(); });
        designer.settle();
    }

    static void compare(Designer& designer, const QByteArray& old, const QByteArray& fresh) {
        writeFile(designer.folder.filePath("old.sandtable"), old);
        writeFile(designer.folder.filePath("new.sandtable"), fresh);
        designer.open(designer.folder.filePath("new.sandtable"));
        designer.showPanel("Compare");
        designer.inDialog([&] { designer.clickButton("Another file…"); },
                          [&] { designer.type(designer.folder.filePath("old.sandtable") + '\n'); });
        awaitVerdicts(designer);
    }

    static qsizetype cards(Designer& designer) { return designer.window.findChildren<ui::BehaviourCard*>().size(); }

private slots:
    void itShowsWhereTheyPartAndPlaysIt() {
        Designer designer;
        compare(designer, monsterWith(), monsterWith({"OwnHealth < 25", "OwnHealth < 40"}));
        QCOMPARE(cards(designer), 1);
        QCOMPARE(labelText(designer, "Verdict on Monster"), "Monster: They part at think 2.");
        QCOMPARE(labelText(designer, "The old one"), "is in Attack; calls Strike()");
        QCOMPARE(labelText(designer, "The new one"), "is in Flee");
        QVERIFY(labelText(designer, "Think 1, at 0 s").contains("PlayerIsNear\u00a0=\u00a0true"));

        designer.clickButton("Show me");
        designer.waitUntil([&] { return designer.message().startsWith("Think 2 of 2, in Flee"); });
        QCOMPARE(designer.window.playback().live().active, (QSet{rootState, findState(designer.machine(), "Flee")}));
    }

    void anEventIsNotSaidToComeAgain() {
        const auto version = [](const QByteArray& target) {
            return QByteArray(
                       R"({'sandtable': 1, 'machines': [{'name': 'Door', 'events': [{'name': 'knock'}], 'states': [
                {'name': 'Shut', 'transitions': [{'on': 'knock', 'to': 'Ajar'}]},
                {'name': 'Ajar', 'transitions': [{'to': 'TARGET'}]}, {'name': 'Open'}]}]})")
                .replace("TARGET", target)
                .replace('\'', '"');
        };
        Designer designer;
        compare(designer, version("Open"), version("Shut"));
        QStringList thinks;
        for (const QLabel* label : viewOf(designer).findChildren<QLabel*>())
            if (label->text().startsWith("Think"))
                thinks << label->text().section(": ", 1);
        QCOMPARE(thinks, (QStringList{"event knock", "no event, and nothing else changes"}));
    }

    void showMeGoesToTheMachineThatParts() {
        Designer designer;
        compare(designer, monsterWith(), monsterWith({"count(enemies(reach)) > 0", "count(enemies(reach)) > 1"}));
        QCOMPARE(designer.machine().name, "Monster");
        designer.clickButton("Show me");
        designer.waitUntil([&] { return designer.message().startsWith("Think 1 of 1, in Explore"); });
        QCOMPARE(designer.machine().name, "Player");
    }

    void itFollowsTheEdits() {
        Designer designer;
        compare(designer, monsterWith(),
                monsterWith({"OwnHealth < 25", "not (OwnHealth >= 25)", "\"speed\": 3.2", "\"speed\": 4"}));
        QCOMPARE(labelText(designer, "Verdict on Monster"),
                 "Monster: They behave alike: proved for runs of any length.");
        QCOMPARE(labelText(designer, "Note on the verdicts"), "Not compared: the changes to kinds.");

        const QPointF flee = designer.middle("Flee");
        designer.drag(designer.diagram(), flee, flee + QPointF(30, 30));
        QVERIFY(!viewOf(designer).isSearching());

        designer.clickButton("Take back all");
        awaitVerdicts(designer);
        QCOMPARE(cards(designer), 0);
        QVERIFY(labelText(designer, "Note on the verdicts").startsWith("No. Each machine"));

        designer.window.document().editMachine(
            "Break", [](Machine& machine) { machine.transitions.edit(allTransitions(machine).first()).when = "<b>"; });
        awaitVerdicts(designer);
        QVERIFY(labelText(designer, "Remarks on Monster").startsWith("The new version has an error"));

        designer.press(Qt::CTRL | Qt::Key_Z);
        designer.clickButton("End");
        QVERIFY(!viewOf(designer).isSearching());
        QCOMPARE(cards(designer), 0);
    }
};

SANDTABLE_TEST(BehavingDifferentlyTest)
#include "behaving_differently_test.moc"
