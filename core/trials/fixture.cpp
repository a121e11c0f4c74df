#include "trials/fixture.h"

#include "base/cancelling.h"
#include "base/error.h"
#include "base/lists.h"
#include "base/parallel.h"
#include "base/text.h"
#include "base/tr.h"
#include "sim/watcher.h"
#include "vocabulary/scope.h"

#include <mutex>

namespace sandtable::trials {

void inParallel(int count, const Control& control, const std::function<void(int)>& work) {
    const ThreadCount threads(control.threads);
    // One tick can take minutes.
    std::optional<Cancellable> cancellable;
    if (control.cancelled)
        cancellable.emplace(*control.cancelled);
    std::mutex mutex;
    int done = 0;
    try {
        sandtable::inParallel(count, [&](int index) {
            work(index);
            if (const std::scoped_lock lock(mutex); control.progress)
                control.progress(++done, count);
        });
    } catch (...) {
        if (!control.isCancelled())
            throw;
    }
}

int scenarioNamed(const Document& document, const QString& name) {
    if (document.scenarios.isEmpty())
        throw Error(Tr::tr("The document has no scenario."));
    const int index = name.isEmpty() ? 0 : indexNamed(document.scenarios, name);
    if (index < 0)
        throw Error(Tr::tr("There is no scenario “%1”.").arg(name) + didYouMean(name, namesOf(document.scenarios)));
    return index;
}

bool checkWatchable(const MachineScope& scope, const QString& expression, bool mustBeCondition) {
    const Checked checked = scope.check({{}, mustBeCondition ? Field::Never : Field::None}, expression);
    if (!checked.mistakes.empty())
        throw Error(Tr::tr("In “%1”: %2").arg(expression, checked.mistakes.front().message));
    const bool isCondition = checked.tree.type == expr::Base::Bool;
    if (!isCondition && checked.tree.type != expr::Base::Number)
        throw Error(Tr::tr("“%1” is neither a number nor a condition.").arg(expression));
    expr::forEachNode(checked.tree, [&](const expr::Node& node) {
        const auto word = static_cast<Word>(node.binding.index);
        if (node.binding.kind == expr::SymbolKind::Builtin && (word == Word::Random || word == Word::Chance))
            throw Error(Tr::tr("“%1” depends on chance, so it cannot be watched.").arg(expression));
    });
    return isCondition;
}

Fixture::Fixture(Document document, int scenario) : m_document(std::move(document)), m_scenario(scenario) {}

int Fixture::agentNamed(const QString& name) const {
    const QList<Piece>& pieces = scenario().pieces;
    for (int piece = 0; piece < pieces.size(); ++piece)
        if ((name.isEmpty() || pieces[piece].name == name) && pieces[piece].isAgent() &&
            findNamed(m_document.machines, pieces[piece].machine))
            return piece;
    if (name.isEmpty())
        throw Error(Tr::tr("Nothing in “%1” runs a machine.").arg(scenario().name));
    if (findNamed(pieces, name))
        throw Error(Tr::tr("“%1” runs no machine. Ask another agent about it, with unit(\"%1\").").arg(name));
    throw Error(Tr::tr("Nothing on the map is called “%1”.").arg(name) + didYouMean(name, namesOf(pieces)));
}

const Machine& Fixture::machineOf(int piece) const {
    return *findNamed(m_document.machines, scenario().pieces[piece].machine);
}

/// The expression becomes the preview of an input that nothing uses, so it is compiled with the machine.
int Fixture::watch(int piece, const QString& expression, bool mustBeCondition) {
    const MachineScope scope(machineOf(piece), namesGivenBy(m_document));
    const bool isCondition = checkWatchable(scope, expression, mustBeCondition);
    const Probe probe{piece, indexNamed(m_document.machines, scope.machine().name),
                      "_watched_" + QString::number(m_probes.size()), isCondition};
    m_document.machines[probe.machine].inputs << Declaration{
        .name = probe.input, .type = isCondition ? expr::Base::Bool : expr::Base::Number, .preview = expression};
    m_probes.push_back(probe);
    return countOf(m_probes) - 1;
}

void Fixture::build() {
    const sim::SetupResult made = sim::makeSetup(m_document, scenario());
    if (!made.setup)
        throw Error(Tr::tr("“%1” cannot run. %2").arg(scenario().name, made.errors.front().message));
    m_setup = made.setup;
    for (Probe& probe : m_probes)
        probe.node = findNamed(m_setup->programs[probe.machine]->inputs, probe.input)->preview;
}

double Fixture::read(const sim::Simulation& simulation, int watched) const {
    const Probe& probe = m_probes[watched];
    const std::optional<engine::Value> value =
        sim::Watcher(simulation, simulation.world().pieceStates[probe.piece].agent).value(probe.node);
    if (!value)
        throw Error(Tr::tr("“%1” depends on chance, so it cannot be watched.")
                        .arg(findNamed(m_document.machines[probe.machine].inputs, probe.input)->preview));
    return probe.isCondition ? value->truth() : value->number();
}

QStringList Fixture::readings(const sim::Simulation& simulation, int watched) const {
    const Probe& probe = m_probes[watched];
    return sim::Watcher(simulation, simulation.world().pieceStates[probe.piece].agent).readings(probe.node);
}

Milliseconds timeOfLastTick(const sim::Debuggee& debuggee) {
    return debuggee.timeAt(std::max<std::int64_t>(debuggee.tick() - 1, 0));
}

} // namespace sandtable::trials
