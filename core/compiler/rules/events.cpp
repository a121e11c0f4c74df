// How events arrive under `game` rules, and how those with `keep` wait their turn.

#include "base/lists.h"
#include "compiler/rules/lowering.h"

namespace sandtable::ir {
namespace {

/// The memory of an event with `keep`. See engine::QueueCode.
class Queue {
public:
    Queue(Lowering& lowering, int event)
        : m_lowering(lowering), m_event(event), m_code(lowering.program.events[event]),
          m_waiting(lowering.slot(m_code.queue.waitingSlot)), m_arrived(lowering.slot(m_code.queue.arrivedSlot)),
          m_times(lowering.slot(m_code.queue.timesSlot)),
          m_at(lowering.variable("place in " + m_code.name, Base::Number, 0)) {}

    Block post() const {
        return m_lowering.run(Role::Post, m_event, [&] {
            return when(below(m_arrived, most()), putLatestAt(end()) + increase(m_arrived), overflow());
        });
    }

    /// The machine's own go before those from outside.
    Block send() const {
        if (m_code.queue.ownSlot == none)
            return post();
        return m_lowering.run(Role::Send, m_event, [&] {
            const Expr own = m_lowering.slot(m_code.queue.ownSlot);
            const Block makeRoom = assign(m_at, minus(end(), number(1))) +
                                   loopWhile(below(plus(m_waiting, own), m_at),
                                             copyValues(m_at, minus(m_at, number(1))) + increase(m_at, -1));
            return when(below(m_arrived, most()), increase(m_arrived), overflow()) +
                   when(below(own, most()), makeRoom + putLatestAt(m_at) + increase(own));
        });
    }

    Block receive() const {
        const Expr keep =
            Expressions{m_lowering, {Part::Event, indexNamed(m_lowering.program.machine.events, m_code.name)}}
                .milliseconds(m_code.queue.keep);
        const Expr isStale = below(keep, minus(primitive(Primitive::Now), element(m_times, number(0))));
        const Block join = setElement(m_times, m_waiting, primitive(Primitive::Now)) + increase(m_waiting);
        Block block = loopWhile(both(below(number(0), m_waiting), isStale),
                                m_lowering.mark(Mark::Expired, m_event) + dropOldest()) +
                      loopWhile(below(number(0), m_arrived),
                                when(below(m_waiting, most()), join, overflow()) + increase(m_arrived, -1));
        if (m_code.queue.ownSlot != none)
            block += assign(m_lowering.slot(m_code.queue.ownSlot), number(0));
        const Expr visible = isVisible(m_lowering, m_event);
        return block + assign(visible, below(number(0), m_waiting)) + assign(isUsed(), truth(false)) +
               when(visible,
                    m_lowering.mark(Mark::Arrived, m_event) + forEachValue([&](const Expr& array, int received) {
                        return assign(m_lowering.slot(received), element(array, number(0)));
                    }));
    }

    Block dropOldest() const {
        return m_lowering.run(Role::Dequeue, m_event, [&] {
            const Expr next = plus(m_at, number(1));
            const auto shift = [&](const Expr& count, const Block& move) {
                return move.empty() ? Block()
                                    : assign(m_at, number(0)) + loopWhile(below(m_at, count), move + increase(m_at));
            };
            return increase(m_waiting, -1) + shift(m_waiting, setElement(m_times, m_at, element(m_times, next))) +
                   shift(end(), copyValues(m_at, next));
        });
    }

    Expr isUsed() const { return m_lowering.variable("has used " + m_code.name, Base::Bool, 0); }

private:
    static Expr most() { return number(limits::keptEvents); }
    Expr end() const { return plus(m_waiting, m_arrived); }
    Block overflow() const { return m_lowering.mark(Mark::Overflowed, m_event); }

    /// With the array of each of the event's values, and the slot from which expressions read that.
    Block forEachValue(const std::function<Block(const Expr& array, int received)>& each) const {
        Block block;
        for (int index = 0; index < m_code.values.count; ++index)
            block += each(m_lowering.slot(m_code.queue.valuesSlot + index * engine::QueueCode::length),
                          m_lowering.program.eventValues[m_code.values.first + index].slot);
        return block;
    }

    Block putLatestAt(const Expr& to) const {
        return forEachValue(
            [&](const Expr& array, int received) { return setElement(array, to, m_lowering.slot(received + 1)); });
    }

    Block copyValues(const Expr& to, const Expr& from) const {
        return forEachValue(
            [&](const Expr& array, int /*received*/) { return setElement(array, to, element(array, from)); });
    }

    Lowering& m_lowering;
    int m_event;
    const engine::EventCode& m_code;
    Expr m_waiting;
    Expr m_arrived;
    Expr m_times;
    Expr m_at;
};

Block receiveOnce(Lowering& lowering, int event) {
    const engine::EventCode& code = lowering.program.events[event];
    const Expr pending = lowering.slot(code.pendingSlot);
    Block receive = assign(pending, truth(false)) + lowering.mark(Mark::Arrived, event);
    for (int value = code.values.first; value < code.values.end(); ++value) {
        const int received = lowering.program.eventValues[value].slot;
        receive += assign(lowering.slot(received), lowering.slot(received + 1));
    }
    return assign(isVisible(lowering, event), pending) + when(isVisible(lowering, event), std::move(receive));
}

} // namespace

/// Without `keep`, an event that is already waiting counts once. A value that is left out keeps its last one.
Block send(Lowering& lowering, int event, ThinVector<Expr> values) {
    if (lowering.program.machine.rules == RuleSet::Scxml)
        return evaluate(Expressions{lowering, {}}.ask(Service::Raise, event, Base::Nothing, std::move(values)));
    const engine::EventCode& code = lowering.program.events[event];
    Block block;
    for (int index = 0; index < countOf(values); ++index)
        block += assign(lowering.slot(lowering.program.eventValues[code.values.first + index].slot + 1),
                        std::move(values[index]));
    if (code.isKept())
        return std::move(block) + Queue(lowering, event).send();
    const Expr pending = lowering.slot(code.pendingSlot);
    return std::move(block) + when(pending, lowering.mark(Mark::Repeated, event)) + assign(pending, truth(true));
}

Expr isVisible(Lowering& lowering, int event) {
    return lowering.variable("has " + lowering.program.events[event].name, Base::Bool, 0);
}

Block receiveEvents(Lowering& lowering) {
    Block block;
    for (int event = 0; event < countOf(lowering.program.events); ++event)
        block +=
            lowering.program.events[event].isKept() ? Queue(lowering, event).receive() : receiveOnce(lowering, event);
    return block;
}

Block useEvent(Lowering& lowering, int transition) {
    const int event = lowering.transition(transition).event;
    return event != none && lowering.program.events[event].isKept()
               ? assign(Queue(lowering, event).isUsed(), truth(true))
               : Block();
}

Block dropUsedEvents(Lowering& lowering) {
    Block block;
    for (int event = 0; event < countOf(lowering.program.events); ++event)
        if (lowering.program.events[event].isKept()) {
            const Queue queue(lowering, event);
            block += when(queue.isUsed(), queue.dropOldest());
        }
    return block;
}

void definePosting(Lowering& lowering) {
    for (int event = 0; event < countOf(lowering.program.events); ++event)
        if (lowering.program.events[event].isKept())
            Queue(lowering, event).post();
}

} // namespace sandtable::ir
