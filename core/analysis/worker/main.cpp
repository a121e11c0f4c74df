// Z3 can go on for minutes after it has been interrupted, so it runs here, where it can be killed.

#include "analysis/protocol.h"

#include <z3++.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <future>
#include <optional>

namespace {

using sandtable::proof::Code;
using sandtable::proof::largestOrdinary;
using sandtable::proof::Message;

/// Z3's own count of work for one question, which unlike time is the same on every computer. About two seconds.
constexpr unsigned effortLimit = 6'000'000;

/// A large double's bits, less this, are the number that stands for it.
constexpr std::uint64_t bitsAboveRank =
    std::bit_cast<std::uint64_t>(largestOrdinary) - static_cast<std::uint64_t>(largestOrdinary);

/// The double that a number of the solver's stands for.
double doubleFrom(const std::string& digits) {
    if (const double number = std::strtod(digits.c_str(), nullptr); std::abs(number) < largestOrdinary)
        return number;
    if (digits.starts_with('-'))
        return -doubleFrom(digits.substr(1));
    constexpr std::uint64_t rankOfInfinity = std::bit_cast<std::uint64_t>(HUGE_VAL) - bitsAboveRank;
    const std::uint64_t rank = std::strtoull(digits.c_str(), nullptr, 10);
    return std::bit_cast<double>(std::clamp(rank, static_cast<std::uint64_t>(largestOrdinary), rankOfInfinity) +
                                 bitsAboveRank);
}

void answer(double value) {
    std::fwrite(&value, sizeof value, 1, stdout);
    std::fflush(stdout);
}

class Session {
public:
    Session() {
        z3::params parameters(m_context);
        parameters.set("rlimit", effortLimit);
        m_solver.set(parameters);
    }

    void obey(const Message& message) {
        switch (message.code) {
        case Code::Push: m_solver.push(); break;
        case Code::Pop: m_solver.pop(); break;
        case Code::Require: m_solver.add(m_terms[message.a]); break;
        case Code::Evaluate: answer(valueOf(m_terms[message.a])); break;
        default: m_terms.push_back(make(message));
        }
    }

    void check(bool keepsExample) {
        try {
            const z3::check_result found = m_solver.check();
            if (found == z3::sat && keepsExample)
                m_model = m_solver.get_model();
            answer(found == z3::sat ? 1 : found == z3::unsat ? 0 : NAN);
        } catch (const z3::exception&) {
            std::_Exit(1);
        }
    }

private:
    z3::expr exactly(double number) {
        if (number < -largestOrdinary)
            return (-exactly(-number)).simplify();
        if (number > largestOrdinary)
            return m_context.real_val(std::bit_cast<std::uint64_t>(number) - bitsAboveRank);
        constexpr int mostDecimals = 1074;
        std::array<char, 1500> digits{};
        char* end = std::to_chars(digits.data(), &digits.back(), number, std::chars_format::fixed, mostDecimals).ptr;
        while (end[-1] == '0')
            --end;
        end[end[-1] == '.' ? -1 : 0] = '\0';
        return m_context.real_val(digits.data());
    }

    z3::expr unknown(const z3::sort& sort) {
        return m_context.constant(m_context.int_symbol(static_cast<int>(m_terms.size())), sort);
    }

    z3::expr make(const Message& message) {
        const auto term = [this](int number) -> const z3::expr& { return m_terms[number]; };
        switch (message.code) {
        case Code::Truth: return m_context.bool_val(message.number != 0);
        case Code::Number: return exactly(message.number);
        case Code::AnyTruth: return unknown(m_context.bool_sort());
        case Code::AnyWhole: return z3::to_real(unknown(m_context.int_sort()));
        case Code::Coordinate:
            return m_context.function(message.c == 0 ? "x" : "y", m_context.real_sort(),
                                      m_context.real_sort())(term(message.a));
        case Code::Not: return !term(message.a);
        case Code::And: return term(message.a) && term(message.b);
        case Code::Or: return term(message.a) || term(message.b);
        case Code::Negate: return -term(message.a);
        case Code::Floor: return z3::to_real(z3::expr(m_context, Z3_mk_real2int(m_context, term(message.a))));
        case Code::Add: return term(message.a) + term(message.b);
        case Code::Subtract: return term(message.a) - term(message.b);
        case Code::Multiply: return term(message.a) * term(message.b);
        case Code::Divide: return term(message.a) / term(message.b);
        case Code::AtMost: return term(message.a) <= term(message.b);
        case Code::Equal: return term(message.a) == term(message.b);
        case Code::Select: return z3::ite(term(message.a), term(message.b), term(message.c));
        case Code::AnyNumber:
        case Code::Result: return unknown(m_context.real_sort());
        default: throw std::logic_error("this message makes no term");
        }
    }

    double valueOf(const z3::expr& term) const {
        const z3::expr value = m_model->eval(term, true);
        if (value.is_bool())
            return value.is_true() ? 1 : 0;
        // Enough for the smallest double; roots are slow to work out that far.
        const int decimals = value.is_algebraic() ? 30 : 345;
        return doubleFrom(value.get_decimal_string(decimals));
    }

    z3::context m_context;
    z3::solver m_solver{m_context, z3::solver::simple()};
    std::vector<z3::expr> m_terms;
    std::optional<z3::model> m_model;
};

} // namespace

int main() {
    Session session;
    // A check has a thread of its own, so that this one notices if the checker has gone.
    std::future<void> checking;
    try {
        for (Message message; std::fread(&message, sizeof message, 1, stdin) == 1;) {
            if (checking.valid())
                checking.get();
            if (message.code == Code::Check || message.code == Code::Find)
                checking = std::async(std::launch::async, &Session::check, &session, message.code == Code::Find);
            else
                session.obey(message);
        }
    } catch (const std::exception&) {
        std::_Exit(1);
    }
    std::_Exit(0);
}
