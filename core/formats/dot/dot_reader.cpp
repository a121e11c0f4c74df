#include "base/error.h"
#include "base/lists.h"
#include "base/text.h"
#include "base/tr.h"
#include "formats/dot/dot.h"
#include "formats/dot/dot_graph.h"
#include "formats/labels.h"
#include "formats/state_keys.h"
#include "model/keywords.h"

#include <QRegularExpression>
#include <QUrl>

namespace sandtable {
namespace {

enum class NodeRole { State, Start, Note, Junction, Decoration, AnyState, Anchor };

QString joined(const QList<QStringList>& sections, const QString& separator) {
    QStringList lines;
    for (const QStringList& section : sections)
        lines += section;
    return lines.join(separator);
}

/// An attribute that our own export wrote.
QString ours(const dot::Element& element, const QString& key) {
    return QUrl::fromPercentEncoding(element["st_" + key].toUtf8());
}

class DotReader {
public:
    DotReader(dot::Graph graph, const QString& name)
        : m_graph(std::move(graph)), m_machine(importedMachine(name)), m_labels(m_machine),
          m_roles(m_graph.nodes.size()), m_in(m_graph.nodes.size()), m_out(m_graph.nodes.size()),
          m_nodeStates(m_graph.nodes.size(), noId), m_clusterStates(m_graph.clusters.size(), noId) {}

    Imported run() {
        m_machine.note = joined(m_graph.top.label, "\n");
        if (m_graph.top["rankdir"] == "TB")
            m_machine.diagram.direction = Direction::TopToBottom;
        m_notices = m_graph.warnings;
        if (!m_graph.directed)
            m_notices << Tr::tr("The graph is undirected; each edge leads from its first node to its second.");
        if (m_graph.furtherGraphs > 0)
            m_notices << Tr::tr("Only the first of the file's %1 graphs was read.").arg(m_graph.furtherGraphs + 1);
        m_labels.takeAsBuiltin(ours(m_graph.top, "words").split(' '));
        classify();
        for (int node = 0; node < countOf(m_roles); ++node)
            if (m_roles[node] == NodeRole::State || m_roles[node] == NodeRole::Anchor)
                stateOfNode(node);
        if (m_machine.states[rootState].children.isEmpty())
            throw Error(Tr::tr("The graph has no nodes that could be states."), 1);
        for (const auto& [state, element] : m_ownStates)
            m_labels.reserve(ours(*element, "each"));
        for (const auto& [state, element] : m_ownStates)
            readOwnState(state, *element);
        for (const dot::Edge& edge : m_graph.edges)
            readEdge(edge);
        for (int node = 0; node < countOf(m_roles); ++node)
            finishNode(node);
        return {{.machines = {m_machine}}, m_notices};
    }

private:
    static bool isInvisible(const dot::Element& element) { return element["style"].contains("invis"); }
    bool isNote(int node) const { return m_graph.nodes[node]["shape"] == "note"; }
    bool isDrawn(const dot::Edge& edge) const { return !isInvisible(edge) && !isNote(edge.head) && !isNote(edge.tail); }

    void classify() {
        for (const dot::Edge& edge : m_graph.edges) {
            if (isDrawn(edge)) {
                m_out[edge.tail].push_back(&edge);
                m_in[edge.head].push_back(&edge);
            }
        }
        if (const auto hidden = std::ranges::count_if(m_graph.edges, isInvisible); hidden > 0)
            m_notices << Tr::tr("Invisible edges, which only steer a layout, were left out: %1.").arg(hidden);
        for (int node = 0; node < countOf(m_roles); ++node) {
            m_roles[node] = roleOf(node);
            m_nodeById.insert(m_graph.nodes[node].id, node);
        }
    }

