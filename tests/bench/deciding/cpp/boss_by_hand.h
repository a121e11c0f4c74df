#pragma once

#include "deciding/boss.h"

namespace by_hand {

class Boss {
public:
    explicit Boss(::Boss::Host& host) : m_host(&host) { strike(host.foe()); }

    void think(double dt) {
        if (m_phase == Phase::Over)
            return;
        m_now += dt;
        const Unit foe = m_host->foe();
        if (!m_host->isAlive(m_host->me()) || !m_host->isAlive(foe)) {
            m_phase = Phase::Over;
            return;
        }
        // A new phase counts from the next think.
        const Phase next = nextPhase();
        strike(foe);
        move(foe);
        m_phase = next;
    }

private:
    using Unit = ::Boss::Unit;
    enum class Phase { Proud, Angry, Desperate, Over };

    Phase nextPhase() {
        if (m_phase == Phase::Proud && m_host->healthPercent() < 66) {
            m_host->message("You will pay for that!");
            return Phase::Angry;
        }
        if (m_phase == Phase::Angry && m_host->healthPercent() < 33) {
            m_host->message("No!");
            return Phase::Desperate;
        }
        return m_phase;
    }

    void strike(Unit foe) {
        if (m_phase == Phase::Desperate && m_now >= m_nextQuake) {
            m_nextQuake = m_now + 6;
            m_host->message("Quake!");
            m_host->Smash(2);
        } else if (m_phase != Phase::Proud && m_now >= m_nextFireball) {
            m_nextFireball = m_now + 4;
            m_host->Smash(1.2);
        } else if (m_now >= m_nextSwipe && m_host->distanceTo(foe) < 2.5) {
            m_nextSwipe = m_now + 2;
            m_host->Smash(0.6);
        }
    }

    void move(Unit foe) {
        if (m_phase == Phase::Desperate && m_now >= m_nextTurn) {
            m_isBackingOff = !m_isBackingOff;
            m_nextTurn = m_now + (m_isBackingOff ? 1.5 : 4);
        } else if (m_isBackingOff) {
            m_host->fleeFrom(foe);
        } else {
            m_host->attack(foe);
        }
    }

    ::Boss::Host* m_host;
    Phase m_phase = Phase::Proud;
    bool m_isBackingOff = false;
    double m_now = 0;
    double m_nextTurn = 4;
    double m_nextQuake = 0;
    double m_nextFireball = 0;
    double m_nextSwipe = 0;
};

} // namespace by_hand
