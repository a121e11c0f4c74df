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
    case Operator::Equal: return a.isTruth ? same(a, b) : m_numbers.equal(a, b);
    case Operator::NotEqual: return !(a.isTruth ? same(a, b) : m_numbers.equal(a, b));
    case Operator::Less: return m_numbers.less(a, b);
    case Operator::LessEqual: return m_numbers.atMost(a, b);
    case Operator::Greater: return m_numbers.less(b, a);
    case Operator::GreaterEqual: return m_numbers.atMost(b, a);
    case Operator::Negate: return -a;
    default: return m_numbers.calculate(code.operation, a, b);
    }
}

Term Formula::language(const Instruction& code) {
    std::array<Term, 3> arguments;
    for (int index = 0; index < code.operands.count; ++index)
        arguments.at(index) = value(code.operands.first + index);
    const auto [a, b, c] = arguments;
    switch (code.word) {
    case Word::InState: return m_moment.active[code.index];
    case Word::TimeInState:
        if (m_moment.active[code.index].isFalse())
            return m_solver.number(0);
        return select(m_moment.active[code.index],
                      m_numbers.secondsOf(m_moment.now - m_moment.enteredAt.at(code.index)), m_solver.number(0));
    case Word::Time: return m_numbers.secondsOf(m_moment.now);
    case Word::Min: return select(b < a, b, a);
    case Word::Max: return select(a < b, b, a);
    case Word::Abs: return absOf(a);
    case Word::Clamp: {
        const Term raised = select(a < b, b, a);
        return select(c < raised, c, raised);
    }
    case Word::Floor: return m_numbers.floor(a);
    case Word::Choose: return select(a, b, c);
    case Word::Random: return m_numbers.random(a, b, draw(code.index));
    case Word::Chance: return m_numbers.less(draw(code.index), a);
    default: return m_subject.anyValue(code.type);
    }
}

Term Formula::draw(int site) {
    if (site == none || !m_draws.contains(site))
        m_draws[site] = m_readings.draw();
    return m_draws[site];
}

} // namespace sandtable::proof
