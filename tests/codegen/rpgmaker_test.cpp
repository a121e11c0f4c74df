#include "base/files.h"
#include "base/lists.h"
#include "codegen/generate.h"
#include "formats/open_file.h"
#include "harness.h"
#include "sim/simulation.h"
#include "support/files.h"
#include "support/test.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace sandtable;

namespace {

QJsonArray rpgRows(const sim::Setup& setup) {
    QJsonArray rows;
    for (int y = 0; y < setup.scenario.map.rows.size(); ++y) {
        QString row;
        for (int x = 0; x < setup.scenario.map.rows[y].size(); ++x)
            row += setup.grid.isFree({x, y}) ? '.' : '#';
        rows << row;
    }
    return rows;
}

/// The mock's options for a map on which each terrain but the first is a region.
QJsonObject rpgTerrain(const Map& map) {
    QStringList rows = map.rows;
    QStringList names;
    for (int region = 0; region < map.terrain.size(); ++region) {
        rows.replaceInStrings(map.terrain[region].symbol, QString::number(region));
        names << QString::number(region) + ' ' + map.terrain[region].name;
    }
    return {{"regions", QJsonArray::fromStringList(rows)},
            {"mapMeta", QJsonObject{{"regions", names.mid(1).join(", ")}}}};
}

QJsonArray rpgUnits(const sim::Simulation& run) {
    QJsonArray units;
    for (const sim::Unit& unit : run.world().units) {
        const Piece& piece = run.setup().piece(unit.piece);
        const QPoint cell = run.setup().cellOf(unit.position);
        units << QJsonObject{{"name", piece.name},
                             {"x", cell.x()},
                             {"y", cell.y()},
                             {"alive", unit.isAlive()},
                             {"health", unit.health},
                             {"meta", QJsonObject{{"team", ' ' + piece.team},
                                                  {"kind", piece.kind},
                                                  {"healthVariable", QString::number(10 + units.size())}}}};
    }
    return units;
}

/// Each turn of those who run a machine: how the map stood before it, and how it ended.
struct TurnLog {
    QJsonArray turns;
    QStringList outcomes;
};

TurnLog turnsOf(sim::Simulation& run, int machine, bool withCells) {
    TurnLog log;
    while (run.world().turn.round < 12) {
        const int number = run.world().turn.number;
        const int agent = run.world().turn.agent;
        const QJsonArray before = rpgUnits(run);
        int hit = 0;
        while (run.world().turn.number == number && run.world().turn.round < 99) {
            run.step();
            for (const sim::Happening& happening : run.happenings())
                hit = happening.kind == sim::Happening::Kind::Hit ? happening.second + 1 : hit;
        }
        if (agent == engine::none || run.world().agents[agent].machine != machine || !before[agent][u"alive"].toBool())
            continue;
        log.turns << QJsonObject{{"id", agent + 1}, {"units", before}};
        const QPoint cell = run.setup().cellOf(run.world().units[agent].position);
        log.outcomes << run.programOf(agent)->nameOf(
                            engine::activeLeaves(*run.programOf(agent), run.memoryOf(agent))[0]) +
                            QString(" hits %1").arg(hit) +
                            (withCells ? QString(" at %1 %2").arg(cell.x()).arg(cell.y()) : QString());
    }
    return log;
}

} // namespace

class RpgMakerTest : public QObject {
    Q_OBJECT

    test::Workshop m_workshop;

