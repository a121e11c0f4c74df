#include "analysis/analysis.h"
#include "diff/conflicts.h"
#include "diff/editing.h"
#include "diff/merge.h"
#include "edits/structure.h"
#include "formats/sandtable/document_file.h"
#include "model/tile_rows.h"
#include "support/files.h"
#include "support/test.h"

using namespace sandtable;
using namespace sandtable::test;

class MergeTest : public QObject {
    Q_OBJECT

    static DocumentEdit fleeingAt(const QString& when) {
        return [=](Document& d) { arrowIn(d, "Attack", "Flee").when = when; };
    }
    static DocumentEdit renaming(const QString& name, const QString& newName) {
        return [=](Document& d) { renameThing(d, name, newName); };
    }
    static DocumentEdit addingArrow(const QString& source, const QString& target, const QString& when) {
        return [=](Document& d) { addArrow(d, source, target, when); };
    }
    static DocumentEdit addingState(const QString& name, const QString& action) {
        return [=](Document& d) { d.machines[0].states.edit(addState(d.machines[0], rootState, name)).act << action; };
    }
    static DocumentEdit moving(const QString& state, const QString& parent) {
        return [=](Document& d) { moveState(d, state, parent); };
    }
    static DocumentEdit reordering(int from, int to) {
        return [=](Document& d) { d.machines[0].states.edit(rootState).children.move(from, to); };
    }
    static DocumentEdit painting(int x, QChar symbol) {
        return [=](Document& d) { d.scenarios[0].map.rows[1][x] = symbol; };
    }
    static DocumentEdit placing(QPointF at) {
        return [=](Document& d) { d.machines[0].diagram.placements.edit(1).position = at; };
    }
    static DocumentEdit removingFlee() {
        return [](Document& d) { removeState(d, "Flee"); };
    }

    /// The merge is to equal the first edit followed by the second.
    static void clean(const char* name, const DocumentEdit& first, const DocumentEdit& second) {
        QTest::newRow(name) << first << second;
    }
    static void clash(const char* name, const DocumentEdit& ours, const DocumentEdit& theirs,
                      const QStringList& lines) {
        QTest::newRow(name) << ours << theirs << lines;
    }

    static Document allSettled(const Document& merged, diff::Side side) {
        return diff::settled(merged, allOf(*diff::openConflicts(merged)), side);
    }

private slots:
    void editsToDifferentThingsMerge_data() {
        QTest::addColumn<DocumentEdit>("first");
        QTest::addColumn<DocumentEdit>("second");
        clean("two keys of one transition", fleeingAt("OwnHealth < 40"),
              [](Document& d) { arrowIn(d, "Attack", "Flee").cooldown = "3"; });
        clean("a new transition to an old name", addingArrow("Patrol", "Flee", "OwnHealth < 5"),
              renaming("Flee", "Run"));
        clean("a new use of an input's old name", addingArrow("Patrol", "Flee", "OwnHealth < 5"),
              renaming("OwnHealth", "hp"));
        clean("an edit beside a renamed input", fleeingAt("OwnHealth < 40"), renaming("OwnHealth", "hp"));
        clean("a new call of an action's old name", addingState("Roar", "Growl()"), renaming("Growl", "Snarl"));
        clean("a state's old name in quotes", addingArrow("Patrol", "Attack", "inState(\"Flee\")"),
              renaming("Flee", "Run"));
        clean("an edit inside a renamed machine", fleeingAt("OwnHealth < 40"), renaming("Monster", "Beast"));
        clean(
            "a new piece of a renamed kind",
            [](Document& d) { d.scenarios[0].pieces << Piece{.name = "Twin", .kind = "Ogre", .at = {2, 2}}; },
            renaming("Ogre", "Troll"));
        clean("a new use of a place's old name", addingState("Stroll", "patrol(\"Rounds\")"),
              renaming("Rounds", "Beat"));
        clean("two renames", renaming("Attack", "Fight "), renaming("Flee", "Run"));
        clean("a rename and a move", moving("Flee", "Attack"), renaming("Flee", "Run"));
        clean("a reordering and an addition", reordering(2, 0), addingState("Sleep", "Roam()"));
        clean(
            "a removal and geometry",
            [](Document& d) { d.machines[0].diagram.placements.edit(3).position = QPointF(); }, removingFlee());
        clean("two cells of one row", painting(2, '~'), painting(3, ','));
        clean("the same edit", fleeingAt("OwnHealth < 40"), fleeingAt("OwnHealth < 40"));
        clean(
            "two lines of one list", [](Document& d) { stateIn(d, "Attack").act.prepend("Growl()"); },
            [](Document& d) { stateIn(d, "Attack").act << "Roam()"; });
        clean(
            "two values of a piece", [](Document& d) { d.scenarios[0].pieces[0].parameters["sight"] = 3.0; },
            [](Document& d) { d.scenarios[0].pieces[0].facing = 90; });
    }

