#include "vocabulary/scope.h"

#include "base/lists.h"
#include "base/text.h"
#include "base/tr.h"

namespace sandtable {

using expr::Base;
using expr::Symbol;
using expr::SymbolKind;
using expr::Type;

/// The scope as seen from one site. A preview sees past its own name, so `health` can be previewed by `health`.
class MachineScope::View : public expr::Names {
public:
    View(const MachineScope& scope, const Site& site) : m_scope(scope), m_machine(scope.m_machine), m_site(site) {}

    std::optional<Symbol> find(const QString& name, Type wanted) const override {
        const QList<Declaration> locals = arguments();
        if (const int index = indexNamed(locals, name); index >= 0)
            return Symbol{{SymbolKind::Argument, index}, m_scope.typeOf(locals[index])};
        for (const StateId rule : rulesWithMembers())
            if (m_machine.states[rule].rule.each.name == name)
                return Symbol{{SymbolKind::Member, rule}, Base::Unit};
        if (const auto own = m_scope.m_own.constFind(name); own != m_scope.m_own.cend() && !isHidden(own->binding)) {
            Symbol symbol = *own;
            symbol.assignable = symbol.binding.kind == SymbolKind::Variable && m_site.field != Field::Preview;
            return symbol;
        }
        if (const auto value = enumValue(wanted.enumIndex, name))
            return value;
        for (int index = kindEnum + 1; index < m_scope.m_enums.size(); ++index)
            if (const auto value = enumValue(index, name))
                return value;
        if (const Descriptor* word = findWord(name); word && isAvailable(word->audience, m_machine.controls))
            return Symbol{{SymbolKind::Builtin, static_cast<int>(word->word)}, word->type, word->parameters};
        return enumValue(kindEnum, name);
    }

    std::optional<Symbol> findMember(const QString& owner, const QString& member) const override {
        if (const int event = indexNamed(m_machine.events, owner); event >= 0) {
            const QList<Declaration>& values = m_machine.events[event].parameters;
            if (const int index = indexNamed(values, member); index >= 0)
                return Symbol{{SymbolKind::EventValue, event, index}, m_scope.typeOf(values[index])};
        }
        return enumValue(m_scope.typeNamed(owner).enumIndex, member);
    }

    QString explainUnknown(const QString& name) const override {
        if (const Descriptor* word = findWord(name))
            return word->audience == Audience::Army ? Tr::tr("“%1” needs a machine that controls an army.").arg(name)
                                                    : Tr::tr("“%1” needs a machine that controls a unit.").arg(name);
        if (m_scope.m_own.contains(name))
            return Tr::tr("A preview cannot use “%1”: it is built from the world's own sensors and actions.").arg(name);
        return Tr::tr("Unknown name “%1”.").arg(name) + didYouMean(name, namesOf(m_scope.suggestions(m_site)));
    }

    QString explainBadReference(expr::Refers refers, const QString& name) const override {
        if (refers == expr::Refers::Event)
            return m_scope.explainBadEvent(name);
        if (m_scope.mayBeState(name))
            return {};
        return Tr::tr("There is no state “%1”.").arg(name) + didYouMean(name, stateNames(m_machine));
    }

    std::vector<expr::Parameter> valuesOfEvent(const QString& event) const override {
        const Event* declared = findNamed(m_machine.events, event);
        return m_scope.parametersOf(declared ? declared->parameters : QList<Declaration>());
    }

    QString typeName(Type type) const override { return m_scope.typeName(type); }

    QList<Declaration> arguments() const {
        return m_site.item.part == Part::Action ? m_machine.actions.value(m_site.item.id).parameters
                                                : QList<Declaration>();
    }

    /// The rules whose member can be named here, from the inside out.
    QList<StateId> rulesWithMembers() const {
        const Item item = m_site.item;
        StateId state = item.part == Part::Transition ? m_machine.transitions[item.id].source : noId;
        if (item.part == Part::State)
            state = m_site.field == Field::Each ? m_machine.states[item.id].parent : item.id;
        QList<StateId> rules;
        for (; state != noId; state = m_machine.states[state].parent)
            if (!m_machine.states[state].rule.each.name.isEmpty())
                rules << state;
        return rules;
    }

    bool isHidden(const expr::Binding& binding) const {
        const bool itself = binding.kind == SymbolKind::Input && m_site.item == Item{Part::Input, binding.index};
        return m_site.field == Field::Preview && (itself || binding.kind == SymbolKind::Action);
    }

private:
    std::optional<Symbol> enumValue(int index, const QString& name) const {
        const int value = index < 0 ? -1 : static_cast<int>(m_scope.m_enums[index].values.indexOf(name));
        if (value < 0)
            return std::nullopt;
        return Symbol{{SymbolKind::EnumValue, index, value}, Type(Base::Enum, index)};
    }

