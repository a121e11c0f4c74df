#include "debug/log/log_player.h"

#include "base/text.h"
#include "base/tr.h"
#include "debug/log/entry_text.h"
#include "debug/log/snapshots.h"

namespace sandtable::logs {
namespace {

void notePlace(LogPlayer::Agent& agent, const Step& step) {
    step.forEachEntry([&](const Entry& entry) {
        if (entry.term->kind == Kind::Place)
            agent.place = {entry.values[0].number(), entry.values[1].number()};
    });
}

} // namespace

Source Source::of(const std::shared_ptr<const Log>& log, const std::shared_ptr<Versions>& versions) {
    constexpr double slowest = 20;
    constexpr double fastest = 500;
    const double gap = std::min(versions->shortestInterval() * 1000, static_cast<double>(log->shortestGap));
    const Milliseconds earliest = std::min(log->earliest, log->latest);
    return {log, versions, earliest - earliest % 1000,
            static_cast<int>(std::clamp(std::ceil(1000 / gap), slowest, fastest))};
}

std::int64_t Source::tickOf(Milliseconds time) const {
    return (std::max<Milliseconds>(time - origin, 0) * ticksPerSecond + 999) / 1000 + 1;
}

QString LogPlayer::Differing::sentence(const Log& log) const {
    return Tr::tr("At %1 s, %2 %3.").arg(numberText(toSeconds(time)), log.tracks[agent]->name, summary);
}

LogPlayer::LogPlayer(Source source, std::vector<int> only)
    : m_source(std::move(source)), m_only(std::move(only)), m_replayer(*m_source.log, m_deeds) {
    beginTick();
}

void LogPlayer::restore(const Moment& moment) {
    m_moment = moment;
    beginTick();
}

void LogPlayer::observe(int agent, engine::Observer* observer) {
    m_observed = agent;
    m_observer = observer;
}

void LogPlayer::beginTick() {
    m_deeds.happenings.clear();
    m_deeds.arguments.clear();
    m_differences.clear();
    m_moment.agents.resize(m_source.log->tracks.size());
}

void LogPlayer::step() {
    beginTick();
    const Milliseconds time = now();
    for (int index = 0; index < (m_only.empty() ? agentCount() : countOf(m_only)); ++index)
        playUntil(m_only.empty() ? index : m_only[index], time);
    ++m_moment.tick;
}

const Step* LogPlayer::nextOf(int agent) const {
    const AppendOnly<Step>& steps = m_source.log->tracks[agent]->steps;
    return m_moment.agents[agent].step < steps.size() ? &steps[m_moment.agents[agent].step] : nullptr;
}

void LogPlayer::playUntil(int index, Milliseconds time) {
    const Agent& agent = m_moment.agents[index];
    if (agent.hasDiffered)
        leaveOut(index, time);
    bool hasThought = false;
    for (const Step* step = nextOf(index); step && step->notBefore <= time && step->timeAt(agent.repeat) <= time;
         step = nextOf(index)) {
        // A tick's happenings are in the terms of one program.
        const bool isThink = step->is == Step::Is::Think || step->is == Step::Is::Repeat;
        if (agent.hasDiffered ||
            (hasThought && !isThink && (step->is != Step::Is::Check || step->heading->hash != agent.heading->hash)))
            return;
        play(index, *step);
        hasThought |= isThink && agent.version;
    }
}

bool LogPlayer::stepAgent(int index) {
    beginTick();
    const Step* step = nextOf(index);
    if (step)
        play(index, *step);
    return step != nullptr;
}

void LogPlayer::play(int index, const Step& step) {
    Agent& agent = m_moment.agents[index];
    const int repeat = agent.repeat;
    if (++agent.repeat == step.count) {
        agent.repeat = 0;
        ++agent.step;
    }
    if (step.is == Step::Is::End) {
        agent.place.reset();
        leaveOut(index, step.timeAt(0));
        return;
    }
    if (step.is != Step::Is::Repeat)
        notePlace(agent, step);
    if (step.isSnapshot())
        takeSnapshot(index, step);
    else if (agent.version)
        think(index, step, repeat);
}

void LogPlayer::takeSnapshot(int index, const Step& snapshot) {
    Agent& agent = m_moment.agents[index];
    const Milliseconds time = snapshot.timeAt(0);
    const bool goesOn =
        agent.version && snapshot.is == Step::Is::Check && snapshot.heading->hash == agent.heading->hash;
    agent.heading = snapshot.heading;
    if (goesOn) {
        report(index, time, m_replayer.check(*agent.version, snapshot, memoryOf(index)));
        std::ranges::copy(memoryOf(index), agent.memory.begin() + agent.version->program->memorySize);
        return;
    }
    agent.version = m_source.versions->find(*snapshot.heading);
    agent.think = nullptr;
    agent.clock = snapshot.clockAt(0);
    agent.isStarting = snapshot.is == Step::Is::Start;
    if (!agent.version) {
        leaveOut(index, time);
        return;
    }
    const int size = agent.version->program->memorySize;
    agent.memory.resize(2 * std::size_t(size));
    const QString obstacle = adoptSnapshot(*m_source.log, *agent.version, snapshot, runnerOf(*agent.version),
                                           std::span(agent.memory).first(size));
    std::copy_n(agent.memory.begin(), size, agent.memory.begin() + size);
    if (!obstacle.isEmpty()) {
        report(index, time, Mismatch{Tr::tr("cannot be followed: %1").arg(obstacle), {}, true});
        agent.version = nullptr;
    } else if (!agent.isStarting) {
        m_deeds.happenings.push_back({.kind = sim::Happening::Kind::Joined, .agent = index, .time = time});
    }
}

void LogPlayer::think(int index, const Step& step, int repeat) {
    Agent& agent = m_moment.agents[index];
    agent.think = &step;
    agent.clock = step.clockAt(repeat);
    ++agent.thinks;
    const engine::Memory memory(agent.memory);
    const Milliseconds time = step.heading->offset + agent.clock;
    report(index, time,
           m_replayer.play({index, *agent.version, step, agent.clock, time, std::exchange(agent.isStarting, false),
                            memory.first(memory.size() / 2), memory.last(memory.size() / 2),
                            index == m_observed ? m_observer : nullptr},
                           runnerOf(*agent.version)));
}

void LogPlayer::leaveOut(int index, Milliseconds time) {
    m_moment.agents[index].version = nullptr;
    m_moment.agents[index].hasDiffered = false;
    m_deeds.happenings.push_back({.kind = sim::Happening::Kind::Gone, .agent = index, .time = time});
}

void LogPlayer::report(int index, Milliseconds time, const std::optional<Mismatch>& mismatch) {
    if (!mismatch)
        return;
    m_moment.agents[index].hasDiffered = true;
    m_differences.push_back({*mismatch, index, time});
    m_deeds.happenings.push_back({.kind = sim::Happening::Kind::Differs, .agent = index, .time = time});
}

engine::Runner& LogPlayer::runnerOf(const Version& version) {
    return m_runners.try_emplace(&version, *version.program).first->second;
}

const engine::Program* LogPlayer::programOf(int agent) const {
    const Version* version = agent >= 0 && agent < agentCount() ? m_moment.agents[agent].version : nullptr;
    return version ? version->program.get() : nullptr;
}

engine::ConstMemory LogPlayer::memoryOf(int agent) const {
    return std::span(m_moment.agents[agent].memory).first(programOf(agent)->memorySize);
}

std::unique_ptr<engine::Senses> LogPlayer::sensesOf(int index, const engine::Program& asker) const {
    const Agent& agent = m_moment.agents[index];
    auto answers = std::make_unique<Answers>(*m_source.log);
    answers->load(*agent.version, *agent.heading, agent.think);
    answers->beAfterThink(asker);
    return answers;
}

QString LogPlayer::thingText(Value value, expr::Base type) const {
    return logs::thingText(*m_source.log, value, type);
}

} // namespace sandtable::logs
