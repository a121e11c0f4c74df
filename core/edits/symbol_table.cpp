#include "edits/symbol_table.h"

#include "base/lists.h"
#include "edits/owners.h"

namespace sandtable::edits {

int firstAgent(const Document& document, const QList<Piece>& pieces) {
    const auto found = std::ranges::find_if(
        pieces, [&](const Piece& piece) { return piece.isAgent() && findNamed(document.machines, piece.machine); });
    return found == pieces.end() ? -1 : static_cast<int>(found - pieces.begin());
}

template <class T>
void SymbolTable::enter(Sort sort, int owner, const QList<T>& list) {
    const bool isOwner = sort == Sort::Machine || sort == Sort::Scenario;
    for (int index = countOf(list) - 1; index >= 0; --index)
        if (!list[index].name.isEmpty())
            m_byName[{.sort = sort, .owner = owner, .name = list[index].name}] =
                isOwner ? Symbol{sort, index} : Symbol{sort, owner, index};
}

/// As inlining does, it takes an inner machine's declaration to be the outer one's of that name.
template <class T>
void SymbolTable::adopt(Sort sort, int outer, int inner, QList<T>& merged, const QList<T>& offered) {
    for (int index = 0; index < offered.size(); ++index) {
        if constexpr (std::is_same_v<T, Declaration>)
            if (sort == Sort::Variable && offered[index].scope == Scope::Agent)
                continue;
        const Symbol symbol{sort, inner, index};
        if (indexNamed(offered, offered[index].name) != index)
            continue;
        if (const std::optional<Symbol> known = find(sort, outer, offered[index].name)) {
            link(*known, symbol);
        } else {
            m_byName[{.sort = sort, .owner = outer, .name = offered[index].name}] = symbol;
            m_adopted[{sort, outer, countOf(merged)}] = symbol;
            merged << offered[index];
        }
    }
}

SymbolTable::SymbolTable(const Document& document) : m_document(document), m_common(scopeOfOwner(document, commonId)) {
    enter(Sort::Function, commonId, document.functions);
    enter(Sort::Curve, commonId, document.curves);
    enter(Sort::Machine, noId, document.machines);
    enter(Sort::Scenario, noId, document.scenarios);
    enter(Sort::Kind, noId, document.kinds);
    enter(Sort::Skill, noId, document.skills);
    enter(Sort::Item, noId, document.items);
    QList<QList<int>> inside;
    for (int machine = 0; machine < document.machines.size(); ++machine) {
        inside << machinesInside(machine);
        addScope(machine, inside.last());
        linkShared(machine);
    }
    for (int scenario = 0; scenario < document.scenarios.size(); ++scenario)
        addScenario(scenario, inside);
}

Symbol SymbolTable::declared(Sort sort, int machine, int position) const {
    const Symbol own{sort, machine, position};
    if (sort == Sort::Function || sort == Sort::Curve) {
        const Item item{sort == Sort::Function ? Part::Function : Part::Curve, position};
        return machine == commonId ? own : symbolOf(m_document, machine, item);
    }
    return m_adopted.value(own, own);
}

Symbol SymbolTable::enumValue(int machine, int position, int value) const {
    return position == kindEnum ? rowSymbol(Sort::Kind, value)
                                : valueOf(declared(Sort::Enum, machine, position - kindEnum - 1), value);
}

std::optional<Symbol> SymbolTable::find(Sort sort, int owner, const QString& name) const {
    if (sort == Sort::State) {
        const StateId state = owner == noId ? noId : scopeOf(owner).stateNamed(name);
        return state == noId ? std::nullopt : std::optional(Symbol{sort, owner, state});
    }
    const auto found = m_byName.constFind({.sort = sort, .owner = owner, .name = name});
    return found == m_byName.cend() ? std::nullopt : std::optional(*found);
}

int SymbolTable::machineNamed(const QString& name) const {
    return find(Sort::Machine, noId, name).value_or(Symbol()).owner;
}

/// The machine itself comes first.
QList<int> SymbolTable::machinesInside(int machine) const {
    QList<int> found{machine};
    for (int next = 0; next < found.size(); ++next) {
        const Machine& outer = m_document.machines[found[next]];
        for (const StateId state : statesInside(outer))
            if (const int inner = machineNamed(outer.states[state].machine); inner >= 0 && !found.contains(inner))
                found << inner;
    }
    return found;
}

void SymbolTable::addScope(int machine, const QList<int>& inside) {
    Machine merged = m_document.machines[machine];
    enter(Sort::Parameter, machine, merged.parameters);
    enter(Sort::Variable, machine, merged.variables);
    enter(Sort::Input, machine, merged.inputs);
    enter(Sort::Action, machine, merged.actions);
    enter(Sort::Event, machine, merged.events);
    enter(Sort::Enum, machine, merged.enums);
    enter(Sort::Function, machine, merged.functions);
    enter(Sort::Curve, machine, merged.curves);
    for (const int index : inside.mid(1)) {
        const Machine& inner = m_document.machines[index];
        adopt(Sort::Variable, machine, index, merged.variables, inner.variables);
        adopt(Sort::Input, machine, index, merged.inputs, inner.inputs);
        adopt(Sort::Action, machine, index, merged.actions, inner.actions);
        adopt(Sort::Event, machine, index, merged.events, inner.events);
        adopt(Sort::Enum, machine, index, merged.enums, inner.enums);
    }
    m_scopes.emplace_back(merged, namesGivenBy(m_document));
}

void SymbolTable::addScenario(int scenario, const QList<QList<int>>& inside) {
    const Scenario& own = m_document.scenarios[scenario];
    enter(Sort::Piece, scenario, own.pieces);
    enter(Sort::Team, scenario, own.teams);
    enter(Sort::Terrain, scenario, own.map.terrain);
    m_scenarios[commonId] << scenario;
    const auto runs = [&](const QString& name) {
        for (const int machine : inside.value(machineNamed(name)))
            if (!m_scenarios[machine].endsWith(scenario))
                m_scenarios[machine] << scenario;
    };
    std::ranges::for_each(own.pieces, runs, &Piece::machine);
    std::ranges::for_each(m_document.kinds, runs, &UnitKind::machine);
}

/// Any two machines can share a variable, or tell each other an event.
void SymbolTable::linkShared(int machine) {
    const Machine& own = m_document.machines[machine];
    for (int index = 0; index < own.variables.size(); ++index)
        if (const Declaration& variable = own.variables[index];
            variable.scope != Scope::Agent && indexNamed(own.variables, variable.name) == index)
            linkByKey(variable.name, {Sort::Variable, machine, index}, variable);
    for (int index = 0; index < own.events.size(); ++index) {
        const Event& event = own.events[index];
        if (indexNamed(own.events, event.name) != index)
            continue;
        const Symbol symbol{Sort::Event, machine, index};
        link(symbol, {.sort = Sort::Event, .name = event.name});
        for (int value = 0; value < event.parameters.size(); ++value)
            if (const Declaration& parameter = event.parameters[value];
                indexNamed(event.parameters, parameter.name) == value)
                linkByKey(event.name + '\n' + parameter.name, valueOf(symbol, value), parameter);
    }
}

/// Its values pass between the machines, so the enums that they are of are one as well.
void SymbolTable::linkByKey(const QString& key, const Symbol& symbol, const Declaration& declaration) {
    const auto linkToFirst = [this](const QString& of, const Symbol& next) {
        if (m_firstByKey.contains(of))
            link(m_firstByKey[of], next);
        else
            m_firstByKey[of] = next;
    };
    linkToFirst(key, symbol);
    if (const std::optional<Symbol> type = find(Sort::Enum, symbol.owner, declaration.type.name()))
        linkToFirst(key + '\t' + declaration.type.name(), *type);
}

void SymbolTable::link(const Symbol& a, const Symbol& b) {
    m_links.join(a, b);
    if (a.sort != Sort::Enum)
        return;
    const QStringList& mine = m_document.machines[a.owner].enums[a.index].values;
    const QStringList& theirs = m_document.machines[b.owner].enums[b.index].values;
    for (int value = 0; value < mine.size(); ++value)
        if (const int other = static_cast<int>(theirs.indexOf(mine[value])); other >= 0)
            m_links.join(valueOf(a, value), valueOf(b, other));
}

} // namespace sandtable::edits
