#pragma once

#include "debug/log/replayer.h"
#include "sim/debuggee.h"

namespace sandtable::logs {

/// A log with the machines to play it on, and the ticks that its time is divided into.
struct Source {
    std::shared_ptr<const Log> log;
    std::shared_ptr<Versions> versions;
    Milliseconds origin = 0;
    int ticksPerSecond = 20;

    /// The ticks are short enough for each to have one think of an agent.
    static Source of(const std::shared_ptr<const Log>& log, const std::shared_ptr<Versions>& versions);
    Milliseconds timeAt(std::int64_t tick) const { return origin + tick * 1000 / ticksPerSecond; }
    /// The first after which all up to this time has been played.
    std::int64_t tickOf(Milliseconds time) const;
};

/// Plays a log's thinks on the engine. An agent that has not done what the game did is left out from the next tick
/// until its next snapshot.
class LogPlayer final : public sim::Debuggee {
public:
    struct Agent {
        int step = 0; ///< The next, and which of its thinks.
        int repeat = 0;
        const Version* version = nullptr; ///< Null while it is left out.
        const Heading* heading = nullptr;
        const Step* think = nullptr; ///< The latest.
        Milliseconds clock = 0;
        std::int64_t thinks = 0;
        bool isStarting = false;
        bool hasDiffered = false;
        std::optional<QPointF> place;
        std::vector<Value> memory; ///< And after it, Replayer::Think::results.
    };
    /// All that changes. A copy is a snapshot.
    struct Moment {
        std::int64_t tick = 0;
        std::vector<Agent> agents;
    };
    struct Differing : Mismatch {
        int agent = 0;
        Milliseconds time = 0;

        /// "At 1.2 s, Goblin 1 goes to Flee, and in the game it stayed in Attack."
        QString sentence(const Log& log) const;
    };

    /// Only the agents in `only` are played, unless that is empty.
    explicit LogPlayer(Source source, std::vector<int> only = {});

    const Moment& moment() const { return m_moment; }
    void restore(const Moment& moment);
    void restore(int agent, const Agent& state) { m_moment.agents[agent] = state; }
    /// In place of a tick: one agent's next snapshot, start or think. False at the end of its lines.
    bool stepAgent(int agent);
    /// Those of the last tick.
    const std::vector<Differing>& differences() const { return m_differences; }

    void step() override;
    void observe(int agent, engine::Observer* observer) override;
    std::int64_t tick() const override { return m_moment.tick; }
    int ticksPerSecond() const override { return m_source.ticksPerSecond; }
    Milliseconds timeAt(std::int64_t tick) const override { return m_source.timeAt(tick); }
    const std::vector<sim::Happening>& happenings() const override { return m_deeds.happenings; }
    engine::Arguments arguments() const override { return m_deeds.arguments; }
    int agentCount() const override { return countOf(m_moment.agents); }
    QString nameOf(int agent) const override { return m_source.log->tracks[agent]->name; }
    const engine::Program* programOf(int agent) const override;
    const Machine& machineOf(int agent) const override { return m_moment.agents[agent].version->machine; }
    engine::ConstMemory memoryOf(int agent) const override;
    Milliseconds clockOf(int agent) const override { return m_moment.agents[agent].clock; }
    std::int64_t thinksOf(int agent) const override { return m_moment.agents[agent].thinks; }
    bool isStopped(int /*agent*/) const override { return false; }
    std::unique_ptr<engine::Senses> sensesOf(int agent, const engine::Program& asker) const override;
    std::shared_ptr<const void> programs() const override { return m_source.versions; }
    engine::Texts texts() const override { return m_source.log->things.texts(); }
    QString textAt(int number) const override { return m_source.log->things.textAt(number); }
    QString thingText(Value value, expr::Base type) const override;

private:
    void beginTick();
    void playUntil(int agent, Milliseconds time);
    const Step* nextOf(int agent) const;
    void play(int agent, const Step& step);
    void takeSnapshot(int agent, const Step& snapshot);
    void think(int agent, const Step& step, int repeat);
    void leaveOut(int agent, Milliseconds time);
    void report(int agent, Milliseconds time, const std::optional<Mismatch>& mismatch);
    engine::Runner& runnerOf(const Version& version);

    Source m_source;
    std::vector<int> m_only;
    Moment m_moment;
    Deeds m_deeds;
    std::vector<Differing> m_differences;
    Replayer m_replayer;
    std::map<const Version*, engine::Runner> m_runners;
    int m_observed = engine::none;
    engine::Observer* m_observer = nullptr;
};

} // namespace sandtable::logs
