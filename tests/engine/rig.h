#pragma once

#include "compiler/compile.h"
#include "vm/runner.h"

namespace sandtable::test {

/// Runs a machine by hand. Every machine has the bool inputs `a`, `b` and `c`, the number input `n`, the group input
/// `crowd`, and the actions `say(text)`, `show(number)` and `aim(unit)`. Unit number `u` has a health of 10 × `u`.
class Rig : private engine::Host {
public:
    /// `keys` are as for machineFrom(). Throws if the machine has errors.
    explicit Rig(const QString& keys, const QList<Machine>& others = {});

    /// With the standard inputs and actions.
    static Machine machine(const QString& keys, const QString& name = "M");

    /// Thinks 0.1 s after the last time, starting first if need be. `given` holds the inputs that are true, "n=3",
    /// "crowd=124" for the units 1, 2 and 4, and "!event". Gives the actions, then the active states: "say hi > A B".
    QString think(const QString& given = {});
    /// One think for each, with the results joined by " | ".
    QString thinks(const QStringList& rows);

    engine::Observer* watcher = nullptr;
    int draws = 0;
    int asks = 0;
    int warnings = 0;

private:
    engine::Answer input(int index) override;
    engine::Value sense(const engine::Instruction& call, engine::Arguments arguments) override;
    engine::Value member(engine::Value group, int index) override;
    engine::Value locate(expr::Type /*type*/, engine::Value thing) override { return thing; }
    engine::Value shared(int /*variable*/) override { return {}; }
    double random() override { return ++draws % 4 / 4.0; }
    bool act(int action, engine::Arguments arguments) override;
    void order(const engine::Instruction& /*call*/, engine::Arguments /*arguments*/) override {}
    void share(int /*variable*/, engine::Value /*value*/) override {}
    void dividedByZero() override { ++warnings; }
    void stopped(engine::Runaway why) override { m_log << (why == engine::Runaway::FullQueue ? "full" : "endless"); }

    std::shared_ptr<const engine::Program> m_program;
    engine::Runner m_runner;
    std::vector<engine::Value> m_memory;
    Milliseconds m_now = 0;
    QStringList m_given;
    QStringList m_log;
};

/// The first error as "code: message", or nothing.
QString errorOf(const QString& keys, const QList<Machine>& others = {});

} // namespace sandtable::test
