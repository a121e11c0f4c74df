#include "vm/evaluator.h"

#include "compiler/arithmetic.h"

namespace sandtable::engine {

using expr::Operator;

Evaluator::Evaluator(const Program& program)
    : m_program(program), m_inputs(program.inputs.size()), m_sensors(program.calls.size()), m_draws(program.draws) {}

Value Evaluator::value(const Instruction& node) {
    switch (node.op) {
    case Op::Parameter: return m_memory[m_program.parameters[node.index].slot];
    case Op::Variable: return m_memory[m_program.variables[node.index].slot];
    case Op::Shared: return m_senses->shared(node.index);
    case Op::EventValue: return m_memory[m_program.eventValues[node.index].slot];
    case Op::Input: return input(node.index);
    case Op::Argument: return m_actionArguments[node.index];
    case Op::Member:
        return node.index == m_candidateRule ? m_candidate : m_memory[m_program.states[node.index].memberSlot];
    case Op::Operation: return operation(node);
    case Op::Language: return language(node);
    case Op::Sensor: return sensor(node);
    case Op::Locate: return m_senses->locate(m_program.code[node.operands.first].type, value(node.operands.first));
    default: return node.constant;
    }
}

Value Evaluator::preview(int input) {
    const Value answer = value(m_program.inputs[input].preview);
    if (!m_neededChance)
        m_inputs[input] = {m_think, answer};
    return answer;
}

std::optional<Value> Evaluator::watch(const Instruction& node) {
    ++m_think;
    return recall(node);
}

std::optional<Value> Evaluator::recall(const Instruction& node) {
    Host* host = std::exchange(m_host, nullptr);
    m_neededChance = false;
    const Value result = value(node);
    m_host = host;
    return std::exchange(m_neededChance, false) ? std::nullopt : std::optional(result);
}

Arguments Evaluator::arguments(const Instruction& call, Buffer& buffer) {
    for (int index = 0; index < call.operands.count; ++index)
        buffer[index] = value(call.operands.first + index);
    return Arguments(buffer).first(call.operands.count);
}

Value Evaluator::operation(const Instruction& node) {
    const Instruction& first = m_program.code[node.operands.first];
    const int second = node.operands.first + 1;
    const Value a = value(first);
    switch (node.operation) {
    case Operator::Or: return a.truth() ? a : value(second);
    case Operator::And: return a.truth() ? value(second) : a;
    case Operator::Not: return Value::ofTruth(!a.truth());
    case Operator::Negate: return Value::ofNumber(-a.number());
    case Operator::Equal:
    case Operator::NotEqual: {
        const Value b = value(second);
        const bool equal = first.type == expr::Base::Number ? a.number() == b.number() : a == b;
        return Value::ofTruth(equal == (node.operation == Operator::Equal));
    }
    default: return arithmetic(node.operation, a.number(), value(second).number());
    }
}

Value Evaluator::arithmetic(Operator operation, double a, double b) {
    switch (operation) {
    case Operator::Less: return Value::ofTruth(a < b);
    case Operator::LessEqual: return Value::ofTruth(a <= b);
    case Operator::Greater: return Value::ofTruth(a > b);
    case Operator::GreaterEqual: return Value::ofTruth(a >= b);
    default: return Value::ofNumber(answered(calculate(operation, a, b)));
    }
}

double Evaluator::answered(double result) {
    if (std::isnan(result) && m_host)
        m_host->dividedByZero();
    return orZero(result);
}

Value Evaluator::language(const Instruction& node) {
    const int first = node.operands.first;
    if (node.word == Word::Choose)
        return value(value(first).truth() ? first + 1 : first + 2);
    std::array<double, 3> numbers{};
    for (int index = 0; index < node.operands.count; ++index)
        numbers[index] = number(first + index);
    const auto [a, b, c] = numbers;
    switch (node.word) {
    case Word::InState: return Value::ofTruth(testBit(m_memory, node.index));
    case Word::TimeInState:
        if (!testBit(m_memory, node.index))
            return {};
        return Value::ofNumber(toSeconds(m_now - m_memory[m_program.states[node.index].enteredSlot].time()));
    case Word::Min: return Value::ofNumber(std::min(a, b));
    case Word::Max: return Value::ofNumber(std::max(a, b));
    case Word::Abs: return Value::ofNumber(std::abs(a));
    case Word::Clamp: return Value::ofNumber(std::min(std::max(a, b), c));
    case Word::Floor: return Value::ofNumber(std::floor(a));
    case Word::Random: return Value::ofNumber(answered(a + (b - a) * draw(node.index)));
    case Word::Chance: return Value::ofTruth(draw(node.index) < a);
    default: return Value::ofNumber(toSeconds(m_now));
    }
}

Value Evaluator::sensor(const Instruction& node) {
    if (node.operands.count > 0) {
        Buffer buffer;
        return m_senses->sense(node, arguments(node, buffer));
    }
    Held& held = m_sensors[node.index];
    if (held.think != m_think)
        held = {m_think, m_senses->sense(node, {})};
    return held.value;
}

double Evaluator::draw(int site) {
    if (site != none && m_draws[site].think == m_think)
        return m_draws[site].value.number();
    if (!m_host) {
        m_neededChance = true;
        return 0;
    }
    const double drawn = m_host->random();
    if (site != none)
        m_draws[site] = {m_think, Value::ofNumber(drawn)};
    return drawn;
}

} // namespace sandtable::engine
