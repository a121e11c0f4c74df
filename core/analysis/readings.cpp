#include "analysis/readings.h"

#include "base/lists.h"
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
    const QList<double> range = subject.program.machine.inputs[input].range;
    const Literal& initial = subject.program.inputs[input].initial;
    return range.isEmpty() ? initial : std::clamp(std::get<double>(initial), range[0], range[1]);
}

} // namespace

Readings::Readings(Subject& subject, Events events) : m_subject(subject), m_sensors(subject) {
    for (const engine::EventCode& event : subject.program.events)
        m_arrivals.push_back(events == Events::None || event.name.startsWith(donePrefix) ? subject.solver.truth(false)
                                                                                         : subject.solver.anyTruth());
}

Term Readings::input(int index) {
    Term& value = m_inputs[index];
    if (!value.ast) {
        Solver& solver = m_subject.solver;
        value = m_subject.anyValue(m_subject.program.inputs[index].type);
        if (const QList<double>& range = m_subject.program.machine.inputs[index].range; !range.isEmpty())
            solver.require(solver.number(range[0]) <= value && value <= solver.number(range[1]));
    }
    return value;
}

Term Readings::sensor(int call, const Sensors::Evaluate& evaluate) {
    return m_calls[call] = m_sensors.answer(call, evaluate);
}

Term Readings::eventValue(int index) {
    Term& value = m_eventValues[index];
    if (!value.ast)
        value = m_subject.anyValue(m_subject.program.eventValues[index].type);
    return value;
}

Term Readings::draw() {
    Solver& solver = m_subject.solver;
    const Term& value = m_draws.emplace_back(solver.anyNumber());
    solver.require(solver.number(0) <= value && value < solver.number(1));
    return value;
}

Term Readings::offersMember() {
    return m_members.emplace_back(m_subject.solver.anyTruth());
}

Term Readings::fitsATable() const {
    Term agree = !m_subject.solver.anyOf(m_members);
    for (const Term& draw : m_draws)
        agree = agree && same(draw, m_draws.front());
    return agree;
}

QMap<QString, Literal> Readings::example() const {
    const Program& program = m_subject.program;
    QMap<QString, Literal> cells;
    for (const auto& [index, value] : m_inputs)
        cells[program.inputs[index].name] = m_subject.literalFor(value, program.inputs[index].type);
    for (const auto& [call, value] : m_calls)
        cells[program.calls[program.code[call].index]] = m_subject.literalFor(value, program.code[call].type);
    QStringList events;
    for (int event = 0; event < countOf(program.events); ++event) {
        const engine::EventCode& code = program.events[event];
        if (!m_subject.solver.holds(m_arrivals[event]))
            continue;
        events << code.name;
        for (int value = code.values.first; value < code.values.end(); ++value)
            cells[code.name + '.' + program.eventValues[value].name] =
                m_subject.literalFor(m_eventValues.at(value), program.eventValues[value].type);
    }
    if (!events.isEmpty())
        cells["event"] = eventCell(events);
    if (!m_draws.empty())
        cells["random"] = m_subject.solver.valueOf(m_draws.front());
    return cells;
}

Witness witnessOf(const Subject& subject, const QList<QMap<QString, Literal>>& rows) {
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