    /// A machine whose one state does these things in every think. `say` and `show` print a number and a text.
    static Document documentDoing(const QStringList& statements) {
        Machine machine = test::machineFrom(R"("controls": "unit", "states": [{"name": "A"}], "actions": [
            {"name": "say", "parameters": [{"name": "x", "type": "number"}]},
            {"name": "show", "parameters": [{"name": "x", "type": "text"}]}])");
        machine.states.edit(findState(machine, "A")).act = statements;
        Document document = test::example("tactics");
        document.machines = {machine};
        document.kinds << UnitKind{.name = "Tower", .moves = 0} << UnitKind{.name = "Runner", .moves = 1000};
        return document;
    }

    /// `map` is the mock's arguments after the engine. `turn(id)` prints what was said, and where the event ends up.
    QString inGame(const Document& document, const QString& map, const QString& script) const {
        const codegen::Generated generated = codegen::generate("rpgmaker", document, 0);
        if (!generated.errors.empty())
            return generated.errors.front().message;
        m_workshop.write("plugin.js", generated.code);
        m_workshop.copy("tests/data/games/rpgmaker.js");
        m_workshop.write("main.js", R"(
            const red = (x, y, meta, more) => ({ name: "Red", x, y, meta: { team: "Red", ...meta }, ...more });
            const blue = (x, y, meta, more) => ({ name: "Blue", x, y, meta: { team: "Blue", ...meta }, ...more });
            const game = require("./rpgmaker.js")("MV", )" +
                                        map + R"();
            const said = [];
            console.warn = () => {};
            require("./plugin.js");
            $gameMap.setupEvents();
            Sandtable.M.host.say = Sandtable.M.host.show = (event, value) => said.push(value);
            const turn = id => {
                game.turn("M", id);
                console.log([...said.splice(0), "at", $gameMap.event(id).x, $gameMap.event(id).y].join(" "));
            };)" + script);
        return m_workshop.run("node", {"main.js"});
    }

