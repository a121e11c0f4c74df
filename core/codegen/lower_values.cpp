#include "codegen/lower_values.h"

#include "base/lists.h"
#include "codegen/bounds.h"

namespace sandtable::codegen {

using engine::Instruction;
using engine::Op;

Expr orElse(const Expr& value, const Expr& fallback) {
    if (engine::isOpaque(value.type))
        return value;
    return primitive(Primitive::Given, value.type, {value, fallback});
}

Expr Values::milliseconds(int seconds) {
    const Expr duration = value(seconds);
    if (duration.form == Form::Literal)
        return number(static_cast<double>(toMilliseconds(std::get<double>(duration.value))));
    return helper("milliseconds", {duration});
}

Block Values::statements(engine::Range range) {
    Block block;
    for (const Instruction& node : m_program.codeIn(range)) {
        if (node.op == Op::Assign)
            block += assign(m_build.variable(node.index), value(node.operands.first));
        else if (node.op == Op::Action && m_usesPreviews && m_program.actions[node.index].preview.count > 0)
            block += previewedAction(node);
        else
            block += evaluate(inOrder(statement(node)));
    }
    return block;
}

/// Arguments are fields, so that the functions into which parts of a preview are moved can read them.
Block Values::previewedAction(const Instruction& node) {
    const std::vector<Expr> given = operands(node);
    const Action& action = m_program.machine.actions[node.index];
    m_previewed = node.index;
    Block block;
    for (int index = 0; index < countOf(given); ++index)
        block += assign(argument(index), given[index]);
    if (!m_previewedActions.contains(node.index)) {
        const FunctionName name{Family::Runtime, m_actionNames.fresh("perform" + capitalised(romanised(action.name)))};
        m_build.define({name, statements(m_program.actions[node.index].preview), action.note});
        m_previewedActions[node.index] = call(name);
    }
    return block + evaluate(m_previewedActions[node.index]);
}

Expr Values::argument(int index) {
    const Action& action = m_program.machine.actions[m_previewed];
    return m_build.scratch("arguments", action.name + ' ' + action.parameters[index].name,
                           m_program.actions[m_previewed].types[index]);
}

Expr Values::statement(const Instruction& node) {
    const Machine& machine = m_program.machine;
    std::vector<Expr> arguments = operands(node);
    if (node.op == Op::AssignShared) {
        shared(node.index);
        return call({Family::Share, "share", m_program.variables[node.index].name}, arguments);
    }
    if (node.op == Op::Language)
        return call({Family::Receive, "send", m_program.events[node.index].name}, arguments);
    if (node.op == Op::Action) {
        const Action& action = machine.actions[node.index];
        return m_build.host({Role::Action, action.name, Base::Nothing, action.note, namesOf(action.parameters)},
                            arguments);
    }
    QStringList eventValues;
    for (int index = countOf(descriptorOf(node.word).parameters); index < countOf(arguments); ++index)
        eventValues << "value" + QString::number(eventValues.size() + 1);
    return m_build.builtIn(node.word, arguments, eventValues);
}

Expr Values::value(const Instruction& node) {
    // Lua's parser and its registers give out long before our own limit on nesting.
    constexpr int deepest = 24;
    ++m_depth;
    Expr result = inOrder(plainValue(node));
    if (m_depth-- % deepest == 0 && !result.operands.empty())
        return m_build.outline(give(result), result.type, result.draws);
    return result;
}

Expr Values::plainValue(const Instruction& node) {
    switch (node.op) {
    case Op::Parameter: return m_build.parameter(node.index);
    case Op::Variable: return m_build.variable(node.index);
    case Op::Shared: return shared(node.index);
    case Op::EventValue: return m_build.eventValue(node.index, false);
    case Op::Input: return input(node.index);
    case Op::Argument: return argument(node.index);
    case Op::Member: return node.index == m_competing ? m_build.candidate() : m_build.member(node.index);
    case Op::Operation:
        return orZeroIf(node.operands.count == 2 &&
                            mayHaveNoAnswer(m_program, node.operation, node.operands.first, node.operands.first + 1),
                        inOrder(arithmetic(node)));
    case Op::Language: return language(node);
    case Op::Locate: return value(node.operands.first); // The host is given the unit or army itself.
    case Op::Sensor: {
        const Expr question = m_build.builtIn(node.word, operands(node));
        return question.operands.empty() ? held(m_build.module().host[question.method].name, question) : question;
    }
    default: return literal(engine::plainLiteral(node.constant, node.type, *m_program.texts), node.type);
    }
}

std::vector<Expr> Values::operands(const Instruction& node) {
    std::vector<Expr> lowered;
    for (const Instruction& operand : m_program.codeIn(node.operands))
        lowered.push_back(value(operand));
    return lowered;
}

Expr Values::arithmetic(const Instruction& node) {
    const std::vector<Expr> parts = operands(node);
    if (node.operation == Operator::Modulo)
        return helper("modulo", parts);
    if (node.operation == Operator::Divide && (parts[1].form != Form::Literal || isLiteral(parts[1], 0.0)))
        return helper("divide", parts);
    if (node.operation == Operator::Negate && parts[0].form == Form::Literal)
        return number(0 - std::get<double>(parts[0].value));
    // Compilers warn of such a comparison.
    if (node.type == Base::Bool && parts.size() == 2 && parts[0].form == Form::Field && parts[1].form == Form::Field &&
        parts[0].name == parts[1].name && parts[0].group == parts[1].group && node.operation != Operator::And &&
        node.operation != Operator::Or)
        return truth(node.operation == Operator::Equal || node.operation == Operator::LessEqual ||
                     node.operation == Operator::GreaterEqual);
    Expr result = operation(node.operation, parts);
    result.mayBeLarge = result.type == Base::Number;
    return result;
}

Expr Values::language(const Instruction& node) {
    std::vector<Expr> parts = operands(node);
    switch (node.word) {
    case Word::InState:
        return isHistory(m_program.states[node.index].kind) ? truth(false) : m_build.active(m_build.state(node.index));
    case Word::TimeInState: return call({Family::Runtime, "timeIn"}, {m_build.state(node.index)}, Base::Number);
    case Word::Min: return helper("smaller", parts);
    case Word::Max: return helper("larger", parts);
    case Word::Clamp: return helper("clamped", parts);
    case Word::Abs: return primitive(Primitive::Abs, Base::Number, parts);
    case Word::Floor: return primitive(Primitive::Floor, Base::Number, parts);
    case Word::Random:
        return orZeroIf(mayHaveNoRandomAnswer(m_program, node.operands.first, node.operands.first + 1),
                        inOrder(helper("between", {parts[0], parts[1], draw(node.index)})));
    case Word::Chance:
        return parts[0].draws ? operation(Operator::Greater, {parts[0], draw(node.index)})
                              : operation(Operator::Less, {draw(node.index), parts[0]});
    case Word::Choose:
        // Lua's "c and a or b" goes wrong if a can be false or nil.
        if (node.type == Base::Bool || engine::isOpaque(node.type))
            return m_build.outline(when(parts[0], give(parts[1]), give(parts[2])), node.type,
                                   std::ranges::any_of(parts, &Expr::draws));
        return primitive(Primitive::Choose, node.type, parts);
    default: return operation(Operator::Divide, {m_build.now(), number(1000)});
    }
}

Expr Values::input(int index) {
    const engine::Datum& datum = m_program.inputs[index];
    const QString& note = m_program.machine.inputs[index].note;
    if (m_usesPreviews && datum.preview != engine::none) {
        if (!m_previewedInputs.contains(index)) {
            const Expr read = held(datum.name, value(datum.preview), note);
            m_previewedInputs.insert(index, read);
        }
        return m_previewedInputs[index];
    }
    // In Lua, nil is the usual way to say no.
    const Expr unanswered = datum.type == Base::Bool ? truth(false) : literal(datum.initial, datum.type);
    return held(datum.name, orElse(m_build.host({Role::Input, datum.name, datum.type, note}), unanswered), note);
}

Expr Values::shared(int variable) {
    const engine::Datum& datum = m_program.variables[variable];
    const Expr name = text(datum.name);
    const Expr scope = text(scopeName(datum.scope));
    const Expr initial = m_build.initialValue(datum);
    const Expr question = m_build.host({Role::GetShared,
                                        "getShared",
                                        datum.type,
                                        "A variable of the \"team\" or the \"world\"; `initial` until it is first set.",
                                        {"name", "scope", "initial"}},
                                       {name, scope, initial});
    Expr read = held(datum.name, orElse(question, initial), m_program.machine.variables[variable].note);
    if (!findNamed(m_build.module().sharedVariables, datum.name))
        m_build.module().sharedVariables.push_back({datum.name, orElse(question, initial)});
    const Expr written = local("value", datum.type);
    const Expr write = m_build.host(
        {Role::SetShared, "setShared", Base::Nothing, "Keeps a shared variable.", {"name", "value", "scope"}},
        {name, written, scope});
    m_build.define({{Family::Share, "share", datum.name},
                    evaluate(read) + evaluate(write),
                    "Reads it first, so that this think goes on seeing the old value.",
                    {written}});
    return read;
}

Expr Values::draw(int site) {
    const Expr drawn =
        m_build.host({Role::Random, "random", Base::Number, "A number from 0 up to, but not including, 1."});
    return site == engine::none || !m_repeats ? drawn : held("random " + QString::number(site + 1), drawn);
}

Expr Values::held(const QString& subject, const Expr& question, const QString& note) {
    const FunctionName name{Family::Read, "read", subject};
    const Expr askedIn = m_build.scratch("askedIn", subject, Base::Number);
    const Expr answer = m_build.scratch("answers", subject, question.type);
    const Expr thinks = m_build.thinks();
    m_build.define(
        {name,
         when(negated(equal(askedIn, thinks)), assign(askedIn, thinks) + assign(answer, question)) + give(answer),
         note,
         {},
         question.type});
    Expr read = call(name, {}, question.type);
    read.draws = question.draws;
    return read;
}

/// C++ works out operands in any order, and the order of random numbers matters.
Expr Values::inOrder(Expr expression) {
    const bool shortCircuits = expression.form == Form::Primitive ||
                               (expression.form == Form::Operation && expression.operation <= Operator::And);
    if (shortCircuits || std::ranges::count(expression.operands, true, &Expr::draws) < 2)
        return expression;
    Block steps;
    for (Expr& operand : expression.operands) {
        if (!operand.draws)
            continue;
        const Expr step = local("step" + QString::number(steps.size() + 1), operand.type);
        steps += let(step, std::exchange(operand, step));
    }
    return m_build.outline(steps + (expression.type == Base::Nothing ? evaluate(expression) : give(expression)),
                           expression.type, true);
}

} // namespace sandtable::codegen
