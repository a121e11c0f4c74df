#include "analysis/behaviour/renames.h"

namespace sandtable::behaviour {
namespace {

QSet<QString> eventsNamedIn(const edits::References& references) {
    QSet<QString> events;
    for (const edits::Reference& reference : references.all())
        if (reference.symbol.sort == edits::Sort::Event)
            events << (reference.symbol.name.isEmpty() ? reference.text : reference.symbol.name);
    return events;
}

} // namespace

Document withLaterNames(const Document& earlier, const diff::Pairing& pairing) {
    diff::Names later;
    diff::Names former; ///< Of those that were renamed.
    for (int node = 0; node < pairing.before.size(); ++node) {
        const std::optional<edits::Symbol> symbol = pairing.before.formerSymbol(node);
        if (!symbol || pairing.before[node].name().isEmpty())
            continue;
        later[*symbol] = pairing.before[node].name();
        if (pairing.before.formerName(node) != later[*symbol])
            former[*symbol] = pairing.before.formerName(node);
    }
    if (former.isEmpty())
        return pairing.before.document();
    const edits::References references(earlier);
    QSet<QString> keptFromBefore = eventsNamedIn(references);
    QSet<QString> stillNamed = eventsNamedIn(edits::References(pairing.after.document()));
    for (const auto& [symbol, name] : former.asKeyValueRange()) {
        if (symbol.sort == edits::Sort::Event) {
            keptFromBefore.remove(name);
            stillNamed.remove(later[symbol]);
        }
    }
    diff::Names names = later;
    for (auto renamed = former.cbegin(); renamed != former.cend(); ++renamed) {
        const QString name = later[renamed.key()];
        const auto staysBehind = [&](const edits::Symbol& other) { return later.value(other, name) != name; };
        const bool isEvent = renamed.key().sort == edits::Sort::Event;
        if (std::ranges::any_of(references.sameAs(renamed.key()), staysBehind) ||
            (isEvent && (stillNamed.contains(*renamed) || keptFromBefore.contains(name))))
            names[renamed.key()] = *renamed;
    }
    return diff::withSharedNames(earlier, references, names);
}

} // namespace sandtable::behaviour
