#pragma once

#include "debug/log/answers.h"
#include "sim/happening.h"
#include "vm/runner.h"

namespace sandtable::logs {

/// Where a machine does not do what the game did.
struct Mismatch {
    QString summary;         ///< Follows the agent's name: "goes to Flee, and in the game it stayed in Attack"
    QStringList game;        ///< What the game answered and did in that think.
    bool isCutShort = false; ///< The think needs an answer that the log lacks, so what comes of it is not known.
};

QString variableMismatch(const Log& log, const engine::Datum& variable, Value is, Value was);

/// What the thinks of a tick have done.
struct Deeds {
    std::vector<sim::Happening> happenings;
    std::vector<Value> arguments;
};

/// Plays one think of a log, and compares what the machine does with what the game did.
class Replayer : private Answers {
public:
    struct Think {
        int agent;
        const Version& version;
        const Step& step;
        Milliseconds clock;
        Milliseconds time; ///< On the log's clock.
        bool isStart;
        engine::Memory memory;
        engine::Memory results; ///< Laid out like the memory: the variables as the log last had them.
        engine::Observer* observer;
    };

    Replayer(const Log& log, Deeds& deeds) : Answers(log), m_deeds(deeds) {}

    /// One that is cut short leaves the memory as it was, and the observer hears no more of it.
    std::optional<Mismatch> play(const Think& think, engine::Runner& runner);
    /// Of a snapshot that the thinks before it must lead to.
    std::optional<Mismatch> check(const Version& version, const Step& snapshot, engine::ConstMemory memory);

private:
    void takeFromGame(int index);
    void expect(Kind kind, Value name, engine::Arguments arguments, const std::function<expr::Type(int)>& typeAt);
    QString differenceOfStates() const;
    QString differenceOfEffects();
    QString differenceOfVariables(const Version& version, engine::ConstMemory memory, engine::ConstMemory logged) const;
    QString lackText() const;
    QStringList gameLines() const;
    void record(sim::Happening::Kind kind, int first = engine::none, int second = engine::none);
    void recordWith(sim::Happening::Kind kind, int first, engine::Arguments values);
    const engine::Program& program() const { return *m_version->program; }

    bool act(int action, engine::Arguments arguments) override;
    void order(const engine::Instruction& call, engine::Arguments arguments) override;
    void share(int variable, Value value) override;
    void claim(int state, Value claimed) override { recordWith(sim::Happening::Kind::Claimed, state, {&claimed, 1}); }
    void release(int state, Value claimed) override {
        recordWith(sim::Happening::Kind::Released, state, {&claimed, 1});
    }
    void judged(int state, bool hasSucceeded, engine::Cause cause) override;
    void entered(int state) override;
    void left(int state) override;
    void fired(int transition) override { record(sim::Happening::Kind::Fired, transition); }
    void ignored(int event) override { record(sim::Happening::Kind::IgnoredEvent, program().events[event].text); }
    void overflowed(int event) override { record(sim::Happening::Kind::DroppedEvent, program().events[event].text); }
    void repeated(int event) override { ++m_repeats[event]; }
    void dividedByZero() override { record(sim::Happening::Kind::DividedByZero); }
    void stopped(engine::Runaway why) override { record(sim::Happening::Kind::Runaway, static_cast<int>(why)); }

    Deeds& m_deeds;
    const Think* m_think = nullptr;
    std::size_t m_firstHappening = 0; ///< Of this think.
    int m_next = 0;                   ///< The entry from which effects, sends and sets are still to come.
    QString m_wrongEffect;
    sim::ChangeList m_changes;
    std::map<int, int> m_repeats; ///< By waiting event: how often it has come again.
    std::vector<Value> m_before;
};

} // namespace sandtable::logs
