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

bool hasConflict(const Document& document, const Conflict& conflict) {
    return std::ranges::count(document.conflicts, conflict) > 0;
}

QString fullSubjectOf(const Change& change) {
    return change.machine + '\n' + change.subject;
}

QSet<QString> subjectsOf(const Document& base, const Document& side) {
    const Difference difference(base, side);
    QSet<QString> subjects;
    for (const Change& change : difference.changes())
        subjects << fullSubjectOf(change);
    return subjects;
}

/// Both sides may have settled a conflict of the base, as they have when git merges a criss-cross. To keep what was in
/// force is then as much a decision as to take the other. So where `side` has kept it and `other` has not, the base
/// gets the other answer, and the decision shows as a change.
Document baseAgainst(Document base, const Document& side, const Document& other) {
    for (const Conflict& conflict : std::vector(base.conflicts)) {
        if (hasConflict(side, conflict) || hasConflict(other, conflict))
            continue;
        QSet<QString> kept = subjectsOf(base, other) - subjectsOf(base, side);
        for (const Conflict& unsettled : side.conflicts)
            kept -= subjectsOf(unsettled.ours, unsettled.theirs);
        const Difference disputed(conflict.ours, conflict.theirs);
        QList<int> picked;
        for (int index = 0; index < disputed.changes().size(); ++index)
            if (kept.contains(fullSubjectOf(disputed.changes()[index])))
                picked << index;
        if (!picked.isEmpty())
            base = withChanges(base, conflict.ours, disputed.carriedOut(picked));
    }
    return base;
}

/// Those of earlier merges that neither side has settled.
std::vector<Conflict> stillOpen(const Document& base, const Document& ours, const Document& theirs) {
    std::vector<Conflict> open;
    for (const Document* side : {&ours, &theirs})
        for (const Conflict& conflict : side->conflicts)
            if (std::ranges::count(open, conflict) == 0 &&
                (!hasConflict(base, conflict) || (hasConflict(ours, conflict) && hasConflict(theirs, conflict))))
                open.push_back(conflict);
    return open;
}

} // namespace

Document merge(const Document& base, const Document& ours, const Document& theirs) {
    const Document oursBase = baseAgainst(base, ours, theirs);
    const Document theirsBase = baseAgainst(base, theirs, ours);
    const Merge merging(oursBase, ours, theirs);
    const Merge::Result result = merging.preferring(Source::Ours);
    Document merged = result.document;
    merged.conflicts = stillOpen(base, ours, theirs);
    if (!result.hasDisputes && oursBase == theirsBase)
        return merged;
    const Merge other = oursBase == theirsBase ? merging : Merge(theirsBase, ours, theirs);
    if (const auto conflict = conflictBetween(result.document, other.preferring(Source::Theirs).document))
        merged.conflicts.push_back(*conflict);
    return merged;
}

Document withChanges(const Document& document, const Document& before, const Document& after) {
    const Merge merging(before, document, after);
    return withRestOf(merging.preferring(Source::Theirs, Ids::Ours, NewUses::Stay).document, document);
}

} // namespace sandtable::diff
