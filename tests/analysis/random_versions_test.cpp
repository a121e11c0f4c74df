#include "analysis/behaviour/comparison.h"
#include "analysis/sketch.h"
#include "analysis/small_machines.h"
#include "base/lists.h"
#include "compiler/compile.h"
#include "debug/dry_run/dry_run.h"
#include "edits/rename.h"
#include "formats/sandtable/document_file.h"
#include "support/random_text.h"
#include "support/test.h"
#include "vm/runner.h"

#include <set>

using namespace sandtable;
using behaviour::Verdict;
using test::below;

namespace {

constexpr int neverParts = 1000;

/// Where an edit takes its texts from.
struct EditTexts {
    std::function<QString()> condition;
    std::function<QString()> statement;
    std::function<QString()> duration; ///< May be absent.
};

void editAtRandom(Machine& machine, Random& random, const EditTexts& texts) {
    const QList<StateId> states = statesInside(machine);
    const QList<TransitionId> transitions = allTransitions(machine);
    State& state = machine.states.edit(states[below(random, states.size())]);
    Transition& transition = machine.transitions.edit(transitions[below(random, transitions.size())]);
    const auto turn = [](auto& list) { std::ranges::reverse(list); };
    switch (below(random, texts.duration ? 12 : 10)) {
    case 0: transition.when = texts.condition(); break;
    case 1: transition.when = QString("(%1) and (%2)").arg(transition.when, texts.condition()); break;
    case 2: transition.when = QString("not (not (%1))").arg(transition.when); break;
    case 3: transition.target = states[below(random, states.size())]; break;
    case 4: turn(machine.states.edit(transition.source).transitions); break;
    case 5: state.enter << texts.statement(); break;
    case 6: state.act.prepend(texts.statement()); break;
    case 7: transition.actions += std::exchange(machine.states.edit(transition.source).exit, {}); break;
    case 8: turn(state.children); break;
    case 9: transition.restart = !transition.restart; break;
    case 10: transition.after = texts.duration(); break;
    default: transition.cooldown = texts.duration();
    }
}

/// One small edit that changes something and leaves no error.
Machine editedAtRandom(const Machine& machine, Random& random, const EditTexts& texts) {
    for (;;) {
        Machine edited = machine;
        editAtRandom(edited, random, texts);
        if (edited != machine && engine::compile(edited).runs())
            return edited;
    }
}

/// The comparison gets the later version with a state renamed, which the other searches never see.
Verdict verdictWithRename(const Machine& before, const Machine& after, int depth) {
    Document later{.machines = {after}};
    const StateId state = statesInside(after).first();
    if (after.states[state] == before.states[state] &&
        !edits::rename(later, edits::symbolOf(0, {Part::State, state}), after.states[state].name + " again").isEmpty())
        qFatal("The state could not be renamed");
    return behaviour::Comparison({.machines = {before}}, later).verdictOn(0, test::forComparingWithARun(depth));
}

bool isByChance(const Verdict& verdict) {
    return verdict.reason.startsWith("Random runs");
}

QByteArray storyOf(const Machine& before, const Machine& after, const Verdict& verdict, int found) {
    return QString("%1 %2 The other search: %3\n")
               .arg(headlineOf(verdict), remarksOn(verdict).join(' '), QString::number(found))
               .toUtf8() +
           writeDocument({.machines = {before, after}});
}

/// A small machine in the real engine.
struct Puppet {
    std::shared_ptr<const engine::Program> program;
    std::vector<engine::Value> memory = std::vector<engine::Value>(program->memorySize);

