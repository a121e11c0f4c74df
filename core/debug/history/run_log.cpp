#include "debug/history/run_log.h"

#include "debug/why/log_line.h"

namespace sandtable::debug {
namespace {

bool hasTakenEventAt(const Lane& lane, Tick tick) {
    return !lane.marks.empty() && lane.marks.back().kind == Lane::Mark::Kind::Event && lane.marks.back().tick == tick;
}

} // namespace

/// An action that is called alike in every think is logged only when that begins, or when it answers an event.
void RunLog::note(const sim::Debuggee& debuggee, const sim::Happening& happening, const std::vector<Lane>& lanes) {
    using Kind = sim::Happening::Kind;
    const int agent = happening.agent;
    if ((happening.kind == Kind::Action || happening.kind == Kind::Order) && repeats(debuggee, happening) &&
        !hasTakenEventAt(lanes[agent], debuggee.tick()))
        return;
    const QString text = logLine(debuggee, happening);
    if (text.isEmpty())
        return;
    const QString name = agent == engine::none         ? QString()
                         : lanes[agent].phases.empty() ? debuggee.nameOf(agent)
                                                       : lanes[agent].name;
    append({debuggee.tick(), happening.time, agent, name, text, happening.kind});
}

bool RunLog::repeats(const sim::Debuggee& debuggee, const sim::Happening& call) {
    const engine::Program& program = *debuggee.programOf(call.agent);
    const std::size_t count = call.kind == sim::Happening::Kind::Action ? program.actions[call.first].types.size()
                                                                        : program.code[call.first].operands.count;
    const std::size_t hash =
        qHashBits(debuggee.arguments().data() + call.second, count * sizeof(engine::Value), call.first) + call.first;
    const std::int64_t think = debuggee.thinksOf(call.agent);
    m_calls.resize(std::max(countOf(m_calls), call.agent + 1));
    Calls& calls = m_calls[call.agent];
    if (const std::int64_t last = std::exchange(calls.think, think); last != think) {
        calls.before.swap(calls.inThink);
        calls.inThink.clear();
        if (last != think - 1)
            calls.before.clear();
    }
    calls.inThink.push_back(hash);
    return std::erase(calls.before, hash) > 0;
}

void RunLog::append(LogEntry entry) {
    constexpr std::size_t longest = 20'000;
    m_entries.push_back(std::move(entry));
    ++m_count;
    if (m_entries.size() > longest)
        m_entries.pop_front();
}

void RunLog::forgetAfter(Tick tick) {
    std::erase_if(m_entries, [&](const LogEntry& entry) { return entry.tick > tick; });
    m_calls.clear();
}

void RunLog::catchUp(const RunLog& later) {
    // Names every member, so that a new one does not compile until it is copied.
    const auto& [entries, count, calls] = later;
    for (std::size_t missing = std::min(count - m_count, entries.size()); missing > 0; --missing)
        append(entries[entries.size() - missing]);
    m_count = count;
    m_calls = calls;
}

} // namespace sandtable::debug
