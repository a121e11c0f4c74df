#include "debug/dry_run/transcriber.h"

#include "compiler/logic_hash.h"
#include "compiler/slot_names.h"

#include "model/keywords.h"
#include <QJsonDocument>
#include <QJsonObject>

namespace sandtable::debug {
namespace {

QJsonValue tokenOf(const Literal& literal) {
    if (const auto* truth = std::get_if<bool>(&literal))
        return *truth;
    if (const auto* number = std::get_if<double>(&literal))
        return std::isfinite(*number) ? QJsonValue(*number)
               : std::isnan(*number)  ? "NaN"
               : *number > 0          ? "Infinity"
                                      : "-Infinity";
    return isUnset(literal) ? QJsonValue() : literalText(literal);
}

} // namespace

using engine::Value;
using expr::Base;
using logs::Kind;

void Transcriber::addValue(Value value, expr::Type type) {
    if (expr::isList(type.base)) {
        for (int index = 0; m_world.member(value, index) != Value(); ++index)
            addValue(m_world.member(value, index), expr::memberTypeOf(type.base));
        m_entries << QJsonValue();
    } else if (type == engine::stateType) {
        m_entries << (value.index() == engine::none ? QString() : m_program.nameOf(value.index()));
    } else if (const std::optional<QPointF> place =
                   type == Base::Position ? m_world.coordinatesOf(value) : std::nullopt) {
        m_entries << tokenOf(place->x()) << tokenOf(place->y());
    } else {
        m_entries << tokenOf(m_world.literalOf(value, type));
        if (type == Base::Position)
            m_entries << QJsonValue();
    }
}

void Transcriber::add(Kind kind, const QString& name, const Values& values) {
    QString letters;
    for (const auto& [value, type] : values)
        letters += logs::letterOf(type);
    const QString word = logs::wordText(kind, letters, name);
    if (!m_words.contains(word))
        m_words << word;
    m_entries << m_words.indexOf(word);
    for (const auto& [value, type] : values)
        addValue(value, type);
}

/// A table takes a name on the map for the thing itself, where a game would be asked.
void Transcriber::snapshot(engine::ConstMemory memory, Milliseconds time) {
    const std::vector<engine::SlotName> names = engine::namesOfSlots(m_program);
    for (int index = 0; index < countOf(names); ++index)
        if (const engine::Slot& slot = m_program.layout[index]; m_program.datumOf(slot) && engine::isOpaque(slot.type))
            add(Kind::Memory, names[index].key, {{memory[index], slot.type}});
    m_memory = std::exchange(m_entries, {});
    m_start = time;
}

void Transcriber::send(int event, engine::Arguments values) {
    Values typed;
    for (const Value value : values)
        typed.emplace_back(value, m_program.eventValues[m_program.events[event].values.first + typed.size()].type);
    add(Kind::Send, m_program.events[event].name, typed);
}

void Transcriber::beginThink() {
    m_entries << -1;
}

/// A table knows its inputs whether or not they are asked for.
void Transcriber::endThink(Milliseconds time) {
    for (int index = 0; index < countOf(m_program.inputs); ++index)
        input(index);
    m_changes.take([this](int from, int to) {
        add(Kind::Change, {}, {{Value::ofIndex(from), engine::stateType}, {Value::ofIndex(to), engine::stateType}});
    });
    const QJsonArray line{m_program.machine.name, static_cast<double>(time), std::exchange(m_entries, {})};
    m_thinks += QJsonDocument(line).toJson(QJsonDocument::Compact) + '\n';
}

QByteArray Transcriber::log() const {
    const QJsonObject first{{"sandlog", logs::formatVersion},
                            {"snapshot", "start"},
                            {"agent", m_program.machine.name},
                            {"time", static_cast<double>(m_start)},
                            {"since", 0},
                            {"hash", engine::LogicHash(m_program).ofMachine()},
                            {"machine", m_program.machine.name},
                            {"words", QJsonArray::fromStringList(m_words)},
                            {"memory", m_memory}};
    return QJsonDocument(first).toJson(QJsonDocument::Compact) + '\n' + m_thinks;
}

Transcriber::Values Transcriber::argumentsOf(const engine::Instruction& call, engine::Arguments arguments) const {
    Values typed;
    for (const engine::Instruction& operand : m_program.codeIn(call.operands))
        typed.emplace_back(arguments[typed.size()], operand.type);
    return typed;
}

engine::Answer Transcriber::input(int index) {
    const Value answer = *m_table.input(index);
    add(Kind::Input, m_program.inputs[index].name, {{answer, m_program.inputs[index].type}});
    return answer;
}

Value Transcriber::sense(const engine::Instruction& call, engine::Arguments arguments) {
    Values values = argumentsOf(call, arguments);
    values.emplace_back(m_table.sense(call, arguments), call.type);
    add(Kind::Sensor, descriptorOf(call.word).name, values);
    return values.back().first;
}

Value Transcriber::shared(int variable) {
    const Value answer = m_table.shared(variable);
    add(Kind::Shared, m_program.variables[variable].name, {{answer, m_program.variables[variable].type}});
    return answer;
}

double Transcriber::holders(int state, Value claimed) {
    const engine::ClaimCode& claim = m_program.states[state].claim;
    const double count = m_table.holders(state, claimed);
    add(Kind::Holders, keywordFor(claim.scope),
        {{claimed, m_program.code[claim.value].type}, {Value::ofNumber(count), Base::Number}});
    return count;
}

double Transcriber::random() {
    const double drawn = m_table.random();
    add(Kind::Random, {}, {{Value::ofNumber(drawn), Base::Number}});
    return drawn;
}

bool Transcriber::act(int action, engine::Arguments arguments) {
    Values typed;
    for (const expr::Type type : m_program.actions[action].types)
        typed.emplace_back(arguments[typed.size()], type);
    add(Kind::Action, m_program.declaredAction(action).name, typed);
    return false;
}

void Transcriber::order(const engine::Instruction& call, engine::Arguments arguments) {
    add(Kind::Order, descriptorOf(call.word).name, argumentsOf(call, arguments));
}

void Transcriber::share(int variable, Value value) {
    m_table.share(variable, value);
    add(Kind::Share, m_program.variables[variable].name, {{value, m_program.variables[variable].type}});
}

void Transcriber::entered(int state) {
    if (state != 0 && m_program.isLeaf(state))
        m_changes.entered(state);
}

void Transcriber::left(int state) {
    if (m_program.isLeaf(state))
        m_changes.left(state);
}

} // namespace sandtable::debug
