#include "analysis/analysis.h"
#include "analysis/sketch.h"
#include "analysis/small_machines.h"
#include "base/lists.h"
#include "base/random.h"
#include "base/text.h"
#include "compiler/compile.h"
#include "formats/sandtable/document_file.h"
#include "support/random_machine.h"
#include "support/test.h"
#include "vm/runner.h"

#include <set>

using namespace sandtable;
using engine::Value;
using test::below;
using test::Puppeteer;

namespace {

/// What trying every input in every reachable situation shows of a small machine.
class Exhaustion {
public:
    explicit Exhaustion(const Machine& machine) {
        Machine watched = machine;
        watched.inputs << Declaration{.name = "broken", .type = expr::Base::Bool, .preview = machine.never.first()};
        program = engine::compile(watched).program;
        std::vector<Memory> frontier{Memory(program->memorySize)};
        std::set<std::vector<std::uint64_t>> seen;
        for (int depth = 1; !frontier.empty(); ++depth)
            for (const Memory& memory : std::exchange(frontier, {}))
                for (int inputs = 0; inputs < 2 * 2 * 5; ++inputs)
                    if (const Memory next = explore(memory, inputs, depth); seen.insert(bitsOf(next)).second)
                        frontier.push_back(next);
    }

    bool refutes(const Problem& problem) const {
        QSet<TransitionId> transitions;
        for (const int transition : fired)
            transitions << program->transitions[transition].id;
        QSet<StateId> states;
        for (const int state : host.enteredStates)
            states << program->states[state].id;
        return test::isRefuted(problem, transitions, states);
    }

    std::shared_ptr<const engine::Program> program;
    Puppeteer host;
    QSet<int> fired;
    int thinksToNever = 0;
    bool circles = false;
    bool flickers = false; ///< A transition with a condition is part of a circle.

private:
    using Memory = std::vector<Value>;

    std::vector<int> leavesOf(const Memory& memory) const { return engine::activeLeaves(*program, memory); }

    static std::vector<std::uint64_t> bitsOf(const Memory& memory) {
        std::vector<std::uint64_t> bits;
        std::ranges::transform(memory, std::back_inserter(bits), &Value::bits);
        return bits;
    }

    Memory explore(Memory memory, int inputs, int depth) {
        const int level = inputs / 4;
        host.inputs = {
            Value::ofTruth(inputs % 2), Value::ofTruth(inputs / 2 % 2), {}, Value::ofNumber(5.0 * (level + 1))};
        engine::Runner runner(*program);
        if (!engine::hasStarted(memory))
            runner.start(memory, host, 0);
        runner.think(memory, host, 0);
        for (const int transition : std::exchange(host.firings, {}))
            fired << transition;
        engine::Evaluator evaluator(*program);
        evaluator.bind(memory, host, 0);
        if (thinksToNever == 0 && evaluator.value(program->code[program->inputs.back().preview]).truth())
            thinksToNever = depth;

        Memory held = memory;
        std::set<std::vector<int>> circle;
        while (circle.insert(leavesOf(held)).second)
            runner.think(held, host, 0);
        host.firings.clear();
        for (circle.clear(); circle.insert(leavesOf(held)).second;)
            runner.think(held, host, 0);
        circles |= circle.size() > 1;
        for (const int transition : std::exchange(host.firings, {}))
            flickers |= circle.size() > 1 && program->transitions[transition].when != engine::none;
        return memory;
    }
};

} // namespace

class BruteForceTest : public QObject {
    Q_OBJECT

    /// A condition that describes where a few thinks with random inputs lead.
    static QString whereChanceLeads(const engine::Program& program, int seed, int thinks, Puppeteer& host) {
        Random random = Random::stream(seed, 1);
        const auto resolve = [&](const engine::Datum& datum) {
            return engine::plainValue(datum.initial, *program.texts);
        };
        std::vector<Value> memory(program.memorySize);
        engine::initialise(program, memory, resolve);
        std::ranges::transform(program.variables, std::back_inserter(host.landing), resolve);
        std::ranges::transform(program.inputs, std::back_inserter(host.inputs), resolve);
        engine::Runner runner(program);
        for (int think = 0; think < thinks; ++think) {
            for (int input = 0; input < countOf(program.inputs); ++input) {
                const QList<double> range = program.declaredInput(input).range;
                if (program.inputs[input].type == expr::Base::Bool)
                    host.inputs[input] = Value::ofTruth(below(random, 2));
                else if (program.inputs[input].type == expr::Base::Number)
                    host.inputs[input] = Value::ofNumber(range.isEmpty() ? below(random, 10) : range[below(random, 2)]);
            }
            host.sharedValues = host.landing;
            if (think == 0)
                runner.start(memory, host, 0);
            host.sharedValues = host.landing;
            for (int event = 0; event < countOf(program.events); ++event)
                if (program.events[event].values.count == 0 && !program.events[event].name.startsWith("done.") &&
                    below(random, 3) == 0)
                    engine::post(program, memory, event);
            runner.think(memory, host, toMilliseconds(think * program.machine.interval));
        }
        QStringList parts;
        for (const int leaf : engine::activeLeaves(program, memory))
            parts << "inState(" + expr::quoted(program.nameOf(leaf)) + ')';
        for (const engine::Datum& variable : program.variables)
            if (variable.type == expr::Base::Number && variable.slot != engine::none)
                parts
                    << QString("abs(%1 - (%2)) < 0.001").arg(variable.name, numberText(memory[variable.slot].number()));
        return parts.join(" and ");
    }

private slots:
    void sameVerdictsAsTryingEveryInput_data() { test::addSeeds(120); }

