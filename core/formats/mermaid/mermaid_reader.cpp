#include "base/error.h"
#include "base/lists.h"
#include "base/tr.h"
#include "formats/label_grammar.h"
#include "formats/labels.h"
#include "formats/mermaid/mermaid.h"
#include "formats/mermaid/mermaid_chart.h"
#include "formats/mermaid/mermaid_notation.h"
#include "model/keywords.h"

#include <QRegularExpression>

namespace sandtable::mermaid {
namespace {

class ChartReader {
public:
    ChartReader(Chart chart, const QString& name)
        : m_chart(std::move(chart)), m_isOwn(!m_chart.settings.isEmpty()), m_machine(importedMachine(name)),
          m_labels(m_machine), m_states(m_chart.nodes.size(), noId), m_hasArrows(m_chart.nodes.size()),
          m_notices(m_chart.notices) {}

    Imported run() {
        readSettings();
        for (int node = 0; node < countOf(m_chart.nodes); ++node)
            m_members[m_chart.nodes[node].region.parent][m_chart.nodes[node].region.index] << node;
        for (const Arrow& arrow : m_chart.arrows)
            if (arrow.from != outside && arrow.to != outside)
                m_hasArrows[arrow.from] = m_hasArrows[arrow.to] = true;
        fill(outside, rootState);
        if (m_machine.states[rootState].children.isEmpty())
            throw Error(Tr::tr("The diagram has no states."), 1);
        for (int node = 0; node < countOf(m_chart.nodes); ++node)
            if (m_states[node] > rootState)
                describe(m_chart.nodes[node], m_machine.states.edit(m_states[node]));
        for (const Arrow& arrow : m_chart.arrows)
            if (arrow.from != outside && arrow.to != outside)
                connect(arrow);
        for (int node = 0; node < countOf(m_chart.nodes); ++node)
            if (!m_isOwn && !m_chart.nodes[node].stereotype.isEmpty())
                settleChoice(m_chart.nodes[node], m_states[node]);
        for (const Arrow& arrow : m_chart.arrows) {
            if (arrow.from == outside && arrow.to != outside)
                start(arrow);
            else if (arrow.from != outside && arrow.to == outside)
                end(arrow);
        }
        if (m_isOwn)
            declareNames();
        return {{.machines = {m_machine}}, m_notices};
    }

private:
    QString setting(const QString& key) const { return m_chart.settings.section(key + '=', 1).section(' ', 0, 0); }

    QStringList words() const { return setting("words").split(','); }

    void readSettings() {
        m_machine.rules = enumeratorNamed<RuleSet>(setting("rules")).value_or(m_machine.rules);
        m_machine.controls = enumeratorNamed<Controls>(setting("controls")).value_or(m_machine.controls);
        m_machine.interval = parseNumber(setting("interval")).value_or(m_machine.interval);
        m_labels.takeAsBuiltin(words());
        if (m_chart.direction != "LR" && m_chart.direction != "RL")
            m_machine.diagram.direction = Direction::TopToBottom;
        if (!m_chart.title.isEmpty())
            m_chart.notes.prepend(m_chart.title);
        m_machine.note = shown(m_chart.notes.join('\n'));
    }

    StateId add(StateId parent, const QString& wanted, int line) {
        QString name = wanted;
        for (int& number = m_lastNumbers[wanted]; m_named.contains(name);)
            name = wanted + ' ' + QString::number(++number + 1);
        if (name != wanted)
            m_notices << Tr::tr("Several states are called “%1”, so one became “%2”.").arg(wanted, name);
        const StateId state = m_named[name] = addState(m_machine, parent, name);
        checkStateCount(m_machine.states.end() - 1, line);
        checkStateLevels(depthOf(m_machine, state), line);
        return state;
    }

    /// Adds the states in a node's braces. A region gets a state of its own unless one state is all there is to it.
    void fill(int node, StateId state) {
        const QMap<int, QList<int>> regions = m_members.value(node);
        if (regions.size() > 1)
            m_machine.states.edit(state).kind = StateKind::Parallel;
        int number = 0;
        for (const QList<int>& members : regions) {
            ++number;
            StateId parent = state;
            if (regions.size() > 1 && (members.size() > 1 || (m_hasArrows[members.first()] && !m_isOwn)))
                parent = add(state, Tr::tr("%1 region %2").arg(m_machine.states[state].name, QString::number(number)),
                             m_chart.nodes[members.first()].line);
            for (const int member : members)
                addNode(member, parent);
        }
    }

