#pragma once

#include "edits/symbol.h"
#include "model/document.h"

namespace sandtable::edits {

enum class Area {
    Machine,
    Common, ///< The document's own functions and curves.
    // In a scenario.
    Scenario,
    Piece,
    Team,
    Diplomacy,
    Terrain,
    Wave,
    // In the document's other lists.
    Kind,
    Skill,
    Item,
    Test,
    Sweep,
    Accepted,
    Export,
    Replay,
};

struct Location {
    Area area = Area::Machine;
    int index = 0;  ///< Of the machine or scenario, or in the document's list.
    int row = noId; ///< In the scenario's list.
    Item item;      ///< In the machine, or in commonOf().

    bool operator==(const Location&) const = default;
};

enum class Role {
    Declaration,
    Use,
    Implied, ///< A use that does not spell the name, as by a test that is about the first agent.
};

/// One place where something is named.
struct Reference {
    Symbol symbol;
    Role role = Role::Use;
    Location location;
    QLatin1StringView key; ///< As the file calls the field.
    QString text;          ///< All of the field, or of its line.
    int mention = 0; ///< Counts the names in the document. A machine's name for a piece means one in each scenario.
};

/// Every reference in a document, also in texts that have mistakes. A name that stands for nothing is left out.
class References {
public:
    explicit References(const Document& document);

    const std::vector<Reference>& all() const { return m_all; }
    /// The symbol and those that must have its name: a shared variable or an event in other machines, an input in an
    /// inner machine, a place in other scenarios that run a machine which names it.
    QSet<Symbol> sameAs(const Symbol& symbol) const { return m_links.reachable(symbol); }
    /// To the symbol and to those that are the same, each mention once.
    std::vector<Reference> to(const Symbol& symbol) const;

private:
    std::vector<Reference> m_all;
    SymbolGraph m_links;
};

/// The document with other names at these mentions. All around them stays as it was typed.
Document withNames(const Document& document, const QHash<int, QString>& names);

/// The position of the machine that an agent of a test or a sweep runs, or -1.
int machineOfAgent(const Document& document, const QString& scenario, const QString& agent);

} // namespace sandtable::edits
