#include "base/lists.h"
#include "base/tr.h"
#include "formats/libraries/libraries.h"
#include "formats/sandtable/document_file.h"
#include "formats/scxml/scxml.h"
#include "formats/scxml/scxml_script.h"
#include "formats/state_keys.h"

namespace sandtable::scxml {
namespace {

QString tagOf(StateKind kind) {
    switch (kind) {
    case StateKind::Parallel: return "parallel";
    case StateKind::Final: return "final";
    case StateKind::History:
    case StateKind::DeepHistory: return "history";
    case StateKind::Plain:
    case StateKind::Priority:
    case StateKind::Sequence:
    case StateKind::Choice: break;
    }
    return "state";
}

class ScxmlWriter {
public:
    explicit ScxmlWriter(const Machine& machine) : m_machine(machine), m_script(machine) {}

    Exported run() {
        Element root{"scxml", {{"version", "1.0"}, {"datamodel", "ecmascript"}, {"name", tokenFrom(m_machine.name)}}};
        if (Element data = m_script.datamodel(); !data.children.empty())
            root.children.push_back(std::move(data));
        if (m_machine.states[rootState].transitions.isEmpty())
            fill(root, rootState);
        else
            wrapInAnyState(root);
        m_script.expandCancels(root);
        // XML cannot hold these two characters, but JSON can spell them.
        const QString original = QString::fromUtf8(writeDocument(selfContained({.machines = {m_machine}})))
                                     .replace(QChar(0xfffe), "\\ufffe")
                                     .replace(QChar(0xffff), "\\uffff");
        root.children.push_back({originalElement.toString(), {{"digest", digestOf(root)}}, {}, original.trimmed()});
        return {fileOf(root), notices()};
    }

private:
    bool isGame() const { return m_machine.rules == RuleSet::Game; }

    void differs(bool applies, StateId state, const QString& how) {
        const QString name = displayName(m_machine, state);
        if (applies && !m_differences[how].endsWith(name))
            m_differences[how] << name;
    }

    QStringList notices() const {
        QStringList notices;
        if (isGame())
            notices << Tr::tr(
                "The machine has “game” rules. Another engine tries the innermost transition first, looks "
                "at conditions only after an event, and takes transitions until none is enabled.");
        if (!m_machine.inputs.isEmpty())
            notices << Tr::tr("In another engine, inputs are data that the game must set: %1.")
                           .arg(namesOf(m_machine.inputs).join(", "));
        for (const Event& event : m_machine.events)
            if (!event.keep.isEmpty())
                notices << Tr::tr("Another engine ignores the “keep” of the event “%1”.").arg(event.name);
        for (const Declaration& variable : m_machine.variables)
            if (variable.scope != Scope::Agent)
                notices << Tr::tr("Another engine does not share the variable “%1” between agents.").arg(variable.name);
        if (!(m_machine.assume + m_machine.never).isEmpty())
            notices << Tr::tr("Another engine does not get the conditions under “assume” and “never”.");
        for (const auto& [how, states] : m_differences.asKeyValueRange())
            notices << how.arg(states.join(", "));
        return notices + m_script.notices();
    }

    /// The top of a chart has no transitions, so those from "Any state" need a state around all the others.
    void wrapInAnyState(Element& root) {
        Element any{"state", {{"id", m_script.newId("AnyState")}}};
        fill(any, rootState);
        const auto isFinal = [](const Element& child) { return child.name == "final"; };
        const QString end = std::ranges::any_of(any.children, isFinal) ? m_script.newId("End") : QString();
        if (!end.isEmpty())
            any.children.push_back({"transition", {{"event", doneEvent(any["id"])}, {"target", end}}});
        root.children.push_back(std::move(any));
        if (!end.isEmpty())
            root.children.push_back({"final", {{"id", end}}});
    }

