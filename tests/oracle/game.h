#pragma once

#include "base/random.h"
#include "model/machine.h"
#include "vocabulary/scope.h"

namespace sandtable::oracle {

/// Units, armies, groups and positions are texts here. An unset one is missing.
using Values = QList<Literal>;

/// "log(go, 2)"
QString callText(const QString& name, const Values& values);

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
    Values members(const Literal& group) const;
    bool happens(const QString& what, int oneIn) const { return roll(what, oneIn) == 0; }
    double random();

    Literal shared(const QString& variable) const { return m_shared[variable]; }
    void share(const QString& variable, const Literal& value);
    /// Returns whether the action's preview is to run.
    bool act(const QString& action, const Values& arguments);

    QMap<QString, Literal> givenInputs; ///< Go before made-up answers.
    QStringList log;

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
