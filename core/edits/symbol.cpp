#include "edits/symbol.h"

namespace sandtable::edits {

SortTraits traitsOf(Sort sort) {
    constexpr NameUsage inPaths{.inOuterMachines = true};
    constexpr NameUsage written{.inExpressions = true, .inOuterMachines = true};
    constexpr NameUsage bare{.isBareName = true, .inExpressions = true, .inOuterMachines = true};
    switch (sort) {
    case Sort::Machine: return {QT_TR_NOOP("machine"), inPaths};
    case Sort::State: return {QT_TR_NOOP("state"), inPaths};
    case Sort::Parameter: return {QT_TR_NOOP("parameter"), bare, {}, &Machine::parameters};
    case Sort::Variable: return {QT_TR_NOOP("variable"), bare, {}, &Machine::variables};
    case Sort::Input: return {QT_TR_NOOP("input"), bare, {}, &Machine::inputs};
    case Sort::Action: return {QT_TR_NOOP("action"), bare};
    case Sort::Event: return {QT_TR_NOOP("event"), written};
    case Sort::Enum: return {QT_TR_NOOP("enum"), written};
    case Sort::Function: return {QT_TR_NOOP("function"), bare};
    case Sort::Curve: return {QT_TR_NOOP("curve"), bare};
    case Sort::FunctionParameter: return {QT_TR_NOOP("function's value"), {.inExpressions = true}, Sort::Function};
    case Sort::QueryMember: return {QT_TR_NOOP("query's member"), {.inExpressions = true}, Sort::Function};
    case Sort::ActionParameter: return {QT_TR_NOOP("action's value"), written, Sort::Action};
    case Sort::EventParameter: return {QT_TR_NOOP("event's value"), written, Sort::Event};
    case Sort::EnumValue: return {QT_TR_NOOP("enum value"), written, Sort::Enum};
    case Sort::Member: return {QT_TR_NOOP("rule's member"), {.inExpressions = true}, Sort::State};
    case Sort::Kind: return {QT_TR_NOOP("kind")};
    case Sort::Skill: return {QT_TR_NOOP("skill")};
    case Sort::Item: return {QT_TR_NOOP("item")};
    case Sort::Scenario: return {QT_TR_NOOP("scenario")};
    case Sort::Piece: return {QT_TR_NOOP("piece")};
    case Sort::Team: return {QT_TR_NOOP("team")};
    case Sort::Terrain: return {QT_TR_NOOP("terrain")};
    case Sort::Word: return {QT_TR_NOOP("built-in word")};
    case Sort::Text: return {QT_TR_NOOP("text")};
    }
    return {};
}

Symbol symbolOf(int machine, Item item) {
    switch (item.part) {
    case Part::State: return {Sort::State, machine, item.id};
    case Part::Parameter: return {Sort::Parameter, machine, item.id};
    case Part::Variable: return {Sort::Variable, machine, item.id};
    case Part::Input: return {Sort::Input, machine, item.id};
    case Part::Action: return {Sort::Action, machine, item.id};
    case Part::Event: return {Sort::Event, machine, item.id};
    case Part::Enum: return {Sort::Enum, machine, item.id};
    case Part::Function: return {Sort::Function, machine, item.id};
    case Part::Curve: return {Sort::Curve, machine, item.id};
    case Part::Machine:
    case Part::Transition: break;
    }
    return {Sort::Machine, machine};
}

Symbol rowSymbol(Sort sort, int row) {
    return {sort, noId, row};
}

Symbol valueOf(Symbol owner, int value) {
    owner.sort = owner.sort == Sort::Action     ? Sort::ActionParameter
                 : owner.sort == Sort::Event    ? Sort::EventParameter
                 : owner.sort == Sort::Function ? Sort::FunctionParameter
                                                : Sort::EnumValue;
    owner.member = value;
    return owner;
}

void SymbolGraph::join(const Symbol& a, const Symbol& b) {
    lead(a, b);
    lead(b, a);
}

QSet<Symbol> SymbolGraph::reachable(const Symbol& start) const {
    QSet<Symbol> reached{start};
    for (QList<Symbol> open{start}; !open.isEmpty();) {
        for (const Symbol& next : m_edges.value(open.takeLast())) {
            if (!reached.contains(next))
                open << next;
            reached << next;
        }
    }
    return reached;
}

} // namespace sandtable::edits
