#include "panels/inspector/forms.h"

#include "base/text.h"
#include "document/removing.h"
#include "document/titles.h"
#include "edits/rename.h"
#include "edits/structure.h"
#include "panels/named_sheet.h"
#include "panels/overview/transition_table.h"

#include <QApplication>

namespace sandtable::ui {
namespace {

struct MachineText {
    Q_DECLARE_TR_FUNCTIONS(Inspector)
};
using M = MachineText;

QStringList namesOfStates(const Machine& machine, const QList<StateId>& states) {
    QStringList names;
    for (const StateId state : states)
        names << machine.states[state].name;
    return names;
}

/// Under `scxml` rules, states in other regions that are entered along with the first.
void addFurtherStates(Form& form, const OpenDocument& document, const QString& title, const Binding<QStringList>& names,
                      const std::function<QStringList()>& options) {
    if (document.machine().rules != RuleSet::Scxml && names.get().isEmpty())
        return;
    const auto change = [names](const std::function<void(QStringList&)>& edit) {
        QStringList list = names.get();
        edit(list);
        names.set(list);
    };
    Column column{
        .heading = M::tr("State"), .get = [names](int row) { return names.get().value(row); }, .choices = options};
    column.set = [change](int row, const QString& name) {
        if (name.isEmpty())
            return M::tr("Name a state, or remove the row.");
        change([&](QStringList& list) { list[row] = name; });
        return QString();
    };
    Rows rows{.count = [names] { return countOf(names.get()); }, .whenEmpty = M::tr("None.")};
    rows.add = [=](int) { change([&](QStringList& list) { list += options().mid(options().size() - 1); }); };
    rows.remove = [change](const QList<int>& removed) {
        change([&](QStringList& list) {
            for (const int row : removed)
                list.removeAt(row);
        });
    };
    addSheet(form, title, {column}, rows);
}

QStringList possibleStarts(const Machine& machine, StateId id) {
    const State& state = machine.states[id];
    if (machine.rules == RuleSet::Scxml && !isHistory(state.kind))
        return namesOfStates(machine, statesInside(machine, id));
    QList<StateId> states = isHistory(state.kind) ? statesInside(machine, state.parent) : state.children;
    states.removeIf([&](StateId other) { return isHistory(machine.states[other].kind); });
    return namesOfStates(machine, states);
}

/// A frame's length has no exact decimals, so it is typed and shown as "1/60".
CellFormat<double> intervalCell() {
    const CellFormat<double> plain = numberCell(infoOf(&Machine::interval).range);
    const auto print = [](double seconds) {
        constexpr int mostCharacters = 8;
        const double rate = std::round(1 / seconds);
        const QString decimals = numberText(seconds);
        return decimals.size() > mostCharacters && 1 / rate == seconds ? "1/" + numberText(rate) : decimals;
    };
    const auto parse = [=](const QString& text) -> std::optional<double> {
        if (!text.contains('/'))
            return plain.parse(text);
        const std::optional<double> above = parseNumber(text.section('/', 0, 0));
        const double below = parseNumber(text.section('/', 1)).value_or(0);
        return above && below > 0 ? plain.parse(numberText(*above / below)) : std::nullopt;
    };
    return {print, parse, M::tr("%1 It can be a fraction, such as 1/60.").arg(plain.expected)};
}

struct ChildWords {
    QString newName;
    QString title;
};

ChildWords childWordsOf(StateKind kind) {
    switch (kind) {
    case StateKind::Priority: return {M::tr("Rule"), M::tr("Rules; a tie goes to the earlier")};
    case StateKind::Parallel: return {M::tr("Region"), M::tr("Regions, in the order they run")};
    case StateKind::Sequence: return {M::tr("Step"), M::tr("Steps, in order")};
    case StateKind::Plain:
    case StateKind::Choice:
    case StateKind::Final:
    case StateKind::History:
    case StateKind::DeepHistory: break;
    }
    return {M::tr("State"), M::tr("States inside")};
}

Column stepColumn(OpenDocument& document, const std::function<Item(int row)>& stepAt, QString State::* member,
                  Field field, int width) {
    const auto text = [=, &document](int row) {
        return (machineLens(document) / &Machine::states).withId(stepAt(row).id) / member;
    };
    const Caption caption = captionOf(member);
    return {.heading = caption.label,
            .help = caption.help,
            .get = [=](int row) { return text(row).get(); },
            .set = [=](int row, const QString& typed) { return textOf<QString>(text(row), textCell()).set(typed); },
            .expression = [=, &document](int row) { return document.contextOf({stepAt(row), field}); },
            .width = width};
}

} // namespace

void addInitialField(Form& form, OpenDocument& document, StateId id) {
    const auto starts = [&document, id] { return possibleStarts(document.machine(), id); };
    const auto options = [starts] { return QStringList{{}} + starts(); };
    const auto get = [&document, id] {
        const State& state = document.machine().states[id];
        return state.initial == noId ? state.unknownInitial : document.machine().states[state.initial].name;
    };
    const auto set = [&document, id](const QString& name) {
        document.editMachine(M::tr("Set the initial state"), [&](Machine& machine) {
            machine.states.edit(id).initial = name.isEmpty() ? noId : findState(machine, name);
            machine.states.edit(id).unknownInitial.clear();
        });
    };
    form.choice(captionOf(&State::unknownInitial), options, {get, set},
                isHistory(document.machine().states[id].kind) ? M::tr("its parent's start") : M::tr("the first state"));
    addFurtherStates(form, document, captionOf(&State::alsoInitial).label,
                     (machineLens(document) / &Machine::states).withId(id) / &State::alsoInitial, starts);
}

void addChildrenSheet(Form& form, OpenDocument& document, StateId id) {
    const ChildWords words = childWordsOf(document.machine().states[id].kind);
    const auto children = [&document, id] { return document.machine().states[id].children; };
    const auto childItem = [=](int row) { return Item{Part::State, children().value(row)}; };
    const RowSymbol symbolOf = [=, &document](int row) {
        return edits::symbolOf(document.selection().machine, childItem(row));
    };
    const Column names = symbolColumn(
        document, [=, &document](int row) { return document.machine().states[childItem(row).id].name; }, symbolOf);
    Rows rows{.count = [=] { return countOf(children()); }, .whenEmpty = M::tr("None yet.")};
    rows.add = [=, &document](int) {
        document.editMachine(M::tr("Add a state"), [&](Machine& machine) {
            addState(machine, id, edits::unusedStateName(machine, words.newName));
        });
    };
    rows.remove = [=, &document](const QList<int>& removed) {
        QList<Item> items;
        std::ranges::transform(removed, std::back_inserter(items), childItem);
        removeItems(document, items);
    };
    rows.move = [=, &document](int from, int to) {
        document.editMachine(M::tr("Reorder"),
                             [&](Machine& machine) { edits::moveState(machine, children()[from], id, to); });
    };
    std::vector<Column> columns{names};
    if (document.machine().states[id].kind == StateKind::Sequence) {
        columns.front().width = 68;
        columns.push_back(stepColumn(document, childItem, &State::task, Field::Task, 0));
        columns.push_back(stepColumn(document, childItem, &State::lasts, Field::Lasts, 48));
    }
    addSheet(form, new NamedSheet(words.title, columns, rows, symbolOf));
}

void addNameField(Form& form, OpenDocument& document, Item item) {
    form.checkedText({M::tr("Name"), M::tr("Every use follows a new name")},
                     {[&document, item] {
                          const edits::OwnedItem owned =
                              edits::ownedItem(document.value(), document.selection().machine, item);
                          return nameOf(edits::machineOfOwner(document.value(), owned.owner), owned.item);
                      },
                      [&document, item](const QString& name) { return renameItem(document, item, name); }});
}

void addTextWidthField(Form& form, const Binding<int>& width) {
    form.integer({M::tr("Text width"), M::tr("Pixels at which its text wraps on the diagram; 0 for the usual width")},
                 width, 0, widestText);
}

void buildMachineForm(Form& form, OpenDocument& document) {
    const Lens<Machine> machine = machineLens(document);
    form.title(titleOf(Part::Machine));
    addNameField(form, document, {});
    addField(form, machine, &Machine::controls);
    addCellField(form, machine, &Machine::interval, intervalCell());
    addInitialField(form, document, rootState);
    addNote(form, machine);
    addExpression(form, machine, &Machine::assume, document.contextOf({{}, Field::Assume}), M::tr("for the checks"));
    addExpression(form, machine, &Machine::never, document.contextOf({{}, Field::Never}), M::tr("for the checks"));
    addField(form, machine, &Machine::rules);
    addChildrenSheet(form, document, rootState);
}

bool hasEvery(const Machine& machine, TransitionId id) {
    const Transition& transition = machine.transitions[id];
    return !transition.every.isEmpty() ||
           (machine.rules == RuleSet::Game && machine.states[transition.source].kind != StateKind::Choice);
}

void buildTransitionForm(Form& form, OpenDocument& document, TransitionId id) {
    const Lens<Transition> transition = (machineLens(document) / &Machine::transitions).withId(id);
    const auto at = [&](Field field) { return document.contextOf({{Part::Transition, id}, field}); };
    const std::vector<Column> columns = transitionColumns(document, [id] { return QList{id}; });
    const auto bind = [](const Column& column) {
        return Binding<QString>{[=] { return column.get(0); }, [=](const QString& text) { column.set(0, text); }};
    };
    form.title(titleOf(Part::Transition));
    form.text(captionOf(&Transition::name), transition / &Transition::name, M::tr("a few words for when it fires"));
    form.choice({M::tr("From")}, columns[0].choices, bind(columns[0]));
    form.choice(captionOf(&Transition::unknownTarget), columns[2].choices, bind(columns[2]), M::tr("stay: only react"));
    addExpression(form, transition, &Transition::when, at(Field::When), M::tr("always"));
    addExpression(form, transition, &Transition::actions, at(Field::Do), M::tr("actions, one to a line"));
    form.text(captionOf(&Transition::on), transition / &Transition::on, M::tr("an event"));
    addExpression(form, transition, &Transition::heldFor, at(Field::HeldFor), M::tr("seconds it has held"));
    addExpression(form, transition, &Transition::after, at(Field::After), M::tr("seconds in the state"));
    if (hasEvery(document.machine(), id))
        addExpression(form, transition, &Transition::every, at(Field::Every), M::tr("seconds apart"));
    addExpression(form, transition, &Transition::cooldown, at(Field::Cooldown), M::tr("seconds of rest"));
    Caption restart = captionOf(&Transition::restart);
    if (document.machine().rules == RuleSet::Scxml)
        restart.help = M::tr("Leaves and enters its source, even for a target inside it");
    addField(form, transition, &Transition::restart, restart);
    const auto siblings = [&document, id] {
        return document.machine().states[document.machine().transitions[id].source].transitions;
    };
    const auto setRank = [&document, id](int rank) {
        document.editMachine(M::tr("Reorder"), [&](Machine& machine) {
            edits::moveTransition(machine, id, machine.transitions[id].source, rank - 1);
        });
    };
    form.integer({M::tr("Priority"), M::tr("Its place among its state's transitions; 1 is looked at first")},
                 {[=] { return static_cast<int>(siblings().indexOf(id)) + 1; }, setRank}, 1, 100'000);
    addFurtherStates(form, document, captionOf(&Transition::alsoTo).label, transition / &Transition::alsoTo,
                     [&document] { return stateNames(document.machine()); });
    addNote(form, transition);
    addTextWidthField(form, drawnBinding(document, &Diagram::routes, id, &Route::textWidth));
}

} // namespace sandtable::ui
