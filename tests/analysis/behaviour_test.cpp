#include "analysis/behaviour/comparison.h"
#include "analysis/sketch.h"
#include "base/lists.h"
#include "edits/rename.h"
#include "support/files.h"
#include "support/test.h"

using namespace sandtable;
using behaviour::Verdict;

namespace {

/// Of a sketch in which each «old¦new» stands for what the two versions have there.
std::pair<Document, Document> versionsOf(const QString& keys) {
    static const QRegularExpression either("«([^¦]*)¦([^»]*)»");
    const auto version = [&](const char* group) {
        Machine machine = test::sketch(QString(keys).replace(either, group));
        machine.actions += {{"Nod"}, {"Wave"}, {"Say", {{"what", expr::Base::Number}}}};
        return Document{.machines = {machine}};
    };
    return {version("\\1"), version("\\2")};
}

Verdict verdictOn(const QString& keys, const ProofOptions& options = {.depth = 8, .timeLimitMs = 250'000}) {
    const auto [before, after] = versionsOf(keys);
    return behaviour::Comparison(before, after).verdictOn(0, options);
}

/// "2: is in A / is in B" for a parting, and otherwise the kind of verdict.
QString gistOf(const Verdict& verdict) {
    if (verdict.kind != Verdict::Kind::Parts)
        return kindName(verdict.kind);
    return QString("%1: %2 / %3")
        .arg(QString::number(verdict.thinks), textOf(verdict.before.thinks.last()),
             textOf(verdict.after.thinks.last()));
}

QString cellOf(const Witness& table, int row, const QString& column) {
    return literalText(table.rows.at(row).value(table.columns.indexOf(column)));
}

/// A leads to B, by a transition with these keys.
QString leaving(const QString& transition, const QString& others = {}) {
    return others + (others.isEmpty() ? "" : ", ") + "'states': [{'name': 'A', 'transitions': [{'to': 'B', " +
           transition + "}]}, {'name': 'B'}]";
}

QString only(const QString& state, const QString& others = {}) {
    return others + (others.isEmpty() ? "" : ", ") + "'states': [{'name': 'A', " + state + "}]";
}

} // namespace

/// Whether two versions behave differently.
class BehaviourTest : public QObject {
    Q_OBJECT

    static void row(const char* name, const QString& keys, const char* gist) { QTest::newRow(name) << keys << gist; }

