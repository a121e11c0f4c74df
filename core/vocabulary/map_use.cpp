#include "vocabulary/map_use.h"

#include "model/document_index.h"
#include "vocabulary/used_nodes.h"

#include <QSet>

namespace sandtable {
namespace {

bool isAboutMap(Word word) {
    constexpr std::array anywhere{Word::Point,  Word::PositionOf, Word::DistanceBetween,
                                  Word::LeftOf, Word::RightOf,    Word::Message};
    return descriptorOf(word).audience != Audience::Language && std::ranges::count(anywhere, word) == 0;
}

bool hasMapWord(const MachineScope& scope) {
    bool found = false;
    forEachNodeUsed(
        scope, [&](const Site& /*site*/) { return !found; },
        [&](const expr::Node& node) {
            found |=
                node.binding.kind == expr::SymbolKind::Builtin && isAboutMap(static_cast<Word>(node.binding.index));
        });
    return found;
}

} // namespace

bool usesMap(const Document& document, const Machine& machine) {
    const DocumentIndex index(document);
    QList<Machine> involved{machine};
    QSet<QString> seen{QString(), machine.name};
    for (int next = 0; next < involved.size(); ++next) {
        const MachineScope scope(involved[next], index.givenNames());
        if (hasMapWord(scope))
            return true;
        for (const StateId state : statesInside(scope.machine())) {
            const QString& name = scope.machine().states[state].machine;
            if (!seen.contains(name) && index.machineNamed(name))
                involved << *index.machineNamed(name);
            seen << name;
        }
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
