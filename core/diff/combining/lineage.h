#pragma once

#include "diff/pairing/matching.h"

namespace sandtable::diff {

enum class Source { Base, Ours, Theirs };

/// Three versions with common names, and which of their nodes are one thing. Such a thing is known by a number, 0 being
/// the document.
class Lineage {
public:
    /// The matchings lead from the base.
    Lineage(Version base, Version ours, Version theirs, const Matching& toOurs, const Matching& toTheirs);

    int size() const { return static_cast<int>(m_nodes.size()); }
    const Version& version(Source source) const { return m_versions[index(source)]; }
    bool isIn(Source source, int thing) const { return nodeIn(source, thing) != noId; }
    int nodeIn(Source source, int thing) const { return m_nodes[thing][index(source)]; }
    /// For a thing that is in it.
    const Node& in(Source source, int thing) const { return version(source)[nodeIn(source, thing)]; }
    /// `noId` for `noId`, and for an undeclared event.
    int thingAt(Source source, int node) const { return m_things[index(source)].value(node, noId); }
    /// `noId` if it is not there.
    int parentIn(Source source, int thing) const;
    /// Of all its lists. Empty if it is not there.
    QList<int> childrenIn(Source source, int thing) const;
    QList<int> childrenIn(Source source, int thing, Key list) const;
    /// What a side has in this field. If it has removed something that the field names, and left the field alone, the
    /// name could not follow the other side's rename. That is no change, so the base's value is given.
    const Value& valueIn(Source side, int thing, int field) const;

private:
    static std::size_t index(Source source) { return static_cast<std::size_t>(source); }
    void enter(Source source, int node, int thing);
    QString identityOf(Source source, int node) const;

    std::array<Version, 3> m_versions;
    std::vector<std::array<int, 3>> m_nodes;
    std::array<QList<int>, 3> m_things;
};

} // namespace sandtable::diff
