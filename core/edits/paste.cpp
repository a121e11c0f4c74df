#include "edits/paste.h"

#include "base/lists.h"
#include "base/text.h"
#include "base/tr.h"
#include "edits/rename.h"
#include "edits/structure.h"

namespace sandtable::edits {
namespace {

/// Copies states with all that is in them, and the transitions that stay among the copies.
QList<StateId> copyStates(const Machine& from, const QList<StateId>& tops, Machine& to, StateId parent) {
    QHash<StateId, StateId> copies;
    QList<StateId> originals;
    QList<StateId> copiedTops;
    for (const StateId top : tops) {
        for (const StateId id : QList<StateId>{top} + statesInside(from, top)) {
            const StateId copy = copies[id] = addState(to, id == top ? parent : copies[from.states[id].parent], {});
            State state = from.states[id];
            state.parent = to.states[copy].parent;
            state.children.clear();
            state.transitions.clear();
            to.states.edit(copy) = state;
            to.diagram.placements.edit(copy) = from.diagram.placements[id];
            originals << id;
        }
        copiedTops << copies[top];
    }
    for (const StateId id : originals) {
        to.states.edit(copies[id]).initial = copies.value(from.states[id].initial, noId);
        for (const TransitionId original : from.states[id].transitions) {
            Transition transition = from.transitions[original];
            if (transition.target != noId && !copies.contains(transition.target))
                continue;
            transition.source = copies[id];
            transition.target = copies.value(transition.target, noId);
            to.diagram.routes.edit(addTransition(to, transition)) = from.diagram.routes[original];
        }
    }
    return copiedTops;
}

/// For each of the `arriving` names, itself if it is not `present`, and otherwise one that neither list has.
QStringList freeNames(QStringList arriving, const QStringList& present) {
    const QSet<QString> clashing(present.begin(), present.end());
    QSet<QString> taken = clashing + QSet<QString>(arriving.begin(), arriving.end());
    for (QString& name : arriving) {
        if (!name.isEmpty() && clashing.contains(name))
            name = unusedName(name, [&](const QString& other) { return taken.contains(other); });
        taken << name;
    }
    return arriving;
}

/// What a machine's states and transitions use, and what that uses in turn.
struct Dependencies {
    explicit Dependencies(const Machine& machine) {
        const References references(Document{.machines = {machine}});
        SymbolGraph uses;
        const Symbol states{Sort::State};
        for (const Reference& reference : references.all()) {
            const Item item = reference.location.item;
            const Symbol holder = isDeclaration(item.part) ? symbolOf(0, item) : states;
            if (item.part != Part::Machine && reference.role != Role::Declaration)
                uses.lead(holder, reference.symbol);
            else if (isDeclaration(item.part))
                for (const Symbol& same : references.sameAs(reference.symbol))
                    uses.lead(same, holder);
            if (reference.symbol.sort == Sort::Word && holder == states && item.part != Part::Machine)
                words << reference.symbol.name;
        }
        symbols = uses.reachable(states);
    }