    void editsToDifferentThingsMerge() {
        QFETCH(DocumentEdit, first);
        QFETCH(DocumentEdit, second);
        const Document base = example("monster");
        const Document one = edited(base, first);
        const Document other = edited(base, second);
        for (const Document& merged : {diff::merge(base, one, other), diff::merge(base, other, one)}) {
            QCOMPARE(conflictLines(merged), QStringList());
            QCOMPARE(logicOf(merged), logicOf(edited(one, second)));
        }
    }

    void ofTwoAdditionsOursComesFirst() {
        const Document base = example("monster");
        const DocumentEdit ours = addingArrow("Patrol", "Flee", "OwnHealth < 5");
        const DocumentEdit theirs = addingArrow("Patrol", "Flee", "PlayerIsDead");
        QCOMPARE(writeDocument(diff::merge(base, edited(base, ours), edited(base, theirs))),
                 writeDocument(edited(edited(base, ours), theirs)));
    }

    void seedsThatBothHaveAddedAreKept() {
        const auto with = [](const QList<int>& seeds) {
            return edited(example("monster"), [&](Document& d) { d.tests[0].seeds = seeds; });
        };
        QCOMPARE(writeDocument(diff::merge(with({1, 2}), with({1, 2, 4}), with({1, 2, 5}))),
                 writeDocument(with({1, 2, 4, 5})));
        QCOMPARE(writeDocument(diff::merge(with({1, 2}), with({1, 2, 4}), with({7, 2}))),
                 writeDocument(with({7, 2, 4})));
        QCOMPARE(conflictLines(diff::merge(with({1, 2}), with({6, 2}), with({7, 2}))).size(), 1);
    }

    void whatBothHaveAddedIsThereOnce() {
        const Document base = example("monster");
        const Document ours =
            edited(edited(base, addingState("Sleep", "Roam()")), addingArrow("Flee", "Sleep", "true"));
        const Document theirs = edited(ours, fleeingAt("false"));
        QCOMPARE(writeDocument(diff::merge(base, ours, theirs)), writeDocument(theirs));
    }

    void geometryNeverConflicts() {
        const Document base = example("monster");
        const Document ours = edited(base, placing({1, 2}));
        QCOMPARE(writeDocument(diff::merge(base, ours, edited(base, placing({3, 4})))), writeDocument(ours));
        const Document theirs = edited(edited(base, placing({3, 4})), moving("Patrol", "Flee"));
        const Machine merged = diff::merge(base, ours, theirs).machines[0];
        QCOMPARE(merged.diagram.placements[findState(merged, "Patrol")],
                 theirs.machines[0].diagram.placements[findState(merged, "Patrol")]);
    }

