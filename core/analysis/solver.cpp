#include "analysis/solver.h"

#include <cmath>

namespace sandtable::proof {

// In the namespace of Message, where QHash looks for it.
size_t qHash(const Message& message, size_t seed) {
    return qHashMulti(seed, static_cast<int>(message.code), message.a, message.b, message.c, message.number);
}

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

Solver::Solver(int timeLimitMs, const std::atomic<bool>* cancelled)
    : m_process(timeLimitMs, cancelled), m_true(make({.code = Code::Truth, .number = 1})),
      m_false(make({.code = Code::Truth, .number = 0})) {}

Solver::Scope::Scope(Solver& solver) : m_solver(solver), m_preferences(solver.m_preferences.size()) {
    if (solver.isOutOfTime())
        throw GaveUp();
    solver.m_process.tell({Code::Push});
}

Solver::Scope::~Scope() {
    m_solver.m_process.tell({Code::Pop});
    m_solver.m_preferences.resize(m_preferences);
}

Term Solver::make(const Message& message) {
    auto found = m_made.constFind(message);
    if (found == m_made.cend())
        found = m_made.insert(message, m_process.add(message));
    return term(*found);
}

Term Solver::term(int id) {
    using enum Code;
    const Message& made = terms()[id];
    constexpr std::array truths{Truth, AnyTruth, Not, And, Or, AtMost, Equal};
    const bool isKnown = made.code == Truth || made.code == Number;
    return {this, id, std::ranges::count(truths, made.code) > 0, isKnown ? std::optional(made.number) : std::nullopt};
}

Term Solver::anyCount() {
    const Term count = term(m_process.add({Code::AnyWhole}));
    require(number(0) <= count);
    return count;
}

Term Solver::anyOf(std::vector<Term> options) {
    // In pairs, since Z3 is slow to flatten a long chain.
    for (std::size_t step = 1; step < options.size(); step *= 2)
        for (std::size_t index = 0; index + step < options.size(); index += 2 * step)
            options[index] = options[index] || options[index + step];
    return options.empty() ? m_false : options.front();
}

Term Solver::atMostOne(const std::vector<Term>& options) {
    // Z3 flattens each link of the chain below anew, which takes gigabytes for a thousand.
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
        m_process.tell({Code::Require, fact.id});
}

bool Solver::isPossible(const Term& goal) {
    return ask(Code::Check, goal);
}

bool Solver::findExample(const Term& goal) {
    const bool found = ask(Code::Find, goal);
    if (found)
        m_example.clear();
    return found;
}

bool Solver::ask(Code question, const Term& goal) {
    if (goal.isFalse())
        return false;
    const Scope scope(*this);
    require(goal);
    const double answer = m_process.ask(std::array{Message{question}}).front();
    if (std::isnan(answer))
        throw GaveUp();
    return answer != 0;
}

void Solver::prefer(const Term& fact) {
    if (!fact.known)
        m_preferences.push_back(fact);
}

void Solver::improveExample(const Term& goal) {
    const std::vector<Term> preferred = m_preferences;
    Term improved = goal;
    int tries = 60;
    try {
        addPreferred(preferred, improved, tries);
    } catch (const GaveUp&) {
        // The solver may have been killed, and its example with it.
        if (!findExample(improved))
            throw;
    }
}

/// Adds to the goal as many of the facts as can hold with it, by halving those that cannot.
void Solver::addPreferred(std::span<const Term> facts, Term& goal, int& tries) {
    std::vector<Term> broken;
    std::ranges::transform(facts, std::back_inserter(broken), [](const Term& fact) { return !fact; });
    const Term all = !anyOf(broken);
    if (holds(all) || (tries-- > 0 && findExample(goal && all))) {
        goal = goal && all;
    } else if (facts.size() > 1 && tries > 0) {
        addPreferred(facts.first(facts.size() / 2), goal, tries);
        addPreferred(facts.subspan(facts.size() / 2), goal, tries);
    }
}

double Solver::valueOf(const Term& term) {
    prefetch({term});
    return term.known ? *term.known : m_example[term.id];
}

void Solver::prefetch(const std::vector<Term>& terms) {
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
