#include "analysis/sketch.h"
#include "base/text.h"
#include "compiler/compile.h"
#include "debug/dry_run/dry_run.h"
#include "support/random_text.h"
#include "support/test.h"

using namespace sandtable;

namespace {

constexpr double endless = std::numeric_limits<double>::infinity();

QString sourceOf(double number) {
    if (std::isinf(number))
        return number > 0 ? "(1e308 * 10)" : "(-1e308 * 10)";
    return '(' + numberText(number) + ')';
}

/// Numbers at which doubles and real numbers part ways.
double awkwardNumber(test::RandomText& random) {
    const double size = random.anyOf<double>(
        {0, 0.1, 0.2, 0.3, 0.5, 1, 1.0 / 3, 2, 3, 5, 7.5, 1000, 1e-20, 1e-300, 0x1p53, 1e17, 1.7e308, endless});
    return random.oneIn(4) ? -size : size;
}

QString formulaOf(test::RandomText& random, int depth) {
    if (depth == 0 || random.oneIn(5))
        return random.oneIn(3) ? sourceOf(awkwardNumber(random)) : random.anyOf<QString>({"x", "y", "z"});
    const QString pattern =
        random.anyOf<QString>({"(@ + @)", "(@ - @)", "(@ * @)", "(@ / @)", "(@ % @)", "floor(@)", "abs(@)", "(-@)",
                               "min(@, @)", "choose(@ < @, 0.1, 3)", "choose(@ == @, 1, 2)", "random(@, @)"});
    QString formula;
    for (const QChar character : pattern)
        formula += character == '@' ? formulaOf(random, depth - 1) : QString(character);
    return formula;
}

double engineValueOf(QString formula, const QMap<QString, double>& inputs, double draw) {
    for (const auto& [name, value] : inputs.asKeyValueRange())
        formula.replace(name, sourceOf(value));
    const Machine machine = test::sketch("'variables': [{'name': 'v', 'value': 0}], "
                                         "'states': [{'name': 'A', 'enter': ['v = " +
                                         formula + "']}]");
    const std::vector<TraceLine> lines =
        dryRun(*engine::compile(machine).program, {{{"time"}, 1}}, [=] { return draw; });
    return std::get<double>(lines.front().variables.front().second);
}

/// With the inputs x and y, which may be any number, besides those of a sketch.
bool isCalledImpossible(const QString& condition) {
    const Machine machine = test::sketch(
        "'inputs': [{'name': 'x', 'type': 'number'}, {'name': 'y', 'type': 'number'}], 'controls': 'unit', "
        "'states': [{'name': 'A', 'transitions': [{'when': '" +
        condition + "', 'do': []}]}]");
    if (!engine::compile(machine).runs())
        QTest::qFail("The machine has errors.", __FILE__, __LINE__);
    const QString summary = test::summaryOf(machine, test::prove(machine).problems);
    if (summary.contains("undecided"))
        QTest::qFail(qPrintable("Undecided: " + condition), __FILE__, __LINE__);
    return summary.startsWith("impossible");
}

} // namespace

class NumbersTest : public QObject {
    Q_OBJECT

private slots:
    void whatCanHoldInDoublesIsNotCalledImpossible_data() {
        QTest::addColumn<bool>("unused");
        for (
            const char* condition :
            {"x * 3 > 0.3 and x <= 0.1", "x + 1 == x", "x + 0.1 + 0.2 != x + 0.3", "x / 49 * 49 != x and x == 1",
             "x > 0 and x * 0.5 == 0", "n + 1 >= 5 and n < 4", "x % 5 == 5", "random(1, 2) >= 2",
             "x * 2 == x and x > 0", "x > 1e300 and y > 1e300 and x - y == 0 and x + 1 == x * 2",
             "count(enemies) == 0 and distanceTo(nearest(enemies)) - 5 >= distanceTo(nearest(enemies))",
             "count(enemies) == 0 and distanceTo(nearest(enemies)) > 1e100",
             "count(enemies) == 0 and 1 / distanceTo(nearest(enemies)) == 0",
             "count(enemies) + count(allies) == 0 and distanceTo(nearest(enemies)) + 1 - distanceTo(nearest(allies)) == 0"})
            QTest::newRow(condition) << true;
    }
    void whatCanHoldInDoublesIsNotCalledImpossible() { QVERIFY(!isCalledImpossible(QTest::currentDataTag())); }

    void whatCannotIsStillFound_data() {
        QTest::addColumn<bool>("unused");
        for (
            const char* condition :
            {"x + 1 > 5 and x <= 4",
             "x * 2 >= 10 and x < 5",
             "x * 3 > 6 and x <= 2",
             "x / 10 > 1 and x < 9",
             "x - y > 0 and x <= y",
             "x - y <= 0 and x > y",
             "x + 1 < x",
             "x >= y + 1 and x < y",
             "x != x",
             "x - x != 0",
             "x * 0 != 0",
             "x + y != y + x",
             "min(x + 1, 100) > 100",
             "n / 100 > 1",
             "n % 5 >= 5",
             "floor(n / 10) > 10",
             "floor(n / 10) < 3 and n >= 30",
             "count(enemies) + 1 < 1",
             "count(enemies) % 2 > 1",
             "random(0, 3) > 3",
             "timeInState < 0",
             "choose(a, 0.1, 0.2) * 3 == 0.3",
             "count(enemies) == 0 and distanceTo(nearest(enemies)) < x",
             "count(enemies) + count(allies) == 0 and distanceTo(nearest(enemies)) - distanceTo(nearest(allies)) != 0"})
            QTest::newRow(condition) << true;
    }
    void whatCannotIsStillFound() { QVERIFY(isCalledImpossible(QTest::currentDataTag())); }

    void whatTheEngineWorksOutIsNeverRuledOut_data() { test::addSeeds(30); }
    void whatTheEngineWorksOutIsNeverRuledOut() {
        QFETCH(int, seed);
        Random source = Random::stream(seed, 0);
        test::RandomText random(source, {});
        Machine machine = test::sketch("'states': []");
        QMap<QString, double> inputs;
        for (const char* name : {"x", "y", "z"}) {
            const double value = inputs[name] = awkwardNumber(random);
            const bool hasRange = std::isfinite(value) && random.oneIn(2);
            machine.inputs << Declaration{
                .name = name, .type = expr::Base::Number, .range = QList<double>(hasRange ? 2 : 0, value)};
            machine.assume << name + (" == " + sourceOf(value));
        }
        // A reaction hides nothing below it, but each gets a state, so that the solver meets one at a time.
        for (int count = 0; count < 10; ++count) {
            const QString formula = formulaOf(random, 2);
            const double value = engineValueOf(formula, inputs, random.oneIn(2) ? 0 : 0.75);
            const StateId state = addState(machine, rootState, 'S' + QString::number(count));
            addTransition(machine, {.source = state, .when = formula + " == " + sourceOf(value)});
        }
        QVERIFY(engine::compile(machine).runs());
        for (const Problem& problem : test::prove(machine, {.timeLimitMs = 250'000}).problems)
            QFAIL(qPrintable(problem.message + ' ' + machine.assume.join(", ") + ' ' +
                             describe(machine, problem.site.item)));
    }
};

SANDTABLE_TEST(NumbersTest)
#include "numbers_test.moc"
