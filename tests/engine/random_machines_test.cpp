#include "base/lists.h"
#include "base/random.h"
#include "engine/compile.h"
#include "engine/runner.h"
#include "support/random_machine.h"
#include "support/test.h"

#include <cstdlib>

using namespace sandtable;

namespace {

using engine::Value;

thread_local int allocations = 0;

/// Answers at random, and allocates nothing itself.
struct RandomHost : engine::Host {
    const engine::Program& program;
    Random source{1};
    int firings = 0;

    explicit RandomHost(const engine::Program& ofProgram) : program(ofProgram) {}

    std::optional<Value> input(int index) override {
        const bool isNumber = program.inputs[index].type == expr::Base::Number;
        return isNumber ? Value::ofNumber(source.bits() % 5) : Value::ofIndex(source.bits() % 2);
    }
    Value member(Value group, int index) override { return Value::ofIndex(index < 2 * group.index() ? index + 1 : 0); }
    Value sense(const engine::Instruction& /*call*/, engine::Arguments /*arguments*/) override { return {}; }
    Value locate(expr::Type /*type*/, Value thing) override { return thing; }
    Value shared(int /*variable*/) override { return {}; }
    double random() override { return source.next(); }
    bool act(int /*action*/, engine::Arguments /*arguments*/) override { return true; }
    void order(const engine::Instruction& /*call*/, engine::Arguments /*arguments*/) override {}
    void share(int /*variable*/, Value /*value*/) override {}
    void fired(int /*transition*/) override { ++firings; }
};

/// Whether exactly the right children of every state are active.
bool isLegal(const engine::Program& program, engine::ConstMemory memory) {
    for (int state = 0; state < countOf(program.states); ++state) {
        int children = 0;
        int active = 0;
        program.forEachChild(state, [&](int child) {
            ++children;
            active += engine::testBit(memory, child) ? 1 : 0;
        });
        const StateKind kind = program.states[state].kind;
        const int wanted = kind == StateKind::Parallel ? children : std::min(children, 1);
        if (engine::testBit(memory, state) ? active != wanted || kind == StateKind::Choice || isHistory(kind)
                                           : active > 0)
            return false;
    }
    return true;
}

} // namespace

// Counting is the only way to see that a think allocates nothing.
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    ++allocations;
    return std::malloc(std::max<std::size_t>(size, 1));
}

void* operator new(std::size_t size) {
    void* memory = operator new(size, std::nothrow);
    return memory ? memory : throw std::bad_alloc();
}

void operator delete(void* memory) noexcept {
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}

class RandomMachinesTest : public QObject {
    Q_OBJECT

private slots:
    void everyThinkEndsInALegalStateWithoutAllocating() {
        int firings = 0;
        QSet<int> kinds;
        for (int seed = 1; seed <= 200; ++seed) {
            const engine::Compiled compiled = engine::compile(test::randomMachine(seed));
            if (!compiled.runs())
                QFAIL(qPrintable(compiled.problems.front().message));
            const engine::Program& program = *compiled.program;
            for (const engine::StateCode& state : program.states)
                kinds << static_cast<int>(state.kind);
            const int beforeRunner = allocations;
            engine::Runner runner(program);
            QVERIFY(allocations > beforeRunner);
            RandomHost host(program);
            std::vector<Value> memory(program.memorySize);
            engine::initialise(program, memory, [&](const engine::Datum& datum) {
                return engine::plainValue(datum.initial, *program.texts);
            });

            const int before = allocations;
            bool legal = true;
            runner.start(memory, host, 0);
            for (int think = 0; think < 100; ++think) {
                engine::post(program, memory, think % countOf(program.events));
                runner.think(memory, host, think * 100);
                legal = legal && isLegal(program, memory);
            }
            const int allocated = allocations - before;
            QCOMPARE(allocated, 0);
            QVERIFY2(legal, qPrintable(QString("seed %1").arg(seed)));
            firings += host.firings;
        }
        QCOMPARE(kinds.size(), 7);
        QVERIFY(firings > 5000);
    }
};

SANDTABLE_TEST(RandomMachinesTest)
#include "random_machines_test.moc"
