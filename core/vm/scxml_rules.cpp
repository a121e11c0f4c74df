#include "vm/scxml_rules.h"

#include "base/lists.h"
#include "base/tr.h"
#include "vm/event_queue.h"

#include <ranges>

namespace sandtable::engine {
namespace {

using ir::Role;

/// A short timer that starts itself again could fill any gap between two thinks. What is left waits for the next.
constexpr int eventsInAThink = 10'000;

} // namespace

QString explain(Runaway why) {
    if (why == Runaway::FullQueue)
        return Tr::tr("The machine has stopped: more events were waiting than the limit of %1.")
            .arg(limits::queuedEvents);
    return Tr::tr("The machine has stopped: it took %1 steps without coming to rest. Look for transitions without an "
                  "event that lead round in a circle, or events that send each other.")
        .arg(limits::scxmlSteps);
}

ScxmlRules::ScxmlRules(Runner& runner)
    : m_runner(runner), m_interpreter(runner.m_evaluator.interpreter()), m_program(runner.m_program),
      m_visitedIn(m_program.states.size()), m_explainedIn(m_program.transitions.size()) {}

void ScxmlRules::start() {
    prepare();
    m_runner.step(Role::Start);
    runToCompletion();
    conclude();
}

void ScxmlRules::force(int transition) {
    prepare();
    m_chosen = {transition};
    microstep();
    runToCompletion();
    conclude();
}

void ScxmlRules::think() {
    prepare();
    m_runner.step(Role::Sense);
    EventQueue queue(m_program, memory());
    queue.stampArrivals(m_interpreter.now);
    runToCompletion();
    for (int events = 0; events < eventsInAThink && !hasEnded(); ++events) {
        const std::optional<Milliseconds> due = queue.pop(m_interpreter.now, m_internal);
        if (!due)
            break;
        if (std::exchange(m_instant, *due) != *due)
            m_steps = 0;
        runToCompletion();
    }
    if (!hasEnded())
        m_runner.step(Role::Act, 0);
    m_instant = m_interpreter.now;
    runToCompletion();
    conclude();
}

void ScxmlRules::prepare() {
    ++m_think;
    m_instant = m_interpreter.now;
    m_steps = 0;
    m_hasFailed = false;
    m_internal.clear();
    m_taken = 0;
}

void ScxmlRules::conclude() {
    if (hasEnded() && !m_hasFailed)
        m_runner.step(Role::Conclude);
    if (m_runner.m_observer)
        explainTheRest();
}

void ScxmlRules::stop(Runaway why) {
    m_hasFailed = true;
    memory()[EventQueue::stoppedSlot(m_program)] = Value::ofTruth(true);
    m_interpreter.host->stopped(why);
}

void ScxmlRules::queue(ir::Service service, int event, Arguments values) {
    if (service == ir::Service::Raise)
        appendEvent(m_program, event, values, m_internal);
    else if (service == ir::Service::Cancel)
        EventQueue(m_program, memory()).cancel(event, m_instant);
    else
        EventQueue(m_program, memory())
            .push(event, values.subspan(1),
                  m_instant + std::max<Milliseconds>(0, static_cast<Milliseconds>(values[0].number())));
}

void ScxmlRules::runToCompletion() {
    while (!hasEnded()) {
        if (EventQueue(m_program, memory()).hasOverflowed()) {
            stop(Runaway::FullQueue);
            return;
        }
        select(none);
        if (m_chosen.empty()) {
            if (m_taken == m_internal.size())
                break;
            const int event = takeEvent();
            select(event);
            if (m_chosen.empty()) {
                m_interpreter.host->ignored(event);
                continue;
            }
        }
        if (++m_steps > limits::scxmlSteps)
            stop(Runaway::EndlessSteps);
        else
            microstep();
    }
    m_internal.clear();
    m_taken = 0;
}

int ScxmlRules::takeEvent() {
    const int event = m_internal[m_taken++].index();
    const Range values = m_program.events[event].values;
    for (int index = values.first; index < values.end(); ++index)
        std::ranges::fill(memory().subspan(m_program.eventValues[index].slot, 2), m_internal[m_taken++]);
    return event;
}

/// Each active innermost state offers the first enabled transition on the way outwards. A state that an earlier one
/// has passed would give the same answer again.
void ScxmlRules::select(int event) {
    m_chosen.clear();
    ++m_selection;
    forEachActive(m_program, memory(), [&](int leaf) {
        if (!m_program.isLeaf(leaf))
            return;
        for (int state = leaf; state != none && m_visitedIn[state] != m_selection;
             state = m_program.states[state].parent) {
            m_visitedIn[state] = m_selection;
            if (const int transition = firstEnabled(state, event); transition != none) {
                choose(transition);
                break;
            }
        }
    });
}

int ScxmlRules::firstEnabled(int state, int event) {
    const Range transitions = m_program.states[state].transitions;
    for (int index = transitions.first; index < transitions.end(); ++index) {
        if (!matches(m_program.transitions[index], event))
            continue;
        const bool isEnabled = m_runner.step(Role::Test, index).truth();
        // One without an event is looked at after every step, so only its last failure is worth telling.
        if (m_runner.m_observer && (isEnabled || event != none)) {
            m_explainedIn[index] = m_think;
            m_runner.m_observer->examined(index, false, isEnabled);
        }
        if (isEnabled)
            return index;
    }
    return none;
}

bool ScxmlRules::matches(const TransitionCode& transition, int event) const {
    if (event == none)
        return transition.prefixes.count == 0;
    for (; event != none; event = m_program.events[event].broader)
        if (std::ranges::count(m_program.listIn(transition.prefixes), event) > 0)
            return true;
    return false;
}

/// Two transitions conflict if they would leave the same state. The earlier wins, unless the later one's source lies
/// inside its source.
void ScxmlRules::choose(int transition) {
    const TransitionCode& code = m_program.transitions[transition];
    const auto conflicts = [&](int other) {
        const int domain = m_program.transitions[other].domain;
        return code.domain != none && domain != none &&
               (domain == code.domain || m_program.isInside(domain, code.domain) ||
                m_program.isInside(code.domain, domain));
    };
    const auto drop = [&](int dropped) {
        if (m_runner.m_observer)
            m_runner.m_observer->dropped(dropped);
        return true;
    };
    if (std::ranges::any_of(m_chosen, [&](int other) {
            return conflicts(other) && !m_program.isInside(code.source, m_program.transitions[other].source);
        })) {
        drop(transition);
        return;
    }
    std::erase_if(m_chosen, [&](int other) { return conflicts(other) && drop(other); });
    m_chosen.push_back(transition);
}

/// The chosen transitions' domains do not overlap, and come in document order.
void ScxmlRules::microstep() {
    for (const int transition : m_chosen) {
        m_interpreter.host->fired(transition);
        if (const int slot = m_program.transitions[transition].firedSlot; slot != none)
            memory()[slot] = Value::ofNumber(static_cast<double>(m_interpreter.now));
    }
    for (const int transition : std::views::reverse(m_chosen))
        if (const int domain = m_program.transitions[transition].domain; domain != none)
            m_runner.step(Role::LeaveInside, domain);
    for (const int transition : m_chosen)
        m_runner.step(Role::Actions, transition);
    for (const int transition : m_chosen)
        m_runner.step(Role::Arrive, transition);
}

void ScxmlRules::explainTheRest() {
    for (int index = 0; index < countOf(m_program.transitions) && !hasEnded(); ++index) {
        const TransitionCode& transition = m_program.transitions[index];
        if (isActive(m_program, memory(), transition.source) && m_explainedIn[index] != m_think)
            m_runner.m_observer->examined(index, transition.prefixes.count > 0, false);
    }
}

} // namespace sandtable::engine
