#include "debug/history.h"

#include "base/lists.h"
#include "debug/why/searches.h"
#include "sim/watcher.h"

namespace sandtable::debug {

using engine::none;
using sim::Happening;

int Lane::phaseAt(Tick tick) const {
    return static_cast<int>(std::ranges::upper_bound(phases, tick, {}, &Phase::from) - phases.begin()) - 1;
}

void History::note(const sim::Simulation& simulation) {
    const sim::World& world = simulation.world();
    const bool isNewSetup = std::exchange(m_setup, world.setup) != world.setup;
    if (isNewSetup) {
        m_configurationOfStates.clear();
        m_searchesOfStates.clear();
    }
    m_lanes.resize(std::max(m_lanes.size(), world.agents.size()));
    for (const Happening& happening : simulation.happenings()) {
        if (happening.kind == Happening::Kind::Change)
            notePhase(simulation, happening.agent);
        if (happening.kind == Happening::Kind::Fired)
            noteFiring(simulation, happening);
        if (happening.kind == Happening::Kind::Entered)
            noteEntry(simulation, happening);
        if (repeats(simulation, happening))
            continue;
        if (const QString text = sim::describe(simulation, happening); !text.isEmpty())
            append({world.tick, happening.time, happening.agent,
                    happening.agent == none ? QString() : simulation.nameOf(happening.agent), text, happening.kind});
    }
    for (int agent = 0; agent < countOf(world.agents); ++agent)
        if (const Lane& lane = m_lanes[agent]; isNewSetup || (world.agents[agent].stopped && !lane.phases.empty() &&
                                                              lane.phases.back().configuration != none))
            notePhase(simulation, agent);
}

void History::notePhase(const sim::Simulation& simulation, int agent) {
    Lane& lane = m_lanes[agent];
    lane.name = simulation.nameOf(agent);
    const int configuration = configurationOf(simulation, agent);
    if (configuration == (lane.phases.empty() ? none : lane.phases.back().configuration))
        return;
    lane.phases.push_back({static_cast<std::int32_t>(simulation.world().tick), configuration});
    ++m_entries;
}

int History::configurationOf(const sim::Simulation& simulation, int index) {
    const sim::Agent& agent = simulation.world().agents[index];
    const engine::Program* program = simulation.programOf(index);
    if (!program || agent.stopped || !engine::hasStarted(simulation.memoryOf(index)))
        return none;
    const std::vector<int> leaves = engine::activeLeaves(*program, simulation.memoryOf(index));
    const std::pair key{agent.machine, QList<int>(leaves.begin(), leaves.end())};
    if (const auto known = m_configurationOfStates.constFind(key); known != m_configurationOfStates.cend())
        return *known;
    Configuration configuration{.machine = program->machine.id};
    for (const int leaf : leaves) {
        configuration.innermost << program->states[leaf].id;
        configuration.title += (configuration.title.isEmpty() ? "" : ", ") + program->nameOf(leaf);
        for (int state = leaf; state > 0 && !configuration.active.contains(program->states[state].id);
             state = program->states[state].parent)
            configuration.active << program->states[state].id;
    }
    configuration.active.removeIf(
        [&](StateId id) { return !simulation.setup().machines[agent.machine].states.contains(id); });
    m_configurations.push_back(configuration);
    return m_configurationOfStates[key] = countOf(m_configurations) - 1;
}

void History::noteEntry(const sim::Simulation& simulation, const Happening& entered) {
    const engine::Program& program = *simulation.programOf(entered.agent);
    std::vector<QStringList>& searches = m_searchesOfStates[simulation.world().agents[entered.agent].machine];
    if (searches.empty())
        searches = searchesOfStates(program);
    if (searches[entered.first].isEmpty())
        return;
    m_lanes[entered.agent].searchingEntries.push_back(
        {static_cast<std::int32_t>(simulation.world().tick), program.states[entered.first].id});
    ++m_entries;
}

void History::noteFiring(const sim::Simulation& simulation, const Happening& fired) {
    const engine::Program& program = *simulation.programOf(fired.agent);
    const engine::TransitionCode& transition = program.transitions[fired.first];
    const Tick tick = simulation.world().tick;
    if (simulation.setup().machines[simulation.world().agents[fired.agent].machine].transitions.contains(
            transition.id)) {
        m_firings[program.machine.id][transition.id].push_back({static_cast<std::int32_t>(tick), fired.agent});
        ++m_entries;
    }
    if (const QString& event = program.machine.transitions[transition.id].on; !event.isEmpty())
        mark(fired.agent, {tick, Lane::Mark::Kind::Event, event});
}

/// An action that is called alike in every think is logged only when that begins, or when it answers an event.
bool History::repeats(const sim::Simulation& simulation, const Happening& happening) {
    if (happening.kind != Happening::Kind::Action)
        return false;
    const std::size_t count = simulation.programOf(happening.agent)->actions[happening.first].types.size();
    const std::size_t call = qHashBits(simulation.context().arguments.data() + happening.second,
                                       count * sizeof(engine::Value), happening.first);
    const std::int64_t think = simulation.world().agents[happening.agent].thinks;
    if (constexpr int mostRemembered = 1'000'000; m_calledIn.size() > mostRemembered)
        m_calledIn.clear();
    const std::vector<Lane::Mark>& marks = m_lanes[happening.agent].marks;
    const bool answersEvent =
        !marks.empty() && marks.back().kind == Lane::Mark::Kind::Event && marks.back().tick == simulation.world().tick;
    return std::exchange(m_calledIn[{happening.agent, call + happening.first}], think + 1) == think && !answersEvent;
}

void History::append(LogEntry entry) {
    constexpr std::size_t longestLog = 20'000;
    m_log.push_back(std::move(entry));
    if (m_log.size() > longestLog)
        m_log.pop_front();
}

void History::say(const sim::Simulation& simulation, const QString& text) {
    append({.tick = simulation.world().tick, .time = simulation.now(), .text = text, .kind = Happening::Kind::Message});
}

void History::mark(int agent, const Lane::Mark& mark) {
    if (agent < 0 || agent >= countOf(m_lanes))
        return;
    std::vector<Lane::Mark>& marks = m_lanes[agent].marks;
    const auto [first, last] = std::ranges::equal_range(marks, mark.tick, {}, &Lane::Mark::tick);
    if (std::any_of(first, last, [&](const Lane::Mark& other) { return other.text == mark.text; }))
        return;
    marks.insert(last, mark);
    m_entries += sizeof(Lane::Mark) / sizeof(Firing);
}

void History::forgetAfter(Tick tick) {
    for (Lane& lane : m_lanes) {
        m_entries -= std::erase_if(lane.phases, [&](Lane::Phase phase) { return phase.from > tick; });
        m_entries -= std::erase_if(lane.searchingEntries, [&](Lane::Entry entry) { return entry.tick > tick; });
        m_entries -= std::erase_if(lane.marks, [&](const Lane::Mark& mark) { return mark.tick > tick; }) *
                     (sizeof(Lane::Mark) / sizeof(Firing));
    }
    for (auto& transitions : m_firings)
        for (std::vector<Firing>& firings : transitions)
            m_entries -= std::erase_if(firings, [&](Firing firing) { return firing.tick > tick; });
    std::erase_if(m_log, [&](const LogEntry& entry) { return entry.tick > tick; });
    m_calledIn.clear();
}

Heat History::heat(int machine, Tick until) const {
    std::vector<Tick> spent(m_configurations.size());
    for (const Lane& lane : m_lanes)
        for (int phase = 0, last = lane.phaseAt(until); phase <= last; ++phase)
            if (lane.phases[phase].configuration != none)
                spent[lane.phases[phase].configuration] +=
                    (phase < last ? lane.phases[phase + 1].from : until + 1) - lane.phases[phase].from;
    Heat heat;
    double total = 0;
    for (int index = 0; index < countOf(spent); ++index) {
        if (m_configurations[index].machine != machine || spent[index] == 0)
            continue;
        total += static_cast<double>(spent[index]);
        for (const StateId state : m_configurations[index].active)
            heat.shares[state] += static_cast<double>(spent[index]);
    }
    for (double& share : heat.shares)
        share /= total;
    const auto transitions = m_firings.value(machine);
    for (auto each = transitions.begin(); each != transitions.end(); ++each)
        heat.firings[each.key()] =
            static_cast<int>(std::ranges::upper_bound(*each, until, {}, &Firing::tick) - each->begin());
    return heat;
}

QHash<TransitionId, Tick> History::lastFirings(int machine, int agent, Tick since, Tick until) const {
    QHash<TransitionId, Tick> last;
    const auto transitions = m_firings.value(machine);
    for (auto each = transitions.begin(); each != transitions.end(); ++each)
        for (auto firing = std::ranges::upper_bound(*each, since, {}, &Firing::tick);
             firing != each->end() && firing->tick <= until; ++firing)
            if (firing->agent == agent)
                last[each.key()] = firing->tick;
    return last;
}

} // namespace sandtable::debug