    void addNode(int index, StateId parent) {
        const Node& node = m_chart.nodes[index];
        const bool isAnyState = m_isOwn && node.descriptions.contains(anyStateDetail) && !m_members.contains(index);
        const QString alias = m_isOwn ? shown(node.alias) : shown(node.alias).simplified();
        m_states[index] = isAnyState ? rootState : add(parent, alias.isEmpty() ? node.id : alias, node.line);
        if (!node.stereotype.isEmpty() && !m_members.contains(index) && !isAnyState)
            m_machine.states.edit(m_states[index]).kind = StateKind::Choice;
        fill(index, m_states[index]);
    }

    static void addNote(State& state, const QString& text) { state.note += (state.note.isEmpty() ? "" : "\n") + text; }

    void describe(const Node& node, State& state) {
        static const QRegularExpression activity(R"(^(?:on ?)?(entry|enter|do|exit)\s*/(.+)$)",
                                                 QRegularExpression::CaseInsensitiveOption);
        for (const QString& text : node.descriptions + node.leftNotes) {
            for (const QString& line : m_isOwn ? text.split("<br>") : shown(text).split('\n')) {
                if (m_isOwn && readDetail(line, state))
                    continue;
                const QRegularExpressionMatch match = activity.match(line);
                const QString word = match.captured(1).toLower();
                QStringList& statements = word == "do" ? state.act : word == "exit" ? state.exit : state.enter;
                if (match.hasMatch())
                    statements << m_labels.readActions(match.captured(2));
                else
                    addNote(state, m_isOwn ? shown(line) : line);
            }
        }
        for (const QString& note : node.rightNotes)
            addNote(state, shown(note));
        if (m_named.contains(state.unknownInitial))
            state.initial = m_named[std::exchange(state.unknownInitial, {})];
    }

    void connect(const Arrow& arrow) {
        Transition transition{m_states[arrow.from], m_states[arrow.to]};
        if (m_isOwn && arrow.label == nextStepLabel && isStep(m_machine, transition.target))
            return;
        if (transition.target == rootState)
            transition.target = noId;
        if (!m_isOwn || !readLabel(arrow.label, transition, shown, words().contains(everyKeyword)) ||
            (transition.when == arrow.label && expr::parseExpression(transition.when).mistake)) {
            transition.when.clear();
            readForeignLabel(shown(arrow.label).simplified(), transition);
        }
        addTransition(m_machine, transition);
    }

    /// A condition, UML's "event [guard] / action()", or else an event.
    void readForeignLabel(QString label, Transition& transition) {
        static const QRegularExpression effect(R"((?:^|(?<=[\s\]]))/\s*(\w+(?:\(.*\)|\s*=[^=].*));?$)");
        static const QRegularExpression guarded(R"(^(?:([^\[]*)\[(.+)\](?:\s*/(.+))?|(?i:if|when) (.+))$)");
        static const QRegularExpression otherwise(R"(^\[?(?:else|otherwise)\]?$)",
                                                  QRegularExpression::CaseInsensitiveOption);
        if (const QRegularExpressionMatch match = effect.match(label); match.hasMatch()) {
            transition.actions = m_labels.readActions(match.captured(1));
            label = label.left(match.capturedStart()).trimmed();
        }
        if (label.contains(otherwise))
            return;
        const QRegularExpressionMatch match = guarded.match(label);
        const std::optional<QString> guard =
            match.hasMatch() ? m_labels.adopt(Field::When, match.captured(2) + match.captured(4)) : std::nullopt;
        if (guard) {
            transition.on = match.captured(1).trimmed();
            transition.when = *guard;
            transition.actions = m_labels.readActions(match.captured(3)) + transition.actions;
        } else {
            m_labels.readTrigger(label, transition);
        }
    }

