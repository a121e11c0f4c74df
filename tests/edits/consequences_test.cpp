#include "base/lists.h"
#include "edits/named.h"
#include "edits/paste.h"
#include "edits/performing.h"
#include "edits/structure.h"
#include "edits/uses.h"
#include "support/files.h"
#include "support/test.h"

using namespace sandtable;
using edits::Sort;
using test::machineOf;
using test::perform;
using test::question;
using test::questionFor;

class ConsequencesTest : public QObject {
    Q_OBJECT

    static void row(const char* name, const QString& states, const char* command, const char* expected,
                    const char* keys = "") {
        QTest::newRow(name) << QString(keys) << states << command << expected;
    }

    static void addUngroupings() {
        const auto group = [](const char* keys, const char* others = "") {
            return QString("{'name': 'G', %1 'states': [{'name': 'A'}, {'name': 'B'}]}, {'name': 'Z' %2}")
                .arg(keys, others);
        };
        row("plain transitions", group("'transitions': [{'when': 'time > 1', 'to': 'Z'}],"), "ungroup G", "");
        row("for", group("'transitions': [{'when': 'true', 'for': 1, 'to': 'Z'}],"), "ungroup G", "counting afresh");
        row("timeInState", group("'transitions': [{'when': 'timeInState > 1', 'to': 'Z'}],"), "ungroup G",
            "counting afresh");
        row("cooldown", group("'transitions': [{'cooldown': 1, 'to': 'Z'}],"), "ungroup G", "one each in “A” and “B”");
        row("holding inside", group("'transitions': [{'to': 'B'}],"), "ungroup G", "does not fire while its target");
        row("holding outside", group(""), "ungroup G", "pull the machine back to “A”", "'transitions': [{'to': 'G'}],");
        row("inState", group("", ", 'transitions': [{'when': 'inState(`G`)'}]"), "ungroup G", "“G” is still used by M");
        row("its own inState", group("'transitions': [{'when': 'inState(`G`)'}],"), "ungroup G",
            "“G” is still used by M");
        row("parallel", group("'kind': 'parallel',"), "ungroup G",
            "“A” and “B” will no longer be active whenever “G” is");
        row("priority", group("'kind': 'priority',"), "ungroup G", "no longer compete");
        row("a region", "{'name': 'P', 'kind': 'parallel', 'states': [" + group("") + "]}", "ungroup G",
            "“A” and “B” will be active whenever “P” is");
        row("regions in a region",
            "{'name': 'P', 'kind': 'parallel', 'states': [" + group("'kind': 'parallel',") + "]}", "ungroup G", "");
        row("history around", "{'name': 'P', 'states': [" + group("") + ", {'name': 'H', 'kind': 'history'}]}",
            "ungroup G", "After leaving from “B”, the history “H” will go back to “B” instead of “A”.");
        row("final inside", "{'name': 'G', 'states': [{'name': 'A'}, {'name': 'F', 'kind': 'final'}]}", "ungroup G",
            "“F” will end the whole machine");
    }

