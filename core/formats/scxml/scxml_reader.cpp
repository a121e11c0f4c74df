#include "base/error.h"
#include "base/geometry.h"
#include "base/tr.h"
#include "formats/sandtable/document_file.h"
#include "formats/scxml/scxml.h"
#include "formats/scxml/scxml_content.h"

#include <QRectF>

namespace sandtable::scxml {
namespace {

StateKind kindOf(const Element& element) {
    if (element.name == "history")
        return element["type"] == "deep" ? StateKind::DeepHistory : StateKind::History;
    return element.name == "parallel" ? StateKind::Parallel
           : element.name == "final"  ? StateKind::Final
                                      : StateKind::Plain;
}

/// Qt Creator writes a state's origin within its parent, and then its box around that origin.
std::optional<QPointF> positionOf(const Element& state, bool holdsStates) {
    for (const Element& info : state.children) {
        QList<double> numbers;
        for (const QString& part : isDrawing(info) ? info["geometry"].split(';') : QStringList())
            if (const std::optional<double> number = parseNumber(part); number && std::abs(*number) < 1e7)
                numbers << *number;
        if (numbers.size() != 6)
            continue;
        const QPointF origin(numbers[0], numbers[1]);
        const QRectF box(numbers[2], numbers[3], numbers[4], numbers[5]);
        return tidied(origin + (!holdsStates ? box.center() : state.name == "parallel" ? box.topLeft() : QPointF()));
    }
    return std::nullopt;
}

class ScxmlReader {
public:
    ScxmlReader(const Element& root, const QString& name)
        : m_root(root), m_machine(importedMachine(root["name"].isEmpty() ? name : root["name"])),
          m_content(m_machine, m_notices) {}

    Imported run() {
        m_machine.rules = RuleSet::Scxml;
        addStates(m_root, rootState);
        if (m_elements.size() == 1)
            throw Error(Tr::tr("The chart has no states."), m_root.line);
        nameStates();
        m_content.survey(m_root);
        if (m_root["binding"] == "late" && !m_machine.variables.isEmpty())
            m_notices << Tr::tr("Data is bound late in the chart, but variables get their values at the start.");
        for (const auto& [state, element] : m_elements)
            readState(state, *element);
        return {{.machines = {m_machine}}, m_notices};
    }

private:
    void addStates(const Element& element, StateId state) {
        m_elements.emplace_back(state, &element);
        for (const Element& child : element.children) {
            if (!child.isState())
                continue;
            const StateId added = addState(m_machine, state, child["id"].trimmed(), kindOf(child));
            m_byId[m_machine.states[added].name] << added;
            addStates(child, added);
            if (const std::optional<QPointF> at = positionOf(child, !m_machine.states[added].children.isEmpty()))
                m_machine.diagram.placements.edit(added).position = at;
        }
    }

    void nameStates() {
        QHash<QString, int> lastNumbers;
        for (const auto& [state, element] : m_elements) {
            const QString id = m_machine.states[state].name;
            if (state == rootState || (!id.isEmpty() && m_byId[id].first() == state))
                continue;
            QString& name = m_machine.states.edit(state).name;
            const QString stem = id.isEmpty() ? element->name : id;
            while (m_byId.contains(name))
                name = stem + '_' + QString::number(++lastNumbers[stem] + 1);
            m_byId[name] << state;
            if (!id.isEmpty())
                m_notices << Tr::tr("Line %1: the id “%2” is taken, so this state is called “%3”.")
                                 .arg(QString::number(element->line), id, name);
        }
    }

    /// Where an id is used twice, it means the state that is nearest, looking from `scope` outwards.
    StateId resolve(const QString& id, StateId scope) const {
        const QList<StateId> candidates = m_byId.value(id);
        for (; candidates.size() > 1 && scope != noId; scope = m_machine.states[scope].parent)
            for (const StateId child : m_machine.states[scope].children)
                if (std::ranges::binary_search(candidates, child))
                    return child;
        return candidates.value(0, noId);
    }

