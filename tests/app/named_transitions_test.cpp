#include "app/debugger_steps.h"
#include "codegen/generate.h"
#include "compiler/logic_hash.h"
#include "formats/dot/dot.h"
#include "formats/mermaid/mermaid.h"
#include "formats/scxml/scxml.h"
#include "formats/tables/transition_table.h"
#include "panels/debug/why_list.h"
#include "sim/hash.h"
#include "support/files.h"
#include "support/test.h"

#include <QTableView>

using namespace sandtable;
using test::Designer;

class NamedTransitionsTest : public QObject {
    Q_OBJECT

    static void nameTheFlight(Designer& designer) {
        clickArrow(designer, "OwnHealth < 25");
        designer.set({{"Name", "Badly hurt"}, {"Note", "Cowards live longer"}});
    }

    static Transition flightOf(const Machine& machine) {
        return machine.transitions[machine.states[findState(machine, "Attack")].transitions.first()];
    }

    static QString shownCell(Designer& designer, int row, int column) {
        return designer.the<QTableView>("Transitions; the first wins").model()->index(row, column).data().toString();
    }

    static QStringList firstDetails(Designer& designer) {
        return designer.the<QListWidget>("Why").item(0)->data(ui::WhyList::detailsRole).toStringList();
    }

private slots:
    void theDebuggerSpeaksInTheDesignersWords() {
        Designer designer("Monster");
        nameTheFlight(designer);
        designer.press(Qt::Key_F9);
        playOn(designer);
        QCOMPARE(designer.message(), "Breakpoint: Monster fires Attack → Flee (Badly hurt)");
        QCOMPARE(reasons(designer).first(), "Flee fired: Badly hurt");
        QCOMPARE(firstDetails(designer), (QStringList{"Cowards live longer", "OwnHealth is 22, which is < 25"}));
        QStringList log;
        for (const debug::LogEntry& entry : designer.window.playback().run()->log())
            log << entry.text;
        QVERIFY(log.contains("Attack → Flee (Badly hurt)") && log.contains("Patrol → Attack"));
        designer.press(Qt::Key_F7);
        QCOMPARE(reasons(designer).first(), "Flee did not fire: it waits for “Badly hurt”");
        QCOMPARE(firstDetails(designer), (QStringList{"Cowards live longer", "OwnHealth is 35, needs < 25"}));
    }

    void theyChangeNoHash() {
        Designer designer("Monster");
        const auto hashes = [&] {
            designer.press(Qt::SHIFT | Qt::Key_F5);
            for (int change = 0; change < 3; ++change)
                nextChange(designer);
            const ui::Playback& playback = designer.window.playback();
            return sim::hashOf(playback.simulation()->world()) +
                   engine::LogicHash(*playback.followedProgram(), true).ofMachine();
        };
        const QString before = hashes();
        nameTheFlight(designer);
        QCOMPARE(hashes(), before);
    }

    void theyAreFoundAndListed() {
        Designer designer("Monster");
        nameTheFlight(designer);
        for (const QString text : {"badly", "cowards"}) {
            designer.pick("Attack");
            QCOMPARE(shownCell(designer, 0, 0), "Badly hurt");
            designer.select(text);
            QCOMPARE(designer.window.document().selection().idsOf(Part::Transition),
                     designer.state("Attack").transitions.first(1));
        }
    }

    void noRowOfAStatesListIsBlank() {
        Designer designer("Boss");
        designer.pick("Back off");
        QCOMPARE(shownCell(designer, 0, 0), "after 1.5 s");
        designer.fillCell("Transitions; the first wins", 0, 0, "after 2 s when health > 5");
        const Transition timed = designer.machine().transitions[designer.state("Back off").transitions.first()];
        QCOMPARE(timed.after + ", " + timed.when, "2, health > 5");
        designer.addRow("Transitions; the first wins");
        QCOMPARE(shownCell(designer, 1, 0) + ", " + shownCell(designer, 1, 1), "always, stay");
    }

    void typingInAStatesListKeepsTheNameAndTheActions() {
        Designer designer("Army");
        designer.pick("Defend");
        const auto first = [&] { return designer.machine().transitions[designer.state("Defend").transitions.first()]; };
        Transition wanted = first();
        wanted.when = "leaders > 2";
        designer.fillCell("Transitions; the first wins", 0, 0, wanted.when);
        QVERIFY(!wanted.name.isEmpty() && !wanted.actions.isEmpty() && first() == wanted);
    }

    void columnsAndTextWidthsAreSetInTheInspector() {
        Designer designer("Boss");
        designer.pick("Choose");
        designer.set({{"Columns", "2"}, {"Text width", "140"}, {"Columns", QString::number(mostColumns + 1)}});
        const Placement placement = designer.machine().diagram.placements[findState(designer.machine(), "Choose")];
        QCOMPARE(std::pair(placement.columns, placement.textWidth), std::pair(2, 140));
        designer.select("Below a third");
        designer.set({{"Text width", "90"}});
        QCOMPARE(designer.machine().diagram.routes[designer.state("Angry").transitions.first()].textWidth, 90);
    }

    void exportsCarryThemOrSayThatTheyDoNot() {
        Document document = test::example("monster");
        Machine& machine = document.machines.first();
        Transition& flight = machine.transitions.edit(machine.states[findState(machine, "Attack")].transitions.first());
        flight.name = "Badly \"hurt\"";
        flight.note = "First line\nos.exit()";
        for (const Imported& back :
             {readDot(QString::fromUtf8(writeDot(machine).bytes), {}), readScxml(writeScxml(machine).bytes, {})})
            QCOMPARE(flightOf(back.document.machines.first()).name + flightOf(back.document.machines.first()).note,
                     flight.name + flight.note);
        for (const Exported& exported : {writeMermaid(machine), writeTransitionTable(machine)})
            QVERIFY(exported.notices.contains(
                "The names and notes of transitions are left out: Attack → Flee (Badly \"hurt\")."));
        const QString code = codegen::generate("lua", document, 0).code;
        QVERIFY2(code.contains("\n-- Attack → Flee (Badly \"hurt\"): First line\n-- os.exit()\n"),
                 qPrintable(code.left(900)));
    }
};

SANDTABLE_TEST(NamedTransitionsTest)
#include "named_transitions_test.moc"
