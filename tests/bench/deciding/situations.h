#pragma once

#include <cstdint>
#include <vector>

/// The answers that the hosts give, prepared beforehand. Other languages read the same bytes from a file.
namespace sandtable::bench {

inline constexpr int agentCount = 1000;
inline constexpr int thinkCount = 64;
/// Exact in binary, so that a peer's clock in seconds agrees with one in whole milliseconds.
inline constexpr double secondsAThink = 0.25;

/// A truth, an amount, a unit's number or a position's x. Unit 0 is the missing one.
using Answer = std::uint8_t;

struct MonsterSituation {
    Answer isNear, isDead, health;
};

struct GuardSituation {
    Answer intruder, hasOrder;
    Answer alarm, noise; ///< Where from, or 0 if none arrives.
};

struct BossSituation {
    Answer health, distance;
};

struct HeroSituation {
    Answer danger, prey, preyHealth, health, mana, canLearn, hasItem, hasRoom, hasOrder, call, toHome, toItem, creeps;
};

/// Think by think, one for each agent.
std::vector<MonsterSituation> monsterSituations();
std::vector<GuardSituation> guardSituations();
std::vector<BossSituation> bossSituations();
std::vector<HeroSituation> heroSituations();

} // namespace sandtable::bench
