#include "diff/combining/picking.h"

#include "diff/combining/result.h"
#include "diff/pairing/naming.h"

namespace sandtable::diff {
namespace {

/// A merge in which the kept version is ours, and the other is both the base and theirs. Without rulings that gives
/// ours.
class Picking {
public:
    Picking(const Pairing& pairing, Kept kept)
        : m_pairing(pairing), m_before(kept == Kept::Before ? Source::Ours : Source::Theirs),
          m_after(kept == Kept::After ? Source::Ours : Source::Theirs),
          m_lineage(kept == Kept::After ? Lineage(pairing.before, pairing.after, pairing.before, pairing.matching,
                                                  identity(pairing.before))
                                        : Lineage(pairing.after, pairing.before, pairing.after,
                                                  pairing.matching.reversed(), identity(pairing.after))) {}

    Document with(const QList<Found>& picked) {
        Rulings rulings(m_lineage, Source::Theirs);
        for (const Found& found : picked)
            rule(rulings, found);
        Combined combined = combine(m_lineage, rulings, Source::Theirs, Ids::Ours);
        const Document document = resultOf(combined, m_lineage, Source::Theirs);
        const Names names = formerNames(combined);
        return names.isEmpty() ? document : withSharedNames(document, edits::References(document), names);
    }

private:
    void rule(Rulings& rulings, const Found& found) {
        const int thing =
            found.before == noId ? m_lineage.thingAt(m_after, found.after) : m_lineage.thingAt(m_before, found.before);
        switch (found.kind) {
        case ChangeKind::Added:
        case ChangeKind::Removed: rulings.ruleOnThing(thing); break;
        case ChangeKind::Moved: rulings.ruleOnParent(thing); break;
        case ChangeKind::Reordered: rulings.ruleOnOrder(thing, found.list); break;
        case ChangeKind::Changed: rulings.ruleOnField(thing, found.field); break;
        case ChangeKind::Renamed:
            m_pickedRenames << found.before;
            // A name that nothing refers to is a field like any other.
            if (thing != noId)
                rulings.ruleOnField(thing, 0);
            break;
        }
    }

    /// For a node of the earlier version, which has the later one's name by now. Empty if it is to keep that.
    QString wantedName(int node) const {
        if (node == noId || m_pairing.before.formerName(node) == m_pairing.before[node].name())
            return {};
        const bool isRenamed = m_pairing.matching.forward[node] != noId || m_pairing.before[node].parent == noId;
        const bool goesBack = !isRenamed || m_pickedRenames.contains(node) == (m_after == Source::Ours);
        return goesBack ? m_pairing.before.formerName(node) : QString();
    }

    /// A name that something else has by now gets a number.
    Names formerNames(const Combined& combined) const {
        const Tree& tree = combined.tree;
        QMap<int, QString> wanted;
        QSet<std::pair<QString, QString>> taken;
        for (int node = 0; node < tree.nodes.size(); ++node) {
            if (!traitsOf(tree[node].thing).sort)
                continue;
            if (const QString name = wantedName(m_lineage.nodeIn(m_before, combined.things[node])); !name.isEmpty())
                wanted[node] = name;
            else
                taken.insert({namespaceOf(tree, node), tree[node].name()});
        }
        Names names;
        for (auto entry = wanted.cbegin(); entry != wanted.cend(); ++entry) {
            const QString space = namespaceOf(tree, entry.key());
            const QString name =
                numberedName(*entry, [&](const QString& other) { return taken.contains({space, other}); });
            taken.insert({space, name});
            names[*tree.symbolOf(entry.key())] = name;
        }
        for (const int event : m_pairing.before.undeclaredEvents())
            if (const QString name = wantedName(event); !name.isEmpty())
                names[*m_pairing.before.tree().symbolOf(event)] = name;
        return names;
    }

    const Pairing& m_pairing;
    Source m_before;
    Source m_after;
    Lineage m_lineage;
    QSet<int> m_pickedRenames; ///< As nodes of the earlier version.
};

} // namespace

Document withPicked(const Pairing& pairing, const QList<Found>& picked, Kept kept) {
    return Picking(pairing, kept).with(picked);
}

} // namespace sandtable::diff
