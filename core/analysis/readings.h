#pragma once

#include "analysis/sensors.h"

namespace sandtable::proof {

/// What an example says of one think, by the headings of a table.
struct ExampleRow {
    QMap<QString, Literal> cells;
    /// For each call as the machine writes it, its answers by the values that its arguments had.
    QMap<QString, QMap<QString, Literal>> calls;
};

/// All that the game may tell a machine in one think: a row of the dry run's table, with unknown cells. What it
/// requires of the solver lasts for the current scope, so it must not be used outside that.
class Readings {
public:
    enum class Events { Any, None };

    struct Member {
        Term list;
        expr::Type listType;
        Term exists;
        Term value;
    };

    Readings(Subject& subject, Events events);

    Term input(int index);
    Term sensor(int call, const Sensors::Evaluate& evaluate);
    Term arrives(int event) const { return m_arrivals[event]; }
    Term eventValue(int index);
    /// In [0, 1).
    Term draw();
    /// Any one of a group or of spots, or none.
    Member memberOf(const Term& list, expr::Type type);
    /// How many other agents hold what a state would claim.
    Term holders(int state, const Term& claimed);
    /// The think goes on from values that may not be the engine's, if this holds.
    void noteGuess(const Term& when) { m_guesses.push_back(when); }
    /// Whether each list has at most one member, whoever goes through it.
    Term listsAgree() const;
    /// A row of a table has room for one random number, and one number of holders for each claim as it is written.
    Term fitsATable() const;

    /// What the machine looked at, in the example that the solver last found.
    ExampleRow example() const;

private:
    struct Asked {
        int call;
        std::map<int, Term> arguments; ///< By node.
        Term answer;
    };

    struct Holders {
        int state;
        Term claimed;
        Term count;
    };

    Literal cellFor(const Term& term, expr::Type type) const;
    /// "held(field)"
    QString headingOf(const Holders& holders) const;
    /// "count(enemies(20))" for `count(enemies(r))`.
    QString byValues(int call, const Asked& asked) const;
    QString argumentText(int node, const Asked& asked) const;

    Subject& m_subject;
    Sensors m_sensors;
    std::map<int, Term> m_inputs;
    std::map<int, std::vector<Asked>> m_calls; ///< By their position in Program::calls.
    std::map<int, Term> m_eventValues;
    std::vector<Term> m_arrivals;
    std::vector<Term> m_draws;
    std::vector<Member> m_members;
    std::vector<Holders> m_holders;
    std::vector<Term> m_guesses;
};

/// A table of these rows, with a column for every input. Cells that a row lacks repeat their neighbours'.
Witness witnessOf(const Subject& subject, const QList<ExampleRow>& examples);

} // namespace sandtable::proof