    const MachineScope& m_scope;
    const Machine& m_machine;
    Site m_site;
};

MachineScope::MachineScope(Machine machine, const QStringList& kinds) : m_machine(std::move(machine)) {
    const Machine& own = m_machine;
    m_enums = QList<Enum>{{kindEnumName.toString(), kinds}} + own.enums;
    const auto declare = [this](const QString& name, const Symbol& symbol) {
        if (!m_own.contains(name))
            m_own.insert(name, symbol);
    };
    const auto declareAll = [&](const QList<Declaration>& declarations, SymbolKind kind) {
        for (int index = 0; index < declarations.size(); ++index)
            declare(declarations[index].name, {{kind, index}, typeOf(declarations[index])});
    };
    declareAll(own.parameters, SymbolKind::Parameter);
    declareAll(own.variables, SymbolKind::Variable);
    declareAll(own.inputs, SymbolKind::Input);
    for (int index = 0; index < own.actions.size(); ++index)
        declare(own.actions[index].name,
                {{SymbolKind::Action, index}, Base::Nothing, parametersOf(own.actions[index].parameters)});
    for (const StateId state : statesInside(own))
        if (!m_states.contains(own.states[state].name))
            m_states.insert(own.states[state].name, state);
}

Type MachineScope::typeNamed(const QString& name) const {
    if (const Base base = expr::baseTypeNamed(name); base != Base::Unknown)
        return base;
    const int own = indexNamed(m_machine.enums, name);
    if (own >= 0)
        return {Base::Enum, kindEnum + 1 + own};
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
    case Field::None: return {};
    case Field::Each: return Base::Group;
    case Field::Preview: return typeOf(m_machine.inputs.value(site.item.id));
    case Field::When:
    case Field::Busy:
    case Field::Assume:
    case Field::Never: return Base::Bool;
    case Field::HeldFor:
    case Field::After:
    case Field::Cooldown:
    case Field::Score:
    case Field::Margin: return Base::Number;
    case Field::Enter:
    case Field::Do:
    case Field::Exit: return Base::Nothing;
    }
    Q_UNREACHABLE();
}

Checked MachineScope::check(const Site& site, const QString& source) const {
    expr::Parsed parsed = isStatement(site) ? expr::parseStatement(source) : expr::parseExpression(source);
    if (parsed.mistake)
        return {{}, {*parsed.mistake}};
    std::vector<expr::Mistake> mistakes = expr::check(parsed.tree, wantedAt(site), View(*this, site));
    if (const expr::Node& tree = parsed.tree; tree.kind == expr::Kind::Delay || tree.kind == expr::Kind::Cancel) {
        const auto wrong = [&](const QString& why) { mistakes.push_back({expr::Fault::Type, why, tree.span}); };
        if (m_machine.rules != RuleSet::Scxml)
            wrong(Tr::tr("Only “scxml” rules delay events. Give a transition an “after” instead."));
        else if (tree.operands.front().binding.kind != SymbolKind::Builtin)
            wrong(Tr::tr("Only the built-in “send” can be delayed or cancelled."));
    }
    return {std::move(parsed.tree), std::move(mistakes)};
}

std::vector<expr::Node> MachineScope::readableParts(const Site& site, const QString& source) const {
    std::vector<expr::Node> parts = expr::parseLeniently(source, isStatement(site));
    for (expr::Node& part : parts)
        expr::check(part, parts.size() == 1 ? wantedAt(site) : Type(), View(*this, site));
    return parts;
}

std::vector<Suggestion> MachineScope::suggestions(const Site& site) const {
    const View view(*this, site);
    std::vector<Suggestion> found;
    const auto offer = [&](const QString& name, const QString& help) {
        if (const std::optional<Symbol> symbol = view.find(name, {}))
            found.push_back({name, signatureOf(name, symbol->parameters), help, symbol->type == Base::Nothing,
                             !symbol->parameters.empty() && !symbol->parameters.front().optional});
    };
    const auto offerAll = [&](const QList<Declaration>& declarations, const QString& role) {
        for (const Declaration& own : declarations)
            offer(own.name, QString("%1, %2. %3").arg(role, typeNameOf(own), own.note).trimmed());
    };
    offerAll(view.arguments(), Tr::tr("Argument"));
    for (const StateId rule : view.rulesWithMembers())
        offer(m_machine.states[rule].rule.each.name,
              Tr::tr("The member of the rule %1.").arg(m_machine.states[rule].name));
    offerAll(m_machine.inputs, Tr::tr("Input"));
    offerAll(m_machine.variables, Tr::tr("Variable"));
    offerAll(m_machine.parameters, Tr::tr("Parameter"));
    for (const Action& action : m_machine.actions)
        offer(action.name, Tr::tr("Action. %1").arg(action.note).trimmed());
    for (const Event& event : m_machine.events)
        for (const Declaration& value : event.parameters)
            found.push_back({event.name + '.' + value.name, event.name + '.' + value.name,
                             Tr::tr("The last value received, %1.").arg(typeNameOf(value))});
    for (const Enum& declared : m_enums)
        for (const QString& value : declared.values)
            offer(value, Tr::tr("A value of %1.").arg(declared.name));
    for (const Descriptor& word : vocabulary())
        if (indexNamed(found, word.name) < 0)
            offer(word.name, Tr::tr(word.help));
    return found;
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
    return Tr::tr("There is no state “%1” to be done.").arg(state) + didYouMean(state, stateNames(m_machine));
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
