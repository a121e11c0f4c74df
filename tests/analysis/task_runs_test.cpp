#include "analysis/analysis.h"
#include "analysis/sketch.h"
#include "base/lists.h"
#include "base/random.h"
#include "base/text.h"
#include "compiler/compile.h"
#include "debug/dry_run/dry_run.h"
#include "formats/sandtable/document_file.h"
#include "support/random_machine.h"
#include "support/test.h"
#include "vocabulary/scope.h"

using namespace sandtable;

/// Random machines with tasks, places and claims, against dry runs of random tables.
class TaskRunsTest : public QObject {
    Q_OBJECT

    static QStringList cellsFor(const engine::Program& program, int input) {
        const expr::Type type = program.inputs[input].type;
        const QList<double> range = program.declaredInput(input).range;
        switch (type.base) {
        case expr::Base::Bool: return {"true", "false"};
        case expr::Base::Number:
            return range.isEmpty() ? QStringList{"0", "1", "2.5", "7"}
                                   : QStringList{numberText(range[0]), numberText(range[1])};
        case expr::Base::Enum: return program.enums[type.enumIndex].values;
        case expr::Base::Position: return {"none", "(1, 2)", "(4, 0)"};
        case expr::Base::Spots: return {"none", "(1, 2)", "(3, 1) (1, 2) (0, 5)"};
        case expr::Base::Group: return {"none", "Orc", "Troll Orc"};
        default: return {"Orc", "Troll", "door"};
        }
    }

    static std::vector<Row> randomTable(const engine::Program& program, int seed, int thinks) {
        QMap<QString, QStringList> columns{{"event", {""}}};
        for (int input = 0; input < countOf(program.inputs); ++input)
            columns[program.inputs[input].name] = cellsFor(program, input);
        for (const engine::EventCode& event : program.events)
            if (!event.name.startsWith(donePrefix))
                columns["event"] << event.name;
        for (const int state : program.claims) {
            const expr::Node claim = expr::parseExpression(program.machine.states[program.states[state].id].claim).tree;
            columns["held(" + expr::print(claim) + ')'] = {"0", "0", "1", "2"};
        }
        Random random = Random::stream(seed, 2);
        std::vector<Row> table{{columns.keys(), 1}};
        while (countOf(table) <= thinks) {
            Row& row = table.emplace_back(Row{.line = countOf(table) + 1});
            for (const QStringList& cells : std::as_const(columns))
                row.cells << cells[static_cast<int>(random.next() * countOf(cells))];
        }
        return table;
    }

    static QString conditionFor(const TraceLine& line) {
        QStringList parts;
        for (const QString& state : line.active)
            parts << "inState(" + expr::quoted(state) + ')';
        for (const auto& [name, value] : line.variables)
            if (const auto* number = std::get_if<double>(&value); number && std::abs(*number) < 1e6)
                parts << QString("abs(%1 - (%2)) < 0.001").arg(name, numberText(*number));
        return parts.join(" and ");
    }

    int m_shown = 0;
    int m_machines = 0;

private slots:
    void whatADryRunDoesIsNeverRuledOut_data() { test::addSeeds(14); }
    void whatADryRunDoesIsNeverRuledOut() {
        QFETCH(int, seed);
        constexpr int searched = 3;
        constexpr int observed = 200;
        Machine machine = test::randomMachine(
            seed, {.isPlain = seed % 4 == 0, .isLinear = true, .fitsATable = seed % 2 == 0, .usesTasks = true});
        const std::shared_ptr<const engine::Program> program = engine::compile(machine).program;
        Random draws = Random::stream(seed, 3);
        const std::vector<TraceLine> lines =
            dryRun(*program, randomTable(*program, seed, observed), [&] { return draws.next(); });
        QSet<TransitionId> fired;
        QSet<StateId> entered;
        for (const TraceLine& line : lines) {
            fired += QSet<TransitionId>(line.fired.begin(), line.fired.end());
            for (const QString& leaf : line.active)
                for (StateId state = findState(machine, leaf); state != rootState; state = machine.states[state].parent)
                    entered << state;
        }
        machine.never = {conditionFor(lines[searched])};
        Findings findings = checkThoroughly({.machines = {machine}}, test::forComparingWithARun(searched));
        // The remainder of a curve can be too hard. That refutes nothing, but counts as a machine without a witness.
        const bool isDecided =
            std::erase_if(findings.problems, [](const Problem& problem) {
                return problem.message.contains("could not decide") && problem.site.field != Field::Never;
            }) == 0;
        const QString failure = test::contradictionIn(findings, fired, entered);
        QVERIFY2(failure.isEmpty(), qPrintable(failure + '\n' + writeDocument({.machines = {machine}})));
        m_shown += isDecided && std::ranges::count(findings.problems, ProblemCode::Never, &Problem::code) > 0;
        ++m_machines;
    }

    /// With the search for flicker, and products of unknowns. What is too hard is reported, not thrown.
    void anyMachineIsChecked_data() { test::addSeeds(4); }
    void anyMachineIsChecked() {
        QFETCH(int, seed);
        const Machine machine = test::randomTaskMachine(seed);
        const Document document{.machines = {machine}, .kinds = {{.name = "Sword"}}};
        QVERIFY(!hasErrors(checkDocument(document)));
        for (const Problem& problem : checkThoroughly(document, {.depth = 3, .timeLimitMs = 1500}).problems) {
            if (problem.witness.rows.isEmpty())
                continue;
            const std::vector<TraceLine> lines =
                dryRun(*engine::compile(document, machine).program, tableOf(problem.witness), [] { return 0.5; });
            QVERIFY(lines.back().active.contains(machine.states[problem.states.first()].name));
        }
    }

    void cleanupTestCase() {
        QVERIFY2(m_shown >= m_machines * 3 / 4,
                 qPrintable(QString("%1 of %2 have a witness").arg(m_shown).arg(m_machines)));
    }
};

SANDTABLE_TEST(TaskRunsTest)
#include "task_runs_test.moc"
