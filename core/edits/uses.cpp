#include "edits/uses.h"

#include "base/lists.h"
#include "edits/wording.h"

namespace sandtable::edits {
namespace {

std::vector<Reference> peersOf(const References& references, const Symbol& symbol) {
    std::vector<Reference> peers;
    std::ranges::copy_if(references.all(), std::back_inserter(peers), [&](const Reference& other) {
        return other.role == Role::Declaration && other.symbol.sort == symbol.sort &&
               (symbol.index == noId || other.symbol.owner == symbol.owner) &&
               (symbol.member == noId || other.symbol.index == symbol.index);
    });
    return peers;
}

Uses usesAmong(const Document& document, const References& references, const Symbol& symbol) {
    std::vector<Reference> found = references.to(symbol);
    std::ranges::stable_sort(found, {}, [](const Reference& one) {
        const Location& at = one.location;
        return std::tuple(one.role != Role::Declaration, at.area, at.index, at.item.part, at.item.id);
    });
    Uses uses{symbol, symbol.name, countOf(peersOf(references, symbol))};
    for (const Reference& one : found) {
        const Uses::Entry entry{one.location, placeOf(document, one.location), textOf(one),
                                one.role == Role::Declaration};
        if (entry.isDeclaration)
            uses.name = one.text;
        if (!uses.entries.endsWith(entry))
            uses.entries << entry;
    }
    return uses;
}

} // namespace

Uses findUses(const Document& document, const Symbol& symbol) {
    return usesAmong(document, References(document), symbol);
}

Uses findAgain(const Document& document, const Uses& earlier) {
    const References references(document);
    const std::vector<Reference> peers = peersOf(references, earlier.symbol);
    const auto namesake = std::ranges::find(peers, earlier.name, &Reference::text);
    if (namesake != peers.end() && !earlier.name.isEmpty())
        return usesAmong(document, references, namesake->symbol);
    // A rename leaves as many as there were. After a deletion, its position is another's.
    if (countOf(peers) == earlier.peers || !earlier.symbol.name.isEmpty())
        return usesAmong(document, references, earlier.symbol);
    return {earlier.symbol, earlier.name, earlier.peers};
}

} // namespace sandtable::edits
