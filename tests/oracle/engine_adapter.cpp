#include "oracle/engine_adapter.h"

#include "base/lists.h"

namespace sandtable::oracle {

using engine::Value;

EngineAdapter::EngineAdapter(const engine::Program& program, const MachineScope& scope, Game& game)
    : m_program(program), m_scope(scope), m_machine(scope.machine()), m_game(game),
      m_states{m_machine.states[rootState].name}, m_transitions(allTransitions(m_machine)), m_runner(program),
      m_memory(program.memorySize) {
    for (const StateId state : statesInside(m_machine))
        m_states << m_machine.states[state].name;
    engine::initialise(program, m_memory, [&](const auto& datum) { return encode(datum.initial, datum.type); });
}

void EngineAdapter::start() {
    m_runner.start(m_memory, *this, 0);
}

void EngineAdapter::think(Milliseconds now) {
    m_asked.clear();
    m_runner.think(m_memory, *this, now);
}

bool EngineAdapter::send(const QString& event, const Values& values) {
    std::vector<Value> encoded(values.size());
    for (int index = 0; index < values.size(); ++index)
        encoded[index] = encode(values[index], m_scope.typeOf(findNamed(m_machine.events, event)->parameters[index]));
    return engine::post(m_program, m_memory, indexNamed(m_program.events, event), encoded);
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

engine::Answer EngineAdapter::input(int index) {
    const Declaration& declared = m_machine.inputs[index];
    askOnce("input " + declared.name);
    const std::optional<Literal> given = m_game.input(declared);
    return given ? engine::Answer(encode(*given, m_scope.typeOf(declared))) : std::nullopt;
}

Value EngineAdapter::sense(const engine::Instruction& call, engine::Arguments arguments) {
    const Descriptor& word = descriptorOf(call.word);
    if (arguments.empty())
        askOnce(word.name);
    return encode(m_game.answer(spell(word, arguments), word.type), word.type);
}

Value EngineAdapter::locate(expr::Type type, Value thing) {
    return encode(m_game.answer(callText("where", {decode(thing, type)}), expr::Base::Position), expr::Base::Position);
}

Value EngineAdapter::shared(int variable) {
    const Declaration& declared = m_machine.variables[variable];
    return encode(m_game.shared(declared.name), m_scope.typeOf(declared));
}

Value EngineAdapter::member(Value group, int index) {
    return encode(m_game.members(decode(group, expr::Base::Group)).value(index), expr::Base::Unit);
}

bool EngineAdapter::act(int action, engine::Arguments arguments) {
    const Action& declared = m_machine.actions[action];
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

} // namespace sandtable::oracle
