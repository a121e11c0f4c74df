#include "analysis/analysis.h"
#include "analysis/sketch.h"
#include "compiler/compile.h"
#include "debug/dry_run/dry_run.h"
#include "formats/labels/label_reader.h"
#include "formats/open_file.h"
#include "formats/tables/transition_table.h"
#include "support/files.h"
#include "support/test.h"

#include <QDir>

using namespace sandtable;

class ProofsTest : public QObject {
    Q_OBJECT

    static void row(const char* name, const QString& keys, const char* expected) {
        QTest::newRow(name) << keys << expected;
    }

    /// A's transitions, given without their braces, all lead to B, and an event leads back.
    static QString fromA(const QStringList& transitions) {
        return "'states': [{'name': 'A', 'transitions': [{" + transitions.join(", 'to': 'B'}, {") +
               ", 'to': 'B'}]}, {'name': 'B', 'transitions': [{'on': 'back', 'to': 'A'}]}]";
    }

    static QString toAndFro(const QString& to, const QString& fro) {
        return "'states': [{'name': 'A', 'transitions': [{" + to + ", 'to': 'B'}]}, {'name': 'B', 'transitions': [{" +
               fro + ", 'to': 'A'}]}]";
    }

    static QString when(const QString& condition) { return "'when': '" + condition + '\''; }
    static QString rules(const QString& list) {
        return "'states': [{'name': 'P', 'kind': 'priority', 'states': [" + list + ", {'name': 'Rest'}]}]";
    }

    static Document fault(const QString& name) {
        return openFile(test::sourcePath("tests/data/faults/" + name + ".sandtable")).document;
    }

    static Machine ring(int states) {
        Machine machine = test::sketch("'states': []");
        for (int state = 1; state <= states; ++state)
            addState(machine, rootState, 'S' + QString::number(state));
        for (int state = 1; state <= states; ++state) {
            addTransition(machine,
                          {.source = state, .target = state % states + 1, .when = state % 2 ? "n < 30" : "n > 60"});
            addTransition(machine, {.source = state, .target = 1, .on = "reset", .when = "a"});
        }
        return machine;
    }

    static std::vector<TraceLine> trace(const Machine& machine, const Witness& witness) {
        return dryRun(*engine::compile(machine, {{"Sword"}}).program, tableOf(witness), [] { return 0.99; });
    }

    static constexpr const char* impossible = "impossible A B|unreachable B";
    static inline const QString each = "{'name': 'R', 'each': {'name': 'foe', 'in': 'enemies'}";
    static inline const QString counter = "'variables': [{'name': 'v', 'value': 0}], ";
    static inline const QString unit = "'controls': 'unit', ";

