#include "analysis/sketch.h"
#include "compiler/compile.h"
#include "debug/dry_run/dry_run.h"
#include "support/test.h"

using namespace sandtable;

class TaskProofsTest : public QObject {
    Q_OBJECT

    static void row(const char* name, const QString& keys, const char* expected) {
        QTest::newRow(name) << keys << expected;
    }

    /// A's transitions, given without their braces, all lead to B, and an event leads back.
    static QString fromA(const QStringList& transitions, const QString& ofA = {}, const QString& ofB = {}) {
        return "'states': [{'name': 'A', " + ofA + "'transitions': [{" + transitions.join(", 'to': 'B'}, {") +
               ", 'to': 'B'}]}, {'name': 'B', " + ofB + "'transitions': [{'on': 'back', 'to': 'A'}]}]";
    }

    static QString when(const QString& condition) { return "'when': '" + condition + '\''; }
    static QString rules(const QString& list) {
        return "'states': [{'name': 'P', 'kind': 'priority', 'states': [" + list + ", {'name': 'Rest'}]}]";
    }

    static constexpr const char* impossible = "impossible A B|unreachable B";
    static inline const QString go = "'actions': [{'name': 'Go'}], ";
    static inline const QString unit = "'controls': 'unit', ";
    static inline const QString claim = "'claim': '`token`', ";
    static inline const QString low =
        "'functions': [{'name': 'Low', 'parameters': [{'name': 'x', 'type': 'number'}], 'value': 'x < 10'}], ";
    static inline const QString curve = "'curves': [{'name': 'Need', 'points': [[0, 0.1], [30, 0.7], [100, 0.2]]}], ";
    static inline const QString query =
        unit + "'functions': [{'name': 'Hideout', 'each': {'name': 'spot', 'in': 'cover(10)'}, "
               "'when': 'not inSight(me, spot)', 'score': '-pathLength(spot)'}], ";

    static void rowsOfFunctions() {
        row("through a function", low + fromA({when("Low(n) and n > 20")}), impossible);
        row("with each call's arguments", low + fromA({when("Low(n) and not Low(n + 5)")}), "");
        row("shadowed by a function", low + fromA({when("Low(n)"), when("n < 5")}), "shadowed A B");
        row("assumed of a function", low + "'assume': ['not Low(n)'], " + fromA({when("n < 5")}), impossible);
        row("above a curve's peak", curve + fromA({when("Need(n) > 0.7")}), impossible);
        row("at its peak", curve + fromA({when("Need(n) >= 0.7")}), "");
        row("on its slope", curve + fromA({when("n < 14 and Need(n) > 0.4")}), impossible);
        row("further up its slope", curve + fromA({when("n < 16 and Need(n) > 0.4")}), "");
        row("a day of any length",
            "'parameters': [{'name': 'day', 'value': 120}], 'functions': [{'name': 'hour', 'value': '24 * time / day % 24'}], " +
                rules(
                    "{'name': 'R', 'when': 'hour < 6', 'cooldown': 1}, {'name': 'S', 'when': 'hour > 20', 'cooldown': 1}"),
            "");
        row("a root too large", fromA({when("sqrt(n) > 3 and n <= 9")}), impossible);
        row("a root just large enough", fromA({when("sqrt(n) >= 3 and n <= 9")}), "");
        row("a query gives one answer", query + fromA({when("Hideout != nowhere"), when("a and Hideout != nowhere")}),
            "shadowed A B");
        row("which may be none", query + fromA({when("Hideout != nowhere"), when("a")}), "");
        row("nowhere has no coordinates", fromA({when("xOf(offset(nowhere, 1, 1)) > 0")}), impossible);
        row("a turn may lead anywhere", unit + fromA({when("xOf(around(me, me, n, 3)) > yOf(towards(me, me, n))")}),
            "");
    }

