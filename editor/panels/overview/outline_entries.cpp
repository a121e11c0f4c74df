#include "panels/overview/outline_entries.h"

#include "document/titles.h"
#include "edits/library_parts.h"
#include "edits/owners.h"
#include "formats/libraries/library_paths.h"
#include "panels/world/scenario_tables.h"

#include <QCoreApplication>
#include <QScopedValueRollback>

namespace sandtable::ui {
namespace {

Selection ofItem(int machine, Item item) {
    return {.machine = machine, .items = item.part == Part::Machine ? QList<Item>() : QList{item}};
}

Selection ofPieces(int scenario, const QList<int>& pieces) {
    return {.scenario = scenario, .subject = Selection::Subject::Scenario, .pieces = pieces};
}

/// Those that it lists, and then those that they use.
QStringList librariesIn(const Document& document) {
    QStringList libraries = document.libraries;
    edits::forEachPartList([&](auto list) {
        for (const auto& part : document.*list)
            if (!part.library.isEmpty() && !libraries.contains(part.library))
                libraries << part.library;
    });
    libraries.removeDuplicates();
    return libraries;
}

/// The parts from one library, or the document's own, stand together. Gives the first one's position, and them.
template <class T>
std::pair<int, QList<T>> partsFrom(const QList<T>& parts, const QString& library) {
    const int first = std::max(0, indexWhere(parts, &T::library, library));
    return {first, parts.mid(first, std::ranges::count(parts, library, &T::library))};
}

class OutlineLister {
    Q_DECLARE_TR_FUNCTIONS(Outline)

public:
    OutlineLister(const Document& document, const Selection& selection, const QHash<QString, bool>& opened,
                  bool listsAll)
        : m_document(document), m_selection(selection), m_opened(opened), m_listsAll(listsAll) {}

    std::vector<OutlineEntry> list() {
        addMachinesOf({});
        addCommon();
        for (const QString& library : librariesIn(m_document))
            addLibrary(library);
        for (int index = 0; index < m_document.scenarios.size(); ++index)
            addScenario(index);
        add({.text = tr("Tables"), .icon = "table"}, true, [this] {
            for (const QString& title : WorldTables::titles())
                add({.text = title, .icon = "table", .table = title});
        });
        return std::move(m_entries);
    }

private:
    struct Rows {
        int count = 0;
        std::function<QString(int)> nameOf;
        std::function<void(int)> add;
        int selected = -1; ///< The row that is selected, or leads to what is.
    };

    void add(OutlineEntry entry, bool mustList = false, const std::function<void()>& addUnder = {}) {
        entry.depth = m_depth;
        entry.path = m_path + '/' + (!entry.path.isEmpty() ? entry.path : entry.selects ? entry.text : entry.icon);
        entry.isOpen = m_opened.value(entry.path, entry.isOpen);
        entry.hidesRows = addUnder && !m_listsAll && !mustList && !entry.isOpen;
        m_entries.push_back(entry);
        if (!addUnder || entry.hidesRows)
            return;
        const QScopedValueRollback depth(m_depth, m_depth + 1);
        const QScopedValueRollback path(m_path, entry.path);
        addUnder();
    }

    void addRows(const Rows& rows) { addRange(rows, 0, rows.count); }

    void addRange(const Rows& rows, int first, int end) {
        constexpr int mostSideBySide = 50;
        int span = 1;
        while (!m_listsAll && (end - first) > span * mostSideBySide)
            span *= mostSideBySide;
        for (int from = first; from < end; from += span) {
            const int to = std::min(end, from + span);
            if (span == 1)
                rows.add(from);
            else
                add({.text = tr("%1 … %2").arg(rows.nameOf(from), rows.nameOf(to - 1)),
                     .icon = "collection",
                     .path = QString::number(from)},
                    rows.selected >= from && rows.selected < to, [&] { addRange(rows, from, to); });
        }
    }

    Item selectedIn(int machine) const { return machine == m_selection.machine ? m_selection.items.value(0) : Item(); }