private slots:
    void anEventTakesItsTurnsAsInThePreview_data() {
        QTest::addColumn<QString>("engine");
        QTest::addColumn<int>("scenario");
        QTest::addColumn<int>("machine");
        QTest::addColumn<QStringList>("previews");
        QTest::newRow("by health and terrain")
            << "MV" << 1 << 0
            << QStringList{
                   "choose(healthPercent < 80, nearest(enemies(1000)), weakest(enemies(1000)))",
                   R"(choose(terrainAt(directionTo(foe)) == "Road" and terrainAt == "Grass", "south", directionTo(foe)))"};
        for (const char* engine : {"MV", "MZ"}) {
            for (const int scenario : {0, 1, 2})
                QTest::addRow("%s follows walls in %d", engine, scenario) << engine << scenario << 0 << QStringList();
            QTest::addRow("%s finds a path out of the U", engine) << engine << 0 << 1 << QStringList();
        }
    }

    void anEventTakesItsTurnsAsInThePreview() {
        QFETCH(QString, engine);
        QFETCH(int, scenario);
        QFETCH(int, machine);
        QFETCH(QStringList, previews);
        Document document = test::example("tactics");
        for (int input = 0; input < previews.size(); ++input)
            document.machines[machine].inputs[input].preview = previews[input];
        sim::Simulation run(sim::makeSetup(document, document.scenarios[scenario]).setup, 1);
        // Of several shortest ways, the plugin's search may take another.
        const bool withCells = machine == 0;
        const QJsonArray start = rpgUnits(run);
        const TurnLog log = turnsOf(run, machine, withCells);
        m_workshop.write("plugin.js", codegen::generate("rpgmaker", document, machine).code);
        m_workshop.write("mock.js", QString::fromUtf8(readFile(test::sourcePath("tests/data/games/rpgmaker.js"))));
        m_workshop.write("case.json",
                         QString::fromUtf8(QJsonDocument(QJsonArray{engine, rpgRows(run.setup()), start, log.turns,
                                                                    withCells, rpgTerrain(run.setup().scenario.map)})
                                               .toJson()));
        m_workshop.write("main.js", R"(
            const [engine, rows, units, turns, withCells, terrain] = require("./case.json");
            const game = require("./mock.js")(engine, rows, units, terrain);
            console.warn = () => {};
            require("./plugin.js");
            const [command] = Object.keys(Sandtable);
            for (const { id, units } of turns) {
                units.forEach((unit, index) => index + 1 === id || game.put(index + 1, unit.x, unit.y, unit.alive));
                units.forEach((unit, index) => $gameVariables.setValue(10 + index, unit.health));
                const hit = game.turn(command, id);
                const { x, y } = $gameMap.event(id);
                console.log(`${Sandtable[command].statesOf(id)} hits ${hit}` + (withCells ? ` at ${x} ${y}` : ""));
            })");
        QVERIFY(log.outcomes.size() >= 8);
        QCOMPARE(m_workshop.run("node", {"main.js"}).split('\n'), log.outcomes);
    }

    void thinksAtOnce() {
        const Document document = openFile(test::sourcePath("tests/data/faults/first-think.sandtable")).document;
        m_workshop.write("plugin.js", codegen::generate("rpgmaker", document, 0).code);
        m_workshop.copy("tests/data/games/rpgmaker.js");
        m_workshop.write("main.js", R"(
            require("./rpgmaker.js")("MV", ["."], [{ name: "A", x: 0, y: 0, meta: {} }]);
            require("./plugin.js");
            const interpreter = new Game_Interpreter();
            interpreter.pluginCommand("FirstTurn", ["1"]);
            interpreter.updateWaitMode();
            console.log(Sandtable.First.statesOf(1)[0]);)");
        QCOMPARE(m_workshop.run("node", {"main.js"}), "B");
    }

    void pluginsShareClaimsAndATaskTakesRounds() {
        Machine machine = test::machineFrom(R"j("controls": "unit", "actions": [{"name": "Dig", "previewSeconds": 2}],
            "states": [{"name": "Wait", "transitions": [{"to": "Work"}]},
                       {"name": "Work", "claim": "offset(point(0, 0), 1, 0)", "task": "Dig()", "transitions": [{"when": "succeeded", "to": "Done"}]},
                       {"name": "Done"}])j");
        for (const char* name : {"One", "Two"}) {
            machine.name = name;
            m_workshop.write(machine.name + ".js", codegen::generate("rpgmaker", {{machine}}, 0).code);
        }
        m_workshop.copy("tests/data/games/rpgmaker.js");
        m_workshop.write("main.js", R"(
            const game = require("./rpgmaker.js")("MV", ["..."], [0, 1, 2].map(x => ({ name: "A", x, y: 0, meta: { team: "Red" } })));
            console.warn = () => {};
            require("./One.js");
            require("./Two.js");
            const turn = (command, id) => (game.turn(command, id), Sandtable[command].statesOf(id)[0]);
            console.log(turn("One", 1), turn("Two", 2), turn("One", 3), turn("One", 1), turn("One", 1), turn("Two", 2), turn("One", 3));
            game.put(2, 1, 0, false);
            console.log(turn("One", 3));)");
        QCOMPARE(m_workshop.run("node", {"main.js"}), "Work Wait Wait Work Done Work Wait\nWork");
    }

    void aDeadUnitDoesNotBlock() {
        const Document document = documentDoing({R"(step("east"))"});
        const QString map = R"(["......"], [red(0, 0), blue(1, 0), { name: "Door", x: 3, y: 0, meta: {} }])";
        QCOMPARE(inGame(document, map, R"(
            turn(1);
            game.put(2, 1, 0, false);
            game.put(3, 3, 0, false);
            turn(1);
            game.put(2, 1, 0, true);
            console.log($gameMap.event(1).canPass(2, 0, 4));)"),
                 "at 0 0\nat 2 0\nfalse");
    }

    void anEventWithNoActivePageIsAbsent() {
        const Document document = documentDoing(
            {"say(count(enemies))", R"(say(choose(exists("Blue"), distanceTo(unit("Blue")), -1)))", "endTurn()"});
        const QString map =
            R"(["......"], [red(0, 0), blue(1, 0, {}, { hasPage: false }), blue(4, 0, {}, { hasPage: false })])";
        QCOMPARE(inGame(document, map, "turn(1); turn(2); game.setPage(3, true); turn(1);"),
                 "0 -1 at 0 0\nat 1 0\n1 4 at 0 0");
    }

    void theSearchEndsAsNearAsAUnitCanStand_data() {
        QTest::addColumn<QString>("goal");
        QTest::addColumn<QString>("others");
        QTest::addColumn<QString>("end");
        QTest::newRow("a unit") << "nearest(enemies(99))" << "blue(103, 100)" << "at 102 100";
        QTest::newRow("a distant unit") << "nearest(enemies(999))" << "blue(200, 100)" << "at 104 100";
        QTest::newRow("a surrounded unit")
            << "nearest(enemies(99))" << "blue(104, 100), red(103, 100), red(105, 100), red(104, 99), red(104, 101)"
            << "at 103 101";
        QTest::newRow("a wall") << "point(100, 97)" << "" << "at 100 98";
        QTest::newRow("between cells") << "offset(position, 0.7, 0.2)" << "" << "at 104 100";
        QTest::newRow("off the map") << "point(100, 300)" << "" << "at 100 104";
    }
    void theSearchEndsAsNearAsAUnitCanStand() {
        QFETCH(QString, goal);
        QFETCH(QString, others);
        QFETCH(QString, end);
        const QString map =
            R"(Array.from({ length: 256 }, (_, y) => (y === 97 ? "#" : ".").padStart(101, ".").padEnd(256, ".")),
                               [red(100, 100), )" +
            others + ']';
        const QStringList lines =
            inGame(documentDoing({"moveTo(" + goal + ')'}), map, "turn(1); console.log(game.passesTested);")
                .split('\n');
        QCOMPARE(lines.first(), end);
        // MV's own search takes 416 for one step.
        QVERIFY2(lines.last().toInt() > 0 && lines.last().toInt() < 2 * 416, qPrintable(lines.last()));
    }

    void aGoalOutOfReachIsSearchedForOnceInATurn() {
        const QString map = R"([...Array(30).fill(".".repeat(30) + "#..")], [red(20, 5), blue(32, 5)])";
        const QStringList lines =
            inGame(documentDoing({"moveTo(nearest(enemies(99)))"}), map,
                   "turn(1); turn(1); game.passesTested = 0; turn(1); console.log(game.passesTested);")
                .split('\n');
        QCOMPARE(lines.value(2), "at 29 5");
        QVERIFY2(lines.last().toInt() < 4 * 30 * 30, qPrintable(lines.last()));
    }

    void theWayIsAShortestOneOnRandomMaps() {
        QCOMPARE(inGame(documentDoing({R"(moveTo(unit("Blue")))"}),
                        R"(["."], [red(0, 0, { kind: "Runner" }), blue(0, 0)])", R"(
            let seed = 1;
            const below = limit => (seed = seed * 16807 % 2147483647) % limit;
            const wrong = [];
            for (let round = 0; round < 200; ++round) {
                const [width, height] = [7 + below(4), 7 + below(4)];
                const rows = Array.from({ length: height }, () => Array.from({ length: width }, () => "..#"[below(3)]));
                const [from, to] = [[0, below(height)], [1 + below(width - 1), below(height)]];
                rows[from[1]][from[0]] = ".";
                game.setMap(rows, below(4));
                game.put(1, ...from, true);
                game.put(2, ...to, true);
                const gap = (x, y) => $gameMap.deltaX(x, to[0]) ** 2 + $gameMap.deltaY(y, to[1]) ** 2;
                const reached = new Map([[String(from), [...from, 0]]]);
                for (const [x, y, steps] of reached.values())
                    for (const way of [2, 4, 6, 8].filter(way => $gameMap.event(1).canPass(x, y, way))) {
                        const next = [$gameMap.roundXWithDirection(x, way), $gameMap.roundYWithDirection(y, way)];
                        if (!reached.has(String(next))) reached.set(String(next), [...next, steps + 1]);
                    }
                const [best] = [...reached.values()].map(([x, y, steps]) => [gap(x, y), steps]).sort((a, b) => a[0] - b[0]);
                game.stepsTaken = 0;
                game.turn("M", 1);
                if (String([gap($gameMap.event(1).x, $gameMap.event(1).y), game.stepsTaken]) !== String(best)) wrong.push(round);
            }
            console.log("wrong:", wrong.join());)"),
                 "wrong:");
    }

    void arrivingEndsTheOrder() {
        Document document = documentDoing({});
        document.machines[0] = test::machineFrom(R"j("controls": "unit", "states": [
            {"name": "Start", "transitions": [{"do": ["moveTo(nearest(enemies))"], "to": "Walk"}]},
            {"name": "Walk", "transitions": [{"when": "not hasOrder", "to": "There"}]}, {"name": "There"}])j");
        QCOMPARE(inGame(document, R"(["...."], [red(0, 0), blue(3, 0)])",
                        "turn(1); console.log(Sandtable.M.statesOf(1)[0]);"),
                 "at 2 0\nThere");
    }

    void loopingMapsAreMeasuredTheShortWay_data() {
        QTest::addColumn<int>("scrollType");
        QTest::addColumn<QString>("foe");
        QTest::addColumn<QString>("outcome");
        QTest::newRow("no loop") << 0 << "9, 0" << "0 9 east 0";
        QTest::newRow("across") << 2 << "9, 0" << "1 1 west 1";
        QTest::newRow("down") << 1 << "0, 8" << "1 2 north 0";
        QTest::newRow("the other axis") << 1 << "9, 0" << "0 9 east 0";
        QTest::newRow("both") << 3 << "7, 6" << "1 5 north 0";
    }
    void loopingMapsAreMeasuredTheShortWay() {
        QFETCH(int, scrollType);
        QFETCH(QString, foe);
        QFETCH(QString, outcome);
        const Document document = documentDoing({"say(count(enemies))", R"(say(distanceTo(unit("Blue"))))",
                                                 R"(show(directionTo(unit("Blue"))))",
                                                 R"(say(choose(inRange(unit("Blue")), 1, 0)))", "endTurn()"});
        const QString map = R"(Array(10).fill(".........."), [red(0, 0), blue(%1)], { scrollType: %2 })";
        QCOMPARE(inGame(document, map.arg(foe).arg(scrollType), "turn(1);"), outcome + " at 0 0");
    }

    void srpgCoreIsSaidNotToCombine() {
        const Document document = documentDoing({"endTurn()"});
        QVERIFY(codegen::generate("rpgmaker", document, 0)
                    .code.section("@help", 1)
                    .section("*/", 0, 0)
                    .contains("SRPG_core"));
        QVERIFY(readFile(test::sourcePath("docs/exports/rpgmaker.md")).contains("SRPG_core"));
        QCOMPARE(inGame(document, R"(["."], [red(0, 0)])", R"(
            console.warn = text => said.push(text.includes("SRPG_core"));
            turn(1);
            $gameSystem.isSRPGMode = () => true;
            turn(1);)"),
                 "at 0 0\ntrue at 0 0");
    }

    void terrainComesFromRegionsAndTerrainTags() {
        const Document document =
            documentDoing({"show(terrainAt)", R"(show(terrainAt("east")))", R"(show(terrainAt("west")))", "endTurn()"});
        const QString map = R"(["...."], [red(0, 0), red(2, 0)], { terrainTags: ["0112"], regions: ["0950"], %1 })";
        const auto seen = [&](const QString& options) {
            return inGame(document, map.arg(options), "turn(1); turn(2);");
        };
        QCOMPARE(seen(""), "Grass Grass  at 0 0\nGrass Grass Grass at 2 0");
        const QString settings =
            R"(settings: { terrainTags: "1 Forest, 2: Deep water", regions: "5=Road", otherTerrain: "Sand" },)";
        QCOMPARE(seen(settings), "Sand Forest  at 0 0\nRoad Deep water Forest at 2 0");
        QCOMPARE(
            seen(
                settings +
                R"(scrollType: 2, tilesetMeta: { terrainTags: " 1 Reeds, tall,2 Ice" }, mapMeta: { terrainTags: "2 Lava" })"),
            "Sand Reeds, tall Lava at 0 0\nRoad Lava Reeds, tall at 2 0");
        QVERIFY(
            seen(R"(mapMeta: { regions: "Road" })")
                .contains(R"(regions needs a number before each name, such as "1 Forest, 2 Water", but has "Road")"));
    }

    void healthComesFromVariables() {
        const Document document = documentDoing(
            {"say(health)", "say(maxHealth)", "say(healthPercent(weakest(enemies)))", "say(totalHealth(enemies))",
             "say(count(below(enemies, 50)))", "say(health(nobody))", "heal(25)", "endTurn()"});
        const QString map =
            R"(["...."], [red(0, 0, { kind: "Goblin", healthVariable: " 10" }), blue(1, 0, { kind: "Knight" }),
                                          blue(2, 0, { healthVariable: "11", maxHealthVariable: "12" })])";
        QCOMPARE(inGame(document, map, R"(
            turn(1);
            $gameVariables.setValue(10, $gameVariables.value(10) - 40);
            $gameVariables.setValue(12, 200);
            Sandtable.M.changeHealth(3, -50);
            $gameMap.setupEvents();
            turn(1);
            $gameVariables.setValue(11, -3);
            turn(1);
            turn(3);
            console.log($gameVariables.value(10), $gameMap.event(1).canPass(3, 0, 4));)"),
                 "60 60 100 220 0 0 at 0 0\n20 60 25 170 1 0 at 0 0\n45 60 100 120 0 0 at 0 0\nat 2 0\n60 true");
        QVERIFY(
            inGame(document, R"(["."], [red(0, 0, { healthVariable: "HP" })])", "")
                .contains(
                    R"(healthVariable of the event "Red" must be the number of a variable, from 1 to 20, but is "HP")"));
        QVERIFY(inGame(document, R"(["."], [red(0, 0, { movesVariable: "21" })])", "").contains(R"(but is "21")"));
    }

    void thePlayersHealthIsTheLeadersUnlessAVariableHoldsIt() {
        const Document document = documentDoing(
            {"say(totalHealth(enemies))", "say(maxHealth(nearest(enemies)))", R"(step("east"))", "endTurn()"});
        const QString map = R"([".."], [red(0, 0)], { player: { x: 1, y: 0 }, settings: { playerTeam: "Party", %1 } })";
        const QString script =
            R"(turn(1); Sandtable.M.changeHealth(-1, -30); turn(1); Sandtable.M.changeHealth(-1, -999); turn(1);
                                  console.log($gameMap.event(1).canPass(0, 0, 6));)";
        QCOMPARE(inGame(document, map.arg(""), script), "300 450 at 0 0\n270 450 at 0 0\n0 450 at 0 0\nfalse");
        QCOMPARE(inGame(document, map.arg(R"(playerHealthVariable: "7")"), script),
                 "450 450 at 0 0\n420 450 at 0 0\n0 0 at 0 0\ntrue");
    }

    void movesComeFromAVariable() {
        const QString map =
            R"(["..........", ".........."], [red(0, 0, { kind: "Knight", movesVariable: "5" }), red(0, 1, { kind: "Tower" })])";
        QCOMPARE(inGame(documentDoing({R"(step("east"))"}), map, R"(
            turn(1);
            $gameVariables.setValue(5, 5);
            turn(1);
            $gameVariables.setValue(5, 0);
            turn(1);
            turn(2);)"),
                 "at 3 0\nat 8 0\nat 8 0\nat 0 1");
    }

    void anOrderCannotBeATask() {
        const Machine machine =
            test::machineFrom(R"j("controls": "unit", "states": [{"name": "A", "task": "moveTo(home)"}])j");
        const std::vector<Problem> errors = codegen::generate("rpgmaker", {{machine}}, 0).errors;
        QCOMPARE(errors.size(), 1U);
        QVERIFY(errors[0].message.contains("“moveTo” cannot be a task"));
    }

    void aMissingWordIsBlamedWhereItIsWritten() {
        const Machine machine = test::machineFrom(R"j("controls": "unit",
            "inputs": [{"name": "Sees", "type": "bool", "preview": "count(visible(enemies)) > 0"}],
            "actions": [{"name": "Hide", "preview": ["attack(nearest(visible(enemies)))"]}],
            "functions": [{"name": "seen", "value": "count(visible(enemies))"}],
            "states": [{"name": "A", "do": ["Hide"], "transitions": [{"to": "B", "when": "Sees"}]},
                       {"name": "B", "transitions": [{"to": "A", "when": "Sees and seen > 1"}]}])j");
        QStringList blamed;
        for (const Problem& error : codegen::generate("rpgmaker", {{machine}}, 0).errors)
            blamed << describe(machine, error.site.item);
        blamed.sort();
        QCOMPARE(blamed.join(", "), "action Hide, function seen, input Sees");
    }

    void usersTextStaysText() {
        Machine machine = test::awkwardMachine();
        machine.note += "\n/*: @param x */ throw 1";
        Document document{{machine}, {{.name = "/*: kind"}}, test::example("tactics").scenarios};
        document.scenarios[0].map.terrain[0].name = "/*: terrain";
        m_workshop.write("plugin.js", codegen::generate("rpgmaker", document, 0).code);
        m_workshop.write("mock.js", QString::fromUtf8(readFile(test::sourcePath("tests/data/games/rpgmaker.js"))));
        m_workshop.write("main.js", R"(
            const game = require("./mock.js")("MV", ["."], [{ name: "A", x: 0, y: 0, meta: {} }]);
            console.warn = () => {};
            require("./plugin.js");
            const [command] = Object.keys(Sandtable);
            game.turn(command, 1);
            const headers = require("fs").readFileSync("plugin.js", "utf8").split("/" + "*:").length - 1;
            console.log(Sandtable[command].statesOf(1).length > 0, headers);)");
        QCOMPARE(m_workshop.run("node", {"main.js"}), "true 1");
    }
};

SANDTABLE_TEST(RpgMakerTest)
#include "rpgmaker_test.moc"