    static void rowsOfOutcomes() {
        const QString task = "'task': 'Go()', ";
        row("one outcome", go + fromA({when("succeeded and failed")}, task), impossible);
        row("either outcome", go + fromA({when("succeeded"), when("failed"), when("a")}, task), "");
        row("not before its time", fromA({when("failed and timeInState < 4")}, "'timeout': 5, "), impossible);
        row("but after it", fromA({when("failed and timeInState < 6")}, "'timeout': 5, "), "");
        row("an outcome stands", fromA({when("succeeded and not a")}, "'until': 'a', "), "");
        row("lasts before after", fromA({when("succeeded"), "'after': 2"}, "'lasts': 1, "), "shadowed A B");
        row("failsIf never holds", fromA({when("b")}, "'failsIf': 'a and not a', "), "impossible A");
        row("time goes forwards", fromA({when("dt < 0")}), impossible);
        row("thinks may be far apart", fromA({when("dt > 5")}), "");
        row("every comes no sooner than after", fromA({"'after': 1", "'every': 2"}), "shadowed A B");
        row("every shadows no later after", fromA({"'every': 1", "'after': 2"}), "");
        row("a kept event",
            "'events': [{'name': 'e', 'keep': 1}], " + fromA({"'on': 'e'", "'on': 'e', 'when': 'a'", when("a")}),
            "shadowed A B");
    }

    static void rowsOfClaims() {
        const QString twoWays = "'transitions': [{'when': 'a', 'to': 'B'}, {'when': 'a', 'to': 'C'}, {'to': 'D'}]}, ";
        const QString ends = "{'name': 'B', " + claim + "'kind': 'final'}, {'name': 'C'}, {'name': 'D'}]";
        row("a claim shadows nothing", "'states': [{'name': 'A', " + twoWays + ends, "");
        row("nor in a choice", "'states': [{'name': 'A', 'kind': 'choice', " + twoWays + ends, "");
        row("but the same claim", fromA({when("a"), when("a and b")}, {}, claim), "shadowed A B");
        row("no room at all", fromA({when("a")}, {}, claim + "'limit': 0, "), impossible);
        row("a claim starves nothing", rules("{'name': 'R', " + claim + "'when': 'a'}, {'name': 'S', 'when': 'a'}"),
            "");
        row("nor a member's cooldown",
            unit + rules("{'name': 'R', 'each': {'name': 'p', 'in': 'cover(3)'}, 'cooldown': 3}, {'name': 'S'}"),
            "starved-rule Rest R S");
    }

    static void rowsOfFlicker() {
        const QString steps =
            "'kind': 'sequence', 'states': [{'name': 'X', 'until': 'a'}, {'name': 'Y', 'until': 'a'}]";
        row("a job starts over", rules("{'name': 'R', 'when': 'b', " + steps + '}'), "");
        row("also by a transition",
            "'states': [{'name': 'S', " + steps + ", 'transitions': [{'when': 'succeeded', 'to': 'S'}]}]", "");
        const auto toAndFro = [](const QString& to, const QString& fro) {
            return "'states': [{'name': 'A', 'task': 'Go()', 'transitions': [{" + to +
                   ", 'to': 'B'}]}, {'name': 'B', " + claim + "'transitions': [{" + fro + ", 'to': 'A'}]}]";
        };
        row("a task is tried again", go + toAndFro(when("failed"), when("a")), "");
        row("every sets a pace", go + toAndFro("'every': 0.1, 'when': 'a'", when("a")), "");
        row("a task is interrupted", go + low + toAndFro(when("Low(n)"), when("n > 5")), "flicker A B");
        row("with an event that waits", go + "'events': [{'name': 'e', 'keep': 1}], " + toAndFro(when("a"), when("b")),
            "flicker A B");
        row("falling by dt",
            go + "'variables': [{'name': 'y', 'value': 0}, {'name': 'v', 'value': 1}], " +
                toAndFro("'when': 'y > 1 and a', 'do': ['y = y + v * dt']",
                         "'when': 'not a', 'do': ['v = v - n * dt']"),
            "");
        const QString walking = go + curve +
                                "'variables': [{'name': 'feet', 'type': 'position', 'value': [1, 0]}], "
                                "'transitions': [{'do': ['feet = offset(feet, n * dt, 0)']}], ";
        row("a position that stands still",
            walking + toAndFro(when("Need(xOf(feet)) > 0.5"), when("Need(xOf(feet)) <= 0.5")), "");
        row("a curve's values overlap", go + curve + toAndFro(when("Need(n) > 0.4"), when("Need(n) < 0.5")),
            "flicker A B");
        row("a query holds still", go + query + toAndFro(when("Hideout == nowhere"), when("Hideout != nowhere")), "");
    }

private slots:
    void conditions_data() {
        QTest::addColumn<QString>("keys");
        QTest::addColumn<QString>("expected");
        rowsOfFunctions();
        rowsOfOutcomes();
        rowsOfClaims();
        rowsOfFlicker();
    }

