#pragma once

#include "vocabulary/scope.h"

namespace sandtable {

/// Visits every node of a machine's expressions and statements at the sites that are wanted, with its names bound. Of
/// the document's functions, only those count that the machine comes to call.
template <class Wanted, class Visit>
void forEachNodeUsed(const MachineScope& scope, const Wanted& isWanted, const Visit& visit) {
    QList<int> called;
    const auto look = [&](const expr::Node& node) {
        visit(node);
        if (const int index = node.binding.index; node.binding.kind == expr::SymbolKind::Function &&
                                                  index >= scope.machine().functions.size() && !called.contains(index))
            called << index;
    };
    const auto lookAt = [&](const Site& site, const QString& source) {
        if (source.isEmpty() || !isWanted(site))
            return;
        const Checked checked = scope.check(site, source);
        expr::forEachNode(checked.tree, look);
    };
    forEachSource(scope.machine(), lookAt);
    // The list grows meanwhile.
    for (int next = 0; next < called.size();) {
        const int function = called[next++];
        for (const auto& [field, source] : sourcesOf(scope.functions()[function]))
            lookAt({{Part::Function, function}, field}, source);
    }
}

} // namespace sandtable
