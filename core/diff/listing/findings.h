#pragma once

#include "diff/changes.h"
#include "diff/pairing/matching.h"

namespace sandtable::diff {

/// Two versions with the later one's names, and which of their nodes are one thing.
struct Pairing {
    Version before;
    Version after;
    Matching matching;
};

Pairing pairingOf(const Document& before, const Document& after);

/// A change, before it is put into words.
struct Found {
    ChangeKind kind = ChangeKind::Changed;
    int before = noId; ///< The node in each version. For another order, that of the parent.
    int after = noId;
    int field = -1; ///< That has changed.
    Key list;       ///< That has another order.
};

/// In the order of the later version. Of what is added or removed, only the outermost.
QList<Found> findChanges(const Pairing& pairing);

/// The name of the state in which a state or machine starts; empty if it has none.
QString startOf(const Version& version, int node);

/// The children in this list that have the same parent in both versions, as nodes of the later: in the earlier order,
/// and in the later.
std::pair<QList<int>, QList<int>> ordersOf(const Pairing& pairing, int after, Key list);

} // namespace sandtable::diff
