#include "design_document/chapters/wording.h"

#include "base/lists.h"
#include "base/text.h"
#include "base/tr.h"
#include "design_document/chapters/phrases.h"
#include "vocabulary/vocabulary.h"

namespace sandtable::design {
namespace {

using expr::Kind;
using expr::Node;
using expr::Operator;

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

Html bracketedIf(bool isNeeded, const Html& words) {
    return isNeeded ? fill("(%1)", {words}) : words;
}

bool hasCallAsArgument(const Node& node) {
    return std::ranges::any_of(node.operands,
                               [](const Node& one) { return one.kind == Kind::Name && !one.operands.empty(); });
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
                                   namesOf(page.document.functions) + namesOf(page.document.curves) +
                                   namesOf(page.document.kinds))
        m_declared << name;
    for (const Action& action : own.actions)
        for (const Declaration& parameter : action.parameters)
            m_declared << parameter.name;
    for (const Enum& one : own.enums)
        m_declared += QSet(one.values.begin(), one.values.end());
    for (const StateId state : statesInside(own)) {
        m_states.insert(own.states[state].name, state);
        m_declared << own.states[state].rule.each.name;
    }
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
    if (Html words = sayWord(node, isDenied); !words.isEmpty())
        return words;
    if (isWord(node, "chance", 1) && node.operands[0].kind == Kind::Number && !isDenied)
        return Tr::tr("a chance of %1 in 100 comes up").arg(node.operands[0].number * 100);
    return fill(isDenied ? Tr::tr("%1 is false") : Tr::tr("%1 is true"), {sayValue(node)});
}

/// To deny "a and b" is to deny a or to deny b.
Html Wording::sayJunction(const Node& node, bool isDenied, bool isNested) const {
    if (node.op == Operator::Or && !isDenied && isWord(node.operands[0], "succeeded", 0) &&
        isWord(node.operands[1], "failed", 0))
        return bracketedIf(isNested, Tr::tr("it has succeeded or failed"));
    QList<Html> parts;
    for (const Node& operand : node.operands)
        parts << say(operand, isDenied, !isOperation(operand, node.op));
    const Html words = fill((node.op == Operator::And) != isDenied ? Tr::tr("%1 and %2") : Tr::tr("%1 or %2"), parts);
    return bracketedIf(isNested, words);
}

Html Wording::sayComparison(const Node& node, bool isDenied) const {
    const Node& left = node.operands[0];
    const Node& right = node.operands[1];
    if (isWord(left, "timeInState", 0))
        return fill(comparisonWords(node.op, isDenied),
                    {Tr::tr("its time in this state"), duration(expr::print(right))});
    const bool meansNone = node.op == Operator::Equal || node.op == Operator::LessEqual;
    if (isWord(left, "count", 1) && right.kind == Kind::Number && right.number == 0 &&
        (meansNone || node.op == Operator::NotEqual || node.op == Operator::Greater))
        return fill(meansNone != isDenied ? Tr::tr("there are no %1") : Tr::tr("there are %1"),
                    {sayValue(left.operands[0])});
    return fill(comparisonWords(node.op, isDenied), {sayValue(left), sayValue(right)});
}

Html Wording::value(const QString& source) const {
    const expr::Parsed parsed = expr::parseExpression(source);
    return parsed.mistake || source.isEmpty() ? codeOf(source) : withSource(source, sayValue(parsed.tree));
}

Html Wording::sayValue(const Node& node) const {
    if (node.kind == Kind::Number || node.kind == Kind::Bool)
        return expr::print(node);
    if (node.kind == Kind::Text)
        return "“" + node.text + "”";
    if (node.kind == Kind::Operation)
        return bracketedIf(!expr::isArithmetic(node.op), codeOf(expr::print(node)));
    // A condition would not fit the sentence.
    const Html words = phraseFor(node.text, countOf(node.operands)).denial.isEmpty() ? sayWord(node) : Html();
    return words.isEmpty() ? codeOf(expr::print(node)) : words;
}

Html Wording::sayWord(const Node& node, bool isDenied) const {
    if (node.kind != Kind::Name || m_declared.contains(node.text))
        return {};
    const Descriptor* word = findWord(node.text);
    if (!word)
        return {};
    // An event's values follow the word's own arguments.
    const bool takesValues = !word->parameters.empty() && word->parameters.back().refers == expr::Refers::Event;
    const int count =
        takesValues ? std::min(countOf(node.operands), countOf(word->parameters)) : countOf(node.operands);
    const Phrase phrase = phraseFor(node.text, count);
    const QString text = isDenied ? phrase.denial : phrase.text;
    if (text.isEmpty())
        return {};
    QList<Html> arguments;
    for (const Node& operand : node.operands) {
        const int at = countOf(arguments);
        if (operand.kind == Kind::Text && at < count && word->parameters[at].refers == expr::Refers::State)
            arguments << stateNamed(operand.text);
        else
            arguments << (at == 0 && text.startsWith("%1") && isWord(operand, "me", 0) ? Tr::tr("it")
                                                                                       : sayValue(operand));
    }
    // What narrows a group follows it, and would seem to narrow the last group that is named in it.
    if (word->type == expr::Base::Group && text.startsWith("%1"))
        arguments[0] = bracketedIf(hasCallAsArgument(node.operands[0]), arguments[0]);
    const Html words = fill(text, arguments);
    return arguments.size() > count ? fill(Tr::tr("%1 with %2"), {words, listed(arguments.mid(count))}) : words;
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

Html Wording::sayAssignment(const Node& variable, const Node& value) const {
    const bool adds = isOperation(value, Operator::Add);
    if ((adds || isOperation(value, Operator::Subtract)) && expr::print(value.operands[0]) == expr::print(variable))
        return fill(adds ? Tr::tr("adds %1 to %2") : Tr::tr("takes %1 from %2"),
                    {sayValue(value.operands[1]), codeOf(expr::print(variable))});
    return fill(Tr::tr("sets %1 to %2"), {codeOf(expr::print(variable)), sayValue(value)});
}

Html Wording::sayStatement(const Node& node) const {
    if (node.kind == Kind::Assignment)
        return sayAssignment(node.operands[0], node.operands[1]);
    if (node.kind == Kind::Delay)
        return fill(Tr::tr("%1 with a delay of %2"),
                    {sayStatement(node.operands[0]), duration(expr::print(node.operands[1]))});
    if (node.kind == Kind::Cancel)
        return fill(Tr::tr("calls off %1"), {codeOf(expr::print(node.operands[0]))});
    if (Html words = sayWord(node); !words.isEmpty())
        return words;
    return fill(Tr::tr("does %1"), {sayValue(node)});
}

Html Wording::duration(const QString& source) const {
    const expr::Parsed parsed = expr::parseExpression(source);
    if (!parsed.mistake && parsed.tree.kind == Kind::Number)
        return secondsText(parsed.tree.number);
    if (!parsed.mistake && isWord(parsed.tree, "random", 2))
        return fill(Tr::tr("a random %1 to %2"),
                    {sayValue(parsed.tree.operands[0]), duration(expr::print(parsed.tree.operands[1]))});
    return fill(Tr::tr("%1 seconds"), {codeOf(source)});
}

} // namespace sandtable::design
