// Functions with results.

#include "analysis/execution.h"
#include "base/lists.h"

#include <QScopedValueRollback>

#include <ranges>

namespace sandtable::proof {

using ir::Role;

Term Execution::result(const ir::Expr& call) {
    const ir::Function& function = m_module->functions[call.index];
    std::vector<Term> arguments;
    arguments.reserve(call.operands.size());
    for (const ir::Expr& operand : call.operands)
        arguments.push_back(term(operand));
    if (function.role == Role::OwnCurve)
        return curve(function, arguments[0]);
    const std::optional<std::vector<int>> key =
        function.role == Role::OwnFunction ? keyOf(function.subject, arguments) : std::nullopt;
    if (!key)
        return resultFor(function, arguments);
    if (!m_results.contains(*key))
        m_results[*key] = resultFor(function, arguments);
    return m_results[*key];
}

/// A query's member is an unknown, so only this can tell that two calls give the same.
std::optional<std::vector<int>> Execution::keyOf(int function, const std::vector<Term>& arguments) {
    using engine::Op;
    const Program& program = m_subject.program;
    std::vector<int> key{function};
    std::ranges::transform(arguments, std::back_inserter(key), &Term::id);
    const bool mayDiffer = functionReads(program, function, [&](const Instruction& part) {
        if (part.op == Op::Variable || part.op == Op::EventValue)
            key.push_back(
                at((part.op == Op::Variable ? program.variables : program.eventValues)[part.index].slot).term.id);
        constexpr std::array changing{Word::InState, Word::Dt, Word::Random, Word::Chance};
        return part.op == Op::Language && std::ranges::count(changing, part.word) > 0;
    });
    return mayDiffer ? std::nullopt : std::optional(key);
}

/// What follows a Return is run all the same, as it changes nothing that is read if that Return was reached.
Term Execution::resultFor(const ir::Function& function, const std::vector<Term>& arguments) {
    const QScopedValueRollback callPath(m_callPath, m_callPath && m_path);
    const QScopedValueRollback path(m_path, m_solver.truth(true));
    const QScopedValueRollback returns(m_returns, {});
    const QScopedValueRollback rounds(m_rounds, function.role == Role::OwnCurve || function.role == Role::PositionWord);
    const std::size_t firstChange = m_changes.size();
    for (int index = 0; index < countOf(arguments); ++index)
        change(placeOf(function.parameters[index]), {arguments[index]});
    const auto isWord = [&](Word word) {
        return function.role == Role::PositionWord && function.subject == static_cast<int>(word);
    };
    if (isWord(Word::Towards) || isWord(Word::Around)) {
        // Their roots and products would be too hard for the solver. The first statement is what gives nowhere.
        run(function.body.front());
        const QString words = "position " + descriptorOf(static_cast<Word>(function.subject)).name;
        m_returns.push_back({m_path, m_readings.positionFrom(words, arguments)});
    } else {
        run(function.body);
    }
    // Only the claim that was considered is kept.
    if (function.role != Role::MayPick && function.role != Role::MayFire)
        undo(firstChange);
    Term value = m_returns.back().value;
    for (const Return& earlier : std::views::reverse(m_returns))
        value = select(earlier.when, earlier.value, value);
    return value;
}

/// Between two points a curve only rises or only falls, rounding included. So it is at its extremes next to them,
/// which the solver could not tell from a result that is only known to be close.
Term Execution::curve(const ir::Function& function, const Term& x) {
    const Term y = resultFor(function, {x});
    if (y.known)
        return y;
    std::vector<double>& extremes = m_subject.extremesOfCurves[function.subject];
    if (extremes.empty())
        for (const QPointF& point : m_subject.program.curves[function.subject].points)
            for (const double near : {std::nextafter(point.x(), -infinity), point.x()})
                extremes.push_back(resultFor(function, {m_solver.number(near)}).known.value());
    const auto [low, high] = std::ranges::minmax(extremes);
    m_solver.require(m_solver.number(low) <= y && y <= m_solver.number(high));
    return m_numbers.bounded(y, std::max(-low, high));
}

} // namespace sandtable::proof
