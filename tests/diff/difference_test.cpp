#include "base/lists.h"
#include "diff/editing.h"
#include "edits/owners.h"
#include "edits/references.h"
#include "edits/rename.h"
#include "edits/structure.h"
#include "formats/sandtable/document_file.h"
#include "support/files.h"
#include "support/test.h"

#include <QDir>

using namespace sandtable;
using namespace sandtable::test;

class DifferenceTest : public QObject {
    Q_OBJECT

    static void change(const char* name, const QStringList& lines, const DocumentEdit& edit) {
        QTest::newRow(name) << edit << lines;
    }

    static void changesToTransitions() {
        change("a number", {"changed: Attack → Flee: OwnHealth < 25 became < 40"},
               [](Document& d) { arrowIn(d, "Attack", "Flee").when = "OwnHealth < 40"; });
        change("a condition", {"changed: Attack → Flee: OwnHealth < 25 became not PlayerIsNear"},
               [](Document& d) { arrowIn(d, "Attack", "Flee").when = "not PlayerIsNear"; });
        change("spacing", {"changed: Attack → Flee: only the spacing changed"},
               [](Document& d) { arrowIn(d, "Attack", "Flee").when = "OwnHealth  < 25"; });
        change("a timer", {"changed: Attack → Flee, after: 2 was added"},
               [](Document& d) { arrowIn(d, "Attack", "Flee").after = "2"; });
        change("a target", {"changed: Flee → Patrol now leads to Attack"},
               [](Document& d) { arrowIn(d, "Flee", "Patrol").target = findState(d.machines[0], "Attack"); });
        change("a new transition", {"added: Patrol → Flee (OwnHealth < 5) was added"},
               [](Document& d) { addArrow(d, "Patrol", "Flee", "OwnHealth < 5"); });
        change("a second one between two states", {"added: Attack → Flee (number 1) (PlayerIsDead) was added"},
               [](Document& d) {
                   addArrow(d, "Attack", "Flee", "PlayerIsDead");
                   stateIn(d, "Attack").transitions.move(2, 0);
               });
        change("priority",
               {"reordered: Attack, transitions: “→ Patrol (PlayerIsDead)” now comes before “→ Flee (OwnHealth < 25)”"},
               [](Document& d) { stateIn(d, "Attack").transitions.move(1, 0); });
        change("another source", {"moved: Attack → Flee was moved from Attack to Any state"}, [](Document& d) {
            edits::moveTransition(d.machines[0], stateIn(d, "Attack").transitions[0], rootState);
        });
    }

    static void changesToStates() {
        change("a rename", {"renamed: Flee was renamed to Run away"},
               [](Document& d) { renameThing(d, "Flee", "Run away"); });
        change("a rename and an edit",
               {"changed: Attack → Run: OwnHealth < 25 became <= 30", "renamed: Flee was renamed to Run"},
               [](Document& d) {
                   arrowIn(d, "Attack", "Flee").when = "OwnHealth <= 30";
                   renameThing(d, "Flee", "Run");
               });
        change("names that are swapped", {"renamed: Patrol was renamed to Flee", "renamed: Flee was renamed to Patrol"},
               [](Document& d) {
                   renameThing(d, "Patrol", "X");
                   renameThing(d, "Flee", "Patrol");
                   renameThing(d, "X", "Flee");
               });
        change("an old name for a new state", {"renamed: Flee was renamed to Run", "added: Flee was added"},
               [](Document& d) {
                   renameThing(d, "Flee", "Run");
                   addState(d.machines[0], rootState, "Flee");
               });
        change("a copy of a state that is then edited",
               {"changed: Flee, do: RunAway() became Roam()", "added: Flee2 was added"}, [](Document& d) {
                   d.machines[0].states.edit(addState(d.machines[0], rootState, "Flee2")).act = {"RunAway()"};
                   addArrow(d, "Flee2", "Patrol", "not PlayerIsNear");
                   stateIn(d, "Flee").act = {"Roam()"};
               });
        change("one state for an unlike one",
               {"removed: Flee was removed", "added: Patrol → Sleep (PlayerIsDead) was added",
                "removed: Attack → Flee (OwnHealth < 25) was removed", "added: Sleep was added"},
               [](Document& d) {
                   removeState(d, "Flee");
                   addState(d.machines[0], rootState, "Sleep");
                   addArrow(d, "Patrol", "Sleep", "PlayerIsDead");
               });
        change("a group",
               {"added: Combat was added", "moved: Attack was moved from the top level to Combat",
                "moved: Flee was moved from the top level to Combat"},
               [](Document& d) {
                   Machine& machine = d.machines[0];
                   edits::group(machine, {findState(machine, "Attack"), findState(machine, "Flee")}, "Combat");
               });
        change("the start", {"changed: Machine Monster now starts in Flee instead of Patrol"},
               [](Document& d) { edits::setInitial(d.machines[0], findState(d.machines[0], "Flee")); });
        change("actions", {"changed: Attack, enter: Growl() became Roam()", "changed: Attack, do: Growl() was added"},
               [](Document& d) {
                   stateIn(d, "Attack").enter = {"Roam()"};
                   stateIn(d, "Attack").act << "Growl()";
               });
    }

