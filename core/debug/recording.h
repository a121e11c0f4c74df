#pragma once

#include "debug/run.h"
#include "model/trial.h"

namespace sandtable::debug {

/// How a run begins, and what is done to it. Orders go by names, so they also fit an edited machine.
struct Recipe {
    std::shared_ptr<const sim::Setup> setup;
    int seed = 0;
    QList<Intervention> orders;
};

/// A simulation that can go to any of its ticks: from the last snapshot before, it plays the recorded commands again.
/// At a tick, the commands that were given then have been carried out.
class Recording final : public Run {
public:
    using Visit = std::function<void(const sim::Simulation&)>;

    /// Past `budget` bytes, snapshots are thinned, the old ones most.
    explicit Recording(Recipe recipe, std::size_t budget = defaultRewindBytes);

    const sim::Simulation& simulation() const { return m_simulation; }
    const Recipe& recipe() const { return m_recipe; }
    const sim::Debuggee& present() const override { return m_simulation; }
    const std::deque<LogEntry>& log() const override { return m_history.log(); }
    const History& history() const override { return m_history; }
    /// A line for each of the recipe's orders that did not fit the run.
    const QStringList& omissions() const { return m_omissions; }
    Tick end() const override { return m_end; }
    bool canAdvance() const override { return true; }
    std::size_t bytes() const { return m_snapshotBytes + m_history.bytes(); }

    /// Becomes a copy of `later`, which was once a copy of this one. Unlike copying, that takes no longer in a long
    /// run.
    void catchUp(const Recording& later);
    /// `afterTick` sees the tick's happenings.
    void step(const Visit& afterTick = {});
    void advance(const std::function<void(const sim::Debuggee&)>& afterTick) override { step(afterTick); }
    /// Also past the end.
    void seek(Tick tick) override;
    /// Starts a new future. The orders that were to come are dropped, unless it adopts an edit.
    void command(const sim::Command& command);
    void markBreak(int agent, const QString& text) override {
        m_history.mark(agent, {tick(), Lane::Mark::Kind::Break, text});
    }

    Segment segment(Tick from, Tick to) const override;

private:
    void give(const sim::Command& command);
    void giveOrders();
    void noteHistory();
    void snapshot();
    void thin();
    void forgetFuture();

    Recipe m_recipe;
    std::size_t m_budget;
    sim::Simulation m_simulation;
    std::vector<sim::Command> m_commands;
    std::vector<std::shared_ptr<const sim::World>> m_snapshots; ///< Each from before the commands of its tick.
    std::size_t m_snapshotBytes = 0;
    History m_history;
    std::shared_ptr<const sim::Setup> m_notedSetup;
    QStringList m_omissions;
    Tick m_end = 0;
};

} // namespace sandtable::debug
