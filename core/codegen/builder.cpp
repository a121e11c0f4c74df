#include "codegen/builder.h"

#include "base/lists.h"
#include "base/text.h"

namespace sandtable::codegen {

QString builtInName(const Machine& machine, const QString& name) {
    return unusedName(
        name,
        [&](const QString& tried) { return findNamed(machine.inputs, tried) || findNamed(machine.actions, tried); },
        {});
}

Word lookUpWord(Type type) {
    if (type == Base::Position)
        return Word::Place;
    return type == Base::Unit ? Word::UnitNamed : Word::ArmyNamed;
}

QString scopeName(Scope scope) {
    return scope == Scope::Team ? "team" : "world";
}

Builder::Builder(const engine::Program& program) : m_program(program) {
    const Machine& machine = program.machine;
    m_topName = unusedName("Top", [&](const QString& name) { return findState(machine, name) != noId; }, {});
    m_module = {machine.name, machine.note, machine.interval, program.enums};
    Enum states{"State", {QString()}};
    for (int index = 0; index < countOf(program.states); ++index) {
        const engine::StateCode& code = program.states[index];
        if (isHistory(code.kind))
            continue;
        states.values << stateName(index);
        if (index == 0)
            m_module.states.push_back({m_topName, {}, "The whole machine. Its transitions are from \"Any state\"."});
        else
            m_module.states.push_back({stateName(index), stateName(code.parent), machine.states[code.id].note,
                                       program.states[code.parent].kind == StateKind::Parallel, code.id});
    }
    m_module.enums << states;
}

void Builder::at(Item item, int state) {
    m_item = item;
    m_state = state;
}

Expr Builder::field(const FieldCode& field) {
    if (const QString key = field.group + '.' + field.name; !m_fields.contains(key)) {
        m_fields.insert(key);
        m_module.fields.push_back(field);
    }
    return {.form = Form::Field, .type = field.initial.type, .name = field.name, .group = field.group};
}

Expr Builder::datum(const QString& group, const engine::Datum& datum, const QString& name, const QString& note) {
    const bool isLookedUp = engine::isOpaque(datum.type) && std::holds_alternative<QString>(datum.initial);
    return field({group, name, isLookedUp ? zeroOf(datum.type) : literal(datum.initial, datum.type), note, true});
}

Expr Builder::parameter(int index) {
    const engine::Datum& declared = m_program.parameters[index];
    return datum("parameters", declared, declared.name, m_program.machine.parameters[index].note);
}

Expr Builder::variable(int index) {
    const engine::Datum& declared = m_program.variables[index];
    return datum("variables", declared, declared.name, m_program.machine.variables[index].note);
}

Expr Builder::eventValue(int index, bool arriving) {
    const auto event = std::ranges::find_if(m_program.events,
                                            [&](const engine::EventCode& code) { return index < code.values.end(); });
    const engine::Datum& declared = m_program.eventValues[index];
    return datum(arriving ? "arriving" : "received", declared, event->name + '.' + declared.name);
}

Expr Builder::nextThink() {
    return operation(Operator::Add, {phase(), operation(Operator::Multiply, {intervals(), number(m_module.interval)})});
}

Expr Builder::cell(const QString& table, Type type, const Expr& state) {
    Expr made{.form = Form::Cell, .type = type, .name = table};
    if (!findNamed(m_module.tables, table))
        m_module.tables.push_back(made);
    made.operands = {state};
    return made;
}

Expr Builder::host(HostMethod method, std::vector<Expr> arguments) {
    if (method.role != Role::Input && method.role != Role::Action)
        method.name = builtInName(m_program.machine, method.name);
    QString signature = method.name;
    for (const Expr& argument : arguments) {
        method.parameterTypes.push_back(argument.type);
        signature += QString(" %1.%2").arg(static_cast<int>(argument.type.base)).arg(argument.type.enumIndex);
    }
    method.parameterNames = method.parameterNames.mid(0, countOf(arguments));
    if (!m_methods.contains(signature)) {
        m_methods.insert(signature, countOf(m_module.host));
        m_module.host.push_back(method);
    }
    Expr made = compound(Form::Host, method.result, std::move(arguments));
    made.method = m_methods[signature];
    made.user = m_item;
    made.draws |= method.role == Role::Random;
    if (QList<Item>& users = m_module.host[made.method].users; users.isEmpty() || users.last() != m_item)
        users << m_item;
    return made;
}

Expr Builder::builtIn(Word word, std::vector<Expr> arguments, const QStringList& moreNames) {
    const Descriptor& described = descriptorOf(word);
    return host({described.isAction() ? Role::Order : Role::Sensor, described.name, described.type, described.help,
                 namesOf(described.parameters) + moreNames, word},
                std::move(arguments));
}

Expr Builder::initialValue(const engine::Datum& datum) {
    const auto* name = std::get_if<QString>(&datum.initial);
    if (name && engine::isOpaque(datum.type))
        return builtIn(lookUpWord(datum.type), {text(*name)});
    return literal(datum.initial, datum.type);
}

void Builder::define(Function function) {
    if (function.body.empty() || has(function.name))
        return;
    m_defined.insert(function.name.key());
    if (function.name.family == Family::State)
        m_verbs.insert(function.name.verb);
    m_module.functions.push_back(std::move(function));
}

FunctionName Builder::freshName(int state, const QString& wanted) {
    return ofState(state, m_stateVerbs[state].fresh(wanted));
}

Expr Builder::outline(const Block& body, Type result, bool draws) {
    const FunctionName name = freshName(m_state, "part");
    define({name, body, {}, {}, result});
    Expr made = call(name, {}, result);
    made.draws = draws;
    return made;
}

Block Builder::run(int state, const QString& verb, const std::vector<Expr>& arguments) const {
    const FunctionName name = ofState(state, verb);
    return has(name) ? evaluate(call(name, arguments)) : Block();
}

Block Builder::dispatch(const QString& verb, const Expr& state) const {
    if (!m_verbs.contains(verb))
        return {};
    return evaluate({.form = Form::Dispatch, .operands = {state}, .name = verb});
}

} // namespace sandtable::codegen
