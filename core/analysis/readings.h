#pragma once

#include "analysis/sensors.h"

namespace sandtable::proof {

/// What an example says of one think, by the headings of a table.
struct ExampleRow {
    QMap<QString, Literal> cells;
    QStringList events;
    /// For each call as the machine writes it, its answers by the values that its arguments had.
    QMap<QString, QMap<QString, Literal>> calls;
};

/// All that the game may tell a machine in one think: a row of the dry run's table, with unknown cells. What it
/// requires of the solver lasts for the current scope, so it must not be used outside that.
class Readings {
public:
    enum class Events { Any, None };
    /// How the members of a group or of spots are followed.
    enum class Lists {
        AnyMember, ///< One stands for them all, and another each time that the list is gone through.
        UpToTwo,   ///< That is enough to tell which of two is preferred, but leaves longer lists out.
    };

    struct Member {
        Term list;
        expr::Type listType;
        Term exists;
        Term value;
        int position = 0;
    };

    Readings(Subject& subject, Events events, Lists lists = Lists::AnyMember);
    /// The same row for another version of the machine. The twin decides what values the two may be told.
    Readings(Subject& subject, Readings& twin);

    Term input(int index);
    Term sensor(int call, const Sensors::Evaluate& evaluate);
    Term arrives(int event) const { return m_arrivals[event]; }
    Term eventValue(int index);
    /// In [0, 1). Twins get the same ones, in the order in which they are asked for here.
    Term draw();
    /// Of a group or of spots. Each may be missing.
    std::vector<Member> membersOf(const Term& list, expr::Type type);
    /// A position that is worked out from these values. Twins get the same for the same.
    Term positionFrom(const QString& words, const std::vector<Term>& values);
    /// How many other agents hold what a state would claim.
    Term holders(int state, const Term& claimed);
    /// The think goes on from values that may not be the engine's, if this holds.
    void noteGuess(const Term& when) { m_told->guesses.push_back(when); }
    /// Whether each list has the same members, whoever goes through it.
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
        const Program* program;
        int state;
        Term claimed;
        Term count;
    };

    /// What twins have in common.
    struct Told {
        Lists lists;
        std::vector<Term> draws;
        std::vector<Member> members;
        std::vector<Holders> holders;
        std::vector<Term> guesses;
    };

    Literal cellFor(const Term& term, expr::Type type) const;
    /// "held(field)"
    static QString headingOf(const Holders& holders);
    /// "count(enemies(20))" for `count(enemies(r))`.
    QString byValues(int call, const Asked& asked) const;
    QString argumentText(int node, const Asked& asked) const;

    Subject& m_subject;
    Readings* m_twin = nullptr;
    std::shared_ptr<Told> m_told;
    Sensors m_sensors;
    std::map<int, Term> m_inputs;
    std::map<int, std::vector<Asked>> m_calls; ///< By their position in Program::calls.
    std::map<int, Term> m_eventValues;
    std::vector<Term> m_arrivals;
    std::size_t m_drawn = 0;
};

/// A table of these rows, with a column for every input. Cells that a row lacks repeat their neighbours'.
Witness witnessOf(const Program& program, const QList<ExampleRow>& examples);

} // namespace sandtable::proof
