// The interface of a C++ export. Patched is Parts with 100 added to its parameters' defaults.
#include "first.h"
#include "journey.h"
#include "parts.h"
#include "patched.h"

template <class Machine>
struct Game : Machine::Host {
    double getShared(const std::string&, const std::string&, double initial) override { return initial; }
    void setShared(const std::string&, double, const std::string&) override {}
    double health() override { return 1; }
    double maxHealth() override { return 4; }
    typename Machine::Position place(const std::string&) override { return {7, 9}; }
};

Game<Parts> host;
Game<Patched> patchedHost;
First::Host firstHost;

void check(bool holds, const char* what) {
    if (!holds) std::printf("Wrong: %s\n", what);
}

void refuses(const char* why, const Parts::Saved& saved) {
    try {
        Parts::load(host, saved);
        check(false, why);
    } catch (const std::invalid_argument& error) {
        check(std::string(error.what()).find(why) != std::string::npos, error.what());
    }
}

// As JSON does, which has no infinity and one type of number.
Parts::Saved copy(Parts::Saved saved) {
    for (auto& [key, value] : saved) {
        const double* real = std::get_if<double>(&value);
        check(!real || std::isfinite(*real), "a number is finite");
        if (real && *real == std::floor(*real) && std::fabs(*real) < 1e18) value = static_cast<std::int64_t>(*real);
        else if (const auto* whole = std::get_if<std::int64_t>(&value)) value = static_cast<double>(*whole);
    }
    return saved;
}

void changesTheEndAndCatchingUp() {
    Journey::Host journeyHost;
    Journey journey(journeyHost);
    First first(firstHost);
    std::string changes;
    journey.onChange = [&](auto from, auto to) { changes += Journey::nameOf(from) + '>' + Journey::nameOf(to) + ' '; };
    first.onChange = [&](auto from, auto to) { changes += First::nameOf(from) + '>' + First::nameOf(to) + ' '; };
    journey.update(1.5);
    check(!journey.finished(), "not finished");
    journey.update(5);
    first.update(5);
    check(changes == "Out>Left Out>Near Near>Far Left>End Far>End A>B " && journey.finished() && !first.finished(), "changes");
    Parts m(host);
    m.catchUp = 3;
    m.update(60);
    check(m.variables.ticks == 4, "catching up");
}

void theClock() {
    First first(firstHost);
    first.update(1 / 60.0);
    check(first.isIn(First::State::B), "the first think");
    for (const int rate : {60, 144, 7, 1}) {
        Parts ticker(host);
        for (int frame = 0; frame < 600 * rate; ++frame) ticker.update(1.0 / rate);
        check(ticker.variables.ticks == 6001 && ticker.variables.at == 600, "no drift");
    }
    Parts m(host);
    m.update(0.07);
    m = Parts::load(host, copy(m.save()));
    m.update(0.02);
    check(m.variables.ticks == 1, "no think too soon after loading");
    m.update(0.02);
    check(m.variables.ticks == 2 && m.variables.at == 0.1, "the phase");
}

void valuesSurviveJson() {
    Parts m(host);
    m.variables.foe = {3};
    m.variables.spot = {0.5, 2};
    for (const double number : {HUGE_VAL, -HUGE_VAL, 0.1 + 0.2, 3.0}) {
        m.variables.n = number;
        const Parts::Variables loaded = Parts::load(host, copy(m.save())).variables;
        check(loaded.n == number && loaded.foe.id == 3 && loaded.spot == m.variables.spot, "values");
    }
}

void onlyOverridesAreSaved() {
    Parts::Parameters parameters;
    parameters.step = 10;
    const Patched m = Patched::load(patchedHost, Parts(host, parameters).save());
    check(m.parameters.step == 10 && m.parameters.rate == 102, "a changed default");
    Parts::Saved old = m.save();
    check(old.count("parameters.rate") + old.count("parameters.corner.x") + old.count("parameters.post.x") == 0, "defaults");
    old.erase("layout");
    old["parameters.rate"] = 2.0;
    check(Patched::load(patchedHost, Parts::load(host, old).save()).parameters.rate == 2, "an older save");
    parameters.post = {3, 4};
    parameters.corner = {};
    parameters = Parts::load(host, Parts(host, parameters).save()).parameters;
    check(parameters.post.x == 3 && !parameters.corner.exists(), "positions");
}

void whatCannotBeLoaded() {
    refuses("Parts: this is not a saved game", {});
    refuses("another machine's", First(firstHost).save());
    Parts::Saved saved = Parts(host).save();
    saved["variables.n"] = std::string("five");
    refuses("the saved variables.n is absent or damaged", saved);
}

void theGamesOwnUnits() {
    Parts m(host);
    m.variables.foe = {3};
    m.variables.spot = {1, 2};
    Parts::Converters converters;
    converters.unit = [](Parts::Unit unit) { return Parts::Unit{unit.id * 10}; };
    converters.position = [](Parts::Position at) { return Parts::Position(at.x + 1, at.y); };
    const Parts::Saved saved = m.save(converters);
    m = Parts::load(host, saved, converters);
    check(m.variables.foe.id == 300 && m.variables.spot.x == 3 && m.parameters.post.x == 7, "converters");
    refuses("needs the converter for a unit", saved);
}

int main() {
    changesTheEndAndCatchingUp();
    theClock();
    valuesSurviveJson();
    onlyOverridesAreSaved();
    whatCannotBeLoaded();
    theGamesOwnUnits();
    std::puts("done");
}
