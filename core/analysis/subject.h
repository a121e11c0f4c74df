#pragma once

#include "analysis/numbers.h"
#include "analysis/reads.h"
#include "compiler/ir/ir.h"
#include "compiler/problem.h"

#include <map>

namespace sandtable::proof {

using engine::Instruction;
using engine::none;
using engine::Program;

/// A machine without errors, ready to be reasoned about.
class Subject {
    /// What two versions of a machine need to have in common for their terms to be compared.
    struct Common {
        Numbers numbers;
        QList<Literal> things{Literal()};
        bool hasCoordinates = false;
        bool isPair = false;
    };
    std::shared_ptr<Common> m_common;

public:
    /// `withProbes` is the program of probed(machine). That of a `twin`, which is another version, has the same texts.
    /// Throws GaveUp if its code is too large.
    Subject(const Machine& machine, const Program& withProbes, Solver& sharedSolver, Subject* twin = nullptr);

    /// A copy in which each assumption and `never` is also an input's preview, where the compiler keeps its code.
    static Machine probed(Machine machine);
    /// The code of one of those conditions, which are counted from the first assumption.
    static int probeIn(const Program& withProbes, int probe);
    static bool isProbe(const engine::Datum& input);

    /// Everything but truth values is a number to the solver: texts, enum values and things are numbered,
    /// the missing thing being 0.
    Term termFor(const Literal& literal, expr::Type type);
    /// Requires the coordinates of the positions that parameters and variables start with.
    void placeFirstPositions();
    Literal literalFor(const Term& term, expr::Type type) const;
    Term anyValue(expr::Type type) const;
    Term anyNumber(double low, double high) const;
    /// A unit or position that is not the missing one.
    Term anyThing() const;
    /// The x, or else the y, of a position.
    Term coordinateOf(const Term& position, bool isX) const;
    /// Gives back an unknown value. If it is a position that two versions may differ in, examples keep it apart from
    /// the others.
    Term keptApart(const Term& value, expr::Type type) const;
    bool hasTwin() const { return m_common->isPair; }

    /// One of the program's expressions by itself, as what the last function gives.
    const ir::Module& watchOf(int node);

    /// As Module::find(), but quickly.
    int functionFor(ir::Role role, int subject) const;
    /// Whether a place is a variable that is only ever set to known states. See Picks.
    bool isPick(const ir::Expr& place) const {
        return place.form == ir::Form::Variable && place.type == engine::stateType && !m_copies.contains(place.index);
    }

    const Program& program;
    const ir::Module module;
    const int start = module.find(ir::Role::Start);
    const int think = module.find(ir::Role::Think);
    bool& hasCoordinates = m_common->hasCoordinates; ///< Whether the machine or its twin looks into positions.
    std::map<int, const ir::Expr*> tests;            ///< By transition: whether it is enabled.
    Solver& solver;
    Numbers& numbers = m_common->numbers;
    bool hasStrength = true; ///< Whether its army is always meant to have a leader or more.
    std::vector<int> inputs; ///< The machine's own, without the probes.
    std::vector<int> assumptions;
    std::vector<int> nevers;
    std::map<int, std::vector<double>> extremesOfCurves; ///< Among these values are their lowest and highest.

private:
    double numberFor(const Literal& literal, expr::Type type);
    QString unknownPosition(const Term& position) const;

    QList<Literal>& m_things = m_common->things;
    std::map<int, ir::Module> m_watches;
    std::map<std::pair<ir::Role, int>, int> m_functions;
    QSet<int> m_copies; ///< The variables that are set to a state that is not known.
    QList<Literal> m_firstPositions;
};

/// Whether no army is placed without a strength.
bool placesOnlyStrongArmies(const Document& document);
/// Whether the machine gives no order that could take an army's strength away.
bool keepsStrength(const Program& program);

/// Whether it is a priority or parallel state with so much inside that a think for each of its states takes too long,
/// since each such think goes through them all.
bool isCrowded(const Program& program, int state);

} // namespace sandtable::proof
