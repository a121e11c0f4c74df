#include "diff/changes.h"

#include "diff/combining/picking.h"
#include "diff/combining/result.h"
#include "diff/listing/sentences.h"

namespace sandtable::diff {

QString kindName(ChangeKind kind) {
    switch (kind) {
    case ChangeKind::Added: return "added";
    case ChangeKind::Removed: return "removed";
    case ChangeKind::Renamed: return "renamed";
    case ChangeKind::Moved: return "moved";
    case ChangeKind::Reordered: return "reordered";
    case ChangeKind::Changed: break;
    }
    return "changed";
}

struct Difference::Data {
    Document before;
    Document after;
    Pairing pairing;
    QList<Found> found;
    QList<Change> changes; ///< One for each of `found`.

    Document with(const QList<int>& positions, Kept kept) const {
        QList<Found> picked;
        for (const int position : positions)
            picked << found.at(position);
        return withRestOf(withPicked(pairing, picked, kept), kept == Kept::Before ? before : after);
    }
};

Difference::Difference(const Document& before, const Document& after) {
    auto data = std::make_shared<Data>(Data{before, after, pairingOf(before, after)});
    data->found = findChanges(data->pairing);
    for (const Found& found : std::as_const(data->found))
        data->changes << changeFor(data->pairing, found);
    m_data = data;
}

const Document& Difference::before() const {
    return m_data->before;
}

const Document& Difference::after() const {
    return m_data->after;
}

const QList<Change>& Difference::changes() const {
    return m_data->changes;
}

QList<MachinePair> Difference::machines() const {
    const auto& [before, after, matching] = m_data->pairing;
    QList<MachinePair> pairs;
    for (const int machine : after.tree().childrenIn(0, Key("machines"))) {
        MachinePair& pair = pairs.emplace_back(MachinePair{.after = after[machine].position});
        if (matching.backward[machine] == noId)
            continue;
        pair.before = before[matching.backward[machine]].position;
        pair.states[rootState] = rootState;
        for (const int node : after.tree().subtree(machine).mid(1)) {
            const int earlier = matching.backward[node];
            if (earlier == noId)
                continue;
            if (after[node].thing == Thing::State)
                pair.states[before[earlier].id] = after[node].id;
            else if (after[node].thing == Thing::Transition)
                pair.transitions[before[earlier].id] = after[node].id;
            else if (traitsOf(after[node].thing).sort && before.formerName(earlier) != after[node].name())
                pair.renamed[before.formerName(earlier)] = after[node].name();
        }
        for (const int event : before.undeclaredEvents())
            if (before.formerName(event) != before[event].name())
                pair.renamed[before.formerName(event)] = before[event].name();
    }
    for (const int machine : before.tree().childrenIn(0, Key("machines")))
        if (matching.forward[machine] == noId)
            pairs << MachinePair{.before = before[machine].position};
    return pairs;
}

Document Difference::takenBack(const QList<int>& changes) const {
    Document document = m_data->with(changes, Kept::After);
    // Else the other side of a conflict that had been settled would be neither in force nor kept.
    if (!before().conflicts.empty() && QSet(changes.begin(), changes.end()).size() == m_data->changes.size())
        document.conflicts = before().conflicts;
    return document;
}

Document Difference::carriedOut(const QList<int>& changes) const {
    return m_data->with(changes, Kept::Before);
}

} // namespace sandtable::diff
