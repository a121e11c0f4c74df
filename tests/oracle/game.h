#pragma once

#include "base/random.h"
#include "model/machine.h"
#include "vocabulary/scope.h"

#include <set>

namespace sandtable::oracle {

/// Units, armies, groups and positions are texts here. An unset one is missing.
using Values = QList<Literal>;

/// "log(go, 2)"
QString callText(const QString& name, const Values& values);

/// "text(door)"
QString claimText(expr::Type type, const Literal& value);

enum class Outcome { None, Succeeded, Failed };

QString outcomeText(Outcome outcome);

/// On a fine grid, so that two ways to work out a position need not agree in their last digit.
Literal positionAt(QPointF coordinates);
/// Those of a missing position are 0.
QPointF coordinatesOf(const Literal& position);

/// Stands in for the game: makes up answers, and logs what it is told. An answer follows from the seed, the think and
/// the question alone, so it does not matter in which order, or how often, a machine asks.
class Game {
public:
    Game(const MachineScope& scope, int seed);

    /// Lands the writes to shared variables.
    void beginThink(int think);

    /// Nothing, if its preview is to be worked out.
    std::optional<Literal> input(const Declaration& input) const;
    Literal answer(const QString& question, expr::Type type) const;
    /// Where a unit or an army is.
    Literal locate(const Literal& thing) const { return answer(callText("where", {thing}), expr::Base::Position); }
    /// Of a group or spots.
    Values members(const Literal& list, expr::Type type) const;
    /// "running", "succeeded" or "failed".
    QString status(const QString& task);
    /// How many other agents hold it.
    int holders(const QString& claim, ClaimScope scope) const;
    bool happens(const QString& what, int oneIn) const { return roll(what, oneIn) == 0; }
    double random();

    Literal shared(const QString& variable) const { return m_shared[variable]; }
    void share(const QString& variable, const Literal& value);
    /// Returns whether the action's preview is to run.
    bool act(const QString& action, const Values& arguments);
    void claim(const QString& claim);
    void release(const QString& claim);
    /// Counts what a run has reached, so that a test can see that it is not idle.
    void note(const QString& what, bool hasHappened = true) { reached[what] += hasHappened ? 1 : 0; }

    QMap<QString, Literal> givenInputs; ///< Go before made-up answers.
    QStringList log;
    std::set<QString> held; ///< The agent's claims.
    QMap<QString, int> reached;

private:
    int roll(const QString& question, int sides) const;

    const MachineScope& m_scope;
    int m_seed;
    int m_think = 0;
    Random m_random;
    QMap<QString, Literal> m_shared;
    QMap<QString, Literal> m_written;
};

/// What was declared, or else the type's default.
Literal initialValue(const MachineScope& scope, const Declaration& declaration);

} // namespace sandtable::oracle
