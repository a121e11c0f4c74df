#include "analysis/sensors.h"

namespace sandtable::proof {

using engine::Op;

bool isInnerCall(const Instruction& argument) {
    return argument.op == Op::Sensor && engine::isOpaque(argument.type);
}

Term Sensors::answer(int call, const Evaluate& evaluate) {
    const Evaluate* outer = std::exchange(m_evaluate, &evaluate);
    Question asked;
    spellCall(call, asked);
    const Term value = remembered(asked, [&] { return fresh(call); });
    m_evaluate = outer;
    return value;
}

Term Sensors::positionFrom(const QString& words, const std::vector<Term>& values) {
    return remembered({words, values}, [&] { return m_subject.anyThing(); });
}

Sensors::Question Sensors::question(const QString& about, std::initializer_list<int> nodes) const {
    Question made{about};
    for (const int node : nodes)
        spell(node, made);
    return made;
}

void Sensors::spell(int node, Question& question) const {
    const Instruction& code = m_code[node];
    if (code.op == Op::Locate) {
        question.words += " at";
        spell(code.operands.first, question);
    } else if (isInnerCall(code)) {
        spellCall(node, question);
    } else {
        question.words += ' ' + expr::baseTypeName(code.type.base);
        question.values.push_back((*m_evaluate)(node));
    }
}

void Sensors::spellCall(int call, Question& question) const {
    question.words += ' ' + descriptorOf(m_code[call].word).name + '(';
    for (int operand = m_code[call].operands.first; operand < m_code[call].operands.end(); ++operand)
        spell(operand, question);
    question.words += ')';
}

QString Sensors::keyOf(const Question& question) {
    QString key = question.words;
    for (const Term& value : question.values)
        key += ' ' + QString::number(value.id);
    return key;
}

Term Sensors::remembered(const Question& question, const std::function<Term()>& make) {
    const QString key = keyOf(question);
    if (m_given->answers.contains(key))
        return m_given->answers[key];
    const Term made = make();
    for (const auto& [values, other] : m_given->asked[question.words]) {
        Term isSame = m_solver.truth(true);
        for (std::size_t index = 0; index < values.size(); ++index)
            isSame = isSame && same(values[index], question.values[index]);
        if (!isSame.isFalse())
            m_solver.require(implies(isSame, same(made, other)));
    }
    m_given->asked[question.words].emplace_back(question.values, made);
    return m_given->answers[key] = made;
}

Term Sensors::anyAmount() {
    return m_subject.numbers.bounded(anyDistance(), largestWhole);
}

Term Sensors::atLeast(double low, const Term& value) {
    m_solver.require(m_solver.number(low) <= value);
    return value;
}

Term Sensors::growing(const Question& family, const Term& radius, const Term& value) {
    const auto noMore = [](const Term& a, const Term& b) { return a.isTruth ? implies(a, b) : a <= b; };
    auto& members = m_given->families[keyOf(family)];
    for (const auto& [otherRadius, other] : members)
        m_solver.require(implies(radius <= otherRadius, noMore(value, other)) &&
                         implies(otherRadius <= radius, noMore(other, value)));
    members.emplace_back(radius, value);
    return value;
}

/// The cases are the sensors that are tied to others.
Term Sensors::fresh(int call) {
    const Instruction& code = m_code[call];
    const int first = code.operands.first;
    const Term zero = m_solver.number(0);
    switch (code.word) {
    case Word::Leaders: return leaders();
    case Word::Strength: return strength();
    case Word::HasFullStrength: return strength() <= leaders();
    case Word::IsWeak: return leaders() < strength();
    case Word::IsVeryWeak: return m_solver.number(3) * leaders() < strength();
    case Word::IsDead: return same(leaders(), zero);
    case Word::Range: return armyRadius(code, 0);
    case Word::EnemiesInArea: return growing(question("area", {first}), (*m_evaluate)(first + 1), m_solver.anyTruth());
    case Word::IsNear:
        return growing(question("near", {first}), armyRadius(code, 1), m_solver.anyTruth() && zero < leaders());
    case Word::Health:
    case Word::MaxHealth:
    case Word::HealthPercent: return healthOf(code, code.word);
    case Word::Count: return countOf(first);
    case Word::IsAlive: return isAlive(first);
    case Word::DistanceTo: return distanceTo(first);
    case Word::CanSee:
    case Word::CanReach:
    case Word::InRange:
        return m_solver.anyTruth() &&
               (groupBehind(first) == none ? m_solver.truth(true) : zero < countOf(groupBehind(first)));
    default: return unrelated(code);
    }
}

/// An answer of which no more is known than its descriptor says.
Term Sensors::unrelated(const Instruction& call) {
    switch (descriptorOf(call.word).answer) {
    case AnswerKind::Count: return m_solver.anyCount();
    case AnswerKind::Amount: return anyAmount();
    case AnswerKind::Distance: return atLeast(0, m_subject.anyValue(call.type));
    case AnswerKind::Any:
    case AnswerKind::Circle: break;
    }
    return m_subject.anyValue(call.type);
}

Term Sensors::leaders() {
    return remembered({"leaders"}, [&] { return m_solver.anyCount(); });
}

Term Sensors::strength() {
    return remembered({"strength"}, [&] { return atLeast(m_subject.hasStrength ? 1 : 0, m_solver.anyCount()); });
}

/// An argument that is the army's range if it is left out.
Term Sensors::armyRadius(const Instruction& call, int argument) {
    if (argument < call.operands.count)
        return (*m_evaluate)(call.operands.first + argument);
    return remembered({"range"}, [&] { return m_subject.anyValue(expr::Base::Number); });
}

Term Sensors::healthOf(const Instruction& call, Word word) {
    const bool isOwn = call.operands.count == 0 || isCall(call.operands.first, Word::Me);
    const auto about = [&](const char* name) { return isOwn ? question(name) : question(name, {call.operands.first}); };
    const bool isNew = !m_given->answers.contains(keyOf(about("health")));
    const auto amount = [&](const char* name) { return remembered(about(name), [&] { return anyAmount(); }); };
    const Term health = amount("health");
    const Term most = amount("most");
    const Term percent = amount("percent");
    if (isNew) {
        const Term zero = m_solver.number(0);
        const Term full = m_solver.number(100);
        m_solver.require(health <= most && percent <= full && same(zero < health, zero < percent) &&
                         implies(zero < health, same(health < most, percent < full)));
        m_solver.require(isOwn ? zero < most : same(zero < health, isAlive(call.operands.first)));
    }
    return word == Word::Health ? health : word == Word::MaxHealth ? most : percent;
}

Term Sensors::countOf(int group) {
    return remembered(question("count", {group}), [&] {
        const Instruction& code = m_code[group];
        const int first = code.operands.first;
        const Term count = m_solver.anyCount();
        if (isCircle(group)) {
            const Term radius =
                code.operands.count > 0 ? (*m_evaluate)(first) : remembered({"sight"}, [&] { return anyAmount(); });
            m_solver.require(same(m_solver.number(0) < count, closest(code.word) <= radius));
            growing({descriptorOf(code.word).name}, radius, count);
        } else if (isNarrowed(group)) {
            m_solver.require(count <= countOf(first));
            if (code.word == Word::Within)
                growing(question("within", {first, first + 1}), (*m_evaluate)(first + 2), count);
        }
        return count;
    });
}

/// With nobody there, it is further than any radius, even an infinite one.
Term Sensors::closest(Word circle) {
    return remembered({"closest " + descriptorOf(circle).name}, [&] { return anyDistance(); });
}

Term Sensors::distanceTo(int position) {
    const int group = groupBehind(position);
    if (group == none)
        return select(isMissing(position), m_solver.number(infinity), anyDistance());
    const Term nearest = distanceToNearest(group);
    return isCall(m_code[position].operands.first, Word::Nearest) ? nearest : nearest + anyAmount();
}

Term Sensors::distanceToNearest(int group) {
    return remembered(question("nearest", {group}), [&] {
        const Instruction& code = m_code[group];
        const Term hasMembers = m_solver.number(0) < countOf(group);
        const Term distance = isCircle(group)     ? closest(code.word)
                              : isNarrowed(group) ? distanceToNearest(code.operands.first) + anyAmount()
                                                  : anyDistance();
        return select(hasMembers, distance, m_solver.number(infinity));
    });
}

Term Sensors::isAlive(int unit) {
    return remembered(question("alive", {unit}), [&] {
        if (isCall(unit, Word::ClosestEnemy))
            return growing({"closest enemy"}, armyRadius(m_code[unit], 0), m_solver.anyTruth());
        if (isCall(unit, Word::Me))
            return m_solver.number(0) < healthOf(m_code[unit], Word::Health);
        const int group = groupBehind(unit);
        return group == none ? m_solver.anyTruth() && !isMissing(unit) : m_solver.number(0) < countOf(group);
    });
}

Term Sensors::isMissing(int thing) const {
    if (m_code[thing].op == Op::Locate)
        return isMissing(m_code[thing].operands.first);
    return isInnerCall(m_code[thing]) ? m_solver.truth(false) : same((*m_evaluate)(thing), m_solver.number(0));
}

int Sensors::groupBehind(int node) const {
    if (m_code[node].op == Op::Locate)
        return groupBehind(m_code[node].operands.first);
    const bool picks = m_code[node].op == Op::Sensor && descriptorOf(m_code[node].word).overGroup == OverGroup::Least;
    return picks ? m_code[node].operands.first : none;
}

bool Sensors::isCircle(int group) const {
    return m_code[group].op == Op::Sensor && descriptorOf(m_code[group].word).answer == AnswerKind::Circle;
}

bool Sensors::isNarrowed(int group) const {
    const Instruction& code = m_code[group];
    return code.op == Op::Sensor && code.operands.count > 0 && m_code[code.operands.first].type == expr::Base::Group;
}

bool Sensors::isCall(int node, Word word) const {
    return m_code[node].op == Op::Sensor && m_code[node].word == word;
}

} // namespace sandtable::proof
