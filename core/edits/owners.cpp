#include "edits/owners.h"

#include "base/lists.h"
#include "base/tr.h"
#include "edits/new_errors.h"
#include "edits/wording.h"

namespace sandtable::edits {
namespace {

int countOfOwn(const Machine& machine, Part part) {
    return part == Part::Function ? countOf(machine.functions) : countOf(machine.curves);
}

template <class T>
void transfer(Document& document, QList<T> Machine::* list, OwnedItem moved, int owner) {
    T taken;
    editOwner(document, moved.owner, [&](Machine& from) { taken = (from.*list).takeAt(moved.item.id); });
    editOwner(document, owner, [&](Machine& to) { to.*list << taken; });
}

/// Finds a name that no longer means what it did, once `from` has become `to`.
class LostMeanings {
public:
    LostMeanings(const Document& before, Symbol from, Symbol to)
        : m_before(before), m_references(before), m_from(std::move(from)), m_to(std::move(to)) {}

    QString explain(const Document& after) const {
        const References now(after);
        QHash<std::pair<Symbol, QString>, int> left;
        for (const Reference& use : now.all())
            left[{use.symbol, use.text}] += matters(use) ? 1 : 0;
        // Its own texts come last, so that a loss among equal texts is laid to them.
        std::vector<Reference> uses = m_references.all();
        std::ranges::stable_partition(uses, [this](const Reference& use) { return !isInside(use); });
        for (const Reference& use : uses)
            if (matters(use) && --left[{afterMove(use.symbol), use.text}] < 0)
                return explain(use);
        return {};
    }

private:
    bool isInside(const Reference& use) const {
        return (use.location.area == Area::Machine || use.location.area == Area::Common) &&
               symbolOf(use.location.index, use.location.item) == m_from;
    }

    /// What a text names on a map is looked up in each run.
    static bool matters(const Reference& use) {
        const Sort sort = use.symbol.sort;
        return use.role == Role::Use && use.location.area != Area::Accepted && sort != Sort::Piece &&
               sort != Sort::Terrain;
    }

    Symbol afterMove(Symbol symbol) const {
        if (traitsOf(symbol.sort).partOf.value_or(symbol.sort) != m_from.sort || symbol.owner != m_from.owner)
            return symbol;
        if (symbol.index == m_from.index)
            return {symbol.sort, m_to.owner, m_to.index, symbol.member};
        symbol.index -= symbol.index > m_from.index ? 1 : 0;
        return symbol;
    }

    QString nameOf(const Symbol& symbol) const {
        const std::vector<Reference> all = m_references.to(symbol);
        const auto declaration = std::ranges::find(all, Role::Declaration, &Reference::role);
        return declaration == all.end() ? symbol.name : declaration->text;
    }

    QString explain(const Reference& lost) const {
        const QString place = placeOf(m_before, lost.location);
        if (lost.symbol == m_from)
            return Tr::tr("It could no longer be used in %1.").arg(place);
        const QString sort = titleOf(lost.symbol.sort);
        if (!isInside(lost))
            return Tr::tr("That would hide the %1 “%2”, which is used in %3.").arg(sort, nameOf(lost.symbol), place);
        return (m_to.owner == commonId
                    ? Tr::tr("It uses the %1 “%2”, which a function for all machines cannot see. Hand that to it as a "
                             "value first.")
                    : Tr::tr("It uses the %1 “%2”, which it could not see in that machine."))
            .arg(sort, nameOf(lost.symbol));
    }

    const Document& m_before;
    References m_references;
    Symbol m_from;
    Symbol m_to;
};

} // namespace

OwnedItem ownedItem(const Document& document, int machine, Item item) {
    const int own = countOfOwn(document.machines[machine], item.part);
    const bool isCommon = (item.part == Part::Function || item.part == Part::Curve) && item.id >= own;
    return isCommon ? OwnedItem{commonId, {item.part, item.id - own}} : OwnedItem{machine, item};
}

Item commonItemIn(const Machine& machine, Item item) {
    return isDeclaration(item.part) ? Item{item.part, countOfOwn(machine, item.part) + item.id} : item;
}

Symbol symbolOf(const Document& document, int machine, Item item) {
    const OwnedItem owned = ownedItem(document, machine, item);
    return symbolOf(owned.owner, owned.item);
}

Machine machineOfOwner(const Document& document, int owner) {
    return owner == commonId ? commonOf(document) : document.machines[owner];
}

MachineScope scopeOfOwner(const Document& document, int owner) {
    return {machineOfOwner(document, owner),
            owner == commonId ? DocumentNames{namesOf(document.kinds)} : namesGivenBy(document)};
}

void editOwner(Document& document, int owner, const std::function<void(Machine&)>& change) {
    if (owner != commonId) {
        change(document.machines[owner]);
        return;
    }
    Machine common = commonOf(document);
    change(common);
    document.functions = common.functions;
    document.curves = common.curves;
}

QStringList bareNames(const Machine& machine) {
    return namesOf(machine.parameters + machine.variables + machine.inputs) + namesOf(machine.actions) +
           namesOf(machine.functions) + namesOf(machine.curves);
}

QString moveToOwner(Document& document, OwnedItem moved, int owner) {
    if (owner == moved.owner)
        return {};
    const Machine target = machineOfOwner(document, owner);
    const Part part = moved.item.part;
    if (const QString name = nameOf(machineOfOwner(document, moved.owner), moved.item);
        bareNames(target).contains(name))
        return Tr::tr("The name “%1” is taken there.").arg(name);
    Document after = document;
    if (part == Part::Function)
        transfer(after, &Machine::functions, moved, owner);
    else
        transfer(after, &Machine::curves, moved, owner);
    const LostMeanings lost(document, symbolOf(moved.owner, moved.item),
                            symbolOf(owner, {part, countOfOwn(target, part)}));
    if (QString why = lost.explain(after); !why.isEmpty())
        return why;
    // A machine and those inside it have their names in common.
    for (int machine = 0; machine < document.machines.size(); ++machine)
        for (const Problem& error : newErrors(document, after, machine))
            if (error.code == ProblemCode::Structure && error.site.item.part == Part::State)
                return Tr::tr("“%1” could no longer run. %2").arg(after.machines[machine].name, error.message);
    document = after;
    return {};
}

} // namespace sandtable::edits
