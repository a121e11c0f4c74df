#include "diff/merge.h"

#include "diff/combining/result.h"
#include "diff/conflicts.h"
#include "diff/pairing/naming.h"

namespace sandtable::diff {
namespace {

class Merge {
public:
    struct Result {
        Document document;
        bool hasDisputes = false;
    };

    Merge(const Document& base, const Document& ours, const Document& theirs)
        : m_base(base), m_ours(descendantOf(m_base, Version(ours))), m_theirs(descendantOf(m_base, Version(theirs))) {}

    Result preferring(Source preferred, Ids ids = Ids::InOrder, NewUses newUses = NewUses::GoAlong) const {
        const bool prefersOurs = preferred == Source::Ours;
        const CommonNaming named =
            withCommonNames(m_base, prefersOurs ? QList{m_ours, m_theirs} : QList{m_theirs, m_ours});
        const Version& base = named.versions[0];
        const Version& ours = named.versions[prefersOurs ? 1 : 2];
        const Version& theirs = named.versions[prefersOurs ? 2 : 1];
        const Lineage lineage(base, ours, theirs, match(base, ours, Renaming::RuledOut),
                              match(base, theirs, Renaming::RuledOut));
        Rulings rulings(lineage, preferred, newUses);
        rulings.ruleOnDisputes();
        Combined combined = combine(lineage, rulings, preferred, ids);
        const Document document = resultOf(combined, lineage, preferred);
        return {document, combined.hasDisputes || named.hasDisputes};
    }

private:
    Version m_base;
    Descendant m_ours;
    Descendant m_theirs;
};

/// Those of earlier merges that neither side has settled.
std::vector<Conflict> stillOpen(const Document& base, const Document& ours, const Document& theirs) {
    const auto has = [](const std::vector<Conflict>& all, const Conflict& one) {
        return std::ranges::count(all, one) > 0;
    };
    std::vector<Conflict> open;
    for (const Document* side : {&ours, &theirs})
        for (const Conflict& conflict : side->conflicts)
            if (!has(open, conflict) &&
                (!has(base.conflicts, conflict) || (has(ours.conflicts, conflict) && has(theirs.conflicts, conflict))))
                open.push_back(conflict);
    return open;
}

} // namespace

Document merge(const Document& base, const Document& ours, const Document& theirs) {
    const Merge merging(base, ours, theirs);
    const Merge::Result result = merging.preferring(Source::Ours);
    Document merged = result.document;
    merged.conflicts = stillOpen(base, ours, theirs);
    if (result.hasDisputes)
        if (const auto conflict = conflictBetween(result.document, merging.preferring(Source::Theirs).document))
            merged.conflicts.push_back(*conflict);
    return merged;
}

Document withChanges(const Document& document, const Document& before, const Document& after) {
    const Merge merging(before, document, after);
    return withRestOf(merging.preferring(Source::Theirs, Ids::Ours, NewUses::Stay).document, document);
}

} // namespace sandtable::diff