    Element stateElement(StateId id) {
        const State& state = m_machine.states[id];
        Element element{tagOf(state.kind), {{"id", m_script.idOf(id)}}};
        if (isHistory(state.kind)) {
            const State& parent = m_machine.states[state.parent];
            const StateId fallback =
                parent.kind == StateKind::Plain ? initialChild(m_machine, state.parent) : firstRegion(parent);
            element.attributes["type"] = state.kind == StateKind::DeepHistory ? "deep" : "shallow";
            const QString target = m_script.idsOf(state.initial == noId ? fallback : state.initial, state.alsoInitial);
            element.children.push_back({"transition", {{"target", target}}});
            return element;
        }
        differs(!state.act.isEmpty(), id, Tr::tr("Another engine does not run the “do” of: %1."));
        differs(state.kind == StateKind::Priority, id, Tr::tr("Another engine always takes the last rule of: %1."));
        differs(!state.machine.isEmpty(), id, Tr::tr("Another engine does not get the machine inside: %1."));
        differs(state.kind == StateKind::Sequence, id,
                Tr::tr("Another engine goes from step to step by ordinary transitions, and no step fails, in: %1."));
        differs(!state.task.isEmpty(), id,
                Tr::tr("Another engine starts the task on entry, but neither watches nor cancels it, in: %1."));
        for (const auto& [key, value] : taskKeysOf(state)) {
            const bool isWritten = key == "task" || (nextStep(id) != noId && (key == "until" || key == "lasts"));
            differs(!value.isEmpty() && !isWritten, id, Tr::tr("Another engine ignores “%1” in: %2.").arg(key, "%1"));
        }
        fill(element, id);
        return element;
    }

    StateId nextStep(StateId id) const {
        const QList<StateId>& steps = m_machine.states[m_machine.states[id].parent].children;
        return isStep(m_machine, id) ? steps.value(steps.indexOf(id) + 1, noId) : noId;
    }

    /// A transition to the next step for each way in which this one succeeds.
    QList<Transition> waysOnFrom(StateId id) {
        const State& step = m_machine.states[id];
        const StateId next = nextStep(id);
        QList<Transition> ways;
        if (next == noId)
            return ways;
        const bool isNested = !step.children.isEmpty() || !step.machine.isEmpty();
        differs(!step.task.isEmpty() || isNested, id,
                Tr::tr("Another engine goes on to the next step at the event “done.state.” with the id of: %1."));
        if (!step.task.isEmpty() || isNested)
            ways << Transition{.source = id, .target = next, .on = doneEvent(step.name)};
        if (!step.until.isEmpty())
            ways << Transition{.source = id, .target = next, .when = step.until};
        if (!step.lasts.isEmpty())
            ways << Transition{.source = id, .target = next, .after = step.lasts};
        if (ways.isEmpty() && step.act.isEmpty())
            ways << Transition{.source = id, .target = next};
        return ways;
    }

    StateId firstRegion(const State& parallel) const {
        const auto found = std::ranges::find_if(
            parallel.children, [&](StateId child) { return !isHistory(m_machine.states[child].kind); });
        return found == parallel.children.end() ? noId : *found;
    }

    void fill(Element& element, StateId id) {
        const State& state = m_machine.states[id];
        const StateId initial = state.kind == StateKind::Priority && !state.children.isEmpty() ? state.children.last()
                                : state.kind == StateKind::Plain && isInside(m_machine, state.initial, id)
                                    ? state.initial
                                    : initialChild(m_machine, id);
        if (initial != noId)
            element.attributes["initial"] = m_script.idsOf(initial, state.alsoInitial);
        differs(!state.unknownInitial.isEmpty(), id,
                Tr::tr("A missing initial state gives way to the first one in: %1."));
        const Item item{Part::State, id};
        Element entry{"onentry", {}, m_script.statements({item, Field::Enter}, state.enter)};
        if (!state.task.isEmpty())
            std::ranges::move(m_script.statements({item, Field::Task}, {state.task}),
                              std::back_inserter(entry.children));
        Element exit{"onexit", {}, m_script.statements({item, Field::Exit}, state.exit)};
        std::vector<Element> transitions;
        for (const TransitionId transition : state.transitions)
            transitions.push_back(
                transitionElement(m_machine.transitions[transition], {Part::Transition, transition}, entry, exit));
        for (const Transition& way : waysOnFrom(id))
            transitions.push_back(transitionElement(way, item, entry, exit));
        for (Element* block : {&entry, &exit})
            if (!block->children.empty())
                element.children.push_back(std::move(*block));
        std::ranges::move(transitions, std::back_inserter(element.children));
        for (const StateId child : state.children)
            element.children.push_back(stateElement(child));
    }