    QSet<Symbol> symbols;
    QSet<QString> words; ///< The built-in ones that the states and transitions use themselves.
};

QStringList valueNames(const Machine& machine) {
    return namesOf(machine.parameters + machine.variables + machine.inputs) + namesOf(machine.actions);
}

/// Visits each declaration that `piece` needs, with the list of `machine` in which it belongs and the names that it
/// must differ from.
template <class M, class Visit>
void forEachNeeded(M& machine, const Machine& piece, const Dependencies& needs, const Visit& visit) {
    const auto among = [&](Sort sort, auto member, const QStringList& taken) {
        for (int index = 0; index < (piece.*member).size(); ++index)
            if (needs.symbols.contains({sort, 0, index}))
                visit(machine.*member, (piece.*member)[index], taken);
    };
    const QStringList values = valueNames(machine);
    among(Sort::Parameter, &Machine::parameters, values);
    among(Sort::Variable, &Machine::variables, values);
    among(Sort::Input, &Machine::inputs, values);
    among(Sort::Action, &Machine::actions, values);
    among(Sort::Event, &Machine::events, namesOf(machine.events));
    among(Sort::Enum, &Machine::enums, namesOf(machine.enums));
}

bool meanTheSame(const Declaration& a, const Declaration& b) {
    return a.effectiveType() == b.effectiveType() && a.scope == b.scope && a.value == b.value && a.preview == b.preview;
}

bool meanTheSame(const Enum& a, const Enum& b) {
    return a == b;
}

bool meanTheSame(const Event& a, const Event& b) {
    return std::ranges::equal(a.parameters, b.parameters, [](const Declaration& one, const Declaration& other) {
        return one.name == other.name && one.effectiveType() == other.effectiveType();
    });
}

bool meanTheSame(const Action& a, const Action& b) {
    return std::ranges::equal(a.parameters, b.parameters, {}, &Declaration::effectiveType,
                              &Declaration::effectiveType) &&
           a.preview == b.preview;
}

} // namespace

Machine extract(const Machine& machine, const QList<StateId>& states) {
    Machine piece = machine;
    piece.states = Machine().states;
    piece.transitions = {};
    piece.diagram = {};
    copyStates(machine, outermost(machine, states), piece, rootState);
    rewriteFurtherTargets(piece,
                          [&](const QString& name) { return findState(piece, name) == noId ? QString() : name; });
    return piece;
}

Consequences ofCutting(const Machine& machine, const QList<StateId>& states) {
    QSet<StateId> cut;
    for (const StateId top : outermost(machine, states))
        for (const StateId state : statesInside(machine, top) + QList{top})
            cut << state;
    Consequences lost;
    for (const TransitionId id : allTransitions(machine))
        if (const Transition& transition = machine.transitions[id];
            transition.target != noId && cut.contains(transition.source) != cut.contains(transition.target))
            lost << Consequence{Tr::tr("“%1” will be deleted, and pasting will not bring it back.")
                                    .arg(describe(machine, {Part::Transition, id}))};
    return lost;
}

QList<StateId> paste(Machine& machine, const Machine& piece, StateId parent) {
    const QList<StateId> states = statesInside(piece);
    const QStringList free = freeNames(stateNames(piece), stateNames(machine));
    QHash<Symbol, QString> names;
    for (int index = 0; index < states.size(); ++index)
        names[{Sort::State, 0, states[index]}] = free[index];
    const Machine renamed = withFreeNames({.machines = {piece}}, names).machines.first();
    forEachNeeded(machine, renamed, Dependencies(renamed),
                  [](auto& list, const auto& declared, const QStringList& taken) {
                      if (!taken.contains(declared.name))
                          list << declared;
                  });
    const QList<StateId> pasted = copyStates(renamed, renamed.states[rootState].children, machine, parent);
    adoptTargets(machine);
    return pasted;
}

Consequences ofPasting(const Machine& machine, const Machine& piece) {
    const Dependencies needs(piece);
    const QSet<QString> ownWords = Dependencies(machine).words;
    Consequences found;
    forEachNeeded(machine, piece, needs, [&](const auto& list, const auto& declared, const QStringList& taken) {
        const auto* own = findNamed(list, declared.name);
        if (taken.contains(declared.name) && !(own && meanTheSame(*own, declared)))
            found << Consequence{Tr::tr("The pasted states will use this machine's “%1”, which differs from their own.")
                                     .arg(declared.name)};
    });
    for (const QString& name : valueNames(machine))
        if (needs.words.contains(name))
            found << Consequence{
                Tr::tr("In the pasted states, “%1” will mean this machine's own, not the built-in word.").arg(name)};
    Machine pasted = machine;
    paste(pasted, piece, rootState);
    for (const QString& name : valueNames(pasted))
        if (ownWords.contains(name))
            found << Consequence{
                Tr::tr(
                    "The pasted states bring their own “%1”, which will hide the built-in word that this machine uses.")
                    .arg(name)};
    return found;
}

QList<int> paste(Document& document, int scenario, const QList<Piece>& pieces) {
    QList<Piece>& placed = document.scenarios[scenario].pieces;
    const QStringList free = freeNames(namesOf(pieces), namesOf(placed));
    QHash<Symbol, QString> names;
    for (int index = 0; index < pieces.size(); ++index)
        names[{Sort::Piece, 0, index}] = free[index];
    // The machines say which of the pieces' parameters name a piece.
    const Document arriving{.machines = document.machines, .scenarios = {{.pieces = pieces}}};
    QList<Piece> renamed = withFreeNames(arriving, names).scenarios.first().pieces;
    QList<int> ids;
    for (int id = nextId(placed); Piece & piece : renamed)
        ids << (piece.id = id++);
    placed += renamed;
    return ids;
}

} // namespace sandtable::edits
