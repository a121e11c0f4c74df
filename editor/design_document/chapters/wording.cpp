#include "design_document/chapters/wording.h"

#include "base/lists.h"
#include "base/text.h"
#include "base/tr.h"

namespace sandtable::design {
namespace {

using expr::Kind;
using expr::Node;
using expr::Operator;

Html valueWords(const Node& node) {
    return node.kind == Kind::Number ? Html(numberText(node.number))
           : node.kind == Kind::Text ? Html("“" + node.text + "”")
                                     : codeOf(expr::print(node));
}

QString comparisonWords(Operator op, bool isDenied) {
    if (op == Operator::Equal || op == Operator::NotEqual)
        return (op == Operator::Equal) != isDenied ? Tr::tr("%1 is %2") : Tr::tr("%1 is not %2");
    const std::array words{Tr::tr("%1 is below %2"), Tr::tr("%1 is at most %2"), Tr::tr("%1 is above %2"),
                           Tr::tr("%1 is at least %2")};
    const int position = op == Operator::Less ? 0 : op == Operator::LessEqual ? 1 : op == Operator::Greater ? 2 : 3;
    return words[isDenied ? 3 - position : position];
}

bool isOperation(const Node& node, Operator op) {
    return node.kind == Kind::Operation && node.op == op;
}

Html assignmentWords(const Node& variable, const Node& value) {
    const bool adds = isOperation(value, Operator::Add);
    if ((adds || isOperation(value, Operator::Subtract)) && expr::print(value.operands[0]) == expr::print(variable))
        return fill(adds ? Tr::tr("adds %1 to %2") : Tr::tr("takes %1 from %2"),
                    {valueWords(value.operands[1]), valueWords(variable)});
    return fill(Tr::tr("sets %1 to %2"), {valueWords(variable), valueWords(value)});
}

/// The exact text shows under the pointer.
Html withSource(const QString& source, const Html& words) {
    return element("span", {{"title", source}}, words);
}

} // namespace

Wording::Wording(const Page& page, int machine) : m_page(page), m_machine(machine) {
    const Machine& own = page.document.machines[machine];
    for (const QString& name : namesOf(own.parameters) + namesOf(own.variables) + namesOf(own.inputs) +
                                   namesOf(own.actions) + namesOf(own.functions) + namesOf(own.curves) +
                                   namesOf(page.document.functions) + namesOf(page.document.curves))
        m_declared << name;
    for (const StateId state : statesInside(own))
        m_states.insert(own.states[state].name, state);
}

bool Wording::isWord(const Node& node, const char* name, std::size_t arguments) const {
    return node.kind == Kind::Name && node.text == name && node.operands.size() == arguments &&
           !m_declared.contains(node.text);
}

Html Wording::stateNamed(const QString& name) const {
    return m_states.contains(name) ? m_page.stateLink(m_machine, m_states[name]) : Html("“" + name + "”");
}

Html Wording::condition(const QString& source) const {
    const expr::Parsed parsed = expr::parseExpression(source);
    return parsed.mistake ? codeOf(source) : withSource(source, say(parsed.tree, false, false));
}

Html Wording::say(const Node& node, bool isDenied, bool isNested) const {
    if (isOperation(node, Operator::Not))
        return say(node.operands[0], !isDenied, isNested);
    if (node.kind == Kind::Operation && expr::isLogical(node.op))
        return sayJunction(node, isDenied, isNested);
    if (node.kind == Kind::Operation && expr::isComparison(node.op))
        return sayComparison(node, isDenied);
    if (isWord(node, "inState", 1) && node.operands[0].kind == Kind::Text)
        return fill(isDenied ? Tr::tr("it is not in %1") : Tr::tr("it is in %1"), {stateNamed(node.operands[0].text)});
    if (isWord(node, "succeeded", 0))
        return isDenied ? Tr::tr("it has not succeeded") : Tr::tr("it has succeeded");
    if (isWord(node, "failed", 0))
        return isDenied ? Tr::tr("it has not failed") : Tr::tr("it has failed");
    if (isWord(node, "chance", 1) && node.operands[0].kind == Kind::Number && !isDenied)
        return Tr::tr("a chance of %1 in 100 comes up").arg(node.operands[0].number * 100);
    return fill(isDenied ? Tr::tr("%1 does not hold") : Tr::tr("%1 holds"), {valueWords(node)});
}

/// To deny "a and b" is to deny a or to deny b.
Html Wording::sayJunction(const Node& node, bool isDenied, bool isNested) const {
    QList<Html> parts;
    for (const Node& operand : node.operands)
        parts << say(operand, isDenied, !isOperation(operand, node.op));
    const Html words = fill((node.op == Operator::And) != isDenied ? Tr::tr("%1 and %2") : Tr::tr("%1 or %2"), parts);
    return isNested ? fill("(%1)", {words}) : words;
}

Html Wording::sayComparison(const Node& node, bool isDenied) const {
    const Node& left = node.operands[0];
    const Node& right = node.operands[1];
    if (isWord(left, "timeInState", 0))
        return fill(comparisonWords(node.op, isDenied),
                    {Tr::tr("its time in this state"), duration(expr::print(right))});
    const Html subject =
        isWord(left, "count", 1) ? fill(Tr::tr("the number of %1"), {valueWords(left.operands[0])}) : valueWords(left);
    return fill(comparisonWords(node.op, isDenied), {subject, valueWords(right)});
}

Html Wording::statements(const QStringList& sources) const {
    QList<Html> parts;
    for (const QString& source : sources) {
        const expr::Parsed parsed = expr::parseStatement(source);
        parts << (parsed.mistake ? fill(Tr::tr("does %1"), {codeOf(source)})
                                 : withSource(source, sayStatement(parsed.tree)));
    }
    return listed(parts);
}

Html Wording::sayStatement(const Node& node) const {
    if (node.kind == Kind::Assignment)
        return assignmentWords(node.operands[0], node.operands[1]);
    if (node.kind == Kind::Delay)
        return fill(Tr::tr("%1 after %2"), {sayStatement(node.operands[0]), duration(expr::print(node.operands[1]))});
    if (node.kind == Kind::Cancel)
        return fill(Tr::tr("calls off %1"), {valueWords(node.operands[0])});
    if (isWord(node, "send", 1))
        return fill(Tr::tr("sends itself the event %1"), {valueWords(node.operands[0])});
    if (isWord(node, "message", 1))
        return fill(Tr::tr("says %1"), {valueWords(node.operands[0])});
    return fill(Tr::tr("does %1"), {valueWords(node)});
}

Html Wording::duration(const QString& source) const {
    const expr::Parsed parsed = expr::parseExpression(source);
    if (!parsed.mistake && parsed.tree.kind == Kind::Number)
        return secondsText(parsed.tree.number);
    if (!parsed.mistake && isWord(parsed.tree, "random", 2))
        return fill(Tr::tr("a random %1 to %2"),
                    {valueWords(parsed.tree.operands[0]), duration(expr::print(parsed.tree.operands[1]))});
    return fill(Tr::tr("%1 seconds"), {codeOf(source)});
}

} // namespace sandtable::design
