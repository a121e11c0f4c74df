#pragma once

#include "model/site.h"

#include <QHash>
#include <QSet>

namespace sandtable::edits {

enum class Sort {
    Machine,
    State,
    Parameter,
    Variable,
    Input,
    Action,
    Event,
    Enum,
    Function,
    Curve,
    ActionParameter,
    EventParameter,
    EnumValue,
    FunctionParameter,
    QueryMember,
    Member, ///< Of a rule's `each`.
    Kind,
    Skill,
    Item,
    Scenario,
    Piece,
    Team,
    Terrain,
    Word, ///< A built-in one.
    Text, ///< That names nothing.
};

/// Where the names of one sort can appear.
struct NameUsage {
    bool isBareName = false; ///< Expressions write it alone, so all such names of a machine must differ.
    bool inExpressions = false;
    bool inOuterMachines = false; ///< It is seen from a machine that runs its own inside a state.
};

struct SortTraits {
    const char* title = ""; ///< Not yet translated.
    NameUsage usage;
    std::optional<Sort> partOf; ///< It belongs to the symbol of this sort that has the same owner and index.
    QList<Declaration> Machine::* list = nullptr; ///< Where it stands, if it is a machine's own Declaration.
};

SortTraits traitsOf(Sort sort);

/// Something in a document that has a name. It is known by position, so it is the same after a rename.
struct Symbol {
    Sort sort = Sort::Machine;
    int owner = noId;  ///< The machine or scenario that it is, or belongs to; or `commonId`.
    int index = noId;  ///< Its position in its list. For a state or a rule's member, the state's id.
    int member = noId; ///< Which of an action's, event's, function's or enum's values.
    QString name;      ///< Only of what needs no declaration: an event, a word or a text.

    bool operator==(const Symbol&) const = default;
};

inline std::size_t qHash(const Symbol& symbol, std::size_t seed = 0) {
    return qHashMulti(seed, static_cast<int>(symbol.sort), symbol.owner, symbol.index, symbol.member, symbol.name);
}

/// For anything but a transition, which has no name.
Symbol symbolOf(int machine, Item item);
/// For a row of the table of kinds, skills or items.
Symbol rowSymbol(Sort sort, int row);
/// One of the values of an action, event, function or enum.
Symbol valueOf(Symbol owner, int value);

/// Edges from symbol to symbol.
class SymbolGraph {
public:
    void lead(const Symbol& from, const Symbol& to) { m_edges[from] << to; }
    /// In both directions.
    void join(const Symbol& a, const Symbol& b);
    /// Includes `start`.
    QSet<Symbol> reachable(const Symbol& start) const;

private:
    QHash<Symbol, QSet<Symbol>> m_edges;
};

} // namespace sandtable::edits
