#pragma once

#include "sim/watcher.h"

namespace sandtable::test {

/// A document with one scenario, on open ground of 40 × 20 cells unless `rows` are given, with the teams A, B and C.
/// `keys` are the document's and `scenario` the scenario's, written as in a file but with ' for " and ` for \".
Document documentWith(const QString& keys, const QString& scenario, const QStringList& rows = {});

/// A run, with short ways to drive and question it. Throws Error if the scenario does not run.
class Trial {
public:
    explicit Trial(const Document& document, int scenario = 0, int seed = 1);

    void run(double seconds);
    /// Gives whether the condition came to hold.
    bool runUntil(const std::function<bool()>& condition, double mostSeconds);
    void step();

    const sim::World& world() const { return simulation.world(); }
    double seconds() const { return toSeconds(simulation.now()); }
    int agent(const QString& name) const;
    const sim::Unit& unit(const QString& name) const { return world().units[world().agents[agent(name)].unit]; }
    const sim::Army& army(const QString& name) const { return world().armies[world().agents[agent(name)].army]; }
    const std::vector<int>& troops(const QString& name) const {
        return world().troops[world().agents[agent(name)].army];
    }
    /// The innermost active states, with commas between them.
    QString state(const QString& name) const;
    /// A variable or input, as the Watch panel shows it.
    QString value(const QString& name, const QString& datum) const;
    void set(const QString& name, const QString& variable, double number);
    void send(const QString& name, const QString& event);
    void setHealth(const QString& name, double health);
    void place(const QString& name, QPointF position);
    /// Goes on with an edited document. Throws Error if that cannot run.
    void adopt(const Document& edited);
    void command(const sim::Command& command);

    sim::Simulation simulation;
    QStringList log; ///< "Name: what happened"

private:
    void logHappenings();
};

} // namespace sandtable::test
