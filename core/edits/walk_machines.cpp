#include "edits/walk.h"

#include "edits/owners.h"

namespace sandtable::edits {
namespace {

const char* keyOf(Field field) {
    switch (field) {
    case Field::When: return "when";
    case Field::HeldFor: return "for";
    case Field::After: return "after";
    case Field::Cooldown: return "cooldown";
    case Field::Score: return "score";
    case Field::Busy: return "busy";
    case Field::Margin: return "margin";
    case Field::Enter: return "enter";
    case Field::Do: return "do";
    case Field::Exit: return "exit";
    case Field::Preview: return "preview";
    case Field::Assume: return "assume";
    case Field::Never: return "never";
    case Field::Each: return "each";
    case Field::Task: return "task";
    case Field::FailsIf: return "failsIf";
    case Field::Until: return "until";
    case Field::Lasts: return "lasts";
    case Field::Timeout: return "timeout";
    case Field::Claim: return "claim";
    case Field::Limit: return "limit";
    case Field::Every: return "every";
    case Field::Keep: return "keep";
    case Field::Value: return "value";
    case Field::None: break;
    }
    return "";
}

} // namespace

void Walk::machine(Machine& machine) {
    m_location = {Area::Machine, m_machine};
    declare({Sort::Machine, m_machine}, machine.name);
    declarations(machine);
    for (const StateId id : QList{rootState} + statesInside(machine)) {
        m_location.item = id == rootState ? Item() : Item{Part::State, id};
        if (State copy = machine.states[id]; changes([&] { state(id, copy); }))
            machine.states.edit(id) = copy;
    }
    for (const TransitionId id : allTransitions(machine)) {
        m_location.item = {Part::Transition, id};
        if (Transition copy = machine.transitions[id]; changes([&] { transition(copy); }))
            machine.transitions.edit(id) = copy;
    }
    expressions(machine);
}

void Walk::common(Document& document) {
    m_machine = commonId;
    m_location = {Area::Common, commonId};
    editOwner(document, commonId, [this](Machine& common) {
        declarations(common);
        expressions(common);
    });
}

void Walk::expressions(Machine& machine) {
    rewriteSources(machine, [this](const Site& site, QString source) {
        m_location.item = site.item;
        const QList<Symbol> sources = expression(keyOf(site.field), site, source);
        if (site.item.part == Part::Input || site.field == Field::Value)
            takes({symbolOf(m_machine, site.item)}, sources);
        return source;
    });
}

void Walk::declarations(Machine& machine) {
    const auto all = [this](Part part, auto& list, const auto& visit) {
        each(list, [&](auto& declared, int index) {
            m_location.item = {part, index};
            visit(symbolOf(m_machine, m_location.item), declared);
        });
    };
    const auto single = [this](const Symbol& symbol, Declaration& declared) { datum(symbol, declared); };
    const auto withValues = [this](const Symbol& symbol, auto& declared) {
        declare(symbol, declared.name);
        each(declared.parameters, [&](Declaration& value, int index) { datum(valueOf(symbol, index), value); });
    };
    all(Part::Parameter, machine.parameters, single);
    all(Part::Variable, machine.variables, single);
    all(Part::Input, machine.inputs, single);
    all(Part::Action, machine.actions, withValues);
    all(Part::Event, machine.events, withValues);
    all(Part::Function, machine.functions, [&](const Symbol& symbol, FunctionDefinition& function) {
        withValues(symbol, function);
        if (!function.isQuery())
            return;
        field("each", function.each.name);
        mention({Sort::QueryMember, symbol.owner, symbol.index}, function.each.name, Role::Declaration);
    });
    all(Part::Curve, machine.curves, [this](const Symbol& symbol, Curve& curve) { declare(symbol, curve.name); });
    all(Part::Enum, machine.enums, [this](const Symbol& symbol, Enum& declared) {
        declare(symbol, declared.name);
        each(declared.values, [&](QString& value, int index) { declare(valueOf(symbol, index), value); });
    });
}

void Walk::datum(const Symbol& symbol, Declaration& declaration) {
    declare(symbol, declaration.name);
    QString type = declaration.type.name();
    field("type", type);
    typeName(type);
    declaration.type = DeclaredType::named(type);
    field("value", literalText(declaration.value));
    value(symbol, declaration.value);
    for (Literal& held : declaration.keys) {
        field("keys", literalText(held));
        value(symbol, held);
    }
}

void Walk::state(StateId id, State& state) {
    if (id != rootState)
        declare({Sort::State, m_machine, id}, state.name);
    if (state.rule != Rule() || isRule(m_symbols.scopeOf(m_machine).machine(), id)) {
        field("each", state.rule.each.name);
        mention({Sort::Member, m_machine, id}, state.rule.each.name, Role::Declaration);
    }
    stateLink("initial", state.initial, state.unknownInitial);
    statePaths("alsoInitial", state.alsoInitial);
    if (const std::optional<Symbol> inner = use("machine", Sort::Machine, noId, state.machine))
        overrides("arguments", inner->owner, state.arguments);
}

void Walk::transition(Transition& transition) {
    stateLink("to", transition.target, transition.unknownTarget);
    statePaths("alsoTo", transition.alsoTo);
    field("on", transition.on);
    if (m_symbols.scopeOf(m_machine).machine().rules == RuleSet::Game)
        event(transition.on);
    else
        eventList(transition.on);
}

/// Under `scxml` rules: "hit.* done".
void Walk::eventList(QString& on) {
    const auto isState = [this](const QString& name) {
        const MachineScope& scope = m_symbols.scopeOf(m_machine);
        return scope.stateNamed(name) != noId || scope.stateNamed(name.section('/', 0, 0)) != noId;
    };
    qsizetype at = 0;
    for (QString prefix : eventPrefixes(on, isState)) {
        if (prefix == anyEvent)
            continue;
        at = on.indexOf(prefix, at);
        const qsizetype length = prefix.size();
        event(prefix);
        on.replace(at, length, prefix);
        at += prefix.size();
    }
}

/// A state of the machine itself is known by id. One of an inner machine is known by name, like a missing one.
void Walk::stateLink(const char* key, StateId id, QString& path) {
    if (id != noId) {
        QString name = m_symbols.scopeOf(m_machine).machine().states[id].name;
        field(key, name);
        mention({Sort::State, m_machine, id}, name);
    } else if (!path.isEmpty()) {
        field(key, path);
        qualified({Sort::State}, m_machine, path);
    }
}

} // namespace sandtable::edits
