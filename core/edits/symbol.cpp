#include "edits/symbol.h"

namespace sandtable::edits {

Symbol symbolOf(int machine, Item item) {
    switch (item.part) {
    case Part::State: return {Sort::State, machine, item.id};
    case Part::Parameter: return {Sort::Parameter, machine, item.id};
    case Part::Variable: return {Sort::Variable, machine, item.id};
    case Part::Input: return {Sort::Input, machine, item.id};
    case Part::Action: return {Sort::Action, machine, item.id};
    case Part::Event: return {Sort::Event, machine, item.id};
    case Part::Enum: return {Sort::Enum, machine, item.id};
    case Part::Machine:
    case Part::Transition: break;
    }
    return {Sort::Machine, machine};
}

Symbol rowSymbol(Sort sort, int row) {
    return {sort, noId, row};
}

Symbol valueOf(Symbol owner, int value) {
    owner.sort = owner.sort == Sort::Action  ? Sort::ActionParameter
                 : owner.sort == Sort::Event ? Sort::EventParameter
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
