#include "rig.h"

#include "base/error.h"
#include "base/text.h"
#include "support/files.h"

namespace sandtable::test {
namespace {

using engine::Value;

Document documentWith(const QString& keys, const QList<Machine>& others) {
    return {QList{Rig::machine(keys)} + others};
}

std::shared_ptr<const engine::Program> programOf(const Document& document) {
    const engine::Compiled compiled = engine::compile(document, document.machines.first());
    if (!compiled.runs())
        throw Error(compiled.problems.front().message);
    return compiled.program;
}

} // namespace

Machine Rig::machine(const QString& keys, const QString& name) {
    Machine machine = machineFrom(keys);
    machine.name = name;
    machine.inputs += {{"a", expr::Base::Bool},   {"b", expr::Base::Bool},      {"c", expr::Base::Bool},
                       {"n", expr::Base::Number}, {"crowd", expr::Base::Group}, {"posts", expr::Base::Spots}};
    machine.actions += {{"say", {{"what", expr::Base::Text}}},
                        {"show", {{"what", expr::Base::Number}}},
                        {"aim", {{"what", expr::Base::Unit}}},
                        {"walk", {{"to", expr::Base::Position}}},
                        {"work"}};
    return machine;
}

Rig::Rig(const QString& keys, const QList<Machine>& others) : Rig(documentWith(keys, others)) {}

Rig::Rig(const Document& document)
    : m_program(programOf(document)), m_runner(*m_program), m_memory(m_program->memorySize) {
    engine::initialise(*m_program, m_memory, [&](const engine::Datum& datum) {
        return engine::plainValue(datum.initial, *m_program->texts);
    });
}

QString Rig::think(const QString& given) {
    m_given = given.split(' ');
    if (!engine::hasStarted(m_memory))
        m_runner.start(m_memory, *this, m_now, watcher);
    for (const QString& word : m_given) {
        if (word.startsWith('!'))
            post(word.mid(1));
        else if (word.startsWith('@'))
            m_now = toMilliseconds(word.mid(1).toDouble());
    }
    m_runner.think(m_memory, *this, m_now, watcher);
    m_now += 100;
    return account();
}

QString Rig::carryOverTo(Rig& next, const QString& given) {
    next.m_given = given.split(' ');
    next.m_now = m_now;
    next.m_positions = m_positions;
    for (std::size_t slot = 0; slot < m_program->layout.size(); ++slot)
        if (const engine::SlotKind kind = m_program->layout[slot].kind;
            kind != engine::SlotKind::Child && kind != engine::SlotKind::Parameter)
            next.m_memory.at(slot) = m_memory[slot];
    next.m_runner.carryOver(next.m_memory, next, m_now, engine::activeLeaves(*m_program, m_memory));
    return next.account();
}

bool Rig::post(const QString& event) {
    const int index = m_program->eventNamed(event.section(':', 0, 0));
    const std::vector values(event.count(':'), Value::ofNumber(event.section(':', 1).toDouble()));
    return index != engine::none && engine::post(*m_program, m_memory, index, values);
}

QString Rig::account() {
    m_log << ">";
    for (const int state : engine::activeLeaves(*m_program, m_memory))
        m_log << m_program->nameOf(state);
    return std::exchange(m_log, {}).join(' ');
}

QString Rig::thinks(const QStringList& rows) {
    QStringList results;
    for (const QString& row : rows)
        results << think(row);
    return results.join(" | ");
}

engine::Answer Rig::input(int index) {
    ++asks;
    const engine::Datum& datum = m_program->inputs[index];
    if (datum.type == expr::Base::Bool)
        return Value::ofTruth(m_given.contains(datum.name));
    const QString given = givenFor(datum.name);
    if (datum.statusOf != engine::none)
        return engine::plainValue(given.isEmpty() ? datum.initial : given, *m_program->texts);
    const double number = given.toDouble();
    return datum.type == expr::Base::Number ? Value::ofNumber(number) : Value::ofIndex(static_cast<int>(number));
}

Value Rig::sense(const engine::Instruction& /*call*/, engine::Arguments arguments) {
    return Value::ofNumber(arguments.empty() ? 0 : 10 * arguments[0].index());
}

Value Rig::member(Value group, int index) {
    if (const QString only = givenFor("member"); !only.isEmpty())
        return Value::ofIndex(index == 0 ? only.toInt() : 0);
    return Value::ofIndex(QString::number(group.index()).mid(index, 1).toInt());
}

Value Rig::spot(Value spots, int index) {
    const int x = member(spots, index).index();
    return x == 0 ? Value() : positionAt(QPointF(x, 0));
}

Value Rig::positionAt(QPointF coordinates) {
    if (m_positions.indexOf(coordinates, 1) < 0)
        m_positions << coordinates;
    return Value::ofIndex(m_positions.indexOf(coordinates, 1));
}

double Rig::holders(int state, Value claimed) {
    const QString value = spellClaim(state, claimed);
    const bool countsAll = m_program->states[state].claim.scope == ClaimScope::World;
    return givenFor("held:" + value).toDouble() + (countsAll ? givenFor("world:" + value).toDouble() : 0);
}

bool Rig::act(int action, engine::Arguments arguments) {
    m_log << (arguments.empty() ? m_program->declaredAction(action).name
                                : spell(arguments[0], m_program->actions[action].types.at(0)));
    return false;
}

QString Rig::givenFor(const QString& name) const {
    return m_given.filter(name + '=').value(0).section('=', 1);
}

QString Rig::spell(Value value, expr::Type type) const {
    if (type == expr::Base::Unit)
        return "unit" + QString::number(value.index());
    if (type != expr::Base::Position)
        return literalText(engine::plainLiteral(value, type, *m_program->texts));
    const QPointF at = m_positions[value.index()];
    return value == Value() ? "nowhere" : QString("(%1,%2)").arg(at.x() + 0.0).arg(at.y() + 0.0);
}

QString Rig::spellClaim(int state, Value claimed) const {
    return spell(claimed, m_program->code[m_program->states[state].claim.value].type);
}

QString errorOf(const QString& keys, const QList<Machine>& others) {
    return errorOf(documentWith(keys, others));
}

QString errorOf(const Document& document) {
    const engine::Compiled compiled = engine::compile(document, document.machines.first());
    return compiled.runs() ? QString() : codeName(compiled.problems[0].code) + ": " + compiled.problems[0].message;
}

} // namespace sandtable::test