    void aNewMachineFollowsARenamedSharedVariable() {
        const QString keys =
            R"("variables": [{"name": "alarm", "type": "bool", "scope": "team"}], "states": [{"name": "A", )";
        const Document base{.machines = {machineFrom(keys + R"("enter": ["alarm = true"]}])")}};
        const Document theirs = edited(base, [&](Document& d) {
            d.machines << machineFrom(keys + R"("do": ["alarm = false"]}])");
            d.machines[1].name = "N";
        });
        QCOMPARE(logicOf(diff::merge(base, edited(base, renaming("alarm", "alert")), theirs)),
                 logicOf(edited(theirs, renaming("alarm", "alert"))));
    }

    void whatBothHaveChangedConflicts_data() {
        QTest::addColumn<DocumentEdit>("ours");
        QTest::addColumn<DocumentEdit>("theirs");
        QTest::addColumn<QStringList>("lines");
        clash("a condition", fleeingAt("OwnHealth < 40"), fleeingAt("OwnHealth < 30"),
              {"Attack → Flee: ours has OwnHealth < 40, and theirs has OwnHealth < 30"});
        clash("a name", renaming("Flee", "Run"), renaming("Flee", "Hide"), {"Run: theirs calls it Hide"});
        clash("an order", reordering(2, 0), reordering(0, 1),
              {"Machine Monster, states: ours has Flee; Patrol; Attack, and theirs has Attack; Patrol; Flee"});
        clash("a parent", moving("Flee", "Attack"), moving("Flee", "Patrol"),
              {"Flee: ours has it in Attack, and theirs has it in Patrol"});
        clash("each into the other", moving("Flee", "Attack"), moving("Attack", "Flee"),
              {"Flee: ours has it in Attack, and theirs has it in the top level",
               "Attack: ours has it in the top level, and theirs has it in Flee"});
        clash("removed and changed", removingFlee(), [](Document& d) { stateIn(d, "Flee").enter << "Growl()"; },
              {"Attack → Flee: only theirs has it", "Flee: only theirs has it"});
        clash("renamed and removed", renaming("Flee", "Run"), removingFlee(),
              {"Run: only ours has it", "Attack → Run: only ours has it"});
        clash("removed and led to", removingFlee(), addingArrow("Patrol", "Flee", "OwnHealth < 5"),
              {"Patrol → Flee: only theirs has it", "Attack → Flee: only theirs has it", "Flee: only theirs has it"});
        clash(
            "removed and called",
            [](Document& d) {
                d.machines[0].actions.removeAt(1);
                stateIn(d, "Attack").enter.clear();
            },
            [](Document& d) { stateIn(d, "Flee").enter << "Growl()"; },
            {"Action Growl: only theirs has it", "Flee, enter: ours has nothing, and theirs has Growl()"});
        clash("two new states of one name", addingState("Sleep", "Roam()"), addingState("Sleep", "Growl()"),
              {"Sleep, do: ours has Roam(), and theirs has Growl()"});
        clash(
            "a cell", painting(2, '~'), painting(2, ','),
            {"Scenario The monster flees, map: ours has Water in the cell (2, 1), and theirs has Mud in the cell (2, 1)"});
    }

    /// Nothing else is edited, so either answer gives that side.
    void whatBothHaveChangedConflicts() {
        QFETCH(DocumentEdit, ours);
        QFETCH(DocumentEdit, theirs);
        QFETCH(QStringList, lines);
        const Document base = example("monster");
        const Document merged = reopened(diff::merge(base, edited(base, ours), edited(base, theirs)));
        QCOMPARE(conflictLines(merged).join('\n'), lines.join('\n'));
        QCOMPARE(logicOf(merged), logicOf(edited(base, ours)));
        QCOMPARE(std::ranges::count(checkDocument(merged), ProblemCode::Conflict, &Problem::code), lines.size());
        const Document kept = allSettled(merged, diff::Side::Ours);
        const Document taken = allSettled(merged, diff::Side::Theirs);
        QVERIFY(kept.conflicts.empty() && taken.conflicts.empty());
        QCOMPARE(logicOf(kept), logicOf(merged));
        Document wanted = edited(base, theirs);
        if (QTest::currentDataTag() == QByteArray("removed and called"))
            stateIn(wanted, "Attack").enter.clear();
        // A test still names the state that has gone, by the name that it had last.
        if (QTest::currentDataTag() == QByteArray("renamed and removed"))
            wanted.tests = merged.tests;
        QVERIFY2(logicOf(taken) == logicOf(wanted), qPrintable(changeLines(wanted, taken).join('\n')));
    }

