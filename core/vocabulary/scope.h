#pragma once

#include "model/document.h"
#include "model/site.h"
#include "vocabulary/vocabulary.h"

#include <QHash>

#include <memory>

namespace sandtable {

/// A name that could be typed, for completion and for "did you mean".
struct Suggestion {
    QString name;
    QString signature;
    QString help;
    bool isAction = false;
    bool needsArguments = false;
};

/// An expression or statement, parsed and checked.
struct Checked {
    expr::Node tree;
    std::vector<expr::Mistake> mistakes;

    bool parses() const { return mistakes.empty() || mistakes.front().fault != expr::Fault::Syntax; }
};

/// What follows from a function's text, and from those that it calls.
struct FunctionFacts {
    expr::Type type;
    expr::Type memberType;   ///< Of a query.
    bool isCircular = false; ///< It calls itself, perhaps through others, or one that does.
    bool draws = false;      ///< It uses a random number.
    int size = 0;            ///< In nodes; no more than just past limits::functionSize.
    int levels = 0;
};

/// The names that a machine's expressions can see: its own, which hide the document's and the built-in ones.
class MachineScope {
public:
    /// The scope of an `earlier` version of the machine saves looking at the states that have not changed.
    MachineScope(Machine machine, const DocumentNames& names, const MachineScope* earlier = nullptr);

    const Machine& machine() const { return m_machine; }
    /// The kinds first, then the machine's own.
    const QList<Enum>& enums() const { return m_enums; }
    /// The machine's own first, then the document's. A Site or Binding can be about any of them, by its position.
    const QList<FunctionDefinition>& functions() const { return m_functions; }
    const QList<Curve>& curves() const { return m_curves; }
    const FunctionFacts& factsOf(int function) const { return m_facts[function]; }
    /// A unit or a position, for a rule with `each`.
    expr::Type memberTypeOf(StateId rule) const { return m_memberTypes.value(rule, expr::Base::Unit); }

    expr::Type typeNamed(const QString& name) const;
    expr::Type typeOf(const Declaration& declaration) const { return typeNamed(typeNameOf(declaration)); }
    QString typeName(expr::Type type) const;
    QStringList typeNames() const;
    /// Whether a document's value is one of this type.
    bool fits(const Literal& value, expr::Type type) const;

    Checked check(const Site& site, const QString& source) const;
    /// Parses what it can, going on after each mistake. Gives the trees from left to right, with their names bound.
    std::vector<expr::Node> readableParts(const Site& site, const QString& source) const;
    std::vector<Suggestion> suggestions(const Site& site) const;
    StateId stateNamed(const QString& name) const { return m_states.value(name, noId); }
    /// Why the text of `on` or `send` names no event, or nothing if it does.
    QString explainBadEvent(const QString& event) const;
    QString explainUnknownState(const QString& name) const;

private:
    class View;
    struct Spellings;

    static std::shared_ptr<Spellings> noSpellings();
    /// What only this site can name, and what any can unless it is hidden there.
    std::vector<Suggestion> localOffers(const View& view) const;
    std::vector<Suggestion> commonOffers() const;
    /// These give " Did you mean “…”?", or nothing.
    QString suggestName(const View& view, const QString& typed) const;
    QString suggestState(const QString& typed) const;

    void declareNames();
    void indexStates();
    /// False if the edits are of a sort after which the states must be indexed afresh.
    bool indexStatesLike(const MachineScope& earlier);
    void inferFunctions();
    FunctionFacts inferFunction(int function);
    expr::Type wantedAt(const Site& site) const;
    /// What a site asks of its text, besides its type.
    QString explainMisfit(const Site& site, const expr::Node& tree) const;
    /// Also true for any name inside a state whose machine has not been inlined.
    bool mayBeState(const QString& name) const;
    std::vector<expr::Parameter> parametersOf(const QList<Declaration>& declarations) const;

    Machine m_machine;
    QList<Enum> m_enums;
    QList<FunctionDefinition> m_functions;
    QList<Curve> m_curves;
    std::vector<FunctionFacts> m_facts;
    QHash<StateId, expr::Type> m_memberTypes;
    QHash<QString, expr::Symbol> m_own;
    QHash<QString, expr::Symbol> m_ofDocument;
    QHash<QString, StateId> m_states;
    bool m_hasNamesakes = false;
    QList<StateId> m_rulesWithMembers; ///< The outer ones first.
    std::shared_ptr<Spellings> m_spellings = noSpellings();
};

/// Each expression that a function has, with its field.
QList<std::pair<Field, QString>> sourcesOf(const FunctionDefinition& function);

/// A final state sends this, followed by its parent's name.
inline constexpr QStringView donePrefix = u"done.state.";

inline QString doneEvent(const QString& state) {
    return donePrefix.toString() + state;
}

bool isAvailable(Audience audience, Controls controls);

/// Calls `visit` for each text in the tree that names a state, an event or a piece on the map.
void forEachReference(const expr::Node& tree, const std::function<void(expr::Refers, const expr::Node&)>& visit);

/// Declares the unknown names in a text as inputs, variables and actions, with the types that their uses call for.
/// With `only`, declares just that name.
void declareUnknownNames(Machine& machine, const Checked& checked, const MachineScope& scope, const QString& only = {});

} // namespace sandtable