    static void rowsOfDeadTransitions() {
        row("contradiction", fromA({when("a and not a")}), impossible);
        row("outside the range", fromA({when("n > 100")}), impossible);
        row("the range is inclusive", fromA({when("n >= 100")}), "");
        row("numbers are not whole", fromA({when("n > 1 and n < 2")}), "");
        row("remainder", fromA({when("n % 5 >= 5")}), impossible);
        row("dividing by zero", fromA({when("n / 0 != 0")}), impossible);
        row("assumed away", "'assume': ['not (a and b)'], " + fromA({when("a and b")}), impossible);
        row("assumptions that clash", "'assume': ['a', 'not a'], " + fromA({when("b")}), "impossible");
        row("another state", fromA({when("inState(`B`)")}), impossible);
        row("a parameter may be overridden", "'parameters': [{'name': 'p', 'value': false}], " + fromA({when("p")}),
            "");
        row("a dead army is very weak", "'controls': 'army', " + fromA({when("isDead and not isVeryWeak")}),
            impossible);
        row("unless it has no strength",
            "'controls': 'army', " + fromA({when("isDead and not isVeryWeak"), "'on': 'e', 'do': ['setStrength(n)']"}),
            "");
        row("a count is whole", unit + fromA({when("count(enemies) > 0 and count(enemies) < 1")}), impossible);
        row("an enum has its values",
            "'enums': [{'name': 'E', 'values': ['X', 'Y']}], 'inputs': [{'name': 'e', 'type': 'E'}], " +
                fromA({when("e != X and e != Y")}),
            impossible);
        row("shadowed", fromA({when("n < 50"), when("n < 25")}), "shadowed A B");
        row("narrow before wide", fromA({when("n < 25"), when("n < 50")}), "");
        row("shadowed by two", fromA({when("a"), when("not a"), "'on': 'e'"}), "shadowed A B");
        row("a timer shadows nothing", fromA({when("a") + ", 'for': 1", when("a")}), "");
        row("a longer wait", fromA({"'after': 1", "'after': 2"}), "shadowed A B");
        row("a longer hold", fromA({when("a") + ", 'for': 1", when("a") + ", 'for': 2"}), "shadowed A B");
        row("two draws", fromA({when("chance(0.5)"), when("chance(0.5)")}), "");
        row("from outside", "'transitions': [{'when': 'a', 'to': 'B'}], " + fromA({when("a and b")}), "shadowed A B");
        row("an outer one that holds", "'transitions': [{'when': 'a', 'after': 0, 'to': 'A'}], " + fromA({when("a")}),
            "");
        row("starved", rules("{'name': 'R', 'when': 'a'}, {'name': 'S', 'when': 'a and b'}"), "starved-rule S R");
        row("outscored", rules("{'name': 'R', 'when': 'a', 'score': 'n'}, {'name': 'S', 'when': 'a', 'score': 101}"),
            "starved-rule R S");
        row("fed by a cooldown", rules("{'name': 'R', 'when': 'a', 'cooldown': 5}, {'name': 'S', 'when': 'a and b'}"),
            "");
        row("a group may be empty", unit + rules(each + "}"), "");
        row("no member can do", unit + rules(each + ", 'when': 'health(foe) < 5 and health(foe) > 9'}"),
            "impossible R");
        row("a table shows a member", "'controls': 'unit', 'never': ['inState(`R`)'], " + rules(each + "}"), "never R");
        row("a rule that never applies", rules("{'name': 'R', 'when': 'n < 0'}"), "impossible R");
    }

    static void rowsOfFlicker() {
        row("flicker", toAndFro(when("n < 50"), when("n > 40")), "flicker A B");
        row("hysteresis", toAndFro(when("n < 40"), when("n > 50")), "");
        row("paced by a timer", toAndFro(when("a"), when("a") + ", 'for': 1"), "");
        row("paced by an event", toAndFro(when("a"), "'on': 'e'"), "");
        row("paced by time in state", toAndFro(when("a"), when("timeInState > 0")), "");
        row("no conditions at all", toAndFro("'do': []", "'do': []"), "");
        row("ended by a counter", counter + toAndFro(when("a and v < 9") + ", 'do': ['v = v + 1']", when("a")), "");
        row("only counted", counter + toAndFro(when("a") + ", 'do': ['v = v + 1']", when("a")), "flicker A B");
        row("a wider circle", unit + toAndFro(when("count(enemies(5)) > 0"), when("count(enemies(9)) == 0")), "");
        row("a narrower circle", unit + toAndFro(when("count(enemies(9)) > 0"), when("count(enemies(5)) == 0")),
            "flicker A B");
        row("nearest of nobody", unit + toAndFro(when("distanceTo(nearest(enemies)) < 2"), when("count(enemies) == 0")),
            "");
        row("flicker that needs a detour",
            counter + toAndFro("'on': 'e', 'do': ['v = 1'], 'to': 'A'}, {" + when("a and v == 1"), when("a")),
            "flicker A B");
        row("flicker after a long wait",
            "'states': [{'name': 'W', 'transitions': [{'after': 600, 'to': 'P'}]}, {'name': 'P', " +
                toAndFro(when("a"), when("b")) + "}]",
            "flicker A B");
    }

