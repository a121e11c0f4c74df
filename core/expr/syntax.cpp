#include "expr/syntax.h"

namespace sandtable::expr {
namespace {

enum class Family { Logical, Comparison, Arithmetic };

struct OperatorFacts {
    const char* sign;
    Family family;
    int precedence;
};

OperatorFacts factsOf(Operator op) {
    switch (op) {
    case Operator::Or: return {"or", Family::Logical, 1};
    case Operator::And: return {"and", Family::Logical, 2};
    case Operator::Not: return {"not", Family::Logical, 3}; // So that "not hp < 25" means what it says.
    case Operator::Equal: return {"==", Family::Comparison, 4};
    case Operator::NotEqual: return {"!=", Family::Comparison, 4};
    case Operator::Less: return {"<", Family::Comparison, 4};
    case Operator::LessEqual: return {"<=", Family::Comparison, 4};
    case Operator::Greater: return {">", Family::Comparison, 4};
    case Operator::GreaterEqual: return {">=", Family::Comparison, 4};
    case Operator::Add: return {"+", Family::Arithmetic, 5};
    case Operator::Subtract: return {"-", Family::Arithmetic, 5};
    case Operator::Multiply: return {"*", Family::Arithmetic, 6};
    case Operator::Divide: return {"/", Family::Arithmetic, 6};
    case Operator::Modulo: return {"%", Family::Arithmetic, 6};
    case Operator::Negate: return {"-", Family::Arithmetic, 7};
    }
    Q_UNREACHABLE();
}

constexpr Base namedBases[] = {Base::Bool, Base::Number, Base::Text,  Base::Position,
                               Base::Unit, Base::Army,   Base::Group, Base::Spots};

} // namespace

bool isLogical(Operator op) {
    return factsOf(op).family == Family::Logical;
}

bool isComparison(Operator op) {
    return factsOf(op).family == Family::Comparison;
}

bool isArithmetic(Operator op) {
    return factsOf(op).family == Family::Arithmetic;
}

QString signOf(Operator op) {
    return factsOf(op).sign;
}

int precedenceOf(Operator op) {
    return factsOf(op).precedence;
}

QString baseTypeName(Base base) {
    switch (base) {
    case Base::Bool: return "bool";
    case Base::Number: return "number";
    case Base::Text: return "text";
    case Base::Position: return "position";
    case Base::Unit: return "unit";
    case Base::Army: return "army";
    case Base::Group: return "group";
    case Base::Spots: return "spots";
    case Base::Unknown:
    case Base::Nothing:
    case Base::Enum: break;
    }
    return {};
}

QStringList baseTypeNames() {
    QStringList names;
    for (const Base base : namedBases)
        names << baseTypeName(base);
    return names;
}

Base baseTypeNamed(const QString& name) {
    const qsizetype index = baseTypeNames().indexOf(name);
    return index < 0 ? Base::Unknown : namedBases[index];
}

} // namespace sandtable::expr
