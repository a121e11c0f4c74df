#include "../formats/failure.h"
#include "described.h"
#include "expr/syntax.h"
#include "formats/scxml/scxml.h"
#include "support/files.h"
#include "support/random_machine.h"
#include "support/test.h"

using namespace sandtable;
using namespace sandtable::test;

class ScxmlTest : public QObject {
    Q_OBJECT

    static Imported import(const QByteArray& body) {
        return readScxml("<scxml xmlns='http://www.w3.org/2005/07/scxml' xmlns:qt='urn:qt'>\n" + body + "</scxml>",
                         "M");
    }
    static Machine read(const QByteArray& body) { return import(body).document.machines.first(); }
    static Machine back(const QByteArray& bytes) { return readScxml(bytes, "M").document.machines.first(); }

private slots:
    void contentBecomesStatements() {
        const Imported imported = import(
            "<datamodel><data id='n' expr='-2'/></datamodel><state id='A'><onentry><assign location='n' expr='n + 1'/>"
            "<raise event='r'/><send id='t' event='tick' delay='250ms'/><script>n++; Shout(n)</script></onentry>"
            "<transition event='a b.*' cond=\"n === 3 &amp;&amp; In('A')\" target='A'><cancel sendid='t'/></transition></state>");
        const Machine& machine = imported.document.machines.first();
        QCOMPARE(machine.rules, RuleSet::Scxml);
        QCOMPARE(machine.states[1].enter,
                 (QStringList{"n = n + 1", R"(send("r"))", R"(send("tick") after 0.25)", "n = n + 1", "Shout(n)"}));
        QCOMPARE(transitionsOf(machine),
                 QStringList{R"(A -> A: on a b.* when n == 3 && inState('A') / cancel send("tick"))"});
        QCOMPARE(imported.notices, QStringList());
        QCOMPARE(errorsOf(machine), "");
    }

    void foreignScriptIsKeptAndListed() {
        const Imported imported =
            import("<state id='A'>\n<onentry><script>for (;;) {}</script></onentry>\n<invoke src='x'/>\n"
                   "<transition cond='_event.data[0]' target='A'/></state>");
        const Machine& machine = imported.document.machines.first();
        QCOMPARE(machine.states[1].note, "for (;;) {}\n<invoke src=\"x\"/>\nScript1: _event.data[0]");
        QCOMPARE(imported.notices.size(), 3);
        QVERIFY(imported.notices[1].startsWith("Line 4:"));
        QCOMPARE(transitionsOf(machine), QStringList{"A -> A: Script1"});
        QCOMPARE(errorsOf(machine), "");
    }

    void geometryIsKept() {
        const Machine machine = read("<state id='A'><qt:editorinfo geometry='200;100;-60;-50;160;100'/></state>");
        QCOMPARE(machine.diagram.placements[1].position, QPointF(220, 100));
    }

    void aRepeatedIdMeansTheNearestState() {
        const Machine machine =
            read("<state id='P'><state id='A'><transition target='F'/></state><final id='F'/></state>"
                 "<state id='Q'><state id='B'><transition target='F'/></state><final id='F'/></state>");
        QCOMPARE(transitionsOf(machine), (QStringList{"A -> F:", "B -> F_2:"}));
    }

    void refusals() {
        QVERIFY(failureOf([] { read("<state id='A'>\n"); }).contains("3: This is not valid XML"));
        QVERIFY(failureOf([] { read(""); }).contains("no states"));
        QVERIFY(failureOf([] { back("<svg/>"); }).contains("not SCXML"));
        QVERIFY(failureOf([] { back("<!DOCTYPE scxml [<!ENTITY a 'aa'>]><scxml>&a;</scxml>"); }).contains("entities"));
        QVERIFY(failureOf([] { read(QByteArray("<state>").repeated(65)); }).contains("limit of 64"));
        QVERIFY(failureOf([] { read(QByteArray("<if>").repeated(100'000)); }).contains("limit of 200"));
        QVERIFY(failureOf([] { read(QByteArray("<state/>").repeated(20'001)); }).contains("limit of 20000"));
    }

    void exportsComeBack() {
        QList<Machine> machines = example("monster").machines + example("hero").machines;
        for (int seed = 0; seed < 30; ++seed)
            machines << randomMachine(seed);
        for (const Machine& machine : machines) {
            QCOMPARE(savedFormOf(back(writeScxml(machine).bytes)), savedFormOf(machine));
            QVERIFY(statesInside(standardPartOf(machine)).size() >= statesInside(machine).size());
        }
    }

    void anEditedExportIsReadAsEdited() {
        const Machine machine = machineFrom(R"("states": [{"name": "A", "transitions": [{"on": "e", "to": "A"}]}])");
        const Imported imported = readScxml(writeScxml(machine).bytes.replace("event=\"e\"", "event=\"f\""), "M");
        QCOMPARE(transitionsOf(imported.document.machines.first()), QStringList{"A -> A: on f"});
        QVERIFY(imported.notices.first().contains("changed after"));
    }

    void differencesOfGameRulesAreListed() {
        const QString notices = writeScxml(machineFrom(R"j("inputs": [{"name": "x"}], "states": [{"name": "A",
            "do": ["x()"], "transitions": [{"when": "x", "for": 1, "cooldown": 2, "to": "B"}]}, {"name": "B"}])j"))
                                    .notices.join('\n');
        for (const QString part :
             {"innermost transition first", "“do” of: A", "“for” in: A", "“cooldown” in: A", "must set: x"})
            QVERIFY2(notices.contains(part), qPrintable(part));
    }

    void textStaysText() {
        for (const QString text :
             {"a\"b'", "]]><x>", "--> &amp;", "x\ny", "\x01\x0b", "守卫 🙂", "\uffff", "1.2", ""}) {
            Machine machine;
            machine.name = machine.note = text;
            const StateId state = addState(machine, rootState, text + 's');
            machine.states.edit(state).enter = {"say(" + expr::quoted(text) + ')', text};
            addTransition(machine, {.source = state, .target = state, .on = text, .when = text});
            QCOMPARE(savedFormOf(back(writeScxml(machine).bytes)), savedFormOf(machine));
            QCOMPARE(allTransitions(standardPartOf(machine)).size(), 1);
        }
    }
};

SANDTABLE_TEST(ScxmlTest)
#include "scxml_test.moc"
