// The boss's hosts. It is unit 1, and its foe unit 2.

#include "bench/deciding/cpp/boss_by_hand.h"
#include "bench/deciding/engine_side.h"

namespace sandtable::bench {
namespace {

struct BossHost : ::Boss::Host, Game<BossSituation> {
    using Unit = ::Boss::Unit;

    Unit me() override { return {1}; }
    Unit foe() override { return {2}; }
    bool isAlive(Unit unit) override { return unit.id == 2 || now->health > 0; }
    double healthPercent() override { return now->health; }
    double distanceTo(Unit /*unit*/) override { return now->distance; }

    void Smash(double share) override { note(100 + static_cast<int>(share * 10)); }
    void attack(Unit unit) override { note(200 + unit.id); }
    void fleeFrom(Unit unit) override { note(300 + unit.id); }
    void message(const std::string& text) override { note(400 + std::ssize(text)); }
};

struct BossEngineHost : EngineHost, Game<BossSituation> {
    using EngineHost::EngineHost;

    engine::Answer input(int /*index*/) override { return Value::ofIndex(2); }

    Value sense(const engine::Instruction& call, engine::Arguments arguments) override {
        switch (call.word) {
        case Word::Me: return Value::ofIndex(1);
        case Word::IsAlive: return Value::ofTruth(arguments[0].index() == 2 || now->health > 0);
        case Word::HealthPercent: return Value::ofNumber(now->health);
        case Word::DistanceTo: return Value::ofNumber(now->distance);
        default: return {};
        }
    }

    bool act(int /*action*/, engine::Arguments arguments) override {
        note(100 + static_cast<int>(arguments[0].number() * 10));
        return false;
    }

    void order(const engine::Instruction& call, engine::Arguments arguments) override {
        switch (call.word) {
        case Word::Attack: return note(200 + arguments[0].index());
        case Word::FleeFrom: return note(300 + arguments[0].index());
        case Word::Message: return note(400 + lengthOf(arguments[0]));
        default: return;
        }
    }
};

} // namespace

Sides bossSides() {
    const std::vector all = bossSituations();
    return {bytesOf(all), classSide<by_hand::Boss, BossHost>(all), classSide<::Boss, BossHost>(all),
            engineSide<BossEngineHost>("boss", all)};
}

} // namespace sandtable::bench