    /// Starts it if it has not started. Gives its calls and its innermost states.
    std::pair<std::vector<int>, std::set<StateId>> step(int inputs) {
        using engine::Value;
        test::Puppeteer host;
        const int level = inputs / 4;
        host.inputs = {
            Value::ofTruth(inputs % 2), Value::ofTruth(inputs / 2 % 2), {}, Value::ofNumber(5.0 * (level + 1))};
        engine::Runner runner(*program);
        engine::hasStarted(memory) ? runner.think(memory, host, 0) : runner.start(memory, host, 0);
        std::set<StateId> leaves;
        for (const int leaf : engine::activeLeaves(*program, memory))
            leaves.insert(program->states[leaf].id);
        return {host.calls, leaves};
    }
};

/// Tries every input in every situation that the two can be in together.
int partingByBruteForce(const Machine& before, const Machine& after) {
    using Pair = std::array<Puppet, 2>;
    std::vector<Pair> frontier{{Puppet{engine::compile(before).program}, Puppet{engine::compile(after).program}}};
    std::set<std::vector<std::uint64_t>> seen;
    for (int think = 1; !frontier.empty(); ++think) {
        int parting = neverParts;
        for (const Pair& from : std::exchange(frontier, {})) {
            for (int inputs = 0; inputs < 2 * 2 * 5; ++inputs) {
                Pair pair = from;
                if (think == 1 && pair[0].step(inputs) != pair[1].step(inputs))
                    return 0;
                if (pair[0].step(inputs) != pair[1].step(inputs))
                    parting = think;
                std::vector<std::uint64_t> bits;
                for (const Puppet& puppet : pair)
                    std::ranges::transform(puppet.memory, std::back_inserter(bits), &engine::Value::bits);
                if (seen.insert(bits).second)
                    frontier.push_back(pair);
            }
        }
        if (parting != neverParts)
            return parting;
    }
    return neverParts;
}

/// For the start and each think, all that counts as behaviour.
QStringList seenOn(const engine::Program& program, const std::vector<Row>& table) {
    QStringList thinks;
    for (const TraceLine& line : dryRun(program, table, [] { return 0.5; })) {
        const auto text = [](const Literal& value) { return value == Literal(0.0) ? "0" : literalText(value); };
        std::set<QString> facts(line.active.begin(), line.active.end());
        for (const auto& [rule, member] : line.members)
            facts.insert(rule + " for " + member);
        for (const auto& [state, claimed] : line.claims)
            facts.insert("claim " + text(claimed));
        for (const auto& [name, value] : line.variables)
            if (findNamed(program.variables, name)->scope != Scope::Agent)
                facts.insert(name + '=' + text(value));
        QStringList parts(facts.begin(), facts.end());
        for (const TracedAction& action : line.actions) {
            parts << action.name;
            std::ranges::transform(action.arguments, std::back_inserter(parts), text);
        }
        thinks << parts.join('|');
    }
    return thinks;
}

int firstDifference(const QStringList& a, const QStringList& b) {
    return a == b ? neverParts : static_cast<int>(std::ranges::mismatch(a, b).in1 - a.begin());
}

/// With plain numbers, gaps between thinks, groups of up to two, and what tasks and events the machine has.
std::vector<Row> randomTable(const engine::Program& program, test::RandomText& text, int rows) {
    QMap<QString, QStringList> choices{{"seen", {"true", "false"}},
                                       {"hurt", {"true", "false"}},
                                       {"level", {"-1", "0", "0.5", "1", "2", "2.5", "3", "5", "10"}},
                                       {"stance", {"calm", "angry", "afraid"}},
                                       {"crowd", {"none", "Orc", "Orc Elf", "Elf Orc"}},
                                       {"boss", {"none", "Orc", "Elf"}},
                                       {"random", {"0", "0.25", "0.5", "0.875"}},
                                       {"event", {"", "", "ping", "noise", "\"wake up\" ping", "jump", "hit noise"}}};
    for (const engine::TaskCode& task : program.tasks)
        choices[engine::statusName(task.name)] = {"running", "running", "succeeded", "failed"};
    for (const engine::EventCode& event : program.events)
        for (int value = event.values.first; value < event.values.end(); ++value)
            choices[event.name + '.' + program.eventValues[value].name] =
                choices.value(program.eventValues[value].type == expr::Base::Number ? "level" : "stance");
    std::vector<Row> table{{QStringList("time") + choices.keys()}};
    for (int tenths = 0; countOf(table) <= rows; tenths += text.anyOf<int>({1, 1, 1, 3, 20})) {
        table.push_back({{QString::number(tenths / 10.0)}});
        for (const QStringList& values : std::as_const(choices))
            table.back().cells << text.anyOf(values);
    }
    return table;
}

int partingByChance(const Machine& before, const Machine& after, test::RandomText& text, int runs) {
    const auto earlier = engine::compile(before).program;
    const auto later = engine::compile(after).program;
    int found = neverParts;
    for (int run = 0; run < runs; ++run) {
        const std::vector<Row> table = randomTable(*earlier, text, 12);
        found = std::min(found, firstDifference(seenOn(*earlier, table), seenOn(*later, table)));
    }
    return found;
}

} // namespace

/// Random machines with a small random edit, against searches that know nothing of the solver.
class RandomVersionsTest : public QObject {
    Q_OBJECT

    QMap<QString, int> m_verdicts;

private slots:
    void smallMachinesPartExactlyWhereBruteForceSays_data() { test::addSeeds(60); }

