#pragma once

#include "base/lists.h"
#include "edits/references.h"
#include "edits/symbol_table.h"

namespace sandtable::edits {

/// The one walk over every name in a document. It lists them, in an order that depends on the document alone, and
/// replaces those whose number it is given. References is its public face.
class Walk {
public:
    explicit Walk(const SymbolTable& symbols, QHash<int, QString> newNames = {});

    /// Gives the document with the new names. What they leave alone stays shared with the original.
    Document run();

    /// Texts, and pieces without an index, have yet to be looked up: in the scenario `owner`, or else in those that
    /// run the machine `member`.
    const std::vector<Reference>& mentions() const { return m_mentions; }
    /// Leads from what takes a text to where that can come from. A bare Sort stands for the words that take its names.
    const SymbolGraph& flow() const { return m_flow; }

private:
    class Expression;

    /// Visits copies, and writes back only those that changed.
    template <class T, class Visit>
    void each(QList<T>& list, const Visit& visit) {
        for (int index = 0; index < list.size(); ++index)
            if (T copy = list.at(index); changes([&] { visit(copy, index); }))
                list[index] = std::move(copy);
    }

    template <class Visit>
    bool changes(const Visit& visit) {
        const int before = m_changes;
        visit();
        return m_changes != before;
    }

    // Single names, in walk.cpp.
    void field(const char* key, const QString& text);
    void mention(const Symbol& symbol, QString& name, Role role = Role::Use);
    void declare(const Symbol& symbol, QString& name);
    void imply(const Symbol& symbol);
    std::optional<Symbol> use(const char* key, Sort sort, int owner, QString& name);
    void useAll(const char* key, Sort sort, int owner, QStringList& names);
    std::optional<Symbol> qualified(const QList<Sort>& sorts, int machine, QString& path);
    void statePaths(const char* key, QStringList& paths);
    void event(QString& name);
    Symbol text(QString& text);
    void takes(const QList<Symbol>& takers, const QList<Symbol>& sources);
    Declaration declarationOf(const Symbol& symbol) const;
    void typeName(QString& name);
    void value(const Symbol& holder, Literal& literal);
    void overrides(const char* key, int machine, QMap<QString, Literal>& values);

    // In walk_expressions.cpp. Gives where the value can come from, if it is a text.
    QList<Symbol> expression(const char* key, const Site& site, QString& source);

    // In walk_machines.cpp.
    void machine(Machine& machine);
    void common(Document& document);
    void declarations(Machine& machine);
    void expressions(Machine& machine);
    void datum(const Symbol& symbol, Declaration& declaration);
    void state(StateId id, State& state);
    void transition(Transition& transition);
    void eventList(QString& on);
    void stateLink(const char* key, StateId id, QString& path);

    // In walk_world.cpp.
    void tables(Document& document);
    void scenario(Scenario& scenario);
    void piece(Piece& piece);
    void wave(Wave& wave);

    // In walk_trials.cpp.
    void trials(Document& document);
    void onScenario(QString& name);
    void aboutAgent(QString& name);
    void actingAgent(QString& name);
    void intervention(Intervention& intervention);
    void sweep(Sweep& sweep);
    void axis(Axis& axis);
    void acceptance(Acceptance& acceptance);

    const SymbolTable& m_symbols;
    QHash<int, QString> m_newNames;
    std::vector<Reference> m_mentions;
    SymbolGraph m_flow;
    int m_changes = 0;

    // Where the walk is.
    Location m_location;
    const char* m_key = "";
    QString m_text;
    int m_machine = noId; ///< In whose terms names are written.
    int m_scenario = noId;
};

} // namespace sandtable::edits
