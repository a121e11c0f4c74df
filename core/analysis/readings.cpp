#include "analysis/readings.h"

#include "base/lists.h"
#include "debug/dry_run/group_cells.h"
#include "vocabulary/scope.h"

#include <ranges>

namespace sandtable::proof {
namespace {

QString eventCell(QStringList events) {
    for (QString& event : events)
        if (events.size() > 1 && (event.contains(' ') || event.contains('"')))
            event = '"' + event.replace('"', "\"\"\"") + '"';
    return events.join(' ');
}

Literal restingValue(const Subject& subject, int input) {
    const QList<double> range = subject.program.declaredInput(input).range;
    const Literal& initial = subject.program.inputs[input].initial;
    return range.isEmpty() ? initial : std::clamp(std::get<double>(initial), range[0], range[1]);
}

/// A call gets the column that the machine's own spelling names, unless some think needs two answers from it.
QList<QMap<QString, Literal>> cellsOf(const QList<ExampleRow>& examples) {
    QSet<QString> varying;
    for (const ExampleRow& example : examples)
        for (const auto& [call, answers] : example.calls.asKeyValueRange())
            if (answers.values().count(answers.first()) < answers.size())
                varying << call;
    QList<QMap<QString, Literal>> rows;
    for (const ExampleRow& example : examples) {
        rows << example.cells;
        for (const auto& [call, answers] : example.calls.asKeyValueRange())
            rows.last().insert(varying.contains(call) ? answers : QMap<QString, Literal>{{call, answers.first()}});
    }
    return rows;
}

} // namespace

Readings::Readings(Subject& subject, Events events) : m_subject(subject), m_sensors(subject) {
    for (const engine::EventCode& event : subject.program.events)
        m_arrivals.push_back(events == Events::None || event.name.startsWith(donePrefix) ? subject.solver.truth(false)
                                                                                         : subject.solver.anyTruth());
}

Term Readings::input(int index) {
    Term& value = m_inputs[index];
    if (!value.solver) {
        const QList<double> range = m_subject.program.declaredInput(index).range;
        value = range.isEmpty()
                    ? m_subject.anyValue(m_subject.program.inputs[index].type)
                    : m_subject.numbers.bounded(m_subject.anyNumber(range[0], range[1]), std::max(-range[0], range[1]));
    }
    return value;
}

Term Readings::sensor(int call, const Sensors::Evaluate& evaluate) {
    Asked asked{call};
    asked.answer = m_sensors.answer(call, [&](int node) {
        if (!asked.arguments.contains(node))
            asked.arguments[node] = evaluate(node);
        return asked.arguments[node];
    });
    std::vector<Asked>& earlier = m_calls[m_subject.program.code[call].index];
    if (std::ranges::none_of(earlier, [&](const Asked& one) { return one.answer.id == asked.answer.id; })) {
        // Then one column serves.
        if (!earlier.empty())
            m_subject.solver.prefer(same(asked.answer, earlier.front().answer));
        earlier.push_back(asked);
    }
    return asked.answer;
}

Term Readings::eventValue(int index) {
    Term& value = m_eventValues[index];
    if (!value.solver)
        value = m_subject.anyValue(m_subject.program.eventValues[index].type);
    return value;
}

Term Readings::draw() {
    Solver& solver = m_subject.solver;
    const Term& value = m_draws.emplace_back(solver.anyNumber());
    solver.require(solver.number(0) <= value && value < solver.number(1));
    return m_subject.numbers.bounded(value, 1);
}

Readings::Member Readings::memberOf(const Term& list, expr::Type type) {
    m_members.push_back({list, type, m_subject.solver.anyTruth(), m_subject.anyThing()});
    m_subject.solver.prefer(!m_members.back().exists);
    return m_members.back();
}

Term Readings::holders(int state, const Term& claimed) {
    Solver& solver = m_subject.solver;
    const auto sortOf = [&](int one) {
        const engine::ClaimCode& claim = m_subject.program.states[one].claim;
        return std::pair(claim.scope, m_subject.program.code[claim.value].type.base);
    };
    for (const Holders& other : m_holders)
        if (other.state == state && other.claimed.id == claimed.id)
            return other.count;
    const Term count = solver.anyCount();
    solver.prefer(same(count, solver.number(0)));
    for (const Holders& other : m_holders)
        if (sortOf(other.state) == sortOf(state))
            solver.require(implies(same(other.claimed, claimed), same(other.count, count)));
    m_holders.push_back({state, claimed, count});
    return count;
}

Term Readings::listsAgree() const {
    Term agree = m_subject.solver.truth(true);
    for (auto one = m_members.begin(); one != m_members.end(); ++one) {
        agree = agree && implies(one->exists, m_subject.solver.number(0) < one->list);
        for (auto other = m_members.begin(); other != one; ++other)
            if (other->listType == one->listType)
                agree = agree && implies(same(one->list, other->list),
                                         same(one->exists, other->exists) && same(one->value, other->value));
    }
    return agree;
}

Term Readings::fitsATable() const {
    Term agree = listsAgree() && !m_subject.solver.anyOf(m_guesses);
    for (const Term& draw : m_draws)
        agree = agree && same(draw, m_draws.front());
    QHash<QString, Term> columns;
    for (const Holders& holders : m_holders) {
        const QString heading = headingOf(holders);
        agree = agree && same(holders.count, columns.value(heading, holders.count));
        columns.insert(heading, holders.count);
    }
    return agree;
}

QString Readings::headingOf(const Holders& holders) const {
    const Program& program = m_subject.program;
    const QString& claim = program.machine.states[program.states[holders.state].id].claim;
    return "held(" + expr::print(expr::parseExpression(claim).tree) + ')';
}

Literal Readings::cellFor(const Term& term, expr::Type type) const {
    Solver& solver = m_subject.solver;
    for (const Member& member : m_members) {
        if (member.listType != type || !solver.holds(member.exists) ||
            solver.valueOf(member.list) != solver.valueOf(term))
            continue;
        const QString name = literalText(m_subject.literalFor(member.value, expr::memberTypeOf(type.base)));
        return type == expr::Base::Group ? debug::groupText({name}) : name;
    }
    return m_subject.literalFor(term, type);
}

QString Readings::byValues(int call, const Asked& asked) const {
    const Instruction& code = m_subject.program.code[call];
    QStringList arguments;
    for (int operand = code.operands.first; operand < code.operands.end(); ++operand)
        arguments << argumentText(operand, asked);
    return descriptorOf(code.word).name + (arguments.isEmpty() ? QString() : '(' + arguments.join(", ") + ')');
}

QString Readings::argumentText(int node, const Asked& asked) const {
    const Instruction& code = m_subject.program.code[node];
    if (code.op == engine::Op::Locate)
        return argumentText(code.operands.first, asked);
    if (isInnerCall(code))
        return byValues(node, asked);
    const Term& term = asked.arguments.at(node);
    const double value = m_subject.solver.valueOf(term);
    const QString text = literalText(cellFor(term, code.type));
    if (code.type == expr::Base::Number)
        return value == infinity ? "infinity" : value == -infinity ? "-infinity" : text;
    return code.type == expr::Base::Bool
               ? text
               : expr::quoted(engine::isOpaque(code.type) && text == "none" ? QString() : text);
}

ExampleRow Readings::example() const {
    const Program& program = m_subject.program;
    ExampleRow row;
    QMap<QString, Literal>& cells = row.cells;
    for (const auto& [index, value] : m_inputs)
        cells[program.inputs[index].name] = cellFor(value, program.inputs[index].type);
    for (const auto& [index, all] : m_calls)
        for (const Asked& asked : all)
            row.calls[program.calls[index]][byValues(asked.call, asked)] =
                cellFor(asked.answer, program.code[asked.call].type);
    for (const Holders& holders : m_holders)
        cells[headingOf(holders)] = m_subject.solver.valueOf(holders.count);
    QStringList events;
    for (int event = 0; event < countOf(program.events); ++event) {
        const engine::EventCode& code = program.events[event];
        if (!m_subject.solver.holds(m_arrivals[event]))
            continue;
        events << code.name;
        for (int value = code.values.first; value < code.values.end(); ++value)
            cells[code.name + '.' + program.eventValues[value].name] =
                cellFor(m_eventValues.at(value), program.eventValues[value].type);
    }
    if (!events.isEmpty())
        cells["event"] = eventCell(events);
    if (!m_draws.empty())
        cells["random"] = m_subject.solver.valueOf(m_draws.front());
    return row;
}

Witness witnessOf(const Subject& subject, const QList<ExampleRow>& examples) {
    const QList<QMap<QString, Literal>> rows = cellsOf(examples);
    Witness witness;
    QMap<QString, Literal> latest;
    for (const int input : subject.inputs) {
        witness.columns << subject.program.inputs[input].name;
        latest[witness.columns.last()] = restingValue(subject, input);
    }
    for (const auto& row : std::views::reverse(rows))
        latest.insert(row);
    for (const QString& heading : latest.keys())
        if (!witness.columns.contains(heading))
            witness.columns << heading;
    // A table needs a column, even for a machine that asks nothing.
    if (witness.columns.isEmpty())
        witness.columns << "event";
    for (const QMap<QString, Literal>& row : rows) {
        if (indexNamed(subject.program.inputs, "event") < 0)
            latest["event"] = QString();
        latest.insert(row);
        witness.rows.emplace_back();
        for (const QString& heading : std::as_const(witness.columns))
            witness.rows.last() << (isUnset(latest[heading]) ? QString() : latest[heading]);
    }
    return witness;
}

} // namespace sandtable::proof
