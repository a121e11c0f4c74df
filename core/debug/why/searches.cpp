#include "debug/why/searches.h"

#include "base/lists.h"
#include "sim/watcher.h"

#include <ranges>

namespace sandtable::debug {
namespace {

using engine::none;
using engine::Op;
using engine::Program;

bool isOverSpots(const engine::StateCode& rule) {
    return rule.each != none && rule.memberType == expr::Base::Position;
}

bool hasSearches(const Program& program) {
    return std::ranges::any_of(program.states, isOverSpots) ||
           std::ranges::any_of(program.functions, [](const engine::FunctionCode& code) { return code.each != none; });
}

/// The queries that some code asks, also through functions and previews.
struct QueryNames {
    const Program& program;
    QStringList found;
    QSet<int> visited;

    void add(engine::Range nodes) {
        for (int node = nodes.first; node < nodes.end(); ++node)
            add({node});
    }

    void add(std::initializer_list<int> nodes) {
        for (const int node : nodes)
            if (node != none && !visited.contains(node))
                visit(node);
    }

    void visit(int node) {
        visited << node;
        const engine::Instruction& code = program.code[node];
        add(code.operands);
        if (code.op == Op::Input)
            add({program.inputs[code.index].preview});
        if (code.op == Op::Action)
            add(program.actions[code.index].preview);
        if (code.op != Op::Call)
            return;
        const engine::FunctionCode& function = program.functions[code.index];
        add({function.value});
        if (function.each != none)
            found << function.definition.name;
    }
};

/// Keeps the searches of all thinks in a tick, and so also those of the start.
class SearchCollector : public Explainer {
public:
    using Explainer::Explainer;

    void ended() override {
        Explainer::ended();
        all = searches() + all;
    }

    QList<Search> all; ///< The latest first.
};

/// Of the latest tick from `first` to `last` in which the agent thought. Rules over units are left out.
QList<Search> searchesUpTo(const Recording& recording, int agent, Tick first, Tick last) {
    const sim::Debuggee* running = nullptr;
    SearchCollector collector([&](engine::Value value, expr::Type type) { return valueText(*running, value, type); });
    QList<Search> latest;
    int thinks = 0;
    const auto observe = [&](sim::Debuggee& debuggee) {
        running = &debuggee;
        debuggee.observe(agent, debuggee.tick() + 1 >= first ? &collector : nullptr);
    };
    recording.segment(first - 1, last).play(observe, [&](const sim::Debuggee& /*debuggee*/) {
        if (std::exchange(thinks, collector.thinks()) != collector.thinks())
            latest = std::exchange(collector.all, {});
        return true;
    });
    latest.removeIf([](const Search& search) { return search.rule != none && search.memberType == expr::Base::Unit; });
    return latest;
}

/// When the agent last entered a state that begins with a search, or 0.
Tick entryOf(const Recording& recording, int agent, StateId state) {
    const std::vector<Lane::Entry>& entries = recording.history().lanes()[agent].searchingEntries;
    for (auto entry = std::ranges::upper_bound(entries, recording.tick(), {}, &Lane::Entry::tick);
         entry != entries.begin();)
        if ((--entry)->state == state)
            return entry->tick;
    return 0;
}

} // namespace

std::vector<QStringList> searchesOfStates(const Program& program) {
    std::vector<QStringList> names(program.states.size());
    if (!hasSearches(program))
        return names;
    for (int state = 0; state < countOf(program.states); ++state) {
        const engine::StateCode& code = program.states[state];
        QueryNames queries{program, isOverSpots(code) ? QStringList{program.nameOf(state)} : QStringList()};
        queries.add({code.when, code.score, code.each, code.claim.value, code.outcome.call});
        queries.add(code.enter);
        names[state] = queries.found;
    }
    for (const engine::TransitionCode& transition : program.transitions) {
        if (transition.target == none)
            continue;
        QueryNames queries{program};
        queries.add({transition.when});
        queries.add(transition.actions);
        names[transition.target] += queries.found;
    }
    return names;
}

QList<Search> SearchFinder::find(const Recording& recording, int agent, Tick lately) {
    const sim::Simulation& simulation = recording.simulation();
    const Program* program = simulation.programOf(agent);
    if (!program || !simulation.world().isAlive(agent) || simulation.world().agents[agent].steered ||
        !hasSearches(*program))
        return {};
    auto earlier = std::exchange(m_known, {});
    const auto upTo = [&](Tick tick, Tick span) {
        const std::tuple key{agent, tick, span};
        if (!m_known.contains(key))
            m_known[key] = earlier.contains(key) ? earlier[key] : searchesUpTo(recording, agent, tick - span + 1, tick);
        return m_known[key];
    };
    const Scenario& scenario = simulation.setup().scenario;
    const auto interval =
        static_cast<Tick>(std::ceil(std::min(program->machine.interval, 60.0) * scenario.ticksPerSecond));
    QList<Search> found;
    const auto add = [&](const Search& search) {
        if (const int known = indexNamed(found, search.name); known < 0)
            found << search;
        // A rule that is busy looks at its own member only.
        else if (search.rule != none && found[known].candidates.size() == 1)
            found[known] = search;
    };
    std::ranges::for_each(upTo(lately, interval), add);
    const std::vector<QStringList> names = searchesOfStates(*program);
    std::vector<int> active;
    engine::forEachActive(*program, simulation.memoryOf(agent), [&](int state) { active.push_back(state); });
    for (const int state : std::views::reverse(active))
        if (!names[state].isEmpty())
            for (const Search& search : upTo(entryOf(recording, agent, program->states[state].id), 1))
                if (names[state].contains(search.name))
                    add(search);
    return found;
}

} // namespace sandtable::debug
