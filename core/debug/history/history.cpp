#include "debug/history/history.h"

#include "base/lists.h"
#include "debug/why/searches.h"
#include "sim/watcher.h"

namespace sandtable::debug {

using engine::none;
using sim::Happening;

namespace {

QSet<StateId> activeIn(const Configuration& configuration, int machine) {
    if (configuration.machine == machine)
        return {configuration.active.begin(), configuration.active.end()};
    QSet<StateId> active;
    for (const Origin& origin : configuration.inner)
        if (origin.machine == machine)
            active << origin.item.id;
    return active;
}

} // namespace

void History::note(const sim::Debuggee& debuggee) {
    using Kind = Happening::Kind;
    m_lanes.resize(std::max(countOf(m_lanes), debuggee.agentCount()));
    m_lastEdits.resize(m_lanes.size());
    for (const Happening& happening : debuggee.happenings()) {
        if (happening.kind == Kind::Change || happening.kind == Kind::Joined || happening.kind == Kind::Gone)
            notePhase(debuggee, happening.agent);
        if (happening.kind == Kind::Fired)
            noteFiring(debuggee, happening);
        if (happening.kind == Kind::Entered)
            noteEntry(debuggee, happening);
        if (happening.kind == Kind::Differs)
            mark(happening.agent, {debuggee.tick(), Lane::Mark::Kind::Break, sim::describe(debuggee, happening)});
        if (m_keepsLog)
            m_log.note(debuggee, happening, m_lanes);
    }
}

void History::noteAfresh(const sim::Debuggee& debuggee) {
    m_configurationOfStates.clear();
    m_searchesOfStates.clear();
    for (int agent = 0; agent < std::min(countOf(m_lanes), debuggee.agentCount()); ++agent)
        edit(agent).name = debuggee.nameOf(agent);
    note(debuggee);
    for (int agent = 0; agent < debuggee.agentCount(); ++agent)
        notePhase(debuggee, agent);
}

Lane& History::edit(int agent) {
    m_lastEdits[agent] = ++m_edits;
    return m_lanes[agent];
}

void History::notePhase(const sim::Debuggee& debuggee, int agent) {
    Lane& lane = edit(agent);
    if (lane.phases.empty())
        lane.name = debuggee.nameOf(agent);
    const int configuration = configurationOf(debuggee, agent);
    if (configuration != (lane.phases.empty() ? none : lane.phases.back().configuration))
        lane.phases.push_back({static_cast<std::int32_t>(debuggee.tick()), configuration});
}

int History::configurationOf(const sim::Debuggee& debuggee, int index) {
    const engine::Program* program = debuggee.programOf(index);
    if (!program || debuggee.isStopped(index) || !engine::hasStarted(debuggee.memoryOf(index)))
        return none;
    const std::pair key{program, engine::activeLeaves(*program, debuggee.memoryOf(index))};
    if (const auto known = m_configurationOfStates.constFind(key); known != m_configurationOfStates.cend())
        return *known;
    Configuration configuration{.machine = program->machine.id};
    for (const int leaf : key.second) {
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
    if (!(*searches)[entered.first].isEmpty())
        edit(entered.agent)
            .searchingEntries.push_back({static_cast<std::int32_t>(debuggee.tick()), program.states[entered.first].id});
}

void History::noteFiring(const sim::Debuggee& debuggee, const Happening& fired) {
    const engine::Program& program = *debuggee.programOf(fired.agent);
    const engine::TransitionCode& transition = program.transitions[fired.first];
    const Tick tick = debuggee.tick();
    const Origin origin = Origins(debuggee, fired.agent).of({Part::Transition, transition.id});
    m_tally.noteFiring({origin.machine, origin.item.id}, tick, fired.agent);
    if (const QString& event = program.machine.transitions[transition.id].on; !event.isEmpty())
        mark(fired.agent, {tick, Lane::Mark::Kind::Event, event});
}

void History::say(const sim::Debuggee& debuggee, const QString& text) {
    m_log.append({.tick = debuggee.tick(), .time = debuggee.now(), .text = text, .kind = Happening::Kind::Message});
}

void History::mark(int agent, const Lane::Mark& mark) {
    if (agent < 0 || agent >= countOf(m_lanes))
        return;
    std::vector<Lane::Mark>& marks = edit(agent).marks;
    // Nearly all are the latest.
    const auto from = !marks.empty() && marks.back().tick < mark.tick ? marks.end() : marks.begin();
    const auto [first, last] = std::ranges::equal_range(from, marks.end(), mark.tick, {}, &Lane::Mark::tick);
    if (std::none_of(first, last, [&](const Lane::Mark& other) { return other.text == mark.text; }))
        marks.insert(last, mark);
}

void History::forgetAfter(Tick tick) {
    for (Lane& lane : m_lanes)
        lane.forgetAfter(tick);
    m_tally.forgetAfter(tick);
    m_log.forgetAfter(tick);
    m_sampling.until = std::min(m_sampling.until, tick);
    ++m_removals;
}

std::size_t History::bytes() const {
    std::size_t bytes = m_tally.bytes();
    for (const Lane& lane : m_lanes)
        bytes += lane.bytes();
    return bytes;
}

void History::thin(std::size_t budget, Tick now) {
    // The timeline has no more pixels.
    constexpr std::size_t mostSamples = 4096;
    const int configurations = countOf(m_configurations);
    const std::size_t bytesOfSample =
        m_lanes.size() * (sizeof(Lane::Phase) + sizeof(Lane::Mark)) + m_tally.bytesOfSample(configurations);
    const auto samples = static_cast<Tick>(std::clamp<std::size_t>(budget / 2 / bytesOfSample, 1, mostSamples));
    // Commands can still add to the present tick.
    while (bytes() > budget && m_sampling.until < now - 1) {
        m_sampling.until = (m_sampling.until + now) / 2;
        while (m_sampling.until / m_sampling.step > samples)
            m_sampling.step *= 2;
        m_tally.thin(m_lanes, configurations, m_sampling);
        for (Lane& lane : m_lanes)
            lane.thin(m_sampling);
        ++m_removals;
    }
}

void History::catchUp(const History& later) {
    // Names every member, so that a new one does not compile until it is copied.
    const auto& [keepsLog, lanes, lastEdits, edits, configurations, configurationOfStates, searchesOfStates, tally, log,
                 sampling, removals] = later;
    if (m_removals != removals) {
        *this = later;
        return;
    }
    m_lanes.resize(lanes.size());
    m_lastEdits.resize(lanes.size());
    for (std::size_t agent = 0; agent < lanes.size(); ++agent)
        if (std::exchange(m_lastEdits[agent], lastEdits[agent]) != lastEdits[agent])
            m_lanes[agent].catchUp(lanes[agent]);
    m_edits = edits;
    appendMissing(m_configurations, configurations);
    m_configurationOfStates = configurationOfStates;
    m_searchesOfStates = searchesOfStates;
    m_tally.catchUp(tally);
    m_log.catchUp(log);
}

Heat History::heat(int machine, Tick until) const {
    const std::vector<Tick> spent = m_tally.timeSpent(m_lanes, countOf(m_configurations), until);
    Heat heat{.firings = m_tally.firings(machine, until)};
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
    return heat;
}

} // namespace sandtable::debug
