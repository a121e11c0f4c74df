#include "analysis/allowance.h"

namespace sandtable::proof {

Allowance::Allowance(const ProofOptions& options)
    : m_deadline(options.timeLimitMs), m_patienceMs(std::max(5000, options.timeLimitMs / 4)),
      m_cancelled(options.cancelled), m_bytes(static_cast<std::size_t>(options.memoryLimitMb) * 1'000'000) {}

void Allowance::requireTime() const {
    if (isOutOfTime())
        throw GaveUp();
}

void Allowance::requireRoomForTerms(std::size_t bytes) const {
    if (bytes > m_bytes - bytesForSolver())
        throw GaveUp(true);
}

void Allowance::takeForCode(std::size_t bytes) {
    if (bytes > m_bytes)
        throw GaveUp(true);
    m_bytes -= bytes;
}

} // namespace sandtable::proof
