#include "analysis/needs.h"

namespace sandtable::proof {

Needs::Needs(const Term& truth, std::size_t mostParts) : m_terms(truth.solver->terms()) {
    add(truth.id, true);
    for (std::size_t taken = 0; !m_clash && taken < std::min(m_needs.size(), mostParts);) {
        // A long chain of needs must not keep the choices near the top from being settled.
        for (const std::size_t end = 2 * taken + 16; taken < std::min(m_needs.size(), end); ++taken)
            addPartsOf(m_needs[taken]);
        std::erase_if(m_choices, [this](Need choice) { return m_clash || settle(choice); });
    }
}

void Needs::add(int term, bool value) {
    if (m_terms[term].code == Code::Not)
        return add(m_terms[term].a, !value);
    m_clash = m_clash || mustBe(term, !value, 0);
    if (m_values.contains(term))
        return;
    m_values.insert(term, value);
    m_needs.push_back({term, value});
    if (const auto asked = spanFor(m_terms[term], value)) {
        Span& span = m_spans[asked->first];
        span = span.within(asked->second);
    }
}

void Needs::addPartsOf(Need need) {
    const Message& made = m_terms[need.term];
    if (made.code == (need.value ? Code::And : Code::Or)) {
        add(made.b, need.value);
        add(made.a, need.value);
    } else if (made.code == Code::And || made.code == Code::Or) {
        m_choices.push_back(need);
    }
}

/// Either operand would do. Gives whether only one is left.
bool Needs::settle(Need choice) {
    const Message& made = m_terms[choice.term];
    const bool firstFails = mustBe(made.a, !choice.value, deepest);
    const bool secondFails = mustBe(made.b, !choice.value, deepest);
    m_clash = firstFails && secondFails;
    if (firstFails || secondFails)
        add(firstFails ? made.b : made.a, choice.value);
    return firstFails || secondFails;
}

/// For a comparison with a constant: the other term, and where that lies if the comparison has this value.
std::optional<std::pair<int, Needs::Span>> Needs::spanFor(const Message& made, bool value) const {
    if (made.code != Code::AtMost && (made.code != Code::Equal || !value))
        return std::nullopt;
    const bool isLimitFirst = m_terms[made.a].code == Code::Number;
    const Message& limit = m_terms[isLimitFirst ? made.a : made.b];
    if (limit.code != Code::Number)
        return std::nullopt;
    Span span;
    if (made.code == Code::Equal || isLimitFirst == value)
        span.low = {limit.number, value ? 0 : 1};
    if (made.code == Code::Equal || isLimitFirst != value)
        span.high = {limit.number, value ? 0 : -1};
    return std::pair(isLimitFirst ? made.b : made.a, span);
}

bool Needs::mustBe(int term, bool value, int depth) const {
    const Message& made = m_terms[term];
    if (made.code == Code::Truth)
        return (made.number != 0) == value;
    if (made.code == Code::Not)
        return mustBe(made.a, !value, depth);
    if (const auto found = m_values.constFind(term); found != m_values.cend())
        return *found == value;
    if (const auto otherwise = spanFor(made, !value))
        return m_spans.value(otherwise->first).within(otherwise->second).isEmpty();
    if (depth == 0 || (made.code != Code::And && made.code != Code::Or))
        return false;
    return (made.code == Code::And) == value ? mustBe(made.b, value, depth - 1) && mustBe(made.a, value, depth - 1)
                                             : mustBe(made.b, value, depth - 1) || mustBe(made.a, value, depth - 1);
}

} // namespace sandtable::proof
