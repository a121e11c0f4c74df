#include "analysis/formula.h"

namespace sandtable::proof {

using engine::Op;
using expr::Operator;

Term Formula::value(int node) {
    const Instruction& code = m_subject.program.code[node];
    switch (code.op) {
    case Op::Constant:
        if (code.type == expr::Base::Bool)
            return m_solver.truth(code.constant.truth());
        return m_solver.number(code.type == expr::Base::Number ? code.constant.number() : code.constant.index());
    case Op::Parameter: return m_moment.parameters[code.index];
    case Op::Variable:
    case Op::Shared: return m_moment.variables[code.index];
    case Op::EventValue: return m_moment.eventValues[code.index];
    case Op::Input: return m_readings.input(code.index);
    case Op::Operation: return operation(code);
    case Op::Language: return language(code);
    case Op::Sensor: return m_readings.sensor(node, [this](int argument) { return value(argument); });
    case Op::Locate: return value(code.operands.first);
    case Op::Member:
        if (!m_members.contains(code.index))
            m_members[code.index] = m_solver.anyCount();
        return m_members[code.index];
    default: return m_subject.anyValue(code.type);
    }
}

void Formula::withOtherMember(int rule, const std::function<void()>& work) {
    auto own = m_members.extract(rule);
    work();
    forgetMember(rule);
    m_members.insert(std::move(own));
}

Term Formula::assumed() {
    Term all = m_solver.truth(true);
    for (const int assumption : m_subject.assumptions)
        all = all && holds(assumption);
    return all;
}

Term Formula::operation(const Instruction& code) {
    const Term a = value(code.operands.first);
    const Term b = code.operands.count > 1 ? value(code.operands.first + 1) : m_solver.number(0);
    switch (code.operation) {
    case Operator::Or: return a || b;
    case Operator::And: return a && b;
    case Operator::Not: return !a;
    case Operator::Equal: return same(a, b);
    case Operator::NotEqual: return !same(a, b);
    case Operator::Less: return a < b;
    case Operator::LessEqual: return a <= b;
    case Operator::Greater: return b < a;
    case Operator::GreaterEqual: return b <= a;
    case Operator::Add: return a + b;
    case Operator::Subtract: return a - b;
    case Operator::Multiply: return a * b;
    case Operator::Divide: return a / b;
    case Operator::Modulo: return select(same(b, m_solver.number(0)), b, a - floorOf(a / b) * b);
    case Operator::Negate: break;
    }
    return b - a;
}

Term Formula::language(const Instruction& code) {
    std::array<Term, 3> arguments;
    for (int index = 0; index < code.operands.count; ++index)
        arguments.at(index) = value(code.operands.first + index);
    const auto [a, b, c] = arguments;
    const Term zero = m_solver.number(0);
    const Term second = m_solver.number(1000);
    switch (code.word) {
    case Word::InState: return m_moment.active[code.index];
    case Word::TimeInState:
        return select(m_moment.active[code.index], (m_moment.now - m_moment.enteredAt.at(code.index)) / second, zero);
    case Word::Time: return m_moment.now / second;
    case Word::Min: return select(b < a, b, a);
    case Word::Max: return select(a < b, b, a);
    case Word::Abs: return select(a < zero, zero - a, a);
    case Word::Clamp: {
        const Term raised = select(a < b, b, a);
        return select(c < raised, c, raised);
    }
    case Word::Floor: return floorOf(a);
    case Word::Choose: return select(a, b, c);
    case Word::Random: return a + (b - a) * draw(code.index);
    case Word::Chance: return draw(code.index) < a;
    default: return m_subject.anyValue(code.type);
    }
}

Term Formula::draw(int site) {
    if (site == none || !m_draws.contains(site))
        m_draws[site] = m_readings.draw();
    return m_draws[site];
}

} // namespace sandtable::proof
