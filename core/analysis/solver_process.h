#pragma once

#include "analysis/protocol.h"

#include <QDeadlineTimer>
#include <QProcess>

#include <atomic>
#include <span>
#include <vector>

namespace sandtable::proof {

/// Thrown when one question is too hard, and for every question once the time is up.
struct GaveUp : std::exception {};

/// Talks to `sandtable-solver`, which is started for the first question, and again after one that it had to be killed
/// over.
class SolverProcess {
public:
    SolverProcess(int timeLimitMs, const std::atomic<bool>* cancelled);
    ~SolverProcess() { stop(); }

    /// Gives the new term's number.
    int add(const Message& term);
    const std::vector<Message>& terms() const { return m_terms; }
    /// Push, Pop or Require.
    void tell(const Message& command);
    /// An answer for each question. Throws GaveUp, or Error if the program is missing.
    std::vector<double> ask(std::span<const Message> questions);

    bool isOutOfTime() const { return m_deadline.hasExpired() || (m_cancelled && *m_cancelled); }

private:
    void start();
    void stop();
    void send(std::span<const Message> messages);

    QDeadlineTimer m_deadline;
    int m_patienceMs; ///< For one question, so that it leaves time for the others.
    const std::atomic<bool>* m_cancelled;
    QProcess m_process;
    std::vector<Message> m_terms;
    std::size_t m_termsSent = 0;
    std::vector<Message> m_inForce; ///< The open scopes and what they require.
    std::vector<Message> m_unsent;
};

} // namespace sandtable::proof
