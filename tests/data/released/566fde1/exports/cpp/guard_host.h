// The game's side of Guard. This file is yours to fill in.

#pragma once

#include "guard.h"

#include <cstdlib>

class GuardHost : public Guard::Host {
public:
    Guard::Unit intruder() override {
        return Guard::Unit();
    }

    // Other living units of this team and its allies within the radius, or else within sight range.
    std::vector<Guard::Unit> allies([[maybe_unused]] double radius) override {
        return std::vector<Guard::Unit>();
    }

    // The direction that it faces.
    std::string facing() override {
        return "";
    }

    // Whether it is still carrying out its last order.
    bool hasOrder() override {
        return false;
    }

    // False for a dead or missing unit.
    bool isAlive([[maybe_unused]] Guard::Unit unit) override {
        return false;
    }

    // A quarter turn to the left. Directions are "north", "east", "south" and "west".
    std::string leftOf([[maybe_unused]] const std::string& direction) override {
        return "";
    }

    // Where a unit or army is now, to keep in a variable or send with an event.
    Guard::Position positionOf([[maybe_unused]] Guard::Unit thing) override {
        return Guard::Position();
    }

    // Pursues a unit and hits it until it is dead.
    void attack([[maybe_unused]] Guard::Unit unit) override {
    }

    // Turns that way, which costs nothing.
    void face([[maybe_unused]] const std::string& direction) override {
    }

    // Shows a message to the player: on the map and in the log.
    void message([[maybe_unused]] const std::string& text) override {
    }

    // Walks there by the quickest path, and stops.
    void moveTo([[maybe_unused]] Guard::Position position) override {
    }

    // Walks a route round and round, resuming where it left off.
    void patrol([[maybe_unused]] const std::string& route) override {
    }

    // Sends an event, followed by its values, to a unit, a group or an army.
    void tell([[maybe_unused]] const std::vector<Guard::Unit>& who, [[maybe_unused]] const std::string& event, [[maybe_unused]] Guard::Position value1) override {
    }
};
