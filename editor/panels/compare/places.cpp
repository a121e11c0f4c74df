#include "panels/compare/places.h"

#include "base/lists.h"
#include "document/slow_edits.h"
#include "edits/owners.h"

namespace sandtable::ui {
namespace {

std::optional<Item> declarationNamed(const Machine& machine, Part part, const QString& name) {
    for (Item item{part, 0}; !nameOf(machine, item).isEmpty(); ++item.id)
        if (nameOf(machine, item) == name)
            return item;
    return std::nullopt;
}

std::optional<Item> itemAfter(Item item, const Machine& before, const Machine& after, const diff::MachinePair& pair) {
    if (isDeclaration(item.part))
        return declarationNamed(after, item.part, pair.renamed.value(nameOf(before, item), nameOf(before, item)));
    const QHash<int, int>& ids = item.part == Part::State ? pair.states : pair.transitions;
    return item.part != Part::Machine && ids.contains(item.id) ? std::optional(Item{item.part, ids[item.id]})
                                                               : std::nullopt;
}

QStringList namesIn(const Document& document, edits::Area area) {
    using enum edits::Area;
    return area == Kind    ? namesOf(document.kinds)
           : area == Skill ? namesOf(document.skills)
           : area == Item  ? namesOf(document.items)
           : area == Test  ? namesOf(document.tests)
                           : namesOf(document.sweeps);
}

/// For one of the document's own lists.
std::optional<edits::Location> rowAfter(const diff::Difference& difference, edits::Location row) {
    row.index = static_cast<int>(
        namesIn(difference.after(), row.area).indexOf(namesIn(difference.before(), row.area).value(row.index)));
    return row.index < 0 ? std::nullopt : std::optional(row);
}

/// States, transitions and pieces keep their ids. All else is selected by a position, which may have changed.
Selection selectionIn(const Document& after, const Document& before, const Selection& selection) {
    const int machine = indexWithId(after.machines, before.machines[selection.machine].id);
    const int scenario = indexWithId(after.scenarios, before.scenarios[selection.scenario].id);
    QList<Item> items;
    for (const Item item : machine < 0 ? QList<Item>() : selection.items) {
        const edits::OwnedItem owned = edits::ownedItem(before, selection.machine, item);
        const bool isCommon = owned.owner == commonId;
        const std::optional<Item> now =
            isDeclaration(item.part)
                ? declarationNamed(edits::machineOfOwner(after, isCommon ? commonId : machine), item.part,
                                   nameOf(edits::machineOfOwner(before, owned.owner), owned.item))
                : item;
        if (now)
            items << (isCommon ? edits::commonItemIn(after.machines[machine], *now) : *now);
    }
    return {std::max(0, machine), std::max(0, scenario), selection.subject, items,
            scenario < 0 ? QList<int>() : selection.pieces};
}

} // namespace

diff::Place placeAfter(const diff::Difference& difference, const diff::Place& before) {
    diff::Place after;
    if (before.machine == commonId) {
        after.machine = commonId;
        after.item =
            itemAfter(before.item.value_or(Item()), commonOf(difference.before()), commonOf(difference.after()), {});
    }
    for (const diff::MachinePair& pair : difference.machines()) {
        if (pair.before != before.machine || pair.before < 0 || pair.after < 0)
            continue;
        after.machine = pair.after;
        after.item = itemAfter(before.item.value_or(Item()), difference.before().machines[pair.before],
                               difference.after().machines[pair.after], pair);
    }
    if (before.scenario < 0) {
        after.row = before.row ? rowAfter(difference, *before.row) : std::nullopt;
        return after;
    }
    const Scenario& earlier = difference.before().scenarios[before.scenario];
    after.scenario = indexNamed(difference.after().scenarios, earlier.name);
    if (const int piece = indexWithId(earlier.pieces, before.piece); piece >= 0 && after.scenario >= 0)
        if (const Piece* same =
                findNamed(difference.after().scenarios[after.scenario].pieces, earlier.pieces[piece].name))
            after.piece = same->id;
    return after;
}

bool selectPlace(OpenDocument& document, const diff::Place& place) {
    const bool hasItem = place.item && *place.item != Item{Part::State, rootState};
    if (place.scenario >= 0)
        document.selectScenario(place.scenario, {place.piece});
    else if (place.machine == commonId && hasItem)
        document.selectItems({edits::commonItemIn(document.machine(), *place.item)});
    else if (place.machine >= 0)
        document.selectMachine(place.machine, hasItem ? QList{*place.item} : QList<Item>());
    else
        return false;
    return true;
}

void editIntoVersion(OpenDocument& document, const QString& title,
                     const std::function<Document(const Document&)>& make) {
    document.slowEdits().make(SlowEdits::Fits::ThisVersion, [=, &document](const Document& present) {
        return [=, &document, made = withMachineAndScenario(make(present))] {
            document.edit(title, [&](Document& edited, Selection& selected) {
                selected = selectionIn(made, edited, selected);
                edited = made;
            });
        };
    });
}

} // namespace sandtable::ui
