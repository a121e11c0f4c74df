#include "panels/overview/transition_table.h"

#include "base/lists.h"
#include "document/clipboard.h"
#include "document/removing.h"
#include "edits/structure.h"
#include "formats/labels/label_reader.h"
#include "panels/field_editors.h"
#include "panels/overview/rule_table.h"

#include <QSplitter>
#include <QTableView>

namespace sandtable::ui {
namespace {

using T = TransitionTable;

/// A name that is new becomes a state.
StateId stateCalled(Machine& machine, const QString& name, StateId parent) {
    for (const StateId state : statesInside(machine))
        if (machine.states[state].name == name)
            return state;
    for (const StateId state : statesInside(machine) + QList{rootState})
        if (displayName(machine, state).compare(name, Qt::CaseInsensitive) == 0)
            return state;
    return addState(machine, parent, name);
}

void setSource(Machine& machine, TransitionId id, const QString& name) {
    if (const StateId source = stateCalled(machine, name, rootState); source != machine.transitions[id].source)
        edits::moveTransition(machine, id, source);
}

void setTargetByName(Machine& machine, TransitionId id, const QString& name) {
    StateId level = std::max(rootState, machine.states[machine.transitions[id].source].parent);
    while (machine.states[level].kind != StateKind::Plain)
        level = machine.states[level].parent;
    const StateId target = name.isEmpty() ? noId : stateCalled(machine, name, level);
    edits::setTarget(machine, id, target == rootState ? noId : target);
}

class TransitionColumns {
public:
    using Get = std::function<QString(const Machine&, const Transition&)>;
    using Set = std::function<void(Machine&, TransitionId, const QString&)>;

    TransitionColumns(OpenDocument& document, TransitionList listed)
        : m_document(document), m_listed(std::move(listed)) {}

    Column make(const Caption& caption, int width, const Get& get, const Set& set) const {
        const auto read = [&document = m_document, listed = m_listed, get](int row) {
            const Machine& machine = document.machine();
            const TransitionId id = listed().value(row, noId);
            return machine.transitions.contains(id) ? get(machine, machine.transitions[id]) : QString();
        };
        const auto write = [&document = m_document, listed = m_listed, set](int row, const QString& text) {
            const QList<TransitionId> ids = listed();
            document.edit(T::tr("Edit a transition"), [&](Document& value, Selection& selected) {
                Machine& machine = value.machines[selected.machine];
                TransitionId id = ids.value(row, noId);
                if (id == noId)
                    id = addTransition(machine,
                                       {std::max(rootState, machine.transitions[ids.value(row - 1, noId)].source)});
                set(machine, id, text);
                if (ids.endsWith(noId))
                    selected.items = {{Part::Transition, id}};
            });
            return QString();
        };
        return {.heading = caption.label, .help = caption.help, .get = read, .set = write, .width = width};
    }

