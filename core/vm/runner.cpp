#include "vm/runner.h"

#include "base/lists.h"
#include "vm/scxml_rules.h"

namespace sandtable::engine {

bool canMute(const Program& program, int state) {
    if (state <= 0 || state >= countOf(program.states) || !program.states[state].isRule)
        return false;
    int last = none;
    program.forEachChild(program.states[state].parent, [&](int rule) { last = rule; });
    return state != last;
}

Runner::Runner(const Program& program)
    : m_program(program), m_shortcuts(program), m_evaluator(program), m_enteredIn(program.states.size()),
      m_events(program.events.size()), m_muted(program.states.size()) {
    m_chosen.reserve(program.transitions.size() + program.states.size());
    if (program.machine.rules == RuleSet::Scxml)
        m_scxml = std::make_unique<ScxmlRules>(*this);
}

Runner::~Runner() = default;

void Runner::start(Memory memory, Host& host, Milliseconds now) {
    bind(memory, host, now, host.observer());
    if (m_scxml) {
        m_scxml->start();
        return;
    }
    begin(0);
    settleChoices();
    if (m_observer)
        m_observer->ended();
}

void Runner::force(Memory memory, Host& host, Milliseconds now, int transition) {
    bind(memory, host, now, host.observer());
    if (m_scxml) {
        m_scxml->force(transition);
        return;
    }
    take(transition);
    settleChoices();
}

void Runner::think(Memory memory, Host& host, Milliseconds now) {
    thinkInline(memory, host, now);
}

void Runner::thinkInFull(Memory memory, Host& host, Milliseconds now, Observer* observer) {
    bind(memory, host, now, observer);
    sense();
    if (m_scxml) {
        m_scxml->think();
        return;
    }
    m_chosen.clear();
    decide(0);
    for (const Chosen& chosen : m_chosen)
        fire(chosen);
    if (!testBit(memory, m_program.finishedBit))
        act();
    for (int event = 0; event < countOf(m_events); ++event)
        if (m_events[event] == Visibility::Visible)
            host.ignored(event);
    if (m_observer)
        m_observer->ended();
}

void Runner::perform(Shortcuts::Effect effect, Memory memory, Host& host, Milliseconds now) {
    attach(memory, host, now);
    if (effect.kind == Shortcuts::Effect::Kind::Action) {
        m_evaluator.setActionArguments({});
        run(m_program.actions[effect.index].preview);
    } else if (effect.kind == Shortcuts::Effect::Kind::Statement) {
        run({effect.index, 1});
    } else {
        take(effect.index);
        settleChoices();
        if (!testBit(memory, m_program.finishedBit))
            act();
    }
}

void Runner::attach(Memory memory, Host& host, Milliseconds now) {
    m_memory = memory;
    m_host = &host;
    m_now = now;
    ++m_think;
    m_observer = nullptr;
}

void Runner::bind(Memory memory, Host& host, Milliseconds now, Observer* observer) {
    attach(memory, host, now);
    m_evaluator.bind(memory, host, now);
    m_observer = observer;
    if (m_observer)
        m_observer->began(memory, m_evaluator, now);
}

int Runner::activeChild(int state) const {
    const int end = m_program.states[state].end;
    const int child = nextBit(m_memory, state + 1, end);
    return child < end ? child : none;
}

bool Runner::isDone(int state) const {
    if (m_program.states[state].kind != StateKind::Parallel) {
        const int child = activeChild(state);
        return child != none && m_program.states[child].kind == StateKind::Final;
    }
    bool done = !m_program.isLeaf(state);
    m_program.forEachChild(state, [&](int region) { done = done && isDone(region); });
    return done;
}

bool Runner::hasElapsed(int sinceSlot, int duration) {
    return m_now - m_memory[sinceSlot].time() >= toMilliseconds(m_evaluator.number(duration));
}

// 1. Sense

void Runner::sense() {
    for (int event = 0; event < countOf(m_events); ++event) {
        const int bit = m_program.firstEventBit + event;
        m_events[event] = testBit(m_memory, bit) ? Visibility::Visible : Visibility::Absent;
        setBit(m_memory, bit, false);
    }
    for (const Datum& value : m_program.eventValues)
        m_memory[value.slot] = m_memory[value.slot + 1];

    const int end = countOf(m_program.states);
    for (int state = 0; state < end; state = nextBit(m_memory, state + 1, end)) {
        if (!m_program.states[state].hasTimers)
            continue;
        for (const TransitionCode& transition : m_program.transitionsOf(state)) {
            if (transition.heldSlot == none)
                continue;
            Value& since = m_memory[transition.heldSlot];
            if (!m_evaluator.holds(transition.when))
                since = Value::ofIndex(never);
            else if (since.time() == never)
                since = Value::ofIndex(m_now);
        }
    }
}

// 2. Decide

void Runner::decide(int state) {
    const StateCode& code = m_program.states[state];
    for (int index = code.transitions.first; index < code.transitions.end(); ++index) {
        const TransitionCode& transition = m_program.transitions[index];
        const bool enabled = isEnabled(transition);
        if (m_observer)
            m_observer->examined(index, transition.event != none && m_events[transition.event] == Visibility::Absent,
                                 enabled);
        if (!enabled)
            continue;
        if (transition.event != none)
            m_events[transition.event] = Visibility::Used;
        if (transition.holdsWhile != none && isActive(transition.holdsWhile))
            break;
        m_chosen.push_back({.transition = index});
        if (transition.target != none)
            return;
    }
    if (code.kind == StateKind::Parallel) {
        m_program.forEachChild(state, [this](int region) { decide(region); });
    } else if (code.kind == StateKind::Priority) {
        const Contest contest = standing(state);
        const Pick winner = pick(state, contest);
        if (winner == contest.current)
            decide(winner.rule);
        else
            m_chosen.push_back({.pick = winner});
    } else if (const int child = activeChild(state); child != none) {
        decide(child);
    }
}

bool Runner::isEnabled(const TransitionCode& transition) {
    if (transition.event != none && m_events[transition.event] == Visibility::Absent)
        return false;
    const bool conditionHolds = transition.heldSlot == none ? m_evaluator.holds(transition.when)
                                                            : m_memory[transition.heldSlot].time() != never &&
                                                                  hasElapsed(transition.heldSlot, transition.heldFor);
    return conditionHolds && (transition.dueSlot == none || m_now >= m_memory[transition.dueSlot].time()) &&
           (transition.firedSlot == none || hasElapsed(transition.firedSlot, transition.cooldown));
}

/// A contest in which the active rule is the current one, unless it is spent.
Runner::Contest Runner::standing(int priority) {
    const int rule = activeChild(priority);
    if (isDone(rule))
        return {};
    const StateCode& code = m_program.states[rule];
    const bool busy = code.busy != none && !m_muted[rule] && m_evaluator.holds(code.busy);
    if (code.repeat && !busy)
        return {};
    return {{rule, code.each == none ? Value() : m_memory[code.memberSlot]}, busy};
}

Runner::Pick Runner::pick(int priority, Contest contest) {
    m_program.forEachChild(priority, [&](int rule) {
        const StateCode& code = m_program.states[rule];
        if (m_muted[rule]) {
            if (m_observer)
                m_observer->bid({.rule = rule, .isMuted = true}, none);
            return;
        }
        if (code.each == none) {
            compete({rule}, contest);
            return;
        }
        // A busy rule keeps its member, even one that has left the group.
        const bool keepsMember = contest.busy && contest.current.rule == rule;
        if (keepsMember)
            compete(contest.current, contest);
        if (contest.busy && !code.urgent) {
            if (m_observer && !keepsMember)
                m_observer->bid({rule}, contest.current.rule);
            return;
        }
        const Value group = m_evaluator.value(code.each);
        for (int index = 0;; ++index) {
            const Pick candidate{rule, m_host->member(group, index)};
            if (m_observer && candidate.member == Value() && index == 0 && !keepsMember)
                m_observer->bid({rule}, none);
            if (candidate.member == Value())
                return;
            if (!keepsMember || candidate != contest.current)
                compete(candidate, contest);
        }
    });
    if (m_observer) {
        m_evaluator.setCandidate(contest.winner.rule, contest.winner.member);
        m_observer->picked(contest.winner.rule, contest.winner.member);
        m_evaluator.setCandidate(none);
    }
    return contest.winner;
}

void Runner::compete(Pick candidate, Contest& contest) {
    const StateCode& code = m_program.states[candidate.rule];
    const bool isCurrent = candidate == contest.current;
    m_evaluator.setCandidate(candidate.rule, candidate.member);
    const bool competes = isCurrent ? contest.busy || m_evaluator.holds(code.when)
                                    : (!contest.busy || code.urgent) && m_evaluator.holds(code.when) &&
                                          (code.cooldown == none || hasElapsed(code.enteredSlot, code.cooldown));
    std::optional<double> score;
    if (competes) {
        score = m_evaluator.number(code.score);
        if (isCurrent)
            score = m_evaluator.answered(*score + m_evaluator.number(m_program.states[code.parent].margin));
        if (contest.winner.rule == none || *score > contest.best) {
            contest.winner = candidate;
            contest.best = *score;
        }
    }
    if (m_observer)
        m_observer->bid({candidate.rule, candidate.member, score, isCurrent},
                        contest.busy ? contest.current.rule : none);
    m_evaluator.setCandidate(none);
}

// 3. Fire

void Runner::fire(const Chosen& chosen) {
    const int source = chosen.pick.rule == none ? m_program.transitions[chosen.transition].source
                                                : m_program.states[chosen.pick.rule].parent;
    // It was active when chosen, so if this think has entered it, this think has also left it.
    if (!isActive(source) || m_enteredIn[source] == m_think) {
        if (m_observer && chosen.transition != none)
            m_observer->dropped(chosen.transition);
        return;
    }
    if (chosen.pick.rule == none) {
        take(chosen.transition);
    } else {
        leaveInside(source);
        beginRule(chosen.pick);
    }
    settleChoices();
}

void Runner::take(int transition) {
    const TransitionCode& code = m_program.transitions[transition];
    m_host->fired(transition);
    if (code.firedSlot != none)
        m_memory[code.firedSlot] = Value::ofIndex(m_now);
    if (code.target != none)
        leaveInside(code.domain);
    run(code.actions);
    if (code.target != none)
        walkEntry(m_program, code.domain, code.target, *this);
}

void Runner::settleChoices() {
    while (m_activeChoices > 0) {
        int choice = 0;
        while (m_program.states[choice].kind != StateKind::Choice)
            choice = nextBit(m_memory, choice + 1, countOf(m_program.states));
        int transition = m_program.states[choice].transitions.first;
        for (;; ++transition) {
            const bool holds = m_evaluator.holds(m_program.transitions[transition].when);
            if (m_observer)
                m_observer->examined(transition, false, holds);
            if (holds)
                break;
        }
        take(transition);
    }
}

void Runner::leaveInside(int state) {
    if (m_program.states[state].kind == StateKind::Parallel) {
        for (int last = m_program.states[state].end - 1; last > state; --last) {
            last = m_program.childToward(state, last);
            if (isActive(last))
                leave(last);
        }
    } else if (const int child = activeChild(state); child != none) {
        leave(child);
    }
}

void Runner::leave(int state) {
    const StateCode& code = m_program.states[state];
    if (code.hasHistory)
        remember(state);
    leaveInside(state);
    run(code.exit);
    setBit(m_memory, state, false);
    if (code.kind == StateKind::Choice)
        --m_activeChoices;
    m_host->left(state);
}

/// Copies the active bits from `state` on into each of its histories. The first says that there is a memory.
void Runner::remember(int state) {
    const int end = m_program.states[state].end;
    bool throughChoice = false;
    for (int inner = state; inner < end; inner = nextBit(m_memory, inner + 1, end))
        throughChoice |= m_program.states[inner].kind == StateKind::Choice;
    for (int child = state + 1; child < end; child = m_program.states[child].end) {
        const int memoryBit = m_program.states[child].memoryBit;
        for (int inner = state; inner < end && memoryBit != none; ++inner)
            setBit(m_memory, memoryBit + inner - state, !throughChoice && isActive(inner));
    }
}

void Runner::enter(int state) {
    const StateCode& code = m_program.states[state];
    setBit(m_memory, state, true);
    m_enteredIn[state] = m_think;
    if (code.enteredSlot != none)
        m_memory[code.enteredSlot] = Value::ofIndex(m_now);
    m_host->entered(state);
    run(code.enter);
    if (code.hasTimers) {
        for (const TransitionCode& transition : m_program.transitionsOf(state)) {
            if (transition.heldSlot != none)
                m_memory[transition.heldSlot] = Value::ofIndex(never);
            if (transition.dueSlot != none)
                m_memory[transition.dueSlot] =
                    Value::ofIndex(m_now + toMilliseconds(m_evaluator.number(transition.after)));
        }
    }
    if (code.kind == StateKind::Choice)
        ++m_activeChoices;
    else if (code.kind == StateKind::Final)
        reportDone(state);
}

void Runner::begin(int state) {
    enter(state);
    fill(state);
}

void Runner::fill(int state) {
    const StateCode& code = m_program.states[state];
    if (code.kind == StateKind::Parallel)
        m_program.forEachChild(state, [this](int region) { begin(region); });
    else if (code.kind == StateKind::Priority)
        beginRule(pick(state, {}));
    else if (code.starts.count > 0)
        walkEntry(m_program, state, m_program.listIn(code.starts), *this);
    else if (code.initial != none)
        begin(code.initial);
}

void Runner::beginRule(Pick pick) {
    if (const int slot = m_program.states[pick.rule].memberSlot; slot != none)
        m_memory[slot] = pick.member;
    begin(pick.rule);
}

void Runner::restore(int history) {
    const StateCode& code = m_program.states[history];
    if (testBit(m_memory, code.memoryBit))
        resume(code.parent, history);
    else if (code.starts.count > 0)
        walkEntry(m_program, code.parent, m_program.listIn(code.starts), *this);
    else if (code.initial != none)
        walkEntry(m_program, code.parent, code.initial, *this);
    else
        fill(code.parent);
}

void Runner::resume(int state, int history) {
    const StateCode& memory = m_program.states[history];
    const bool remembersInside = state == memory.parent || memory.kind == StateKind::DeepHistory;
    if (!remembersInside || m_program.states[state].kind == StateKind::Priority) {
        fill(state);
        return;
    }
    m_program.forEachChild(state, [&](int child) {
        if (testBit(m_memory, memory.memoryBit + child - memory.parent)) {
            enter(child);
            resume(child, history);
        }
    });
}

void Runner::reportDone(int final) {
    int done = m_program.states[final].parent;
    if (done == 0)
        setBit(m_memory, m_program.finishedBit, true);
    while (done != 0) {
        if (m_program.states[done].doneEvent != none)
            send(m_program.states[done].doneEvent);
        done = m_program.states[done].parent;
        if (m_program.states[done].kind != StateKind::Parallel || !isDone(done))
            return;
    }
}

// 4. Act

void Runner::act() {
    const int end = countOf(m_program.states);
    for (int state = nextBit(m_memory, 1, end); state < end; state = nextBit(m_memory, state + 1, end))
        if (m_enteredIn[state] != m_think || m_program.states[state].isRule)
            run(m_program.states[state].act);
}

void Runner::run(Range statements) {
    for (const Instruction& statement : m_program.codeIn(statements)) {
        if (statement.op == Op::Assign)
            m_memory[m_program.variables[statement.index].slot] = m_evaluator.value(statement.operands.first);
        else if (statement.op == Op::AssignShared)
            m_host->share(statement.index, m_evaluator.value(statement.operands.first));
        else if (statement.op == Op::Delay || statement.op == Op::Cancel)
            m_scxml->schedule(statement);
        else
            call(statement);
    }
}

void Runner::call(const Instruction& statement) {
    Evaluator::Buffer buffer;
    const Arguments arguments = m_evaluator.arguments(statement, buffer);
    if (statement.op == Op::Order) {
        m_host->order(statement, arguments);
    } else if (statement.op == Op::Language) {
        send(statement.index, arguments);
    } else if (m_host->act(statement.index, arguments)) {
        m_evaluator.setActionArguments(arguments);
        run(m_program.actions[statement.index].preview);
    }
}

void Runner::send(int event, Arguments values) {
    if (m_scxml)
        m_scxml->raise(event, values);
    else if (!post(m_program, m_memory, event, values))
        m_host->repeated(event);
}

} // namespace sandtable::engine
