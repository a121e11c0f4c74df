#include "analysis/solver.h"

#include "analysis/bounds.h"
#include "analysis/needs.h"
#include "base/lists.h"

#include <bit>
#include <cmath>

namespace sandtable::proof {

namespace {

Term joined(Code code, const Term& a, const Term& b) {
    return a.solver->make({code, a.id, b.id});
}

bool isSmallWhole(double number) {
    return std::abs(number) <= largestWhole && number == std::floor(number);
}

/// Doubles are exact only with whole numbers, so the rest is left to Z3.
template <class Operation>
Term exactly(Code code, const Term& a, const Term& b, Operation operation) {
    if (a.known && b.known && isSmallWhole(*a.known) && isSmallWhole(*b.known) &&
        isSmallWhole(operation(*a.known, *b.known)))
        return a.solver->number(operation(*a.known, *b.known));
    return joined(code, a, b);
}

/// A change of one part then passes through few terms.
template <class Join>
Term inPairs(std::vector<Term> parts, Join join) {
    for (std::size_t step = 1; step < parts.size(); step *= 2)
        for (std::size_t index = 0; index + step < parts.size(); index += 2 * step)
            parts[index] = join(parts[index], parts[index + step]);
    return parts.front();
}

} // namespace

Term operator!(const Term& a) {
    return a.known ? a.solver->truth(a.isFalse()) : a.solver->make({Code::Not, a.id});
}

Term operator&&(const Term& a, const Term& b) {
    if (a.isFalse() || b.isTrue() || a.id == b.id)
        return a;
    return a.isTrue() || b.isFalse() ? b : joined(Code::And, a, b);
}

Term operator||(const Term& a, const Term& b) {
    if (a.isTrue() || b.isFalse() || a.id == b.id)
        return a;
    return a.isFalse() || b.isTrue() ? b : joined(Code::Or, a, b);
}

Term operator-(const Term& a) {
    return a.known ? a.solver->number(-*a.known) : a.solver->make({Code::Negate, a.id});
}

Term operator+(const Term& a, const Term& b) {
    return exactly(Code::Add, a, b, std::plus());
}

Term operator-(const Term& a, const Term& b) {
    // So the time between two thinks is known, even if the clock is not.
    if (const Message made = a.solver->terms()[a.id]; made.code == Code::Add && made.a == b.id)
        return a.solver->term(made.b);
    return exactly(Code::Subtract, a, b, std::minus());
}

Term operator*(const Term& a, const Term& b) {
    return exactly(Code::Multiply, a, b, std::multiplies());
}

Term operator/(const Term& a, const Term& b) {
    return joined(Code::Divide, a, b);
}

Term operator<=(const Term& a, const Term& b) {
    if (a.id == b.id || (a.known && b.known))
        return a.solver->truth(a.known <= b.known);
    return joined(Code::AtMost, a, b);
}

Term operator<(const Term& a, const Term& b) {
    return !(b <= a);
}

Term same(const Term& a, const Term& b) {
    if (a.id == b.id || (a.known && b.known))
        return a.solver->truth(a.known == b.known);
    return joined(Code::Equal, a, b);
}

Term implies(const Term& a, const Term& b) {
    return !a || b;
}

Term select(const Term& condition, const Term& a, const Term& b) {
    if (condition.known || a.id == b.id)
        return condition.isTrue() ? a : b;
    if (a.isTruth)
        return a.isTrue() ? condition || b : a.isFalse() ? !condition && b : (condition && a) || (!condition && b);
    if (const Message inner = a.solver->terms()[a.id]; inner.code == Code::Select && inner.c == b.id)
        return select(condition && a.solver->term(inner.a), a.solver->term(inner.b), b);
    return a.solver->make({Code::Select, condition.id, a.id, b.id});
}

Term floorOf(const Term& a) {
    return a.known ? a.solver->number(std::floor(*a.known)) : a.solver->make({Code::Floor, a.id});
}

Term absOf(const Term& a) {
    return select(a < a.solver->number(0), -a, a);
}

Term isWithin(const Term& a, double size) {
    return a.solver->number(-size) <= a && a <= a.solver->number(size);
}

Solver::Solver(const ProofOptions& options)
    : m_allowance(options), m_bounds(std::make_unique<BoundsTable>(*this)),
      m_true(make({.code = Code::Truth, .number = 1})), m_false(make({.code = Code::Truth, .number = 0})) {}

Solver::~Solver() = default;

Solver::Scope::Scope(Solver& solver)
    : m_solver(solver), m_terms(solver.terms().size()), m_preferences(solver.m_preferences.size()) {
    solver.m_allowance.requireTime();
    solver.m_process.push();
}

Solver::Scope::~Scope() {
    m_solver.m_process.pop();
    m_solver.m_preferences.resize(m_preferences);
    m_solver.forget(m_terms);
}

void Solver::forget(std::size_t kept) {
    m_search.forget(kept);
    m_process.forget(kept);
    m_bounds->forget(kept);
    m_example.clear();
    m_terms.forget(kept);
}

Term Solver::make(const Message& message) {
    // Its entries here, in the local search and in the pipe, with the room that those keep for growing.
    constexpr std::size_t bytesOfTerm = 120;
    constexpr unsigned makingsBetweenLooks = 1024;
    if (++m_makings % makingsBetweenLooks == 0) {
        m_allowance.requireTime();
        m_allowance.requireRoomForTerms(terms().size() * bytesOfTerm + m_bounds->bytes());
    }
    return term(m_terms.idOf(message));
}

Term Solver::term(int id) {
    const Message& made = terms()[id];
    const bool isKnown = made.code == Code::Truth || made.code == Code::Number;
    return {this, id, makesTruth(made.code), isKnown ? std::optional(made.number) : std::nullopt};
}

Term Solver::anyCount() {
    const Term count = make({Code::AnyWhole});
    require(number(0) <= count);
    return count;
}

Term Solver::anyOf(std::vector<Term> options) {
    return options.empty() ? m_false : inPairs(std::move(options), std::logical_or());
}

Term Solver::allOf(std::vector<Term> needs) {
    return needs.empty() ? m_true : inPairs(std::move(needs), std::logical_and());
}

Term Solver::atMostOne(const std::vector<Term>& options) {
    // Z3 flattens each link of the chain below anew.
    constexpr std::size_t longestChain = 64;
    if (options.size() > longestChain) {
        const auto middle = options.begin() + static_cast<std::ptrdiff_t>(options.size() / 2);
        const std::vector<Term> left(options.begin(), middle);
        const std::vector<Term> right(middle, options.end());
        return atMostOne(left) && atMostOne(right) && !(anyOf(left) && anyOf(right));
    }
    Term earlier = m_false;
    std::vector<Term> clashes;
    for (const Term& option : options) {
        clashes.push_back(earlier && option);
        earlier = earlier || option;
    }
    return !anyOf(clashes);
}

void Solver::require(const Term& fact) {
    if (!fact.isTrue())
        m_process.require(fact.id);
}

bool Solver::isPossible(const Term& goal) {
    return ask(Code::Check, goal);
}

bool Solver::findExample(const Term& goal) {
    return ask(Code::Find, goal);
}

bool Solver::guessExample(const Term& goal) {
    return guess(goal, true);
}

bool Solver::guess(const Term& goal, bool keepsExample) {
    if (goal.isFalse())
        return false;
    m_allowance.requireTime();
    if (!m_search.satisfy(m_process.required(), goal.id, m_allowance))
        return false;
    if (keepsExample) {
        m_search.keepAsExample();
        m_isExampleGuessed = true;
    }
    return true;
}

bool Solver::ask(Code question, const Term& goal) {
    if (guess(goal, question == Code::Find))
        return true;
    if (Needs(goal).clash())
        return false;
    const double answer = m_process.ask(std::array{Message{question, goal.id}}).front();
    if (std::isnan(answer))
        throw GaveUp();
    if (answer != 0 && question == Code::Find) {
        m_example.clear();
        m_isExampleGuessed = false;
    }
    return answer != 0;
}

std::vector<bool> Solver::whichArePossible(const Term& goal, const std::vector<Term>& options, int mostExamples) {
    // A heap, in which each term says that one of the options below it holds. Those that are found drop out.
    const std::size_t first = std::bit_ceil(options.size());
    std::vector<Term> open(2 * first, m_false);
    for (std::size_t index = 0; index < options.size(); ++index) {
        m_allowance.requireTime();
        if (!Needs(goal && options[index]).clash())
            open[first + index] = options[index];
    }
    for (std::size_t node = first - 1; node > 0; --node)
        open[node] = open[2 * node] || open[2 * node + 1];
    std::vector<bool> possible(options.size());
    const std::function<void(std::size_t)> takeFrom = [&](std::size_t node) {
        if (node >= first) {
            possible[node - first] = true;
            open[node] = m_false;
            return;
        }
        const bool isLeft = holds(open[2 * node]);
        if (isLeft)
            takeFrom(2 * node);
        if (!isLeft || holds(open[2 * node + 1]))
            takeFrom(2 * node + 1);
        open[node] = open[2 * node] || open[2 * node + 1];
    };
    for (int examples = 0; examples < mostExamples; ++examples) {
        if (!findExample(goal && open[1]))
            return possible;
        takeFrom(1);
    }
    for (std::size_t index = 0; index < options.size(); ++index)
        possible[index] = possible[index] || !open[first + index].isFalse();
    return possible;
}

void Solver::addPreference(const Preference& preference) {
    if (!preference.fact.known)
        m_preferences.push_back(preference);
}

void Solver::improveExample(const Term& goal) {
    std::vector<Term> preferred;
    std::vector<Term> ofAGuess;
    for (const auto& [fact, isForRounding] : m_preferences) {
        preferred.push_back(fact);
        if (!isForRounding)
            ofAGuess.push_back(fact);
    }
    Term improved = goal;
    int tries = 60;
    try {
        if (const Term plain = allOf(ofAGuess); m_isExampleGuessed && (holds(plain) || guessExample(goal && plain)))
            improved = goal && plain;
        else
            addPreferred(preferred, improved, tries);
    } catch (const GaveUp&) {
        // The solver may have been killed, and its example with it.
        if (!findExample(improved))
            throw;
    }
    if (m_isExampleGuessed)
        m_search.simplifyExample(m_process.required(), improved.id, m_allowance);
}

/// Adds to the goal as many of the facts as can hold with it, by halving those that cannot.
void Solver::addPreferred(std::span<const Term> facts, Term& goal, int& tries) {
    const Term all = allOf({facts.begin(), facts.end()});
    if (holds(all) || (tries-- > 0 && findExample(goal && all))) {
        goal = goal && all;
    } else if (facts.size() > 1 && tries > 0) {
        addPreferred(facts.first(facts.size() / 2), goal, tries);
        addPreferred(facts.subspan(facts.size() / 2), goal, tries);
    }
}

double Solver::valueOf(const Term& term) {
    prefetch({term});
    return term.known ? *term.known : m_isExampleGuessed ? m_search.valueInExample(term.id) : m_example[term.id];
}

void Solver::prefetch(const std::vector<Term>& terms) {
    if (m_isExampleGuessed)
        return;
    std::vector<Message> questions;
    for (const Term& term : terms)
        if (!term.known && !m_example.contains(term.id))
            questions.push_back({Code::Evaluate, term.id});
    if (questions.empty())
        return;
    const std::vector<double> values = m_process.ask(questions);
    for (std::size_t index = 0; index < values.size(); ++index)
        m_example[questions[index].a] = values[index];
}

} // namespace sandtable::proof
