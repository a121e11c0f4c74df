// How events arrive, wait and leave.

#include "oracle/interpreter.h"

#include "base/lists.h"

namespace sandtable::oracle {

bool Interpreter::isKept(const QString& event) const {
    const Event* declared = findNamed(m_machine.events, event);
    return declared && !declared->keep.isEmpty();
}

bool Interpreter::send(const QString& event, const Values& values) {
    const bool isNew = isKept(event) || (m_ownSends[event].isEmpty() && m_arrivals[event].isEmpty());
    m_arrivals[event] << values;
    return isNew;
}

void Interpreter::sendToItself(const QString& event, const Values& values) {
    if (isKept(event))
        m_ownSends[event] << values;
    else if (!send(event, values))
        m_game.log << "repeat " + event;
}

void Interpreter::makeVisible(const QString& event, const Values& values) {
    m_think.visible << event;
    for (int index = 0; index < values.size(); ++index)
        m_values[event + '.' + findNamed(m_machine.events, event)->parameters[index].name] = values[index];
}

void Interpreter::senseEvents() {
    for (int index = 0; index < m_machine.events.size(); ++index)
        if (isKept(m_machine.events[index].name))
            senseQueue(index);
    for (const QString& event : m_arrivals.keys())
        for (const Values& values : m_arrivals.take(event))
            makeVisible(event, values);
}

void Interpreter::senseQueue(int index) {
    const QString& event = m_machine.events[index].name;
    std::deque<Waiting>& queue = m_queues[event];
    const Milliseconds keep = queue.empty() ? 0 : toMilliseconds(number(Part::Event, index, Field::Keep));
    for (; !queue.empty() && m_now - queue.front().joinedAt > keep; queue.pop_front()) {
        m_game.note("arrival expired");
        m_game.log << "ignore " + event;
    }
    m_game.note("own sends before arrivals", !m_ownSends[event].isEmpty() && !m_arrivals[event].isEmpty());
    for (const Values& values : m_ownSends.take(event) + m_arrivals.take(event)) {
        if (queue.size() < 16)
            queue.push_back({m_now, values});
        else
            m_game.log << "overflow " + event;
    }
    if (!queue.empty())
        makeVisible(event, queue.front().values);
}

void Interpreter::retireEvents() {
    for (const QString& event : m_think.visible) {
        if (!isKept(event) && !m_think.enabling.contains(event))
            m_game.log << "ignore " + event;
        if (isKept(event) && m_think.firedOrHeld.contains(event)) {
            m_game.note("arrival used late", m_queues[event].front().joinedAt < m_now);
            m_queues[event].pop_front();
        }
        m_game.note("arrival kept by a dropped transition",
                    isKept(event) && m_think.enabling.contains(event) && !m_think.firedOrHeld.contains(event));
    }
}

} // namespace sandtable::oracle