    /// Our choices decide at once, by conditions alone, and their last transition has none.
    void settleChoice(const Node& node, StateId id) {
        State& state = m_machine.states.edit(id);
        if (state.kind != StateKind::Choice)
            return;
        if (node.stereotype == "fork")
            m_notices << Tr::tr("The fork “%1” became a choice, which takes one arrow only.").arg(state.name);
        else if (node.stereotype == "join")
            m_notices << Tr::tr("The join “%1” became a choice, which waits for no other region.").arg(state.name);
        const auto waits = [&](TransitionId way) { return !m_machine.transitions[way].on.isEmpty(); };
        if (state.transitions.isEmpty() || std::ranges::any_of(state.transitions, waits) ||
            m_machine.states[state.parent].kind == StateKind::Parallel) {
            state.kind = StateKind::Plain;
            m_notices << Tr::tr("“%1” cannot decide by conditions alone, so it is a plain state.").arg(state.name);
            return;
        }
        std::ranges::stable_partition(state.transitions,
                                      [&](TransitionId way) { return !m_machine.transitions[way].when.isEmpty(); });
        const QString last = std::exchange(m_machine.transitions.edit(state.transitions.last()).when, {});
        if (!last.isEmpty()) {
            addNote(state, Tr::tr("Otherwise: %1").arg(last));
            m_notices << Tr::tr("The last way out of “%1” is its “otherwise”, so “%2” is kept as a note.")
                             .arg(state.name, last);
        }
    }

    void start(const Arrow& arrow) {
        const StateId scope = arrow.region.parent == outside ? rootState : m_states[arrow.region.parent];
        State& target = m_machine.states.edit(m_states[arrow.to]);
        if (!arrow.label.isEmpty()) {
            addNote(target, Tr::tr("Start: %1").arg(shown(arrow.label)));
            m_notices << Tr::tr("The label of the start at “%1” is kept as its note.").arg(target.name);
        }
        bool isTaken = isInside(m_machine, m_states[arrow.to], scope);
        for (StateId state = m_states[arrow.to]; isTaken && state != scope; state = m_machine.states[state].parent) {
            const StateId parent = m_machine.states[state].parent;
            if (m_machine.states[parent].kind != StateKind::Plain)
                continue;
            isTaken = m_started.value(parent, state) == state;
            if (!isTaken)
                break;
            m_started.insert(parent, state);
            if (initialChild(m_machine, parent) != state)
                m_machine.states.edit(parent).initial = state;
        }
        if (!isTaken)
            m_notices << Tr::tr("There can be only one start, so the one at “%1” was left out.").arg(target.name);
    }

    void end(const Arrow& arrow) {
        State& state = m_machine.states.edit(m_states[arrow.from]);
        const bool onlyEnds = arrow.label.isEmpty() && state.transitions.isEmpty() && state.children.isEmpty() &&
                              m_chart.nodes[arrow.from].region == arrow.region && state.parent != noId &&
                              m_machine.states[state.parent].kind == StateKind::Plain;
        if (onlyEnds || state.kind == StateKind::Final) {
            state.kind = StateKind::Final;
            return;
        }
        addNote(state, arrow.label.isEmpty() ? Tr::tr("May end here.") : Tr::tr("Ends: %1").arg(shown(arrow.label)));
        m_notices
            << Tr::tr("The arrow from “%1” to [*] is kept as a note. Add a final state to end there.").arg(state.name);
    }

    /// A label reader would take the member of a rule's `each` for an input.
    bool knowsMember(const Site& site) const {
        StateId state = site.item.part == Part::Transition ? m_machine.transitions[site.item.id].source : site.item.id;
        while (state != noId && m_machine.states[state].rule.each.name.isEmpty())
            state = m_machine.states[state].parent;
        return state != noId;
    }

    /// Statements go first, so that what is assigned becomes a variable and not an input.
    void declareNames() {
        const Machine read = m_machine;
        for (const bool statements : {true, false})
            forEachSource(read, [&](const Site& site, const QString& source) {
                if (isStatement(site) == statements && !knowsMember(site))
                    m_labels.adopt(statements ? Field::Do : site.field, source);
            });
    }

    Chart m_chart;
    bool m_isOwn;
    Machine m_machine;
    LabelReader m_labels;
    std::vector<StateId> m_states; ///< By node, as is the next.
    std::vector<bool> m_hasArrows;
    QHash<int, QMap<int, QList<int>>> m_members; ///< By parent and region.
    QHash<QString, StateId> m_named;
    QHash<QString, int> m_lastNumbers;
    QHash<StateId, StateId> m_started;
    QStringList m_notices;
};

} // namespace
} // namespace sandtable::mermaid

sandtable::Imported sandtable::readMermaid(const QString& text, const QString& name) {
    return mermaid::ChartReader(mermaid::parse(text), name).run();
}
