#pragma once

#include "deciding/guard.h"

#include <optional>
#include <string>
#include <utility>

namespace by_hand {

class Guard {
public:
    using Position = ::Guard::Position;
    using Unit = ::Guard::Unit;

    explicit Guard(::Guard::Host& host) : m_host(&host) {}

    void sendAlarm(Position where) { m_alarm = where; }
    void sendNoise(Position where) { m_noise = where; }

    void think(double dt) {
        m_now += dt;
        const std::optional<Position> alarm = std::exchange(m_alarm, std::nullopt);
        const std::optional<Position> noise = std::exchange(m_noise, std::nullopt);
        const Unit intruder = m_host->intruder();
        const bool isSeen = m_host->isAlive(intruder);
        if (isSeen != m_wasSeen) {
            m_wasSeen = isSeen;
            m_changedAt = m_now;
        }

        if (m_state == State::Chase) {
            if (isSeen)
                m_lead = m_host->positionOf(intruder);
            if (!isSeen && m_now - m_changedAt >= 2)
                investigate(m_lead);
            else
                m_host->attack(intruder);
        } else if (isSeen && m_now - m_changedAt >= 1) {
            m_state = State::Chase;
            m_host->message("Halt!");
            m_host->tell(m_host->allies(30), "alarm", m_host->positionOf(intruder));
        } else if (m_state == State::Investigate) {
            if (!m_host->hasOrder()) {
                m_state = State::Search;
                m_searchEnds = m_now + 4;
            }
        } else if (alarm) {
            investigate(*alarm);
        } else if (m_state == State::Search) {
            search();
        } else if (noise) {
            m_host->message("What was that?");
            investigate(*noise);
        } else {
            m_host->patrol(m_beat);
        }
    }

private:
    enum class State { Patrol, Investigate, Search, Chase };

    void investigate(Position lead) {
        m_state = State::Investigate;
        m_lead = lead;
        m_host->moveTo(lead);
    }

    void search() {
        if (m_now >= m_searchEnds) {
            m_state = State::Patrol;
        } else if (m_now >= m_nextTurn) {
            m_nextTurn = m_now + 1.2;
            m_host->face(m_host->leftOf(m_host->facing()));
        }
    }

    ::Guard::Host* m_host;
    std::string m_beat = "Yard";
    State m_state = State::Patrol;
    bool m_wasSeen = false;
    double m_now = 0;
    double m_changedAt = 0; ///< When the intruder last came into sight or went out of it.
    double m_searchEnds = 0;
    double m_nextTurn = 0;
    Position m_lead;
    std::optional<Position> m_alarm;
    std::optional<Position> m_noise;
};

} // namespace by_hand
