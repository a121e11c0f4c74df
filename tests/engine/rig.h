#pragma once

#include "compiler/compile.h"
#include "vm/runner.h"

namespace sandtable::test {

/// Runs a machine by hand. Every machine has the bool inputs `a`, `b` and `c`, the number input `n`, the group input
/// `crowd`, the spots input `posts`, and the actions `say(text)`, `show(number)`, `aim(unit)`, `walk(position)` and
/// `work()`. Unit number `u` has a health of 10 × `u`, and spot number `s` is at (`s`, 0).
class Rig : private engine::Host {
public:
    /// `keys` are as for machineFrom(). Throws if the machine has errors.
    explicit Rig(const QString& keys, const QList<Machine>& others = {});
    /// Of its first machine.
    explicit Rig(const Document& document);

    /// With the standard inputs and actions.
    static Machine machine(const QString& keys, const QString& name = "M");

    /// Thinks 0.1 s after the last time, starting first if need be. `given` holds the inputs that are true, "n=3",
    /// "crowd=124" for the units 1, 2 and 4, and "!event". Gives the actions, then the active states: "say hi > A B".
    /// Also "posts=124", "member=12" for lists of that one member, "workStatus=failed", "!event:5" with a value,
    /// "@0.25" for another time, and "held:door=2" for the holders in the team or "world:door=2" for further ones. A
    /// claim taken or given back gives "+door" or "-door".
    QString think(const QString& given = {});
    /// One think for each, with the results joined by " | ".
    QString thinks(const QStringList& rows);

    /// As from a saved game into `next`, which has the same memory. Gives what think() gives.
    QString carryOverTo(Rig& next, const QString& given = {});
    /// Gives whether the event was new, or found room.
    bool post(const QString& event);

    QStringList lostEvents; ///< "unused hit", "merged hit" or "no room for hit".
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
    engine::Value spot(engine::Value spots, int index) override;
    QPointF coordinatesOf(engine::Value position) override { return m_positions[position.index()]; }
    engine::Value positionAt(QPointF coordinates) override;
    double holders(int state, engine::Value claimed) override;
    void claim(int state, engine::Value claimed) override { m_log << '+' + spellClaim(state, claimed); }
    void release(int state, engine::Value claimed) override { m_log << '-' + spellClaim(state, claimed); }
    void ignored(int event) override { lostEvents << "unused " + m_program->events[event].name; }
    void repeated(int event) override { lostEvents << "merged " + m_program->events[event].name; }
    void overflowed(int event) override { lostEvents << "no room for " + m_program->events[event].name; }
    double random() override { return ++draws % 4 / 4.0; }
    bool act(int action, engine::Arguments arguments) override;
    void order(const engine::Instruction& /*call*/, engine::Arguments /*arguments*/) override {}
    void share(int /*variable*/, engine::Value /*value*/) override {}
    void dividedByZero() override { ++warnings; }
    void stopped(engine::Runaway why) override { m_log << (why == engine::Runaway::FullQueue ? "full" : "endless"); }

    /// What follows "name=" in the row.
    QString givenFor(const QString& name) const;
    QString spell(engine::Value value, expr::Type type) const;
    QString spellClaim(int state, engine::Value claimed) const;
    QString account();

    std::shared_ptr<const engine::Program> m_program;
    engine::Runner m_runner;
    std::vector<engine::Value> m_memory;
    Milliseconds m_now = 0;
    QStringList m_given;
    QStringList m_log;
    QList<QPointF> m_positions{QPointF()}; ///< The first stands for the missing one.
};

/// The first error as "code: message", or nothing.
QString errorOf(const QString& keys, const QList<Machine>& others = {});
QString errorOf(const Document& document);

} // namespace sandtable::test
