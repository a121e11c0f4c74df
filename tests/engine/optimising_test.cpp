#include "compiler/ir/reach.h"
#include "random_host.h"
#include "rig.h"
#include "support/random_machine.h"
#include "support/shapes.h"
#include "support/test.h"

using namespace sandtable;

namespace {

/// A think that is observed runs the code as it was lowered.
struct Bystander : engine::Observer {
    void began(engine::ConstMemory /*memory*/, engine::Evaluator& /*evaluator*/, Milliseconds /*now*/) override {}
    void examined(int /*transition*/, bool /*lacksEvent*/, bool /*isEnabled*/) override {}
    void bid(const Bid& /*bid*/, int /*busyRule*/) override {}
    void picked(int /*rule*/, engine::Value /*member*/) override {}
    void dropped(int /*transition*/) override {}
    void ended() override {}
};

/// Runs a machine optimised and not. Gives how many transitions fired, or -1 if the two ever differ.
int firingsAlike(const Machine& machine, int thinks) {
    const auto program = engine::compile(machine).program;
    engine::Runner runner(*program);
    Bystander bystander;
    test::RandomHost quick(*program);
    test::RandomHost full(*program);
    std::vector<engine::Value> ofQuick = test::freshMemory(*program);
    std::vector<engine::Value> ofFull = ofQuick;
    runner.start(ofQuick, quick, 0);
    runner.start(ofFull, full, 0, &bystander);
    for (int think = 0; think < thinks; ++think) {
        // While a rule is muted, neither is optimised.
        runner.setMuted(think / 7 % countOf(program->states), think % 7 == 0);
        test::postSometimes(*program, ofQuick, think);
        test::postSometimes(*program, ofFull, think);
        runner.think(ofQuick, quick, think * 100);
        runner.think(ofFull, full, think * 100, &bystander);
        if (ofQuick != ofFull || quick.source.state != full.source.state)
            return -1;
    }
    return quick.firings;
}

QString regions(const QStringList& names) {
    return QString(
               R"j("states": [{"name": "P", "kind": "parallel", "do": ["say('in')"], "states": [{"name": "%1"}]}])j")
        .arg(names.join(R"("}, {"name": ")"));
}

QString nested(int levels) {
    QString states = R"j({"name": "Leaf", "do": ["say('in')"]})j";
    for (int level = 1; level < levels; ++level)
        states = QString(R"({"name": "L%1", "states": [%2]})").arg(level).arg(states);
    return states;
}

} // namespace

class OptimisingTest : public QObject {
    Q_OBJECT

private slots:
    void thePassesChangeNothing() {
        int firings = 0;
        for (int seed = 1; seed <= 600; ++seed) {
            const int own = firingsAlike(test::anyRandomMachine(seed), 60);
            QVERIFY2(own >= 0, qPrintable(QString("seed %1").arg(seed)));
            firings += own;
        }
        QVERIFY2(firings > 2000, qPrintable(QString::number(firings)));
    }

    void atEverySizeAroundTheEndOfAWord_data() {
        QTest::addColumn<int>("states");
        for (const int end : {64, 128, 192})
            for (int states = end - 10; states <= end + 2; ++states)
                QTest::addRow("%d", states) << states;
    }
    void atEverySizeAroundTheEndOfAWord() {
        QFETCH(int, states);
        using enum test::Recipe::Filling;
        for (const auto filling : {Siblings, Regions, Levels}) {
            for (int seed = 1; seed <= 6; ++seed) {
                const Machine machine = test::randomMachine(
                    states * 10 + seed, {.isPlain = seed > 2, .states = states, .filling = filling});
                QCOMPARE(statesInside(machine).size(), states);
                QVERIFY(engine::compile(machine).runs());
                QVERIFY2(firingsAlike(machine, 30) >= 0, qPrintable(QString("seed %1").arg(seed)));
            }
        }
    }

    void aMachineTooLargeToOptimiseRunsAlike() {
        int firings = 0;
        for (int seed = 1; seed <= 6; ++seed) {
            const int own = firingsAlike(test::randomMachine(seed, {.states = 2100}), 60);
            QVERIFY2(own >= 0, qPrintable(QString("seed %1").arg(seed)));
            firings += own;
        }
        QVERIFY2(firings > 20, qPrintable(QString::number(firings)));
    }

    void aTransitionTakesFewOperations() {
        const auto program = engine::compile(test::shapes::dense(60).machines[0]).program;
        const auto operationsIn = [&](const engine::Code& code) {
            double count = 0;
            for (const std::vector<engine::Operation>& page : code.bytecode->operations)
                count += static_cast<double>(page.capacity());
            return count / countOf(program->transitions);
        };
        QVERIFY(operationsIn(engine::Code::quick(*program)) < 10);
        QVERIFY(operationsIn(engine::Code::forDebugging(*program)) < 16);
        // Each runner has its own of these.
        QVERIFY(engine::Code::forDebugging(*program).registers.size() < 200);
        QVERIFY(engine::Code::forDebugging(*program).returns.size() < 10);
    }

    void sizesAreThoseOfAllNodes() {
        for (int seed = 1; seed <= 20; ++seed) {
            const auto program = engine::compile(test::anyRandomMachine(seed)).program;
            const ir::Module module = ir::lower(*program, {});
            for (const int function : ir::reachable(module)) {
                const ir::Block& body = module.functions[function].body;
                int size = 0;
                ir::forEachExpr(body, [&](const ir::Expr& node) {
                    size += node.form == ir::Form::Constant && node.type == expr::Base::Nothing ? 0 : 1;
                });
                QCOMPARE(sizeOf(body), size);
                QVERIFY(isLarger(body, size - 1) && !isLarger(body, size));
            }
        }
    }

    void runnersShareAProgramsCodeButNotWithItsCopy() {
        const auto program = engine::compile(test::anyRandomMachine(1)).program;
        const engine::Code first = engine::Code::quick(*program);
        const engine::Code second = engine::Code::quick(*program);
        QVERIFY(first.bytecode == second.bytecode && first.registers.data() != second.registers.data());
        QVERIFY(engine::Code::quick(engine::Program(*program)).bytecode != first.bytecode);
    }

    void aWholeWordOfRegionsRuns() {
        for (int count = 60; count <= 130; ++count) {
            QStringList names;
            for (int region = 0; region < count; ++region)
                names << 'R' + QString::number(region);
            test::Rig rig(regions(names));
            QCOMPARE(rig.think(), "in > " + names.join(' '));
        }
    }

    void aWholeWordOfLevelsRuns() {
        for (int levels = 60; levels <= limits::stateLevels; ++levels)
            QCOMPARE(test::Rig("\"states\": [" + nested(levels) + ']').thinks({"", ""}), "in > Leaf | in > Leaf");
    }
};

SANDTABLE_TEST(OptimisingTest)
#include "optimising_test.moc"
