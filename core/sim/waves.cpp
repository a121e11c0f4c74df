#include "sim/waves.h"

#include "base/lists.h"
#include "sim/combat.h"
#include "sim/movement.h"

namespace sandtable::sim {
namespace {

int drawPlace(Context& context, const QStringList& own, const QStringList& inherited) {
    const QStringList& places = own.isEmpty() ? inherited : own;
    return context.setup.pieceNamed(places[static_cast<int>(context.world.random.next() * countOf(places))]);
}

void sendUnit(Context& context, const Wave& wave, const WaveGroup& group) {
    const Setup& setup = context.setup;
    const int start = drawPlace(context, group.start, wave.start);
    const int goal = drawPlace(context, group.goal, wave.goal);
    const int index = spawn(setup, context.world, indexNamed(setup.kinds, group.kind),
                            setup.teamNamed(setup.scenario.waveTeam), setup.piece(start).at);
    if (index == none)
        return;
    ++context.world.waves.appeared;
    Unit& unit = context.world.units[index];
    unit.exit = goal;
    assign(context, index, {.task = Task::Flow, .point = setup.piece(goal).at});
    if (const std::vector<QPointF>& path = context.world.paths[index]; !path.empty())
        lookAt(unit, path.back());
    context.record(Happening::Kind::Appeared, unit.agent, index);
}

/// False while it has to wait. Times are added up rather than read from the clock, so they never drift.
bool advanceWave(Context& context, const Wave& wave) {
    WaveProgress& progress = context.world.waves;
    if (progress.isWaiting) {
        const Milliseconds due = progress.since + toMilliseconds(wave.delay);
        if (due > context.now() && !progress.skipsWait)
            return false;
        // A delay that was skipped, or shortened by an edit, ends now and not in the past.
        const Milliseconds lastTick = context.setup.timeAt(context.world.tick - 1);
        progress.since = progress.skipsWait || due <= lastTick ? context.now() : due;
        progress.isWaiting = progress.skipsWait = false;
        context.record(Happening::Kind::WaveBegan, none, ++progress.begun);
    } else if (progress.since > context.now()) {
        return false;
    } else if (progress.group >= wave.groups.size()) {
        ++progress.wave;
        progress.group = progress.sent = 0;
        progress.isWaiting = true;
    } else if (const WaveGroup& group = wave.groups[progress.group]; progress.sent >= group.count) {
        ++progress.group;
        progress.sent = 0;
    } else {
        sendUnit(context, wave, group);
        ++progress.sent;
        progress.since += toMilliseconds(group.interval);
    }
    return true;
}

} // namespace

void sendWaves(Context& context) {
    const Scenario& scenario = context.setup.scenario;
    WaveProgress& progress = context.world.waves;
    // The list loops at most once in a tick, as it may take no time at all.
    for (int pass = 0; pass < 2 && !scenario.waves.isEmpty(); ++pass) {
        if (progress.wave >= scenario.waves.size()) {
            progress.group = progress.sent = 0;
            progress.isWaiting = true;
            if (scenario.loopWaves)
                progress.wave = 0;
        }
        while (progress.wave < scenario.waves.size())
            if (!advanceWave(context, scenario.waves[progress.wave]))
                return;
    }
}

void countLeaks(Context& context) {
    World& world = context.world;
    for (int index = 0; index < countOf(world.units) && world.waves.onTheMap() > 0; ++index) {
        Unit& unit = world.units[index];
        if (unit.exit == none || !unit.isAlive())
            continue;
        const Piece& goal = context.setup.piece(unit.exit);
        if (distance(unit.position, goal.at) > context.setup.cell() &&
            !(goal.type == PieceType::Zone && isInZone(goal, unit.position)))
            continue;
        unit.hasLeaked = true;
        ++world.waves.leaks;
        removeUnit(context, index);
        context.record(Happening::Kind::Leaked, unit.agent, index);
    }
}

double secondsIntoWaves(const Context& context) {
    const QList<Wave>& waves = context.setup.scenario.waves;
    const WaveProgress& progress = context.world.waves;
    double seconds = 0;
    for (const Wave& wave : waves.mid(0, progress.wave))
        seconds += wave.duration();
    if (progress.wave >= waves.size())
        return seconds;
    if (!progress.isWaiting) {
        const Wave& wave = waves[progress.wave];
        seconds += Wave{.delay = wave.delay, .groups = wave.groups.mid(0, progress.group)}.duration() +
                   progress.sent * wave.groups.value(progress.group).interval;
    }
    return seconds + toSeconds(context.now() - progress.since);
}

} // namespace sandtable::sim
