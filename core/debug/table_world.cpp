#include "debug/table_world.h"

#include "base/lists.h"
#include "debug/call_headings.h"
#include "debug/group_cells.h"

#include <numeric>

namespace sandtable::debug {

using engine::Arguments;
using engine::Value;

Value TableWorld::valueOf(const Literal& literal, expr::Type type) {
    if (!engine::isOpaque(type))
        return engine::plainValue(literal, *m_program.texts);
    if (type != expr::Base::Group)
        return thing(literal);
    Members members;
    for (const QString& name : membersIn(literalText(literal)))
        members.push_back(thing(name));
    return groupOf(members);
}

Literal TableWorld::literalOf(Value value, expr::Type type) const {
    if (!engine::isOpaque(type))
        return engine::plainLiteral(value, type, *m_program.texts);
    if (type != expr::Base::Group)
        return m_things[value.index()];
    QStringList names;
    for (const Value member : m_groups[value.index()])
        names << literalText(m_things[member.index()]);
    return names.isEmpty() ? Literal() : groupText(names);
}

Value TableWorld::thing(const Literal& literal) {
    if (isUnset(literal))
        return {};
    int& number = m_thingNumbers[{literal.index(), literalText(literal)}];
    if (number == 0) {
        number = countOf(m_things);
        m_things << literal;
    }
    return Value::ofIndex(number);
}

Value TableWorld::groupOf(const Members& members) {
    QList<int> key;
    std::ranges::transform(members, std::back_inserter(key), &Value::index);
    if (!m_groupNumbers.contains(key)) {
        m_groupNumbers.insert(key, countOf(m_groups));
        m_groups.push_back(members);
    }
    return Value::ofIndex(m_groupNumbers[key]);
}

Value TableWorld::member(Value group, int index) const {
    const Members& members = m_groups[group.index()];
    return index < countOf(members) ? members[index] : Value();
}

void TableWorld::take(const InputRow::Setting& setting) {
    if (setting.target == InputRow::Target::Sensor) {
        m_bySensor[setting.index] = setting.value;
    } else if (setting.index == engine::none) {
        m_byValues[setting.key] = setting.value;
    } else {
        m_written[setting.index] = setting.value;
        if (!setting.key.isEmpty())
            m_byWrittenValues[setting.key] = setting.value;
    }
}

Value TableWorld::sense(const engine::Instruction& call, Arguments arguments) {
    const std::optional<Literal> answer = answerTo(call, arguments);
    if (!answer && (call.word == Word::Count || sensorOfMembers(call.word)))
        return senseGroup(call.word, arguments);
    return valueOf(answer.value_or(Literal()), call.type);
}

std::optional<Literal> TableWorld::answerTo(const engine::Instruction& call, Arguments arguments) {
    QStringList values;
    QStringList callsOrValues;
    for (const engine::Instruction& argument : m_program.codeIn(call.operands)) {
        values << argumentKey(literalOf(arguments[values.size()], argument.type));
        const engine::Instruction* nested = nestedCall(m_program, argument);
        // A call without arguments is made once in a think, wherever it stands first.
        callsOrValues << (nested ? m_lastKeys.value(nested, callKey(nested->word, {})) : values.last());
    }
    const QString key = m_lastKeys[&call] = callKey(call.word, callsOrValues);
    return m_written[call.index] ? m_written[call.index] : answerTo(call.word, {key, callKey(call.word, values)});
}

std::optional<Literal> TableWorld::answerTo(Word sensor, const QStringList& keys) const {
    for (const QString& key : keys)
        if (m_byValues.contains(key))
            return m_byValues[key];
    if (m_bySensor.contains(static_cast<int>(sensor)))
        return m_bySensor[static_cast<int>(sensor)];
    for (const QString& key : keys)
        if (m_byWrittenValues.contains(key))
            return m_byWrittenValues[key];
    return std::nullopt;
}

/// What the word about a group looks at in one member. True is 1.
double TableWorld::measure(Word word, Value member, Arguments arguments) const {
    const Word sensor = *sensorOfMembers(word);
    QStringList values{argumentKey(m_things[member.index()])};
    if (sensor == Word::DistanceBetween)
        values << argumentKey(m_things[arguments[1].index()]);
    const Literal answer = answerTo(sensor, {callKey(sensor, values)}).value_or(Literal());
    const auto* number = std::get_if<double>(&answer);
    return number ? *number : answer == Literal(true) ? 1 : 0;
}

Value TableWorld::senseGroup(Word word, Arguments arguments) {
    Members members = m_groups[arguments[0].index()];
    const auto measured = [&](Value member) { return measure(word, member, arguments); };
    const auto keeping = [&](const auto& isKept) {
        std::erase_if(members, [&](Value member) { return !isKept(measured(member)); });
        return groupOf(members);
    };
    switch (word) {
    case Word::Count: return Value::ofNumber(countOf(members));
    case Word::Nearest:
    case Word::NearestTo:
    case Word::Weakest: return members.empty() ? Value() : std::ranges::min(members, {}, measured);
    case Word::Within: return keeping([&](double distance) { return distance <= arguments[2].number(); });
    case Word::Below: return keeping([&](double percent) { return percent < arguments[1].number(); });
    case Word::AboveLevel: return keeping([&](double level) { return level > arguments[1].number(); });
    case Word::Heroes:
    case Word::Visible: return keeping([](double truth) { return truth != 0; });
    default:
        return Value::ofNumber(std::accumulate(members.begin(), members.end(), 0.0,
                                               [&](double sum, Value member) { return sum + measured(member); }));
    }
}

} // namespace sandtable::debug