    NodeRole roleOf(int index) const {
        static const QRegularExpression startName("^_*(start|init|initial|entry|begin)\\d*_*$",
                                                  QRegularExpression::CaseInsensitiveOption);
        const dot::Element& node = m_graph.nodes[index];
        if (const QString role = node["st_role"]; !role.isEmpty())
            return role == "any" ? NodeRole::AnyState : role == "anchor" ? NodeRole::Anchor : NodeRole::Decoration;
        if (node.attributes.contains("st_name"))
            return NodeRole::State;
        if (isNote(index))
            return NodeRole::Note;
        const QString shape = node["shape"];
        const bool isMark = shape == "point" || node.label.isEmpty() || isInvisible(node);
        const bool isBare = shape == "none" || shape == "plain" || shape == "plaintext";
        const bool namedStart = node.id.contains(startName);
        if (m_in[index].empty() && m_out[index].empty()) {
            const bool isCaption =
                isBare && !node["label"].contains("<td", Qt::CaseInsensitive) && !m_graph.edges.empty();
            const bool isUnusedStart = namedStart && node["style"] == "dotted";
            return isMark || isCaption || isUnusedStart ? NodeRole::Decoration : NodeRole::State;
        }
        const bool isBlack = node["fillcolor"] == "black" || (node["color"] == "black" && node["style"] == "filled");
        if (m_in[index].empty() && (isMark || shape == "Mdiamond" || (namedStart && (isBare || isBlack))))
            return NodeRole::Start;
        const bool passesOn = m_in[index].size() == 1 && m_out[index].size() == 1 && m_out[index][0]->head != index;
        return isMark && passesOn ? NodeRole::Junction : NodeRole::State;
    }

    QString takeName(const QString& wanted) {
        return *m_names.insert(unusedName(wanted, [&](const QString& other) { return m_names.contains(other); }));
    }

    StateId create(const dot::Element& element, const QString& id, StateId parent) {
        QString name =
            element.attributes.contains("st_name") ? ours(element, "name") : element.label.value(0).join(' ');
        if (name.isEmpty())
            name = id;
        const QString unique = takeName(m_names.contains(name) ? name + " (" + id + ')' : name);
        if (unique != name)
            m_notices << Tr::tr("A second “%1” became “%2”.").arg(name, unique);
        const StateId state = addState(m_machine, parent, unique);
        checkStateCount(m_machine.states.end() - 1);
        if (element.attributes.contains("st_name"))
            m_ownStates.emplace_back(state, &element);
        else
            m_machine.states.edit(state).note = joined(element.label.mid(1), "\n");
        return state;
    }

    /// The cluster `cluster_X` beside a node `X` shows the inside of that node.
    StateId stateOfCluster(int index) {
        if (index < 0)
            return rootState;
        if (m_clusterStates[index] != noId)
            return m_clusterStates[index];
        static const QRegularExpression prefix("^cluster_?", QRegularExpression::CaseInsensitiveOption);
        const dot::Element& cluster = m_graph.clusters[index];
        const QString id = QString(cluster.id).remove(prefix);
        const int twin = m_nodeById.value(id, -1);
        if (twin >= 0 && m_roles[twin] == NodeRole::State && m_graph.nodes[twin].cluster == cluster.cluster)
            return m_clusterStates[index] = stateOfNode(twin);
        const QString fallback = !id.isEmpty() ? id : cluster.id.isEmpty() ? Tr::tr("Group") : cluster.id;
        return m_clusterStates[index] = create(cluster, fallback, stateOfCluster(cluster.cluster));
    }

    StateId stateOfNode(int index) {
        const dot::Element& node = m_graph.nodes[index];
        if (m_roles[index] == NodeRole::AnyState)
            return rootState;
        if (m_roles[index] == NodeRole::Anchor)
            return stateOfCluster(node.cluster);
        if (m_nodeStates[index] == noId)
            m_nodeStates[index] = create(node, node.id, stateOfCluster(node.cluster));
        return m_nodeStates[index];
    }

    /// An edge that is clipped at a cluster belongs to that cluster.
    StateId stateAtEnd(int node, const QString& clippedAt) {
        for (int cluster = m_graph.nodes[node].cluster; cluster >= 0; cluster = m_graph.clusters[cluster].cluster)
            if (!clippedAt.isEmpty() && m_graph.clusters[cluster].id == clippedAt)
                return stateOfCluster(cluster);
        return stateOfNode(node);
    }