    static void changesToTheRest() {
        change("geometry", {}, [](Document& d) {
            d.machines[0].diagram.placements.edit(1) = {.position = QPointF(7, 9), .folded = true, .color = "#ff0000"};
            d.machines[0].diagram.routes.edit(0).bends = {{50, 40}};
        });
        change("an input with its uses", {"renamed: Input PlayerIsNear was renamed to Close"},
               [](Document& d) { renameThing(d, "PlayerIsNear", "Close"); });
        change("a rename that leaves a use behind",
               {"renamed: Kind Knight was renamed to Paladin",
                "changed: Scenario The monster flees, piece Player, kind: Knight still has the old name"},
               [](Document& d) {
                   renameThing(d, "Knight", "Paladin");
                   d.scenarios[0].pieces[1].kind = "Knight";
               });
        change(
            "a word of a long note",
            {"changed: Machine Monster, note: … inputs, which your game will answer. Here their previews … became … inputs, which your game must answer. Here their previews …"},
            [](Document& d) { d.machines[0].note.replace("will answer", "must answer"); });
        change("a parameter", {"changed: Parameter sight, value: 6 became 8"},
               [](Document& d) { d.machines[0].parameters[0].value = 8.0; });
        change("a machine with its pieces", {"renamed: Machine Monster was renamed to Beast"},
               [](Document& d) { renameThing(d, "Monster", "Beast"); });
        change("a column that had its default", {"changed: Kind Ogre, health: 100 became 150"},
               [](Document& d) { d.kinds[0].health = 150; });
        change("a piece", {"changed: Scenario The monster flees, piece Monster, at: 18.5, 3.5 became 17.5, 3.5"},
               [](Document& d) { d.scenarios[0].pieces[0].at.rx() -= 1; });
        change("a cell", {"changed: Scenario The monster flees, map: Forest became Water in the cell (2, 1)"},
               [](Document& d) { d.scenarios[0].map.rows[1][2] = '~'; });
        change("a comment", {"added: Comment 1 (Too easy) was added"},
               [](Document& d) { d.machines[0].diagram.comments = {{"Too easy"}}; });
        change("a library", {"changed: The document, libraries: common.sandtable was added"},
               [](Document& d) { d.libraries << "common.sandtable"; });
    }

    static void eachExample() {
        QTest::addColumn<QString>("name");
        for (const QFileInfo& file : QDir(sourcePath("resources/examples")).entryInfoList({"*.sandtable"}))
            QTest::newRow(qPrintable(file.baseName())) << file.baseName();
    }

private slots:
    void speaksAsADesignerWould_data() {
        QTest::addColumn<DocumentEdit>("edit");
        QTest::addColumn<QStringList>("lines");
        changesToTransitions();
        changesToStates();
        changesToTheRest();
    }

