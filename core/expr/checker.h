#pragma once

#include "expr/syntax.h"

namespace sandtable::expr {

/// What a text argument names. Such names are checked and completed, and follow a rename.
enum class Refers : std::uint8_t { Nothing, State, Event, Piece };

struct Parameter {
    QString name;
    Type type; ///< Unknown stands for the call's own result type, as in `choose`.
    bool optional = false;
    Refers refers = Refers::Nothing;
    std::vector<Base> alsoAccepts; ///< Such as a unit, for where it stands.
};

struct Symbol {
    Binding binding;
    Type type; ///< Nothing for an action.
    std::vector<Parameter> parameters;
    bool assignable = false;
    bool isMissingValue = false; ///< Such as `nowhere`.
};

/// The names that an expression can see.
class Names {
public:
    virtual ~Names() = default;

    /// `wanted` settles which enum is meant when several have a value of this name.
    virtual std::optional<Symbol> find(const QString& name, Type wanted) const = 0;
    virtual std::optional<Symbol> findMember(const QString& owner, const QString& member) const = 0;
    /// What to say about a name that find() or, with a dot in it, findMember() does not know.
    virtual QString explainUnknown(const QString& name) const = 0;
    /// Why this text names no state or event, or nothing if it does.
    virtual QString explainBadReference(Refers refers, const QString& name) const = 0;
    /// The values that follow an event's name in `send`.
    virtual std::vector<Parameter> valuesOfEvent(const QString& event) const = 0;
    virtual QString typeName(Type type) const = 0;
};

/// Gives every node its type and binding, and lists what is wrong. `wanted` is Nothing for a statement, and Unknown
/// for a value of any type. An unknown name gets the type that its surroundings call for.
std::vector<Mistake> check(Node& tree, Type wanted, const Names& names, const std::vector<Base>& alsoAccepted = {});

} // namespace sandtable::expr
