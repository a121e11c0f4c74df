#include "analysis/readings.h"

#include "base/lists.h"
#include "compiler/slot_names.h"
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

Literal restingValue(const Program& program, int input) {
    const QList<double> range = program.declaredInput(input).range;
    const Literal& initial = program.inputs[input].initial;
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
        if (!example.events.isEmpty())
            rows.last()["event"] = eventCell(example.events);
        for (const auto& [call, answers] : example.calls.asKeyValueRange())
            rows.last().insert(varying.contains(call) ? answers : QMap<QString, Literal>{{call, answers.first()}});
    }
    return rows;
}

/// The position that an event's value has in another version, or none.
int sameEventValue(const Program& program, int value, const Program& other) {
    const engine::EventCode* event = findNamed(other.events, program.events[engine::eventOfValue(program, value)].name);
    for (int index = event ? event->values.first : 0; event && index < event->values.end(); ++index)
        if (other.eventValues[index].name == program.eventValues[value].name)
            return index;
    return none;
}

} // namespace

Readings::Readings(Subject& subject, Readings& twin)
    : m_subject(subject), m_twin(&twin), m_told(twin.m_told), m_sensors(subject, &twin.m_sensors) {
    for (const engine::EventCode& event : subject.program.events) {
        const int twins = indexNamed(twin.m_subject.program.events, event.name);
        m_arrivals.push_back(twins >= 0                          ? twin.arrives(twins)
                             : event.name.startsWith(donePrefix) ? subject.solver.truth(false)
                                                                 : subject.solver.anyTruth());
    }
}

Readings::Readings(Subject& subject, Events events, Lists lists)
    : m_subject(subject), m_told(std::make_shared<Told>(Told{lists})), m_sensors(subject) {
    for (const engine::EventCode& event : subject.program.events)
        m_arrivals.push_back(events == Events::None || event.name.startsWith(donePrefix) ? subject.solver.truth(false)
                                                                                         : subject.solver.anyTruth());
}

Term Readings::input(int index) {
    Term& value = m_inputs[index];
    if (!value.solver && m_twin)
        if (const int twins = indexNamed(m_twin->m_subject.program.inputs, m_subject.program.inputs[index].name);
            twins >= 0)
            value = m_twin->input(twins);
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
    if (value.solver)
        return value;
    const int twins = m_twin ? sameEventValue(m_subject.program, index, m_twin->m_subject.program) : none;
    return value = twins == none ? m_subject.anyValue(m_subject.program.eventValues[index].type)
                                 : m_twin->eventValue(twins);
}

Term Readings::draw() {
    Solver& solver = m_subject.solver;
    if (m_drawn == m_told->draws.size()) {
        const Term& value = m_told->draws.emplace_back(solver.anyNumber());
        solver.require(solver.number(0) <= value && value < solver.number(1));
    }
    return m_subject.numbers.bounded(m_told->draws[m_drawn++], 1);
}

std::vector<Readings::Member> Readings::membersOf(const Term& list, expr::Type type) {
    Solver& solver = m_subject.solver;
    const bool isListed = m_told->lists == Lists::UpToTwo;
    std::vector<Member> members;
    std::ranges::copy_if(m_told->members, std::back_inserter(members),
                         [&](const Member& one) { return isListed && one.list.id == list.id && one.listType == type; });
    for (int position = countOf(members); position < (isListed ? 2 : 1); ++position) {
        const Member member{list, type, solver.anyTruth(),
                            m_subject.keptApart(m_subject.anyThing(), expr::memberTypeOf(type.base)), position};
        solver.prefer(!member.exists);
        if (position > 0)
            solver.require(implies(member.exists, members[0].exists) && !same(member.value, members[0].value));
        members.push_back(m_told->members.emplace_back(member));
    }
    return members;
}

Term Readings::positionFrom(const QString& words, const std::vector<Term>& values) {
    return m_subject.hasTwin() ? m_sensors.positionFrom(words, values) : m_subject.anyThing();
}

