#include "analysis/sketch.h"
#include "base/text.h"
#include "formats/sandtable/document_file.h"
#include "sim/watcher.h"
#include "support/random_text.h"
#include "support/test.h"

using namespace sandtable;

namespace {

constexpr int thinks = 3;

/// The machine's unit or army is the first agent. It has few or no others around it, of whom some are hurt at once.
Document skirmish(const Machine& machine, int seed) {
    Random source = Random::stream(seed, 1);
    test::RandomText random(source, {});
    Scenario scenario{.name = "S", .teams = {{"Ours"}, {"Theirs"}}};
    scenario.map.rows = QStringList(12, QString(12, '.'));
    Piece own{.id = 1, .name = "Me", .kind = "K", .team = "Ours", .at = {5.5, 5.5}, .machine = machine.name};
    if (machine.controls == Controls::Army) {
        own.type = PieceType::Army;
        own.kind.clear();
        own.radius = 4;
        own.strength = random.below(5);
        own.troops = QStringList(random.below(4), "K");
    }
    scenario.pieces << own;
    for (int count = random.below(5); count > 0; --count) {
        Piece other{.id = count + 1, .name = 'U' + QString::number(count), .kind = "K"};
        other.team = random.oneIn(3) ? "Ours" : "Theirs";
        other.at.rx() = random.below(12) + 0.5;
        other.at.ry() = random.below(12) + 0.5;
        scenario.pieces << other;
    }
    Document document{.machines = {machine}};
    document.kinds = {{.name = "K"}};
    document.scenarios = {scenario};
    return document;
}

/// What the first agent does on the map in its first thinks.
struct Observed {
    QSet<TransitionId> fired;
    QSet<StateId> entered;
    QString end; ///< A condition on its states and variables.
};

Observed observe(const Document& document, int seed) {
    const sim::SetupResult made = sim::makeSetup(document, document.scenarios.first());
    if (!made.setup)
        qFatal("%s", qPrintable(made.errors.front().message));
    sim::Simulation simulation(made.setup, seed);
    const engine::Program& program = *simulation.programOf(0);
    for (int agent = 1; agent < countOf(simulation.world().agents); agent += 2)
        simulation.command(
            {.kind = sim::Command::Kind::SetHealth, .agent = agent, .value = engine::Value::ofNumber(10.0 * agent)});
    Observed observed;
    while (simulation.world().agents[0].thinks < thinks) {
        simulation.step();
        for (const sim::Happening& happening : simulation.happenings()) {
            if (happening.kind == sim::Happening::Kind::Fired)
                observed.fired << program.transitions[happening.first].id;
            if (happening.kind == sim::Happening::Kind::Entered)
                observed.entered << program.states[happening.first].id;
        }
    }
    QStringList parts;
    for (const int leaf : engine::activeLeaves(program, simulation.memoryOf(0)))
        parts << "inState(" + expr::quoted(program.nameOf(leaf)) + ')';
    sim::Watcher watcher(simulation, 0);
    for (int index = 0; index < countOf(program.variables); ++index) {
        const engine::Datum& variable = program.variables[index];
        const engine::Value value = *watcher.variable(index);
        if (variable.type == expr::Base::Number)
            parts << QString("abs(%1 - (%2)) < 0.01").arg(variable.name, numberText(value.number()));
        if (variable.type == expr::Base::Bool)
            parts << (value.truth() ? "" : "not ") + variable.name;
    }
    observed.end = parts.join(" and ");
    return observed;
}

} // namespace

/// Whatever a machine does in the real world of a preview, the checker must allow for. It has no time limit to speak
/// of here, and a question that it finds too hard fails the test.
class SensingMachinesTest : public QObject {
    Q_OBJECT

    int m_shown = 0;
    int m_machines = 0;

private slots:
    void whatHappensOnAMapIsNeverRuledOut_data() { test::addSeeds(40); }
    void whatHappensOnAMapIsNeverRuledOut() {
        QFETCH(int, seed);
        const test::Recipe recipe{.isPlain = seed % 5 == 0,
                                  .controls = seed % 3 == 0 ? Controls::Army : Controls::Unit,
                                  .isLinear = true,
                                  .fitsATable = seed % 4 != 0};
        Document document = skirmish(test::randomMachine(seed, recipe), seed);
        const Observed observed = observe(document, seed);
        Machine& machine = document.machines.first();
        machine.never = {observed.end};
        const Findings findings = proveMachine(document, machine, test::forComparingWithARun(thinks));
        const QString failure = test::contradictionIn(findings, observed.fired, observed.entered);
        QVERIFY2(failure.isEmpty(), qPrintable(failure + '\n' + writeDocument(document)));
        m_shown += std::ranges::count(findings.problems, ProblemCode::Never, &Problem::code);
        ++m_machines;
    }

    void cleanupTestCase() {
        QVERIFY2(m_shown >= m_machines * 3 / 4,
                 qPrintable(QString("%1 of %2 have a witness").arg(m_shown).arg(m_machines)));
    }
};

SANDTABLE_TEST(SensingMachinesTest)
#include "sensing_machines_test.moc"
