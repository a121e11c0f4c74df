#include "panels/inspector/forms.h"

#include "document/removing.h"
#include "document/titles.h"
#include "edits/rename.h"
#include "edits/structure.h"
#include "panels/named_sheet.h"
#include "panels/overview/transition_table.h"

#include <QApplication>
#include <QPointer>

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

struct ChildWords {
    QString newName;
    QString title;
};

ChildWords childWordsOf(StateKind kind) {
    switch (kind) {
    case StateKind::Priority: return {M::tr("Rule"), M::tr("Rules; a tie goes to the earlier")};
    case StateKind::Parallel: return {M::tr("Region"), M::tr("Regions, in the order they run")};
    case StateKind::Plain:
    case StateKind::Choice:
    case StateKind::Final:
    case StateKind::History:
    case StateKind::DeepHistory: break;
    }
    return {M::tr("State"), M::tr("States inside")};
}

void addChildrenSheet(Form& form, OpenDocument& document, StateId id) {
    const ChildWords words = childWordsOf(document.machine().states[id].kind);
    const auto children = [&document, id] { return document.machine().states[id].children; };
    const auto childItem = [=](int row) { return Item{Part::State, children().value(row)}; };
    const RowSymbol symbolOf = [=, &document](int row) {
        return edits::symbolOf(document.selection().machine, childItem(row));
    };
    const Column names =
        symbolColumn(document, [=, &document] { return namesOfStates(document.machine(), children()); }, symbolOf);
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
    addSheet(form, new NamedSheet(words.title, {names}, rows, symbolOf));
}

void addKindField(Form& form, OpenDocument& document, StateId id) {
    const auto set = [&form, &document, id](StateKind kind) {
        const QPointer<Form> shown = &form;
        const auto change = [&](Machine& machine) { machine.states.edit(id).kind = kind; };
        if (!restructureMachine(document, M::tr("Change the kind"), change) && shown)
            shown->refresh();
    };
    addCellField<StateKind>(form, captionOf(&State::kind),
                            {[&document, id] { return document.machine().states[id].kind; }, set},
                            enumCell<StateKind>());
}

void addTransitionsSheet(Form& form, OpenDocument& document, StateId id) {
    const auto listed = [&document, id] { return document.machine().states[id].transitions; };
    Rows rows = transitionRows(document, listed);
    rows.whenEmpty = M::tr("Drag from the state's edge to add one.");
    rows.add = [&document, id](int) {
        document.editMachine(M::tr("Add a transition"),
                             [&](Machine& machine) { addTransition(machine, {.source = id}); });
    };
    rows.chosen = {};
    std::vector<Column> columns = transitionColumns(document, listed);
    columns[2].width = 0;
    addSheet(form, id == rootState ? M::tr("From any state; the first wins") : M::tr("Transitions; the first wins"),
             {columns[1], columns[2]}, rows);
}

void addRuleFields(Form& form, OpenDocument& document, Item item, const Lens<Rule>& rule) {
    const auto at = [&](Field field) { return document.contextOf({item, field}); };
    addExpression(form, rule, &Rule::when, at(Field::When), M::tr("always"));
    addExpression(form, rule, &Rule::score, at(Field::Score), "0");
    addExpression(form, rule, &Rule::busy, at(Field::Busy), M::tr("never"));
    addExpression(form, rule, &Rule::cooldown, at(Field::Cooldown), M::tr("seconds"));
    const auto nameMember = [&document, item](const QString& name) {
        return renameSymbol(document, {edits::Sort::Member, document.selection().machine, item.id}, name);
    };
    form.checkedText(captionOf(&Each::name), {[rule] { return rule.get().each.name; }, nameMember},
                     M::tr("a name, such as foe"));
    addExpression(form, rule / &Rule::each, &Each::in, at(Field::Each), M::tr("a group, such as enemies"));
    addField(form, rule, &Rule::urgent);
    addField(form, rule, &Rule::repeat);
}

void addInnerMachineFields(Form& form, OpenDocument& document, const Lens<State>& state) {
    const auto others = [&document] {
        QStringList names = namesOf(document.value().machines);
        names[document.selection().machine].clear();
        return names;
    };
    const auto use = [state](const QString& name) {
        state.edit([&](State& host) {
            host.arguments = std::exchange(host.machine, name) == name ? host.arguments : QMap<QString, Literal>();
        });
    };
    form.choice(captionOf(&State::machine), others, {[state] { return state.get().machine; }, use},
                M::tr("no other machine"));
    const Machine& inner = orDefault(findNamed(document.value().machines, state.get().machine));
    QStringList names = namesOf(inner.parameters) + state.get().arguments.keys();
    names.removeDuplicates();
    for (const QString& name : std::as_const(names)) {
        const Declaration parameter = inner.parameters.value(indexNamed(inner.parameters, name));
        const auto set = [=, &document](const QString& text) {
            const std::optional<Literal> value = findNamed(document.machine().parameters, text)
                                                     ? text
                                                     : parseLiteral(text, parameter.effectiveType().base());
            if (text.isEmpty())
                state.edit([&](State& host) { host.arguments.remove(name); });
            else if (value)
                state.edit([&](State& host) { host.arguments[name] = *value; });
            return value || text.isEmpty()
                       ? QString()
                       : M::tr("Type a %1, or one of this machine's parameters.").arg(typeNameOf(parameter));
        };
        form.checkedText({name, M::tr("A value, or one of this machine's parameters")},
                         {[=] { return literalText(state.get().arguments.value(name)); }, set},
                         literalText(parameter.value));
    }
}

} // namespace

