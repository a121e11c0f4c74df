// Loops, and the arrays that they go through. Only an array's first few elements are followed. Past those anything may
// happen, but no such run is given as a witness.

#include "analysis/execution.h"

namespace sandtable::proof {

using ir::Does;

/// Choices cannot lead round in a circle, so their loop comes to an end that is plain to see. The others count.
void Execution::runWhile(const ir::Statement& statement) {
    const bool counts = ir::anyNode(statement.value, [](const ir::Expr& node) {
        return node.form == ir::Form::Operation && node.operation == expr::Operator::Less;
    });
    if (counts)
        return runRound(statement, 0);
    for (bool goesOn = true; goesOn;) {
        Branching branching{m_changes.size()};
        const Term runs = term(statement.value);
        goWay(branching, runs, [&] { run(statement.body); });
        goWay(branching, !runs && m_solver.truth(narrow(statement.value, false)), [] {});
        join(branching);
        goesOn = !runs.isFalse();
    }
}

/// Each round lies inside the one before, where it is known how far the loop has counted.
void Execution::runRound(const ir::Statement& loop, int round) {
    Branching branching{m_changes.size()};
    const Term runs = term(loop.value);
    goWay(branching, runs, [&] {
        if (round == m_moment.elements) {
            guess(m_solver.truth(true));
            forget(loop.body);
            return;
        }
        narrowCount(loop.value, true);
        run(loop.body);
        runRound(loop, round + 1);
    });
    goWay(branching, !runs, [&] { narrowCount(loop.value, false); });
    join(branching);
}

/// Of `0 < count`, so that a loop which counts down comes to an end that is plain to see.
void Execution::narrowCount(const ir::Expr& condition, bool holds) {
    const ThinVector<ir::Expr>& parts = condition.operands;
    if (condition.operation == expr::Operator::And && holds)
        narrowCount(parts[0], true);
    else if (condition.operation == expr::Operator::Less && parts[0].form == ir::Form::Constant &&
             parts[1].form == ir::Form::Slot)
        change(parts[1].index, {m_numbers.onOneSide(term(parts[1]), parts[0].constant.number(), holds)});
}

/// Only the best member can matter to a pick or a query, so any one member can stand for them all.
void Execution::runForEach(const ir::Statement& statement) {
    for (const Readings::Member& member : m_readings.membersOf(term(statement.value), statement.value.type)) {
        Branching branching{m_changes.size()};
        goWay(branching, member.exists, [&] {
            change(placeOf(statement.target), {member.value});
            run(statement.body);
        });
        goWay(branching, !member.exists, [] {});
        join(branching);
    }
}

void Execution::forget(const ir::Block& block) {
    const auto forgetPlace = [&](int place, expr::Type type) { change(place, {m_subject.anyValue(type)}); };
    ir::forEachStatement(block, [&](const ir::Statement& statement) {
        const ir::Expr& value = statement.value;
        if (statement.does == Does::Assign)
            forgetPlace(placeOf(statement.target), statement.target.type);
        else if (value.form == ir::Form::Call)
            forget(m_module->functions[value.index].body);
        else if (value.form == ir::Form::Primitive && value.primitive == ir::Primitive::SetElement)
            for (int index = 0; index < m_moment.elements; ++index)
                forgetPlace(value.operands[0].index + index, value.operands[0].type);
    });
}

void Execution::guess(const Term& when) {
    m_readings.noteGuess(m_callPath && m_path && when);
}

Term Execution::element(const ir::Expr& array, const Term& position) {
    const int first = array.index;
    if (position.known && *position.known >= 0 && *position.known < m_moment.elements)
        return at(first + static_cast<int>(*position.known)).term;
    Term value = m_subject.anyValue(array.type);
    for (int index = 0; index < m_moment.elements; ++index)
        value = select(same(position, m_solver.number(index)), at(first + index).term, value);
    guess(m_solver.number(m_moment.elements) <= position);
    return value;
}

void Execution::setElement(const ir::Expr& array, const Term& position, const Term& value) {
    const int first = array.index;
    for (int index = 0; index < m_moment.elements; ++index)
        if (const Term isIt = same(position, m_solver.number(index)); !isIt.isFalse())
            change(first + index, {select(isIt, value, at(first + index).term)});
}

} // namespace sandtable::proof
