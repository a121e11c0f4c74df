#include "diff/combining/ordering.h"

#include <QHash>
#include <QSet>

namespace sandtable::diff {
namespace {

QList<int> alsoIn(QList<int> list, const QList<int>& other) {
    const QSet<int> others(other.begin(), other.end());
    list.removeIf([&](int entry) { return !others.contains(entry); });
    return list;
}

constexpr int atStart = -1;
constexpr int atEnd = -2;

/// The entries that are not shared, by the shared one that they follow.
QHash<int, QList<int>> ownRuns(const QList<int>& list, const QSet<int>& shared) {
    QHash<int, QList<int>> runs;
    int last = atStart;
    for (const int entry : list) {
        if (shared.contains(entry))
            last = entry;
        else
            runs[last] << entry;
    }
    runs[atEnd] = runs.take(last);
    return runs;
}

} // namespace

bool agreeInOrder(const QList<int>& a, const QList<int>& b) {
    return alsoIn(a, b) == alsoIn(b, a);
}

QList<int> interleaved(const QList<int>& leading, const QList<int>& other, bool isLeadingFirst) {
    const QList<int> order = alsoIn(leading, other);
    const QSet<int> shared(order.begin(), order.end());
    const QHash<int, QList<int>> first = ownRuns(isLeadingFirst ? leading : other, shared);
    const QHash<int, QList<int>> second = ownRuns(isLeadingFirst ? other : leading, shared);
    QList<int> all = first[atStart] + second[atStart];
    for (const int entry : order)
        all << entry << first[entry] << second[entry];
    return all << first[atEnd] << second[atEnd];
}

} // namespace sandtable::diff
