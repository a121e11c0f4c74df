#include "document/open_document.h"

#include "base/failure.h"
#include "document/pins.h"
#include "document/slow_edits.h"
#include "document/titles.h"
#include "edits/library_parts.h"
#include "edits/owners.h"
#include "edits/size_limits.h"
#include "formats/libraries/shelf.h"
#include "vocabulary/map_use.h"

#include <QScopedValueRollback>

namespace sandtable::ui {
namespace {

bool exists(const Document& document, const Machine& machine, Item item) {
    switch (item.part) {
    case Part::State: return machine.states.contains(item.id);
    case Part::Transition: return machine.transitions.contains(item.id);
    case Part::Parameter: return item.id < machine.parameters.size();
    case Part::Variable: return item.id < machine.variables.size();
    case Part::Input: return item.id < machine.inputs.size();
    case Part::Action: return item.id < machine.actions.size();
    case Part::Event: return item.id < machine.events.size();
    case Part::Enum: return item.id < machine.enums.size();
    case Part::Function: return item.id < machine.functions.size() + document.functions.size();
    case Part::Curve: return item.id < machine.curves.size() + document.curves.size();
    case Part::Machine: break;
    }
    return false;
}

Selection withinDocument(Selection selection, const Document& document) {
    selection.machine = std::clamp(selection.machine, 0, countOf(document.machines) - 1);
    selection.scenario = std::clamp(selection.scenario, 0, countOf(document.scenarios) - 1);
    selection.items.removeIf([&](Item item) { return !exists(document, document.machines[selection.machine], item); });
    selection.pieces.removeIf(
        [&](int id) { return indexWithId(document.scenarios[selection.scenario].pieces, id) < 0; });
    return selection;
}

/// The same things in a version that differs in what it has from libraries, and so has them at other positions.
Selection followed(Selection selection, const Document& before, const Document& after) {
    if ((before.libraries.isEmpty() && before.machines.size() == after.machines.size()) ||
        selection.machine >= before.machines.size())
        return selection;
    const int was = selection.machine;
    selection.machine = indexWithId(after.machines, before.machines[was].id);
    if (selection.machine < 0)
        return {0, selection.scenario, selection.subject, {}, selection.pieces};
    for (Item item : std::exchange(selection.items, {})) {
        if (const edits::OwnedItem owned = edits::ownedItem(before, was, item); owned.owner == commonId) {
            const int index = item.part == Part::Curve
                                  ? indexNamed(after.curves, before.curves.value(owned.item.id).name)
                                  : indexNamed(after.functions, before.functions.value(owned.item.id).name);
            if (index < 0)
                continue;
            item = edits::commonItemIn(after.machines[selection.machine], {item.part, index});
        }
        selection.items << item;
    }
    return selection;
}

} // namespace

Document withMachineAndScenario(Document document) {
    if (document.machines.isEmpty()) {
        document.machines << newMachine(document);
        // It only stands in until that library can be read, and is not saved.
        document.machines.last().library = document.libraryProblems.value(0).library;
    }
    return withFittingScenario(document);
}

QList<int> Selection::idsOf(Part part) const {
    QList<int> ids;
    for (const Item item : items)
        if (item.part == part)
            ids << item.id;
    return ids;
}

/// Whole documents are swapped, so no edit can have an undo that does not match it. They share what is unchanged.
class OpenDocument::Step : public QUndoCommand {
public:
    static constexpr int replacing = -2; ///< For `merging`: ids mean other things before and after.

    Step(OpenDocument& owner, const QString& title, Document after, Selection selected, int merging)
        : QUndoCommand(title), m_owner(owner), m_before{owner.m_value, owner.m_selection, owner.shelf().home},
          m_after{std::move(after), std::move(selected), owner.shelf().home}, m_merging(merging) {}

    void undo() override { show(m_before); }
    void redo() override { show(m_after); }
    int id() const override { return m_merging == replacing ? -1 : m_merging; }

    bool mergeWith(const QUndoCommand* next) override {
        m_after = static_cast<const Step*>(next)->m_after;
        return true;
    }

private:
    struct Version {
        Document value;
        Selection selection;
        QString
            home; ///< From where the paths of its libraries start. The document may since have been saved elsewhere.
    };

    void show(const Version& version) {
        m_owner.show(relocated(version.value, version.home, m_owner.shelf().home), version.selection);
        if (m_merging == replacing)
            m_owner.announceReset();
    }

