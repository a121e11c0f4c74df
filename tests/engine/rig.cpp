#include "rig.h"

#include "base/error.h"
#include "base/text.h"
#include "support/files.h"

namespace sandtable::test {
namespace {

using engine::Value;

engine::Compiled compileWith(const QString& keys, const QList<Machine>& others) {
    const Document document{QList{Rig::machine(keys)} + others};
    return engine::compile(document, document.machines.first());
}

std::shared_ptr<const engine::Program> programWith(const QString& keys, const QList<Machine>& others) {
    const engine::Compiled compiled = compileWith(keys, others);
    if (!compiled.runs())
        throw Error(compiled.problems.front().message);
    return compiled.program;
}

} // namespace

Machine Rig::machine(const QString& keys, const QString& name) {
    Machine machine = machineFrom(keys);
    machine.name = name;
    machine.inputs += {{"a", expr::Base::Bool},
                       {"b", expr::Base::Bool},
                       {"c", expr::Base::Bool},
                       {"n", expr::Base::Number},
                       {"crowd", expr::Base::Group}};
    machine.actions += {{"say", {{"what", expr::Base::Text}}},
                        {"show", {{"what", expr::Base::Number}}},
                        {"aim", {{"what", expr::Base::Unit}}}};
    return machine;
}

Rig::Rig(const QString& keys, const QList<Machine>& others)
    : m_program(programWith(keys, others)), m_runner(*m_program), m_memory(m_program->memorySize) {
    engine::initialise(*m_program, m_memory, [&](const engine::Datum& datum) {
        return engine::plainValue(datum.initial, *m_program->texts);
    });
}

QString Rig::think(const QString& given) {
    m_given = given.split(' ');
    m_log.clear();
    if (!engine::hasStarted(m_memory))
        m_runner.start(m_memory, *this, m_now, watcher);
    for (const QString& word : m_given)
        if (const int event = m_program->eventNamed(word.mid(1)); word.startsWith('!') && event != engine::none)
            engine::post(*m_program, m_memory, event);
    m_runner.think(m_memory, *this, m_now, watcher);
    m_now += 100;
    m_log << ">";
    for (const int state : engine::activeLeaves(*m_program, m_memory))
        m_log << m_program->nameOf(state);
    return m_log.join(' ');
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
    const double number = m_given.filter(datum.name + '=').value(0).section('=', 1).toDouble();
    return datum.type == expr::Base::Number ? Value::ofNumber(number) : Value::ofIndex(static_cast<int>(number));
}

Value Rig::sense(const engine::Instruction& /*call*/, engine::Arguments arguments) {
    return Value::ofNumber(arguments.empty() ? 0 : 10 * arguments[0].index());
}

Value Rig::member(Value group, int index) {
    return Value::ofIndex(QString::number(group.index()).mid(index, 1).toInt());
}

bool Rig::act(int action, engine::Arguments arguments) {
    const expr::Type type = m_program->actions[action].types.at(0);
    m_log << (type == expr::Base::Unit ? "unit" + QString::number(arguments[0].index())
                                       : literalText(engine::plainLiteral(arguments[0], type, *m_program->texts)));
    return false;
}

QString errorOf(const QString& keys, const QList<Machine>& others) {
    const engine::Compiled compiled = compileWith(keys, others);
    return compiled.runs() ? QString() : codeName(compiled.problems[0].code) + ": " + compiled.problems[0].message;
}

} // namespace sandtable::test
