#include "debug/dry_run/table_world.h"

#include "base/geometry.h"
#include "base/lists.h"
#include "debug/dry_run/call_headings.h"
#include "debug/dry_run/group_cells.h"

namespace sandtable::debug {

using engine::Arguments;
using engine::Value;

namespace {

/// A text that the program does not have is kept as a thing, and is this much more than that thing.
constexpr std::uint64_t ownTexts = 1 << 30;

template <class List>
int putInFreePlace(List& items, std::vector<int>& free, const typename List::value_type& item) {
    if (free.empty()) {
        items.push_back(item);
        return countOf(items) - 1;
    }
    const int place = free.back();
    free.pop_back();
    items[place] = item;
    return place;
}

template <class Key, class List>
void sweep(QHash<Key, int>& numbers, const std::vector<bool>& isKept, List& items, std::vector<int>& free) {
    numbers.removeIf([&](typename QHash<Key, int>::iterator entry) {
        if (isKept[*entry])
            return false;
        items[*entry] = typename List::value_type();
        free.push_back(*entry);
        return true;
    });
}

} // namespace

TableWorld::TableWorld(const engine::Program& program) : m_program(program), m_written(program.calls.size()) {
    // The program gains no text after this, so none can come to have two numbers.
    for (const Enum& declared : program.enums)
        for (const QString& value : declared.values)
            program.texts->intern(value);
}

void TableWorld::forgetAllBut(std::initializer_list<std::span<const Value>> held) {
    constexpr std::size_t worthwhile = 10'000;
    if (m_added < worthwhile)
        return;
    m_added = 0;
    std::vector<bool> keepsThing(m_things.size());
    std::vector<bool> keepsGroup(m_groups.size());
    keepsGroup[0] = true;
    for (const std::span<const Value> values : held) {
        for (const Value value : values) {
            if (const std::uint64_t thing = value.bits & ~ownTexts; thing < keepsThing.size())
                keepsThing[thing] = true;
            if (value.bits >= keepsGroup.size() || keepsGroup[value.bits])
                continue;
            keepsGroup[value.bits] = true;
            for (const Value member : m_groups[value.bits])
                keepsThing[member.bits] = true;
        }
    }
    sweep(m_thingNumbers, keepsThing, m_things, m_freeThings);
    sweep(m_groupNumbers, keepsGroup, m_groups, m_freeGroups);
}

Value TableWorld::text(const QString& text) {
    const int known = m_program.texts->find(text);
    return known >= 0 ? Value::ofIndex(known) : Value{ownTexts + thing(text).bits};
}

Value TableWorld::valueOf(const Literal& literal, expr::Type type) {
    if (const auto* written = std::get_if<QString>(&literal); written && type == expr::Base::Text)
        return text(*written);
    if (!engine::isOpaque(type))
        return engine::plainValue(literal, *m_program.texts);
    if (!expr::isList(type.base))
        return thing(literal);
    Members members;
    for (const QString& name : membersIn(literalText(literal)))
        members.push_back(
            thing(type == expr::Base::Group ? name : parseLiteral(name, expr::Base::Position).value_or(name)));
    return groupOf(members);
}

Literal TableWorld::literalOf(Value value, expr::Type type) const {
    if (type == expr::Base::Text && value.bits >= ownTexts)
        return m_things[static_cast<int>(value.bits - ownTexts)];
    if (!engine::isOpaque(type))
        return engine::plainLiteral(value, type, *m_program.texts);
    if (!expr::isList(type.base))
        return m_things[value.index()];
    QStringList names;
    for (const Value member : m_groups[value.index()])
        names << literalText(m_things[member.index()]);
    return names.isEmpty() ? Literal() : groupText(names);
}

Value TableWorld::thing(const Literal& literal) {
    if (isUnset(literal))
        return {};
    // Adding 0 makes 0 of -0.
    const auto* point = std::get_if<QPointF>(&literal);
    const Literal plain = point ? *point + QPointF(0, 0) : literal;
    int& number = m_thingNumbers[{plain.index(), literalText(plain)}];
    if (number == 0) {
        number = putInFreePlace(m_things, m_freeThings, plain);
        ++m_added;
    }
    return Value::ofIndex(number);
}

Value TableWorld::groupOf(const Members& members) {
    QList<int> key;
    std::ranges::transform(members, std::back_inserter(key), &Value::index);
    if (!m_groupNumbers.contains(key)) {
        m_groupNumbers.insert(key, putInFreePlace(m_groups, m_freeGroups, members));
        m_added += members.size();
    }
    return Value::ofIndex(m_groupNumbers[key]);
}

Value TableWorld::member(Value group, int index) const {
    const Members& members = m_groups[group.index()];
    return index < countOf(members) ? members[index] : Value();
}

std::optional<QPointF> TableWorld::coordinatesOf(Value position) const {
    const auto* point = std::get_if<QPointF>(&m_things[position.index()]);
    return point ? std::optional(*point) : std::nullopt;
}

double TableWorld::holders(int state, Value claimed) const {
    const expr::Type type = m_program.code[m_program.states[state].claim.value].type;
    const auto byValue = m_heldByValue.constFind(expr::quoted(literalText(literalOf(claimed, type))));
    if (byValue != m_heldByValue.cend())
        return *byValue;
    const QString written = claimAsWritten(m_program, state);
    return m_heldAsWritten.value(written, m_heldAsWritten.value(withoutQualifiers(written)));
}

void TableWorld::take(const InputRow::Setting& setting) {
    if (setting.target == InputRow::Target::HeldAsWritten) {
        m_heldAsWritten[setting.key] = std::get<double>(setting.value);
    } else if (setting.target == InputRow::Target::HeldByValue) {
        m_heldByValue[setting.key] = std::get<double>(setting.value);
    } else if (setting.target == InputRow::Target::Sensor) {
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
    if (const std::optional<Literal> answer = answerTo(call, arguments))
        return valueOf(*answer, call.type);
    return workOut(descriptorOf(call.word), arguments).value_or(valueOf({}, call.type));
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
    if (m_written[call.index])
        return m_written[call.index];
    return answerTo(call.word, {key, callKey(call.word, values)});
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

/// True is 1.
double TableWorld::measure(Word sensor, Value member, Arguments arguments) const {
    QStringList values{argumentKey(m_things[member.index()])};
    if (sensor == Word::DistanceBetween)
        values << argumentKey(m_things[arguments[1].index()]);
    const Literal answer = answerTo(sensor, {callKey(sensor, values)}).value_or(Literal());
    const auto* number = std::get_if<double>(&answer);
    return number ? *number : answer == Literal(true) ? 1 : 0;
}

/// A sensor of a group from what the table says of the members, or one of coordinates, where that is possible.
std::optional<Value> TableWorld::workOut(const Descriptor& word, Arguments arguments) {
    if (word.word == Word::Point) {
        const QPointF point(arguments[0].number(), arguments[1].number());
        return std::isfinite(point.manhattanLength()) ? thing(point) : Value();
    }
    if (word.word == Word::DistanceBetween) {
        const std::optional<QPointF> a = coordinatesOf(arguments[0]);
        const std::optional<QPointF> b = coordinatesOf(arguments[1]);
        return a && b ? std::optional(Value::ofNumber(distance(*a, *b))) : std::nullopt;
    }
    const auto members = [&] { return m_groups[arguments[0].index()]; };
    const auto measured = [&](Value member) { return measure(*word.ofMembers, member, arguments); };
    const auto keeping = [&](const auto& isKept, double limit) {
        Members kept = members();
        std::erase_if(kept, [&](Value member) { return !isKept(measured(member), limit); });
        return groupOf(kept);
    };
    switch (word.overGroup) {
    case OverGroup::Size: return Value::ofNumber(countOf(members()));
    case OverGroup::Sum: {
        double sum = 0;
        for (const Value member : members())
            sum += measured(member);
        return Value::ofNumber(sum);
    }
    case OverGroup::Least: return members().empty() ? Value() : std::ranges::min(members(), {}, measured);
    case OverGroup::Holds: return keeping(std::not_equal_to(), 0);
    case OverGroup::AtMost: return keeping(std::less_equal(), arguments.back().number());
    case OverGroup::Under: return keeping(std::less(), arguments.back().number());
    case OverGroup::Over: return keeping(std::greater(), arguments.back().number());
    case OverGroup::None:
    case OverGroup::Opaque: break;
    }
    return std::nullopt;
}

} // namespace sandtable::debug
