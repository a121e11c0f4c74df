#pragma once

#include "analysis/allowance.h"
#include "analysis/protocol.h"

#include <QProcess>

#include <span>
#include <vector>

namespace sandtable::proof {

/// Talks to `sandtable-solver`, which is started for the first question, and again after one that it has ended over.
/// With each question it is told what has changed since the last, so it never hears of a scope without one.
class SolverProcess {
public:
    SolverProcess(const std::vector<Message>& terms, const Allowance& allowance);
    ~SolverProcess() { stop(); }

    void push() { m_scopes.push_back(m_required.size()); }
    void pop();
    void require(int term) { m_required.push_back(term); }
    std::span<const int> required() const { return m_required; }
    /// All terms but the first so many.
    void forget(std::size_t kept) { m_told.terms = std::min(m_told.terms, kept); }

    /// An answer for each question. Throws GaveUp, or Error if the program is missing.
    std::vector<double> ask(std::span<const Message> questions);

private:
    /// How many of each the program has that still hold.
    struct Told {
        std::size_t terms = 0;
        std::size_t required = 0;
        std::size_t scopes = 0;
        std::size_t closedScopes = 0; ///< Those that it has besides.
    };

    std::vector<double> askOnce(std::span<const Message> questions);
    void start();
    void stop();
    void tellChanges();
    void send(std::span<const Message> messages);

    const std::vector<Message>& m_terms;
    const Allowance& m_allowance;
    QProcess m_process;
    std::vector<int> m_required;
    std::vector<std::size_t> m_scopes; ///< How much was required as each was opened.
    Told m_told;
};

} // namespace sandtable::proof