    static void rowsOfNever() {
        row("never, by chance", "'never': ['inState(`B`)'], " + fromA({when("chance(0.01)")}), "never B");
        row("never, by a timer", "'never': ['inState(`B`)'], " + fromA({"'after': 2.9"}), "never B");
        row("never, past the depth", "'never': ['inState(`B`)'], " + fromA({"'after': 3"}), "");
        const QString neverB = "'never': ['inState(`B`)'], ";
        row("never, at the edge of a time", neverB + fromA({when("timeInState > 0.3 and timeInState < 0.4")}), "");
        row("never, on a time", neverB + fromA({when("timeInState == 0.3")}), "never B");
        row("never, by a wait that is rounded", neverB + fromA({"'after': '0.1003 + n / 1e6', " + when("time < 0.15")}),
            "never B");
        row("never, by a product", neverB + fromA({when("n * 3 > 0.9 and n < 1")}), "never B");
        row("never, by an equal sum", neverB + fromA({when("n + 1.5 == 5")}), "never B");
        const QString tenths = counter + neverB + "'transitions': [{'do': ['v = v + 0.1']}], ";
        row("ten tenths are not one", tenths + fromA({when("v == 1")}), "");
        row("three tenths are more than 0.3", tenths + fromA({when("v > 0.3 and v < 0.35")}), "never B");
        row("never, with nobody there",
            unit + neverB +
                fromA({when(
                    "distanceTo(nearest(enemies)) + 1 == distanceTo(nearest(enemies)) * 2 and count(enemies) == 0")}),
            "never B");
        row("one question, one answer",
            unit + neverB + fromA({when("n == 5 and totalHealth(allies(n)) != totalHealth(allies(5))")}), impossible);
        row("a member that is listed earlier wins a tie",
            unit + counter + "'never': ['v > 1'], " +
                rules(each +
                      ", 'when': 'time < 1 and (inState(`R`) or v == 0)', 'busy': 'false', 'enter': ['v = v + 1']}"),
            "impossible R|never R");
        row("never, by an event's value",
            "'events': [{'name': 'hit', 'parameters': [{'name': 'by', 'type': 'text'}]}], "
            "'never': ['inState(`B`)'], " +
                fromA({"'on': 'hit', " + when("hit.by == `x y`")}),
            "never B");
    }

private slots:
    void conditions_data() {
        QTest::addColumn<QString>("keys");
        QTest::addColumn<QString>("expected");
        rowsOfDeadTransitions();
        rowsOfFlicker();
        rowsOfNever();
    }

    void conditions() {
        QFETCH(QString, keys);
        QFETCH(QString, expected);
        const Machine machine = test::sketch(keys);
        QVERIFY(engine::compile(machine).runs());
        const std::vector<Problem> problems = test::prove(machine).problems;
        QCOMPARE(test::summaryOf(machine, problems), expected);
        for (const Problem& problem : problems) {
            for (const Fix& fix : problem.fixes) {
                Machine fixed = machine;
                fix.apply(fixed);
                QVERIFY(engine::compile(fixed).runs());
                for (const Problem& left : test::prove(fixed).problems)
                    QVERIFY2(left.code != problem.code || left.site != problem.site, qPrintable(fix.title));
            }
        }
    }

    void shadowingNamesTheWinners() {
        const QString message =
            test::prove(test::sketch(fromA({when("a"), when("c and not b"), when("not a"), when("b")})))
                .problems.at(0)
                .message;
        QVERIFY2(message.contains("(a)") && message.contains("(not a)") && !message.contains("not b"),
                 qPrintable(message));
    }

    void theBareMonsterFlickers() {
        Machine machine = importedMachine("Monster");
        readTransitionTable("Patrol,PlayerIsNear,Attack\nAttack,OwnHealth < 25,Flee\nAttack,PlayerIsDead,Patrol\n"
                            "Flee,NOT PlayerIsNear,Patrol",
                            machine);
        const std::vector<Problem> problems = test::prove(machine).problems;
        QCOMPARE(test::summaryOf(machine, problems), "flicker Patrol Attack");
        Witness witness = problems[0].witness;
        QCOMPARE(witness.columns, QStringList({"PlayerIsNear", "OwnHealth", "PlayerIsDead"}));
        witness.rows += QList<QList<Literal>>(20, witness.rows.last());
        const std::vector<TraceLine> lines = trace(machine, witness);
        for (std::size_t line = lines.size() - 23; line < lines.size(); ++line)
            QVERIFY(lines[line].active != lines[line - 1].active);
        problems[0].fixes.last().apply(machine);
        QCOMPARE(machine.assume, QStringList{"not (PlayerIsNear and PlayerIsDead)"});
    }

