// A game's log in the editor: opening it, seeking in it, and following it as it grows.

#include "base/files.h"
#include "base/random.h"
#include "bench.h"
#include "codegen/generate.h"
#include "playback/playback.h"
#include "report.h"
#include "support/files.h"
#include "support/game_logs.h"

#include <QDateTime>
#include <QProcess>
#include <QTemporaryDir>
#include <QTest>

namespace sandtable::bench {
namespace {

/// Each of them moves all the time, so no two thinks share a line.
constexpr auto hundredMonsters = R"(
local Monster, machines, thinks = ..., {}, 0
math.randomseed(1)
for number = 1, 100 do
    local host, isNear, isDead, health = {}, false, false, 100
    function host.PlayerIsNear() return isNear end
    function host.PlayerIsDead() return isDead end
    function host.OwnHealth() return health end
    for _, action in ipairs({ "Roam", "Growl", "Strike", "RunAway" }) do host[action] = function() end end
    machines[number] = Monster.new(host, {}, { name = "Goblin " .. number, record = print, position = function()
        if math.random(8) == 1 then isNear, isDead, health = math.random(2) == 1, math.random(4) == 1, math.random() * 100 end
        return { x = number + 9 * math.sin(thinks / 9), y = 9 * math.cos(thinks / 7 + number) }
    end })
end
for _ = 1, 5 * 3600 do
    thinks = thinks + 1
    for _, machine in ipairs(machines) do machine:think(0.2) end
end)";

/// They think in each frame and do the same each time, so their lines are held back until a flush.
constexpr auto idleMonsters = R"(
import { appendFileSync } from "node:fs";
import Monster from "./monster.mjs";
const start = Number(process.argv[2]);
let lines = "", thinks = 0;
const host = { PlayerIsNear: () => false, Roam() {} };
const machines = Array.from({ length: 100 }, (_, n) => new Monster(host, {}, { name: n, record: line => { lines += line + "\n"; } }));
setInterval(() => {
    while (thinks < (Date.now() - start) * 60 / 1000) {
        machines.forEach(machine => machine.think(1 / 60));
        if (++thinks % 12 === 0) {
            machines.forEach(machine => machine.flush());
            appendFileSync("live.sandlog", lines);
            lines = "";
        }
    }
}, 2);)";

QString logPath(const QString& name) {
    static const QTemporaryDir folder;
    return folder.filePath(name);
}

std::shared_ptr<ui::OpenLog> openAnHour() {
    static const Document monster = test::example("monster");
    if (!QFile::exists(logPath("hour.sandlog")))
        writeFile(logPath("hour.sandlog"), test::logOfLuaGame(monster, hundredMonsters));
    auto opened = ui::OpenLog::ofFile(logPath("hour.sandlog"), monster, false);
    require(opened->log().latest == 3'600'000 && !opened->difference(), "the whole hour replays");
    return opened;
}

/// The longest that a think was not yet in the view, over five seconds.
double secondsBehindGame() {
    const Document monster = test::example("monster");
    writeFile(logPath("monster.mjs"), codegen::generate("js", monster, 0, 0, {.records = true}).code.toUtf8());
    writeFile(logPath("game.mjs"), idleMonsters);
    ui::OpenDocument document;
    document.reset(monster);
    ui::Playback playback(document);
    playback.followGame(logPath("live.sandlog"));
    const qint64 start = QDateTime::currentMSecsSinceEpoch();
    QProcess game;
    game.setWorkingDirectory(logPath({}));
    game.start("node", {"game.mjs", QString::number(start)});
    QTest::qWait(1500);
    Milliseconds worst = 0;
    for (Milliseconds now = 0; now < 6500; QTest::qWait(1)) {
        now = QDateTime::currentMSecsSinceEpoch() - start;
        require(playback.isLive() && playback.followedProgram(), "the game is followed");
        worst = std::max(worst, now - playback.debuggee()->clockOf(playback.debuggee()->agentCount() - 1));
    }
    game.kill();
    game.waitForFinished();
    return toSeconds(worst);
}

} // namespace

void addLogs() {
    time("log: open an hour of 100 agents", [] {
        openAnHour();
        return [] { openAnHour(); };
    });
    target("log: open an hour of 100 agents", {}, 5);
    time("log: seek in it, and explain the think", [] {
        return [opened = openAnHour(), random = std::make_shared<Random>(Random::stream(1, 0))] {
            logs::LogRun& run = opened->run();
            run.seek(static_cast<debug::Tick>(1 + random->next() * static_cast<double>(run.end() - 1)));
            require(debug::lastThought(run, 99).has_value() && !run.log().empty(), "there is a think to explain");
        };
    });
    target("log: seek in it, and explain the think", {}, 0.1);
    figure("log: seconds behind a live game, at worst", secondsBehindGame);
    target("log: seconds behind a live game, at worst", {}, 0.25);
}

} // namespace sandtable::bench
