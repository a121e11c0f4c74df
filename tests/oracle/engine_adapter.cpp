#include "oracle/engine_adapter.h"

#include "base/lists.h"

namespace sandtable::oracle {

using engine::Value;

EngineAdapter::EngineAdapter(const engine::Program& program, const MachineScope& scope, Game& game, Mode mode)
    : m_program(program), m_scope(scope), m_machine(scope.machine()), m_game(game), m_mode(mode),
      m_states{m_machine.states[rootState].name}, m_transitions(allTransitions(m_machine)), m_runner(program),
      m_memory(program.memorySize) {
    for (const StateId state : statesInside(m_machine))
        m_states << m_machine.states[state].name;
    engine::initialise(program, m_memory, [&](const auto& datum) { return encode(datum.initial, datum.type); });
}

void EngineAdapter::start() {
    m_runner.start(m_memory, *this, 0, observer());
}

void EngineAdapter::think(Milliseconds now) {
    if (m_mode == Mode::CarriedOver)
        carryOver(now);
    m_asked.clear();
    m_runner.think(m_memory, *this, now, observer());
}

/// As in a game that is loaded, no state is active at first and nothing is claimed.
void EngineAdapter::carryOver(Milliseconds now) {
    const std::vector<int> leaves = engine::activeLeaves(m_program, m_memory);
    for (const engine::StateCode& state : m_program.states)
        if (state.childSlot != engine::none)
            m_memory[state.childSlot] = {};
    QStringList expected;
    for (const QString& claim : std::exchange(m_game.held, {}))
        expected << "claim " + claim;
    const QStringList before = std::exchange(m_game.log, {});
    m_asked.clear();
    const bool goesOn = m_runner.carryOver(m_memory, *this, now, leaves);
    QStringList done = std::exchange(m_game.log, before);
    done.sort();
    if (!goesOn || done != expected)
        m_game.log << "carrying over did: " + done.join(", ");
}

bool EngineAdapter::send(const QString& event, const Values& values) {
    std::vector<Value> encoded(values.size());
    for (int index = 0; index < values.size(); ++index)
        encoded[index] = encode(values[index], m_scope.typeOf(findNamed(m_machine.events, event)->parameters[index]));
    const int index = indexNamed(m_program.events, event);
    const bool isNew = engine::post(m_program, m_memory, index, encoded);
    if (!m_program.events[index].isKept())
        return isNew;
    if (!isNew && !engine::hasEnded(m_program, m_memory))
        overflowed(index);
    return true;
}

QStringList EngineAdapter::active() const {
    QStringList names;
    for (const int state : engine::activeLeaves(m_program, m_memory))
        names << m_states[state];
    return names;
}

Literal EngineAdapter::variable(const QString& name) const {
    const int index = indexNamed(m_machine.variables, name);
    return decode(m_memory[m_program.variables[index].slot], m_scope.typeOf(m_machine.variables[index]));
}

Outcome EngineAdapter::outcomeOf(StateId id) const {
    const engine::Outcome outcome = engine::outcomeOf(m_program, m_memory, m_program.stateOfId[id]);
    return outcome == engine::Outcome::None     ? Outcome::None
           : outcome == engine::Outcome::Failed ? Outcome::Failed
                                                : Outcome::Succeeded;
}

engine::Answer EngineAdapter::input(int index) {
    if (const int task = m_program.inputs[index].statusOf; task != engine::none)
        return encode(m_game.status(m_program.tasks[task].name), m_program.statusType);
    const Declaration& declared = m_machine.inputs[index];
    askOnce("input " + declared.name);
    const std::optional<Literal> given = m_game.input(declared);
    return given ? engine::Answer(encode(*given, m_scope.typeOf(declared))) : std::nullopt;
}

Value EngineAdapter::sense(const engine::Instruction& call, engine::Arguments arguments) {
    const Descriptor& word = descriptorOf(call.word);
    if (call.word == Word::PositionOf)
        return arguments[0];
    if (arguments.empty())
        askOnce(word.name);
    return encode(m_game.answer(spell(word, arguments), word.type), word.type);
}

Value EngineAdapter::locate(expr::Type type, Value thing) {
    return encode(m_game.locate(decode(thing, type)), expr::Base::Position);
}

Value EngineAdapter::shared(int variable) {
    const Declaration& declared = m_machine.variables[variable];
    return encode(m_game.shared(declared.name), m_scope.typeOf(declared));
}

Value EngineAdapter::member(Value group, int index) {
    return encode(m_game.members(decode(group, expr::Base::Group), expr::Base::Group).value(index), expr::Base::Unit);
}

Value EngineAdapter::spot(Value spots, int index) {
    return encode(m_game.members(decode(spots, expr::Base::Spots), expr::Base::Spots).value(index),
                  expr::Base::Position);
}

QPointF EngineAdapter::coordinatesOf(Value position) {
    if (position == Value())
        m_game.log << "ask where nowhere is";
    return oracle::coordinatesOf(decode(position, expr::Base::Position));
}

Value EngineAdapter::positionAt(QPointF coordinates) {
    return encode(oracle::positionAt(coordinates), expr::Base::Position);
}

double EngineAdapter::holders(int state, Value claimed) {
    return m_game.holders(spellClaim(state, claimed), m_program.states[state].claim.scope);
}

/// What children say is read afresh in each think, so the rules give it no moment at which to be told.
void EngineAdapter::judged(int state, bool hasSucceeded, engine::Cause cause) {
    using enum engine::Cause;
    const QMap<engine::Cause, QString> causes{
        {FailsIf, "failsIf"},           {Task, "task"},      {Until, "until"}, {Lasts, "lasts"},
        {NothingToDo, "nothing to do"}, {Timeout, "timeout"}};
    if (cause != Children)
        m_game.log << "judge " + m_states[state] + (hasSucceeded ? " succeeded by " : " failed by ") + causes[cause];
}

bool EngineAdapter::act(int action, engine::Arguments arguments) {
    const Action declared = m_program.declaredAction(action);
    Values values;
    for (int index = 0; index < countOf(arguments); ++index)
        values << decode(arguments[index], m_scope.typeOf(declared.parameters[index]));
    return m_game.act(declared.name, values);
}

void EngineAdapter::order(const engine::Instruction& call, engine::Arguments arguments) {
    m_game.log << "order " + spell(descriptorOf(call.word), arguments);
}

void EngineAdapter::share(int variable, Value value) {
    const Declaration& declared = m_machine.variables[variable];
    m_game.share(declared.name, decode(value, m_scope.typeOf(declared)));
}

void EngineAdapter::askOnce(const QString& question) {
    if (m_asked.contains(question))
        m_game.log << "ask again for " + question;
    m_asked << question;
}

Value EngineAdapter::encode(const Literal& literal, expr::Type type) {
    if (!engine::isOpaque(type))
        return engine::plainValue(literal, *m_program.texts);
    if (!m_things.contains(literal))
        m_things << literal;
    return Value::ofIndex(m_things.indexOf(literal));
}

Literal EngineAdapter::decode(Value value, expr::Type type) const {
    return engine::isOpaque(type) ? m_things[value.index()] : engine::plainLiteral(value, type, *m_program.texts);
}

/// What follows a word's own parameters are the values of the event that the last of them names.
QString EngineAdapter::spell(const Descriptor& word, engine::Arguments arguments) const {
    const int own = countOf(word.parameters);
    Values values;
    for (int index = 0; index < countOf(arguments); ++index) {
        const Event* event = index < own ? nullptr : findNamed(m_machine.events, get<QString>(values[own - 1]));
        values << decode(arguments[index],
                         event ? m_scope.typeOf(event->parameters[index - own]) : word.parameters[index].type);
    }
    return callText(word.name, values);
}

QString EngineAdapter::spellClaim(int state, Value claimed) const {
    const expr::Type type = m_program.code[m_program.states[state].claim.value].type;
    return claimText(type, decode(claimed, type));
}

} // namespace sandtable::oracle
