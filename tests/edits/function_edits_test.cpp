#include "base/lists.h"
#include "compiler/compile.h"
#include "edits/curves.h"
#include "edits/extraction.h"
#include "edits/named.h"
#include "edits/owners.h"
#include "edits/paste.h"
#include "edits/performing.h"
#include "edits/rename.h"
#include "edits/uses.h"
#include "support/test.h"

using namespace sandtable;
using edits::Sort;

/// Edits that involve functions and curves, of a machine or of the document.
class FunctionEditsTest : public QObject {
    Q_OBJECT

    /// With the farmer as its first machine.
    static Document farm() {
        Document document = test::documentAt("edits/names.sandtable");
        document.machines.move(indexNamed(document.machines, "Farmer"), 0);
        return document;
    }

    static QString renaming(Sort sort, const QString& from, const QString& to) {
        Document document = farm();
        return edits::rename(document, test::symbolNamed(document, sort, from), to);
    }

    static QString move(Document& document, const QString& name, int owner, Sort sort = Sort::Function) {
        const edits::Symbol symbol = test::symbolNamed(document, sort, name);
        const Document before = document;
        const QString why = edits::moveToOwner(
            document, {symbol.owner, {sort == Sort::Curve ? Part::Curve : Part::Function, symbol.index}}, owner);
        return why.isEmpty() == (document == before) ? "It neither moved nor refused." : why;
    }

    /// The part is marked with « and » in the only text that has them. Gives that text and the function afterwards.
    static QString extracting(const QString& states, const QString& keys, const QString& name = "F") {
        Document document{.machines = {test::machineOf(states, "'controls': 'unit', " + keys)}};
        edits::Excerpt excerpt;
        rewriteSources(document.machines[0], [&](const Site& site, QString source) {
            if (source.contains("«"))
                excerpt = {0, site, {static_cast<int>(source.indexOf("«")), static_cast<int>(source.indexOf("»")) - 1}};
            return source.remove("«").remove("»");
        });
        const Document before = document;
        if (const QString why = edits::extractFunction(document, excerpt, name); !why.isEmpty())
            return document == before ? why : "It refused, and changed the document.";
        const FunctionDefinition function = document.machines[0].functions.last();
        QStringList parameters;
        for (const Declaration& parameter : function.parameters)
            parameters << typeNameOf(parameter) + ' ' + parameter.name;
        return QString("%1 | (%2) %3")
            .arg(edits::sourceAt(document.machines[0], excerpt.site), parameters.join(", "), function.value);
    }

    static void row(const char* name, const QString& states, const char* expected, const char* keys = "") {
        QTest::newRow(name) << states << keys << expected;
    }

private slots:
    void extraction_data() {
        QTest::addColumn<QString>("states");
        QTest::addColumn<QString>("keys");
        QTest::addColumn<QString>("expected");
        const auto when = [](const char* text) {
            return QString("{'name': 'A', 'lasts': 1, 'transitions': [{'when': '%1'}]}").arg(text);
        };
        const auto act = [](const char* text) { return QString("{'name': 'A', 'do': ['stop()', '%1']}").arg(text); };
        const char* variable = "'variables': [{'name': 'x', 'value': 0}],";
        row("an operand", when("time > 1 and «health < 5»"), "time > 1 and F | () health < 5");
        row("spaces and brackets", when("not« (time > 1 or health < 5) »"), "not F  | () time > 1 or health < 5");
        row("a call's brackets", when("abs«(time)» > 1"), "abs(F) > 1 | () time");
        row("the end of a chain", when("time > 1 and «time > 2 and time > 3»"),
            "time > 1 and F | () time > 2 and time > 3");
        row("the state's own", when("«failed or timeInState > 2 * timeInState»"),
            "F(failed, timeInState) | (bool failed, number timeInState) failed or timeInState > 2 * timeInState");
        row("in a statement", act("x = «x + 1»"), "x = F | () x + 1", variable);
        row("a rule's member",
            "{'name': 'P', 'kind': 'priority', 'states': [{'name': 'A', 'each': {'name': 'spot', 'in': 'cover(3)'}, "
            "'score': '1 + «xOf(spot)»'}, {'name': 'B'}]}",
            "1 + F(spot) | (position spot) xOf(spot)");
        row("an action's value", "{'name': 'A'}", "wander(F(n)) | (number n) n * 2",
            "'actions': [{'name': 'Go', 'parameters': [{'name': 'n', 'type': 'number'}], 'preview': ['wander(«n * 2»)']}],");
        row("a query's member", "{'name': 'A'}", "F(foe, n) | (unit foe, number n) health(foe) * n",
            "'functions': [{'name': 'Q', 'parameters': [{'name': 'n', 'type': 'number'}], "
            "'each': {'name': 'foe', 'in': 'enemies'}, 'score': '«health(foe) * n»'}],");
        row("a hidden word", "{'name': 'A'}", "F(health) | (number health) health / 2",
            "'inputs': [{'name': 'health', 'type': 'number', 'preview': '«health / 2»'}],");
        row("across precedence", when("2 * «time + 1» > 3"), "“time + 1” is not a whole expression");
        row("the end of a sum", when("1 + «time + 2» > 3"), "not a whole expression");
        row("and beside or", when("true and «time > 2 or time > 3»"), "not a whole expression");
        row("half a name", when("«tim»e > 3"), "not a whole expression");
        row("half an operation", when("«time >» 3"), "not a whole expression");
        row("nothing", when("time« »> 3"), "Select the part");
        row("an action", act("«stop()»"), "cannot stand for an action");
        row("what is set", act("«x» = 1"), "cannot stand for an action or for what is set", variable);
        row("a mistake", when("«time > 1» and oops"), "Correct the expression first. Unknown name");
        row("a state's name", when("inState(«`A`»)"), "Write the name in quotes");
        row("a value of two enums", when("mood == «Calm»"), "“Calm” would mean something else",
            "'enums': [{'name': 'Sea', 'values': ['Calm']}, {'name': 'Mood', 'values': ['Calm']}], "
            "'variables': [{'name': 'mood', 'type': 'Mood'}],");
    }

