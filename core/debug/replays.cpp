#include "debug/replays.h"

#include "base/error.h"
#include "base/lists.h"
#include "base/tr.h"
#include "debug/comparer.h"
#include "sim/hash.h"

namespace sandtable::debug {
namespace {

/// A difference that lasts is missed for one tick in 65,536, and the file stays small.
constexpr int digitsPerTick = 4;

QString shortHash(const sim::Simulation& simulation) {
    return sim::hashOf(simulation.world()).left(digitsPerTick);
}

/// The rules since then differ only in what whyItMayDiffer() names, so most of their runs still go as they did.
constexpr int oldestComparedRules = 2;

bool hasKnownRules(const Replay& replay) {
    return replay.rulesVersion >= oldestComparedRules && replay.rulesVersion <= sim::rulesVersion;
}

bool canCompare(const Replay& replay) {
    return replay.hashVersion == sim::hashVersion && hasKnownRules(replay);
}

} // namespace

Replay replayOf(const Document& document, const Recipe& recipe, const Segment& segment) {
    Replay replay{.seed = recipe.seed,
                  .interventions = recipe.orders,
                  .hashVersion = sim::hashVersion,
                  .rulesVersion = sim::rulesVersion};
    replay.scenario = document.scenarios.value(indexWithId(document.scenarios, recipe.setup->scenario.id)).name;
    replay.interventions.removeIf([&](const Intervention& order) { return order.tick >= segment.end; });
    // The hashes go by names, which an edit on the way may have changed, so they are those of the run played afresh.
    Recording again(recipeOf(document, replay), 0);
    Comparer comparer;
    segment.play({}, [&](const sim::Debuggee& seen) {
        again.step([&](const sim::Simulation& simulation) {
            if (comparer.difference(simulation, *seen.simulation()))
                throw Error(Tr::tr(
                    "The document as it is now does not give this run. Replay it from the start, then save it."));
            replay.hashes += shortHash(simulation);
            ++replay.ticks;
        });
        return true;
    });
    return replay;
}

QString whyNotCompared(const Replay& replay) {
    if (canCompare(replay))
        return {};
    QStringList sentences;
    if (replay.hashVersion != sim::hashVersion)
        sentences << (replay.hashVersion < sim::hashVersion
                          ? Tr::tr("This run was saved with an older kind of hashes.")
                          : Tr::tr("This run was saved with a newer kind of hashes."));
    if (!hasKnownRules(replay))
        sentences << (replay.rulesVersion < sim::rulesVersion
                          ? Tr::tr("The world followed older rules when the run was saved.")
                          : Tr::tr("The world followed newer rules when the run was saved."));
    return (sentences << Tr::tr("It plays with the same seed and orders, but cannot be compared with the recording."))
        .join(' ');
}

QString whyItMayDiffer(const Replay& replay) {
    if (replay.rulesVersion == sim::rulesVersion)
        return {};
    return Tr::tr("The world followed older rules when the run was saved. On a large map units now choose other paths, "
                  "and in a dense crowd they push each other differently.");
}

Recipe recipeOf(const Document& document, const Replay& replay) {
    const Scenario* scenario = findNamed(document.scenarios, replay.scenario);
    if (!scenario)
        throw Error(Tr::tr("There is no scenario “%1” to replay.").arg(replay.scenario));
    if (canCompare(replay) && replay.hashes.size() != qsizetype{replay.ticks} * digitsPerTick)
        throw Error(Tr::tr("The replay needs %1 digits of “hashes” for each of its %2 ticks.")
                        .arg(digitsPerTick)
                        .arg(replay.ticks));
    const sim::SetupResult made = sim::makeSetup(document, *scenario);
    if (!made.setup)
        throw Error(Tr::tr("“%1” cannot run. %2").arg(scenario->name, made.errors.front().message));
    return {made.setup, replay.seed, replay.interventions};
}

bool matches(const Replay& replay, const sim::Simulation& simulation) {
    const Tick tick = simulation.world().tick;
    return tick > replay.ticks || !canCompare(replay) ||
           shortHash(simulation) == replay.hashes.mid((tick - 1) * digitsPerTick, digitsPerTick);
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

} // namespace sandtable::debug
