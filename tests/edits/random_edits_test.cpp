#include "base/error.h"
#include "base/lists.h"
#include "compiler/compile.h"
#include "debug/dry_run/dry_run.h"
#include "edits/consequences.h"
#include "edits/extraction.h"
#include "edits/owners.h"
#include "edits/structure.h"
#include "formats/sandtable/document_file.h"
#include "model/keywords.h"
#include "support/random_machine.h"
#include "support/test.h"

#include <QRandomGenerator>

using namespace sandtable;

namespace {

template <class T>
T oneOf(QRandomGenerator& random, const QList<T>& items) {
    return items[random.bounded(countOf(items))];
}

Machine randomEditable(int seed, bool usesTasks) {
    return usesTasks ? test::randomMachine(seed, {.isPlain = seed % 3 > 0, .fitsATable = true, .usesTasks = true})
                     : test::randomMachine(seed);
}

/// Where every group has actions and timers, hardly any edit would go unannounced.
Machine thinnedMachine(int seed, bool usesTasks, QRandomGenerator& random) {
    Machine machine = randomEditable(seed, usesTasks);
    for (const StateId id : statesInside(machine)) {
        if (machine.states[id].children.isEmpty())
            continue;
        if (State& state = machine.states.edit(id); random.bounded(8) > 0)
            state.enter = state.act = state.exit = {};
        if (State& state = machine.states.edit(id); usesTasks && random.bounded(6) > 0) {
            state.task = state.until = state.lasts = state.failsIf = state.timeout = state.claim = state.limit = {};
            state.claimScope = ClaimScope::Team;
            state.resume = false;
        }
        for (const TransitionId transition : QList(machine.states[id].transitions)) {
            if (random.bounded(3) == 0)
                edits::remove(machine, {{Part::Transition, transition}});
            else if (Transition& own = machine.transitions.edit(transition); random.bounded(4) > 0)
                own.after = own.heldFor = own.cooldown = own.every = {};
        }
    }
    Machine scxml = machine;
    scxml.rules = RuleSet::Scxml;
    return seed % 2 == 0 && engine::compile(scxml).runs() ? scxml : machine;
}

std::vector<Row> randomInputs(const Machine& machine, QRandomGenerator& random) {
    std::vector<Row> table{{{"event"}}};
    for (const Declaration& input : machine.inputs)
        if (input.type == expr::Base::Bool || input.type == expr::Base::Number)
            table[0].cells << input.name;
    const qsizetype declared = table[0].cells.size();
    const engine::Compiled compiled = engine::compile(machine);
    for (const engine::TaskCode& task : compiled.program->tasks)
        table[0].cells << engine::statusName(task.name);
    for (int think = 0; think < 80; ++think) {
        Row row{{oneOf<QString>(random, {"", "", "ping", "noise", "\"wake up\""})}};
        for (const QString& name : table[0].cells.mid(1, declared - 1))
            row.cells << QString::number(
                random.bounded(findNamed(machine.inputs, name)->type == expr::Base::Bool ? 2 : 5));
        while (row.cells.size() < table[0].cells.size())
            row.cells << oneOf<QString>(random, {"running", "running", "succeeded", "succeeded", "failed"});
        table.push_back(row);
    }
    return table;
}

/// Deleting a state may take the last use of a task with it.
std::vector<Row> withKnownColumns(std::vector<Row> table, const engine::Program& program) {
    for (qsizetype column = table[0].cells.size() - 1; column > 0; --column)
        if (indexNamed(program.inputs, table[0].cells[column]) < 0)
            for (Row& row : table)
                row.cells.removeAt(column);
    return table;
}

QStringList traceOf(const Machine& machine, const std::vector<Row>& table, const DocumentNames& names = {}) {
    const engine::Compiled compiled = engine::compile(machine, names);
    if (!compiled.runs())
        return {"It has errors."};
    QRandomGenerator draws(1);
    QStringList lines;
    try {
        for (const TraceLine& line : dryRun(*compiled.program, withKnownColumns(table, *compiled.program),
                                            [&] { return draws.generateDouble(); })) {
            QStringList parts = line.active;
            for (const TracedAction& action : line.actions) {
                parts << action.name;
                std::ranges::transform(action.arguments, std::back_inserter(parts), literalText);
            }
            for (const auto& variable : line.variables)
                parts << literalText(variable.second);
            lines << parts.join(' ');
        }
    } catch (const Error&) {
        return {"It never comes to rest."};
    }
    return lines;
}

edits::Excerpt randomExcerpt(const Machine& machine, QRandomGenerator& random) {
    const MachineScope scope(machine, {});
    QList<edits::Excerpt> excerpts;
    forEachSource(machine, [&](const Site& site, const QString& source) {
        const Checked checked = scope.check(site, source);
        expr::forEachNode(checked.tree,
                          [&](const expr::Node& node) { excerpts << edits::Excerpt{0, site, node.span}; });
    });
    return oneOf(random, excerpts);
}

enum class Edit { Ungroup, Group, Move, Delete, ChangeKind };

void applyEdit(Edit edit, Machine& machine, QRandomGenerator& random) {
    const QList<StateId> states = statesInside(machine);
    const StateId state = oneOf(random, states);
    QList<StateId> siblings = machine.states[machine.states[state].parent].children;
    switch (edit) {
    case Edit::Ungroup:
        if (machine.states[state].parent != rootState)
            edits::ungroup(machine, machine.states[state].parent);
        break;
    case Edit::Group:
        siblings.removeIf([&](StateId other) { return other != state && random.bounded(2) == 0; });
        edits::group(machine, siblings, "Group");
        break;
    case Edit::Move:
        if (const StateId parent = oneOf(random, states + QList{rootState});
            edits::canMove(machine, state, parent) && parent != machine.states[state].parent)
            edits::moveState(machine, state, parent, random.bounded(3));
        break;
    case Edit::Delete: edits::remove(machine, {{Part::State, state}}); break;
    case Edit::ChangeKind: edits::setKind(machine, state, oneOf(random, enumeratorsOf<StateKind>())); break;
    }
}

} // namespace

