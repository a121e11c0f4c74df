#include "debug/log/answers.h"

#include "base/lists.h"

namespace sandtable::logs {

using expr::Base;

bool fits(char letter, expr::Type type) {
    return letter == letterOf(type) || (letter == 'u' && type == Base::Position);
}

bool isSame(char letter, Value a, Value b) {
    if (letter == 'n')
        return a.number() == b.number() || (std::isnan(a.number()) && std::isnan(b.number()));
    return a == b || ((letter == 'g' || letter == 's') && std::ranges::equal(membersOf(a), membersOf(b)));
}

void Answers::load(const Version& version, const Heading& heading, const Step* step) {
    m_version = &version;
    m_heading = &heading;
    m_entries.clear();
    m_firstOfThink = 0;
    m_asker = nullptr;
    m_lack.reset();
    if (step)
        step->forEachEntry([this](const Entry& entry) {
            m_entries.push_back({entry});
            if (entry.term->kind == Kind::Think)
                m_firstOfThink = countOf(m_entries);
        });
    m_firstUnused = m_firstOfThink;
}

void Answers::beAfterThink(const engine::Program& asker) {
    m_asker = &asker;
    for (Known& entry : m_entries)
        entry.isUsed = true;
}

bool Answers::answers(const Entry& entry, const Question& question) {
    const Term& term = *entry.term;
    const int count = countOf(question.arguments);
    const bool hasResult = question.result != Base::Nothing;
    if (term.name != question.name || term.kind != question.kind || entry.count() != count + (hasResult ? 1 : 0))
        return false;
    for (int index = 0; index < count; ++index)
        if (!fits(term.types[index], question.typeAt(index)) ||
            !isSame(term.types[index], entry.values[index], question.arguments[index]))
            return false;
    return !hasResult || fits(term.types.back(), question.result);
}

/// An action may change the answer to a question, so a think takes them in turn, and a look sees the latest taken.
const Entry* Answers::find(const Question& question) {
    const auto latestUsed = [&]() -> const Entry* {
        for (int index = countOf(m_entries) - 1; index >= m_firstOfThink; --index)
            if (m_entries[index].isUsed && answers(m_entries[index], question))
                return &m_entries[index];
        return nullptr;
    };
    if (const Entry* used = m_lacksValue ? latestUsed() : nullptr)
        return used;
    while (m_firstUnused < countOf(m_entries) &&
           (m_entries[m_firstUnused].isUsed || !isQuestion(m_entries[m_firstUnused].term->kind)))
        ++m_firstUnused;
    for (Known& entry : std::span(m_entries).subspan(m_firstUnused))
        if (!entry.isUsed && answers(entry, question)) {
            entry.isUsed = !m_lacksValue;
            return &entry;
        }
    return question.kind == Kind::Random ? nullptr : latestUsed();
}

Value Answers::ask(const Question& question) {
    if (const Entry* entry = find(question))
        return entry->last();
    if (m_lacksValue) {
        *m_lacksValue = true;
    } else if (!m_lack) {
        m_lack = {question.kind, question.name, {question.arguments.begin(), question.arguments.end()}};
        for (int index = 0; index < countOf(question.arguments); ++index)
            m_lack->types.push_back(question.typeAt(index));
    }
    return {};
}

Value Answers::firstValue(const engine::Datum& datum) {
    const auto* name = std::get_if<QString>(&datum.initial);
    if (const auto* point = std::get_if<QPointF>(&datum.initial))
        return positionAt(*point);
    if (!name) {
        engine::Texts unused;
        return engine::plainValue(datum.initial, unused);
    }
    const Value text = m_log.things.text(*name);
    if (!engine::isOpaque(datum.type))
        return text;
    const Value word = m_log.things.text(descriptorOf(engine::lookUpWord(datum.type)).name);
    const Entry* found = find({Kind::Sensor, word, {&text, 1}, {}, Base::Text, datum.type});
    return found ? found->last() : Value();
}

engine::Answer Answers::input(int index) {
    const engine::Datum& input = asker().inputs[index];
    const Question question{.kind = Kind::Input,
                            .name = m_asker ? m_log.things.text(input.name) : m_version->inputs[index],
                            .result = input.type};
    if (m_heading->isInCrew && input.preview != engine::none && isPreviewed(question.name))
        return std::nullopt;
    return ask(question);
}

Value Answers::sense(const engine::Instruction& call, engine::Arguments arguments) {
    const engine::Program& program = asker();
    const Value name =
        m_asker ? m_log.things.text(descriptorOf(call.word).name) : m_version->nodes[&call - program.code.data()];
    return ask({Kind::Sensor, name, arguments, program.codeIn(call.operands), {}, call.type});
}

Value Answers::locate(expr::Type /*type*/, Value thing) {
    return m_heading->isInCrew ? ask({Kind::Locate, {}, {&thing, 1}, {}, Base::Unit, Base::Position}) : thing;
}

Value Answers::shared(int variable) {
    Question question{.kind = Kind::Share,
                      .name = m_version->variables[variable],
                      .result = m_version->program->variables[variable].type};
    if (const Entry* written = m_asker ? find(question) : nullptr)
        return written->last();
    question.kind = Kind::Shared;
    return ask(question);
}

Value Answers::member(Value group, int index) {
    return index < countOf(membersOf(group)) ? membersOf(group)[index] : Value();
}

QPointF Answers::coordinatesOf(Value position) {
    const Literal place = m_log.things.literalOf(position);
    return std::holds_alternative<QPointF>(place) ? std::get<QPointF>(place) : QPointF();
}

Value Answers::positionAt(QPointF coordinates) {
    const auto rounded = [this](double number) {
        constexpr double largest = std::numeric_limits<float>::max();
        return m_heading->hasFloatPositions && std::abs(number) <= largest ? static_cast<float>(number) : number;
    };
    return m_log.things.at({rounded(coordinates.x()), rounded(coordinates.y())});
}

double Answers::holders(int state, Value claimed) {
    const engine::ClaimCode& claim = m_version->program->states[state].claim;
    return ask({Kind::Holders,
                m_version->scopes[claim.scope == ClaimScope::Team ? 1 : 0],
                {&claimed, 1},
                {},
                m_version->program->code[claim.value].type,
                Base::Number})
        .number();
}

double Answers::random() {
    return ask({.kind = Kind::Random, .result = Base::Number}).number();
}

} // namespace sandtable::logs