    void aim(QStringList ids, StateId scope, StateId& first, QString& unknown, QStringList& others) const {
        // Ids have no spaces, but some editors allow them.
        if (m_byId.contains(ids.join(' ')))
            ids = {ids.join(' ')};
        first = resolve(ids.first(), scope);
        unknown = first == noId ? ids.first() : QString();
        for (const QString& id : ids.mid(1))
            others << (m_byId.contains(id) ? m_machine.states[resolve(id, scope)].name : id);
    }

    void setInitial(StateId id, const QStringList& ids) {
        State& state = m_machine.states.edit(id);
        if (ids.isEmpty())
            return;
        state.alsoInitial.clear();
        aim(ids, isHistory(state.kind) ? state.parent : id, state.initial, state.unknownInitial, state.alsoInitial);
        if (state.initial == state.children.value(0, noId) && !isHistory(m_machine.states[state.initial].kind))
            state.initial = noId;
    }

    void readState(StateId id, const Element& element) {
        State& state = m_machine.states.edit(id);
        setInitial(id, element.words("initial"));
        for (const Element& child : element.children) {
            if (child.name == "transition" && isHistory(state.kind))
                readDefault(id, child);
            else if (child.name == "transition")
                readTransition(id, child);
            else if (child.name == "onentry" && id != rootState)
                state.enter += m_content.statements(child, id);
            else if (child.name == "onexit" && id != rootState)
                state.exit += m_content.statements(child, id);
            else if (child.name == "datamodel")
                m_content.readData(child, id);
            else if (!child.isState() && child.name != "initial")
                m_content.keep(child, id);
        }
        for (const Element& child : element.children)
            if (child.name == "initial")
                for (const Element& transition : child.children)
                    readDefault(id, transition);
    }

    /// The transition of an `initial` or a history.
    void readDefault(StateId id, const Element& transition) {
        setInitial(id, transition.words("target"));
        State& state = m_machine.states.edit(id);
        if (id == rootState || isHistory(state.kind)) {
            for (const Element& content : transition.children)
                m_content.keep(content, id);
        } else if (const QStringList statements = m_content.statements(transition, id); !statements.isEmpty()) {
            state.enter += statements;
            m_notices << Tr::tr("Line %1: the actions of this initial transition run whenever “%2” is entered.")
                             .arg(QString::number(transition.line), state.name);
        }
    }

    void readTransition(StateId source, const Element& element) {
        Transition transition{.source = source, .on = element.words("event").join(' ')};
        const bool isInternal = element["type"] == "internal";
        if (const QStringList targets = element.words("target"); !targets.isEmpty())
            aim(targets, isInternal || source == rootState ? source : m_machine.states[source].parent,
                transition.target, transition.unknownTarget, transition.alsoTo);
        transition.restart = !isInternal && source != rootState && isInside(m_machine, transition.target, source);
        transition.when = m_content.condition(element, source);
        transition.actions = m_content.statements(element, source);
        addTransition(m_machine, transition);
    }

    const Element& m_root;
    Machine m_machine;
    QStringList m_notices;
    ContentReader m_content;
    std::vector<std::pair<StateId, const Element*>> m_elements;
    QHash<QString, QList<StateId>> m_byId; ///< Each list is in ascending order.
};

Document documentIn(const Element& original) {
    try {
        return readDocument(original.text.toUtf8());
    } catch (Error& error) {
        error.line += original.line - 1;
        throw;
    }
}

} // namespace
} // namespace sandtable::scxml

sandtable::Imported sandtable::readScxml(const QByteArray& bytes, const QString& name) {
    const scxml::Element root = scxml::parse(bytes);
    const auto original = std::ranges::find(root.children, scxml::originalElement, &scxml::Element::name);
    if (original != root.children.end() && (*original)["digest"] == scxml::digestOf(root))
        return {scxml::documentIn(*original)};
    Imported imported = scxml::ScxmlReader(root, name).run();
    if (original != root.children.end())
        imported.notices.prepend(Tr::tr("The chart was changed after Sandtable wrote it, so it is read as any other: "
                                        "with “scxml” rules, and without what SCXML cannot hold."));
    return imported;
}