Term Readings::holders(int state, const Term& claimed) {
    Solver& solver = m_subject.solver;
    const Program* own = &m_subject.program;
    const auto sortOf = [](const Program* program, int one) {
        const engine::ClaimCode& claim = program->states[one].claim;
        return std::pair(claim.scope, program->code[claim.value].type.base);
    };
    for (const Holders& other : m_told->holders)
        if (other.program == own && other.state == state && other.claimed.id == claimed.id)
            return other.count;
    const Term count = solver.anyCount();
    solver.prefer(same(count, solver.number(0)));
    for (const Holders& other : m_told->holders)
        if (sortOf(other.program, other.state) == sortOf(own, state))
            solver.require(implies(same(other.claimed, claimed), same(other.count, count)));
    m_told->holders.push_back({own, state, claimed, count});
    return count;
}

Term Readings::listsAgree() const {
    Term agree = m_subject.solver.truth(true);
    for (auto one = m_told->members.begin(); one != m_told->members.end(); ++one) {
        agree = agree && implies(one->exists, m_subject.solver.number(0) < one->list);
        for (auto other = m_told->members.begin(); other != one; ++other)
            if (other->listType == one->listType && other->position == one->position)
                agree = agree && implies(same(one->list, other->list),
                                         same(one->exists, other->exists) && same(one->value, other->value));
    }
    return agree;
}

Term Readings::fitsATable() const {
    Term agree = listsAgree() && !m_subject.solver.anyOf(m_told->guesses);
    for (const Term& draw : m_told->draws)
        agree = agree && same(draw, m_told->draws.front());
    QHash<QString, Term> columns;
    for (const Holders& holders : m_told->holders) {
        const QString heading = headingOf(holders);
        agree = agree && same(holders.count, columns.value(heading, holders.count));
        columns.insert(heading, holders.count);
    }
    return agree;
}

QString Readings::headingOf(const Holders& holders) {
    const Program& program = *holders.program;
    const QString& claim = program.machine.states[program.states[holders.state].id].claim;
    return "held(" + expr::print(expr::parseExpression(claim).tree) + ')';
}

Literal Readings::cellFor(const Term& term, expr::Type type) const {
    Solver& solver = m_subject.solver;
    QStringList names;
    for (const Member& member : m_told->members)
        if (member.listType == type && member.position == names.size() && solver.holds(member.exists) &&
            solver.valueOf(member.list) == solver.valueOf(term))
            names << literalText(m_subject.literalFor(member.value, expr::memberTypeOf(type.base)));
    if (names.isEmpty())
        return m_subject.literalFor(term, type);
    return type == expr::Base::Group ? debug::groupText(names) : names.join("; ");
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
    for (const Holders& holders : m_told->holders)
        if (holders.program == &program)
            cells[headingOf(holders)] = m_subject.solver.valueOf(holders.count);
    for (int event = 0; event < countOf(program.events); ++event) {
        const engine::EventCode& code = program.events[event];
        if (!m_subject.solver.holds(m_arrivals[event]))
            continue;
        row.events << code.name;
        for (int value = code.values.first; value < code.values.end(); ++value)
            cells[code.name + '.' + program.eventValues[value].name] =
                cellFor(m_eventValues.at(value), program.eventValues[value].type);
    }
    if (!m_told->draws.empty())
        cells["random"] = m_subject.solver.valueOf(m_told->draws.front());
    return row;
}

Witness witnessOf(const Program& program, const QList<ExampleRow>& examples) {
    const QList<QMap<QString, Literal>> rows = cellsOf(examples);
    Witness witness;
    QMap<QString, Literal> latest;
    for (int input = 0; input < countOf(program.inputs); ++input) {
        if (Subject::isProbe(program.inputs[input]))
            continue;
        witness.columns << program.inputs[input].name;
        latest[witness.columns.last()] = restingValue(program, input);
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
        if (indexNamed(program.inputs, "event") < 0)
            latest["event"] = QString();
        latest.insert(row);
        witness.rows.emplace_back();
        for (const QString& heading : std::as_const(witness.columns))
            witness.rows.last() << (isUnset(latest[heading]) ? QString() : latest[heading]);
    }
    return witness;
}

} // namespace sandtable::proof
