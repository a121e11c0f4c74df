#include "edits/paste.h"

#include "base/lists.h"
#include "base/text.h"
#include "base/tr.h"
#include "edits/comparison.h"
#include "edits/owners.h"
#include "edits/rename.h"
#include "edits/steps.h"
#include "edits/structure.h"
#include "edits/wording.h"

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

/// The machine alone, with the document's functions and curves.
Document withCommonOf(const Document& document, const Machine& machine) {
    return {.machines = {machine}, .functions = document.functions, .curves = document.curves};
}

/// What the states and transitions of a document's only machine use, and what that uses in turn.
struct Dependencies {
    explicit Dependencies(const Document& document) {
        const References references(document);
        SymbolGraph uses;
        const Symbol states{Sort::State};
        const auto holderOf = [&](const Location& at) {
            return isDeclaration(at.item.part) ? symbolOf(at.index, at.item) : states;
        };
        for (const Reference& reference : references.all()) {
            const Part part = reference.location.item.part;
            if (part != Part::Machine && reference.role != Role::Declaration)
                uses.lead(holderOf(reference.location), reference.symbol);
            else if (isDeclaration(part))
                for (const Symbol& same : references.sameAs(reference.symbol))
                    uses.lead(same, holderOf(reference.location));
        }
        symbols = uses.reachable(states);
        for (const Reference& use : references.all()) {
            const Location& at = use.location;
            if (use.role != Role::Use || at.item.part == Part::Machine || !symbols.contains(holderOf(at)))
                continue;
            if (use.symbol.sort == Sort::Word)
                words << use.symbol.name;
            if (at.area != Area::Machine || use.key == u"preview")
                continue;
            if (use.symbol.sort == Sort::Word)
                hideable[use.symbol.name] = Sort::Word;
            else if (use.symbol.owner == commonId)
                hideable[use.symbol.sort == Sort::Curve ? document.curves[use.symbol.index].name
                                                        : document.functions[use.symbol.index].name] = use.symbol.sort;
        }
    }

    QSet<Symbol> symbols;
    QSet<QString> words; ///< The built-in ones among those.
    /// The built-in words, and the document's functions and curves, that a declaration of the machine would hide.
    QHash<QString, Sort> hideable;
};

QString titleOfHidden(Sort sort) {
    return sort == Sort::Word ? titleOf(sort) : Tr::tr("document's %1").arg(titleOf(sort));
}

/// Visits each declaration of `piece` that is needed, with the list of `machine` in which it belongs and the names that
/// it must differ from. Both are machines, or both commonOf() a document.
template <class M, class Visit>
void forEachNeeded(M& machine, const Machine& piece, const Dependencies& needs, const Visit& visit) {
    const auto among = [&](Sort sort, auto member, const QStringList& taken) {
        for (int index = 0; index < (piece.*member).size(); ++index)
            if (needs.symbols.contains({sort, piece.id == commonId ? commonId : 0, index}))
                visit(machine.*member, (piece.*member)[index], taken);
    };
    const QStringList values = bareNames(machine);
    among(Sort::Parameter, &Machine::parameters, values);
    among(Sort::Variable, &Machine::variables, values);
    among(Sort::Input, &Machine::inputs, values);
    among(Sort::Action, &Machine::actions, values);
    among(Sort::Function, &Machine::functions, values);
    among(Sort::Curve, &Machine::curves, values);
    among(Sort::Event, &Machine::events, namesOf(machine.events));
    among(Sort::Enum, &Machine::enums, namesOf(machine.enums));
}

bool meanTheSame(const Declaration& a, const Declaration& b) {
    return a.effectiveType() == b.effectiveType() && a.scope == b.scope && a.value == b.value && a.preview == b.preview;
}

bool meanTheSame(const Enum& a, const Enum& b) {
    return a == b;
}

bool takeTheSame(const QList<Declaration>& a, const QList<Declaration>& b) {
    return std::ranges::equal(a, b, [](const Declaration& one, const Declaration& other) {
        return one.name == other.name && one.effectiveType() == other.effectiveType();
    });
}

bool meanTheSame(const Event& a, const Event& b) {
    return takeTheSame(a.parameters, b.parameters) && a.keep == b.keep;
}

bool meanTheSame(const Action& a, const Action& b) {
    return std::ranges::equal(a.parameters, b.parameters, {}, &Declaration::effectiveType,
                              &Declaration::effectiveType) &&
           a.preview == b.preview && a.previewSeconds == b.previewSeconds;
}

