#include "compiler/scxml_links.h"

#include "base/lists.h"
#include "base/tr.h"

namespace sandtable::engine {
namespace {

class ScxmlLinker {
public:
    ScxmlLinker(Program& program, const MachineScope& scope, Emitter& emitter, const Report& report)
        : m_program(program), m_machine(scope.machine()), m_scope(scope), m_emit(emitter), m_report(report) {}

    void run() {
        // A history comes after its parent, which needs to know whether it has a default.
        for (int state = countOf(m_program.states) - 1; state >= 0; --state)
            linkStarts(state);
        for (TransitionCode& transition : m_program.transitions) {
            linkPrefixes(transition);
            if (transition.target != none)
                linkTargets(transition);
        }
        linkEvents();
    }

private:
    Range list(const std::vector<int>& numbers) {
        const Range range{countOf(m_program.lists), countOf(numbers)};
        m_program.lists.insert(m_program.lists.end(), numbers.begin(), numbers.end());
        return range;
    }

    /// Whether two states, in document order, can be entered together. A history takes up all of its parent.
    bool areInOtherRegions(int first, int second) const {
        const auto extent = [&](int state) {
            return isHistory(m_program.states[state].kind) ? m_program.states[state].parent : state;
        };
        const int a = extent(first);
        const int b = extent(second);
        if (a == b || m_program.isInside(a, b) || m_program.isInside(b, a))
            return false;
        int around = a;
        while (!m_program.isInside(b, around))
            around = m_program.states[around].parent;
        return m_program.states[around].kind == StateKind::Parallel;
    }

    /// In document order. Where they cannot all be entered, that is reported and only the first is left.
    std::vector<int> together(int first, const QStringList& others, Item item) const {
        std::vector<int> states{first};
        for (const QString& name : others)
            if (const StateId id = m_scope.stateNamed(name); id != noId)
                states.push_back(m_program.stateOfId[id]);
        std::ranges::sort(states);
        const auto clash = std::ranges::adjacent_find(states, [&](int a, int b) { return !areInOtherRegions(a, b); });
        if (clash == states.end())
            return states;
        m_report.error(ProblemCode::Structure, item,
                       Tr::tr("“%1” and “%2” can be entered together only if they lie in different regions.")
                           .arg(m_program.nameOf(clash[0]), m_program.nameOf(clash[1])));
        return {first};
    }

    void linkStarts(int index) {
        StateCode& code = m_program.states[index];
        const State& state = m_machine.states[code.id];
        const bool isDefault = isHistory(code.kind);
        const bool isNamed = !isDefault && m_machine.states.contains(state.initial);
        const int first = isNamed ? m_program.stateOfId[state.initial] : code.initial;
        const int around = isDefault ? code.parent : index;
        if (first == none || !m_program.isInside(first, around))
            return;
        const Item item{index == 0 ? Part::Machine : Part::State, code.id};
        const std::vector<int> starts = together(first, state.alsoInitial, item);
        for (const int start : starts) {
            const StateCode& inner = m_program.states[start];
            const bool goesRound =
                isHistory(inner.kind) && (isDefault || (inner.parent == index && inner.initial == none));
            if (m_program.isInside(start, around) && !goesRound)
                continue;
            m_report.error(
                ProblemCode::Structure, item,
                (goesRound ? Tr::tr("It cannot start in the history “%1”, unless that has an initial state of its own.")
                           : Tr::tr("The initial state “%1” must lie inside it."))
                    .arg(m_program.nameOf(start)));
            return;
        }
        code.starts = list(starts);
    }

    void linkPrefixes(TransitionCode& code) {
        const auto isState = [&](const QString& name) { return m_scope.stateNamed(name) != noId; };
        std::vector<int> events;
        for (const QString& prefix : eventPrefixes(m_machine.transitions[code.id].on, isState))
            events.push_back(m_emit.event(prefix));
        code.prefixes = list(events);
    }

    /// With `restart`, a transition into its source's own children is external: it leaves the source too.
    void linkTargets(TransitionCode& code) {
        const Transition& transition = m_machine.transitions[code.id];
        const std::vector<int> targets = together(code.target, transition.alsoTo, {Part::Transition, code.id});
        code.targets = list(targets);
        code.holdsWhile = none;
        while (code.domain != 0 &&
               (!m_program.isInside(targets.front(), code.domain) || !m_program.isInside(targets.back(), code.domain) ||
                m_program.states[code.domain].kind == StateKind::Parallel ||
                (code.domain == code.source && transition.restart)))
            code.domain = m_program.states[code.domain].parent;
    }

    void linkEvents() {
        QHash<QString, int> numbers;
        for (int event = 0; event < countOf(m_program.events); ++event)
            numbers.insert(m_program.events[event].name, event);
        const auto broaderThan = [&](QString name) {
            while (!(name = broaderEvent(name)).isEmpty())
                if (numbers.contains(name))
                    return numbers[name];
            return none;
        };
        for (int state = 1; state < countOf(m_program.states); ++state)
            if (const QString done = doneEvent(m_program.nameOf(state));
                !m_program.isLeaf(state) && broaderThan(done) != none)
                m_emit.event(done);
        m_program.queueWidth = 2;
        for (EventCode& event : m_program.events) {
            event.broader = broaderThan(event.name);
            m_program.queueWidth = std::max(m_program.queueWidth, 2 + event.values.count);
        }
    }

    Program& m_program;
    const Machine& m_machine;
    const MachineScope& m_scope;
    Emitter& m_emit;
    const Report& m_report;
};

} // namespace

void linkScxml(Program& program, const MachineScope& scope, Emitter& emitter, const Report& report) {
    ScxmlLinker(program, scope, emitter, report).run();
}

int Program::eventNamed(QString name) const {
    while (queueSlot != none && !name.isEmpty() && indexNamed(events, name) == none)
        name = broaderEvent(name);
    return indexNamed(events, name);
}

} // namespace sandtable::engine
