#include "sim/adoption.h"

#include "base/lists.h"
#include "engine/event_queue.h"

namespace sandtable::sim {
namespace {

using engine::Program;
using engine::setBit;
using engine::testBit;

/// Moves one agent's memory from the layout of one program to that of its edited successor.
class Translation {
public:
    Translation(const Program& from, engine::ConstMemory old, const Program& to, engine::Memory fresh)
        : m_from(from), m_old(old), m_to(to), m_new(fresh) {}

    void data() {
        matching(m_from.variables, m_to.variables,
                 [&](int from, int to) { copySlot(m_from.variables[from].slot, m_to.variables[to].slot); });
        matching(m_from.inputs, m_to.inputs, [&](int from, int to) {
            if (m_from.inputs[from].initial == m_to.inputs[to].initial)
                copySlot(m_from.memorySize + from, m_to.memorySize + to);
        });
        matching(m_from.eventValues, m_to.eventValues, [&](int from, int to) {
            for (const int half : {0, 1})
                copySlot(m_from.eventValues[from].slot + half, m_to.eventValues[to].slot + half);
        });
        for (int event = 0; event < countOf(m_from.events); ++event)
            if (const int now = m_to.eventWithText(m_from.events[event].text); now != none)
                setBit(m_new, m_to.firstEventBit + now, testBit(m_old, m_from.firstEventBit + event));
        if (m_from.queueSlot != none && m_to.queueSlot != none)
            engine::EventQueue(m_to, m_new).adopt(m_from, m_old);
    }

    /// False if the active states have no counterpart.
    bool states(Milliseconds now) {
        const std::optional<std::vector<bool>> active = configuration(0, 0, 0);
        if (!active)
            return false;
        for (int state = 0; state < countOf(m_to.states); ++state) {
            const engine::StateCode& code = m_to.states[state];
            const int old = counterpart(m_from, code.id);
            setBit(m_new, state, (*active)[state]);
            if ((*active)[state] && code.kind == StateKind::Final && code.parent == 0)
                setBit(m_new, m_to.finishedBit, true);
            if (old != none)
                copySlot(m_from.states[old].enteredSlot, code.enteredSlot);
            if ((*active)[state] && code.enteredSlot != none &&
                (!wasActive(old) || m_new[code.enteredSlot].time() == never))
                m_new[code.enteredSlot] = Value::ofIndex(now);
            if (old != none && code.memoryBit != none && m_from.states[old].memoryBit != none)
                history(m_from.states[old], code);
        }
        return true;
    }

    /// Calls `arm(transition, since)` for each running `after` that is new or has changed.
    template <class Arm>
    void timers(Milliseconds now, const Arm& arm) {
        for (const engine::TransitionCode& transition : m_to.transitions) {
            const int index = indexWithId(m_from.transitions, transition.id);
            const engine::TransitionCode old = index < 0 ? engine::TransitionCode() : m_from.transitions[index];
            const int source = counterpart(m_from, m_to.states[transition.source].id);
            const bool stays = wasActive(source) && old.source == source;
            copySlot(old.firedSlot, transition.firedSlot);
            if (stays)
                copySlot(old.heldSlot, transition.heldSlot);
            if (transition.dueSlot == none || !testBit(m_new, transition.source))
                continue;
            if (stays && m_from.machine.transitions[old.id].after == m_to.machine.transitions[old.id].after)
                copySlot(old.dueSlot, transition.dueSlot);
            else if (wasActive(source) && m_from.states[source].enteredSlot != none)
                arm(transition, m_old[m_from.states[source].enteredSlot].time());
            else
                arm(transition, now);
        }
    }

private:
    static int counterpart(const Program& program, StateId id) {
        return id < countOf(program.stateOfId) ? program.stateOfId[id] : none;
    }

    bool wasActive(int old) const { return old != none && testBit(m_old, old); }

    void copySlot(int from, int to) {
        if (from != none && to != none)
            m_new[to] = m_old[from];
    }

    template <class Copy>
    static void matching(const std::vector<engine::Datum>& from, const std::vector<engine::Datum>& to,
                         const Copy& copy) {
        for (int index = 0; index < countOf(to); ++index)
            if (const int old = indexNamed(from, to[index].name);
                old >= 0 && from[old].type.base == to[index].type.base)
                copy(old, index);
    }

