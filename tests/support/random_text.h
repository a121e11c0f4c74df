#pragma once

#include "base/lists.h"
#include "base/random.h"
#include "support/random_machine.h"

namespace sandtable::test {

/// Random expressions and statements over the names that randomMachine() declares. Nothing here or there makes two
/// random calls in one C++ expression, since the language leaves their order open.
class RandomText {
public:
    RandomText(Random& random, const Recipe& recipe) : m_random(random), m_recipe(recipe) {}

    int below(int limit) { return static_cast<int>(m_random.next() * limit); }
    bool oneIn(int times) { return below(times) == 0; }
    template <class T>
    T anyOf(const QList<T>& items) {
        return items[below(countOf(items))];
    }

    QString condition(int depth = 1);
    QString amount(int depth = 1);
    QString duration();
    QStringList statements(int oneInEvery);
    QString task();
    /// One of the patterns that the recipe allows, with each lone B, N, C, M, U, G and @ in it replaced by a condition,
    /// number, constant, mood, sensed unit, group or state's name; and P, S and W by a position, spots or any unit.
    QString spell(QStringList patterns, int depth = 1);

    QStringList stateNames;
    QStringList withheld; ///< Words that cannot be used at the moment.

private:
    bool allows(const QString& pattern) const;
    QString position(int depth);
    QString partFor(QChar letter, int depth);
    /// Those of the patterns that suit what the machine controls.
    QStringList sensed(const QStringList& ofBoth, const QStringList& ofUnits, const QStringList& ofArmies) const;

    Random& m_random;
    Recipe m_recipe;
};

} // namespace sandtable::test
