#pragma once

#include "analysis/proofs.h"

#include <QDeadlineTimer>

namespace sandtable::proof {

/// Thrown when one question is too hard or too large, and for every question once the time is up.
struct GaveUp : std::exception {
    explicit GaveUp(bool forMemory = false) : isForMemory(forMemory) {}

    bool isForMemory;
};

/// The time and memory for one machine. Of the memory that its code leaves, the terms get one half and the solver's
/// program the other.
class Allowance {
public:
    explicit Allowance(const ProofOptions& options);

    bool isOutOfTime() const { return m_deadline.hasExpired() || (m_cancelled && *m_cancelled); }
    /// For one question, so that it leaves time for the others.
    int patienceMs() const { return m_patienceMs; }
    std::size_t bytesForSolver() const { return m_bytes / 2; }

    // These throw GaveUp.
    void requireTime() const;
    void requireRoomForTerms(std::size_t bytes) const;
    void takeForCode(std::size_t bytes);

private:
    QDeadlineTimer m_deadline;
    int m_patienceMs;
    const std::atomic<bool>* m_cancelled;
    std::size_t m_bytes;
};

} // namespace sandtable::proof
