#pragma once

#include "debug/history.h"
#include "model/trial.h"

namespace sandtable::debug {

/// How a run begins, and what is done to it. Orders go by names, so they also fit an edited machine.
struct Recipe {
    std::shared_ptr<const sim::Setup> setup;
    int seed = 0;
    QList<Intervention> orders;
};

/// A segment of a run that can be played again, on any thread.
struct Segment {
    std::shared_ptr<const sim::World> start;
    std::vector<sim::Command> commands; ///< Of the whole run.
    Tick end = 0;

    /// Calls `beforeTick`, then `afterTick`, around each tick, until the end or until `afterTick` gives false.
    void play(const std::function<void(sim::Simulation&)>& beforeTick,
              const std::function<bool(const sim::Simulation&)>& afterTick) const;
};

inline constexpr std::size_t defaultRewindBytes = std::size_t{256} << 20U;

/// A run that can go to any of its ticks: from the last snapshot before, it plays the recorded commands again. At a
/// tick, the commands that were given then have been carried out.
class Recording {
public:
    using Visit = std::function<void(const sim::Simulation&)>;

    /// Past `budget` bytes, snapshots are thinned, the old ones most.
    explicit Recording(Recipe recipe, std::size_t budget = defaultRewindBytes);

    const sim::Simulation& simulation() const { return m_simulation; }
    const Recipe& recipe() const { return m_recipe; }
    const History& history() const { return m_history; }
    /// A line for each of the recipe's orders that did not fit the run.
    const QStringList& omissions() const { return m_omissions; }
    Tick tick() const { return m_simulation.world().tick; }
    /// The furthest that the run has got.
    Tick end() const { return m_end; }
    std::size_t bytes() const { return m_snapshotBytes + m_history.bytes(); }

    /// `afterTick` sees the tick's happenings.
    void step(const Visit& afterTick = {});
    /// Also past the end.
    void seek(Tick tick);
    /// Starts a new future. The orders that were to come are dropped, unless it adopts an edit.
    void command(const sim::Command& command);
    void markBreak(int agent, const QString& text) { m_history.mark(agent, {tick(), Lane::Mark::Kind::Break, text}); }

    /// From the last snapshot that is not after `from`.
    Segment segment(Tick from, Tick to) const;

private:
    void give(const sim::Command& command);
    void giveOrders();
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
    QStringList m_omissions;
    Tick m_end = 0;
};

} // namespace sandtable::debug