    /// The child of `parent` that is the selected state or holds it.
    StateId towardsSelection(int index, StateId parent) const {
        const Machine& machine = m_document.machines[index];
        StateId state = selectedIn(index).part == Part::State ? selectedIn(index).id : noId;
        while (state != noId && machine.states[state].parent != parent)
            state = machine.states[state].parent;
        return state;
    }

    void addStatesIn(int index, StateId parent) {
        const Store<State>& states = m_document.machines[index].states;
        const QList<StateId>& children = states[parent].children;
        const auto addState = [&](int row) {
            const StateId id = children[row];
            const std::function<void()> addInside = [&] { addStatesIn(index, id); };
            add({.text = states[id].name, .icon = iconOf(states[id].kind), .selects = ofItem(index, {Part::State, id})},
                towardsSelection(index, id) != noId, states[id].children.isEmpty() ? nullptr : addInside);
        };
        addRows({countOf(children), [&](int row) { return states[children[row]].name; }, addState,
                 static_cast<int>(children.indexOf(towardsSelection(index, parent)))});
    }

    template <class List>
    void addDeclarations(int machine, const QString& title, Item first, const List& list) {
        if (list.isEmpty())
            return;
        const auto nameOf = [&](int row) { return list[row].name; };
        const auto addOne = [&](int row) {
            add({.text = nameOf(row),
                 .icon = iconOf(first.part),
                 .selects = ofItem(machine, {first.part, first.id + row})});
        };
        const int selected = selectedIn(machine).part == first.part ? selectedIn(machine).id - first.id : -1;
        add({.text = QString("%1 (%2)").arg(title).arg(list.size()),
             .icon = iconOf(first.part),
             .lists = first.part,
             .machine = machine},
            selected >= 0, [&] { addRows({countOf(list), nameOf, addOne, selected}); });
    }

    void addMachine(int index) {
        const Machine& machine = m_document.machines[index];
        const bool isCurrent = index == m_selection.machine;
        const auto addParts = [&] {
            addStatesIn(index, rootState);
            addDeclarations(index, tr("Inputs"), {Part::Input, 0}, machine.inputs);
            addDeclarations(index, tr("Actions"), {Part::Action, 0}, machine.actions);
            addDeclarations(index, tr("Parameters"), {Part::Parameter, 0}, machine.parameters);
            addDeclarations(index, tr("Variables"), {Part::Variable, 0}, machine.variables);
            addDeclarations(index, tr("Events"), {Part::Event, 0}, machine.events);
            addDeclarations(index, tr("Enums"), {Part::Enum, 0}, machine.enums);
            addDeclarations(index, tr("Functions"), {Part::Function, 0}, machine.functions);
            addDeclarations(index, tr("Curves"), {Part::Curve, 0}, machine.curves);
        };
        add({.text = machine.name,
             .icon = machine.library.isEmpty() ? iconOf(Part::Machine) : "lock-fill",
             .selects = ofItem(index, {}),
             .isOpen = isCurrent},
            isCurrent, addParts);
    }

    void addMachinesOf(const QString& library) {
        const auto [first, machines] = partsFrom(m_document.machines, library);
        addRows({.count = countOf(machines),
                 .nameOf = [this, first = first](int row) { return m_document.machines[first + row].name; },
                 .add = [this, first = first](int row) { addMachine(first + row); },
                 .selected = m_selection.machine - first});
    }

    /// They are selected as the current machine counts them, so that it stays in view.
    void addCommonOf(const QString& library) {
        const int machine = m_selection.machine;
        const auto addAll = [&](const QString& title, Part part, const auto& list) {
            const auto [first, parts] = partsFrom(list, library);
            addDeclarations(machine, title, edits::commonItemIn(m_document.machines[machine], {part, first}), parts);
        };
        addAll(tr("Functions"), Part::Function, m_document.functions);
        addAll(tr("Curves"), Part::Curve, m_document.curves);
    }

    void addCommon() {
        if (partsFrom(m_document.functions, {}).second.isEmpty() && partsFrom(m_document.curves, {}).second.isEmpty())
            return;
        add({.text = commonOf(m_document).name, .icon = "collection", .isOpen = true}, true,
            [this] { addCommonOf({}); });
    }