    void smallMachinesPartExactlyWhereBruteForceSays() {
        QFETCH(int, seed);
        constexpr int depth = 10;
        Random random = Random::stream(seed, 3);
        // With the flag, the memories can differ for a while before that shows.
        const QStringList statements{"Nod()", "Wave()", "flag = a", "flag = not flag", "flag = b"};
        const EditTexts texts{[&] { return test::smallCondition(random); },
                              [&] { return statements[below(random, statements.size())]; }};
        Machine before = seed % 2 == 0 ? test::smallMachine(seed) : test::smallMachineWithJob(seed);
        before.actions = {{"Nod"}, {"Wave"}};
        before.variables = {{"flag", expr::Base::Bool}};
        addTransition(before, {.source = rootState, .when = "flag and n > 20", .actions = {"Wave()"}});
        for (const StateId id : statesInside(before))
            for (QStringList State::* list : {&State::enter, &State::act, &State::exit})
                if (below(random, 4) == 0)
                    before.states.edit(id).*list << texts.statement();
        if (!engine::compile(before).runs())
            qFatal("The machine has errors");
        const Machine after = editedAtRandom(before, random, texts);
        const int truth = partingByBruteForce(before, after);
        const Verdict verdict = verdictWithRename(before, after, depth);
        ++m_verdicts["small " + kindName(verdict.kind)];
        const QByteArray story = storyOf(before, after, verdict, truth);
        if (verdict.kind == Verdict::Kind::NoneFound)
            QVERIFY2(verdict.thinks == depth && truth > depth, story);
        else if (isByChance(verdict))
            QVERIFY2(truth > depth && verdict.thinks >= truth, story);
        else
            QVERIFY2(verdict.kind != Verdict::Kind::NotCompared &&
                         truth == (verdict.kind == Verdict::Kind::Parts ? verdict.thinks : neverParts),
                     story);
    }

    void noRandomRunRefutesAVerdict_data() { test::addSeeds(10); }

    void noRandomRunRefutesAVerdict() {
        QFETCH(int, seed);
        constexpr int depth = 3;
        const test::Recipe recipe{
            .isPlain = seed % 4 == 0, .isLinear = true, .fitsATable = seed % 3 != 1, .usesTasks = seed % 5 < 2};
        const Machine before = test::randomMachine(seed, recipe);
        Random random = Random::stream(seed, 3);
        test::RandomText text(random, recipe);
        text.stateNames = stateNames(before);
        const EditTexts texts{[&] { return text.condition(); }, [&] { return text.statements(1).first(); },
                              [&] { return text.duration(); }};
        Machine after = editedAtRandom(before, random, texts);
        // Most edits are of parts that few runs come to.
        for (int tries = seed % 4 == 0 ? 0 : 20; tries > 0 && partingByChance(before, after, text, 3) == neverParts;
             --tries)
            after = editedAtRandom(before, random, texts);
        const Verdict verdict = verdictWithRename(before, after, depth);
        ++m_verdicts["large " + kindName(verdict.kind)];

        const auto earlier = engine::compile(before).program;
        const auto later = engine::compile(after).program;
        const int found = partingByChance(before, after, text, 60);
        const QByteArray story = storyOf(before, after, verdict, found);
        const bool isSure = !verdict.reason.contains("may part");
        m_verdicts["large with doubts"] += isSure ? 0 : 1;
        switch (verdict.kind) {
        case Verdict::Kind::Parts:
            QVERIFY2(verdict.thinks == firstDifference(seenOn(*earlier, tableOf(verdict.before.inputs)),
                                                       seenOn(*later, tableOf(verdict.after.inputs))),
                     story);
            QVERIFY2(verdict.thinks <= found || !isSure || (isByChance(verdict) && found > depth), story);
            break;
        case Verdict::Kind::NoneFound: QVERIFY2(verdict.thinks < found || verdict.thinks == 0 || !isSure, story); break;
        case Verdict::Kind::Identical:
        case Verdict::Kind::Alike: QVERIFY2(found == neverParts, story); break;
        case Verdict::Kind::NotCompared: QFAIL(story);
        }
    }

    /// Or else the two above would show little.
    void theVerdictsAreMixedAndSeldomInDoubt() {
        qInfo() << m_verdicts;
        for (const char* kind : {"small parts", "small alike", "large parts", "large alike"})
            QVERIFY2(m_verdicts[kind] > 0, kind);
        QVERIFY(m_verdicts["large with doubts"] * 4 < m_verdicts["large parts"]);
    }
};

SANDTABLE_TEST(RandomVersionsTest)
#include "random_versions_test.moc"