    void aDeadArmyCanAttack() {
        Document document = test::example("army");
        Machine& machine = document.machines[0];
        machine.never = {"inState(\"Attack\") and isDead", "inState(\"Refresh\") and not exists(\"Castle\")"};
        const Findings findings = proveMachine(document, machine);
        QCOMPARE(test::summaryOf(machine, findings.problems), "never Attack");
        QCOMPARE(findings.problems[0].severity, Severity::Error);
        const Witness& witness = findings.problems[0].witness;
        QCOMPARE(trace(machine, witness).back().active, QStringList{"Attack"});
        QVERIFY(witness.rows.last().at(witness.columns.indexOf("isDead")) == Literal(true));
        QVERIFY(findings.notes.at(0).endsWith("none within 30 thinks."));
    }

    void flickerFarFromTheStart() {
        Machine machine = ring(200);
        QCOMPARE(test::summaryOf(machine, test::prove(machine).problems), "");
        addTransition(machine, {.source = 152, .target = 151, .when = "b"});
        QCOMPARE(test::summaryOf(machine, test::prove(machine).problems), "flicker S151 S152");
    }

    void ofCirclesThatShareAStepTheAcceptedOneIsReported() {
        Document document{.machines = {test::sketch(
                              "'states': [{'name': 'A', 'transitions': [{'when': 'a', 'to': 'B'}]}, "
                              "{'name': 'B', 'transitions': [{'when': 'b', 'to': 'C'}, {'when': 'c', 'to': 'A'}]}, "
                              "{'name': 'C', 'transitions': [{'when': 'a', 'to': 'A'}]}]")}};
        const Machine machine = document.machines.first();
        QCOMPARE(test::summaryOf(machine, proveMachine(document, machine).problems), "flicker A B");
        document.accepted = {{.code = "flicker", .machine = machine.name, .states = {"A", "B", "C"}}};
        QCOMPARE(test::summaryOf(machine, proveMachine(document, machine).problems), "flicker A B C");
    }

    void whatIsNotDecidedIsSaid() {
        const Machine machine = ring(4);
        QCOMPARE(test::summaryOf(machine, test::prove(machine, {.timeLimitMs = 0}).problems), "undecided");
        const std::atomic cancelled = true;
        QCOMPARE(test::prove(machine, {.cancelled = &cancelled}).problems.at(0).code, ProblemCode::Undecided);
        const Machine hard = fault("z-poly").machines.first();
        QCOMPARE(test::prove(hard, {.timeLimitMs = 300}).problems.at(0).code, ProblemCode::Undecided);
    }

    void aSensorAnswersForTheValuesThatItsArgumentsHaveThen() {
        const Machine machine = fault("check-midthink").machines.first();
        const std::vector<Problem> problems = test::prove(machine).problems;
        QCOMPARE(test::summaryOf(machine, problems), "never Found");
        QCOMPARE(problems[0].witness.columns, QStringList({"count(enemies(1))", "count(enemies(20))"}));
        QCOMPARE(trace(machine, problems[0].witness).back().active, QStringList{"Found"});
    }

    void whatFiresAtARoundingEdgeIsNotCalledDead() {
        const Machine machine = fault("check-float").machines.first();
        QCOMPARE(trace(machine, {{"x"}, {{0.1}}}).back().active, QStringList{"B"});
        QCOMPARE(test::summaryOf(machine, test::prove(machine).problems), "");
    }

    void aCleanSearchSaysWhatItLeftOut() {
        const Machine machine = test::sketch("'variables': [{'name': 'alarm', 'type': 'bool', 'scope': 'team'}], "
                                             "'never': ['inState(`B`)'], " +
                                             fromA({when("alarm")}));
        QCOMPARE(test::prove(machine).notes,
                 QStringList{"M: never “inState(\"B\")” (leaving out what other agents write to its shared variables): "
                             "none within 30 thinks."});
    }

    void everyExampleIsClean() {
        for (const QFileInfo& file : QDir(test::sourcePath("resources/examples")).entryInfoList({"*.sandtable"})) {
            const Document document = openFile(file.filePath()).document;
            for (const Problem& problem : checkThoroughly(document, {.timeLimitMs = 300'000}).problems)
                QTest::qFail(
                    qPrintable(file.fileName() + ": " + locationOf(document, problem) + ": " + problem.message),
                    __FILE__, __LINE__);
        }
    }
};

SANDTABLE_TEST(ProofsTest)
#include "proofs_test.moc"