    void addLibrary(const QString& library) {
        QStringList problems;
        for (const LibraryProblem& problem : m_document.libraryProblems)
            if (problem.library == library)
                problems << problem.message;
        const auto addTable = [&](edits::Area area, const QStringList& names) {
            const QString title = WorldTables::titleOf(area);
            if (!names.isEmpty())
                add({.text = QString("%1 (%2)").arg(title).arg(names.size()),
                     .icon = "table",
                     .table = title,
                     .tip = names.join(", ")});
        };
        const auto addParts = [&] {
            addMachinesOf(library);
            addCommonOf(library);
            addTable(edits::Area::Kind, namesOf(partsFrom(m_document.kinds, library).second));
            addTable(edits::Area::Skill, namesOf(partsFrom(m_document.skills, library).second));
        };
        add({.text = libraryTitle(library).replace('\\', '/').section('/', -1),
             .icon = problems.isEmpty() ? "book" : troubleIcon,
             .isOpen = true,
             .path = "library " + library,
             .library = library,
             .tip = problems.isEmpty() ? tr("The library %1").arg(library) : problems.join('\n')},
            true, addParts);
    }

    void addScenario(int index) {
        constexpr int mostPieces = 2000;
        const QList<Piece>& pieces = m_document.scenarios[index].pieces;
        const auto nameOf = [&](int row) { return pieces[row].name.isEmpty() ? pieces[row].kind : pieces[row].name; };
        const auto addPiece = [&](int row) {
            add({.text = nameOf(row), .icon = iconOf(pieces[row].type), .selects = ofPieces(index, {pieces[row].id})});
        };
        const int selected =
            index == m_selection.scenario ? indexWithId(pieces, m_selection.pieces.value(0, noId)) : -1;
        add({.text = m_document.scenarios[index].name, .icon = "map", .selects = ofPieces(index, {})},
            selected >= 0 || pieces.isEmpty(),
            [&] { addRows({std::min(countOf(pieces), mostPieces), nameOf, addPiece, selected}); });
    }

    const Document& m_document;
    const Selection& m_selection;
    const QHash<QString, bool>& m_opened;
    bool m_listsAll;
    std::vector<OutlineEntry> m_entries;
    int m_depth = 0;
    QString m_path;
};

} // namespace

std::vector<OutlineEntry> listDocument(const Document& document, const Selection& selection,
                                       const QHash<QString, bool>& opened) {
    return OutlineLister(document, selection, opened, !isLarge(document)).list();
}

std::vector<OutlineEntry> listMatches(const Document& document, int currentMachine, const QString& text) {
    constexpr std::size_t mostMatches = 1000;
    std::vector<OutlineEntry> matches;
    const auto isWanted = [&](const QString& found) {
        return matches.size() < mostMatches && found.contains(text, Qt::CaseInsensitive);
    };
    for (const OutlineEntry& entry : OutlineLister(document, {currentMachine}, {}, true).list())
        if (entry.selects && isWanted(entry.text))
            matches.push_back({0, entry.text, entry.icon, entry.selects});
    for (int index = 0; index <= document.machines.size(); ++index) {
        const Machine machine = document.machines.value(index, commonOf(document));
        const auto selecting = [&](Item item) {
            return machine.id == commonId
                       ? ofItem(currentMachine, edits::commonItemIn(document.machines[currentMachine], item))
                       : ofItem(index, item);
        };
        const auto consider = [&](const Site& site, const QString& source) {
            if (isWanted(source))
                matches.push_back(
                    {0, describe(machine, site.item) + ": " + source, iconOf(site.item.part), selecting(site.item)});
        };
        forEachSource(machine, consider);
        for (const TransitionId id : allTransitions(machine))
            for (const auto member : {&Transition::name, &Transition::on, &Transition::note})
                consider({{Part::Transition, id}}, machine.transitions[id].*member);
    }
    return matches;
}

} // namespace sandtable::ui