    void sameVerdictsAsTryingEveryInput() {
        QFETCH(int, seed);
        const Machine machine = test::smallMachine(seed);
        const Exhaustion truth(machine);
        const engine::Program& program = *truth.program;
        QSet<int> dead;
        QSet<StateId> unreached;
        int thinksToNever = 0;
        bool flickers = false;
        const QByteArray text = writeDocument({.machines = {machine}});
        for (const Problem& problem : checkThoroughly({.machines = {machine}}).problems) {
            QVERIFY2(problem.code != ProblemCode::Undecided, qPrintable(problem.message + text));
            const Item item = problem.site.item;
            flickers |= problem.code == ProblemCode::Flicker;
            if (problem.code == ProblemCode::Never)
                thinksToNever = countOf(problem.witness.rows);
            else if (problem.code == ProblemCode::Unreachable)
                unreached += QSet<StateId>(problem.states.begin(), problem.states.end());
            else if (problem.code >= ProblemCode::Impossible && problem.code <= ProblemCode::StarvedRule)
                (item.part == Part::Transition ? dead : unreached) << item.id;
        }
        QVERIFY2(thinksToNever == truth.thinksToNever, text);
        QVERIFY2(flickers == truth.flickers, text);
        for (int state = 1; state < countOf(program.states); ++state) {
            // A rule that wins only under inputs that leave its state at once is reachable for all the checker knows.
            const bool isReached = truth.host.enteredStates.contains(state);
            if (isReached || !program.states[state].isRule)
                QVERIFY2(unreached.contains(program.states[state].id) != isReached,
                         qPrintable(program.nameOf(state) + text));
        }
        for (int index = 0; index < countOf(program.transitions); ++index) {
            const engine::TransitionCode& transition = program.transitions[index];
            if (truth.host.enteredStates.contains(transition.source))
                QVERIFY2(dead.contains(transition.id) != truth.fired.contains(index), QByteArray::number(index) + text);
        }
    }

    void rulesFlickerAsInTheEngine_data() { test::addSeeds(80); }

    void rulesFlickerAsInTheEngine() {
        QFETCH(int, seed);
        const Machine machine = test::smallMachineWithRules(seed, seed % 8 == 0 ? 26 : 3);
        const Exhaustion truth(machine);
        const QByteArray text = writeDocument({.machines = {machine}});
        const std::vector<Problem> problems = test::prove(machine, {.depth = 6, .timeLimitMs = 250'000}).problems;
        QVERIFY2((std::ranges::count(problems, ProblemCode::Flicker, &Problem::code) > 0) == truth.circles, text);
        for (const Problem& problem : problems)
            QVERIFY2(!truth.refutes(problem), qPrintable(problem.message + text));
    }

    void jobsAreSearchedExactly_data() { test::addSeeds(60); }

    void jobsAreSearchedExactly() {
        QFETCH(int, seed);
        const Machine machine = test::smallMachineWithJob(seed);
        const Exhaustion truth(machine);
        const QByteArray text = writeDocument({.machines = {machine}});
        const Findings findings = checkThoroughly({.machines = {machine}}, {.depth = 12});
        const auto never = std::ranges::find(findings.problems, ProblemCode::Never, &Problem::code);
        QVERIFY2((never == findings.problems.end() ? 0 : never->witness.rows.size()) == truth.thinksToNever, text);
        for (const Problem& problem : findings.problems)
            QVERIFY2(!truth.refutes(problem), qPrintable(problem.message + text));
    }

    void whatTheEngineDoesIsNeverRuledOut_data() { test::addSeeds(24); }

    void whatTheEngineDoesIsNeverRuledOut() {
        QFETCH(int, seed);
        constexpr int thinks = 4;
        Machine machine = test::randomMachine(seed, {.isPlain = seed % 4 == 0, .isLinear = true});
        const std::shared_ptr<const engine::Program> program = engine::compile(machine).program;
        Puppeteer host;
        machine.never = {whereChanceLeads(*program, seed, thinks, host)};
        QSet<TransitionId> fired;
        for (const int transition : host.firings)
            fired << program->transitions[transition].id;
        QSet<StateId> entered;
        for (const int state : std::as_const(host.enteredStates))
            entered << program->states[state].id;
        const QString failure =
            test::contradictionIn(test::prove(machine, test::forComparingWithARun(thinks)), fired, entered);
        QVERIFY2(failure.isEmpty(), qPrintable(failure + '\n' + writeDocument({.machines = {machine}})));
    }
};

SANDTABLE_TEST(BruteForceTest)
#include "brute_force_test.moc"
