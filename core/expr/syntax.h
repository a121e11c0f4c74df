#pragma once

#include "base/limits.h"

#include <QStringList>

#include <optional>
#include <vector>

namespace sandtable::expr {

/// Offsets into the source text; `end` is one past the last character.
struct Span {
    int begin = 0;
    int end = 0;
};

enum class Base : std::uint8_t { Unknown, Nothing, Bool, Number, Text, Position, Unit, Army, Group, Spots, Enum };

struct Type {
    Type(Base ofBase = Base::Unknown, int ofEnum = -1) : base(ofBase), enumIndex(static_cast<short>(ofEnum)) {}

    Base base;
    short enumIndex; ///< Which of the scope's enums.

    bool operator==(const Type&) const = default;
};

/// "bool", "number" and the other types that are always there.
QStringList baseTypeNames();
QString baseTypeName(Base base);
/// Base::Unknown for any other name.
Base baseTypeNamed(const QString& name);

/// Whether values of this type stand for things in the world, which only a host can look into.
constexpr bool isWorldThing(Base base) {
    switch (base) {
    case Base::Position:
    case Base::Unit:
    case Base::Army:
    case Base::Group:
    case Base::Spots: return true;
    case Base::Unknown:
    case Base::Nothing:
    case Base::Bool:
    case Base::Number:
    case Base::Text:
    case Base::Enum: break;
    }
    return false;
}

/// What a group or a list of spots holds. Unknown for any other type.
constexpr Base memberTypeOf(Base list) {
    return list == Base::Group ? Base::Unit : list == Base::Spots ? Base::Position : Base::Unknown;
}

constexpr bool isList(Base base) {
    return memberTypeOf(base) != Base::Unknown;
}

enum class Operator : std::uint8_t {
    Or,
    And,
    Not,
    Equal,
    NotEqual,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    Negate
};

/// `and`, `or` and `not`.
bool isLogical(Operator op);
/// `==`, `!=`, `<`, `<=`, `>` and `>=`.
bool isComparison(Operator op);
/// Those that give a number.
bool isArithmetic(Operator op);
/// As print() writes it.
QString signOf(Operator op);

enum class Kind : std::uint8_t {
    Bool,
    Number,
    Text,
    Name,       ///< With its arguments, if it is called with any.
    Member,     ///< `text.member`
    Operation,  ///< On one or two operands.
    Assignment, ///< To its first operand, of its second.
    Delay,      ///< `send("e") after 2`: of its first operand, by its second.
    Cancel,     ///< `cancel send("e")`
};

enum class SymbolKind : std::uint8_t {
    None,
    Parameter,
    Variable,
    Input,
    Action,
    Argument,
    Builtin,
    EnumValue,
    EventValue,
    Member,   ///< Of the group of the rule whose id is the index.
    Function, ///< In MachineScope::functions(), and likewise the next.
    Curve,
    Local, ///< A parameter of the function that it stands in. After those comes a query's member.
};

/// What a name stands for.
struct Binding {
    SymbolKind kind = SymbolKind::None;
    int index = 0;
    int member = 0; ///< Which of an enum's or event's values.

    bool operator==(const Binding&) const = default;
};

struct Node {
    Kind kind = Kind::Bool;
    Operator op = Operator::Or;
    double number = 0; ///< Also a truth value, as 0 or 1.
    QString text;
    QString member;
    bool hasParentheses = false;
    std::vector<Node> operands;
    Span span;
    Span nameSpan; ///< Of a name without its arguments, or of the member after a dot.
    int height = 1;

    Type type;       ///< Set by check().
    Binding binding; ///< Set by check().
};

enum class Fault { Syntax, UnknownName, Type };

struct Mistake {
    Fault fault = Fault::Syntax;
    QString message;
    Span span;
    QString name; ///< The unknown one.
};

struct Parsed {
    Node tree;
    std::optional<Mistake> mistake;
};

Parsed parseExpression(const QString& source);
/// A call, an assignment, or a call that is delayed or cancelled.
Parsed parseStatement(const QString& source);
/// Parses up to each mistake, and goes on at the next name. A text without mistakes gives its one tree.
std::vector<Node> parseLeniently(const QString& source, bool isStatement);

/// One spelling for all the ways to type an expression: single spaces, `and`, `==`, no empty parentheses.
QString print(const Node& node);
/// As a literal in the source.
QString quoted(const QString& text);
/// In backticks unless it is a plain name, as the qualified names of an inner machine are not.
QString spelt(const QString& name);
/// Higher binds tighter.
int precedenceOf(Operator op);

/// Whether the text can be written as a name in an expression.
bool isName(const QString& text);
bool isNameCharacter(QChar character);

/// Visits a node and then everything in it.
template <class N, class Visit>
void forEachNode(N& node, const Visit& visit) {
    visit(node);
    for (N& operand : node.operands)
        forEachNode(operand, visit);
}

} // namespace sandtable::expr
