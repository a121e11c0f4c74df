#include "analysis/behaviour/deeds.h"

#include "base/lists.h"

namespace sandtable::behaviour {
namespace {

using proof::Deed;
using proof::Term;

/// Values of one sort are numbered alike, so they can be compared.
expr::Base sortOfValue(expr::Type type) {
    if (type.base == expr::Base::Enum)
        return expr::Base::Text;
    return engine::isOpaque(type) && !expr::isList(type.base) ? expr::Base::Unit : type.base;
}

class DeedMatcher {
public:
    DeedMatcher(proof::Solver& solver, proof::Readings* members, bool looksAtValues)
        : m_solver(solver), m_members(members), m_looksAtValues(looksAtValues) {}

    Term differ(const Deeds& a, const Deeds& b) {
        return lacksAny(a.facts, b.facts) || lacksAny(b.facts, a.facts) || callsDiffer(a.calls, b.calls);
    }

private:
    Term sameValue(const Term& a, const Term& b, expr::Type type) {
        if (!expr::isList(type.base) || !m_members)
            return same(a, b);
        const std::vector<proof::Readings::Member> left = m_members->membersOf(a, type);
        const std::vector<proof::Readings::Member> right = m_members->membersOf(b, type);
        Term all = m_solver.truth(true);
        for (std::size_t index = 0; index < left.size(); ++index)
            all = all && same(left[index].exists, right[index].exists) &&
                  implies(left[index].exists, same(left[index].value, right[index].value));
        return all;
    }

    Term sameValues(const Deed& a, const Deed& b) {
        Term all = m_solver.truth(a.values.size() == b.values.size());
        for (std::size_t index = 0; index < a.values.size() && m_looksAtValues && !all.isFalse(); ++index) {
            const auto& [left, type] = a.values[index];
            const auto& [right, otherType] = b.values[index];
            all = sortOfValue(type) == sortOfValue(otherType) ? all && sameValue(left, right, type)
                                                              : m_solver.truth(false);
        }
        return all;
    }

    /// Whether one of `own` happens, and none like it among `others`. `fits` takes a position in each.
    Term lacksAny(std::span<const Deed> own, std::span<const Deed> others,
                  const std::function<Term(int, int)>& fits = {}) {
        QHash<QString, QList<int>> byName;
        for (int other = 0; other < countOf(others); ++other)
            byName[others[other].name] << other;
        std::vector<Term> lacking;
        for (int one = 0; one < countOf(own); ++one) {
            std::vector<Term> matches;
            for (const int other : byName.value(own[one].name))
                matches.push_back(others[other].when && sameValues(own[one], others[other]) &&
                                  (fits ? fits(one, other) : m_solver.truth(true)));
            if (const Term matched = m_solver.anyOf(matches); matched.id != own[one].when.id)
                lacking.push_back(own[one].when && !matched);
        }
        return m_solver.anyOf(lacking);
    }

    Term differsFrom(const Deed& a, const Deed& b) { return !same(a.when, b.when) || (a.when && !sameValues(a, b)); }

    /// How many happen before each, and then how many in all.
    std::vector<Term> placesOf(std::span<const Deed> calls) {
        std::vector<Term> places{m_solver.number(0)};
        for (const Deed& call : calls)
            places.push_back(places.back() + select(call.when, m_solver.number(1), m_solver.number(0)));
        return places;
    }

    /// Calls that are alike one by one are so as a whole. That adds nothing, but spares the solver the counting.
    Term differOneByOne(std::span<const Deed> a, std::span<const Deed> b) {
        std::vector<Term> ways;
        for (; !a.empty() && !b.empty() && a.front().name == b.front().name; a = a.subspan(1), b = b.subspan(1))
            ways.push_back(differsFrom(a.front(), b.front()));
        for (; !a.empty() && !b.empty() && a.back().name == b.back().name;
             a = a.first(a.size() - 1), b = b.first(b.size() - 1))
            ways.push_back(differsFrom(a.back(), b.back()));
        for (const std::span<const Deed> rest : {a, b})
            std::ranges::transform(rest, std::back_inserter(ways), &Deed::when);
        return m_solver.anyOf(ways);
    }

    Term callsDiffer(std::span<const Deed> a, std::span<const Deed> b) {
        const auto areOne = [this](const Deed& x, const Deed& y) {
            return x.name == y.name && differsFrom(x, y).isFalse();
        };
        for (; !a.empty() && !b.empty() && areOne(a.front(), b.front()); b = b.subspan(1))
            a = a.subspan(1);
        for (; !a.empty() && !b.empty() && areOne(a.back(), b.back()); b = b.first(b.size() - 1))
            a = a.first(a.size() - 1);
        const std::vector<Term> left = placesOf(a);
        const std::vector<Term> right = placesOf(b);
        const auto inOnePlace = [&](int one, int other) { return same(left[one], right[other]); };
        return differOneByOne(a, b) && (!same(left.back(), right.back()) || lacksAny(a, b, inOnePlace));
    }

    proof::Solver& m_solver;
    proof::Readings* m_members;
    bool m_looksAtValues;
};

} // namespace

std::vector<Deed> factsOf(proof::Moment& earlier, proof::Moment& moment, const QStringList& stateNames) {
    const engine::Program& program = moment.subject->program;
    const auto valueIn = [&](int slot) { return std::pair(moment.memory[slot].term, program.layout[slot].type); };
    std::vector<Deed> facts;
    for (int state = 1; state < countOf(program.states); ++state) {
        const engine::StateCode& code = program.states[state];
        if (program.isLeaf(state))
            facts.push_back({"in " + stateNames[state], moment.active(state)});
        if (code.each != engine::none)
            facts.push_back({"for " + stateNames[state], moment.active(state), {valueIn(code.memberSlot)}});
        if (code.claim.value != engine::none)
            facts.push_back({"claim", moment.memory[code.claim.heldSlot].term, {valueIn(code.claim.valueSlot)}});
    }
    for (int index = 0; index < countOf(program.variables); ++index)
        if (const engine::Datum& variable = program.variables[index]; variable.scope != Scope::Agent)
            facts.push_back({"sets " + variable.name,
                             !same(earlier.variable(index), moment.variable(index)),
                             {{moment.variable(index), variable.type}}});
    std::erase_if(facts, [](const Deed& fact) { return fact.when.isFalse(); });
    return facts;
}

Mismatch mismatchOf(proof::Solver& solver, const Deeds& a, const Deeds& b, proof::Readings* members) {
    return {DeedMatcher(solver, members, true).differ(a, b), DeedMatcher(solver, members, false).differ(a, b)};
}

} // namespace sandtable::behaviour