    void conditions() {
        QFETCH(QString, keys);
        QFETCH(QString, expected);
        const Machine machine = test::sketch(keys);
        QVERIFY(engine::compile(machine).runs());
        QCOMPARE(test::summaryOf(machine, test::prove(machine).problems), expected);
    }

    void witnesses_data() {
        QTest::addColumn<QString>("keys");
        QTest::addColumn<int>("thinks"); // until B is active, or 0 if it never is
        const auto add = [](const char* name, const QString& keys, int thinks) {
            QTest::newRow(name) << keys << thinks;
        };
        add("steps",
            go + "'states': [{'name': 'S', 'kind': 'sequence', 'states': [{'name': 'Walk', 'task': 'Go()'}, "
                 "{'name': 'Wait', 'lasts': 0.3}, {'name': 'B'}]}]",
            4);
        add("every", fromA({"'every': 0.25"}), 4);
        add("between its multiples", fromA({"'every': 0.25, 'when': 'time > 0.35 and time < 0.45'"}), 0);
        add("dt", "'variables': [{'name': 'v', 'value': 0}], " + fromA({when("v > 0.25")}, "'do': ['v = v + dt'], "),
            5);
        add("a curve", curve + fromA({when("Need(n) > 0.5 and Need(n) < 0.6")}), 1);
        add("a root", fromA({when("sqrt(n) * 2 > 5 and n < 7")}), 1);
        add("a query", query + fromA({when("Hideout != nowhere")}), 1);
        add("coordinates", unit + fromA({when("xOf(me) > 3 and yOf(offset(me, 0, 2)) < 1")}), 1);
        add("others hold it", rules("{'name': 'R', " + claim + "'limit': 2}, {'name': 'B', 'when': 'a'}"), 1);
        add("a spot",
            unit + rules("{'name': 'B', 'each': {'name': 'p', 'in': 'points(`R`)'}, 'claim': 'p', 'cooldown': 9}"), 1);
        add("a unit", unit + rules("{'name': 'B', 'each': {'name': 'u', 'in': 'enemies'}, 'when': 'health(u) < 5'}"),
            1);
        const auto late = [](const QString& keep) {
            return "'events': [{'name': 'e', 'keep': " + keep +
                   ", 'parameters': [{'name': 'x', 'type': 'number'}]}], "
                   "'variables': [{'name': 'v', 'value': 0}], 'states': ["
                   "{'name': 'Deaf', 'transitions': [{'after': 0.2, 'to': 'A'}]}, "
                   "{'name': 'A', 'transitions': [{'when': 'v == 3 and time < 0.65', 'to': 'B'}, "
                   "{'on': 'e', 'when': 'e.x > v', 'do': ['v = v + 1']}]}, {'name': 'B'}]";
        };
        add("three hits", late("1"), 7);
        add("a kept event's value is that of its arrival",
            "'events': [{'name': 'e', 'keep': 1, 'parameters': [{'name': 'x', 'type': 'number'}]}], "
            "'variables': [{'name': 'v', 'value': 0}], 'states': ["
            "{'name': 'Deaf', 'transitions': [{'on': 'e', 'to': 'A', 'when': 'e.x == 1'}]}, "
            "{'name': 'A', 'transitions': [{'on': 'e', 'when': 'e.x == 2', 'to': 'B'}]}, {'name': 'B'}]",
            2);
    }

    void witnesses() {
        QFETCH(QString, keys);
        QFETCH(int, thinks);
        const Machine machine = test::sketch("'never': ['inState(`B`)'], " + keys);
        const std::vector<Problem> problems = test::prove(machine).problems;
        const auto never = std::ranges::find(problems, ProblemCode::Never, &Problem::code);
        for (const Problem& problem : problems)
            QVERIFY2(problem.code != ProblemCode::Undecided, qPrintable(problem.message));
        QCOMPARE(never == problems.end() ? 0 : never->witness.rows.size(), thinks);
        if (thinks > 0)
            QCOMPARE(
                dryRun(*engine::compile(machine).program, tableOf(never->witness), [] { return 0.5; }).back().active,
                QStringList{"B"});
    }
};

SANDTABLE_TEST(TaskProofsTest)
#include "task_proofs_test.moc"