    void oneNameForTwoThingsConflictsAndLosesNeither() {
        const Document base = example("monster");
        const Document theirs = edited(base, addingState("Run", "Growl()"));
        const Document merged = diff::merge(base, edited(base, renaming("Flee", "Run")), theirs);
        QCOMPARE(stateNames(merged.machines[0]), QStringList({"Patrol", "Attack", "Run", "Run2"}));
        QCOMPARE(conflictLines(merged), QStringList({"Run: theirs calls it Flee", "Run2: theirs calls it Run"}));
        QCOMPARE(logicOf(allSettled(merged, diff::Side::Theirs)), logicOf(theirs));
    }

    void aRenameNeverChangesWhatTheOtherSideMeant_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("function");
        QTest::addColumn<QString>("inForce");
        QTest::newRow("a function's own value")
            << "y" << R"("parameters": [{"name": "y", "type": "number"}], "value": "y * v")" << "y * y2";
        QTest::newRow("a built-in word") << "health" << R"("value": "health * v")" << "health * health2";
    }
    void aRenameNeverChangesWhatTheOtherSideMeant() {
        QFETCH(QString, name);
        QFETCH(QString, function);
        QFETCH(QString, inForce);
        const QString keys =
            R"("controls": "unit", "variables": [{"name": "v", "value": 1}], "states": [{"name": "A", "do": ["v = v + 1"]}])";
        const Document base{.machines = {machineFrom(keys)}};
        const Document renamed = edited(base, renaming("v", name));
        const Document extended{
            .machines = {machineFrom(keys + R"(, "functions": [{"name": "G", )" + function + "}]")}};
        const Document merged = diff::merge(base, renamed, extended);
        QCOMPARE(merged.machines[0].functions[0].value, inForce);
        QCOMPARE(conflictLines(merged), QStringList{"Variable " + name + "2: theirs calls it v"});
        const Document turned = diff::merge(base, extended, renamed);
        QCOMPARE(logicOf(turned), logicOf(extended));
        QCOMPARE(conflictLines(turned).size(), 1);
    }

    void aNewVariableAndANewInputOfOneNameConflict() {
        const Document base = example("monster");
        const Document merged = diff::merge(
            base, edited(base, [](Document& d) { d.machines[0].variables << Declaration{"hp", expr::Base::Number}; }),
            edited(base, [](Document& d) { d.machines[0].inputs << Declaration{"hp", expr::Base::Number}; }));
        QCOMPARE(conflictLines(merged),
                 QStringList({"Variable hp: theirs calls it hp2", "Input hp2: theirs calls it hp"}));
    }

    void aConflictThatBothHaveSettledDifferentlyIsOneAgain() {
        const Document base = example("monster");
        const Document open =
            reopened(diff::merge(base, edited(base, fleeingAt("true")), edited(base, fleeingAt("false"))));
        const Document kept = reopened(allSettled(open, diff::Side::Ours));
        const Document taken = reopened(allSettled(open, diff::Side::Theirs));
        QCOMPARE(conflictLines(diff::merge(open, kept, taken)),
                 QStringList{"Attack → Flee: ours has true, and theirs has false"});
        QCOMPARE(conflictLines(diff::merge(open, taken, kept)),
                 QStringList{"Attack → Flee: ours has false, and theirs has true"});
        QCOMPARE(writeDocument(diff::merge(open, open, taken)), writeDocument(taken));
        QCOMPARE(writeDocument(diff::merge(open, kept, kept)), writeDocument(kept));
    }

    void aTerrainThatIsRemovedAndPaintedConflicts() {
        const Document base = example("monster");
        const Document ours = edited(base, [](Document& d) {
            Map& map = d.scenarios[0].map;
            map.terrain.removeIf([](const Terrain& terrain) { return terrain.symbol == "~"; });
            map.rows.replaceInStrings("~", ".");
        });
        const Document merged = reopened(diff::merge(base, ours, edited(base, painting(2, '~'))));
        QCOMPARE(logicOf(merged), logicOf(ours));
        QCOMPARE(reopened(allSettled(merged, diff::Side::Theirs)).scenarios[0].map.rows[1][2], '~');
    }

    void aConflictInALongRowOfTilesIsToldInNumbers() {
        const auto endingIn = [](const QString& tile) {
            return edited(example("monster"), [=](Document& d) {
                d.scenarios[0].map.art.layers = {
                    {.name = "L", .rows = {"3", tileRowFromText(QString("1 2 ").repeated(300) + tile)}}};
            });
        };
        const std::vector<Problem> problems = checkDocument(diff::merge(endingIn("5"), endingIn("6"), endingIn("7")));
        const auto conflict = std::ranges::find(problems, ProblemCode::Conflict, &Problem::code);
        QVERIFY(conflict != problems.end());
        QVERIFY2(conflict->message.contains("ours has … 1 2 1 2 6, and theirs has … 1 2 1 2 7"),
                 qPrintable(conflict->message));
    }

    void conflictsAreSettledOneByOneAfterOtherEdits() {
        const Document base = example("monster");
        const auto side = [&](const QString& when, double health) {
            return edited(edited(base, fleeingAt(when)), [=](Document& d) { d.kinds[0].health = health; });
        };
        Document merged = diff::merge(base, side("OwnHealth < 40", 120), side("OwnHealth < 30", 80));
        QCOMPARE(merged.conflicts[0].theirs.machines.size(), 1);
        QVERIFY(merged.conflicts[0].theirs.scenarios.isEmpty());
        merged = edited(edited(merged, renaming("Flee", "Run")), renaming("OwnHealth", "hp"));
        merged = reopened(diff::settled(merged, {1}, diff::Side::Ours));
        QCOMPARE(conflictLines(merged).size(), 1);
        merged = diff::settled(merged, {0}, diff::Side::Theirs);
        QVERIFY(merged.conflicts.empty());
        QCOMPARE(
            changeLines(base, merged),
            QStringList({"renamed: Input OwnHealth was renamed to hp", "changed: Attack → Run: hp < 25 became < 30",
                         "renamed: Flee was renamed to Run", "changed: Kind Ogre, health: 100 became 120"}));
    }

    void takingAllBackOpensSettledConflictsAgain() {
        const Document base = example("monster");
        const Document open = diff::merge(base, edited(base, fleeingAt("true")), edited(base, fleeingAt("false")));
        const diff::Difference difference(open, allSettled(open, diff::Side::Theirs));
        QCOMPARE(writeDocument(difference.takenBack(allOf(difference))), writeDocument(open));
    }

    void whatIsNotSettledSurvivesTheNextMerge() {
        const Document base = example("monster");
        const Document open =
            reopened(diff::merge(base, edited(base, fleeingAt("true")), edited(base, fleeingAt("false"))));
        QCOMPARE(conflictLines(diff::merge(base, edited(base, painting(2, ',')), open)), conflictLines(open));
        QVERIFY(
            diff::merge(open, edited(open, painting(2, ',')), allSettled(open, diff::Side::Ours)).conflicts.empty());
    }
};

SANDTABLE_TEST(MergeTest)
#include "merge_test.moc"
