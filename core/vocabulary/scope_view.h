#pragma once

#include "base/lists.h"
#include "base/tr.h"
#include "vocabulary/scope.h"

namespace sandtable {

/// The scope as seen from one site. A preview sees past its own name, so `health` can be previewed by `health`.
class MachineScope::View : public expr::Names {
public:
    using Symbol = expr::Symbol;
    using SymbolKind = expr::SymbolKind;
    using Type = expr::Type;

    View(const MachineScope& scope, const Site& site) : m_scope(scope), m_machine(scope.m_machine), m_site(site) {}

    std::optional<Symbol> find(const QString& name, Type wanted) const override {
        if (const std::optional<Symbol> symbol = local(name))
            return symbol;
        if (const auto own = m_scope.m_own.constFind(name);
            seesMachine() && own != m_scope.m_own.cend() && !isHidden(own->binding))
            return completed(*own);
        if (const auto value = enumValue(wanted.enumIndex, name))
            return value;
        for (int index = kindEnum + 1; index < m_scope.m_enums.size() && seesMachine(); ++index)
            if (const auto value = enumValue(index, name))
                return value;
        if (const auto shared = m_scope.m_ofDocument.constFind(name); shared != m_scope.m_ofDocument.cend())
            return completed(*shared);
        if (const Descriptor* word = findWord(name); word && explainUnusable(*word).isEmpty())
            return Symbol{{SymbolKind::Builtin, static_cast<int>(word->word)},
                          word->type,
                          word->parameters,
                          false,
                          word->word == Word::Nowhere};
        return enumValue(kindEnum, name);
    }

    std::optional<Symbol> findMember(const QString& owner, const QString& member) const override {
        if (!seesMachine())
            return owner == kindEnumName ? enumValue(kindEnum, member) : std::nullopt;
        if (const int event = indexNamed(m_machine.events, owner); event >= 0) {
            const QList<Declaration>& values = m_machine.events[event].parameters;
            if (const int index = indexNamed(values, member); index >= 0)
                return Symbol{{SymbolKind::EventValue, event, index}, m_scope.typeOf(values[index])};
        }
        return enumValue(m_scope.typeNamed(owner).enumIndex, member);
    }

    QString explainUnknown(const QString& name) const override {
        if (const Descriptor* word = findWord(name))
            return explainUnusable(*word);
        if (m_scope.m_own.contains(name))
            return seesMachine()
                       ? Tr::tr("A preview cannot use “%1”: it is built from the world's own sensors and actions.")
                             .arg(name)
                       : Tr::tr("“%1” is one machine's, so a function for all machines needs it as a parameter.")
                             .arg(name);
        return Tr::tr("Unknown name “%1”.").arg(name) + m_scope.suggestName(*this, name);
    }

    QString explainBadReference(expr::Refers refers, const QString& name) const override {
        if (refers == expr::Refers::Event)
            return m_scope.explainBadEvent(name);
        if (!seesMachine() || m_machine.id == commonId)
            return Tr::tr("A function for all machines cannot name a state.");
        if (m_scope.mayBeState(name))
            return {};
        return m_scope.explainUnknownState(name);
    }

    std::vector<expr::Parameter> valuesOfEvent(const QString& event) const override {
        const Event* declared = findNamed(m_machine.events, event);
        return m_scope.parametersOf(declared ? declared->parameters : QList<Declaration>());
    }

    QString typeName(Type type) const override { return m_scope.typeName(type); }

    /// The function in which the site is, if any.
    const FunctionDefinition* function() const {
        const bool isOne = m_site.item.part == Part::Function && m_site.item.id < m_scope.m_functions.size();
        return isOne ? &m_scope.m_functions[m_site.item.id] : nullptr;
    }

    QList<Declaration> arguments() const {
        if (function())
            return function()->parameters;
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
    /// A function of the document does not.
    bool seesMachine() const { return !function() || m_site.item.id < m_machine.functions.size(); }

    std::optional<Symbol> local(const QString& name) const {
        const QList<Declaration> locals = arguments();
        if (function() && function()->each.name == name && m_site.field != Field::Each)
            return Symbol{{SymbolKind::Local, countOf(locals)}, m_scope.m_facts[m_site.item.id].memberType};
        if (const int index = indexNamed(locals, name); index >= 0)
            return Symbol{{function() ? SymbolKind::Local : SymbolKind::Argument, index},
                          m_scope.typeOf(locals[index])};
        for (const StateId rule : rulesWithMembers())
            if (m_machine.states[rule].rule.each.name == name)
                return Symbol{{SymbolKind::Member, rule}, m_scope.memberTypeOf(rule)};
        return std::nullopt;
    }

    Symbol completed(Symbol symbol) const {
        symbol.assignable = symbol.binding.kind == SymbolKind::Variable && m_site.field != Field::Preview;
        if (symbol.binding.kind == SymbolKind::Function)
            symbol.type = m_scope.m_facts[symbol.binding.index].type;
        return symbol;
    }

    /// Why a built-in word cannot stand here, or nothing if it can.
    QString explainUnusable(const Descriptor& word) const {
        if (!isAvailable(word.audience, m_machine.controls) && m_machine.id != commonId)
            return word.audience == Audience::Army
                       ? Tr::tr("“%1” needs a machine that controls an army.").arg(word.name)
                       : Tr::tr("“%1” needs a machine that controls a unit.").arg(word.name);
        const bool isOutcome = word.word == Word::Succeeded || word.word == Word::Failed;
        if ((isOutcome || word.word == Word::Dt) && m_machine.rules != RuleSet::Game)
            return Tr::tr("“%1” needs the “game” rules.").arg(word.name);
        if (isOutcome && (m_site.item.part != Part::Transition || m_site.field != Field::When ||
                          m_machine.transitions[m_site.item.id].source == rootState))
            return Tr::tr("“%1” can stand only in the condition of a transition from the state that it is about.")
                .arg(word.name);
        if (word.word == Word::TimeInState && function())
            return Tr::tr("A function is in no state. Give it “timeInState” as an argument.");
        return {};
    }

    std::optional<Symbol> enumValue(int index, const QString& name) const {
        const int value = index < 0 ? -1 : static_cast<int>(m_scope.m_enums[index].values.indexOf(name));
        if (value < 0)
            return std::nullopt;
        return Symbol{{SymbolKind::EnumValue, index, value}, Type(expr::Base::Enum, index)};
    }

    const MachineScope& m_scope;
    const Machine& m_machine;
    Site m_site;
};

} // namespace sandtable
