#include "analysis/solver.h"

#include <QLocale>

#include <array>
#include <cmath>

namespace sandtable::proof {
namespace {

/// Z3's own count of work for one question, which unlike time is the same on every computer. About two seconds.
constexpr unsigned effortLimit = 6'000'000;

Term joined(Z3_ast (*make)(Z3_context, unsigned, const Z3_ast*), const Term& a, const Term& b) {
    const std::array both{a.ast, b.ast};
    return a.solver->keep(make(a.solver->context(), 2, both.data()), a.isTruth);
}

template <class Operation>
std::optional<Term> workedOut(const Term& a, const Term& b, Operation operation) {
    if (a.known && b.known && std::isfinite(operation(*a.known, *b.known)))
        return a.solver->number(operation(*a.known, *b.known));
    return std::nullopt;
}

} // namespace

Term operator!(const Term& a) {
    return a.known ? a.solver->truth(a.isFalse()) : a.solver->keep(Z3_mk_not(a.solver->context(), a.ast), true);
}

Term operator&&(const Term& a, const Term& b) {
    if (a.isFalse() || b.isTrue() || a.ast == b.ast)
        return a;
    return a.isTrue() || b.isFalse() ? b : joined(Z3_mk_and, a, b);
}

Term operator||(const Term& a, const Term& b) {
    if (a.isTrue() || b.isFalse() || a.ast == b.ast)
        return a;
    return a.isFalse() || b.isTrue() ? b : joined(Z3_mk_or, a, b);
}

Term operator+(const Term& a, const Term& b) {
    const std::optional<Term> sum = workedOut(a, b, std::plus());
    return sum ? *sum : joined(Z3_mk_add, a, b);
}

Term operator-(const Term& a, const Term& b) {
    const std::optional<Term> difference = workedOut(a, b, std::minus());
    return difference ? *difference : joined(Z3_mk_sub, a, b);
}

Term operator*(const Term& a, const Term& b) {
    const std::optional<Term> product = workedOut(a, b, std::multiplies());
    return product ? *product : joined(Z3_mk_mul, a, b);
}

Term operator/(const Term& a, const Term& b) {
    if (const std::optional<Term> quotient = workedOut(a, b, std::divides()))
        return *quotient;
    const Term zero = a.solver->number(0);
    return select(same(b, zero), zero, a.solver->keep(Z3_mk_div(a.solver->context(), a.ast, b.ast), false));
}

Term operator<=(const Term& a, const Term& b) {
    return a.known && b.known ? a.solver->truth(*a.known <= *b.known)
                              : a.solver->keep(Z3_mk_le(a.solver->context(), a.ast, b.ast), true);
}

Term operator<(const Term& a, const Term& b) {
    return !(b <= a);
}

Term same(const Term& a, const Term& b) {
    if (a.ast == b.ast || (a.known && b.known))
        return a.solver->truth(a.known == b.known);
    return a.solver->keep(Z3_mk_eq(a.solver->context(), a.ast, b.ast), true);
}

Term implies(const Term& a, const Term& b) {
    return !a || b;
}

Term select(const Term& condition, const Term& a, const Term& b) {
    if (condition.known || a.ast == b.ast)
        return condition.isTrue() ? a : b;
    if (a.isTruth && a.known)
        return a.isTrue() ? condition || b : !condition && b;
    return a.solver->keep(Z3_mk_ite(a.solver->context(), condition.ast, a.ast, b.ast), a.isTruth);
}

Term floorOf(const Term& a) {
    if (a.known)
        return a.solver->number(std::floor(*a.known));
    const Term whole = a.solver->keep(Z3_mk_real2int(a.solver->context(), a.ast), false);
    return a.solver->keep(Z3_mk_int2real(a.solver->context(), whole.ast), false);
}

Solver::Solver(QDeadlineTimer deadline, const std::atomic<bool>* cancelled)
    : m_deadline(deadline), m_cancelled(cancelled), m_context(Z3_mk_context_rc(nullptr)),
      m_solver(Z3_mk_simple_solver(m_context)) {
    Z3_solver_inc_ref(m_context, m_solver);
    Z3_set_error_handler(m_context, nullptr);
    Z3_params parameters = Z3_mk_params(m_context);
    Z3_params_inc_ref(m_context, parameters);
    Z3_params_set_uint(m_context, parameters, Z3_mk_string_symbol(m_context, "rlimit"), effortLimit);
    // Z3 would otherwise take over the process's handler of Ctrl+C during each question.
    Z3_params_set_bool(m_context, parameters, Z3_mk_string_symbol(m_context, "ctrl_c"), false);
    Z3_solver_set_params(m_context, m_solver, parameters);
    Z3_params_dec_ref(m_context, parameters);
    m_real = Z3_mk_real_sort(m_context);
    keep(Z3_sort_to_ast(m_context, m_real), false);
    m_true = keep(Z3_mk_true(m_context), true);
    m_false = keep(Z3_mk_false(m_context), true);
    m_true.known = 1;
    m_false.known = 0;
    m_watchdog = std::thread([this] {
        for (; !m_finished; std::this_thread::sleep_for(std::chrono::milliseconds(5)))
            if (isOutOfTime())
                Z3_interrupt(m_context);
    });
}

Solver::~Solver() {
    m_finished = true;
    m_watchdog.join();
    if (m_model)
        Z3_model_dec_ref(m_context, m_model);
    Z3_solver_dec_ref(m_context, m_solver);
    for (Z3_ast ast : m_kept)
        Z3_dec_ref(m_context, ast);
    Z3_del_context(m_context);
}

Solver::Scope::Scope(Solver& solver) : m_solver(solver) {
    if (solver.isOutOfTime())
        throw GaveUp();
    Z3_solver_push(solver.m_context, solver.m_solver);
}

Solver::Scope::~Scope() {
    Z3_solver_pop(m_solver.m_context, m_solver.m_solver, 1);
}

Term Solver::keep(Z3_ast ast, bool isTruth) {
    constexpr std::size_t termsBetweenLooks = 4096;
    if (!ast || (m_kept.size() % termsBetweenLooks == termsBetweenLooks - 1 && isOutOfTime()))
        throw GaveUp();
    Z3_inc_ref(m_context, ast);
    m_kept.push_back(ast);
    return {this, ast, isTruth};
}

Term Solver::number(double value) {
    if (!std::isfinite(value))
        throw GaveUp();
    Term& term = m_numbers[value];
    if (!term.ast) {
        const QByteArray digits = QByteArray::number(value, 'f', QLocale::FloatingPointShortest);
        term = keep(Z3_mk_numeral(m_context, digits.constData(), m_real), false);
        term.known = value;
    }
    return term;
}

Term Solver::anyTruth() {
    return keep(Z3_mk_fresh_const(m_context, "b", Z3_get_sort(m_context, m_true.ast)), true);
}

Term Solver::anyNumber() {
    return keep(Z3_mk_fresh_const(m_context, "x", m_real), false);
}

Term Solver::anyCount() {
    const Term whole = keep(Z3_mk_fresh_const(m_context, "n", Z3_mk_int_sort(m_context)), false);
    const Term count = keep(Z3_mk_int2real(m_context, whole.ast), false);
    require(number(0) <= count);
    return count;
}

Term Solver::anyOf(std::vector<Term> options) {
    std::erase_if(options, std::mem_fn(&Term::isFalse));
    if (options.size() < 2)
        return options.empty() ? m_false : options.front();
    if (std::ranges::any_of(options, &Term::isTrue))
        return m_true;
    std::vector<Z3_ast> asts;
    std::ranges::transform(options, std::back_inserter(asts), &Term::ast);
    return keep(Z3_mk_or(m_context, asts.size(), asts.data()), true);
}

Term Solver::atMostOne(const std::vector<Term>& options) {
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
        Z3_solver_assert(m_context, m_solver, fact.ast);
}

bool Solver::isPossible(const Term& goal) {
    if (goal.isFalse())
        return false;
    const Scope scope(*this);
    require(goal);
    const Z3_lbool answer = Z3_solver_check(m_context, m_solver);
    // An interruption can also have cost a requirement, and then no answer counts.
    if (answer == Z3_L_UNDEF || isOutOfTime())
        throw GaveUp();
    if (answer == Z3_L_FALSE)
        return false;
    if (m_model)
        Z3_model_dec_ref(m_context, m_model);
    m_model = Z3_solver_get_model(m_context, m_solver);
    if (!m_model)
        throw GaveUp();
    Z3_model_inc_ref(m_context, m_model);
    return true;
}

double Solver::valueOf(const Term& term) {
    if (term.known)
        return *term.known;
    Z3_ast result = nullptr;
    Z3_model_eval(m_context, m_model, term.ast, true, &result);
    keep(result, term.isTruth);
    if (term.isTruth)
        return result == m_true.ast ? 1 : 0;
    constexpr unsigned decimals = 20;
    return QByteArray(Z3_get_numeral_decimal_string(m_context, result, decimals)).replace('?', "").toDouble();
}

} // namespace sandtable::proof
