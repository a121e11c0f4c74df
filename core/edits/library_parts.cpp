#include "edits/library_parts.h"

#include "base/lists.h"
#include "base/text.h"
#include "base/tr.h"

namespace sandtable::edits {
namespace {

/// Calls `visit` with the list that a part is in, and its position there.
template <class AnyDocument, class Visit>
void visitPart(AnyDocument& document, const Symbol& symbol, const Visit& visit) {
    if (symbol.sort == Sort::Machine)
        visit(document.machines, symbol.owner);
    else if (symbol.sort == Sort::Function && symbol.owner == commonId)
        visit(document.functions, symbol.index);
    else if (symbol.sort == Sort::Curve && symbol.owner == commonId)
        visit(document.curves, symbol.index);
    else if (symbol.sort == Sort::Kind)
        visit(document.kinds, symbol.index);
    else if (symbol.sort == Sort::Skill)
        visit(document.skills, symbol.index);
}

template <class T>
QList<T> fromLibraries(QList<T> parts) {
    parts.removeIf([](const T& part) { return part.library.isEmpty(); });
    return parts;
}

bool hasLibraryParts(const Document& document) {
    bool hasAny = false;
    forEachPartList([&](auto list) { hasAny |= !fromLibraries(document.*list).isEmpty(); });
    return hasAny;
}

/// The ids in `earlier` of the things with the same keys, and unused ones for the rest.
template <class Key>
QHash<int, int> idsByKey(const QList<int>& earlier, const Key& earlierKey, const QList<int>& ids, const Key& key,
                         int firstUnused) {
    QHash<QString, QList<int>> known;
    for (const int id : earlier)
        known[earlierKey(id)] << id;
    QHash<int, int> paired;
    for (const int id : ids) {
        QList<int>& namesakes = known[key(id)];
        paired[id] = namesakes.isEmpty() ? firstUnused++ : namesakes.takeFirst();
    }
    return paired;
}

} // namespace

std::optional<PartOrigin> partNamedBy(const Document& document, const Symbol& symbol) {
    std::optional<PartOrigin> found;
    visitPart(document, symbol, [&](const auto& list, int index) {
        if (index >= 0 && index < list.size())
            found = {symbol, list[index].name, list[index].library};
    });
    return found;
}

std::optional<PartOrigin> partAround(const Document& document, const Location& location) {
    if (location.area == Area::Machine)
        return partNamedBy(document, {Sort::Machine, location.index});
    if (location.area == Area::Common)
        return partNamedBy(document, symbolOf(commonId, location.item));
    if (location.area == Area::Kind || location.area == Area::Skill)
        return partNamedBy(document, rowSymbol(location.area == Area::Kind ? Sort::Kind : Sort::Skill, location.index));
    return std::nullopt;
}

QString readOnlyNotice(const QString& name, const QString& library) {
    return Tr::tr("“%1” is from the library %2, and cannot be changed here. Open the library, or make your own copy.")
        .arg(name, library);
}

QString whyReadOnly(const Document& before, const Document& after) {
    // An edit may also put a whole other version in the document's place, without what that has from libraries.
    if (before.libraries.isEmpty() || before.libraries != after.libraries ||
        (!hasLibraryParts(after) && ownPartOf(before) != ownPartOf(after)))
        return {};
    QString why;
    forEachPartList([&](auto list) {
        if (before.*list == after.*list)
            return;
        for (const auto& part : fromLibraries(before.*list))
            if (why.isEmpty() && !(after.*list).contains(part))
                why = readOnlyNotice(part.name, part.library);
    });
    return why;
}

void claimCopies(const Document& before, Document& after) {
    if (before.libraries.isEmpty() || before.libraries != after.libraries)
        return;
    forEachPartList([&](auto list) {
        const QStringList known = namesOf(fromLibraries(before.*list));
        for (int index = 0; index < (after.*list).size(); ++index)
            if (const auto& part = (after.*list).at(index); !part.library.isEmpty() && !known.contains(part.name))
                (after.*list)[index].library.clear();
    });
}

Document withLibrariesAsOwn(Document document) {
    forEachPartList([&](auto list) {
        for (auto& part : document.*list)
            part.library.clear();
    });
    return document;
}

Symbol makeOwnCopy(Document& document, const Symbol& part) {
    const References references(document);
    QSet<QString> taken;
    for (const Reference& reference : references.all())
        if (reference.role == Role::Declaration)
            taken << reference.text;
    const QString name = unusedName(
        partNamedBy(document, part)->name, [&](const QString& wanted) { return taken.contains(wanted); },
        part.sort == Sort::Machine ? " " : "");
    QHash<int, QString> uses;
    for (const Reference& use : references.all())
        if (use.symbol == part && use.role == Role::Use &&
            partAround(document, use.location).value_or(PartOrigin()).library.isEmpty())
            uses[use.mention] = name;
    document = withNames(document, uses);
    Symbol made = part;
    visitPart(document, part, [&](auto& list, int index) {
        auto copy = list.at(index);
        copy.name = name;
        copy.library.clear();
        if constexpr (requires { copy.id; })
            copy.id = nextId(list);
        (part.sort == Sort::Machine ? made.owner : made.index) = countOf(list);
        list << copy;
    });
    return made;
}

Machine withIdsOf(const Machine& earlier, const Machine& machine) {
    const auto nameIn = [](const Machine& whose) { return [&whose](StateId id) { return whose.states[id].name; }; };
    const auto endsIn = [](const Machine& whose) {
        return [&whose](TransitionId id) {
            const Transition& transition = whose.transitions[id];
            return whose.states[transition.source].name + '\n' + targetName(whose, transition);
        };
    };
    QHash<int, int> states =
        idsByKey(statesInside(earlier), nameIn(earlier), statesInside(machine), nameIn(machine), earlier.states.end());
    states[rootState] = rootState;
    const QHash<int, int> transitions = idsByKey(allTransitions(earlier), endsIn(earlier), allTransitions(machine),
                                                 endsIn(machine), earlier.transitions.end());
    Machine renumbered = machine;
    renumbered.states = {};
    renumbered.transitions = {};
    renumbered.diagram.placements = {};
    renumbered.diagram.routes = {};
    for (auto id = states.cbegin(); id != states.cend(); ++id) {
        State& state = renumbered.states.edit(*id) = machine.states[id.key()];
        state.parent = states.value(state.parent, noId);
        state.initial = states.value(state.initial, noId);
        for (StateId& child : state.children)
            child = states.value(child);
        for (TransitionId& transition : state.transitions)
            transition = transitions.value(transition);
        renumbered.diagram.placements.edit(*id) = machine.diagram.placements[id.key()];
    }
    for (auto id = transitions.cbegin(); id != transitions.cend(); ++id) {
        Transition& transition = renumbered.transitions.edit(*id) = machine.transitions[id.key()];
        transition.source = states.value(transition.source);
        transition.target = states.value(transition.target, noId);
        renumbered.diagram.routes.edit(*id) = machine.diagram.routes[id.key()];
    }
    return renumbered;
}

} // namespace sandtable::edits
