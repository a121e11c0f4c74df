// What expressions give and statements do.

#include "oracle/interpreter.h"

#include "base/lists.h"

namespace sandtable::oracle {

using expr::Node;
using expr::Operator;
using expr::SymbolKind;

const Node* Interpreter::treeAt(const Site& site) const {
    const auto found = m_trees.find({site.item.part, site.item.id, site.field, site.line});
    return found == m_trees.end() ? nullptr : &found->second;
}

std::optional<Literal> Interpreter::value(const Site& site) {
    const Node* tree = treeAt(site);
    const bool isOfEntry = QList{Field::After, Field::Every, Field::Lasts, Field::Timeout}.contains(site.field);
    return tree ? std::optional(evaluate(*tree, {site, isOfEntry})) : std::nullopt;
}

bool Interpreter::holds(Part part, int id, Field field) {
    return get<bool>(value({{part, id}, field}).value_or(true));
}

double Interpreter::number(Part part, int id, Field field) {
    return get<double>(value({{part, id}, field}).value_or(0.0));
}

bool Interpreter::hasPassed(std::optional<Milliseconds> since, Part part, int id, Field field) {
    const Milliseconds duration = toMilliseconds(number(part, id, field));
    return !since || m_now - *since >= duration;
}

void Interpreter::run(Part part, int id, Field field) {
    for (Site site{{part, id}, field}; treeAt(site); ++site.line)
        perform(*treeAt(site), {site, true});
}

void Interpreter::perform(const Node& node, const Context& context) {
    if (node.kind == expr::Kind::Assignment) {
        const QString& name = node.operands[0].text;
        const Literal assigned = evaluate(node.operands[1], context);
        if (findNamed(m_machine.variables, name)->scope == Scope::Agent)
            m_values[name] = assigned;
        else
            m_game.share(name, assigned);
        return;
    }
    const Values values = arguments(node, context);
    if (node.binding.kind == SymbolKind::Action) {
        m_actionArguments = values;
        if (m_game.act(node.text, values))
            run(Part::Action, node.binding.index, Field::Preview);
    } else if (node.text != "send") {
        m_game.log << "order " + callText(node.text, values);
    } else {
        sendToItself(get<QString>(values[0]), values.mid(1));
    }
}

/// From left to right. Where a built-in word wants a position, a unit or an army stands for where it is.
Values Interpreter::arguments(const Node& call, const Context& context) {
    const Descriptor* word = call.binding.kind == SymbolKind::Builtin ? findWord(call.text) : nullptr;
    Values values;
    for (const Node& operand : call.operands) {
        const Literal given = evaluate(operand, context);
        const bool isLocated = word && countOf(values) < countOf(word->parameters) &&
                               word->parameters[values.size()].type == expr::Base::Position &&
                               operand.type != expr::Base::Position;
        values << (isLocated ? m_game.locate(given) : given);
    }
    return values;
}

Literal Interpreter::evaluate(const Node& node, const Context& context) {
    switch (node.kind) {
    case expr::Kind::Bool: return node.number != 0;
    case expr::Kind::Number: return node.number;
    case expr::Kind::Text: return node.text;
    case expr::Kind::Operation: return operation(node, context);
    default: return named(node, context);
    }
}

Literal Interpreter::operation(const Node& node, const Context& context) {
    const Literal left = evaluate(node.operands[0], context);
    const auto right = [&] { return evaluate(node.operands[1], context); };
    switch (node.op) {
    case Operator::Or: return get<bool>(left) || get<bool>(right());
    case Operator::And: return get<bool>(left) && get<bool>(right());
    case Operator::Not: return !get<bool>(left);
    case Operator::Negate: return -get<double>(left);
    case Operator::Equal: return left == right();
    case Operator::NotEqual: return left != right();
    default: break;
    }
    const double a = get<double>(left);
    const double b = get<double>(right());
    switch (node.op) {
    case Operator::Less: return a < b;
    case Operator::LessEqual: return a <= b;
    case Operator::Greater: return a > b;
    case Operator::GreaterEqual: return a >= b;
    case Operator::Add: return orZero(a + b);
    case Operator::Subtract: return orZero(a - b);
    case Operator::Multiply: return orZero(a * b);
    case Operator::Divide: return orZero(b == 0 ? NAN : a / b);
    case Operator::Modulo: return orZero(b == 0 ? NAN : a - std::floor(a / b) * b);
    default: qFatal("The oracle lacks an operator");
    }
}

double Interpreter::orZero(double result) {
    if (!std::isnan(result))
        return result;
    m_game.log << "no answer";
    return 0;
}

Literal Interpreter::named(const Node& node, const Context& context) {
    switch (node.binding.kind) {
    case SymbolKind::Parameter: return m_values[node.text];
    case SymbolKind::Variable:
        return findNamed(m_machine.variables, node.text)->scope == Scope::Agent ? m_values[node.text]
                                                                                : m_game.shared(node.text);
    case SymbolKind::Input: return input(node.text);
    case SymbolKind::Argument: return m_actionArguments[node.binding.index];
    case SymbolKind::EnumValue: return node.kind == expr::Kind::Member ? node.member : node.text;
    case SymbolKind::EventValue: return m_values[node.text + '.' + node.member];
    case SymbolKind::Member: return m_members[node.binding.index];
    case SymbolKind::Local: return context.locals[node.binding.index];
    case SymbolKind::Function: return call(node, context);
    case SymbolKind::Curve: return curveAt(m_curves[node.binding.index], get<double>(arguments(node, context)[0]));
    case SymbolKind::Builtin: return builtin(node, context);
    default: qFatal("The oracle lacks a kind of name");
    }
}

/// It holds still from when it is first needed.
Literal Interpreter::input(const QString& name) {
    if (!m_think.inputs.contains(name)) {
        const int index = indexNamed(m_machine.inputs, name);
        const std::optional<Literal> given = m_game.input(m_machine.inputs[index]);
        const Literal answer = given ? *given : *value({{Part::Input, index}, Field::Preview});
        m_think.inputs[name] = answer;
    }
    return m_think.inputs[name];
}

Literal Interpreter::builtin(const Node& node, const Context& context) {
    const QString& word = node.text;
    if (word == "choose")
        return evaluate(node.operands[get<bool>(evaluate(node.operands[0], context)) ? 1 : 2], context);
    const Values values = arguments(node, context);
    const auto at = [&](int index) { return get<double>(values[index]); };
    const Site& site = context.site;
    const StateId holder = site.item.part == Part::State        ? site.item.id
                           : site.item.part == Part::Transition ? m_machine.transitions[site.item.id].source
                                                                : rootState;
    if (word == "inState")
        return m_active.contains(findState(m_machine, get<QString>(values[0])));
    if (word == "timeInState")
        return m_active.contains(holder) ? toSeconds(m_now - *m_enteredAt[holder]) : 0;
    if (word == "time")
        return toSeconds(m_now);
    if (word == "dt")
        return m_dt;
    if (word == "succeeded" || word == "failed")
        return outcomeText(outcomeOf(holder)) == word;
    if (word == "nobody" || word == "nowhere")
        return {};
    if (word == "positionOf")
        return values[0];
    if (word == "xOf" || word == "yOf")
        return word == "xOf" ? coordinatesOf(values[0]).x() : coordinatesOf(values[0]).y();
    if (word == "offset" || word == "towards" || word == "around")
        return moved(word, values);
    if (word == "sqrt")
        return at(0) < 0 ? 0 : std::sqrt(at(0));
    if (word == "min")
        return std::min(at(0), at(1));
    if (word == "max")
        return std::max(at(0), at(1));
    if (word == "abs")
        return std::abs(at(0));
    if (word == "clamp")
        return std::min(std::max(at(0), at(1)), at(2));
    if (word == "floor")
        return std::floor(at(0));
    if (word == "random")
        return orZero(at(0) + (at(1) - at(0)) * draw(node, context));
    if (word == "chance")
        return draw(node, context) < at(0);
    return m_game.answer(callText(word, values), node.type);
}

/// A statement draws whenever it runs, and a duration on every entry. Any other call draws once in a think.
double Interpreter::draw(const Node& call, const Context& context) {
    const QList<const Node*> path = context.calls + QList{&call};
    m_game.note("draw in a function", !context.calls.isEmpty());
    if (context.drawsAfresh || !m_think.draws.contains(path))
        m_think.draws[path] = m_game.random();
    return m_think.draws[path];
}

} // namespace sandtable::oracle
