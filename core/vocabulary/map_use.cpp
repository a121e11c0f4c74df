#include "vocabulary/map_use.h"

#include "base/lists.h"
#include "vocabulary/scope.h"

namespace sandtable {
namespace {

bool isAboutMap(Word word) {
    constexpr std::array anywhere{Word::Point,  Word::PositionOf, Word::DistanceBetween,
                                  Word::LeftOf, Word::RightOf,    Word::Message};
    return descriptorOf(word).audience != Audience::Language && std::ranges::count(anywhere, word) == 0;
}

/// Of the document's functions, only those count that the machine comes to call.
bool hasMapWord(const MachineScope& scope) {
    bool found = false;
    QList<int> called;
    const auto look = [&](const expr::Node& node) {
        const auto [kind, index] = std::pair(node.binding.kind, node.binding.index);
        found |= kind == expr::SymbolKind::Builtin && isAboutMap(static_cast<Word>(index));
        if (kind == expr::SymbolKind::Function && index >= scope.machine().functions.size() && !called.contains(index))
            called << index;
    };
    const auto lookAt = [&](const Site& site, const QString& source) {
        if (found || source.isEmpty())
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
    return found;
}

} // namespace

bool usesMap(const Document& document, const Machine& machine) {
    QList<Machine> involved{machine};
    for (int next = 0; next < involved.size(); ++next) {
        const MachineScope scope(involved[next], namesGivenBy(document));
        if (hasMapWord(scope))
            return true;
        for (const StateId state : statesInside(scope.machine()))
            if (const Machine* inner = findNamed(document.machines, scope.machine().states[state].machine);
                inner && !findNamed(involved, inner->name))
                involved << *inner;
    }
    return false;
}

Document withFittingScenario(Document document) {
    const Machine first = document.machines.value(0);
    if (document.scenarios.isEmpty() && first.controls == Controls::Nothing && !usesMap(document, first))
        addScenarioWithoutMap(document, first);
    return withScenario(document);
}

} // namespace sandtable
