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

    /// Past `budget` bytes, snapshots are thinned, the old ones most. Past a quarter of it, so is the history.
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
    /// As of the last snapshot. It counts the history twice, since a copy that catches up shares only the snapshots.
    std::size_t bytes() const { return m_snapshotBytes + 2 * m_historyBytes; }
    /// For a reader that counts on every phase.
    void keepWholeHistory() { m_historyBudget = std::numeric_limits<std::size_t>::max(); }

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
    std::size_t m_historyBudget;
    sim::Simulation m_simulation;
    std::vector<sim::Command> m_commands;
    std::vector<std::shared_ptr<const sim::World>> m_snapshots; ///< Each from before the commands of its tick.
    std::size_t m_snapshotBytes = 0;
    History m_history;
    std::size_t m_historyBytes = 0; ///< The most that it has had, as its lists keep their room.
    std::shared_ptr<const sim::Setup> m_notedSetup;
    QStringList m_omissions;
    Tick m_end = 0;
};

} // namespace sandtable::debug
