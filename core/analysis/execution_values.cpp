#include "analysis/execution.h"

#include "base/lists.h"

namespace sandtable::proof {

using expr::Operator;

Symbolic Execution::evaluate(const ir::Expr& node) {
    using ir::Form;
    switch (node.form) {
    case Form::Constant: return known(m_solver, node.constant, node.type);
    case Form::Slot: return at(node.index);
    case Form::Variable: return m_subject.isPick(node) ? m_picks.casesOf(at(placeOf(node)).term) : at(placeOf(node));
    case Form::Call:
        if (node.type != expr::Base::Nothing)
            return {result(node)};
        call(node.index);
        return {};
    case Form::Once:
        if (!m_answers.contains(node.index))
            m_answers[node.index] = term(node.operands[0]);
        return {m_answers[node.index]};
    case Form::Operation: return {operation(node)};
    case Form::Primitive: return primitive(node);
    case Form::Service: return {service(node)};
    case Form::Mark: return {mark(node)};
    case Form::Foreign: break;
    }
    throw std::logic_error("only an export defines this");
}

const std::map<int, Term>& Execution::casesOf(const ir::Expr& node, Symbolic& room) {
    if (m_subject.isPick(node))
        return m_picks.casesOf(at(placeOf(node)).term).cases;
    return (node.form == ir::Form::Slot || node.form == ir::Form::Variable ? at(placeOf(node)) : room = evaluate(node))
        .cases;
}

Term Execution::equality(const ir::Expr& node) {
    const ir::Expr& left = node.operands[0];
    const ir::Expr& right = node.operands[1];
    if (!ir::isTag(left.type)) {
        const Term a = term(left);
        const Term b = term(right);
        return node.isDesigners && !a.isTruth ? m_numbers.equal(a, b) : same(a, b);
    }
    if (m_subject.isPick(left) && right.form == ir::Form::Constant && right.constant.index() == engine::noState)
        return m_picks.isNoState(at(placeOf(left)).term);
    std::array<Symbolic, 2> room;
    const std::map<int, Term>& cases = casesOf(left, room[0]);
    std::vector<Term> both;
    for (const auto& [which, when] : casesOf(right, room[1]))
        if (cases.contains(which))
            both.push_back(cases.at(which) && when);
    return m_solver.anyOf(both);
}

Term Execution::less(const ir::Expr& node, const Term& a, const Term& b) {
    const ir::Expr& left = node.operands[0];
    if (left.form == ir::Form::Primitive && left.primitive == ir::Primitive::Milliseconds)
        return m_numbers.isDue(a, b - m_solver.number(1));
    return m_numbers.less(a, b);
}

Term Execution::operation(const ir::Expr& node) {
    if (node.operation == Operator::Equal || node.operation == Operator::NotEqual)
        return node.operation == Operator::Equal ? equality(node) : !equality(node);
    const Term a = term(node.operands[0]);
    if (node.operation == (a.isTrue() ? Operator::Or : Operator::And) && (a.isTrue() || a.isFalse()))
        return a;
    const Term b = node.operands.size() > 1 ? term(node.operands[1]) : Term();
    switch (node.operation) {
    case Operator::Or: return a || b;
    case Operator::And: return a && b;
    case Operator::Not: return !a;
    case Operator::Less: return less(node, a, b);
    case Operator::LessEqual: return m_numbers.atMost(a, b);
    case Operator::Greater: return m_numbers.less(b, a);
    case Operator::GreaterEqual: return m_numbers.atMost(b, a);
    case Operator::Negate: return -a;
    case Operator::Add:
    case Operator::Subtract:
        if (!node.isDesigners && !m_rounds)
            return node.operation == Operator::Add ? a + b : a - b;
        break;
    case Operator::Multiply:
    case Operator::Divide:
    case Operator::Modulo:
    case Operator::Equal:
    case Operator::NotEqual: break;
    }
    return m_numbers.calculate(node.operation, a, b);
}

Symbolic Execution::primitive(const ir::Expr& node) {
    using ir::Primitive;
    if (node.primitive == Primitive::Floor)
        return {floor(node.operands[0])};
    std::array<Term, 3> operands;
    for (int index = 0; index < countOf(node.operands); ++index) {
        operands.at(index) = term(node.operands[index]);
        if (node.primitive == Primitive::Choose && operands[0].known)
            return evaluate(node.operands[operands[0].isTrue() ? 1 : 2]);
    }
    const auto [a, b, c] = operands;
    switch (node.primitive) {
    case Primitive::Choose: return {select(a, b, c)};
    case Primitive::Abs: return {absOf(a)};
    case Primitive::Min: return {select(b < a, b, a)};
    case Primitive::Max: return {select(a < b, b, a)};
    case Primitive::Between: return {m_numbers.random(a, b, c)};
    case Primitive::Milliseconds: return {m_numbers.millisecondsOf(a)};
    case Primitive::Seconds: return {m_numbers.secondsOf(a)};
    case Primitive::HasElapsed: return {m_numbers.isDue(b, m_moment.now - a)};
    case Primitive::Now: return {m_moment.now};
    case Primitive::Sqrt: return {m_numbers.root(a)};
    case Primitive::XOf:
    case Primitive::YOf: return {m_subject.coordinateOf(a, node.primitive == Primitive::XOf)};
    case Primitive::PointAt: return {pointAt(a, b)};
    case Primitive::Element: return {element(node.operands[0], b)};
    case Primitive::SetElement: setElement(node.operands[0], b, c); return {};
    case Primitive::Floor:
    case Primitive::Sine: break;
    }
    throw std::logic_error("angles are not followed");
}

/// The lowering divides whole milliseconds for `every`, and rounding cannot carry that across a whole number.
Term Execution::floor(const ir::Expr& operand) {
    if (operand.form != ir::Form::Operation || operand.operation != Operator::Divide || operand.isDesigners)
        return m_numbers.floor(term(operand));
    const Term time = term(operand.operands[0]);
    return m_numbers.timesInto(term(operand.operands[1]), time);
}

/// A host may round the coordinates, as the preview does.
Term Execution::pointAt(const Term& x, const Term& y) {
    const Term point = m_readings.positionFrom("point at", {x, y});
    const Term isThere = same(m_subject.coordinateOf(point, true), x) && same(m_subject.coordinateOf(point, false), y);
    m_numbers.isIdeal() ? m_solver.require(isThere) : m_solver.prefer(isThere);
    return point;
}

Term Execution::service(const ir::Expr& node) {
    using ir::Service;
    switch (node.service) {
    case Service::Input: return m_readings.input(node.index);
    case Service::Sense: return sensor(node);
    case Service::Locate: return term(node.operands[0]);
    case Service::Shared: return m_moment.variable(node.index);
    case Service::Draw: return m_readings.draw();
    case Service::Share: change(countOf(m_moment.memory) + node.index, evaluate(node.operands[0])); break;
    case Service::Holders: return m_readings.holders(node.index, term(node.operands[0]));
    // What the game is told changes nothing that a think can read.
    case Service::Act:
    case Service::Order: noteCall(node); break;
    case Service::Claim:
    case Service::Release:
    case Service::Raise:
    case Service::Delay:
    case Service::Cancel: break;
    }
    return {};
}

void Execution::noteCall(const ir::Expr& node) {
    if (!m_subject.hasTwin())
        return;
    const Program& program = m_subject.program;
    Deed call{node.service == ir::Service::Act ? program.declaredAction(node.index).name
                                               : descriptorOf(program.code[node.index].word).name,
              m_path};
    for (const ir::Expr& operand : node.operands)
        call.values.emplace_back(term(operand), operand.type);
    m_calls.push_back(std::move(call));
}

/// What is known of sensors is said of the program's nodes, whose arguments are the call's operands.
Term Execution::sensor(const ir::Expr& node) {
    std::map<int, const ir::Expr*> arguments;
    ir::forEachNode(node, [&](const ir::Expr& part) {
        if (part.form != ir::Form::Service ||
            (part.service != ir::Service::Sense && part.service != ir::Service::Locate))
            return;
        for (int index = 0; index < countOf(part.operands); ++index)
            arguments[m_subject.program.code[part.index].operands.first + index] = &part.operands[index];
    });
    return m_readings.sensor(node.index, [&](int argument) { return term(*arguments.at(argument)); });
}

void Execution::noteRules(std::vector<Move>& moves, const ir::Expr& mark) {
    const Symbolic winner = evaluate(mark.operands[0]);
    m_subject.program.forEachChild(mark.index, [&](int rule) {
        const Term wins = winner.cases.contains(rule) ? winner.cases.at(rule) : m_solver.truth(false);
        moves.push_back({.rule = rule, .when = m_path && wins});
    });
}

Term Execution::mark(const ir::Expr& node) {
    using ir::Mark;
    switch (node.mark) {
    case Mark::Used:
    case Mark::Considered:
    case Mark::IsMuted: return term(node.operands[0]);
    case Mark::Examined: {
        const Term isEnabled = term(node.operands[0]);
        m_taken[node.index] = m_path && isEnabled;
        return isEnabled;
    }
    case Mark::Sensed: m_assumed = select(m_path, assumptions(), m_assumed); break;
    case Mark::Chosen: m_chosen.push_back({.transition = node.index, .when = m_path}); break;
    case Mark::Fired: m_fired.push_back({.transition = node.index, .when = m_path}); break;
    case Mark::Picked: noteRules(m_picked, node); break;
    case Mark::ChoseRule: noteRules(m_chosen, node); break;
    case Mark::SwitchedTo: noteRules(m_fired, node); break;
    case Mark::ChoseStep: m_chosen.push_back({.when = m_path, .ended = node.index}); break;
    case Mark::WentOn:
    case Mark::Judged: m_fired.push_back({.when = m_path, .ended = node.index}); break;
    case Mark::Expired:
    case Mark::Overflowed:
    case Mark::TaskBegins:
    case Mark::TaskBegan:
    case Mark::IsKept:
    case Mark::Queried:
    case Mark::Entered:
    case Mark::Left:
    case Mark::Arrived:
    case Mark::Repeated:
    case Mark::Dropped:
    case Mark::Muted:
    case Mark::Bid: break;
    }
    return {};
}

} // namespace sandtable::proof