    void extraction() {
        QFETCH(QString, states);
        QFETCH(QString, keys);
        QFETCH(QString, expected);
        const QString result = extracting(states, keys);
        QVERIFY2(expected.contains('|') ? result == expected : result.contains(expected), qPrintable(result));
    }

    void anExtractedFunctionTakesNoNameAway() {
        const QString states = "{'name': 'A', 'do': ['x = «x + 1» + time']}";
        const QString keys = "'variables': [{'name': 'x', 'value': 0}],";
        QCOMPARE(extracting(states, keys, "x"), "The name “x” is taken.");
        QVERIFY(extracting(states, keys, "time").contains("hide the built-in word"));
        QVERIFY(extracting(states, keys, "a b").contains("cannot be written"));
        QCOMPARE(extracting(states, keys, ""), "A name cannot be empty.");
    }

    void aCommonFunctionExtractsIntoAnother() {
        Document document = farm();
        QCOMPARE(edits::extractFunction(document, {commonId, {{Part::Function, 0}, Field::Value}, {8, 30}}, "Way"), "");
        QCOMPARE(document.functions[0].value, "Falloff(Way(aim)) + Penalty");
        QCOMPARE(document.functions.last().value, "distanceTo(place(aim))");
        QVERIFY(engine::compile(document, document.machines[0]).runs());
    }

    /// The document that is renamed as a whole has a parameter that is called like this key.
    void aLimitFollowsARename() {
        Document document = farm();
        const StateId rule = findState(document.machines[0], "Farm");
        document.machines[0].states.edit(rule).limit = "span";
        QCOMPARE(edits::rename(document, test::symbolNamed(document, Sort::Parameter, "span"), "hands"), "");
        QCOMPARE(document.machines[0].states[rule].limit, "hands");
    }

    void clashesAreRefused() {
        QCOMPARE(renaming(Sort::Function, "Tired", "Rested"), "The name “Rested” is taken.");
        QCOMPARE(renaming(Sort::Function, "Penalty", "Falloff"), "The name “Falloff” is taken.");
        QVERIFY(renaming(Sort::Function, "Tired", "Nearness").contains("hide the function “Nearness”"));
        QVERIFY(renaming(Sort::Function, "Nearness", "span").contains("would mean the parameter instead"));
        QVERIFY(renaming(Sort::Curve, "Falloff", "health").contains("hide the built-in word"));
        QVERIFY(renaming(Sort::FunctionParameter, "toil", "span").contains("hide the parameter"));
        QVERIFY(renaming(Sort::QueryMember, "acre", "span").contains("hide the parameter"));
        QVERIFY(renaming(Sort::Parameter, "span", "PloughStatus").contains("nothing else can have that name"));
        QVERIFY(renaming(Sort::Curve, "Rested", "moveToCancel").contains("nothing else can have that name"));
    }

