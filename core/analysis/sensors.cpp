#include "analysis/sensors.h"

namespace sandtable::proof {
namespace {

using engine::Op;

/// Stands for the infinite distance to a missing unit.
constexpr double infinitelyFar = 1e12;

} // namespace

Term Sensors::answer(int call, const Evaluate& evaluate) {
    const Evaluate* outer = std::exchange(m_evaluate, &evaluate);
    const Term value = remembered(keyOf(call), [&] { return fresh(call); });
    m_evaluate = outer;
    return value;
}

QString Sensors::keyOf(int node) const {
    const Instruction& code = m_code[node];
    if (code.op == Op::Locate)
        return keyOf(code.operands.first);
    if (code.op == Op::Member)
        return '#' + QString::number(Z3_get_ast_id(m_solver.context(), (*m_evaluate)(node).ast));
    if (code.op == Op::Language && (code.word == Word::Random || code.word == Word::Chance))
        return '@' + QString::number(node);
    QString key = QString("%1.%2.%3.%4.%5(")
                      .arg(static_cast<int>(code.op))
                      .arg(static_cast<int>(code.operation))
                      .arg(static_cast<int>(code.word))
                      .arg(code.op == Op::Sensor ? 0 : code.index)
                      .arg(code.constant.bits);
    for (int operand = code.operands.first; operand < code.operands.end(); ++operand)
        key += keyOf(operand) + ',';
    return key + ')';
}

Term Sensors::remembered(const QString& key, const std::function<Term()>& make) {
    if (!m_answers.contains(key)) {
        const Term made = make();
        m_answers.insert(key, made);
    }
    return m_answers[key];
}

Term Sensors::atLeast(double low, const Term& value) {
    m_solver.require(m_solver.number(low) <= value);
    return value;
}

Term Sensors::growing(const QString& family, const Term& radius, const Term& value) {
    const auto noMore = [](const Term& a, const Term& b) { return a.isTruth ? implies(a, b) : a <= b; };
    for (const auto& [otherRadius, other] : m_families[family])
        m_solver.require(implies(radius <= otherRadius, noMore(value, other)) &&
                         implies(otherRadius <= radius, noMore(other, value)));
    m_families[family].emplace_back(radius, value);
    return value;
}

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
    case Word::EnemiesInArea: return growing("area " + keyOf(first), (*m_evaluate)(first + 1), m_solver.anyTruth());
    case Word::IsNear:
        return growing("near " + keyOf(first), armyRadius(code, 1), m_solver.anyTruth() && zero < leaders());
    case Word::Health:
    case Word::MaxHealth:
    case Word::HealthPercent: return healthOf(code, code.word);
    case Word::Count: return countOf(first);
    case Word::IsAlive: return isAlive(first);
    case Word::Waypoints:
    case Word::Round:
    case Word::WaveNumber:
    case Word::WaveUnits:
    case Word::Kills:
    case Word::Leaks:
    case Word::MovesLeft:
    case Word::SkillLevel:
    case Word::TotalLevel: return m_solver.anyCount();
    case Word::Mana:
    case Word::ManaPercent:
    case Word::TotalHealth:
    case Word::TotalMana:
    case Word::DistanceBetween: return atLeast(0, m_solver.anyNumber());
    case Word::DistanceTo: {
        const int group = groupBehind(first);
        if (group == none)
            return atLeast(0, m_solver.anyNumber());
        const Term nearest = distanceToNearest(group);
        return isCall(m_code[first].operands.first, {Word::Nearest}) ? nearest
                                                                     : nearest + atLeast(0, m_solver.anyNumber());
    }
    case Word::CanSee:
    case Word::CanReach:
    case Word::InRange:
        return m_solver.anyTruth() &&
               (groupBehind(first) == none ? m_solver.truth(true) : zero < countOf(groupBehind(first)));
    default: return m_subject.anyValue(code.type);
    }
}

