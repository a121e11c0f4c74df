#include "diff/listing/findings.h"

#include "diff/pairing/naming.h"

namespace sandtable::diff {
namespace {

class Finder {
public:
    explicit Finder(const Pairing& pairing)
        : m_pairing(pairing), m_before(pairing.before), m_after(pairing.after), m_matching(pairing.matching) {}

    QList<Found> run() {
        visit(0);
        for (const int event : m_before.undeclaredEvents())
            if (m_before.formerName(event) != m_before[event].name())
                m_found << Found{ChangeKind::Renamed, event, m_after.nodeOf(*m_before.tree().symbolOf(event))};
        m_found.removeIf([](const Found& found) { return found.kind == ChangeKind::Renamed && found.after == noId; });
        return m_found;
    }

private:
    void visit(int node) {
        const int earlier = m_matching.backward[node];
        if (earlier != noId)
            compare(earlier, node);
        else if (m_matching.backward[m_after[node].parent] != noId)
            m_found << Found{ChangeKind::Added, noId, node};
        for (const FieldInfo& list : m_after[node].layout->lists) {
            const Key key(list.key);
            if (earlier != noId)
                compareList(earlier, node, key);
            for (const int child : m_after.tree().childrenIn(node, key))
                visit(child);
        }
    }

    void compare(int earlier, int node) {
        const Node& was = m_before[earlier];
        const Node& now = m_after[node];
        const bool hasName = now.thing != Thing::Line && traitsOf(now.thing).keyFields == 1;
        if (hasName && m_before.formerName(earlier) != now.name())
            m_found << Found{ChangeKind::Renamed, earlier, node};
        if (node > 0 && m_matching.forward[was.parent] != now.parent)
            m_found << Found{ChangeKind::Moved, earlier, node};
        for (int field = hasName ? 1 : 0; field < now.values.size(); ++field) {
            const FieldSpec& spec = now.layout->fields[field];
            if (spec.isGeometry || was.values[field] == now.values[field])
                continue;
            if (Key(spec.info.key) != u"initial" || startOf(m_before, earlier) != startOf(m_after, node))
                m_found << Found{ChangeKind::Changed, earlier, node, field};
        }
    }

    void compareList(int earlier, int node, Key list) {
        const QList<int> children = m_before.tree().childrenIn(earlier, list);
        for (const int child : children)
            if (m_matching.forward[child] == noId)
                m_found << Found{ChangeKind::Removed, child};
        // Comments are only drawn in their order.
        if (children.size() < 2 || m_before[children.first()].thing == Thing::Comment)
            return;
        if (const auto [was, now] = ordersOf(m_pairing, node, list); was != now)
            m_found << Found{.kind = ChangeKind::Reordered, .before = earlier, .after = node, .list = list};
    }

    const Pairing& m_pairing;
    const Version& m_before;
    const Version& m_after;
    const Matching& m_matching;
    QList<Found> m_found;
};

} // namespace

Pairing pairingOf(const Document& before, const Document& after) {
    const Version earlier(before);
    const QList<Version> named = withCommonNames(earlier, {descendantOf(earlier, Version(after))}).versions;
    return {named[0], named[1], match(named[0], named[1], Renaming::RuledOut)};
}

QList<Found> findChanges(const Pairing& pairing) {
    return Finder(pairing).run();
}

QString startOf(const Version& version, int node) {
    if (const QString named = version[node].text(Key("initial")); !named.isEmpty())
        return named;
    const Machine& machine = version.document().machines[version[version.tree().around(node, Thing::Machine)].position];
    return machine.states[initialChild(machine, version[node].thing == Thing::State ? version[node].id : rootState)]
        .name;
}

std::pair<QList<int>, QList<int>> ordersOf(const Pairing& pairing, int after, Key list) {
    QList<int> was;
    for (const int child : pairing.before.tree().childrenIn(pairing.matching.backward[after], list))
        if (const int later = pairing.matching.forward[child]; later != noId && pairing.after[later].parent == after)
            was << later;
    QList<int> now = was;
    std::ranges::sort(now);
    return {was, now};
}

} // namespace sandtable::diff
