#include "debug/history.h"

#include "base/lists.h"
#include "debug/why/log_line.h"
#include "debug/why/searches.h"
#include "sim/watcher.h"

namespace sandtable::debug {

using engine::none;
using sim::Happening;

namespace {

template <class List>
void appendMissing(List& list, const List& longer) {
    list.insert(list.end(), longer.begin() + std::ssize(list), longer.end());
}

QSet<StateId> activeIn(const Configuration& configuration, int machine) {
    if (configuration.machine == machine)
        return {configuration.active.begin(), configuration.active.end()};
    QSet<StateId> active;
    for (const Origin& origin : configuration.inner)
        if (origin.machine == machine)
            active << origin.item.id;
    return active;
}

void catchUpLane(Lane& lane, const Lane& later) {
    lane.name = later.name;
    appendMissing(lane.phases, later.phases);
    appendMissing(lane.searchingEntries, later.searchingEntries);
    // A breakpoint can be hit in the past, and its mark then moves the later ones.
    if (const std::size_t known = lane.marks.size(); known > 0 && known < later.marks.size() &&
                                                     (lane.marks.back().tick != later.marks[known - 1].tick ||
                                                      lane.marks.back().text != later.marks[known - 1].text))
        lane.marks.clear();
    appendMissing(lane.marks, later.marks);
}

} // namespace

int Lane::phaseAt(Tick tick) const {
    return static_cast<int>(std::ranges::upper_bound(phases, tick, {}, &Phase::from) - phases.begin()) - 1;
}

void History::forgetPrograms() {
    m_configurationOfStates.clear();
    m_searchesOfStates.clear();
}

void History::note(const sim::Debuggee& debuggee) {
    using Kind = Happening::Kind;
    m_lanes.resize(std::max(countOf(m_lanes), debuggee.agentCount()));
    for (const Happening& happening : debuggee.happenings()) {
        if (happening.kind == Kind::Change || happening.kind == Kind::Joined || happening.kind == Kind::Gone)
            notePhase(debuggee, happening.agent);
        if (happening.kind == Kind::Fired)
            noteFiring(debuggee, happening);
        if (happening.kind == Kind::Entered)
            noteEntry(debuggee, happening);
        if (happening.kind == Kind::Differs)
            mark(happening.agent, {debuggee.tick(), Lane::Mark::Kind::Break, sim::describe(debuggee, happening)});
        if (!m_keepsLog || repeats(debuggee, happening))
            continue;
        if (const QString text = logLine(debuggee, happening); !text.isEmpty())
            append({debuggee.tick(), happening.time, happening.agent,
                    happening.agent == none ? QString() : debuggee.nameOf(happening.agent), text, happening.kind});
    }
}

void History::notePhase(const sim::Debuggee& debuggee, int agent) {
    Lane& lane = m_lanes[agent];
    lane.name = debuggee.nameOf(agent);
    const int configuration = configurationOf(debuggee, agent);
    if (configuration == (lane.phases.empty() ? none : lane.phases.back().configuration))
        return;
    lane.phases.push_back({static_cast<std::int32_t>(debuggee.tick()), configuration});
    ++m_entries;
}

int History::configurationOf(const sim::Debuggee& debuggee, int index) {
    const engine::Program* program = debuggee.programOf(index);
    if (!program || debuggee.isStopped(index) || !engine::hasStarted(debuggee.memoryOf(index)))
        return none;
    const std::vector<int> leaves = engine::activeLeaves(*program, debuggee.memoryOf(index));
    const std::pair key{program, QList<int>(leaves.begin(), leaves.end())};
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
    const Origins origins(debuggee, index);
    for (const StateId id : std::as_const(configuration.active))
        if (const Origin origin = origins.of({Part::State, id}); origin.machine != configuration.machine)
            configuration.inner.insert(id, origin);
    configuration.active.removeIf([&](StateId id) { return configuration.inner.contains(id); });
    m_configurations.push_back(configuration);
    return m_configurationOfStates[key] = countOf(m_configurations) - 1;
}

void History::noteEntry(const sim::Debuggee& debuggee, const Happening& entered) {
    const engine::Program& program = *debuggee.programOf(entered.agent);
    auto searches = m_searchesOfStates.constFind(&program);
    if (searches == m_searchesOfStates.cend())
        searches = m_searchesOfStates.insert(&program, searchesOfStates(program));
    if ((*searches)[entered.first].isEmpty())
        return;
    m_lanes[entered.agent].searchingEntries.push_back(
        {static_cast<std::int32_t>(debuggee.tick()), program.states[entered.first].id});
    ++m_entries;
}

void History::noteFiring(const sim::Debuggee& debuggee, const Happening& fired) {
    const engine::Program& program = *debuggee.programOf(fired.agent);
    const engine::TransitionCode& transition = program.transitions[fired.first];
    const Tick tick = debuggee.tick();
    const Origin origin = Origins(debuggee, fired.agent).of({Part::Transition, transition.id});
    m_firings[origin.machine][origin.item.id].push_back({static_cast<std::int32_t>(tick), fired.agent});
    ++m_entries;
    if (const QString& event = program.machine.transitions[transition.id].on; !event.isEmpty())
        mark(fired.agent, {tick, Lane::Mark::Kind::Event, event});
}

/// An action that is called alike in every think is logged only when that begins, or when it answers an event.
bool History::repeats(const sim::Debuggee& debuggee, const Happening& happening) {
    if (happening.kind != Happening::Kind::Action && happening.kind != Happening::Kind::Order)
        return false;
    const std::size_t count = happening.kind == Happening::Kind::Action
                                  ? debuggee.programOf(happening.agent)->actions[happening.first].types.size()
                                  : debuggee.programOf(happening.agent)->code[happening.first].operands.count;
    const std::size_t call =
        qHashBits(debuggee.arguments().data() + happening.second, count * sizeof(engine::Value), happening.first) +
        happening.first;
    const std::int64_t think = debuggee.thinksOf(happening.agent);
    m_calls.resize(m_lanes.size());
    Calls& calls = m_calls[happening.agent];
    if (const std::int64_t last = std::exchange(calls.think, think); last != think) {
        calls.before.swap(calls.inThink);
        calls.inThink.clear();
        if (last != think - 1)
            calls.before.clear();
    }
    const bool isRepeated = std::erase(calls.before, call) > 0;
    calls.inThink.push_back(call);
    const std::vector<Lane::Mark>& marks = m_lanes[happening.agent].marks;
    const bool answersEvent =
        !marks.empty() && marks.back().kind == Lane::Mark::Kind::Event && marks.back().tick == debuggee.tick();
    return isRepeated && !answersEvent;
}

void History::append(LogEntry entry) {
    constexpr std::size_t longestLog = 20'000;
    m_log.push_back(std::move(entry));
    ++m_logged;
    if (m_log.size() > longestLog)
        m_log.pop_front();
}

void History::say(const sim::Debuggee& debuggee, const QString& text) {
    append({.tick = debuggee.tick(), .time = debuggee.now(), .text = text, .kind = Happening::Kind::Message});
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
    m_calls.clear();
    ++m_forgettings;
}

void History::catchUp(const History& later) {
    // Names every member, so that a new one does not compile until it is copied.
    const auto& [keepsLog, lanes, configurations, configurationOfStates, searchesOfStates, firings, calls, log, logged,
                 entries, forgettings] = later;
    if (m_forgettings != forgettings) {
        *this = later;
        return;
    }
    m_lanes.resize(lanes.size());
    for (std::size_t agent = 0; agent < lanes.size(); ++agent)
        catchUpLane(m_lanes[agent], lanes[agent]);
    appendMissing(m_configurations, configurations);
    m_configurationOfStates = configurationOfStates;
    m_searchesOfStates = searchesOfStates;
    for (auto machine = firings.begin(); machine != firings.end(); ++machine)
        for (auto transition = machine->begin(); transition != machine->end(); ++transition)
            appendMissing(m_firings[machine.key()][transition.key()], *transition);
    m_calls = calls;
    for (std::size_t missing = std::min(logged - m_logged, log.size()); missing > 0; --missing)
        append(log[log.size() - missing]);
    m_logged = logged;
    m_entries = entries;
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
        const QSet<StateId> active = activeIn(m_configurations[index], machine);
        if (active.isEmpty() || spent[index] == 0)
            continue;
        total += static_cast<double>(spent[index]);
        for (const StateId state : active)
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