bool meanTheSame(const FunctionDefinition& a, const FunctionDefinition& b) {
    return takeTheSame(a.parameters, b.parameters) && a.each == b.each && sourcesOf(a) == sourcesOf(b);
}

bool meanTheSame(const Curve& a, const Curve& b) {
    return a.points == b.points;
}

/// The needed declarations of `piece` in whose place `machine` has something else.
QStringList differingNames(const Machine& machine, const Machine& piece, const Dependencies& needs) {
    QStringList names;
    forEachNeeded(machine, piece, needs, [&](const auto& list, const auto& declared, const QStringList& taken) {
        const auto* own = findNamed(list, declared.name);
        if (taken.contains(declared.name) && !(own && meanTheSame(*own, declared)))
            names << declared.name;
    });
    return names;
}

/// What the declarations that pasting has added take from the document's own expressions.
Consequences ofHiding(const Document& before, const Document& after, int machine) {
    Consequences found;
    const Dependencies own(withCommonOf(before, before.machines[machine]));
    for (const QString& name : bareNames(after.machines[machine]))
        if (own.hideable.contains(name))
            found << Consequence{
                Tr::tr("The pasted states bring their own “%1”, which will hide the %2 that this machine uses.")
                    .arg(name, titleOfHidden(own.hideable[name]))};
    const References references(before);
    for (const QString& name : bareNames(commonOf(after)))
        if (const std::vector<Reference> uses = references.to({.sort = Sort::Word, .name = name}); !uses.empty())
            found << Consequence{
                Tr::tr("The pasted states bring “%1” for all machines, which will hide the built-in word in %2.")
                    .arg(name, placeOf(before, uses.front().location))};
    return found;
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

QList<StateId> paste(Document& document, int machine, const Document& copied, StateId parent) {
    const Machine piece = copied.machines.value(0);
    const QList<StateId> states = statesInside(piece);
    const QStringList free = freeNames(stateNames(piece), stateNames(document.machines[machine]));
    QHash<Symbol, QString> names;
    for (int index = 0; index < states.size(); ++index)
        names[{Sort::State, 0, states[index]}] = free[index];
    const Document renamed = withFreeNames(withCommonOf(copied, piece), names);
    const Machine& arriving = renamed.machines.first();
    const Dependencies needs(renamed);
    const auto add = [](auto& list, const auto& declared, const QStringList& taken) {
        if (!taken.contains(declared.name))
            list << declared;
    };
    editOwner(document, commonId, [&](Machine& common) { forEachNeeded(common, commonOf(renamed), needs, add); });
    Machine& own = document.machines[machine];
    forEachNeeded(own, arriving, needs, add);
    const QList<StateId> pasted = copyStates(arriving, arriving.states[rootState].children, own, parent);
    adoptTargets(own);
    if (own.states[parent].kind == StateKind::Sequence)
        makeSteps(own, pasted);
    return pasted;
}

Consequences ofPasting(const Document& document, int machine, const Document& copied) {
    const Machine& own = document.machines[machine];
    const Machine piece = copied.machines.value(0);
    const Dependencies needs(withCommonOf(copied, piece));
    Consequences found;
    for (const QString& name : differingNames(own, piece, needs))
        found << Consequence{
            Tr::tr("The pasted states will use this machine's “%1”, which differs from their own.").arg(name)};
    for (const QString& name : differingNames(commonOf(document), commonOf(copied), needs))
        found << Consequence{
            Tr::tr("The pasted states will use this document's “%1”, which differs from their own.").arg(name)};
    for (const QString& name : bareNames(own))
        if (needs.hideable.contains(name))
            found << Consequence{Tr::tr("In the pasted states, “%1” will mean this machine's own, not the %2.")
                                     .arg(name, titleOfHidden(needs.hideable[name]))};
    for (const QString& name : bareNames(commonOf(document)))
        if (needs.words.contains(name))
            found << Consequence{
                Tr::tr("In the pasted states, “%1” will mean this document's own, not the built-in word.").arg(name)};
    Document pasted = document;
    paste(pasted, machine, copied, rootState);
    return found + ofHiding(document, pasted, machine);
}

Consequences ofPastingSteps(const Machine& piece) {
    Machine before = piece;
    const StateId sequence = group(before, before.states[rootState].children, Tr::tr("Sequence"));
    if (sequence == noId)
        return {};
    Machine after = before;
    setKind(after, sequence, StateKind::Sequence);
    return Comparison(before, after, References({.machines = {before}}), 0).lostToSteps();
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
