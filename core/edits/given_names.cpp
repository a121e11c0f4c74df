#include "edits/given_names.h"

#include "edits/walk.h"

namespace sandtable::edits {
namespace {

bool hasTextParameter(const Machine& machine) {
    return std::ranges::count(machine.parameters, expr::Base::Text, &Declaration::effectiveType) > 0;
}

} // namespace

std::vector<GivenName> givenNames(const Document& document) {
    // This follows every edit, and the walk is long in a large document.
    if (std::ranges::none_of(document.machines, hasTextParameter))
        return {};
    const SymbolTable symbols(document);
    Walk walk(symbols);
    walk.run();
    const QSet<Symbol> names = walk.flow().reachable({Sort::Piece});
    std::vector<GivenName> given;
    for (const Reference& mention : walk.mentions()) {
        const Symbol& text = mention.symbol;
        const bool isOfPiece = mention.location.area == Area::Piece;
        if ((isOfPiece || mention.key == QLatin1StringView("arguments")) && text.sort == Sort::Text &&
            !text.name.isEmpty() && names.contains(text))
            given.push_back(
                {mention.location, text.name, isOfPiece ? QList{text.owner} : symbols.scenariosRunning(text.member)});
    }
    return given;
}

} // namespace sandtable::edits
