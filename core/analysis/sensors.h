#pragma once

#include "analysis/subject.h"

#include <map>

namespace sandtable::proof {

/// What the built-in sensors answer during one think. Each answer is unknown, but bound to the others by what is
/// true in every world: a dead army is very weak, and a wider circle holds no fewer enemies.
class Sensors {
public:
    /// Works out an argument.
    using Evaluate = std::function<Term(int node)>;

    explicit Sensors(Subject& subject) : m_subject(subject), m_solver(subject.solver), m_code(subject.program.code) {}

    Term answer(int call, const Evaluate& evaluate);

private:
    /// Calls with one key have one answer.
    QString keyOf(int node) const;
    Term remembered(const QString& key, const std::function<Term()>& make);
    Term atLeast(double low, const Term& value);
    /// Ties an answer to the others of its family: it does not shrink as the radius grows.
    Term growing(const QString& family, const Term& radius, const Term& value);

    Term fresh(int call);
    Term leaders();
    Term strength();
    Term armyRadius(const Instruction& call, int argument);
    Term healthOf(const Instruction& call, Word word);
    Term countOf(int group);
    Term distanceToNearest(int group);
    Term isAlive(int unit);
    /// The group that a unit, or a unit's position, is picked from, or `none`.
    int groupBehind(int node) const;
    /// Whether a group is all units of some stance within a radius.
    bool isCircle(int group) const;
    bool isCall(int node, std::initializer_list<Word> words) const;

    Subject& m_subject;
    Solver& m_solver;
    const std::vector<Instruction>& m_code;
    const Evaluate* m_evaluate = nullptr;
    QHash<QString, Term> m_answers;
    QHash<QString, std::vector<std::pair<Term, Term>>> m_families;
};

} // namespace sandtable::proof
