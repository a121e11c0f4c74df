#include "vocabulary/scope.h"

#include "base/cancelling.h"
#include "base/lists.h"
#include "base/tr.h"
#include "vocabulary/scope_view.h"

namespace sandtable {

using expr::Base;
using expr::Symbol;
using expr::SymbolKind;
using expr::Type;

MachineScope::MachineScope(Machine machine, const DocumentNames& names, const MachineScope* earlier)
    : m_machine(std::move(machine)), m_enums(QList<Enum>{{kindEnumName.toString(), names.kinds}} + m_machine.enums),
      m_functions(m_machine.functions + names.functions), m_curves(m_machine.curves + names.curves) {
    declareNames();
    if (!earlier || !indexStatesLike(*earlier))
        indexStates();
    inferFunctions();
    for (const StateId rule : std::as_const(m_rulesWithMembers))
        if (check({{Part::State, rule}, Field::Each}, m_machine.states[rule].rule.each.in).tree.type == Base::Spots)
            m_memberTypes.insert(rule, Base::Position);
}

void MachineScope::indexStates() {
    m_states.clear();
    m_states.reserve(m_machine.states.end());
    for (const StateId id : statesInside(m_machine)) {
        const State& state = m_machine.states[id];
        if (m_states.contains(state.name))
            m_hasNamesakes = true;
        else
            m_states.insert(state.name, id);
        if (!state.rule.each.in.isEmpty())
            m_rulesWithMembers << id;
    }
}

bool MachineScope::indexStatesLike(const MachineScope& earlier) {
    const Store<State>& before = earlier.m_machine.states;
    const Store<State>& now = m_machine.states;
    const QList<StateId> changed = now.differences(before);
    if (earlier.m_hasNamesakes && !changed.isEmpty())
        return false;
    m_states = earlier.m_states;
    for (const StateId id : changed) {
        const bool hasMoved = before.contains(id) && before[id].parent != now[id].parent;
        if (before[id].rule.each.in != now[id].rule.each.in || (hasMoved && !earlier.m_rulesWithMembers.isEmpty()))
            return false;
        if (id == rootState || (before.contains(id) == now.contains(id) && before[id].name == now[id].name))
            continue;
        if (before.contains(id))
            m_states.remove(before[id].name);
        if (now.contains(id) && m_states.contains(now[id].name))
            return false;
        if (now.contains(id))
            m_states.insert(now[id].name, id);
    }
    m_hasNamesakes = earlier.m_hasNamesakes;
    m_rulesWithMembers = earlier.m_rulesWithMembers;
    return true;
}

void MachineScope::declareNames() {
    const Machine& own = m_machine;
    const auto declare = [this](const QString& name, const Symbol& symbol, bool isOwn = true) {
        if (QHash<QString, Symbol>& names = isOwn ? m_own : m_ofDocument; !names.contains(name))
            names.insert(name, symbol);
    };
    const auto declareAll = [&](const QList<Declaration>& declarations, SymbolKind kind) {
        for (int index = 0; index < declarations.size(); ++index)
            declare(declarations[index].name, {{kind, index}, typeOf(declarations[index])});
    };
    m_own.reserve(own.parameters.size() + own.variables.size() + own.inputs.size());
    declareAll(own.parameters, SymbolKind::Parameter);
    declareAll(own.variables, SymbolKind::Variable);
    declareAll(own.inputs, SymbolKind::Input);
    for (int index = 0; index < own.actions.size(); ++index)
        declare(own.actions[index].name,
                {{SymbolKind::Action, index}, Base::Nothing, parametersOf(own.actions[index].parameters)});
    for (int index = 0; index < m_functions.size(); ++index)
        declare(m_functions[index].name,
                {{SymbolKind::Function, index}, {}, parametersOf(m_functions[index].parameters)},
                index < own.functions.size());
    for (int index = 0; index < m_curves.size(); ++index)
        declare(m_curves[index].name, {{SymbolKind::Curve, index}, Base::Number, {{"x", Base::Number}}},
                index < own.curves.size());
}

Type MachineScope::typeNamed(const QString& name) const {
    if (const int own = indexNamed(m_machine.enums, name); own >= 0)
        return {Base::Enum, kindEnum + 1 + own};
    if (const Base base = expr::baseTypeNamed(name); base != Base::Unknown)
        return base;
    return name == kindEnumName ? Type(Base::Enum, kindEnum) : Type();
}

QString MachineScope::typeName(Type type) const {
    return type.base == Base::Enum ? m_enums[type.enumIndex].name : expr::baseTypeName(type.base);
}

QStringList MachineScope::typeNames() const {
    return expr::baseTypeNames() + namesOf(m_enums);
}

bool MachineScope::fits(const Literal& value, Type type) const {
    if (std::holds_alternative<bool>(value))
        return type == Base::Bool;
    if (std::holds_alternative<double>(value))
        return type == Base::Number;
    if (std::holds_alternative<QPointF>(value))
        return type == Base::Position;
    if (const auto* text = std::get_if<QString>(&value))
        return type.base == Base::Enum ? m_enums[type.enumIndex].values.contains(*text)
                                       : type != Base::Bool && type != Base::Number;
    return true;
}

std::vector<expr::Parameter> MachineScope::parametersOf(const QList<Declaration>& declarations) const {
    std::vector<expr::Parameter> parameters;
    for (const Declaration& declaration : declarations)
        parameters.push_back({declaration.name, typeOf(declaration)});
    return parameters;
}

Type MachineScope::wantedAt(const Site& site) const {
    if (isStatement(site))
        return Base::Nothing;
    switch (site.field) {
    case Field::None:
    case Field::Value:
    case Field::Claim: return {};
    case Field::Each: return Base::Group;
    case Field::Preview: return typeOf(m_machine.inputs.value(site.item.id));
    case Field::When:
    case Field::Busy:
    case Field::FailsIf:
    case Field::Until:
    case Field::Assume:
    case Field::Never: return Base::Bool;
    case Field::HeldFor:
    case Field::After:
    case Field::Cooldown:
    case Field::Score:
    case Field::Lasts:
    case Field::Timeout:
    case Field::Limit:
    case Field::Every:
    case Field::Keep:
    case Field::Margin: return Base::Number;
    case Field::Enter:
    case Field::Task:
    case Field::Do:
    case Field::Exit: return Base::Nothing;
    }
    Q_UNREACHABLE();
}

QString MachineScope::explainMisfit(const Site& site, const expr::Node& tree) const {
    const bool isOrder =
        tree.binding.kind == SymbolKind::Builtin && static_cast<Word>(tree.binding.index) != Word::Send;
    const bool isUnknown = tree.kind == expr::Kind::Name && tree.binding.kind == SymbolKind::None;
    if (site.field == Field::Task && !isOrder && !isUnknown && tree.binding.kind != SymbolKind::Action)
        return Tr::tr("A task is one call of an action or order.");
    if (site.field == Field::Claim && !isUnknown && tree.type != Base::Unknown && tree.type != Base::Text &&
        tree.type != Base::Unit && tree.type != Base::Position)
        return Tr::tr("“%1” has the type %2, but a claim is a text, a unit or a position.")
            .arg(expr::print(tree), typeName(tree.type));
    if (tree.kind != expr::Kind::Delay && tree.kind != expr::Kind::Cancel)
        return {};
    if (m_machine.rules != RuleSet::Scxml)
        return Tr::tr("Only “scxml” rules delay events. Give a transition an “after” instead.");
    return tree.operands.front().binding.kind == SymbolKind::Builtin
               ? QString()
               : Tr::tr("Only the built-in “send” can be delayed or cancelled.");
}

Checked MachineScope::check(const Site& site, const QString& source) const {
    stopIfCancelled();
    expr::Parsed parsed = isStatement(site) ? expr::parseStatement(source) : expr::parseExpression(source);
    if (parsed.mistake)
        return {{}, {*parsed.mistake}};
    std::vector<expr::Mistake> mistakes =
        expr::check(parsed.tree, wantedAt(site), View(*this, site),
                    site.field == Field::Each ? std::vector{Base::Spots} : std::vector<Base>());
    if (const QString why = explainMisfit(site, parsed.tree); !why.isEmpty())
        mistakes.push_back({expr::Fault::Type, why, parsed.tree.span});
    return {std::move(parsed.tree), std::move(mistakes)};
}

std::vector<expr::Node> MachineScope::readableParts(const Site& site, const QString& source) const {
    std::vector<expr::Node> parts = expr::parseLeniently(source, isStatement(site));
    for (expr::Node& part : parts)
        expr::check(part, parts.size() == 1 ? wantedAt(site) : Type(), View(*this, site));
    return parts;
}

bool MachineScope::mayBeState(const QString& name) const {
    for (qsizetype slash = name.indexOf('/'); slash >= 0; slash = name.indexOf('/', slash + 1))
        if (!m_machine.states[stateNamed(name.left(slash))].machine.isEmpty())
            return true;
    return m_states.contains(name);
}

QString MachineScope::explainBadEvent(const QString& event) const {
    if (event.isEmpty())
        return Tr::tr("An event needs a name.");
    const QString state = event.mid(donePrefix.size());
    // Under `scxml` rules it may be a prefix, or one of several.
    if (!event.startsWith(donePrefix) || mayBeState(state) || m_machine.rules == RuleSet::Scxml)
        return {};
    return Tr::tr("There is no state “%1” to be done.").arg(state) + suggestState(state);
}

bool isAvailable(Audience audience, Controls controls) {
    switch (audience) {
    case Audience::Agent: return controls != Controls::Nothing;
    case Audience::Unit: return controls == Controls::Unit;
    case Audience::Army: return controls == Controls::Army;
    case Audience::Language:
    case Audience::World: return true;
    }
    Q_UNREACHABLE();
}

void forEachReference(const expr::Node& tree, const std::function<void(expr::Refers, const expr::Node&)>& visit) {
    expr::forEachNode(tree, [&](const expr::Node& call) {
        if (call.binding.kind != SymbolKind::Builtin)
            return;
        const std::vector<expr::Parameter>& parameters = descriptorOf(static_cast<Word>(call.binding.index)).parameters;
        for (std::size_t index = 0; index < std::min(parameters.size(), call.operands.size()); ++index)
            if (parameters[index].refers != expr::Refers::Nothing && call.operands[index].kind == expr::Kind::Text)
                visit(parameters[index].refers, call.operands[index]);
    });
}

void declareUnknownNames(Machine& machine, const Checked& checked, const MachineScope& scope, const QString& only) {
    const auto declarationFor = [&](const QString& name, Type type) {
        return Declaration{name, DeclaredType::named(scope.typeName(type == Base::Unknown ? Base::Number : type))};
    };
    QStringList unknown;
    for (const expr::Mistake& mistake : checked.mistakes)
        if (!mistake.name.isEmpty() && (only.isEmpty() || mistake.name == only))
            unknown << mistake.name;
    const expr::Node* assigned = checked.tree.kind == expr::Kind::Assignment ? &checked.tree.operands.front() : nullptr;
    expr::forEachNode(checked.tree, [&](const expr::Node& node) {
        if (node.kind == expr::Kind::Member && scope.typeNamed(node.text).enumIndex < 0 &&
            unknown.removeAll(expr::print(node)) > 0) {
            if (indexNamed(machine.events, node.text) < 0)
                machine.events << Event{node.text};
            machine.events[indexNamed(machine.events, node.text)].parameters << declarationFor(node.member, node.type);
        }
        const bool isAction = node.type == Base::Nothing;
        if (node.kind != expr::Kind::Name || (!isAction && !node.operands.empty()) || unknown.removeAll(node.text) == 0)
            return;
        if (isAction) {
            Action action{node.text};
            for (const expr::Node& argument : node.operands)
                action.parameters << declarationFor(QString("value%1").arg(action.parameters.size() + 1),
                                                    argument.type);
            machine.actions << action;
        } else {
            (&node == assigned ? machine.variables : machine.inputs) << declarationFor(node.text, node.type);
        }
    });
}

} // namespace sandtable
