// The game's side of Machine. This file is yours to fill in.

#pragma once

#include "villager.h"

#include <cstdlib>

class MachineHost : public Machine::Host {
public:
    double hour() override {
        return 0.0;
    }

    // Other living units of this team and its allies within the radius, or else within sight range.
    std::vector<Machine::Unit> allies([[maybe_unused]] double radius) override {
        return std::vector<Machine::Unit>();
    }

    // How many units a group has.
    double count([[maybe_unused]] const std::vector<Machine::Unit>& group) override {
        return 0.0;
    }

    // The straight-line distance; infinite to a missing unit.
    double distanceTo([[maybe_unused]] Machine::Position position) override {
        return 0.0;
    }

    // Living units of enemy teams within the radius, or else within sight range, whatever walls lie between.
    std::vector<Machine::Unit> enemies() override {
        return std::vector<Machine::Unit>();
    }

    // Living units of enemy teams within the radius, or else within sight range, whatever walls lie between.
    std::vector<Machine::Unit> enemies([[maybe_unused]] double radius) override {
        return std::vector<Machine::Unit>();
    }

    // False for a dead or missing unit.
    bool isAlive([[maybe_unused]] Machine::Unit unit) override {
        return false;
    }

    // This unit.
    Machine::Unit me() override {
        return Machine::Unit();
    }

    // The closest member; a missing unit if the group is empty.
    Machine::Unit nearest([[maybe_unused]] const std::vector<Machine::Unit>& group) override {
        return Machine::Unit();
    }

    // Where the named thing on the map is.
    Machine::Position place([[maybe_unused]] const std::string& name) override {
        return Machine::Position();
    }

    // Keeps running away from there.
    void fleeFrom([[maybe_unused]] Machine::Unit position) override {
    }

    // Walks there by the quickest path, and stops.
    void moveTo([[maybe_unused]] Machine::Position position) override {
    }

    // Strolls about within this distance of home.
    void wander([[maybe_unused]] double radius) override {
    }

    // A variable of the "team" or the "world"; `initial` until it is first set.
    Machine::Unit getShared([[maybe_unused]] const std::string& name, [[maybe_unused]] const std::string& scope, [[maybe_unused]] Machine::Unit initial) override {
        return initial;
    }

    // Keeps a shared variable.
    void setShared([[maybe_unused]] const std::string& name, [[maybe_unused]] Machine::Unit value, [[maybe_unused]] const std::string& scope) override {
    }
};