    static void versionsThatDoNotPart() {
        row("a note", only("'note': '«One¦Two»'"), "identical");
        row("declarations that nothing uses", only("'note': ''", "'parameters': [«¦{'name': 'x', 'value': 1}»]"),
            "identical");
        row("the same in other words", leaving("'when': '«not (a and b)¦not a or not b»'"), "alike");
        row("outside the range", leaving("'when': 'n > «100¦200»'"), "alike");
        row("what is assumed away", leaving("'when': 'a«¦ and not b»'", "'assume': ['not (a and b)']"), "alike");
        row("a number becomes a parameter",
            leaving("'after': '«30¦x»'", "'parameters': [«¦{'name': 'x', 'value': 30}»]"), "alike");
        row("a variable that nothing reads", only("'do': ['x = «1¦2»']", "'variables': [{'name': 'x', 'value': 0}]"),
            "alike");
        row("an order that cannot matter",
            "'states': [{'name': 'A', 'transitions': [«{'to': 'B', 'when': 'n < 5'}, {'to': 'C', 'when': 'n > 9', 'for': 2}¦"
            "{'to': 'C', 'when': 'n > 9', 'for': 2}, {'to': 'B', 'when': 'n < 5'}»]}, {'name': 'B'}, {'name': 'C'}]",
            "alike");
        row("a call that moves to the transition",
            "'states': [{'name': 'A', «'exit': ['Say(n * n)'], ¦»'transitions': [{'to': 'B', 'when': 'a'«¦, 'do': ['Say(n * n)']»}]}, {'name': 'B'}]",
            "alike");
        row("a state that nothing leads to", "'states': [{'name': 'A'}, {'name': 'B', 'do': ['«Nod¦Wave»()']}]",
            "alike");
        row("two draws for one", leaving("'when': 'chance(0.5)«¦ and chance(0.5)»'"), "none-found");
    }

private slots:
    void whatCountsAsParting_data() {
        QTest::addColumn<QString>("keys");
        QTest::addColumn<QString>("gist");
        row("a threshold", leaving("'when': 'n < «25¦40»'"), "1: is in A / is in B");
        row("the start", only("'enter': ['«Nod¦Wave»()']"), "0: is in A; calls Nod() / is in A; calls Wave()");
        row("an argument", only("'do': ['Say(«1¦2»)']"), "1: is in A; calls Say(1) / is in A; calls Say(2)");
        row("the order of calls", only("'do': [«'Nod()', 'Wave()'¦'Wave()', 'Nod()'»]"),
            "1: is in A; calls Nod(), Wave() / is in A; calls Wave(), Nod()");
        row("a shared variable",
            only("'do': ['x = «1¦2»']", "'variables': [{'name': 'x', 'value': 0, 'scope': 'team'}]"),
            "1: is in A; sets x = 1 / is in A; sets x = 2");
        row("an event that is told",
            only("'do': ['tell(allies, `«help¦run»`)']",
                 "'controls': 'unit', 'events': [{'name': 'help'}, {'name': 'run'}]"),
            R"(1: is in A; calls tell(none, "help") / is in A; calls tell(none, "run"))");
        row("a parameter", leaving("'when': 'n < x'", "'parameters': [{'name': 'x', 'value': «5¦3»}]"),
            "1: is in B / is in A");
        row("a function", leaving("'when': 'Low'", "'functions': [{'name': 'Low', 'value': 'n <«¦=» 5'}]"),
            "1: is in A / is in B");
        row("a curve",
            leaving("'when': 'Fear(n) > 1'", "'curves': [{'name': 'Fear', 'points': [[0, 0], [90, «1¦2»]]}]"),
            "1: is in A / is in B");
        row("an added input", leaving("'when': 'a« ¦ and d»'", "'inputs': [«¦{'name': 'd', 'type': 'bool'}»]"),
            "1: is in B / is in A");
        row("a removed input", leaving("'when': 'a« or d¦»'", "'inputs': [«{'name': 'd', 'type': 'bool'}¦»]"),
            "1: is in B / is in A");
        row("a new value of an enum",
            leaving(
                "'when': 'mood == sad«¦ or mood == mad»'",
                "'enums': [{'name': 'Mood', 'values': ['glad', 'sad'«¦, 'mad'»]}], 'inputs': [{'name': 'mood', 'type': 'Mood'}]"),
            "1: is in A / is in B");
        row("an event's value",
            leaving("'on': 'hit', 'when': 'hit.power > «3¦5»'",
                    "'events': [{'name': 'hit', 'parameters': [{'name': 'power', 'type': 'number'}]}]"),
            "1: is in B / is in A");
        row("a text that becomes empty",
            "'inputs': [{'name': 't', 'type': 'text'}], 'states': [{'name': 'A', 'transitions': [{'to': 'B', 'when': 't == `go`'}]}, {'name': 'B', 'transitions': [{'to': 'A', 'when': '«t == ``¦false»'}]}]",
            "2: is in A / is in B");
        row("a chance", leaving("'when': 'chance(0.«2¦3»)'"), "1: is in A / is in B");
        row("a sensor's argument",
            leaving("'when': 'count(enemies(r)) > 0'",
                    "'controls': 'unit', 'parameters': [{'name': 'r', 'value': «5¦8»}]"),
            "1: is in A / is in B");
        row("a point", only("'do': ['moveTo(point(1, «2¦3»))']", "'controls': 'unit'"),
            "1: is in A; calls moveTo((1, 2)) / is in A; calls moveTo((1, 3))");
        row("a task's outcome",
            "'states': [{'name': 'A', 'task': 'Nod()', 'transitions': [{'to': 'B', 'when': 'failed«¦ or succeeded»'}]}, {'name': 'B'}]",
            "1: is in A / is in B");
        row("a claim's limit",
            "'states': [{'name': 'A', 'transitions': [{'to': 'B'}]}, {'name': 'B', 'claim': '`door`', 'limit': '«1¦2»'}]",
            R"(1: is in A / is in B; holds "door")");
        row("a claim on a place",
            "'controls': 'unit', 'states': [{'name': 'A', 'transitions': [{'to': 'B'}]}, "
            "{'name': 'B', 'claim': 'place(`Well`)', 'limit': '«1¦2»'}]",
            "1: is in A / is in B; holds (1, 0)");
        row("a variable that is read later",
            only("'do': ['x = «1¦2»'], 'transitions': [{'when': 'x == 2', 'do': ['Nod()']}]",
                 "'variables': [{'name': 'x', 'value': 0}]"),
            "2: is in A / is in A; calls Nod()");
        row("a count",
            only("'do': ['x = x + 1'], 'transitions': [{'when': 'x == «5¦6»', 'do': ['Nod()']}]",
                 "'variables': [{'name': 'x', 'value': 0}]"),
            "6: is in A; calls Nod() / is in A");
        row("a count past the depth",
            only("'do': ['x = x + 1'], 'transitions': [{'when': 'x == «500¦600»', 'do': ['Nod()']}]",
                 "'variables': [{'name': 'x', 'value': 0}]"),
            "none-found");
        versionsThatDoNotPart();
    }