    static void addOthers() {
        const QString three =
            "{'name': 'A', 'transitions': [{'when': 'time > 1', 'to': 'B'}]}, {'name': 'B'}, {'name': 'C'}";
        const auto beside = [&](const char* keys) {
            return three + ", {'name': 'P', " + keys + "'states': [{'name': 'X'}]}";
        };
        row("group", three, "group A C", "");
        row("group a final", three + ", {'name': 'F', 'kind': 'final'}", "group A F", "no longer end the machine");
        row("group rules", "{'name': 'P', 'kind': 'priority', 'states': [{'name': 'A'}, {'name': 'B'}, {'name': 'C'}]}",
            "group A B", "no longer compete among the rules of “P”");
        row("group regions",
            "{'name': 'P', 'kind': 'parallel', 'states': [{'name': 'A'}, {'name': 'B'}, {'name': 'C'}]}", "group A C",
            "another order: “A”, “C” and “B”");
        row("nest in a bare group", beside(""), "move B P", "");
        row("nest in actions", beside("'exit': ['message(`x`)'],"), "move B P",
            "The actions of “P” will run for “B” too.");
        row("nest in transitions", beside("'transitions': [{'to': 'A'}],"), "move B P",
            "transitions of “P” will apply in “B”");
        row("nest what nothing leads to", beside("'transitions': [{'to': 'A'}],"), "move C P", "");
        row("nest the start", beside(""), "move A P", "The machine will start in “B” instead of “A”.");
        row("make a rule", beside("'kind': 'priority',"), "move C P", "");
        row("lead to a rule", beside("'kind': 'priority',"), "move B P", "will not run until this is fixed. A → B");
        row("delete with its arrow", three, "delete B", "");
        row("delete the start", three, "delete A", "will start in “B”");
        row("delete the last", "{'name': 'A'}", "delete A", "");
        row("delete an arrow's actions",
            "{'name': 'A', 'transitions': [{'do': ['message(`x`)'], 'to': 'B'}]}, {'name': 'B'}", "delete B",
            "“A → B” will be deleted too, with what it does: message('x')");
        row("delete what is awaited",
            "{'name': 'G', 'transitions': [{'on': 'done.state.G'}], 'states': [{'name': 'A'}, "
            "{'name': 'F', 'kind': 'final'}]}",
            "delete F", "it will have no final state");
        row("a new priority state", three, "kind C priority", "");
        row("a final with transitions", three, "kind A final", "A final state has no transitions");
        row("regions", "{'name': 'P', 'states': [{'name': 'A'}, {'name': 'B'}]}", "kind P parallel", "");
        row("regions with arrows", "{'name': 'P', 'states': [" + three + "]}", "kind P parallel",
            "enter all its regions afresh");
    }

private slots:
    void ungroupingCombatSaysWhatIsLost() {
        QCOMPARE(questionFor(test::documentAt("faults/ungroup.sandtable"), "ungroup Combat"),
                 "What “Combat” does on entering will be lost: Draw()\n"
                 "What “Combat” does in every think will be lost: Aim()\n"
                 "What “Combat” does on leaving will be lost: Sheathe()\n"
                 "The note on “Combat” will be lost.\n"
                 "“Combat → Rest” (after 1 s) counts its time in “Combat” as a whole. It will start counting afresh in "
                 "“A” and “B”.");
    }

    void anEditSaysWhatItChanges_data() {
        for (const char* column : {"keys", "states", "command", "expected"})
            QTest::addColumn<QString>(column);
        addUngroupings();
        addOthers();
    }

    void anEditSaysWhatItChanges() {
        QFETCH(QString, keys);
        QFETCH(QString, states);
        QFETCH(QString, command);
        QFETCH(QString, expected);
        const QString asked = questionFor({.machines = {machineOf(states, keys)}}, command);
        QVERIFY2(expected.isEmpty() ? asked.isEmpty() : asked.contains(expected), qPrintable(asked));
    }

    void deletingSaysWhatStillUsesIt() {
        const Document before = test::documentAt("edits/names.sandtable");
        const auto asked = [&](Sort sort, const QString& name, const std::function<void(Document&)>& remove) {
            Document after = before;
            remove(after);
            return question(edits::consequencesOf(before, after, {test::symbolNamed(before, sort, name)}));
        };
        QCOMPARE(asked(Sort::Item, "Wand", [](Document& in) { in.items.clear(); }),
                 "“Wand” is still used by Day, piece 8 (kind: Wand).");
        QCOMPARE(asked(Sort::Piece, "Well", [](Document& in) { in.scenarios[0].pieces.removeAt(5); }),
                 "“Well” is still used by Runner, reaction in Second (do: moveTo(place('Well'))).");
        QCOMPARE(asked(Sort::Machine, "Lower", [](Document& in) { in.machines.removeAt(4); }),
                 "“Lower” is still used by Middle, Third (machine: Lower).");
        QCOMPARE(asked(Sort::Machine, "Crier", [](Document& in) { in.machines.removeAt(1); }), "");
        QCOMPARE(asked(Sort::Scenario, "Night", [](Document& in) { in.scenarios.removeLast(); }), "");
        QVERIFY(asked(Sort::Scenario, "Day", [](Document& in) { in.scenarios.removeFirst(); }).contains("Sweep “S”"));
        QVERIFY(asked(Sort::Variable, "tally", [](Document& in) {
                    in.machines[0].variables.removeFirst();
                }).contains("Sentry, action Walk (preview: wander(steps + tally))"));
        QVERIFY(asked(Sort::EnumValue, "Calm", [](Document& in) {
                    in.machines[0].enums[0].values.removeFirst();
                }).contains("“morale” in “Sentry” has no value of its own, so it will start as “Angry”"));
        Document after = before;
        perform(after.machines[5], "delete Core");
        QVERIFY(question(edits::consequencesOf(before, after))
                    .contains("Test “T” (force: Errand/Second/Third/Fourth/Core)"));
    }

