#pragma once

#include <QList>

/// Merges the orders of lists of distinct numbers.
namespace sandtable::diff {

/// Whether those that both lists have stand in the same order in both.
bool agreeInOrder(const QList<int>& a, const QList<int>& b);

/// `leading`, with those of `other` that it lacks. Each follows what it follows in `other`, or stays last.
/// Where both lists have something of their own in one place, `isLeadingFirst` says whose comes first.
QList<int> interleaved(const QList<int>& leading, const QList<int>& other, bool isLeadingFirst);

} // namespace sandtable::diff
