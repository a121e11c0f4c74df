#include "analysis/term_table.h"

#include "base/lists.h"
#include "base/random.h"

#include <bit>

namespace sandtable::proof {

int& TermTable::entryFor(const Message& made) {
    const auto both = [](std::uint32_t high, std::uint32_t low) { return std::uint64_t(high) << 32 | low; };
    Random mixer{both(made.a, made.b) ^ std::bit_cast<std::uint64_t>(made.number)};
    mixer.state = mixer.bits() + both(made.c, static_cast<std::uint32_t>(made.code));
    for (std::size_t position = mixer.bits();; ++position)
        if (int& entry = m_entries[position & (m_entries.size() - 1)]; entry == vacant || m_terms[entry] == made)
            return entry;
}

int TermTable::idOf(const Message& made) {
    if (2 * m_terms.size() > m_entries.size()) {
        m_entries.assign(2 * m_entries.size(), vacant);
        for (int id = 0; id < countOf(m_terms); ++id)
            if (!makesUnknown(m_terms[id].code))
                entryFor(m_terms[id]) = id;
    }
    int unlisted = vacant;
    int& entry = makesUnknown(made.code) ? unlisted : entryFor(made);
    if (entry == vacant) {
        m_terms.push_back(made);
        entry = countOf(m_terms) - 1;
    }
    return entry;
}

void TermTable::forget(std::size_t kept) {
    for (; m_terms.size() > kept; m_terms.pop_back())
        if (!makesUnknown(m_terms.back().code))
            entryFor(m_terms.back()) = vacant;
}

} // namespace sandtable::proof