void addNameField(Form& form, OpenDocument& document, Item item) {
    form.checkedText({M::tr("Name"), M::tr("Every use follows a new name")},
                     {[&document, item] { return nameOf(document.machine(), item); },
                      [&document, item](const QString& name) { return renameItem(document, item, name); }});
}

void buildMachineForm(Form& form, OpenDocument& document) {
    const Lens<Machine> machine = machineLens(document);
    form.title(titleOf(Part::Machine));
    addNameField(form, document, {});
    addField(form, machine, &Machine::controls);
    addField(form, machine, &Machine::interval);
    addInitialField(form, document, rootState);
    addNote(form, machine);
    addExpression(form, machine, &Machine::assume, document.contextOf({{}, Field::Assume}), M::tr("for the checks"));
    addExpression(form, machine, &Machine::never, document.contextOf({{}, Field::Never}), M::tr("for the checks"));
    addField(form, machine, &Machine::rules);
    addChildrenSheet(form, document, rootState);
}

void buildStateForm(Form& form, OpenDocument& document, StateId id) {
    const Item item{Part::State, id};
    const Lens<State> state = (machineLens(document) / &Machine::states).withId(id);
    const State& now = state.get();
    if (id == rootState) {
        form.title(displayName(document.machine(), id));
        form.hint(document.machine().rules == RuleSet::Game
                      ? M::tr("These transitions are looked at first, whichever state is active.")
                      : M::tr("These transitions are looked at last, whichever state is active."));
        addTransitionsSheet(form, document, id);
        return;
    }
    const auto at = [&](Field field) { return document.contextOf({item, field}); };
    const bool isARule = isRule(document.machine(), id);
    form.title(isARule ? M::tr("Rule") : titleOf(now.kind));
    addNameField(form, document, item);
    addKindField(form, document, id);
    // A field that does not apply is still shown while it holds something, so that it can be cleared.
    if (isARule || now.rule != Rule())
        addRuleFields(form, document, item, state / &State::rule);
    if (now.kind == StateKind::Priority || !now.margin.isEmpty())
        addExpression(form, state, &State::margin, at(Field::Margin), "0");
    if (!now.machine.isEmpty() || !now.arguments.isEmpty() || (now.kind == StateKind::Plain && now.children.isEmpty()))
        addInnerMachineFields(form, document, state);
    const QString oneToALine = M::tr("actions, one to a line");
    addExpression(form, state, &State::enter, at(Field::Enter), oneToALine);
    addExpression(form, state, &State::act, at(Field::Do), oneToALine);
    addExpression(form, state, &State::exit, at(Field::Exit), oneToALine);
    if ((now.kind == StateKind::Plain && !now.children.isEmpty()) || isHistory(now.kind) || now.initial != noId ||
        !now.unknownInitial.isEmpty() || !now.alsoInitial.isEmpty())
        addInitialField(form, document, id);
    addTransitionsSheet(form, document, id);
    if (!now.children.isEmpty() || traitsOf(now.kind).stacksChildren)
        addChildrenSheet(form, document, id);
    addNote(form, state);
    form.color({M::tr("Colour")}, {[&document, id] { return document.machine().diagram.placements[id].color; },
                                   [&document, id](const QString& color) {
                                       document.editMachine(M::tr("Set a colour"), [&](Machine& machine) {
                                           machine.diagram.placements.edit(id).color = color;
                                       });
                                   }});
}

void buildTransitionForm(Form& form, OpenDocument& document, TransitionId id) {
    const Lens<Transition> transition = (machineLens(document) / &Machine::transitions).withId(id);
    const auto at = [&](Field field) { return document.contextOf({{Part::Transition, id}, field}); };
    const std::vector<Column> columns = transitionColumns(document, [id] { return QList{id}; });
    const auto bind = [](const Column& column) {
        return Binding<QString>{[=] { return column.get(0); }, [=](const QString& text) { column.set(0, text); }};
    };
    form.title(titleOf(Part::Transition));
    form.choice({M::tr("From")}, columns[0].choices, bind(columns[0]));
    form.choice(captionOf(&Transition::unknownTarget), columns[2].choices, bind(columns[2]), M::tr("stay: only react"));
    addExpression(form, transition, &Transition::when, at(Field::When), M::tr("always"));
    addExpression(form, transition, &Transition::actions, at(Field::Do), M::tr("actions, one to a line"));
    form.text(captionOf(&Transition::on), transition / &Transition::on, M::tr("an event"));
    addExpression(form, transition, &Transition::heldFor, at(Field::HeldFor), M::tr("seconds that “When” has held"));
    addExpression(form, transition, &Transition::after, at(Field::After), M::tr("seconds in the state"));
    addExpression(form, transition, &Transition::cooldown, at(Field::Cooldown), M::tr("seconds since it last fired"));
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
}

} // namespace sandtable::ui