    OpenDocument& m_owner;
    Version m_before;
    Version m_after;
    int m_merging;
};

OpenDocument::OpenDocument(QObject* parent)
    : QObject(parent), m_pins(std::make_unique<Pins>()), m_slowEdits(std::make_unique<SlowEdits>(*this)) {
    reset(blankDocument());
}

OpenDocument::~OpenDocument() = default;

void OpenDocument::reset(const Document& document) {
    reset(document, withMachineAndScenario(document), {});
}

void OpenDocument::reset(const Document& document, const Document& completed, const Shelf& shelf) {
    m_shelf = std::make_shared<const Shelf>(shelf);
    show(completed, {});
    m_history.clear();
    m_given = document;
    m_prepared = m_value;
    announceReset();
}

/// The document has been taken by now, so a view that fails must not make it seem otherwise.
void OpenDocument::announceReset() {
    m_pins->forget();
    if (const std::optional<Error> error = attempt([this] { emit wasReset(); }))
        emit messageWanted(error->message());
}

void OpenDocument::replace(const QString& title, const Document& document, const Document& completed) {
    const Selection selected{m_selection.machine, m_selection.scenario, m_selection.subject};
    m_history.push(new Step(*this, title, completed, selected, Step::replacing));
    m_given = document;
    m_prepared = m_value;
}

const Document& OpenDocument::valueToSave() const {
    return ownPartOf(m_value) == ownPartOf(m_prepared) ? m_given : m_value;
}

void OpenDocument::prepare(const Document& document) {
    if (ownPartOf(m_value) == ownPartOf(m_prepared))
        m_prepared = document;
    show(document, m_selection);
}

void OpenDocument::shelve(const Shelf& shelf) {
    const QString from = m_shelf->home;
    Shelf all{shelf.home, m_shelf->libraries};
    all.libraries.insert(shelf.libraries);
    m_shelf = std::make_shared<const Shelf>(all);
    m_given = relocated(m_given, from, all.home);
    if (all.hasAllOf(m_given))
        m_given = joined(m_given, all);
    m_prepared = withShelf(relocated(m_prepared, from, all.home));
    if (const Document value = relocated(m_value, from, all.home); withShelf(value) != m_value)
        show(value, m_selection);
    emit shelved();
}

Document OpenDocument::withShelf(const Document& document) const {
    const Document whole = m_shelf->hasAllOf(document) ? joined(document, *m_shelf) : document;
    return whole.machines.isEmpty() ? withMachineAndScenario(whole) : whole;
}

bool OpenDocument::mayEditMachine() {
    if (isReadOnly())
        emit messageWanted(edits::readOnlyNotice(machine().name, machine().library));
    return !isReadOnly();
}

Document OpenDocument::draft(const std::function<void()>& edits) {
    const QSignalBlocker blocker(this);
    const QScopedValueRollback drafting(m_isDrafting, true);
    const QScopedValueRollback value(m_value);
    const QScopedValueRollback selection(m_selection);
    const QScopedValueRollback scopes(m_scopes);
    edits();
    return m_value;
}

void OpenDocument::show(const Document& value, const Selection& selection) {
    const Document before = m_value;
    const Selection selectedBefore = m_selection;
    try {
        const Document whole = withShelf(value);
        announce(whole, followed(selection, value, whole));
    } catch (...) {
        announce(before, selectedBefore);
        throw;
    }
}

void OpenDocument::announce(const Document& value, const Selection& selection) {
    Selection selected = withinDocument(selection, value);
    const Changes changes = changesBetween(m_value, m_selection, value, selected);
    m_value = value;
    m_scopes = {};
    const Selection before = std::exchange(m_selection, std::move(selected));
    emit changed(changes);
    if (m_selection != before)
        emit selectionChanged();
}

void OpenDocument::onChange(Changes sections, const QObject* view, const std::function<void()>& update) const {
    connect(this, &OpenDocument::changed, view, [=](Changes changes) {
        if (changes.testAnyFlags(sections))
            update();
    });
}

void OpenDocument::edit(const QString& title, const std::function<void(Document&, Selection&)>& change, int merging) {
    Document after = m_value;
    Selection selected = m_selection;
    change(after, selected);
    if (const QString refusal = edits::whyReadOnly(m_value, after); !refusal.isEmpty()) {
        emit messageWanted(refusal);
        return;
    }
    edits::claimCopies(m_value, after);
    const Document unjoined = std::exchange(after, withShelf(after));
    selected = followed(selected, unjoined, after);
    if (after == m_value) {
        select(selected);
        return;
    }
    if (const QString refusal = edits::whyTooLarge(m_value, after); !refusal.isEmpty()) {
        emit messageWanted(refusal);
        return;
    }
    const int edited = withinDocument(selected, after).machine;
    if (after.machines.at(edited).library.isEmpty() && after.machines.at(edited) != m_value.machines.value(edited))
        m_pins->pin(after.machines[edited]);
    if (m_isDrafting)
        show(after, selected);
    else
        m_history.push(new Step(*this, title, after, selected, merging));
}

void OpenDocument::editMachine(const QString& title, const std::function<void(Machine&)>& change, int merging) {
    edit(title, [&](Document& document, Selection& selected) { change(document.machines[selected.machine]); }, merging);
}

void OpenDocument::editScenario(const QString& title, const std::function<void(Scenario&)>& change, int merging) {
    edit(
        title, [&](Document& document, Selection& selected) { change(document.scenarios[selected.scenario]); },
        merging);
}

void OpenDocument::select(Selection selection) {
    selection = withinDocument(selection, m_value);
    if (selection == m_selection)
        return;
    m_selection = selection;
    m_scopes = {};
    emit selectionChanged();
}

void OpenDocument::selectItems(const QList<Item>& items) {
    selectMachine(m_selection.machine, items);
}

void OpenDocument::selectPieces(const QList<int>& pieces) {
    selectScenario(m_selection.scenario, pieces);
}

void OpenDocument::selectMachine(int machine, const QList<Item>& items) {
    select({machine, m_selection.scenario, Selection::Subject::Machine, items, {}});
}

void OpenDocument::selectScenario(int scenario, const QList<int>& pieces) {
    select({m_selection.machine, scenario, Selection::Subject::Scenario, {}, pieces});
}

std::shared_ptr<const MachineScope> OpenDocument::scope(bool ofCommon) {
    std::shared_ptr<const MachineScope>& scope = m_scopes[ofCommon ? 1 : 0];
    if (!scope && ofCommon)
        scope = std::make_shared<MachineScope>(edits::scopeOfOwner(m_value, commonId));
    else if (!scope)
        scope = m_lastScope = std::make_shared<MachineScope>(machine(), namesGivenBy(m_value), m_lastScope.get());
    return scope;
}

QStringList OpenDocument::quotableNames() const {
    QStringList names = namesOf(scenario().pieces) + stateNames(machine()) + namesOf(machine().events);
    for (const TransitionId id : allTransitions(machine()))
        names << machine().transitions[id].on;
    names.removeAll(QString());
    names.removeDuplicates();
    return names;
}

ExpressionContext OpenDocument::contextOf(const Site& site) {
    const edits::OwnedItem owned = edits::ownedItem(m_value, m_selection.machine, site.item);
    const bool isCommon = owned.owner == commonId;
    const Site own{owned.item, site.field, site.line};
    const auto declare = [=, this](const QString& source, const QString& name, edits::NumberCall numberCall) {
        const std::shared_ptr<const MachineScope> names = scope(isCommon);
        edit(tr("Declare %1").arg(name), [&](Document& document, Selection& selected) {
            edits::editOwner(document, isCommon ? commonId : selected.machine, [&](Machine& machine) {
                edits::declareUnknown(machine, own, names->check(own, source), *names, name, numberCall);
            });
        });
    };
    return {own, [=, this] { return scope(isCommon); }, [this] { return quotableNames(); }, declare};
}

ExpressionContext OpenDocument::contextIn(int machine, const Site& site) const {
    auto names = std::make_shared<const MachineScope>(m_value.machines.value(machine), namesGivenBy(m_value));
    QStringList quotable = stateNames(names->machine()) + namesOf(scenario().pieces);
    return {site, [=] { return names; }, [=] { return quotable; }};
}

Machine newMachine(const Document& document) {
    Machine machine = blankDocument().machines.first();
    machine.id = nextId(document.machines);
    machine.name = unusedNameIn(document.machines, machine.name);
    return machine;
}

} // namespace sandtable::ui