    Column text(QString Transition::* member, Field field, int width) const {
        Column column = make(
            captionOf(member), width, [=](const Machine&, const Transition& transition) { return transition.*member; },
            [=](Machine& machine, TransitionId id, const QString& text) {
                machine.transitions.edit(id).*member = text;
            });
        if (field != Field::None)
            column.expression = [&document = m_document, listed = m_listed, field](int row) {
                return document.contextOf({{Part::Transition, listed().value(row, noId)}, field});
            };
        return column;
    }

private:
    OpenDocument& m_document;
    TransitionList m_listed;
};

} // namespace

std::vector<Column> transitionColumns(OpenDocument& document, const TransitionList& listed) {
    const TransitionColumns columns(document, listed);
    Column source = columns.make(
        {T::tr("State"), T::tr("A name that is new becomes a state")}, 110,
        [](const Machine& machine, const Transition& transition) { return displayName(machine, transition.source); },
        setSource);
    source.choices = [&document] {
        return stateNames(document.machine()) << displayName(document.machine(), rootState);
    };
    source.set = [set = source.set](int row, const QString& name) {
        return name.isEmpty() ? T::tr("A transition needs a state to start from.") : set(row, name);
    };
    Column target = columns.make({T::tr("Next state"), captionOf(&Transition::unknownTarget).help}, 110, targetName,
                                 setTargetByName);
    target.choices = [&document] { return QStringList{{}} + stateNames(document.machine()); };
    Column restart = columns.make(
        captionOf(&Transition::restart), 62,
        [](const Machine&, const Transition& transition) { return literalText(transition.restart); },
        [](Machine& machine, TransitionId id, const QString& text) {
            machine.transitions.edit(id).restart = text == "true";
        });
    restart.isFlag = true;
    Column condition = columns.text(&Transition::when, Field::When, 0);
    condition.heading = T::tr("Condition");
    return {source,
            condition,
            target,
            columns.make(
                {T::tr("Actions"), captionOf(&Transition::actions).help}, 150,
                [](const Machine&, const Transition& transition) { return transition.actions.join("; "); },
                [](Machine& machine, TransitionId id, const QString& text) {
                    machine.transitions.edit(id).actions = splitStatements(text);
                }),
            columns.text(&Transition::on, Field::None, 80),
            columns.text(&Transition::heldFor, Field::HeldFor, 56),
            columns.text(&Transition::after, Field::After, 56),
            columns.text(&Transition::every, Field::Every, 56),
            columns.text(&Transition::cooldown, Field::Cooldown, 80),
            restart};
}

Rows transitionRows(OpenDocument& document, const TransitionList& listed) {
    Rows rows{.count = [=] { return countOf(listed()); }};
    const auto rankOf = [&document](TransitionId id) {
        const Machine& machine = document.machine();
        return static_cast<int>(machine.states[machine.transitions[id].source].transitions.indexOf(id));
    };
    rows.number = [=](int row) { return listed()[row] == noId ? "+" : QString::number(rankOf(listed()[row]) + 1); };
    rows.remove = [=, &document](const QList<int>& removed) {
        QList<Item> items;
        for (const int row : removed)
            items << Item{Part::Transition, listed()[row]};
        removeItems(document, items);
    };
    // A row stays with its state, so a drag past the state's rows ends at the first or last of them.
    rows.move = [=, &document](int from, int to) {
        if (const TransitionId id = listed()[from]; id != noId)
            document.editMachine(T::tr("Reorder"), [&](Machine& machine) {
                edits::moveTransition(machine, id, machine.transitions[id].source, std::max(0, rankOf(id) + to - from));
            });
    };
    rows.chosen = [=, &document](int row) { document.selectItems({{Part::Transition, listed()[row]}}); };
    return rows;
}

TransitionTable::TransitionTable(OpenDocument& document, Playback& playback, const Checker& checker)
    : m_document(document), m_playback(playback), m_checker(checker) {
    const TransitionList listed = [this] { return m_listed; };
    std::vector<Column> columns = transitionColumns(document, listed);
    columns[1].width = 210;
    const QList<std::pair<int, Field>> fields{{1, Field::When},    {2, Field::None},  {3, Field::Do},
                                              {5, Field::HeldFor}, {6, Field::After}, {7, Field::Every},
                                              {8, Field::Cooldown}};
    for (const auto& field : fields)
        columns[field.first].problem = [=, this](int row) {
            return problemAt({Part::Transition, m_listed[row]}, field.second);
        };
    Rows rows = transitionRows(document, listed);
    rows.paste = [&document](const QString& text) { pasteIntoMachine(document, text); };
    rows.isLit = [this](int row) { return m_active.contains(m_document.machine().transitions[m_listed[row]].source); };
    m_sheet = new Sheet(tr("Transitions"), columns, rows);
    m_ruleSheet = makeRuleSheet();
    auto* sheets = new QSplitter(Qt::Vertical);
    sheets->setChildrenCollapsible(false);
    sheets->addWidget(m_ruleSheet);
    sheets->addWidget(m_sheet);
    sheets->setSizes({300, 200});
    stack({sheets}, sheets);
    setFocusProxy(m_sheet);
    document.onChange(Section::CurrentLogic, this, [this] { invalidate(); });
    connect(&document, &OpenDocument::selectionChanged, this, [this] { invalidate(); });
    connect(&checker, &Checker::changed, this, [this] { invalidate(); });
    connect(&playback, &Playback::advanced, this, [this] {
        if (m_playback.isUnderWay() || !m_active.isEmpty())
            invalidate(m_playback.isPlaying());
    });
}

Sheet* TransitionTable::makeRuleSheet() {
    const RuleList listed = [this] { return m_rules; };
    Rows rows = ruleRows(m_document, listed);
    rows.isLit = [this](int row) { return m_active.contains(m_rules[row]); };
    const auto problem = [this](Item item, Field field) { return problemAt(item, field); };
    return new Sheet(tr("Rules and steps"), ruleColumns(m_document, listed, problem), rows);
}

/// A machine uses few of the many columns, so the empty ones make room for those.
void TransitionTable::fitRuleColumns() {
    constexpr int narrowest = 60;
    constexpr int widest = 220;
    if (m_rules.isEmpty())
        return;
    QTableView& table = m_ruleSheet->table();
    table.resizeColumnsToContents();
    for (int column = 0; column < table.model()->columnCount(); ++column)
        table.setColumnWidth(column, std::clamp(table.columnWidth(column) + 6, narrowest, widest));
}

QString TransitionTable::problemAt(Item item, Field field) const {
    const Problem* problem = m_checker.problemAt(m_document.machine().id, item, field);
    return problem ? problem->message : QString();
}

void TransitionTable::listRows() {
    m_listed = allTransitions(m_document.machine()) << noId;
    m_rules = rulesAndStepsOf(m_document.machine());
}

void TransitionTable::refresh() {
    const bool hasOtherStates = std::exchange(m_states, m_document.machine().states) != m_document.machine().states;
    if (hasOtherStates)
        listRows();
    m_active = m_playback.live().active;
    for (Sheet* sheet : {m_sheet, m_ruleSheet}) {
        sheet->setLocked(m_document.isReadOnly());
        sheet->refresh();
    }
    m_ruleSheet->setVisible(!m_rules.isEmpty());
    if (hasOtherStates)
        fitRuleColumns();
    if (const QList<int> selected = m_document.selection().idsOf(Part::State); selected.size() == 1)
        m_ruleSheet->showRow(static_cast<int>(m_rules.indexOf(selected.first())));
    if (const QList<int> selected = m_document.selection().idsOf(Part::Transition); selected.size() == 1)
        m_sheet->showRow(static_cast<int>(m_listed.indexOf(selected.first())));
}

} // namespace sandtable::ui