    void aForcedTransitionIsKnownByItsNumber() {
        Document document =
            withScenario({.machines = {machineOf("{'name': 'G', 'transitions': [{'on': 'x', 'to': 'G'}], "
                                                 "'states': [{'name': 'A', 'transitions': [{'on': 'y'}]}]}")}});
        QCOMPARE(questionFor(document, "ungroup G"), "");
        document.tests << ScenarioTest{.interventions = {{.kind = CommandKind::Force, .agent = "Agent", .name = "A"}}};
        QVERIFY(questionFor(document, "ungroup G").contains("forces a transition of “A” by its number"));
    }

    void pastedStatesBringWhatTheyNeedAndNoMore() {
        const Document names = test::documentAt("edits/names.sandtable");
        const Document piece = test::copyOf(names, "Watch");
        Document document{.machines = {machineOf("{'name': 'Watch'}")}};
        QCOMPARE(question(edits::ofPasting(document, 0, piece)), "");
        edits::paste(document, 0, piece, rootState);
        const Machine machine = document.machines[0];
        QVERIFY(machine.functions.isEmpty() && document.functions.isEmpty() && document.curves.isEmpty());
        QCOMPARE(stateNames(machine), (QStringList{"Watch", "Watch 2", "Over"}));
        QCOMPARE(namesOf(machine.parameters + machine.variables + machine.inputs) + namesOf(machine.actions) +
                     namesOf(machine.events) + namesOf(machine.enums),
                 (QStringList{"limit", "post", "beat", "tally", "spell", "Seen", "Walk", "March", "shout"}));
        QCOMPARE(question(edits::ofPasting(names, 0, piece)), "");
        edits::paste(document, 0, test::copyOf(names, "Think"), rootState);
        QCOMPARE(namesOf(document.machines[0].enums), QStringList{"Mood"});
    }

    void pastingSaysWhichNamesChangeTheirMeaning() {
        const Machine own = machineOf("{'name': 'A', 'transitions': [{'when': 'time > x'}]}",
                                      "'parameters': [{'name': 'x', 'value': 1}, {'name': 'kills', 'value': 1}],");
        const Machine piece = machineOf("{'name': 'B', 'transitions': [{'when': 'time > x + kills'}]}",
                                        "'parameters': [{'name': 'x', 'value': 2}, {'name': 'time', 'value': 1}],");
        QCOMPARE(question(edits::ofPasting({.machines = {own}}, 0, {.machines = {piece}})),
                 "The pasted states will use this machine's “x”, which differs from their own.\n"
                 "In the pasted states, “kills” will mean this machine's own, not the built-in word.\n"
                 "The pasted states bring their own “time”, which will hide the built-in word that this machine uses.");
    }

    void pastedPiecesNameEachOther() {
        Document document = test::documentAt("edits/names.sandtable");
        QCOMPARE(edits::paste(document, 0, document.scenarios[0].pieces.mid(0, 3)), (QList{8, 9, 10}));
        const QList<Piece> pasted = document.scenarios[0].pieces.mid(8);
        QCOMPARE(namesOf(pasted), (QStringList{"Gate 2", "Bob 2", ""}));
        QCOMPARE(literalText(pasted[1].parameters["post"]) + pasted[1].graph + pasted[2].home, "Gate 2WebGate 2");
    }

    void aListOfUsesFollowsItsThing() {
        Document document = test::documentAt("edits/names.sandtable");
        const edits::Uses uses = edits::findUses(document, test::symbolNamed(document, Sort::Variable, "spell"));
        QCOMPARE(uses.entries.size(), 3);
        QList<Declaration>& variables = document.machines[0].variables;
        variables[1].name = "charm";
        QCOMPARE(edits::findAgain(document, uses).name, "charm");
        variables[1].name = "spell";
        variables.removeFirst();
        QVERIFY(edits::findAgain(document, uses).symbol == (edits::Symbol{Sort::Variable, 0, 0}));
        variables.removeFirst();
        QVERIFY(edits::findAgain(document, uses).entries.isEmpty());
    }
};

SANDTABLE_TEST(ConsequencesTest)
#include "consequences_test.moc"
