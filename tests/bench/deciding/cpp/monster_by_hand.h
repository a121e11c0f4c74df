#pragma once

#include "deciding/monster.h"

namespace by_hand {

class Monster {
public:
    explicit Monster(::Monster::Host& host) : m_host(&host) {}

    void think(double /*dt*/) {
        switch (m_state) {
        case State::Patrol:
            if (m_host->PlayerIsNear()) {
                m_state = State::Attack;
                m_host->Growl();
            } else {
                m_host->Roam();
            }
            break;
        case State::Attack:
            if (m_host->OwnHealth() < 25)
                m_state = State::Flee;
            else if (m_host->PlayerIsDead())
                m_state = State::Patrol;
            else
                m_host->Strike();
            break;
        case State::Flee:
            if (m_host->PlayerIsNear())
                m_host->RunAway();
            else
                m_state = State::Patrol;
            break;
        }
    }

private:
    enum class State { Patrol, Attack, Flee };

    ::Monster::Host* m_host;
    State m_state = State::Patrol;
};

} // namespace by_hand
