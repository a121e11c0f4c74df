#pragma once

#include "deciding/hero.h"

#include <string>

namespace by_hand {

class Hero {
public:
    explicit Hero(::Hero::Host& host) : m_host(&host) { begin(choose(host.healthPercent(), false)); }

    void think(double /*dt*/) {
        const double health = m_host->healthPercent();
        if (m_host->canLearn())
            m_host->learn();
        if (health < 40 && m_host->hasItem("health"))
            m_host->useItem("health");
        if (m_host->manaPercent() < 25 && m_host->hasItem("mana"))
            m_host->useItem("mana");

        const bool isErrand = m_plan.rule == Rule::PickUp || m_plan.rule == Rule::Hunt;
        const bool isBusy = isErrand ? m_host->hasOrder() : m_plan.rule == Rule::Recover && health < 60;
        const Plan plan = choose(health, isBusy);
        if (!isBusy || plan.rule != m_plan.rule)
            begin(plan);
        act();
    }

private:
    using Unit = ::Hero::Unit;
    enum class Rule { Escape, FinishOff, Rescue, Recover, Duel, PickUp, Hunt, Roam };

    struct Plan {
        Rule rule = Rule::Roam;
        double score = 0;
        Unit prey;
    };

    /// The rules with fixed scores, best first.
    Plan ownBusiness(double health) {
        const Unit prey = m_host->prey();
        const bool hasPrey = m_host->isAlive(prey);
        if (hasPrey && m_host->healthPercent(prey) < 30)
            return {Rule::FinishOff, 50, prey};
        if (health < 45)
            return {Rule::Recover, 40};
        if (hasPrey && health > 60 && m_host->health(prey) < m_host->health())
            return {Rule::Duel, 30, prey};
        if (m_host->hasRoom() && m_host->distanceTo(m_host->nearestItem()) < 6)
            return {Rule::PickUp, 25};
        if (m_host->count(m_host->creeps(6)) > 0)
            return {Rule::Hunt, 20};
        return {};
    }

    Plan choose(double health, bool isBusy) {
        Plan plan = isBusy ? m_plan : ownBusiness(health);
        const double call = m_host->signalStrength("help");
        if (call > 0 && (plan.rule == Rule::FinishOff ? call > plan.score : call >= plan.score))
            plan = {Rule::Rescue, call};
        const double danger = m_host->danger();
        if (danger > 0 && danger >= plan.score)
            plan = {Rule::Escape, danger};
        return plan;
    }

    void begin(const Plan& plan) {
        m_plan = plan;
        if (plan.rule == Rule::PickUp)
            m_host->pickUp(m_host->nearestItem());
        else if (plan.rule == Rule::Hunt)
            m_host->Fight(m_host->nearest(m_host->creeps()));
    }

    void act() {
        switch (m_plan.rule) {
        case Rule::Escape:
            m_host->signal("help", m_plan.score);
            m_host->moveTo(m_host->home());
            break;
        case Rule::FinishOff:
            m_host->signal("help", 50);
            m_host->Fight(m_plan.prey);
            break;
        case Rule::Rescue: {
            const Unit ally = m_host->signalSender("help");
            m_host->moveTo(ally);
            m_host->Fight(m_host->nearestTo(m_host->hostiles(), ally));
            m_host->cast(m_host->readySkill("heal"), ally);
            break;
        }
        case Rule::Recover:
            m_host->moveTo(m_host->home());
            m_host->pickUp(m_host->nearestItem("health"));
            break;
        case Rule::Duel: m_host->Fight(m_plan.prey); break;
        case Rule::Roam: m_host->patrol(m_rounds); break;
        case Rule::PickUp:
        case Rule::Hunt: break;
        }
    }

    ::Hero::Host* m_host;
    std::string m_rounds = "NorthRound";
    Plan m_plan;
};

} // namespace by_hand
