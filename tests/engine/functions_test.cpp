#include "rig.h"
#include "support/files.h"
#include "support/test.h"

using namespace sandtable;
using test::Rig;

class FunctionsTest : public QObject {
    Q_OBJECT

    static QString doing(const QString& statements, const QString& functions) {
        return QString(R"("controls": "unit", "functions": [%1], "states": [{"name": "S", "do": ["%2"]}])")
            .arg(functions, statements.split("; ").join(R"(", ")"));
    }

    static QString ofNumber(const QString& name, const QString& value) {
        return QString(R"({"name": "%1", "parameters": [{"name": "x", "type": "number"}], "value": "%2"})")
            .arg(name, value);
    }

    static Document sharing(const QString& functions, const QString& keys) {
        return {.machines = {Rig::machine(keys)}, .functions = test::machineFrom(doing("", functions)).functions};
    }

    /// f0 is x, and each further one has this value, in which `g` is the one before.
    static QString chain(int length, const QString& value) {
        QStringList functions{ofNumber("f0", "x")};
        for (int index = 1; index < length; ++index)
            functions << ofNumber("f" + QString::number(index),
                                  QString(value).replace("g", "f" + QString::number(index - 1)));
        return functions.join(", ");
    }

    static Document withCurve(const QList<QPointF>& points) {
        Document document{{Rig::machine(doing("show(rise(n))", ""))}};
        document.machines[0].curves = {{"rise", points}};
        return document;
    }

private slots:
    void aFunctionHasATypeOfItsOwn() {
        Rig rig(
            doing("say(word); show(twice(n)); walk(spot)", R"j({"name": "word", "value": "choose(big, 'big', 'small')"},
            {"name": "big", "value": "twice(n) > 5"}, {"name": "spot", "value": "nowhere"}, )j" +
                                                               ofNumber("twice", "2 * x")));
        QCOMPARE(rig.thinks({"n=2", "n=3"}), "small 4 nowhere > S | big 6 nowhere > S");
        QCOMPARE(rig.asks, 2);
    }

    void aCallMayBeAnArgumentOfTheSameFunction() {
        Rig rig(doing("show(less(less(n, 1), less(5, less(n, 7))))", R"({"name": "less", "value": "x - y",
            "parameters": [{"name": "x", "type": "number"}, {"name": "y", "type": "number"}]})"));
        QCOMPARE(rig.think("n=10"), "7 > S");
    }

    void aFunctionSeesVariablesAsTheyAreNow() {
        Rig rig(R"("variables": [{"name": "sum", "value": 1}], )" +
                doing("show(next); sum = next; show(next)", R"({"name": "next", "value": "sum + 1"})"));
        QCOMPARE(rig.think(), "2 3 > S");
    }

    void aFunctionDrawsAsIfWrittenAtEachCall() {
        const QString roll = R"j({"name": "roll", "value": "random(0, 4)"})j";
        QCOMPARE(
            Rig(doing("show(roll); show(roll); show(same(roll))", roll + ", " + ofNumber("same", "x - x"))).think(),
            "1 2 0 > S");
        Rig rig(R"("functions": [)" + roll + R"j(], "states": [{"name": "P", "kind": "priority", "states": [
            {"name": "R", "each": {"name": "foe", "in": "crowd"}, "score": "roll + roll"}, {"name": "Idle"}]}])j");
        rig.think("crowd=123");
        const int before = rig.draws;
        rig.think("crowd=123");
        QCOMPARE(rig.draws - before, 2);
    }

    void aQueryGivesTheBestMember() {
        Rig rig(doing(
            "aim(best(n))",
            R"j({"name": "best", "parameters": [{"name": "aim", "type": "number"}], "each": {"name": "foe", "in": "crowd"},
            "when": "health(foe) < 70", "score": "-abs(health(foe) - aim)"})j"));
        QCOMPARE(rig.thinks({"crowd=153 n=30", "crowd=42 n=30", "crowd=24 n=30", "crowd=91 n=90", "crowd=9", ""}),
                 "unit3 > S | unit4 > S | unit2 > S | unit1 > S | unit0 > S | unit0 > S");
    }

    void aQueryLeavesOutScoresThatAreNotFinite() {
        Rig rig(doing(
            "walk(best)",
            R"j({"name": "best", "each": {"name": "spot", "in": "posts"}, "score": "(xOf(spot) - 5) * 1e308"})j"));
        QCOMPARE(rig.thinks({"posts=9416", "posts=14", "posts=19"}), "(6,0) > S | (4,0) > S | nowhere > S");
    }

    void aQueryDrawsOnceInAThink() {
        Rig rig(
            doing("aim(any)", R"j({"name": "any", "each": {"name": "foe", "in": "crowd"}, "score": "random(0, 1)"})j"));
        QCOMPARE(rig.think("crowd=312"), "unit3 > S");
        QCOMPARE(rig.draws, 1);
    }

    void aCurveIsStraightBetweenItsPointsAndLevelOutside() {
        Rig rig(withCurve({{-2, 10}, {0, 20}, {4, 0}}));
        QCOMPARE(rig.thinks({"n=-1e300", "n=-2", "n=-1", "n=0", "n=1", "n=4", "n=inf"}),
                 "10 > S | 10 > S | 15 > S | 20 > S | 15 > S | 0 > S | 0 > S");
        QCOMPARE(Rig(withCurve({{1, 7}})).thinks({"n=0", "n=2"}), "7 > S | 7 > S");
    }

    void aCurveIsExactToTheLastDigit() {
        Document document = withCurve({{0.1, 0.7}, {0.4, 0.1}, {1.3, 0.3}});
        document.machines[0].states.edit(1).act = {
            "say(choose(rise(n) == choose(n == 0.4, 0.1, 0.7 + (0.1 - 0.7) * (n - 0.1) / (0.4 - 0.1)), 'yes', 'no'))"};
        Rig rig(document);
        for (int hundredths = 10; hundredths <= 40; ++hundredths)
            QCOMPARE(rig.think(QString("n=0.%1").arg(hundredths)), "yes > S");
    }

    void aRootIsZeroBelowZero() {
        QCOMPARE(Rig(doing("show(sqrt(n)); show(sqrt(-4))", "")).thinks({"n=6.25", "n=-1"}), "2.5 0 > S | 0 0 > S");
    }

    void aMachinesNamesHideTheDocumentsWhichHideBuiltInOnes() {
        const QString shared = ofNumber("twice", "2 * x") + ", " + ofNumber("fourfold", "twice(twice(x))") + ", " +
                               ofNumber("floor", "x + 100");
        QCOMPARE(
            Rig(sharing(shared, doing("show(twice(1)); show(fourfold(1)); show(floor(1))", ofNumber("twice", "-x"))))
                .think(),
            "-1 4 101 > S");
    }

    void theDocumentsFunctionsSeeNothingOfAMachine() {
        const Document document = sharing(ofNumber("more", "x + n"), doing("show(more(1))", ""));
        QVERIFY(test::errorOf(document).contains("needs it as a parameter"));
        QCOMPARE(engine::checkCommon(document).size(), 1);
        QVERIFY(test::errorOf(
                    sharing(R"j({"name": "here", "value": "inState('S')"})j", doing("show(choose(here, 1, 0))", "")))
                    .contains("cannot name a state"));
        QCOMPARE(test::errorOf(sharing(ofNumber("more", "x + n"), doing("show(1)", ""))), "");
    }

    void anInnerMachineKeepsItsOwnFunctionsAndCurves() {
        const Machine inner = Rig::machine(
            R"("parameters": [{"name": "step", "value": 1}], "curves": [{"name": "rise", "points": [[0, 0], [10, 100]]}], )" +
                doing("show(more(n)); show(twice(n)); aim(first)",
                      ofNumber("more", "rise(x) + step") +
                          R"(, {"name": "first", "each": {"name": "step", "in": "crowd"}, "when": "step != nobody"})"),
            "Inner");
        Document document = sharing(ofNumber("twice", "2 * x"),
                                    R"("controls": "unit", "functions": [)" + ofNumber("more", "-x") + R"j(],
            "states": [{"name": "Both", "kind": "parallel", "do": ["show(more(n))"],
                        "states": [{"name": "A", "machine": "Inner"}, {"name": "B", "machine": "Inner", "arguments": {"step": 5}}]}])j");
        document.machines << inner;
        QCOMPARE(Rig(document).think("n=2 crowd=7"), "-2 21 4 unit7 25 4 unit7 > A/S B/S");
        document.machines[0].functions << FunctionDefinition{.name = "twice", .value = "0"};
        QVERIFY(test::errorOf(document).contains("twice"));
    }

    void mistakes_data() {
        QTest::addColumn<QString>("functions");
        QTest::addColumn<QString>("error");
        const auto row = [](const QString& functions, const char* error) {
            QTest::newRow(qPrintable(functions)) << functions << error;
        };
        row(ofNumber("f", "f(x)"), "structure: It calls itself");
        row(ofNumber("f", "g(x)") + ", " + ofNumber("g", "f(x)"), "structure: It calls itself");
        row(ofNumber("f", "timeInState"), "A function is in no state");
        row(ofNumber("f", "succeeded"), "can stand only in the condition of a transition");
        row(ofNumber("f", "failed"), "can stand only in the condition of a transition");
        row(ofNumber("f", "work()"), "type");
        row(ofNumber("f", "x") + ", " + ofNumber("g", "f(a)"), "type");
        row(ofNumber("f", "x") + ", " + ofNumber("g", "f(1, 2)"), "type");
        row(ofNumber("f", "x > 0") + ", " + ofNumber("g", "f(x) + 1"), "type");
        row(ofNumber("n", "x"), "“n”");
        row(R"({"name": "f"})", "structure: A function has a value");
        row(R"({"name": "f", "value": "1", "score": "1"})", "structure: A function has a value");
        row(R"({"name": "f", "value": "1", "each": {"name": "foe", "in": "crowd"}})",
            "structure: A function has a value");
        row(R"({"name": "f", "each": {"name": "foe", "in": "n"}})", "type");
        row(R"({"name": "f", "each": {"name": "foe", "in": "crowd"}, "when": "n"})", "type");
        row(R"({"name": "f", "each": {"name": "foe", "in": "crowd"}, "score": "a"})", "type");
    }

    void mistakes() {
        QFETCH(QString, functions);
        QFETCH(QString, error);
        const QString found = test::errorOf(doing("show(1)", functions));
        QVERIFY2(found.contains(error), qPrintable(found));
    }

    void badCurves() {
        QVERIFY(test::errorOf(withCurve({})).contains("needs a point"));
        QVERIFY(test::errorOf(withCurve({{1, 0}, {1, 1}})).contains("higher x"));
        QVERIFY(test::errorOf(withCurve({{2, 0}, {1, 1}})).contains("higher x"));
    }

    void aCurveHasALimitOfPoints() {
        QList<QPointF> points;
        for (int x = 0; x < limits::curvePoints; ++x)
            points << QPointF(x, x * x);
        QCOMPARE(Rig(withCurve(points)).think("n=254.5"), "64770.5 > S");
        QVERIFY(test::errorOf(withCurve(points << QPointF(1e9, 0))).contains("more points than the limit"));
    }

    void callsHaveLimitsOfDepthAndLength() {
        QCOMPARE(Rig(doing("show(f60(n))", chain(61, "g(x) + 1"))).think("n=1"), "61 > S");
        QVERIFY(test::errorOf(doing("show(1)", chain(limits::expressionLevels, "g(x) + 1")))
                    .contains("deeper than the limit"));
        QCOMPARE(Rig(doing("show(f9(n))", chain(10, "g(x) + g(x)"))).think("n=1"), "512 > S");
        QVERIFY(test::errorOf(doing("show(1)", chain(60, "g(x) + g(x)"))).contains("longer than the limit"));
    }

    void thereIsALimitOfFunctionsAndOfParameters() {
        QCOMPARE(Rig(doing("show(f999(n))", chain(limits::functions, "x + 1"))).think("n=1"), "2 > S");
        QVERIFY(test::errorOf(doing("show(1)", chain(limits::functions + 1, "x")))
                    .contains("more functions or curves than the limit"));
        FunctionDefinition wide{.name = "wide", .value = "p0 - p15"};
        for (int index = 0; index < limits::arguments; ++index)
            wide.parameters << Declaration{"p" + QString::number(index), expr::Base::Number};
        Document document{{Rig::machine(doing("show(wide(n" + QString(", 2").repeated(15) + "))", ""))}};
        document.machines[0].functions << wide;
        QCOMPARE(Rig(document).think("n=5"), "3 > S");
        document.machines[0].functions[0].parameters << Declaration{"more", expr::Base::Number};
        QVERIFY(test::errorOf(document).contains("limit"));
    }
};

SANDTABLE_TEST(FunctionsTest)
#include "functions_test.moc"