    void speaksAsADesignerWould() {
        QFETCH(DocumentEdit, edit);
        QFETCH(QStringList, lines);
        const Document before = example("monster");
        const Document after = edited(before, edit);
        QCOMPARE(changeLines(before, after).join('\n'), lines.join('\n'));
        const diff::Difference difference(before, after);
        QCOMPARE(logicOf(difference.takenBack(allOf(difference))), logicOf(before));
        QCOMPARE(logicOf(difference.carriedOut(allOf(difference))), logicOf(after));
        QCOMPARE(writeDocument(difference.takenBack({})), writeDocument(after));
    }

    /// So every key that an example has survives the tree.
    void anExampleIsBuiltUpFromNothing_data() { eachExample(); }
    void anExampleIsBuiltUpFromNothing() {
        QFETCH(QString, name);
        const Document document = example(name);
        QCOMPARE(changeLines(document, reopened(document)), QStringList());
        const diff::Difference difference({.schema = document.schema}, document);
        QCOMPARE(writeDocument(difference.carriedOut(allOf(difference))), writeDocument(document));
    }

    void everyRenameIsFoundAlone_data() { eachExample(); }
    void everyRenameIsFoundAlone() {
        QFETCH(QString, name);
        const Document document = example(name);
        const edits::References references(document);
        QList<std::pair<edits::Sort, int>> tried;
        for (const edits::Reference& declared : references.all()) {
            Document after = document;
            const std::pair sample{declared.symbol.sort, declared.symbol.index % 2};
            if (declared.role != edits::Role::Declaration || declared.text.isEmpty() || tried.contains(sample) ||
                !edits::rename(after, declared.symbol, "Zzq").isEmpty())
                continue;
            tried << sample;
            const QStringList lines = changeLines(document, after);
            const auto isTheRename = [&](const QString& line) {
                return line.endsWith(declared.text + " was renamed to Zzq");
            };
            QVERIFY2(!lines.isEmpty() && std::ranges::all_of(lines, isTheRename), qPrintable(lines.join('\n')));
            QCOMPARE(logicOf(diff::Difference(document, after).takenBack({0})), logicOf(document));
        }
        QVERIFY(tried.size() > 3);
    }

    void allStatesAreRenamedAtOnce_data() { eachExample(); }
    void allStatesAreRenamedAtOnce() {
        QFETCH(QString, name);
        Document before = example(name);
        before.machines[0].diagram = {};
        QHash<edits::Symbol, QString> names;
        QStringList expected;
        for (const StateId state : statesInside(before.machines[0])) {
            const QString given = names[edits::symbolOf(0, Item{Part::State, state})] = QString("S%1").arg(state);
            expected << "renamed: " + before.machines[0].states[state].name + " was renamed to " + given;
        }
        QCOMPARE(changeLines(before, edits::withFreeNames(before, names)).join('\n'), expected.join('\n'));
    }

