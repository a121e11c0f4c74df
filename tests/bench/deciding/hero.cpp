// The hero's hosts. A position's x is how far away it is. Groups are empty, so that no answer allocates.

#include "bench/deciding/cpp/hero_by_hand.h"
#include "bench/deciding/engine_side.h"

namespace sandtable::bench {
namespace {

enum HerosUnit { Ally = 11, Creep, Hostile };

struct HeroHost : ::Hero::Host, Game<HeroSituation> {
    using Unit = ::Hero::Unit;
    using Position = ::Hero::Position;
    using Group = std::vector<Unit>;

    double danger() override { return now->danger; }
    Unit prey() override { return {now->prey}; }
    bool isAlive(Unit unit) override { return unit.exists(); }
    double health() override { return now->health; }
    double health(Unit /*unit*/) override { return now->preyHealth; }
    double healthPercent() override { return now->health; }
    double healthPercent(Unit /*unit*/) override { return now->preyHealth; }
    double manaPercent() override { return now->mana; }
    bool canLearn() override { return now->canLearn != 0; }
    bool hasItem(const std::string& /*category*/) override { return now->hasItem != 0; }
    bool hasRoom() override { return now->hasRoom != 0; }
    bool hasOrder() override { return now->hasOrder != 0; }
    double signalStrength(const std::string& /*name*/) override { return now->call; }
    Unit signalSender(const std::string& /*name*/) override { return {Ally}; }
    Position home() override { return {static_cast<double>(now->toHome), 0}; }
    Position nearestItem() override { return {static_cast<double>(now->toItem), 0}; }
    Position nearestItem(const std::string& /*category*/) override { return {static_cast<double>(now->toItem), 0}; }
    double distanceTo(Position position) override { return position.x; }
    Group creeps() override { return {}; }
    Group creeps(double /*radius*/) override { return {}; }
    Group hostiles() override { return {}; }
    double count(const Group& /*group*/) override { return now->creeps; }
    Unit nearest(const Group& /*group*/) override { return {Creep}; }
    Unit nearestTo(const Group& /*group*/, Unit /*unit*/) override { return {Hostile}; }
    std::string readySkill(const std::string& /*effect*/) override { return "Mend"; }

    void Fight(Unit foe) override { note(100 + foe.id); }
    void learn() override { note(200); }
    void useItem(const std::string& category) override { note(300 + std::ssize(category)); }
    void signal(const std::string& /*name*/, double priority) override { note(400 + static_cast<int>(priority)); }
    void moveTo(Unit unit) override { note(500 + unit.id); }
    void moveTo(Position position) override { note(500 + static_cast<int>(position.x)); }
    void cast(const std::string& skill, Unit target) override { note(600 + std::ssize(skill) + target.id); }
    void pickUp(Position position) override { note(800 + static_cast<int>(position.x)); }
    void patrol(const std::string& route) override { note(900 + std::ssize(route)); }
};

struct HeroEngineHost : EngineHost, Game<HeroSituation> {
    using EngineHost::EngineHost;

    const Value skill = text("Mend");

    engine::Answer input(int index) override {
        return index == 0 ? Value::ofNumber(now->danger) : Value::ofIndex(now->prey);
    }

    Value sense(const engine::Instruction& call, engine::Arguments arguments) override {
        switch (call.word) {
        case Word::IsAlive: return Value::ofTruth(arguments[0].index() != 0);
        case Word::Health:
        case Word::HealthPercent: return Value::ofNumber(arguments.empty() ? now->health : now->preyHealth);
        case Word::ManaPercent: return Value::ofNumber(now->mana);
        case Word::CanLearn: return Value::ofTruth(now->canLearn != 0);
        case Word::HasItem: return Value::ofTruth(now->hasItem != 0);
        case Word::HasRoom: return Value::ofTruth(now->hasRoom != 0);
        case Word::HasOrder: return Value::ofTruth(now->hasOrder != 0);
        case Word::SignalStrength: return Value::ofNumber(now->call);
        case Word::SignalSender: return Value::ofIndex(Ally);
        case Word::Home: return Value::ofIndex(now->toHome);
        case Word::NearestItem: return Value::ofIndex(now->toItem);
        case Word::DistanceTo: return Value::ofNumber(arguments[0].index());
        case Word::Count: return Value::ofNumber(now->creeps);
        case Word::Nearest: return Value::ofIndex(Creep);
        case Word::NearestTo: return Value::ofIndex(Hostile);
        case Word::ReadySkill: return skill;
        default: return {};
        }
    }

    bool act(int /*action*/, engine::Arguments arguments) override {
        note(100 + arguments[0].index());
        return false;
    }

    void order(const engine::Instruction& call, engine::Arguments arguments) override {
        switch (call.word) {
        case Word::Learn: return note(200);
        case Word::UseItem: return note(300 + lengthOf(arguments[0]));
        case Word::Signal: return note(400 + static_cast<int>(arguments[1].number()));
        case Word::MoveTo: return note(500 + arguments[0].index());
        case Word::Cast: return note(600 + lengthOf(arguments[0]) + arguments[1].index());
        case Word::PickUp: return note(800 + arguments[0].index());
        case Word::Patrol: return note(900 + lengthOf(arguments[0]));
        default: return;
        }
    }
};

} // namespace

Sides heroSides() {
    const std::vector all = heroSituations();
    return {bytesOf(all), classSide<by_hand::Hero, HeroHost>(all), classSide<::Hero, HeroHost>(all),
            engineSide<HeroEngineHost>("hero", all)};
}

} // namespace sandtable::bench
