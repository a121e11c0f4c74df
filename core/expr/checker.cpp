#include "expr/checker.h"

#include "base/lists.h"
#include "base/tr.h"

#include <algorithm>

namespace sandtable::expr {
namespace {

class Checker {
public:
    explicit Checker(const Names& names) : m_names(names) {}

    std::vector<Mistake> mistakes;

    void require(Node& node, Type wanted, const std::vector<Base>& alsoAccepted = {}) {
        const Type found = infer(node, wanted);
        const bool anyValue = wanted == Base::Unknown && found != Base::Nothing;
        if (found == wanted || found == Base::Unknown || anyValue || std::ranges::count(alsoAccepted, found.base) > 0)
            return;
        const QString what = print(node);
        if (wanted == Base::Nothing)
            wrong(node, Tr::tr("“%1” is a value, not an action.").arg(what));
        else if (found == Base::Nothing)
            wrong(node, Tr::tr("“%1” is an action, so it gives no value.").arg(what));
        else
            wrong(node, Tr::tr("“%1” has the type %2, but %3 is needed here.")
                            .arg(what, m_names.typeName(found), m_names.typeName(wanted)));
    }

private:
    void wrong(const Node& node, const QString& message) { mistakes.push_back({Fault::Type, message, node.span}); }

    /// Within a mistake that has been reported, names still get their meaning, so that a rename finds them.
    void bind(Node& node) { Checker(m_names).infer(node, {}); }

    void bindOperands(Node& node) {
        for (Node& operand : node.operands)
            bind(operand);
    }

    Type infer(Node& node, Type wanted) {
        switch (node.kind) {
        case Kind::Bool: return node.type = Base::Bool;
        case Kind::Number: return node.type = Base::Number;
        case Kind::Text: return node.type = Base::Text;
        case Kind::Name: return node.type = call(node, wanted);
        case Kind::Member: return node.type = member(node, wanted);
        case Kind::Operation: return node.type = operation(node);
        case Kind::Assignment: assignment(node); break;
        case Kind::Delay: require(node.operands.back(), Base::Number); [[fallthrough]];
        case Kind::Cancel: require(node.operands.front(), Base::Nothing); break;
        }
        return node.type = Base::Nothing;
    }

    Type member(Node& node, Type wanted) {
        if (const std::optional<Symbol> symbol = m_names.findMember(node.text, node.member)) {
            node.binding = symbol->binding;
            return symbol->type;
        }
        mistakes.push_back({Fault::UnknownName, m_names.explainUnknown(print(node)), node.span, print(node)});
        return wanted;
    }

    Type call(Node& node, Type wanted) {
        std::optional<Symbol> symbol = m_names.find(node.text, wanted);
        if (!symbol) {
            mistakes.push_back({Fault::UnknownName, m_names.explainUnknown(node.text), node.nameSpan, node.text});
            for (Node& argument : node.operands)
                require(argument, Base::Unknown);
            return wanted;
        }
        node.binding = symbol->binding;
        appendEventValues(node, symbol->parameters);
        if (!countFits(node, symbol->parameters)) {
            bindOperands(node);
            return symbol->type;
        }
        std::vector<Node*> generic;
        for (int index = 0; index < countOf(node.operands); ++index) {
            if (symbol->parameters[index].type == Base::Unknown && symbol->type == Base::Unknown)
                generic.push_back(&node.operands[index]);
            else
                argument(node.operands[index], symbol->parameters[index]);
        }
        return generic.size() == 2 ? alike(*generic[0], *generic[1], wanted) : symbol->type;
    }

    void appendEventValues(const Node& call, std::vector<Parameter>& parameters) const {
        if (parameters.empty() || parameters.back().refers != Refers::Event || call.operands.size() < parameters.size())
            return;
        for (const Parameter& value : m_names.valuesOfEvent(call.operands[parameters.size() - 1].text))
            parameters.push_back(value);
    }

    bool countFits(const Node& call, const std::vector<Parameter>& parameters) {
        const auto required = std::ranges::count(parameters, false, &Parameter::optional);
        if (countOf(call.operands) >= required && call.operands.size() <= parameters.size())
            return true;
        if (parameters.empty())
            wrong(call, Tr::tr("“%1” takes no arguments.").arg(call.text));
        else
            wrong(call, Tr::tr("“%1” takes (%2), but is given %3.")
                            .arg(call.text, namesOf(parameters).join(", "), QString::number(call.operands.size())));
        return false;
    }

    void argument(Node& node, const Parameter& parameter) {
        const bool needsLiteral = parameter.refers == Refers::State || parameter.refers == Refers::Event;
        if (!needsLiteral) {
            require(node, parameter.type, parameter.alsoAccepts);
        } else if (node.kind != Kind::Text) {
            wrong(node, Tr::tr("Write the name in quotes: %1.").arg(quoted(print(node))));
            bind(node);
        } else {
            node.type = Base::Text;
            const QString why = m_names.explainBadReference(parameter.refers, node.text);
            if (!why.isEmpty())
                mistakes.push_back({Fault::UnknownName, why, node.span});
        }
    }

    /// Checks that two values have one type. A bare name goes second, so that it can take its type from the other.
    Type alike(Node& a, Node& b, Type wanted) {
        const auto takesItsCue = [&](const Node& node) {
            if (node.kind != Kind::Name)
                return false;
            // A unit kind may be named like a built-in word.
            const std::optional<Symbol> symbol = m_names.find(node.text, {Base::Enum, 0});
            return !symbol || symbol->binding.kind == SymbolKind::EnumValue;
        };
        const bool swapped = takesItsCue(a) && !takesItsCue(b);
        Node& first = swapped ? b : a;
        require(first, wanted == Base::Nothing || wanted == Base::Position ? Type() : wanted);
        require(swapped ? a : b, first.type);
        return first.type;
    }

    Type operation(Node& node) {
        if (node.op == Operator::Equal || node.op == Operator::NotEqual) {
            const Type type = alike(node.operands[0], node.operands[1], {});
            const auto isMissing = [this](const Node& side) {
                return side.kind == Kind::Name && m_names.find(side.text, {}).value_or(Symbol()).isMissingValue;
            };
            if (isList(type.base) || (type == Base::Position && std::ranges::none_of(node.operands, isMissing)))
                wrong(node, Tr::tr("Positions and groups cannot be compared. Compare a distance or a count."));
            return Base::Bool;
        }
        for (Node& operand : node.operands)
            require(operand, isLogical(node.op) ? Base::Bool : Base::Number);
        return isArithmetic(node.op) ? Base::Number : Base::Bool;
    }

    void assignment(Node& node) {
        Node& target = node.operands[0];
        const std::optional<Symbol> symbol = m_names.find(target.text, {});
        if (symbol && !symbol->assignable) {
            wrong(
                target,
                Tr::tr("“%1” cannot be changed here. Only a state or transition can set a variable.").arg(target.text));
            bindOperands(node);
            return;
        }
        require(node.operands[1], symbol ? symbol->type : Type());
        infer(target, node.operands[1].type);
    }

    const Names& m_names;
};

} // namespace

std::vector<Mistake> check(Node& tree, Type wanted, const Names& names, const std::vector<Base>& alsoAccepted) {
    Checker checker(names);
    checker.require(tree, wanted, alsoAccepted);
    return checker.mistakes;
}

} // namespace sandtable::expr
