#include "analysis/analysis.h"
#include "compiler/compile.h"
#include "support/shapes.h"
#include "support/test.h"

using namespace sandtable;

/// A short file can stand for a very long machine, or for a very long list of errors.
class LongMachinesTest : public QObject {
    Q_OBJECT

    /// Each copy of the inner machine counts as a tenth of the limit.
    static Document withCopies(int hosts) {
        Document document = test::shapes::hosts(hosts);
        Machine& inner = document.machines[1];
        inner.parameters.clear();
        inner.variables.clear();
        const StateId only = statesInside(inner).first();
        inner.states.edit(only).act.clear();
        addTransition(inner, {.source = only, .when = QString("true").leftJustified(1'000'000 - 2 * 20)});
        return document;
    }

    static QStringList errorsOf(const Document& document) {
        QStringList errors;
        for (const Problem& problem : checkMachine(document, document.machines.first()))
            if (problem.severity == Severity::Error)
                errors << locationOf(document, problem) + ": " + problem.message;
        return errors;
    }

    /// Its function has over 8,000 names, numbers and operators.
    static Machine calling(const QString& operand, int calls) {
        Machine machine;
        QString sum = "1";
        for (int level = 1; level < 12; ++level)
            sum = QString("(%1 + %1)").arg(sum);
        machine.functions << FunctionDefinition{.name = "f", .value = QString("%1 + %1 + %2").arg(sum, operand)};
        const StateId state = addState(machine, rootState, "A");
        for (int call = 0; call < calls; ++call)
            addTransition(machine, {.source = state, .when = "f() > 0"});
        return machine;
    }

private slots:
    void copiesOfInnerMachinesHaveALimit() {
        QCOMPARE(errorsOf(withCopies(10)), QStringList());
        QCOMPARE(errorsOf(withCopies(11)),
                 {"M, S10: The copies of its inner machines are longer than the limit of 10000000 characters."});
    }

    void copiesInsideCopiesCountToo() {
        Document document = withCopies(5);
        Machine outer;
        outer.id = 2;
        outer.name = "Outer";
        outer.states.edit(addState(outer, rootState, "A")).machine = "M";
        document.machines.prepend(outer);
        QCOMPARE(errorsOf(document),
                 {"Outer, A: The copies of its inner machines are longer than the limit of 10000000 characters."});
    }

    void aFunctionThatDrawsCountsForEachCall() {
        QVERIFY(engine::compile(calling("1", 2000)).runs());
        const engine::Compiled compiled = engine::compile(calling("random(0, 1)", 2000));
        QCOMPARE(compiled.problems.size(), 1U);
        QVERIFY(compiled.problems[0].message.startsWith("It is longer than the limit of 8000000 names"));
        QVERIFY(compiled.program->code.size() < 8'020'000);
    }

    void errorsEndAtTheirLimit_data() {
        QTest::addColumn<Transition>("transition");
        QTest::newRow("targets") << Transition{.source = 1, .unknownTarget = "B"};
        QTest::newRow("conditions") << Transition{.source = 1, .when = "("};
    }

    void errorsEndAtTheirLimit() {
        QFETCH(Transition, transition);
        Machine machine;
        addState(machine, rootState, "A");
        for (int count = 0; count < 100'100; ++count)
            addTransition(machine, transition);
        const std::vector<Problem> problems = engine::compile(machine).problems;
        QCOMPARE(problems.size(), 100'001U);
        QCOMPARE(problems.back().message, "No more errors are looked for after the first 100000.");
    }
};

SANDTABLE_TEST(LongMachinesTest)
#include "long_machines_test.moc"