    /// The new states inside `newTop` that stand for the old ones inside `oldTop` whose bits begin at `firstBit`:
    /// the same innermost states, whatever holds them now, and the default inside of what has gained one.
    std::optional<std::vector<bool>> configuration(int oldTop, int firstBit, int newTop) const {
        std::vector<bool> active(m_to.states.size());
        for (int old = oldTop + 1; old < m_from.states[oldTop].end; ++old) {
            if (!m_from.isLeaf(old) || !testBit(m_old, firstBit + old - oldTop))
                continue;
            int state = counterpart(m_to, m_from.states[old].id);
            if (state == none || !m_to.isInside(state, newTop))
                return std::nullopt;
            for (; state != m_to.states[newTop].parent; state = m_to.states[state].parent)
                active[state] = true;
        }
        for (int state = newTop; state < m_to.states[newTop].end; ++state)
            if (active[state] && !complete(state, active))
                return std::nullopt;
        return active[newTop] ? std::optional(active) : std::nullopt;
    }

    bool complete(int state, std::vector<bool>& active) const {
        const engine::StateCode& code = m_to.states[state];
        int count = 0;
        int last = none;
        m_to.forEachChild(state, [&](int child) {
            active[child] = active[child] || code.kind == StateKind::Parallel;
            count += active[child] ? 1 : 0;
            last = child;
        });
        if (count == 0 && last != none)
            active[code.kind == StateKind::Priority ? last : code.initial] = true;
        return code.kind == StateKind::Parallel ||
               (count <= 1 && code.kind != StateKind::Choice && !isHistory(code.kind));
    }

    void history(const engine::StateCode& old, const engine::StateCode& code) {
        if (const std::optional<std::vector<bool>> kept = configuration(old.parent, old.memoryBit, code.parent))
            for (int state = code.parent; state < m_to.states[code.parent].end; ++state)
                setBit(m_new, code.memoryBit + state - code.parent, (*kept)[state]);
    }

    const Program& m_from;
    engine::ConstMemory m_old;
    const Program& m_to;
    engine::Memory m_new;
};

void carryAgent(const Board& before, Board& after, Minds& minds, int index) {
    const Agent& old = before.world.agents[index];
    Agent& agent = after.world.agents[index];
    if (old.machine == none || agent.machine == none)
        return;
    const Program& from = *before.stage.programs[old.machine];
    const Program& to = *after.stage.programs[agent.machine];
    const engine::ConstMemory memory = std::span(before.world.memory).subspan(old.memory);
    agent.stopped = old.stopped;
    if (from.machine.id != to.machine.id) {
        after.record(Happening::Kind::Restarted, index);
        return;
    }
    // The clock runs on, and the next think is the first at the new interval that is not in the past.
    const Milliseconds now = after.clock() - old.startedAt;
    agent.startedAt = old.startedAt;
    agent.thinks = from.machine.interval == to.machine.interval
                       ? old.thinks
                       : static_cast<std::int64_t>(std::ceil(toSeconds(now) / to.machine.interval));
    Translation translation(from, memory, to, std::span(after.world.memory).subspan(agent.memory));
    translation.data();
    if (!engine::hasStarted(memory))
        return;
    if (translation.states(now))
        translation.timers(now,
                           [&](const auto& transition, Milliseconds since) { minds.arm(index, transition, since); });
    else
        after.record(Happening::Kind::Restarted, index);
}

} // namespace

void carryOver(const Board& before, Board& after, Minds& minds) {
    const Stage& stage = after.stage;
    World& world = after.world;
    resetShared(stage, world);
    for (int slot = 0; slot < stage.sharedCount(); ++slot) {
        const qsizetype old = before.stage.sharedKeys.indexOf(stage.sharedKeys[slot]);
        for (qsizetype team = 0; team < stage.teamCount() && old >= 0; ++team)
            world.shared[team * stage.sharedCount() + slot] =
                before.world.shared[team * before.stage.sharedCount() + old];
    }
    world.memory.clear();
    for (int index = 0; index < countOf(world.agents); ++index) {
        Agent& agent = world.agents[index];
        agent.machine = stage.machineNamed(agent.piece == none ? stage.kinds[world.units[agent.unit].kind].machine
                                                               : stage.piece(agent.piece).machine);
        furnishAgent(stage, world, agent);
        carryAgent(before, after, minds, index);
    }
}

} // namespace sandtable::sim
