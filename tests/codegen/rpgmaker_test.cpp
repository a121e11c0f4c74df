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

QJsonArray rpgUnits(const sim::Simulation& run) {
    QJsonArray units;
    for (const sim::Unit& unit : run.world().units) {
        const Piece& piece = run.setup().piece(unit.piece);
        const QPoint cell = run.setup().cellOf(unit.position);
        units << QJsonObject{{"name", piece.name},
                             {"x", cell.x()},
                             {"y", cell.y()},
                             {"alive", unit.isAlive()},
                             {"meta", QJsonObject{{"team", ' ' + piece.team}, {"kind", piece.kind}}}};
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

private slots:
    void anEventTakesItsTurnsAsInThePreview_data() {
        QTest::addColumn<QString>("engine");
        QTest::addColumn<int>("scenario");
        QTest::addColumn<int>("machine");
        for (const char* engine : {"MV", "MZ"}) {
            for (const int scenario : {0, 1, 2})
                QTest::addRow("%s follows walls in %d", engine, scenario) << engine << scenario << 0;
            QTest::addRow("%s finds a path out of the U", engine) << engine << 0 << 1;
        }
    }

    void anEventTakesItsTurnsAsInThePreview() {
        QFETCH(QString, engine);
        QFETCH(int, scenario);
        QFETCH(int, machine);
        const Document document = test::example("tactics");
        sim::Simulation run(sim::makeSetup(document, document.scenarios[scenario]).setup, 1);
        // Of several shortest ways, the plugin's search may take another.
        const bool withCells = machine == 0;
        const QJsonArray start = rpgUnits(run);
        const TurnLog log = turnsOf(run, machine, withCells);
        m_workshop.write("plugin.js", codegen::generate("rpgmaker", document, machine).code);
        m_workshop.write("mock.js", QString::fromUtf8(readFile(test::sourcePath("tests/data/games/rpgmaker.js"))));
        m_workshop.write(
            "case.json",
            QString::fromUtf8(
                QJsonDocument(QJsonArray{engine, rpgRows(run.setup()), start, log.turns, withCells}).toJson()));
        m_workshop.write("main.js", R"(
            const [engine, rows, units, turns, withCells] = require("./case.json");
            const game = require("./mock.js")(engine, rows, units);
            console.warn = () => {};
            require("./plugin.js");
            const [command] = Object.keys(Sandtable);
            for (const { id, units } of turns) {
                units.forEach((unit, index) => index + 1 === id || game.put(index + 1, unit.x, unit.y, unit.alive));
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

    void anOrderCannotBeATask() {
        const Machine machine =
            test::machineFrom(R"j("controls": "unit", "states": [{"name": "A", "task": "moveTo(home)"}])j");
        const std::vector<Problem> errors = codegen::generate("rpgmaker", {{machine}}, 0).errors;
        QCOMPARE(errors.size(), 1U);
        QVERIFY(errors[0].message.contains("“moveTo” cannot be a task"));
    }

    void usersTextStaysText() {
        Machine machine = test::awkwardMachine();
        machine.note += "\n/*: @param x */ throw 1";
        m_workshop.write("plugin.js", codegen::generate("rpgmaker", {{machine}}, 0).code);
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
