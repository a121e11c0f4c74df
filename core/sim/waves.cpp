#include "sim/waves.h"

#include "base/lists.h"
#include "sim/combat.h"
#include "sim/movement.h"

namespace sandtable::sim {
namespace {

int drawPlace(Board& board, const QStringList& own, const QStringList& inherited) {
    const QStringList& places = own.isEmpty() ? inherited : own;
    return board.stage.pieceNamed(places[static_cast<int>(board.world.random.next() * countOf(places))]);
}

void sendUnit(Board& board, const Wave& wave, const WaveGroup& group) {
    const Stage& stage = board.stage;
    const int start = drawPlace(board, group.start, wave.start);
    const int goal = drawPlace(board, group.goal, wave.goal);
    const int index = spawn(stage, board.world, indexNamed(stage.kinds, group.kind),
                            stage.teamNamed(stage.scenario.waveTeam), stage.piece(start).at);
    if (index == none)
        return;
    ++board.world.waves.appeared;
    Unit& unit = board.world.units[index];
    unit.exit = goal;
    assign(board, index, {.task = Task::Flow, .point = stage.piece(goal).at});
    if (const std::vector<QPointF>& path = board.world.paths[index];
        !path.empty() && !isSamePlace(path.back(), unit.position))
        unit.facing = unitVector(path.back() - unit.position);
    board.record(Happening::Kind::Appeared, unit.agent, index);
}

/// False while it has to wait. Times are added up rather than read from the clock, so they never drift.
bool advanceWave(Board& board, const Wave& wave) {
    WaveProgress& progress = board.world.waves;
    if (progress.isWaiting) {
        const Milliseconds due = progress.since + toMilliseconds(wave.delay);
        if (due > board.now() && !progress.isHurried)
            return false;
        // A delay that was skipped, or shortened by an edit, ends now and not in the past.
        const Milliseconds lastTick = board.stage.timeAt(board.world.tick - 1);
        progress.since = progress.isHurried || due <= lastTick ? board.now() : due;
        progress.isWaiting = progress.isHurried = false;
        board.record(Happening::Kind::WaveBegan, none, ++progress.begun);
    } else if (progress.since > board.now()) {
        return false;
    } else if (progress.group >= wave.groups.size()) {
        ++progress.wave;
        progress.group = progress.sent = 0;
        progress.isWaiting = true;
    } else if (const WaveGroup& group = wave.groups[progress.group]; progress.sent >= group.count) {
        ++progress.group;
        progress.sent = 0;
    } else {
        sendUnit(board, wave, group);
        ++progress.sent;
        progress.since += toMilliseconds(group.interval);
    }
    return true;
}

} // namespace

void sendWaves(Board& board) {
    const Scenario& scenario = board.stage.scenario;
    WaveProgress& progress = board.world.waves;
    // The list loops at most once in a tick, as it may take no time at all.
    for (int pass = 0; pass < 2 && !scenario.waves.isEmpty(); ++pass) {
        if (progress.wave >= scenario.waves.size()) {
            progress.group = progress.sent = 0;
            progress.isWaiting = true;
            if (scenario.loopWaves)
                progress.wave = 0;
        }
        while (progress.wave < scenario.waves.size())
            if (!advanceWave(board, scenario.waves[progress.wave]))
                return;
    }
}

void countLeaks(Board& board) {
    World& world = board.world;
    for (int index = 0; index < countOf(world.units) && world.waves.onTheMap() > 0; ++index) {
        Unit& unit = world.units[index];
        if (unit.exit == none || !unit.isAlive())
            continue;
        const Piece& goal = board.stage.piece(unit.exit);
        if (distance(unit.position, goal.at) > board.stage.cell() &&
            !(goal.type == PieceType::Zone && isInZone(goal, unit.position)))
            continue;
        unit.hasLeaked = true;
        ++world.waves.leaks;
        removeUnit(board, index);
        board.record(Happening::Kind::Leaked, unit.agent, index);
    }
}

double secondsIntoWaves(const Board& board) {
    const QList<Wave>& waves = board.stage.scenario.waves;
    const WaveProgress& progress = board.world.waves;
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
    return seconds + toSeconds(board.now() - progress.since);
}

} // namespace sandtable::sim
