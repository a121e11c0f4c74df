#pragma once

#include "analysis/subject.h"

namespace sandtable::proof {

/// What the built-in sensors answer during one think. Each answer is unknown, but bound to the others by what is
/// true in every world: a dead army is very weak, and a wider circle holds no fewer enemies.
class Sensors {
public:
    /// Works out an argument.
    using Evaluate = std::function<Term(int node)>;

    /// Another version of the machine gets the same answers as its `twin`.
    explicit Sensors(Subject& subject, Sensors* twin = nullptr)
        : m_subject(subject), m_solver(subject.solver), m_code(subject.program.code),
          m_given(twin ? twin->m_given : std::make_shared<Given>()) {}

    Term answer(int call, const Evaluate& evaluate);
    /// A position of which nothing is known but that it follows from these values.
    Term positionFrom(const QString& words, const std::vector<Term>& values);

private:
    struct Given {
        QHash<QString, Term> answers;
        QHash<QString, std::vector<std::pair<std::vector<Term>, Term>>> asked; ///< By the words.
        QHash<QString, std::vector<std::pair<Term, Term>>> families;
    };

    /// What a call asks: its words, and the values of its arguments at that moment.
    struct Question {
        QString words;
        std::vector<Term> values;
    };

    Question question(const QString& about, std::initializer_list<int> nodes = {}) const;
    void spell(int node, Question& question) const;
    void spellCall(int call, Question& question) const;
    /// The same question has the same answer.
    Term remembered(const Question& question, const std::function<Term()>& make);
    /// Tells apart all questions that are not sure to be the same.
    static QString keyOf(const Question& question);
    /// A finite amount.
    Term anyAmount();
    /// Not negative, and perhaps infinite.
    Term anyDistance() { return atLeast(0, m_subject.anyValue(expr::Base::Number)); }
    Term atLeast(double low, const Term& value);
    /// Ties an answer to the others of its family: it does not shrink as the radius grows.
    Term growing(const Question& family, const Term& radius, const Term& value);

    Term fresh(int call);
    Term unrelated(const Instruction& call);
    Term leaders();
    Term strength();
    Term armyRadius(const Instruction& call, int argument);
    Term healthOf(const Instruction& call, Word word);
    Term countOf(int group);
    Term closest(Word circle);
    Term distanceTo(int position);
    Term distanceToNearest(int group);
    Term isAlive(int unit);
    /// Whether it is the missing unit or position, as far as its value tells.
    Term isMissing(int thing) const;
    /// The group that a unit, or a unit's position, is picked from, or `none`.
    int groupBehind(int node) const;
    /// Whether a group is all units of some stance within a radius.
    bool isCircle(int group) const;
    /// Whether a word makes this group of another, which it then narrows.
    bool isNarrowed(int group) const;
    bool isCall(int node, Word word) const;

    Subject& m_subject;
    Solver& m_solver;
    const std::vector<Instruction>& m_code;
    const Evaluate* m_evaluate = nullptr;
    std::shared_ptr<Given> m_given;
};

/// Whether an argument is itself a call that gives a unit, a group or the like. Any other counts by its value.
bool isInnerCall(const Instruction& argument);

} // namespace sandtable::proof