    QString ownExpression(const dot::Element& element, const QString& key, Field field) {
        return m_labels.readExpression(field, ours(element, key));
    }

    void readOwnState(StateId id, const dot::Element& element) {
        State state = m_machine.states[id];
        state.kind = enumeratorNamed<StateKind>(ours(element, "kind")).value_or(StateKind::Plain);
        state.note = ours(element, "note");
        state.initial = findState(m_machine, ours(element, "initial"));
        state.margin = ownExpression(element, "margin", Field::Margin);
        state.rule = {ownExpression(element, "when", Field::When), ownExpression(element, "score", Field::Score),
                      ownExpression(element, "busy", Field::Busy), ownExpression(element, "cooldown", Field::Cooldown),
                      !ours(element, "urgent").isEmpty(),          !ours(element, "repeat").isEmpty()};
        state.rule.each = {ours(element, "each"), ownExpression(element, "in", Field::Each)};
        state.enter = m_labels.readActions(ours(element, "enter"));
        state.act = m_labels.readActions(ours(element, "do"));
        state.exit = m_labels.readActions(ours(element, "exit"));
        for (const auto& [key, unset] : taskKeysOf({}))
            setTaskKey(state, key, ours(element, key));
        for (const ExpressionKey& expression : taskExpressionKeys)
            state.*expression.member = m_labels.readExpression(expression.field, state.*expression.member);
        m_machine.states.edit(id) = state;
    }

    void readOwnEdge(const dot::Edge& edge, Transition& transition) {
        transition.name = ours(edge, "name");
        transition.note = ours(edge, "note");
        transition.on = ours(edge, "on");
        transition.when = ownExpression(edge, "when", Field::When);
        transition.heldFor = ownExpression(edge, "for", Field::HeldFor);
        transition.after = ownExpression(edge, "after", Field::After);
        transition.every = ownExpression(edge, "every", Field::Every);
        transition.cooldown = ownExpression(edge, "cooldown", Field::Cooldown);
        transition.actions = m_labels.readActions(ours(edge, "do"));
        transition.restart = !ours(edge, "restart").isEmpty();
        if (edge["st_edge"] == "reaction")
            transition.target = noId;
    }

    /// Follows an arrow that is drawn in pieces to its last, gathering their labels.
    const dot::Edge& lastPiece(const dot::Edge& edge, QList<QStringList>& label) const {
        const dot::Edge* piece = &edge;
        for (label = edge.label; m_roles[piece->head] == NodeRole::Junction; label += piece->label)
            piece = m_out[piece->head].front();
        return *piece;
    }

    void readEdge(const dot::Edge& edge) {
        const NodeRole from = m_roles[edge.tail];
        if (!isDrawn(edge) || from == NodeRole::Start || from == NodeRole::Junction || from == NodeRole::Decoration ||
            edge["st_edge"] == "step")
            return;
        QList<QStringList> label;
        const dot::Edge& last = lastPiece(edge, label);
        Transition transition{stateAtEnd(edge.tail, edge["ltail"]), stateAtEnd(last.head, last["lhead"])};
        if (transition.target == rootState && edge["st_edge"] != "reaction")
            return;
        if (edge.attributes.contains("st_edge"))
            readOwnEdge(edge, transition);
        else
            m_labels.readTrigger(joined(label, " "), transition);
        const QString direction = edge["dir"];
        if (direction == "back")
            std::swap(transition.source, transition.target);
        addTransition(m_machine, transition);
        if (direction == "both" && transition.source != transition.target) {
            std::swap(transition.source, transition.target);
            addTransition(m_machine, transition);
        }
    }

    void appendNote(StateId state, const QString& text) {
        QString& note = state == rootState ? m_machine.note : m_machine.states.edit(state).note;
        note = (note + '\n' + text).trimmed();
    }

