#include "diff/combining/result.h"

#include "base/lists.h"

namespace sandtable::diff {
namespace {

bool fitsTogether(const Map& map) {
    std::vector<bool> isSymbol(1 << 16);
    for (const Terrain& terrain : map.terrain) {
        if (terrain.symbol.size() != 1 || isSymbol[terrain.symbol.front().unicode()])
            return false;
        isSymbol[terrain.symbol.front().unicode()] = true;
    }
    const auto fits = [&](const QString& row) {
        return row.size() == map.width() &&
               std::ranges::all_of(row, [&](QChar cell) { return isSymbol[cell.unicode()]; });
    };
    return map.rows.isEmpty() ? map == Map() : std::ranges::all_of(map.rows, fits);
}

template <class T>
void addFromLibraries(QList<T>& own, const QList<T>& whole) {
    std::ranges::copy_if(whole, std::back_inserter(own), [](const T& part) { return !part.library.isEmpty(); });
}

} // namespace

Document resultOf(Combined& combined, const Lineage& lineage, Source preferred) {
    Document document = documentOf(combined.tree);
    for (const int node : combined.tree.childrenIn(0, Key("scenarios"))) {
        const int thing = combined.things[node];
        Map& map = document.scenarios[combined.tree[node].position].map;
        if (!lineage.isIn(preferred, thing) || fitsTogether(map))
            continue;
        map = lineage.version(preferred).document().scenarios[lineage.in(preferred, thing).position].map;
        combined.hasDisputes = true;
    }
    return document;
}

Document withRestOf(Document own, const Document& whole) {
    const int count = countOf(own.machines);
    addFromLibraries(own.machines, whole.machines);
    for (int machine = 0; machine < count; ++machine)
        if (indexWithId(own.machines.mid(count), own.machines[machine].id) >= 0)
            own.machines[machine].id = nextId(own.machines);
    addFromLibraries(own.functions, whole.functions);
    addFromLibraries(own.curves, whole.curves);
    addFromLibraries(own.kinds, whole.kinds);
    addFromLibraries(own.skills, whole.skills);
    own.libraryProblems = whole.libraryProblems;
    own.conflicts = whole.conflicts;
    return own;
}

} // namespace sandtable::diff
