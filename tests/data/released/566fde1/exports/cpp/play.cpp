// play self-test | write FILE | read FILE
#include "guard_host.h"
#include "guard_test.h"
#include "sentry_host.h"
#include "sentry_test.h"
#include "villager_host.h"
#include "villager_test.h"

#include <fstream>
#include <iomanip>
#include <iostream>

int frame = 0;
bool isQuiet = false;
std::map<std::string, Guard::Saved> saves;

void say(const std::string& words) {
    if (!isQuiet) std::cout << frame << ' ' << words << '\n';
}

std::string whole(double number) { return std::to_string(static_cast<long>(std::floor(number * 1000 + 0.5))); }

struct ScriptedHost : SentryHost {
    std::vector<Sentry::Unit> crowd() override { return {{1}, {2}, {3}}; }
    double distanceTo(Sentry::Unit unit) override { return frame / 40 * unit.id * 3 % 7 + unit.id; }
    Sentry::Position place(const std::string&) override { return {7, 9}; }
    double random() override { return frame % 8 / 8.0; }
    void report(const std::string& what, Sentry::Mood how, double amount, Sentry::Unit who, Sentry::Position where) override {
        say(what + ' ' + Sentry::nameOf(how) + ' ' + whole(amount) + ' ' + whole(who.id) + ' ' +
            (where.exists() ? whole(where.x + where.y) : "nowhere"));
    }
};

void sendEvents(Machine&) {}

void sendEvents(Guard& guard) {
    if (frame == 190 || frame == 300) guard.sendNoise({1, 2});
}

void sendEvents(Sentry& sentry) {
    if (frame == 30 || frame == 195 || frame == 203 || frame == 300)
        sentry.sendHit(frame / 10.0, {2 + frame % 2}, {frame / 4.0, 0.5});
}

template <class Class>
void play(Class& machine, int first, int last) {
    std::string before;
    for (frame = first; frame <= last; ++frame) {
        machine.update(0.125);
        std::string states;
        for (const auto state : machine.active()) states += (states.empty() ? "" : ",") + Class::nameOf(state);
        if (states != before) say(states);
        before = states;
        sendEvents(machine);
    }
}

template <class Class, class Skeleton, class Host = Skeleton>
void run(const std::string& mode, const std::string& name, std::string (*selfTest)(),
         const typename Class::Parameters& parameters = {}) {
    Host host;
    if (mode == "self-test") {
        Skeleton skeleton;
        Class(skeleton).update(1);
        const std::string failure = selfTest();
        std::cout << name << ' ' << (failure.empty() ? "passes" : failure) << '\n';
    } else if (mode == "read") {
        Class machine = Class::load(host, saves[name]);
        play(machine, 204, 400);
    } else {
        frame = 0;
        isQuiet = true;
        Class machine(host, parameters);
        play(machine, 1, 203);
        saves[name] = machine.save();
        isQuiet = false;
        play(machine, 204, 400);
    }
}

// A line holds the machine, the key, the index of the value's type, and the value.
void readSaves(std::istream&& in) {
    std::string name, key, text;
    for (int type = 0; in >> name >> std::quoted(key) >> type >> std::quoted(text);) {
        auto& value = saves[name][key];
        if (type == 0) value = text == "1";
        else if (type == 1) value = std::stod(text);
        else if (type == 2) value = std::int64_t{std::stoll(text)};
        else value = text;
    }
}

void writeSaves(std::ostream&& out) {
    for (const auto& [name, saved] : saves)
        for (const auto& [key, value] : saved) {
            out << name << ' ' << std::quoted(key) << ' ' << value.index() << " \"" << std::setprecision(17);
            std::visit([&](const auto& plain) { out << plain << "\"\n"; }, value);
        }
}

int main(int, char** arguments) {
    const std::string mode = arguments[1];
    if (mode == "read") readSaves(std::ifstream(arguments[2]));
    Sentry::Parameters parameters;
    parameters.reach = 6;
    run<Guard, GuardHost>(mode, "guard", GuardSelfTest::run);
    run<Machine, MachineHost>(mode, "villager", MachineSelfTest::run);
    run<Sentry, SentryHost, ScriptedHost>(mode, "sentry", SentrySelfTest::run, parameters);
    if (mode == "write") writeSaves(std::ofstream(arguments[2]));
}