class RandomEditsTest : public QObject {
    Q_OBJECT

private slots:
    void whatAnnouncesNothingChangesNothing_data() {
        QTest::addColumn<Edit>("edit");
        QTest::addColumn<bool>("usesTasks");
        for (const bool usesTasks : {false, true}) {
            const char* with = usesTasks ? ", with tasks" : "";
            QTest::addRow("ungroup%s", with) << Edit::Ungroup << usesTasks;
            QTest::addRow("group%s", with) << Edit::Group << usesTasks;
            QTest::addRow("move%s", with) << Edit::Move << usesTasks;
            QTest::addRow("delete%s", with) << Edit::Delete << usesTasks;
        }
    }

    void whatAnnouncesNothingChangesNothing() {
        QFETCH(Edit, edit);
        QFETCH(bool, usesTasks);
        // Among tasks, few of these two edits announce nothing. SANDTABLE_EDITS=5000 searches further.
        const int machines = std::max(usesTasks && (edit == Edit::Ungroup || edit == Edit::Move) ? 300 : 150,
                                      qEnvironmentVariableIntValue("SANDTABLE_EDITS"));
        int silent = 0;
        for (int seed = 1; seed <= machines; ++seed) {
            QRandomGenerator random(seed);
            const Document before{.machines = {thinnedMachine(seed, usesTasks, random)}};
            const std::vector<Row> table = randomInputs(before.machines[0], random);
            QStringList trace;
            for (int attempt = 0; attempt < 5; ++attempt) {
                Document after = before;
                applyEdit(edit, after.machines[0], random);
                if (after == before || !edits::consequencesOf(before, after).isEmpty())
                    continue;
                ++silent;
                if (trace.isEmpty())
                    trace = traceOf(before.machines[0], table);
                QVERIFY(trace.first() != "It has errors.");
                if (traceOf(after.machines[0], table) != trace) {
                    qInfo("%s", writeDocument(before).constData());
                    qInfo("%s", writeDocument(after).constData());
                    QFAIL(qPrintable(QString("Seed %1 runs differently.").arg(seed)));
                }
            }
        }
        qInfo("%d edits announced nothing.", silent);
        QVERIFY(silent >= 10);
    }

    /// What is asked for may change a trace, but no edit without a question leaves a machine that cannot run.
    void whatAsksNothingBreaksNothing() {
        int unasked = 0;
        for (int seed = 1; seed <= 200; ++seed) {
            QRandomGenerator random(seed);
            const Document before{.machines = {thinnedMachine(seed, seed > 100, random)}};
            for (const Edit edit : {Edit::Move, Edit::Delete, Edit::ChangeKind}) {
                Document after = before;
                applyEdit(edit, after.machines[0], random);
                if (after == before || edits::surprises(edits::consequencesOf(before, after)))
                    continue;
                ++unasked;
                // A blank state that has just become a choice, say, has yet to be filled in.
                for (const Problem& problem : engine::compile(after.machines[0]).problems) {
                    const State& state = before.machines[0].states[problem.site.item.id];
                    QVERIFY2(edit == Edit::ChangeKind && problem.site.item.part == Part::State &&
                                 state.children.isEmpty() && state.transitions.isEmpty(),
                             qPrintable(QString("Seed %1: %2").arg(seed).arg(problem.message)));
                }
            }
        }
        QVERIFY(unasked >= 20);
    }

    /// Any value in any expression, and a function of the machine or the document that is renamed or moved.
    void functionsChangeNothing() {
        int extracted = 0;
        int shared = 0;
        for (int seed = 1; seed <= 25; ++seed) {
            QRandomGenerator random(seed);
            Document document{.machines = {randomEditable(seed, true)}};
            const std::vector<Row> table = randomInputs(document.machines[0], random);
            const QStringList trace = traceOf(document.machines[0], table);
            QVERIFY(trace.size() > 1);
            for (int attempt = 0; attempt < 6; ++attempt) {
                const QString name = QString("Part%1").arg(attempt);
                if (!edits::extractFunction(document, randomExcerpt(document.machines[0], random), name).isEmpty())
                    continue;
                ++extracted;
                const Item last{Part::Function, countOf(document.machines[0].functions) - 1};
                shared += edits::moveToOwner(document, {0, last}, commonId).isEmpty() ? 1 : 0;
            }
            const QStringList now = traceOf(document.machines[0], table, namesGivenBy(document));
            if (now != trace)
                qInfo().noquote() << "Seed" << seed << writeDocument(document);
            QCOMPARE(now, trace);
        }
        qInfo("%d functions were extracted, and %d of them moved.", extracted, shared);
        QVERIFY(extracted >= 75 && shared >= 10 && shared < extracted);
    }
};

SANDTABLE_TEST(RandomEditsTest)
#include "random_edits_test.moc"
