#include "base/lists.h"
#include "compiler/compile.h"
#include "random_host.h"
#include "support/test.h"

#include <cstdlib>

using namespace sandtable;

namespace {

using engine::Value;

thread_local int allocations = 0;

/// Whether exactly the right children of every state are active.
bool isLegal(const engine::Program& program, engine::ConstMemory memory) {
    for (int state = 0; state < countOf(program.states); ++state) {
        int children = 0;
        int active = 0;
        program.forEachChild(state, [&](int child) {
            ++children;
            active += engine::isActive(program, memory, child) ? 1 : 0;
        });
        const StateKind kind = program.states[state].kind;
        const int wanted = kind == StateKind::Parallel ? children : std::min(children, 1);
        if (engine::isActive(program, memory, state) ? active != wanted || kind == StateKind::Choice || isHistory(kind)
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
    void everyRecipeWithTasksGivesMachinesWithoutErrors() {
        for (int seed = 0; seed < 96; ++seed) {
            const test::Recipe recipe{.isPlain = seed % 2 == 1,
                                      .controls = static_cast<Controls>(seed % 3),
                                      .isLinear = seed / 2 % 2 == 1,
                                      .fitsATable = seed / 4 % 2 == 1,
                                      .usesTasks = true};
            const engine::Compiled compiled = engine::compile(test::randomMachine(seed, recipe));
            if (!compiled.runs())
                QFAIL(qPrintable(QString("seed %1: %2").arg(seed).arg(compiled.problems.front().message)));
        }
    }

    void everyThinkEndsInALegalStateWithoutAllocating() {
        int firings = 0;
        QSet<int> kinds;
        for (int seed = 1; seed <= 300; ++seed) {
            const engine::Compiled compiled =
                engine::compile(seed <= 200 ? test::anyRandomMachine(seed) : test::randomTaskMachine(seed));
            if (!compiled.runs())
                QFAIL(qPrintable(compiled.problems.front().message));
            const engine::Program& program = *compiled.program;
            for (const engine::StateCode& state : program.states)
                kinds << static_cast<int>(state.kind);
            const int beforeRunner = allocations;
            engine::Runner runner(program);
            QVERIFY(allocations > beforeRunner);
            test::RandomHost host(program);
            std::vector<Value> memory = test::freshMemory(program);

            // The debugger's code is made when it is first needed.
            std::vector<Value> other = memory;
            runner.carryOver(other, host, 0, {});
            const int before = allocations;
            bool legal = true;
            runner.start(memory, host, 0);
            for (int think = 0; think < 100; ++think) {
                test::postSometimes(program, memory, think);
                runner.think(memory, host, think * 100);
                if (const int forced = think % (countOf(program.transitions) + 1) - 1;
                    seed % 4 == 0 && forced >= 0 &&
                    engine::isActive(program, memory, program.transitions[forced].source))
                    runner.force(memory, host, think * 100, forced);
                legal = legal && isLegal(program, memory);
            }
            const int allocated = allocations - before;
            QCOMPARE(allocated, 0);
            QVERIFY2(legal, qPrintable(QString("seed %1").arg(seed)));
            firings += host.firings;
        }
        QCOMPARE(kinds.size(), 8);
        QVERIFY(firings > 5000);
    }
};

SANDTABLE_TEST(RandomMachinesTest)
#include "random_machines_test.moc"
