#include "codegen/generate.h"
#include "support/files.h"
#include "support/test.h"

#include <QRegularExpression>

using namespace sandtable;

namespace {

QString exampleIn(const QString& target, const QString& example) {
    return codegen::generate(target, test::example(example), 0, 0, {}).code;
}

} // namespace

/// What a programmer who reads an export should find, and not find.
class PlainnessTest : public QObject {
    Q_OBJECT

private slots:
    void theMonsterIsShortInLua() {
        const QString code = exampleIn("lua", "monster");
        QVERIFY(code.contains("function Monster:think(dt)"));
        QVERIFY2(code.count('\n') <= 150, qPrintable(QString::number(code.count('\n'))));
    }

    void codeGrowsInStepWithTheClaims() {
        const auto lengthWith = [](int claims) {
            Machine machine = test::machineFrom(R"("inputs": [{"name": "wish", "type": "text"}],
                "states": [{"name": "P", "kind": "priority"}])");
            const StateId priority = findState(machine, "P");
            for (int rule = 0; rule < claims; ++rule)
                machine.states.edit(addState(machine, priority, QString("Rule %1").arg(100 + rule))).claim = "wish";
            addState(machine, priority, "Idle");
            return codegen::generate("lua", {.machines = {machine}}, 0, 0, {}).code.size();
        };
        QCOMPARE_LT(lengthWith(200), lengthWith(100) * 9 / 4);
    }

    /// A table in the order of first use would depend on the compiler that built Sandtable.
    void theHostsMethodsAreInTheOrderOfTheirDeclarations() {
        const Machine machine = test::machineFrom(R"("controls": "unit",
            "actions": [{"name": "First"}, {"name": "Second"}, {"name": "Third"}],
            "states": [{"name": "A", "enter": ["Third"], "do": ["First"], "exit": ["Second"]}])");
        const QString code = codegen::generate("rpgmaker", {.machines = {machine}}, 0, 0, {}).code;
        QVERIFY(code.contains(QRegularExpression(R"(\[\x22First\x22.*\s+\[\x22Second\x22.*\s+\[\x22Third\x22)")));
    }

    void whatAMachineDoesNotUseIsLeftOut_data() {
        QTest::addColumn<QString>("target");
        for (const char* target : {"lua", "js", "cpp", "csharp", "gdscript"})
            QTest::newRow(target) << target;
    }
    void whatAMachineDoesNotUseIsLeftOut() {
        QFETCH(QString, target);
        static const QRegularExpression bookkeeping(
            R"(asked|known[A-Z_]|pending|\bnever\b|NEVER|Never|[mM]illiseconds\()");
        QCOMPARE(bookkeeping.match(exampleIn(target, "monster")).captured(), "");
        QVERIFY(exampleIn(target, "guard").contains(bookkeeping));
    }

    void noNameIsNumberedAndNothingNegatedTwice_data() { whatAMachineDoesNotUseIsLeftOut_data(); }
    void noNameIsNumberedAndNothingNegatedTwice() {
        QFETCH(QString, target);
        // Public names that the first release numbered, and the engines' own types.
        static const QRegularExpression excused(R"(\b(near2|range2|signal2|Vector[23])\b)");
        static const QRegularExpression clumsy(R"(\b[A-Za-z_]\w*[a-z][2-9]\b|!\(!|not \(not )");
        static const QRegularExpression textOrComment(R"(\x22[^\x22\n]*\x22|(--|/{2}|#).*)");
        for (const char* example : {"monster", "guard", "boss", "hero", "army", "tactics", "steering"})
            QCOMPARE(clumsy.match(exampleIn(target, example).remove(textOrComment).remove(excused)).captured(), "");
    }
};

SANDTABLE_TEST(PlainnessTest)
#include "plainness_test.moc"
