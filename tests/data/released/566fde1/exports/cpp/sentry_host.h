// The game's side of Sentry. This file is yours to fill in.

#pragma once

#include "sentry.h"

#include <cstdlib>

class SentryHost : public Sentry::Host {
public:
    std::vector<Sentry::Unit> crowd() override {
        return std::vector<Sentry::Unit>();
    }

    void report([[maybe_unused]] const std::string& what, [[maybe_unused]] Sentry::Mood how, [[maybe_unused]] double amount, [[maybe_unused]] Sentry::Unit who, [[maybe_unused]] Sentry::Position where) override {
    }

    // The straight-line distance; infinite to a missing unit.
    double distanceTo([[maybe_unused]] Sentry::Unit position) override {
        return 0.0;
    }

    // Where the named thing on the map is.
    Sentry::Position place([[maybe_unused]] const std::string& name) override {
        return Sentry::Position();
    }

    // A number from 0 up to, but not including, 1.
    double random() override {
        return std::rand() / (RAND_MAX + 1.0);
    }

    // A variable of the "team" or the "world"; `initial` until it is first set.
    double getShared([[maybe_unused]] const std::string& name, [[maybe_unused]] const std::string& scope, [[maybe_unused]] double initial) override {
        return initial;
    }

    // Keeps a shared variable.
    void setShared([[maybe_unused]] const std::string& name, [[maybe_unused]] double value, [[maybe_unused]] const std::string& scope) override {
    }
};