    void whatCountsAsParting() {
        QFETCH(QString, keys);
        QFETCH(QString, gist);
        const Verdict verdict = verdictOn(keys);
        QVERIFY2(gistOf(verdict) == gist, qPrintable(gistOf(verdict) + ' ' + verdict.reason));
    }

    void aLongWaitTakesOneRow() {
        const Verdict verdict = verdictOn(leaving("'after': «30¦40»"));
        QCOMPARE(gistOf(verdict), "2: is in B / is in A");
        const double time = cellOf(verdict.inputs, 1, "time").toDouble();
        QVERIFY(time >= 30 && time < 40);
        QCOMPARE(cellOf(verdictOn(leaving("'after': «0.1¦40»")).inputs, 1, "time"), "0.1");
    }

    void randomRunsGoWhereTheSolverDoesNot() {
        const Verdict far = verdictOn(
            only("'transitions': [{'when': 'a', 'do': ['x = x + 1']}, {'when': 'x == «20¦30»', 'do': ['Nod()']}]",
                 "'variables': [{'name': 'x', 'value': 0}], 'assume': ['n > 0 or not b']"));
        QCOMPARE(gistOf(far), "21: is in A; calls Nod() / is in A");
        QCOMPARE(far.reason, "Random runs found these inputs, so there may be shorter ones.");
        for (int row = 0; row < far.inputs.rows.size(); ++row)
            QVERIFY(cellOf(far.inputs, row, "n") != "0" || cellOf(far.inputs, row, "b") == "false");
        const Verdict scxml = verdictOn(leaving("'on': 'hit«¦.head»'", "'rules': 'scxml'"));
        QVERIFY(gistOf(scxml).endsWith(": is in B / is in A"));
        QCOMPARE(cellOf(scxml.inputs, scxml.thinks - 1, "event"), "hit");
        const Verdict assumed =
            verdictOn(leaving("'when': 'a«¦ and not b»'", "'rules': 'scxml', 'assume': ['not (a and b)']"));
        QCOMPARE(gistOf(assumed), "not-compared");
    }

