#include "oracle/game.h"

#include "base/lists.h"

namespace sandtable::oracle {

QString callText(const QString& name, const Values& values) {
    QStringList texts;
    for (const Literal& value : values) {
        const auto* number = std::get_if<double>(&value);
        texts << (number ? QString::number(*number, 'g', 17) : literalText(value));
    }
    return name + '(' + texts.join(", ") + ')';
}

QString claimText(expr::Type type, const Literal& value) {
    return callText(expr::baseTypeName(type.base), {value});
}

QString outcomeText(Outcome outcome) {
    return outcome == Outcome::None ? "none" : outcome == Outcome::Failed ? "failed" : "succeeded";
}

Literal positionAt(QPointF coordinates) {
    // Rounding at a half would split the round numbers that machines are apt to work out.
    const auto text = [](double exact) { return QString::number(std::floor(exact * 1024 + 0.4137) / 1024, 'g', 17); };
    return text(coordinates.x()) + ' ' + text(coordinates.y());
}

QPointF coordinatesOf(const Literal& position) {
    if (const auto* point = std::get_if<QPointF>(&position))
        return *point;
    const QString text = isUnset(position) ? QString() : get<QString>(position);
    return {text.section(' ', 0, 0).toDouble(), text.section(' ', 1).toDouble()};
}

Literal initialValue(const MachineScope& scope, const Declaration& declaration) {
    const expr::Type type = scope.typeOf(declaration);
    if (!isUnset(declaration.value))
        return declaration.value;
    switch (type.base) {
    case expr::Base::Bool: return false;
    case expr::Base::Number: return 0.0;
    case expr::Base::Text: return QString();
    case expr::Base::Enum: return scope.enums()[type.enumIndex].values.value(0);
    default: return {};
    }
}

Game::Game(const MachineScope& scope, int seed) : m_scope(scope), m_seed(seed), m_random(Random::stream(seed, 0)) {
    for (const Declaration& variable : scope.machine().variables)
        m_shared[variable.name] = m_written[variable.name] = initialValue(scope, variable);
}

void Game::beginThink(int think) {
    m_think = think;
    m_shared = m_written;
}

int Game::roll(const QString& question, int sides) const {
    Random mixer = Random::stream(m_seed, m_think);
    for (const QChar letter : question)
        mixer.state = mixer.bits() + letter.unicode();
    return static_cast<int>(mixer.next() * sides);
}

std::optional<Literal> Game::input(const Declaration& input) const {
    if (givenInputs.contains(input.name))
        return givenInputs[input.name];
    if (!input.preview.isEmpty() && happens("preview of " + input.name, 2))
        return std::nullopt;
    return answer(input.name, m_scope.typeOf(input));
}

Literal Game::answer(const QString& question, expr::Type type) const {
    const auto anyOf = [&](const auto& choices) { return choices.value(roll(question, countOf(choices))); };
    switch (type.base) {
    case expr::Base::Bool: return happens(question, 2);
    case expr::Base::Number: return anyOf(QList<double>{0, 0, 1, 1, 2, 3, 4, 2.5, 40, 100});
    case expr::Base::Text: return anyOf(QStringList{"", "go", "east"});
    case expr::Base::Enum: return anyOf(m_scope.enums()[type.enumIndex].values);
    case expr::Base::Position: return anyOf(Values{{}, QString("0 0"), QString("1 2"), QString("4 -2")});
    default: return anyOf(Values{{}, QString("a"), QString("b"), QString("c")});
    }
}

Values Game::members(const Literal& list, expr::Type type) const {
    const QStringList all =
        type == expr::Base::Spots ? QStringList{"0 0", "1 2", "2 2", "4 -2"} : QStringList{"a", "b", "c"};
    Values members;
    for (const QString& member : all)
        if (!isUnset(list) && !happens(callText("lacks", {list, member}), 3))
            members.insert(roll(callText("place", {list, member}), countOf(members) + 1), member);
    return members;
}

QString Game::status(const QString& task) {
    log << "ask " + task + "Status";
    if (givenInputs.contains(task + "Status"))
        return get<QString>(givenInputs[task + "Status"]);
    return QStringList{"failed", "succeeded", "succeeded"}.value(roll(task + "Status", 7), "running");
}

int Game::holders(const QString& claim, ClaimScope scope) const {
    const int inTeam = std::max(roll("team holding " + claim, 5) - 2, 0);
    return inTeam + (scope == ClaimScope::World && happens("others holding " + claim, 3) ? 1 : 0);
}

void Game::claim(const QString& claim) {
    log << "claim " + claim;
    held.insert(claim);
}

void Game::release(const QString& claim) {
    log << "release " + claim;
    held.erase(claim);
}

double Game::random() {
    log << "draw";
    return m_random.next();
}

void Game::share(const QString& variable, const Literal& value) {
    log << "share " + callText(variable, {value});
    m_written[variable] = value;
}

bool Game::act(const QString& action, const Values& arguments) {
    log << "act " + callText(action, arguments);
    return !happens("no preview of " + action, 4);
}

} // namespace sandtable::oracle
