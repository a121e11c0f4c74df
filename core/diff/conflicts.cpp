#include "diff/conflicts.h"

#include "base/lists.h"
#include "base/tr.h"
#include "diff/merge.h"

namespace sandtable::diff {
namespace {

/// A list that has other entries or another order stays whole, since they need their neighbours.
template <class T>
void dropEqual(QList<T>& ours, QList<T>& theirs) {
    if (namesOf(ours) != namesOf(theirs))
        return;
    for (int index = countOf(ours) - 1; index >= 0; --index) {
        if (ours[index] == theirs[index]) {
            ours.removeAt(index);
            theirs.removeAt(index);
        }
    }
}

/// One cell stays, since the pieces of a scenario without a map have no positions.
void shrinkEqualMaps(Conflict& conflict) {
    for (Scenario& ours : conflict.ours.scenarios) {
        const int theirs = indexNamed(conflict.theirs.scenarios, ours.name);
        if (theirs < 0 || !ours.hasMap() || ours.map != conflict.theirs.scenarios[theirs].map)
            continue;
        ours.map.rows = {ours.map.rows.first().left(1)};
        ours.map.art = {};
        conflict.theirs.scenarios[theirs].map = ours.map;
    }
}

QStringList textsOf(const Conflict& conflict) {
    const Difference difference(conflict.ours, conflict.theirs);
    QStringList texts;
    for (const Change& change : difference.changes())
        texts << change.text;
    return texts;
}

} // namespace

std::optional<Conflict> conflictBetween(const Document& ours, const Document& theirs) {
    Conflict whole{ours, theirs};
    shrinkEqualMaps(whole);
    const QStringList texts = textsOf(whole);
    if (texts.isEmpty())
        return std::nullopt;
    Conflict part = whole;
    dropEqual(part.ours.machines, part.theirs.machines);
    dropEqual(part.ours.scenarios, part.theirs.scenarios);
    dropEqual(part.ours.tests, part.theirs.tests);
    dropEqual(part.ours.sweeps, part.theirs.sweeps);
    // A name can get its meaning from something that is the same on both sides.
    return part == whole || textsOf(part) == texts ? part : whole;
}

std::optional<Difference> openConflicts(const Document& document) {
    if (document.conflicts.empty())
        return std::nullopt;
    return Difference(document.conflicts.front().ours, document.conflicts.front().theirs);
}

QString conflictText(const Change& conflict) {
    switch (conflict.kind) {
    case ChangeKind::Added: return Tr::tr("%1: only theirs has it").arg(conflict.subject);
    case ChangeKind::Removed: return Tr::tr("%1: only ours has it").arg(conflict.subject);
    case ChangeKind::Renamed: return Tr::tr("%1: theirs calls it %2").arg(conflict.subject, conflict.after);
    case ChangeKind::Moved:
    case ChangeKind::Reordered:
    case ChangeKind::Changed: break;
    }
    const auto shown = [](const QString& text) { return text.isEmpty() ? Tr::tr("nothing") : text.simplified(); };
    return Tr::tr("%1: ours has %2, and theirs has %3")
        .arg(conflict.subject, shown(conflict.before), shown(conflict.after));
}

Document settled(const Document& document, const QList<int>& conflicts, Side side) {
    const Difference open = openConflicts(document).value();
    Conflict rest{open.before(), open.after()};
    Document result = document;
    const bool areAll = QSet(conflicts.begin(), conflicts.end()).size() == open.changes().size();
    if (side == Side::Theirs) {
        rest.ours = areAll ? rest.theirs : open.carriedOut(conflicts);
        result = withChanges(document, open.before(), rest.ours);
    } else {
        rest.theirs = areAll ? rest.ours : open.takenBack(conflicts);
    }
    if (textsOf(rest).isEmpty())
        result.conflicts.erase(result.conflicts.begin());
    else
        result.conflicts.front() = rest;
    return result;
}

} // namespace sandtable::diff
