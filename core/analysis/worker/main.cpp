// Z3 can go on for minutes after it has been interrupted, so it runs here, where it can be killed.

#include "analysis/protocol.h"
#include "base/binary_streams.h"

#include <z3++.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <charconv>
#include <cmath>
#include <condition_variable>
#include <cstdio>
#include <deque>
#include <limits>
#include <mutex>
#include <optional>
#include <string_view>
#include <thread>
#include <utility>

namespace {

using namespace sandtable::proof;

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

/// Z3 flattens each link of a chain of terms anew, which takes gigabytes for a long one. So a term that lies this deep
/// gets a name, and an equation that says what the name stands for.
constexpr int deepestUnnamed = 24;

struct Turn {
    std::optional<unsigned> milliseconds;
    bool hasOlderArithmetic = false;
    unsigned effort = effortLimit;
};

/// The ways to try a question, until one answers it. The usual arithmetic of Z3 4.13 takes minutes, with little counted
/// work, for some questions that 4.8 and 5.1 answer in a second. Its older arithmetic answers those, but is lost in
/// others. So there each gets a short turn first. The later turns begin without what earlier questions have taught,
/// and so may work harder.
std::vector<Turn> turnsOfThisZ3() {
    if (std::string_view(Z3_get_full_version()).find("4.13.") == std::string_view::npos)
        return {Turn()};
    return {Turn{2000}, Turn{10'000, true, 5 * effortLimit}, Turn{{}, false, 5 * effortLimit}};
}

z3::solver solverFor(z3::context& context, Turn turn) {
    z3::params parameters(context);
    parameters.set("rlimit", turn.effort);
    if (turn.milliseconds)
        parameters.set("timeout", *turn.milliseconds);
    if (turn.hasOlderArithmetic)
        parameters.set("arith.solver", 2U);
    z3::solver solver(context, z3::solver::simple());
    solver.set(parameters);
    return solver;
}

class Session {
public:
    void obey(const Message& message) {
        switch (message.code) {
        case Code::Limit: m_mostBytes = static_cast<std::uint64_t>(message.number); break;
        case Code::Forget: forget(message.a); break;
        case Code::Push: push(); break;
        case Code::Pop: pop(); break;
        case Code::Require: m_solver.add(asserted(message.a)); break;
        case Code::Check:
        case Code::Find: answer(check(message.a, message.code == Code::Find)); break;
        case Code::Evaluate: answer(valueOf(built(message.a, &Node::plain))); break;
        default: m_nodes.push_back({message}); m_ownBytes = m_nodes.size() * sizeof(Node);
        }
    }

    /// For any thread. Z3's own limit works by exceptions, which it does not always survive.
    void endIfOutOfMemory() const {
        // Z3 does not count what the C library adds to each block, nor the gaps between blocks.
        const std::uint64_t counted = Z3_get_estimated_alloc_size();
        if (counted + counted / 4 + m_ownBytes > m_mostBytes)
            std::_Exit(outOfMemoryStatus);
    }

private:
    /// Z3 gets a term only when it is part of a question.
    struct Node {
        Message made;
        int depth = 0;
        std::optional<z3::expr> plain;
        std::optional<z3::expr> named; ///< Only while the equations of the names in it are in force.
    };
    using Form = std::optional<z3::expr> Node::*;

    void answer(double value) const {
        endIfOutOfMemory();
        std::fwrite(&value, sizeof value, 1, stdout);
    }

    void forget(std::size_t kept) {
        m_nodes.resize(kept);
        m_ownBytes = kept * sizeof(Node);
    }

    void push() {
        m_solver.push();
        m_scopes.push_back(m_named.size());
    }

    void pop() {
        m_solver.pop();
        for (; m_named.size() > m_scopes.back(); m_named.pop_back())
            m_nodes[m_named.back()].named.reset();
        m_scopes.pop_back();
    }

    /// The equations for the goal outlast the question, so the next one finds most of its terms known.
    double check(int goal, bool keepsExample) {
        const z3::expr wanted = asserted(goal);
        push();
        m_solver.add(wanted);
        z3::solver asked = m_solver;
        z3::check_result found = asked.check();
        for (std::size_t next = 1; found == z3::unknown && next < m_turns.size(); ++next) {
            asked = solverFor(m_context, m_turns[next]);
            asked.add(m_solver.assertions());
            found = asked.check();
        }
        if (found == z3::sat && keepsExample)
            m_model = asked.get_model();
        pop();
        return found == z3::sat ? 1 : found == z3::unsat ? 0 : NAN;
    }

    z3::expr asserted(int term) { return built(term, &Node::named); }

    /// Without recursion, since terms can nest too deeply for it.
    z3::expr built(int term, Form form) {
        for (std::vector<int> open{term}; !open.empty();) {
            const int id = open.back();
            Node& node = m_nodes[id];
            const int operands = node.made.code == Code::Result || node.*form ? 0 : operandCount(node.made.code);
            int depth = 0;
            for (int position = operands - 1; position >= 0; --position) {
                const int operand = operandOf(node.made, position);
                depth = std::max(depth, m_nodes[operand].depth + 1);
                if (!(m_nodes[operand].*form))
                    open.push_back(operand);
            }
            if (open.back() != id)
                continue;
            open.pop_back();
            if (node.*form)
                continue;
            node.*form = make(id, form);
            if (form == &Node::named)
                nameIfDeep(id, depth);
        }
        return *(m_nodes[term].*form);
    }

    void nameIfDeep(int id, int depth) {
        Node& node = m_nodes[id];
        const Code code = node.made.code;
        m_named.push_back(id);
        node.depth = depth;
        if (depth < deepestUnnamed || (code != Code::And && code != Code::Or && code != Code::Select))
            return;
        const z3::expr name = unknown(id, node.named->get_sort());
        m_solver.add(name == *node.named);
        // Moving an expression onto another leaks the latter in Z3 4.8.
        node.named.emplace(name);
        node.depth = 0;
    }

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

    z3::expr unknown(int id, const z3::sort& sort) { return m_context.constant(m_context.int_symbol(id), sort); }

    z3::expr make(int id, Form form) {
        const Message& message = m_nodes[id].made;
        const auto term = [&](int number) -> const z3::expr& { return *(m_nodes[number].*form); };
        switch (message.code) {
        case Code::Truth: return m_context.bool_val(message.number != 0);
        case Code::Number: return exactly(message.number);
        case Code::AnyTruth: return unknown(id, m_context.bool_sort());
        case Code::AnyWhole: return z3::to_real(unknown(id, m_context.int_sort()));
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
        case Code::Result: return unknown(id, m_context.real_sort());
        default: throw std::logic_error("this message makes no term");
        }
    }

    double valueOf(const z3::expr& term) const {
        const z3::expr value = m_model.value().eval(term, true);
        if (value.is_bool())
            return value.is_true() ? 1 : 0;
        // Enough for the smallest double; roots are slow to work out that far.
        const int decimals = value.is_algebraic() ? 30 : 345;
        return doubleFrom(value.get_decimal_string(decimals));
    }

    z3::context m_context;
    std::vector<Turn> m_turns = turnsOfThisZ3();
    z3::solver m_solver = solverFor(m_context, m_turns.front());
    std::deque<Node> m_nodes;
    std::vector<int> m_named;          ///< The terms that have that form, in the order in which they got it.
    std::vector<std::size_t> m_scopes; ///< How many of those there were as each was opened.
    std::optional<z3::model> m_model;
    std::atomic<std::uint64_t> m_ownBytes = 0;
    std::atomic<std::uint64_t> m_mostBytes = std::numeric_limits<std::uint64_t>::max();
};

/// The checker's messages. A thread of their own reads them, which notices even during a check that it has gone.
class Inbox {
public:
    [[noreturn]] void fill() {
        for (Message message; std::fread(&message, sizeof message, 1, stdin) == 1;) {
            std::unique_lock lock(m_mutex);
            m_messages.push_back(message);
            lock.unlock();
            if (message.code >= Code::Check)
                m_hasQuestion.notify_one();
        }
        std::_Exit(0);
    }

    std::deque<Message> take() {
        std::unique_lock lock(m_mutex);
        m_hasQuestion.wait(lock, [this] { return !m_messages.empty(); });
        return std::exchange(m_messages, {});
    }

private:
    std::mutex m_mutex;
    std::condition_variable m_hasQuestion;
    std::deque<Message> m_messages;
};

} // namespace

int main() {
    sandtable::useBinaryStreams();
    // Making an example smaller takes longer than finding it.
    z3::set_param("model.compact", false);
    Session session;
    Inbox inbox;
    try {
        std::thread(&Inbox::fill, &inbox).detach();
        std::thread([&] {
            for (;; std::this_thread::sleep_for(std::chrono::milliseconds(5)))
                session.endIfOutOfMemory();
        }).detach();
        for (;; std::fflush(stdout))
            for (std::deque<Message> messages = inbox.take(); !messages.empty(); messages.pop_front())
                session.obey(messages.front());
    } catch (const std::bad_alloc&) {
        std::_Exit(outOfMemoryStatus);
    } catch (const std::exception&) {
        std::_Exit(1);
    }
}
