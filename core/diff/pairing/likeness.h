#pragma once

#include "diff/tree/version.h"

namespace sandtable::diff {

/// What a node holds, where it stands and how it is used, but not its own name: weights by the hash of a fact.
using Features = QHash<std::size_t, double>;

Features featuresOf(const Version& version, int node);
/// Those of its features that say where it stands.
Features surroundingsOf(const Version& version, int node);

/// Whether `b` has all of `a`'s surroundings, and something that `a` holds or is used for.
bool sharePlaceAndMore(const Features& a, const Features& b, const Features& surroundings);

/// The share of their weight that the two have in common, from 0 to 1.
double likeness(const Features& a, const Features& b);

/// The pairs of positions in the two lists that are worth comparing: all of them if the lists are short, and else those
/// that share a rare feature or a rank among the holders of a common one. So their number grows as the lists do.
QList<std::pair<int, int>> promisingPairs(const QList<Features>& a, const QList<Features>& b);

} // namespace sandtable::diff
