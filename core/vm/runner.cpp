#include "vm/runner.h"

#include "base/lists.h"
#include "vm/scxml_rules.h"

namespace sandtable::engine {

using ir::Mark;
using ir::Role;

bool canMute(const Program& program, int state) {
    if (state <= 0 || state >= countOf(program.states) || !program.states[state].isRule)
        return false;
    return state != program.lastChild(program.states[state].parent);
}

Runner::Runner(const Program& program) : m_program(program), m_evaluator(program) {
    m_evaluator.interpreter().delegate = [this](const Operation& operation, Arguments values) {
        if (operation.code == Opcode::Mark)
            return onMark(static_cast<Mark>(operation.flag), operation.subject, values);
        m_scxml->queue(static_cast<ir::Service>(operation.flag), operation.subject, values);
        return Value();
    };
    if (program.machine.rules == RuleSet::Scxml) {
        m_scxml = std::make_unique<ScxmlRules>(*this);
        return;
    }
    m_code = Code::quick(program);
    m_evaluator.interpreter().load(m_code);
    m_quickThink = m_code.entry(Role::Think).first;
    m_arrivals.reserve(program.events.size());
}

Runner::~Runner() = default;

void Runner::begin(Memory memory, Host& host, Milliseconds now, Observer* observer) {
    m_evaluator.interpreter().bind(memory.data(), host, &host, now);
    m_observer = observer;
    if (m_observer)
        m_observer->began(memory, m_evaluator, now);
}

Value Runner::step(Role role, int subject, Value argument) {
    if (!m_debugCode.bytecode)
        m_debugCode = Code::forDebugging(m_program);
    return m_evaluator.interpreter().call(m_debugCode, m_debugCode.entry(role, subject), {&argument, 1});
}

void Runner::start(Memory memory, Host& host, Milliseconds now, Observer* observer) {
    begin(memory, host, now, observer);
    // A machine without states would never count as started.
    if (m_program.isLeaf(0))
        memory[0] = Value::ofIndex(none);
    if (m_scxml)
        m_scxml->start();
    else if (m_observer || !m_quickThink)
        step(Role::Start);
    else
        m_evaluator.interpreter().call(m_code, m_code.entry(Role::Start));
    if (m_observer)
        std::exchange(m_observer, nullptr)->ended();
}

void Runner::thinkForDebugging(Memory memory, Host& host, Milliseconds now, Observer* observer) {
    if (hasEnded(m_program, memory))
        return;
    begin(memory, host, now, observer);
    if (m_scxml)
        m_scxml->think();
    else
        step(Role::Think);
    reportIgnored();
    if (m_observer)
        std::exchange(m_observer, nullptr)->ended();
}

void Runner::reportIgnored() {
    for (const Arrival& arrival : m_arrivals)
        if (!arrival.isUsed && !m_program.events[arrival.event].isKept())
            m_evaluator.interpreter().host->ignored(arrival.event);
    m_arrivals.clear();
}

void Runner::force(Memory memory, Host& host, Milliseconds now, int transition, Observer* observer) {
    begin(memory, host, now, observer);
    if (m_scxml)
        m_scxml->force(transition);
    else
        step(Role::Force, m_program.transitions[transition].source, Value::ofIndex(transition));
    if (std::exchange(m_observer, nullptr) && m_scxml)
        observer->ended();
}

void Runner::setMuted(int rule, bool isMuted) {
    if (isMuted && canMute(m_program, rule))
        m_muted << rule;
    else
        m_muted.remove(rule);
    m_quickThink = m_muted.isEmpty() && !m_scxml ? m_code.entry(Role::Think).first : nullptr;
}

bool Runner::revive(Memory memory, Host& host, Milliseconds now, std::span<const int> states) {
    begin(memory, host, now, nullptr);
    for (const int state : states)
        step(Role::Revive, m_program.states[state].parent, Value::ofIndex(state));
    return std::ranges::all_of(states, [&](int state) { return isActive(m_program, memory, state); });
}

bool Runner::carryOver(Memory memory, Host& host, Milliseconds now, std::span<const int> states) {
    if (!revive(memory, host, now, states))
        return false;
    step(Role::Complete);
    return std::ranges::none_of(activeLeaves(m_program, memory),
                                [&](int leaf) { return m_program.states[leaf].kind == StateKind::Choice; });
}

Value Runner::onMark(Mark mark, int subject, Arguments values) {
    if (mark == Mark::IsMuted)
        return Value::ofTruth(m_muted.contains(subject));
    log(mark, subject, values);
    if (m_observer)
        explain(mark, subject, values);
    return values.empty() ? Value() : values[0];
}

void Runner::log(Mark mark, int subject, Arguments values) {
    Host& host = *m_evaluator.interpreter().host;
    if (mark == Mark::Arrived)
        m_arrivals.push_back({subject});
    else if (mark == Mark::Used && values[0].truth())
        std::ranges::find(m_arrivals, subject, &Arrival::event)->isUsed = true;
    else if (mark == Mark::Repeated)
        host.repeated(subject);
    else if (mark == Mark::Expired)
        host.ignored(subject);
    else if (mark == Mark::Overflowed)
        host.overflowed(subject);
    else if (mark == Mark::Judged)
        host.judged(subject, values[0].truth(), static_cast<Cause>(values[1].number()));
    else if (mark == Mark::TaskBegins)
        host.taskBegins(subject);
    else if (mark == Mark::TaskBegan)
        host.taskBegan(subject);
}

void Runner::explain(Mark mark, int subject, Arguments values) {
    const auto ruleOrNone = [](Value state) { return state.index() == noState ? none : state.index(); };
    switch (mark) {
    case Mark::Examined: {
        const int event = m_program.transitions[subject].event;
        const bool lacksEvent = event != none && std::ranges::count(m_arrivals, event, &Arrival::event) == 0;
        return m_observer->examined(subject, lacksEvent, values[0].truth());
    }
    case Mark::Dropped: return m_observer->dropped(subject);
    case Mark::Muted: return m_observer->bid({.rule = subject, .isMuted = true}, none);
    case Mark::Bid:
        m_evaluator.setCandidate(subject, values[0]);
        m_observer->bid({subject, values[0], values[1].truth() ? std::optional(values[2].number()) : std::nullopt,
                         values[3].truth()},
                        ruleOrNone(values[4]));
        return m_evaluator.setCandidate(none);
    case Mark::Picked: {
        const int rule = values[0].index();
        const Value member = values[m_program.states[rule].memberType == expr::Base::Unit ? 1 : 2];
        m_evaluator.setCandidate(rule, member);
        m_observer->picked(rule, member);
        return m_evaluator.setCandidate(none);
    }
    case Mark::Sensed: return m_observer->sensed();
    case Mark::Judged: return m_observer->judged(subject, values[0].truth(), static_cast<Cause>(values[1].number()));
    case Mark::Considered: return m_observer->considered(subject, values[0].truth(), values[1], values[2].number());
    case Mark::ChoseStep: return m_observer->choseStep(subject);
    case Mark::Queried: return m_observer->queried(subject, values);
    case Mark::Expired:
    case Mark::Overflowed:
    case Mark::TaskBegins:
    case Mark::TaskBegan:
    case Mark::IsKept:
    case Mark::WentOn:
    case Mark::Entered:
    case Mark::Left:
    case Mark::Fired:
    case Mark::Arrived:
    case Mark::Used:
    case Mark::Repeated:
    case Mark::Chosen:
    case Mark::IsMuted:
    case Mark::ChoseRule:
    case Mark::SwitchedTo: return;
    }
}

} // namespace sandtable::engine
