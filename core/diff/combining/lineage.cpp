#include "diff/combining/lineage.h"

namespace sandtable::diff {

Lineage::Lineage(Version base, Version ours, Version theirs, const Matching& toOurs, const Matching& toTheirs)
    : m_versions{std::move(base), std::move(ours), std::move(theirs)} {
    using enum Source;
    for (const Source source : {Base, Ours, Theirs})
        m_things[index(source)].fill(noId, version(source).size());
    for (const int node : version(Base).tree().subtree(0)) {
        const int thing = size();
        enter(Base, node, thing);
        enter(Ours, toOurs.forward[node], thing);
        enter(Theirs, toTheirs.forward[node], thing);
    }
    QHash<QString, QList<int>> added;
    for (const int node : version(Ours).tree().subtree(0)) {
        if (thingAt(Ours, node) != noId)
            continue;
        added[identityOf(Ours, node)] << size();
        enter(Ours, node, size());
    }
    for (const int node : version(Theirs).tree().subtree(0)) {
        if (thingAt(Theirs, node) != noId)
            continue;
        QList<int>& same = added[identityOf(Theirs, node)];
        enter(Theirs, node, same.isEmpty() ? size() : same.takeFirst());
    }
}

void Lineage::enter(Source source, int node, int thing) {
    if (thing == size())
        m_nodes.push_back({noId, noId, noId});
    if (node == noId)
        return;
    m_nodes[thing][index(source)] = node;
    m_things[index(source)][node] = thing;
}

/// What both sides have added is one thing if it has the same key, or else says the same.
QString Lineage::identityOf(Source source, int node) const {
    const Version& own = version(source);
    const bool isSingle = own[node].thing == Thing::Member || own[node].thing == Thing::Replay;
    const QString key = own[node].key().isEmpty() ? '#' + QString::number(own.signature(node)) : ':' + own[node].key();
    return QString::number(thingAt(source, own.tree().scopeOf(node))) + own[node].list + (isSingle ? QString() : key);
}

int Lineage::parentIn(Source source, int thing) const {
    return isIn(source, thing) ? thingAt(source, in(source, thing).parent) : noId;
}

QList<int> Lineage::childrenIn(Source source, int thing) const {
    QList<int> children = isIn(source, thing) ? in(source, thing).children : QList<int>();
    for (int& child : children)
        child = thingAt(source, child);
    return children;
}

QList<int> Lineage::childrenIn(Source source, int thing, Key list) const {
    QList<int> children = childrenIn(source, thing);
    children.removeIf([&](int child) { return in(source, child).list != list; });
    return children;
}

const Value& Lineage::valueIn(Source side, int thing, int field) const {
    using enum Source;
    const Value& own = in(side, thing).values[field];
    if (!isIn(Base, thing) || own == in(Base, thing).values[field])
        return own;
    const Value& original = in(Base, thing).values[field];
    const QString stale = version(Base).formerText(nodeIn(Base, thing), field, [&](int used) {
        return thingAt(Base, used) != noId && !isIn(side, thingAt(Base, used));
    });
    return stale != textOf(original) && stale == textOf(own) ? original : own;
}

} // namespace sandtable::diff