    void anUndeclaredEventIsRenamedIfSeveralWaitForIt() {
        const Document before{.machines = {machineFrom(R"("states": [
            {"name": "A", "transitions": [{"on": "alarm", "to": "B"}, {"on": "nap", "to": "A"}]},
            {"name": "B", "transitions": [{"on": "alarm", "to": "A"}]}])")}};
        const Document after = edited(before, [](Document& d) {
            renameThing(d, "alarm", "alert");
            renameThing(d, "nap", "doze");
        });
        QCOMPARE(changeLines(before, after),
                 QStringList({"changed: A → A, on: nap became doze", "renamed: Event alarm was renamed to alert"}));
        QCOMPARE(changeLines(before, diff::Difference(before, after).takenBack({1})),
                 QStringList{"changed: A → A, on: nap became doze"});
    }

    void whatHoldsLittleIsKnownByItsPlace() {
        const auto version = [](const QString& rule, const QString& reaction) {
            return Document{
                .machines = {machineFrom(
                    R"("inputs": [{"name": "seen", "type": "bool"}], "states": [{"name": "P", "kind": "priority", "transitions": [{"when": ")" +
                    reaction + R"("}], "states": [)" + rule + R"(, {"name": "Rest"}]}])")}};
        };
        const Document before = version(R"({"name": "Rule", "when": "seen"})", "seen");
        QCOMPARE(changeLines(before, version(R"({"name": "Fight", "when": "seen and time > 1"})", "time > 9")),
                 QStringList({"changed: Reaction in P: seen became time > 9", "renamed: Rule was renamed to Fight",
                              "changed: Fight, when: seen became seen and time > 1"}));
        QCOMPARE(changeLines(before, version(R"({"name": "Wait", "when": "time > 1"})", "seen")),
                 QStringList({"removed: Rule was removed from P", "added: Wait was added to P"}));
    }

    void aFunctionMovesToTheDocument() {
        const Document before{.machines = {machineFrom(R"("functions": [{"name": "Two", "value": "2"}])")}};
        Document after = before;
        QCOMPARE(edits::moveToOwner(after, {0, {Part::Function, 0}}, commonId), QString());
        QCOMPARE(changeLines(before, after), QStringList{"moved: Function Two was moved from M to All machines"});
        QCOMPARE(logicOf(diff::Difference(before, after).takenBack({0})), logicOf(before));
    }

    void whatIsTakenBackBringsWhatItNeeds() {
        const Document before = example("monster");
        Document after = before;
        removeState(after, "Flee");
        after.machines[0].actions.removeLast();
        stateIn(after, "Patrol").note = "Stays";
        const diff::Difference difference(before, after);
        const int arrow = indexWhere(difference.changes(), &diff::Change::subject, QString("Attack → Flee"));
        const Document back = difference.takenBack({arrow});
        QCOMPARE(changeLines(before, back), QStringList{"changed: Patrol, note: Stays was added"});
        QCOMPARE(back.machines[0].diagram, before.machines[0].diagram);
    }

    void whatIsTakenBackTakesItsUsesAlong() {
        const Document before = example("monster");
        Document after = before;
        after.machines[0].inputs << Declaration{"Tired", expr::Base::Bool};
        Transition& flight = arrowIn(after, "Attack", "Flee");
        flight.when = "OwnHealth < 25 or Tired";
        flight.cooldown = "3";
        const Document back = diff::Difference(before, after).takenBack({0});
        QCOMPARE(changeLines(before, back), QStringList{"changed: Attack → Flee, cooldown: 3 was added"});
    }

    void idsAndLibrariesStay() {
        const Document before = example("monster");
        Document after = before;
        const StateId added = addState(after.machines[0], rootState, "First");
        after.machines[0].states.edit(rootState).children.move(3, 0);
        arrowIn(after, "Attack", "Flee").when = "OwnHealth < 40";
        after.kinds << UnitKind{.name = "Wolf", .library = "animals.sandtable"};
        const diff::Difference difference(before, after);
        QCOMPARE(countOf(difference.changes()), 2);
        const diff::Change& change = difference.changes()[1];
        QCOMPARE(change.placeAfter, (diff::Place{0, Item{Part::Transition, stateIn(after, "Attack").transitions[0]}}));
        QCOMPARE(change.before + '|' + change.after, "OwnHealth < 25|OwnHealth < 40");
        QVERIFY(!difference.machines()[0].states.values().contains(added));
        const Document back = difference.takenBack({1});
        arrowIn(after, "Attack", "Flee").when = "OwnHealth < 25";
        QVERIFY(back == after);
    }
};

SANDTABLE_TEST(DifferenceTest)
#include "difference_test.moc"
