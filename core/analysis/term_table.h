#pragma once

#include "analysis/protocol.h"

#include <vector>

namespace sandtable::proof {

/// How each term was made, by its id. The latest are forgotten first.
class TermTable {
public:
    const std::vector<Message>& all() const { return m_terms; }
    /// The id of the term that is made like this, which may be new. An unknown always is.
    int idOf(const Message& made);
    /// All terms but the first so many.
    void forget(std::size_t kept);

private:
    static constexpr int vacant = -1;

    /// Where its id is, or else belongs.
    int& entryFor(const Message& made);

    std::vector<Message> m_terms;
    /// Open addressing, which takes a fifth of the memory of a QHash. The latest entry is in the way of no other, so it
    /// can just be cleared.
    std::vector<int> m_entries = std::vector<int>(1024, vacant);
};

} // namespace sandtable::proof
