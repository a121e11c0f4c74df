#include "replay/replays.h"

#include "base/error.h"
#include "base/lists.h"
#include "base/tr.h"

namespace sandtable::replay {
namespace {

/// A difference that lasts is missed for one tick in 65,536, and the file stays small.
constexpr int digitsPerTick = 4;

QString shortHash(const sim::Simulation& simulation) {
    return sim::hashOf(simulation.world()).left(digitsPerTick);
}

} // namespace

Replay replayOf(const Document& document, const Recipe& recipe, const Stretch& stretch) {
    Replay replay{.seed = recipe.seed, .ticks = static_cast<int>(stretch.end), .interventions = recipe.orders};
    replay.scenario = document.scenarios.value(indexWithId(document.scenarios, recipe.stage->scenario.id)).name;
    replay.interventions.removeIf([&](const Intervention& order) { return order.tick >= stretch.end; });
    stretch.play({}, [&](const sim::Simulation& simulation) {
        replay.hashes += shortHash(simulation);
        return true;
    });
    if (Recording again(recipeOf(document, replay), 0); firstMismatch(again, replay))
        throw Error(
            Tr::tr("The document as it is now does not give this run. Replay it from the start, then save it."));
    return replay;
}

Recipe recipeOf(const Document& document, const Replay& replay) {
    const Scenario* scenario = findNamed(document.scenarios, replay.scenario);
    if (!scenario)
        throw Error(Tr::tr("There is no scenario “%1” to replay.").arg(replay.scenario));
    if (replay.hashes.size() != qsizetype{replay.ticks} * digitsPerTick)
        throw Error(Tr::tr("The replay needs %1 digits of “hashes” for each of its %2 ticks.")
                        .arg(digitsPerTick)
                        .arg(replay.ticks));
    const sim::Staged staged = sim::makeStage(document, *scenario);
    if (!staged.stage)
        throw Error(Tr::tr("“%1” cannot run. %2").arg(scenario->name, staged.errors.front().message));
    return {staged.stage, replay.seed, replay.interventions};
}

bool matches(const Replay& replay, const sim::Simulation& simulation) {
    const Tick tick = simulation.world().tick;
    return tick > replay.ticks || shortHash(simulation) == replay.hashes.mid((tick - 1) * digitsPerTick, digitsPerTick);
}

std::optional<Tick> firstMismatch(Recording& recording, const Replay& replay, const Recording::Visit& afterTick) {
    bool isAlike = true;
    while (isAlike && recording.tick() < replay.ticks)
        recording.step([&](const sim::Simulation& simulation) {
            isAlike = matches(replay, simulation);
            if (afterTick)
                afterTick(simulation);
        });
    return isAlike ? std::nullopt : std::optional(recording.tick());
}

} // namespace sandtable::replay