    void anotherScoreShowsWithTwoMembers() {
        const Verdict verdict =
            verdictOn(R"('controls': 'unit', 'states': [{'name': 'P', 'kind': 'priority', 'states': [
            {'name': 'Hunt', 'each': {'name': 'foe', 'in': 'enemies'}, 'score': '200 «+¦-» healthPercent(foe)'},
            {'name': 'Rest'}]}])");
        QVERIFY2(gistOf(verdict).contains(QRegularExpression("^0: is in Hunt for .* / is in Hunt for ")),
                 qPrintable(gistOf(verdict) + verdict.reason));
    }

    void eachVersionGetsOnlyTheColumnsThatItKnows() {
        const Verdict verdict = verdictOn(leaving("'when': '«health < 5¦mana < 5»'", "'controls': 'unit'"));
        QCOMPARE(verdict.thinks, 1);
        QCOMPARE(verdict.inputs.columns, (QStringList{"time", "a", "b", "c", "n", "health", "mana"}));
        QCOMPARE(verdict.before.inputs.columns, (QStringList{"time", "a", "b", "c", "n", "health"}));
        QCOMPARE(verdict.after.inputs.columns, (QStringList{"time", "a", "b", "c", "n", "mana"}));
    }

    void renamesAreNoDifferenceInAnyExample() {
        for (const char* name : {"monster", "boss", "village", "squad"}) {
            const Document before = test::example(name);
            Document after = before;
            const StateId state = statesInside(after.machines[0]).last();
            QCOMPARE(edits::rename(after, edits::symbolOf(0, {Part::State, state}), "Another name"), "");
            QCOMPARE(edits::rename(after, {edits::Sort::Machine, 0}, "Another"), "");
            if (!after.machines[0].inputs.isEmpty())
                QCOMPARE(edits::rename(after, edits::symbolOf(0, {Part::Input, 0}), "AnotherInput"), "");
            const behaviour::Comparison comparison(before, after);
            QCOMPARE(comparison.machines().size(), before.machines.size());
            QCOMPARE(comparison.notCompared(), "");
            for (const int machine : comparison.machines())
                QCOMPARE(gistOf(comparison.verdictOn(machine)), "identical");
        }
    }

    void innerMachinesAndLibrariesCount() {
        const QString inside = R"('states': [{'name': 'Wait', 'transitions': [{'to': 'Go', 'when': 'a', 'for': «2¦3»}]},
                                             {'name': 'Go', 'do': ['Nod()']}])";
        const Document flat = versionsOf("'states': [{'name': 'Host', " + inside + "}]").first;
        const auto around = [](Document document) {
            document.machines[0].name = "Inner";
            document.machines[0].id = 1;
            document.machines[0].library = "lib.sandtable";
            document.machines.prepend(test::sketch("'states': [{'name': 'Host', 'machine': 'Inner'}]"));
            return document;
        };
        const auto [before, after] = versionsOf(inside);
        QCOMPARE(gistOf(behaviour::Comparison(flat, around(before)).verdictOn(0)), "alike");
        const behaviour::Comparison changed(around(before), around(after));
        QCOMPARE(changed.machines(), QList{0});
        QCOMPARE(gistOf(changed.verdictOn(0)), "2: is in Host/Go / is in Host/Wait");
    }

    void itSaysWhatItLeavesOut() {
        auto [before, after] = versionsOf(leaving("'when': 'd'", R"('interval': «0.1¦0.5»,
            'inputs': [{'name': 'd', 'type': 'bool', 'preview': '«true¦false»'}])"));
        before.kinds = {{.name = "Orc", .speed = 2}};
        after.kinds = {{.name = "Orc", .speed = 3}};
        after.machines << Machine();
        after.machines[1].name = "Fresh";
        after.machines[1].id = 1;
        const behaviour::Comparison comparison(before, after);
        QCOMPARE(comparison.notCompared(), "Not compared: the added machine “Fresh”; the changes to kinds.");
        QCOMPARE(remarksOn(comparison.verdictOn(0)),
                 QStringList{
                     "Left out: that it now thinks every 0.5 s instead of every 0.1 s; the changes to its previews."});
        QCOMPARE(verdictOn(leaving("'when': 'chance(0.5)«¦ and chance(0.5)»'")).leftOut,
                 QStringList{"two different draws in one think"});
        QCOMPARE(
            verdictOn(
                only(
                    "'do': ['heal(5)']",
                    "'controls': 'unit', 'actions': [«¦{'name': 'heal', 'parameters': [{'name': 'by', 'type': 'number'}]}»]"))
                .leftOut,
            QStringList{"that “heal” is built in for one version and declared by the other"});
        QVERIFY(
            verdictOn(
                "'states': [{'name': 'A', 'transitions': [{'to': 'B'}]}, {'name': 'B', 'claim': '`door`', 'claimScope': '«team¦world»'}]")
                .leftOut.contains("among whom its claims count"));
    }

    void aParameterThatOnlyAPreviewReadsIsPointedOut() {
        const Verdict verdict = verdictOn(leaving("'when': 'd'", R"('parameters': [{'name': 'x', 'value': «1¦2»}],
            'inputs': [{'name': 'd', 'type': 'bool', 'preview': 'time > x'}])"));
        QCOMPARE(gistOf(verdict), "identical");
        QCOMPARE(verdict.leftOut, QStringList{"its previews, which read something that has changed"});
    }

    void itSaysWhyItCannotCompare() {
        const auto why = [](const QString& keys) {
            const Verdict verdict = verdictOn(keys);
            return gistOf(verdict) + ": " + verdict.reason;
        };
        QVERIFY(why(leaving("'when': 'a«¦ and»'")).startsWith("not-compared: The new version has an error: "));
        QVERIFY(why(leaving("'when': 'a« and¦»'")).startsWith("not-compared: The old version has an error: "));
        QCOMPARE(why(leaving("'when': 'd«¦ > 1»'", "'inputs': [{'name': 'd', 'type': '«bool¦number»'}]")),
                 "not-compared: No value of “d” suits both, as its type was bool and is now number.");
        QVERIFY(
            why(leaving("'when': '«a¦not not a»'", "'rules': 'scxml'")).startsWith("not-compared: The solver does"));
        QVERIFY(
            why(leaving("'when': '«a¦b»'", "'assume': ['c and not c']")).startsWith("none-found: No table of inputs"));
    }

    void itStopsWhenCancelledOrOutOfTime() {
        const std::atomic<bool> cancelled = true;
        for (const ProofOptions& options : {ProofOptions{.cancelled = &cancelled}, ProofOptions{.timeLimitMs = 0}}) {
            const Verdict verdict = verdictOn(leaving("'when': '«a¦b»'"), options);
            QCOMPARE(headlineOf(verdict) + ' ' + verdict.reason,
                     "Undecided: not even the first think was searched. The time ran out.");
        }
    }
};

SANDTABLE_TEST(BehaviourTest)
#include "behaviour_test.moc"