    void usesAreFoundAndMissed() {
        const Document before = farm();
        const edits::Symbol falloff = test::symbolNamed(before, Sort::Curve, "Falloff");
        QStringList places;
        for (const edits::Uses::Entry& entry : edits::findUses(before, falloff).entries)
            places << entry.place;
        QCOMPARE(places, (QStringList{"All machines, curve Falloff", "Farmer, function Plot",
                                      "All machines, function Nearness"}));
        Document after = before;
        after.curves.clear();
        QCOMPARE(test::question(edits::consequencesOf(before, after, {falloff})).count("“Falloff” is still used by"),
                 2);
        after = before;
        after.functions[0].parameters.clear();
        const QString asked = test::question(
            edits::consequencesOf(before, after, {test::symbolNamed(before, Sort::FunctionParameter, "aim")}));
        QVERIFY2(asked.contains("“Nearness” takes no arguments") && asked.contains("“aim” is still used"),
                 qPrintable(asked));
    }

    void movingKeepsEveryMeaning() {
        Document document = farm();
        QVERIFY(move(document, "Tired", commonId).startsWith("It uses the curve “Rested”"));
        QCOMPARE(move(document, "Rested", commonId, Sort::Curve), "");
        QVERIFY(move(document, "Tired", commonId).startsWith("It uses the parameter “span”"));
        QCOMPARE(move(document, "Penalty", 0), "It could no longer be used in All machines, function Nearness.");
        QCOMPARE(move(document, "Nearness", 1), "It could no longer be used in Farmer, Farm.");
        QCOMPARE(move(document, "Nearness", 0), "");
        QCOMPARE(move(document, "Barn", commonId), "");
        QCOMPARE(namesOf(document.functions), (QStringList{"Penalty", "Barn"}));
        QVERIFY(engine::compile(document, document.machines[0]).runs());

        document.machines[0].functions << FunctionDefinition{.name = "health", .value = "1"};
        QVERIFY(move(document, "health", commonId).startsWith("That would hide the built-in word “health”"));
        document.functions << FunctionDefinition{.name = "Hurt", .value = "health < 5"};
        QVERIFY(move(document, "Hurt", 0).startsWith("It uses the built-in word “health”"));
        document.functions << FunctionDefinition{.name = "span", .value = "1"};
        QCOMPARE(move(document, "span", 0), "The name “span” is taken there.");
    }

    void pastingBringsWhatIsCalled() {
        Document from = farm();
        from.functions << FunctionDefinition{.name = "Idle", .value = "1"};
        const Document copied = test::copyOf(from, "Chores");
        Document to = blankDocument();
        QCOMPARE(test::question(edits::ofPasting(to, 0, copied)), "");
        edits::paste(to, 0, copied, rootState);
        QCOMPARE(edits::bareNames(to.machines[0]), (QStringList{"span", "Plough", "Tired", "Barn", "Plot", "Rested"}));
        QCOMPARE(edits::bareNames(commonOf(to)), (QStringList{"Nearness", "Penalty", "Falloff"}));
        QVERIFY(engine::compile(to, to.machines[0]).runs());
        QCOMPARE(test::question(edits::ofPasting(to, 0, copied)), "");

        to.curves[0].points.removeLast();
        to.machines[0].functions[0].value = "true";
        to.machines[0].inputs << Declaration{"Nearness"};
        QCOMPARE(test::question(edits::ofPasting(to, 0, copied)),
                 "The pasted states will use this machine's “Tired”, which differs from their own.\n"
                 "The pasted states will use this document's “Falloff”, which differs from their own.\n"
                 "In the pasted states, “Nearness” will mean this machine's own, not the document's function.");
    }

    void presetsKeepTheRanges() {
        using enum edits::Preset;
        const QList<QPointF> present{{-10, 40}, {0, 5}, {30, 25}};
        for (const edits::Preset preset : {Linear, Square, S, Step, Inverse}) {
            const QList<QPointF> points = edits::presetPoints(preset, present);
            QCOMPARE(edits::rangesOf(points), QRectF(-10, 5, 40, 35));
            QVERIFY(std::ranges::adjacent_find(points, std::greater_equal(), &QPointF::x) == points.end());
        }
        QVERIFY(edits::presetPoints(Square, {})[3].y() == 0.36);
        QCOMPARE(edits::presetPoints(Inverse, {{5, 2}}), (QList<QPointF>{{0, 2}, {5, 0}}));
    }
};

SANDTABLE_TEST(FunctionEditsTest)
#include "function_edits_test.moc"
