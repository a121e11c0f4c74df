#pragma once

#include "codegen/interface/module.h"

#include <deque>

/// The IR with classes, lists, maps and callbacks: what a whole document's export is, before a language spells it.
///
/// A Type of Base::Unknown is one of Package::types. A Constant is also a text, an enum's value by its position, or
/// else missing. A Variable, Slot or Call names a Symbol, and the last two have their object as the first operand
/// unless they are static.
namespace sandtable::codegen::classes {

/// What each language spells, besides the IR's primitives. The comments list the operands.
enum class Builtin : std::uint8_t {
    This,
    New,     ///< the constructor's arguments
    NewList, ///< its elements
    NewMap,
    Lambda,   ///< its parameters, then its result or effect
    Invoke,   ///< callback, arguments
    Length,   ///< list, as for the next two
    Push,     ///< and a value
    RemoveAt, ///< and a place from 0
    Has,      ///< map, key; as for the next three
    Get,
    Set, ///< and a value
    Delete,
    Join,      ///< text, text
    IsMissing, ///< object, position or callback; as for the next
    Exists,
    Given,   ///< value, what stands in if a dynamically typed game left it out
    Named,   ///< text, the value of an enum that stands in if none has that name
    Require, ///< what should be a value of an enum; refuses anything else
    // The rest are described in builtins.d.ts.
    NameOf,
    Cos,
    IsANumber,
    RandomFraction,
    TextOf,
    NumberIn,
    HeightOf,
    Raised,
    Refuse,
};

/// What is Internal is for the export's other classes, and not for the game.
enum class Access : std::uint8_t { Public, Internal, Protected, Private };

struct Symbol {
    enum class Kind : std::uint8_t { Field, Method, Constructor, Local };

    Kind kind = Kind::Local;
    QString name;
    Type type = Base::Nothing; ///< A method's result.
    Access access = Access::Public;
    bool isStatic = false;
    QString comment;
    Expr initial;
    ThinVector<Expr> parameters;
    Block body;
    QString otherName;            ///< In case a language has `name` already; otherwise that gets a number.
    QHash<QString, QString> tags; ///< From its comment in the source: `@word count` is {"word", "count"}.
    bool isAbstract = false;      ///< Calling it is an error, unless it is overridden.
    bool isRequired = false;      ///< Leaving it abstract is an error too, where a compiler can tell.
    int owner = none;
    int overrides = none;
};

struct TypeDefinition {
    /// A Record has only fields, is part of the object that has it, and refuses other names.
    enum class Kind : std::uint8_t { Class, Record, Enum, List, Map, Callback };

    Kind kind = Kind::Class;
    QString name;
    QString otherName; ///< As for a Symbol.
    QString file;      ///< Which classes share, where a language lets them. Without an ending.
    QString comment;
    int base = none;
    int owner = none;    ///< The class that a Record or an Enum is nested in.
    bool isOpen = false; ///< Its methods can be overridden.
    bool isAbstract = false;
    QStringList values;      ///< An Enum's. The empty one stands for none.
    std::vector<Type> parts; ///< A List's or a Map's element; a Callback's parameters and then its result.
    std::vector<int> members;
};

/// The file of the class Recorder, which a package only declares. Each language has its own text for it.
inline constexpr auto recorderFile = "recorder";

/// A class comes after its base.
class Package {
public:
    std::deque<TypeDefinition> types;
    std::deque<Symbol> symbols;
    QStringList texts{QString()};

    Type add(const TypeDefinition& definition);
    /// Gives its position. A method with the name of one that a base class leaves open overrides that if `mayOverride`.
    int add(Type owner, Symbol member, bool mayOverride = false);
    Expr local(const QString& name, Type type);

    TypeDefinition& operator[](Type type) { return types[type.enumIndex]; }
    const TypeDefinition& operator[](Type type) const { return types[type.enumIndex]; }
    bool is(Type type, TypeDefinition::Kind kind) const {
        return type.base == Base::Unknown && (*this)[type].kind == kind;
    }
    /// The first of that name. Nothing if there is none.
    std::optional<Type> findType(const QString& name) const;
    /// As findType() and findMember(), but throw std::logic_error.
    Type typeNamed(const QString& name) const;
    int member(Type owner, const QString& name) const;
    /// Also among those of its bases; none if there is none.
    int findMember(Type owner, const QString& name) const;
    int constructorOf(Type type) const;
    Type listOf(Type element);
    Type mapOf(Type element);
    Type callbackOf(std::vector<Type> parameters, Type result);

    Expr text(const QString& value);
    Expr valueOf(Type enumeration, const QString& name) const;
    Expr list(Type element, ThinVector<Expr> elements);
    Expr textList(const QStringList& values);
    /// A field, or a call of a method. The object is left out if the member is static.
    Expr use(int member, const Expr& object, ThinVector<Expr> arguments = {}) const;
    Expr use(const Expr& object, const QString& name, ThinVector<Expr> arguments = {}) const;
    Expr useStatic(const QString& owner, const QString& name, ThinVector<Expr> arguments = {}) const;

private:
    Type composed(TypeDefinition::Kind kind, const std::vector<Type>& parts);

    QHash<QString, int> m_textNumbers{{QString(), 0}};
    QHash<QList<int>, int> m_composed; ///< By kind and parts.
};

inline Type typeAt(int index) {
    return {Base::Unknown, index};
}

Expr builtin(Builtin which, Type type, ThinVector<Expr> operands = {});
std::optional<Builtin> builtinOf(const Expr& node);
/// False, 0, the empty text, an enum's first value, an empty list, or something missing.
Expr zeroOf(Type type);
Expr pointOf(QPointF point);
Expr elementOf(const Package& package, Expr list, Expr place);
/// Unlike ir::assign(), it tells the fields of two objects apart.
Block assignment(Expr target, Expr value);
Block declaration(Expr local, Expr value);

} // namespace sandtable::codegen::classes
