// The monster's hosts.

#include "bench/deciding/cpp/monster_by_hand.h"
#include "bench/deciding/engine_side.h"
#include "cpp/monster_logged_by_hand.h"

namespace sandtable::bench {
namespace {

template <class Export>
struct HostOf : Export::Host, Game<MonsterSituation> {
    bool PlayerIsNear() override { return now->isNear != 0; }
    bool PlayerIsDead() override { return now->isDead != 0; }
    double OwnHealth() override { return now->health; }

    void Roam() override { note(1); }
    void Growl() override { note(2); }
    void Strike() override { note(3); }
    void RunAway() override { note(4); }
};

using MonsterHost = HostOf<::Monster>;
using RecordedHost = HostOf<::Recorded>;

/// A line's length goes into the checksum.
auto sinkOf(RecordedHost& host) {
    return [&host](const std::string& line) { host.checksum += std::ssize(line); };
}

struct RecordingMonster : ::Recorded {
    explicit RecordingMonster(RecordedHost& game) : Recorded(game, {}, {"Goblin", sinkOf(game)}) {}
};

struct LoggedByHand : by_hand::LoggedMonster {
    explicit LoggedByHand(RecordedHost& game) : LoggedMonster(game, sinkOf(game)) {}
};

struct MonsterEngineHost : EngineHost, Game<MonsterSituation> {
    using EngineHost::EngineHost;

    /// Like the other host, it reads only what it is asked for.
    engine::Answer input(int index) override {
        switch (index) {
        case 0: return Value::ofTruth(now->isNear != 0);
        case 1: return Value::ofTruth(now->isDead != 0);
        default: return Value::ofNumber(now->health);
        }
    }
    bool act(int action, engine::Arguments /*arguments*/) override {
        note(action + 1);
        return false;
    }
};

} // namespace

Sides monsterSides() {
    const std::vector all = monsterSituations();
    return {bytesOf(all), classSide<by_hand::Monster, MonsterHost>(all), classSide<::Monster, MonsterHost>(all),
            engineSide<MonsterEngineHost>("monster", all)};
}

std::pair<Side, Side> recorderSides(bool isAttached) {
    const std::vector all = monsterSituations();
    if (isAttached)
        return {classSide<RecordingMonster, RecordedHost>(all), classSide<LoggedByHand, RecordedHost>(all)};
    return {classSide<::Recorded, RecordedHost>(all), classSide<::Monster, MonsterHost>(all)};
}

} // namespace sandtable::bench
