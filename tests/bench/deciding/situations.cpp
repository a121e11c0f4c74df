#include "bench/deciding/situations.h"

#include "base/random.h"

#include <algorithm>

namespace sandtable::bench {
namespace {

struct Dice {
    Random random = Random::stream(1, 0);

    Answer upTo(int most) { return static_cast<Answer>(1 + random.next() * most); }
    /// Otherwise 0.
    Answer sometimes(double probability, int most = 1) { return random.next() < probability ? upTo(most) : 0; }
};

/// In each think an eighth of the agents' situations change.
template <class Fresh>
auto lasting(Dice& dice, const Fresh& fresh) {
    std::vector<decltype(fresh())> all(agentCount * thinkCount);
    for (int index = 0; index < agentCount * thinkCount; ++index)
        all[index] = index < agentCount || dice.sometimes(0.125) ? fresh() : all[index - agentCount];
    return all;
}

} // namespace

std::vector<MonsterSituation> monsterSituations() {
    Dice dice;
    return lasting(dice, [&] {
        const Answer isNear = dice.sometimes(0.5);
        return MonsterSituation{isNear, dice.sometimes(isNear ? 0 : 0.5), dice.upTo(100)};
    });
}

std::vector<GuardSituation> guardSituations() {
    Dice dice;
    std::vector all = lasting(dice, [&] { return GuardSituation{dice.sometimes(0.2, 9), dice.sometimes(0.5)}; });
    for (GuardSituation& situation : all) {
        situation.alarm = dice.sometimes(0.02, 100);
        situation.noise = dice.sometimes(0.02, 100);
    }
    return all;
}

/// Every boss is worn down, and about a third die shortly before the end.
std::vector<BossSituation> bossSituations() {
    Dice dice;
    std::vector all = lasting(dice, [&] { return BossSituation{100, dice.upTo(5)}; });
    for (std::size_t index = agentCount; index < all.size(); ++index)
        all[index].health = std::max(0, all[index - agentCount].health - dice.sometimes(0.75, 3));
    return all;
}

std::vector<HeroSituation> heroSituations() {
    Dice dice;
    return lasting(dice, [&] {
        return HeroSituation{.danger = dice.sometimes(0.15, 100),
                             .prey = dice.sometimes(0.35, 9),
                             .preyHealth = dice.upTo(100),
                             .health = static_cast<Answer>(100 - dice.sometimes(0.4, 99)),
                             .mana = dice.upTo(100),
                             .canLearn = dice.sometimes(0.05),
                             .hasItem = dice.sometimes(0.3),
                             .hasRoom = dice.sometimes(0.7),
                             .hasOrder = dice.sometimes(0.6),
                             .call = dice.sometimes(0.15, 100),
                             .toHome = dice.upTo(10),
                             .toItem = dice.upTo(25),
                             .creeps = dice.sometimes(0.4, 4)};
    });
}

} // namespace sandtable::bench