Term Sensors::leaders() {
    return remembered("leaders", [&] { return m_solver.anyCount(); });
}

Term Sensors::strength() {
    return remembered("strength", [&] { return atLeast(1, m_solver.anyCount()); });
}

/// An argument that is the army's range if it is left out.
Term Sensors::armyRadius(const Instruction& call, int argument) {
    if (argument < call.operands.count)
        return (*m_evaluate)(call.operands.first + argument);
    return remembered("range", [&] { return m_solver.anyNumber(); });
}

Term Sensors::healthOf(const Instruction& call, Word word) {
    const bool isOwn = call.operands.count == 0 || isCall(call.operands.first, {Word::Me});
    const QString whose = isOwn ? QString() : keyOf(call.operands.first);
    const bool isNew = !m_answers.contains("health " + whose);
    const auto amount = [&](const char* name) {
        return remembered(name + whose, [&] { return atLeast(0, m_solver.anyNumber()); });
    };
    const Term health = amount("health ");
    const Term most = amount("most ");
    const Term percent = amount("percent ");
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
    return remembered("count " + keyOf(group), [&] {
        const Instruction& code = m_code[group];
        const int first = code.operands.first;
        const Term count = m_solver.anyCount();
        if (isCircle(group)) {
            const QString& name = descriptorOf(code.word).name;
            const auto anyLength = [&] { return atLeast(0, m_solver.anyNumber()); };
            const Term radius = code.operands.count > 0 ? (*m_evaluate)(first) : remembered("sight", anyLength);
            m_solver.require(same(m_solver.number(0) < count, remembered("closest " + name, anyLength) <= radius));
            growing(name, radius, count);
        } else if (code.op == Op::Sensor && code.operands.count > 0 && m_code[first].type == expr::Base::Group) {
            // A word that makes a group of a group narrows it.
            m_solver.require(count <= countOf(first));
            if (code.word == Word::Within)
                growing("within " + keyOf(first) + keyOf(first + 1), (*m_evaluate)(first + 2), count);
        }
        return count;
    });
}

Term Sensors::distanceToNearest(int group) {
    return remembered("nearest " + keyOf(group), [&] {
        const Instruction& code = m_code[group];
        const Term hasMembers = m_solver.number(0) < countOf(group);
        Term distance = atLeast(0, m_solver.anyNumber());
        if (isCircle(group))
            distance = m_answers["closest " + descriptorOf(code.word).name];
        else if (code.op == Op::Sensor && code.operands.count > 0 &&
                 m_code[code.operands.first].type == expr::Base::Group)
            distance = distance + distanceToNearest(code.operands.first);
        return select(hasMembers, distance, m_solver.number(infinitelyFar));
    });
}

Term Sensors::isAlive(int unit) {
    return remembered("alive " + keyOf(unit), [&] {
        if (isCall(unit, {Word::ClosestEnemy}))
            return growing("closest enemy", armyRadius(m_code[unit], 0), m_solver.anyTruth());
        if (isCall(unit, {Word::Me}))
            return m_solver.number(0) < healthOf(m_code[unit], Word::Health);
        const int group = groupBehind(unit);
        return group == none ? m_solver.anyTruth() : m_solver.number(0) < countOf(group);
    });
}

int Sensors::groupBehind(int node) const {
    if (m_code[node].op == Op::Locate)
        return groupBehind(m_code[node].operands.first);
    return isCall(node, {Word::Nearest, Word::NearestTo, Word::Weakest}) ? m_code[node].operands.first : none;
}

bool Sensors::isCircle(int group) const {
    return isCall(group, {Word::Enemies, Word::Allies, Word::Neutrals, Word::Creeps, Word::Hostiles});
}

bool Sensors::isCall(int node, std::initializer_list<Word> words) const {
    return m_code[node].op == Op::Sensor && std::ranges::count(words, m_code[node].word) > 0;
}

} // namespace sandtable::proof
