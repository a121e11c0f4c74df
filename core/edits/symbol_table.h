#pragma once

#include "edits/symbol.h"
#include "model/document.h"
#include "vocabulary/scope.h"

namespace sandtable::edits {

/// The position of the first piece that runs a machine, or -1.
int firstAgent(const Document& document, const QList<Piece>& pieces);

/// What the names in a document stand for. Of several things with one name, the first is meant.
class SymbolTable {
public:
    explicit SymbolTable(const Document& document);

    const Document& document() const { return m_document; }
    /// Joins the declarations that are one thing.
    const SymbolGraph& links() const { return m_links; }

    /// A machine's names, and the inputs, actions, events, enums and shared variables of the machines inside it.
    /// For `commonId`, the document's functions and curves.
    const MachineScope& scopeOf(int machine) const { return machine == commonId ? m_common : m_scopes[machine]; }
    /// Where the declaration at this position of scopeOf() stands.
    Symbol declared(Sort sort, int machine, int position) const;
    /// A value of the enum at this position of the scope's enums, which may be the kinds.
    Symbol enumValue(int machine, int position, int value) const;
    /// As a piece, as a kind that can appear, or inside a machine that does. For `commonId`, all.
    QList<int> scenariosRunning(int machine) const { return m_scenarios.value(machine); }

    /// `owner` is the machine or scenario in which to look, or `noId` for the document's own lists.
    std::optional<Symbol> find(Sort sort, int owner, const QString& name) const;
    /// The position of the machine with this name, or -1.
    int machineNamed(const QString& name) const;

private:
    template <class T>
    void enter(Sort sort, int owner, const QList<T>& list);
    template <class T>
    void adopt(Sort sort, int outer, int inner, QList<T>& merged, const QList<T>& offered);
    QList<int> machinesInside(int machine) const;
    void addScope(int machine, const QList<int>& inside);
    void addScenario(int scenario, const QList<QList<int>>& inside);
    void linkShared(int machine);
    void linkByKey(const QString& key, const Symbol& symbol, const Declaration& declaration);
    void link(const Symbol& a, const Symbol& b);

    const Document& m_document;
    MachineScope m_common;
    std::vector<MachineScope> m_scopes;
    QHash<Symbol, Symbol> m_byName;  ///< From a sort, an owner and a name.
    QHash<Symbol, Symbol> m_adopted; ///< From a position in a scope, past the machine's own.
    QHash<QString, Symbol> m_firstByKey;
    QHash<int, QList<int>> m_scenarios;
    SymbolGraph m_links;
};

} // namespace sandtable::edits