    /// An `after` is an event that the source sends itself on entry, and cancels on exit. So is an `every`.
    Element transitionElement(const Transition& transition, Item item, Element& entry, Element& exit) {
        const StateId source = transition.source;
        Element element{"transition", {}, m_script.statements({item, Field::Do}, transition.actions)};
        if (!transition.on.isEmpty()) {
            element.attributes["event"] = m_script.descriptors(transition.on);
        } else if (!transition.after.isEmpty() || !transition.every.isEmpty()) {
            const QString timer = element.attributes["event"] = m_script.newId("sandtable_timer");
            const QString seconds = m_script.expression(
                {item, Field::After}, transition.after.isEmpty() ? transition.every : transition.after);
            entry.children.push_back({"send", {{"id", timer}, {"event", timer}, delayOf(seconds)}});
            exit.children.push_back({"cancel", {{"sendid", timer}}});
        }
        if (!transition.when.isEmpty())
            element.attributes["cond"] = m_script.expression({item, Field::When}, transition.when);
        const bool leadsInside = isInside(m_machine, transition.target, source);
        if (transition.target != noId)
            element.attributes["target"] = m_script.idsOf(transition.target, transition.alsoTo);
        if (leadsInside && (isGame() || !transition.restart || source == rootState))
            element.attributes["type"] = "internal";
        if (element.attributes.isEmpty())
            element.attributes["cond"] = "true";
        listDifferences(transition, leadsInside, element.has("event"));
        return element;
    }

    void listDifferences(const Transition& transition, bool leadsInside, bool hasEvent) {
        const StateId source = transition.source;
        differs(!transition.heldFor.isEmpty(), source, Tr::tr("Another engine ignores “for” in: %1."));
        differs(!transition.every.isEmpty(), source,
                transition.on.isEmpty() && transition.after.isEmpty()
                    ? Tr::tr("Another engine tries a transition with “every” only after its first period in: %1.")
                    : Tr::tr("Another engine ignores “every” in: %1."));
        differs(!transition.cooldown.isEmpty(), source, Tr::tr("Another engine ignores “cooldown” in: %1."));
        differs(!transition.after.isEmpty() && !transition.on.isEmpty(), source,
                Tr::tr("Another engine ignores “after” beside an event in: %1."));
        differs(!transition.after.isEmpty() && transition.on.isEmpty() &&
                    (!transition.when.isEmpty() || transition.target == noId),
                source, Tr::tr("Another engine tries a transition only once, when its “after” is over, in: %1."));
        differs(!transition.unknownTarget.isEmpty(), source,
                Tr::tr("A transition to a missing state has no target in: %1."));
        differs(isGame() && leadsInside && !transition.restart, source,
                Tr::tr("Another engine enters an active target again, where a transition would hold, in: %1."));
        differs(isGame() && !hasEvent && (transition.target == noId || transition.target == source || leadsInside),
                source, Tr::tr("Another engine may repeat a transition without an event for ever in: %1."));
    }

    const Machine& m_machine;
    ScriptWriter m_script;
    QMap<QString, QStringList> m_differences; ///< The states to which each sentence applies.
};

} // namespace
} // namespace sandtable::scxml

sandtable::Exported sandtable::writeScxml(const Machine& machine) {
    return scxml::ScxmlWriter(machine).run();
}