    void finishNode(int index) {
        const dot::Element& node = m_graph.nodes[index];
        if (m_roles[index] == NodeRole::Start) {
            readStart(index);
        } else if (m_roles[index] == NodeRole::Note) {
            StateId owner = rootState;
            for (const dot::Edge& edge : m_graph.edges)
                if (edge.head == index || edge.tail == index)
                    owner = std::max(owner, m_nodeStates[edge.head == index ? edge.tail : edge.head]);
            appendNote(owner, joined(node.label, " "));
        } else if (m_roles[index] == NodeRole::Decoration && !node.label.isEmpty() && node["shape"] != "point") {
            appendNote(rootState, joined(node.label, " "));
            m_notices << Tr::tr("“%1” is connected to nothing, and was kept as a note.").arg(joined(node.label, " "));
        } else if (m_roles[index] == NodeRole::State && !node.attributes.contains("st_name")) {
            State& state = m_machine.states.edit(m_nodeStates[index]);
            const bool looksFinal = node["shape"] == "doublecircle" || node["shape"] == "Msquare" ||
                                    node["shape"] == "point" || node["peripheries"] == "2" ||
                                    node["fillcolor"] == "black";
            if (looksFinal && state.transitions.isEmpty() && state.children.isEmpty())
                state.kind = StateKind::Final;
        }
    }

    StateId topAround(StateId state) const {
        while (m_machine.states[state].parent != rootState)
            state = m_machine.states[state].parent;
        return state;
    }

    void readStart(int index) {
        const StateId scope = stateOfCluster(m_graph.nodes[index].cluster);
        QList<StateId> tops;
        for (const dot::Edge* edge : m_out[index]) {
            QList<QStringList> label;
            const dot::Edge& last = lastPiece(*edge, label);
            const StateId target = stateAtEnd(last.head, last["lhead"]);
            if (target == rootState)
                continue;
            if (!label.isEmpty())
                m_notices << Tr::tr("A start has no condition, so “%1” was left out.").arg(joined(label, " "));
            if (!makeInitial(target, scope) && !m_machine.states[topAround(target)].children.isEmpty())
                tops << topAround(target);
            else if (m_started.value(scope) != target && !isInside(m_machine, target, m_started.value(scope)))
                m_notices << Tr::tr("A second start, at “%1”, was left out.").arg(m_machine.states[target].name);
        }
        if (scope == rootState && m_out[index].size() > 1 && !tops.isEmpty())
            runSideBySide(QList<StateId>{m_started.value(rootState)} + tops);
    }

    /// Returns false if a state on the way has another start already.
    bool makeInitial(StateId target, StateId scope) {
        for (StateId state = target; state != scope && state != rootState; state = m_machine.states[state].parent) {
            const StateId parent = m_machine.states[state].parent;
            if (m_started.value(parent, state) != state)
                return false;
            m_started.insert(parent, state);
            if (initialChild(m_machine, parent) != state)
                m_machine.states.edit(parent).initial = state;
        }
        return true;
    }

    /// One marker that starts several clusters makes them regions.
    void runSideBySide(const QList<StateId>& regions) {
        const QString name = takeName(Tr::tr("Running"));
        const StateId parallel = addState(m_machine, rootState, name, StateKind::Parallel);
        for (const StateId region : regions) {
            if (m_machine.states.edit(rootState).children.removeAll(region) == 0)
                continue;
            m_machine.states.edit(parallel).children << region;
            m_machine.states.edit(region).parent = parallel;
        }
        m_machine.states.edit(rootState).initial = parallel;
        m_notices << Tr::tr("The start leads into several clusters, so they became the regions of “%1”.").arg(name);
    }

    dot::Graph m_graph;
    Machine m_machine;
    LabelReader m_labels;
    std::vector<NodeRole> m_roles;
    std::vector<std::vector<const dot::Edge*>> m_in;
    std::vector<std::vector<const dot::Edge*>> m_out;
    std::vector<StateId> m_nodeStates;
    std::vector<StateId> m_clusterStates;
    std::vector<std::pair<StateId, const dot::Element*>> m_ownStates;
    QHash<QString, int> m_nodeById;
    QHash<StateId, StateId> m_started;
    QSet<QString> m_names;
    QStringList m_notices;
};

} // namespace

Imported readDot(const QString& text, const QString& name) {
    return DotReader(dot::parse(text), name).run();
}

} // namespace sandtable
