#include "edits/references.h"

#include "edits/walk.h"

namespace sandtable::edits {
namespace {

/// Gives the mentions their symbols where that takes the whole walk: a text names a piece, a skill or a terrain if
/// it can reach a word that takes one, through any number of parameters and variables.
class Resolver {
public:
    Resolver(const SymbolTable& symbols, const SymbolGraph& flow) : m_symbols(symbols) {
        for (const Sort sort : {Sort::Piece, Sort::Skill, Sort::Terrain})
            m_texts.emplace_back(sort, flow.reachable({sort}));
    }

    QList<Symbol> meaningsOf(const Symbol& symbol) const {
        if (symbol.sort == Sort::Piece && symbol.index == noId)
            return lookUp(Sort::Piece, symbol);
        if (symbol.sort != Sort::Text)
            return {symbol};
        QList<Symbol> meanings;
        bool isName = false;
        for (const auto& [sort, texts] : m_texts) {
            if (texts.contains(symbol)) {
                isName = true;
                meanings += lookUp(sort, symbol);
            }
        }
        return isName ? meanings : QList{Symbol{.sort = Sort::Text, .name = symbol.name}};
    }

private:
    QList<Symbol> lookUp(Sort sort, const Symbol& written) const {
        const QList<int> owners = sort == Sort::Skill     ? QList{noId}
                                  : written.owner != noId ? QList{written.owner}
                                                          : m_symbols.scenariosRunning(written.member);
        QList<Symbol> found;
        for (const int owner : owners)
            if (const std::optional<Symbol> symbol = m_symbols.find(sort, owner, written.name))
                found << *symbol;
        return found;
    }

    const SymbolTable& m_symbols;
    std::vector<std::pair<Sort, QSet<Symbol>>> m_texts;
};

} // namespace

References::References(const Document& document) {
    const SymbolTable symbols(document);
    Walk walk(symbols);
    walk.run();
    m_links = symbols.links();
    const Resolver resolver(symbols, walk.flow());
    for (Reference mention : walk.mentions()) {
        const QList<Symbol> meanings = resolver.meaningsOf(mention.symbol);
        for (const Symbol& meaning : meanings) {
            if (meaning != meanings.first())
                m_links.join(meaning, meanings.first());
            mention.symbol = meaning;
            m_all.push_back(mention);
        }
    }
}

std::vector<Reference> References::to(const Symbol& symbol) const {
    const QSet<Symbol> same = sameAs(symbol);
    std::vector<Reference> found;
    for (const Reference& reference : m_all)
        if (same.contains(reference.symbol) && (found.empty() || found.back().mention != reference.mention))
            found.push_back(reference);
    return found;
}

Document withNames(const Document& document, const QHash<int, QString>& names) {
    const SymbolTable symbols(document);
    return Walk(symbols, names).run();
}

int machineOfAgent(const Document& document, const QString& scenario, const QString& agent) {
    const QList<Piece> pieces =
        document.scenarios.value(scenario.isEmpty() ? 0 : indexNamed(document.scenarios, scenario)).pieces;
    return indexNamed(document.machines,
                      pieces.value(agent.isEmpty() ? firstAgent(document, pieces) : indexNamed(pieces, agent)).machine);
}

} // namespace sandtable::edits
