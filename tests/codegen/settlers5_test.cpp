#include "base/files.h"
#include "base/lists.h"
#include "base/random.h"
#include "base/text.h"
#include "codegen/games/games.h"
#include "harness.h"
#include "support/files.h"
#include "support/random_machine.h"
#include "support/test.h"
#include "vm/runner.h"

#include <QRegularExpression>
#include <deque>

using namespace sandtable;

namespace {

using engine::Arguments;
using engine::Value;

/// What the sensors report for a while; tests/data/games/settlers5.lua reads the same.
struct SettlersWorld {
    int leaders, refreshing, radius, castle, enemies, standing, flags, draw;
};

/// One army as the engine runs it. A position is the number of its place, plus one.
class EngineArmy : public engine::Host {
public:
    EngineArmy(const engine::Program& program, const Piece& piece, int player, int id, const QStringList& places)
        : m_program(program), m_piece(piece), m_slot(QString("%1/%2").arg(player).arg(id)), m_id(id), m_places(places),
          m_runner(program), m_memory(program.memorySize), m_range(piece.radius), m_nextRange(piece.radius) {
        const auto resolve = [&](const engine::Datum& datum) {
            const Literal value = piece.parameters.value(datum.name, datum.initial);
            return engine::isOpaque(datum.type) ? place(literalText(value)) : engine::plainValue(value, *program.texts);
        };
        engine::initialise(program, m_memory, resolve);
        std::ranges::transform(program.variables, std::back_inserter(m_shared), resolve);
        m_landing = m_shared;
    }

    void tick(Milliseconds now, const SettlersWorld& world, QStringList& calls) {
        m_world = world;
        m_calls = &calls;
        if (now == 0)
            m_runner.start(m_memory, *this, now);
        if (now % toMilliseconds(m_program.machine.interval) == 0)
            m_runner.think(m_memory, *this, now);
        m_range = m_nextRange;
        m_shared = m_landing;
    }

    void reportStates(QStringList& calls) const {
        QStringList names;
        for (const int state : engine::activeLeaves(m_program, m_memory))
            names << m_program.nameOf(state).toLower().remove(' ');
        names.sort();
        for (const QString& name : std::as_const(names))
            calls << m_slot + " in " + name + ' ' + numberText(m_range);
    }

    engine::Answer input(int index) override {
        const engine::Datum& datum = m_program.inputs[index];
        if (datum.type == expr::Base::Bool)
            return Value::ofTruth((m_world.flags >> index & 1) != 0);
        return datum.type == expr::Base::Number ? Value::ofNumber(m_world.leaders)
                                                : engine::plainValue(datum.initial, *m_program.texts);
    }

    Value sense(const engine::Instruction& call, Arguments arguments) override {
        switch (call.word) {
        case Word::Leaders: return Value::ofNumber(leaders());
        case Word::HasFullStrength: return Value::ofTruth(leaders() >= m_piece.strength);
        case Word::IsVeryWeak: return Value::ofTruth(3 * leaders() < m_piece.strength);
        case Word::IsDead: return Value::ofTruth(leaders() == 0);
        case Word::Exists: return Value::ofTruth(m_world.castle != 0);
        case Word::Range: return Value::ofNumber(m_range);
        case Word::Radius: return Value::ofNumber(m_world.radius);
        case Word::IsRefreshing: return Value::ofTruth(m_world.refreshing != 0);
        case Word::EnemiesInArea: return Value::ofTruth((m_world.enemies >> (arguments[0].index() - 1) & 1) != 0);
        case Word::IsNear: return Value::ofTruth(leaders() > 0 && m_world.standing == arguments[0].index() - 1);
        case Word::Waypoints: return Value::ofNumber(countOf(m_places.filter(textOf(arguments[0]))));
        case Word::Waypoint: return place(textOf(arguments[0]) + numberText(arguments[1].number()));
        default: *m_calls << "the test does not know " + descriptorOf(call.word).name; return {};
        }
    }

    void order(const engine::Instruction& call, Arguments arguments) override {
        QString line = m_slot + ' ' + descriptorOf(call.word).name;
        if (call.word == Word::SetRange) {
            m_nextRange = arguments[0].number();
        } else if (call.word == Word::Message) {
            *m_calls << "message " + textOf(arguments[0]);
        } else if (call.word != Word::BuyTroop) {
            for (int index = 0; index < countOf(arguments); ++index)
                line += ' ' + numberText(call.word == Word::Redeploy && index == 0 ? arguments[0].index() - 1
                                                                                   : arguments[index].number());
            *m_calls << line;
        } else if (leaders() < m_piece.strength) {
            *m_calls << line + " UpgradeCategories.Leader" + textOf(arguments[0]);
        }
    }

    bool act(int action, Arguments /*arguments*/) override {
        *m_calls << "message " + m_program.declaredAction(action).name;
        return false;
    }

    Value locate(expr::Type /*type*/, Value thing) override { return thing; }
    Value shared(int variable) override { return m_shared[variable]; }
    void share(int variable, Value value) override { m_landing[variable] = value; }
    double random() override { return m_world.draw / 64.0; }

private:
    int leaders() const { return (m_world.leaders + m_id) % 9; }
    Value place(const QString& name) const { return Value::ofIndex(m_places.indexOf(name) + 1); }
    const QString& textOf(Value text) const { return (*m_program.texts)[text.index()]; }

    const engine::Program& m_program;
    Piece m_piece;
    QString m_slot;
    int m_id;
    QStringList m_places;
    engine::Runner m_runner;
    std::vector<Value> m_memory;
    std::vector<Value> m_shared;
    std::vector<Value> m_landing;
    double m_range;
    double m_nextRange;
    SettlersWorld m_world{};
    QStringList* m_calls = nullptr;
};

} // namespace

class Settlers5Test : public QObject {
    Q_OBJECT

    test::Workshop m_workshop;
    QStringList m_places;
    QString m_table;

    /// Gives what went wrong, if anything.
    QString exportIt(const Document& document) {
        const codegen::Generated generated = codegen::generate("settlers5", document, 0);
        if (!generated.errors.empty())
            return generated.errors.front().message;
        m_workshop.write("map.lua", generated.code);
        m_table = QRegularExpression(R"((ST_\w+)\.Setup)").match(generated.code).captured(1);
        m_places = generated.notices.filter("script names").first().section(": ", 1).chopped(1).split(", ");
        static const QRegularExpression textOrComment(R"(\x22(\\.|[^\x22\\])*\x22|--.*)");
        static const QRegularExpression newer(R"(\.\.\.|/{2}|\[=|\b0[xX]|\bgoto\b|^local|\w:\w)",
                                              QRegularExpression::MultilineOption);
        return generated.code.contains(QRegularExpression(R"([#%]|[^\n -~])"))
                   ? "not plain ASCII"
                   : newer.match(QString(generated.code).remove(textOrComment)).captured();
    }

    QString inGame(const QString& script) const {
        QString places;
        for (int index = 0; index < m_places.size(); ++index)
            places += QString("mock.places['%1'] = %2 ").arg(m_places[index]).arg(index);
        return m_workshop.run("lua5.1", {"-e", "mock = require('settlers5') " + places + script});
    }

    QString afterSetup(const QString& script, const QString& before = {}) const {
        return inGame("mock.world = {leaders = 2, castle = 1, enemies = 0, standing = 1, radius = 9, draw = 0} "
                      "ST = mock.load('map.lua', '" +
                      m_table + "') " + before + " ST.Setup() " + script + " print(table.concat(mock.calls, ';'))");
    }

    static Document documentWith(const Machine& machine, QList<Piece> pieces = {}) {
        Scenario scenario{.name = "Test", .teams = {{.name = "Red", .player = 4}}};
        scenario.map = test::example("army").scenarios.first().map;
        scenario.pieces = QList<Piece>{{.name = "First",
                                        .type = PieceType::Army,
                                        .team = "Red",
                                        .radius = 1000,
                                        .machine = machine.name,
                                        .strength = 3}} +
                          std::move(pieces);
        return {{machine}, test::example("army").kinds, {scenario}};
    }

    /// An army of player 4 that does these things once.
    static Document documentDoing(const QStringList& statements, const QString& keys = {}) {
        Machine machine = test::machineFrom(keys + R"("controls": "army", "interval": 1, "states": [{"name": "A"}])");
        machine.states.edit(findState(machine, "A")).enter = statements;
        return documentWith(machine);
    }

    static void addArmy(Document& document, const QString& name, int id = -1) {
        Piece army = document.scenarios[0].pieces[0];
        army.name = name;
        army.machine.clear();
        army.armyId = id;
        document.scenarios[0].pieces << army;
    }

    /// Runs the engine and the export side by side. Every state that was reached is added to `reached`.
    void compare(Document document, int sequences, int rows, QSet<QString>& reached) {
        Scenario& scenario = document.scenarios.first();
        scenario.pieces.removeIf([](const Piece& piece) { return piece.player; });
        for (Piece& piece : scenario.pieces)
            piece.respawn = 0;
        for (Machine& machine : document.machines) {
            for (int index = 0; index < machine.inputs.size(); ++index)
                if (Declaration& input = machine.inputs[index]; input.effectiveType() == expr::Base::Bool)
                    input.code.set("settlers5", QString("mock.bit(mock.world.flags, %1)").arg(index));
                else if (input.effectiveType() == expr::Base::Number)
                    input.code.set("settlers5", "mock.world.leaders");
            for (Action& action : machine.actions)
                action.code.set("settlers5", "Message(" + expr::quoted(action.name) + ')');
        }
        QCOMPARE(exportIt(document), "");
        const Milliseconds rowLength = toMilliseconds(document.machines.first().interval);
        QString worlds;
        const QStringList expected = engineLines(document, sequences, rows, worlds);
        m_workshop.write("rows.txt", worlds);
        const QStringList actual =
            inGame(QString("mock.play('map.lua', '%1', 'rows.txt', %2)").arg(m_table).arg(rowLength)).split('\n');
        for (int line = 0; line < expected.size(); ++line) {
            QCOMPARE(actual.value(line), expected[line]);
            for (const QString& call : expected[line].split(';').filter(" in "))
                reached.insert(call.section(' ', 2, 2));
        }
    }

    QStringList engineLines(const Document& document, int sequences, int rows, QString& worlds) const {
        const Scenario& scenario = document.scenarios.first();
        QHash<QString, engine::Compiled> compiled;
        Milliseconds tick = 0;
        for (const Machine& machine : document.machines) {
            compiled[machine.name] = codegen::compileForExport(document, machine);
            tick = std::gcd(tick, toMilliseconds(machine.interval));
        }
        Random random{1};
        const auto below = [&](int limit) { return static_cast<int>(random.next() * limit); };
        QStringList lines;
        for (int sequence = 0; sequence < sequences; ++sequence) {
            std::deque<EngineArmy> armies;
            QHash<QString, int> ids;
            for (const Piece& piece : scenario.pieces)
                if (piece.type == PieceType::Army)
                    armies.emplace_back(*compiled[piece.machine].program, piece,
                                        findNamed(scenario.teams, piece.team)->player, ids[piece.team]++, m_places);
            const int savesAt = sequence % 4 == 0 ? 1 + below(rows - 1) : -1;
            Milliseconds now = 0;
            for (int row = 0; row < rows; ++row) {
                const SettlersWorld world{below(9),
                                          below(4) / 3,
                                          800 * below(8),
                                          std::min(1, below(100)),
                                          below(1 << 12),
                                          below(countOf(m_places)),
                                          below(4) & (sequence | 2),
                                          below(64)};
                worlds += row == 0 ? "new" : row == savesAt ? "save" : "on";
                for (const int value : std::bit_cast<std::array<int, 8>>(world))
                    worlds += ' ' + QString::number(value);
                worlds += '\n';
                QStringList calls;
                for (; now < (row + 1) * toMilliseconds(document.machines.first().interval); now += tick)
                    for (EngineArmy& army : armies)
                        army.tick(now, world, calls);
                for (const EngineArmy& army : armies)
                    army.reportStates(calls);
                lines << calls.join(';');
            }
        }
        return lines;
    }

private slots:
    void initTestCase() {
        m_workshop.write("settlers5.lua", readFile(test::sourcePath("tests/data/games/settlers5.lua")));
    }

    void armyExampleMatchesTheEngine() {
        QSet<QString> reached;
        compare(test::example("army"), 1000, 36, reached);
        QVERIFY(reached.contains(QSet<QString>{"defend", "attack", "fallback", "refresh", "defeated", "raid"}));
    }

    void offensiveExampleMatchesTheEngine() {
        QSet<QString> reached;
        Document document = test::example("offensive-army");
        document.scenarios[0].pieces.removeIf([](const Piece& piece) { return piece.machine == "Garrison"; });
        compare(document, 1000, 24, reached);
        QVERIFY(
            reached.contains(QSet<QString>{"defensive", "offensivedefence", "attack", "pulsestart", "pulserunning"}));
    }

    void randomMachinesMatchTheEngine() {
        QSet<QString> reached;
        for (int seed = 1; seed <= 12 && !QTest::currentTestFailed(); ++seed)
            compare(documentWith(test::randomMachine(seed)), 5, 30, reached);
    }

    void awkwardNamesLoadAndSave() {
        QCOMPARE(exportIt({{test::awkwardMachine()}}), "");
        QCOMPARE(afterSetup("mock.run(1000) mock.saveAndLoad() mock.run(1000)"), "2/0 setup 0 3000");
    }

    void setupCreatesTheArmiesAndLossesRespawn() {
        Document document = documentWith(test::machineFrom(R"("interval": 5, "states": [{"name": "A"}])"),
                                         {{.name = "Human", .type = PieceType::Army, .team = "Red", .player = true}});
        Piece& army = document.scenarios[0].pieces[0];
        army.troops = {"Bow", "Bombard"};
        army.strength = 4;
        army.aggressive = true;
        army.respawn = 10;
        QCOMPARE(exportIt(document), "");
        const QString troops = ";4/0 enlarge Entities.PU_LeaderBow1 4 0;4/0 enlarge Entities.PV_Cannon1 0 0";
        QCOMPARE(afterSetup("mock.run(10000)"), "4/0 setup 0 1000 aggressive" + troops);
        QCOMPARE(afterSetup("mock.run(11000)"), "4/0 setup 0 1000 aggressive" + troops + troops);
    }

    void thinksInTheFirstTurnAndThenAtEveryInterval() {
        QCOMPARE(exportIt(documentWith(test::machineFrom(R"j("controls": "army", "interval": 2,
            "actions": [{"name": "say", "parameters": [{"name": "x", "type": "number"}], "settlers5": "Message(x)"}],
            "states": [{"name": "A", "do": ["say(time)"]}])j"))),
                 "");
        QCOMPARE(afterSetup("mock.calls = {} mock.run(100)"), "message 0");
        QCOMPARE(afterSetup("mock.calls = {} mock.run(4000)"), "message 0;message 2");
        QCOMPARE(afterSetup("mock.calls = {} mock.run(4100)"), "message 0;message 2;message 4");
    }

    void whatIsMissingIsInfinitelyFarAway() {
        QCOMPARE(exportIt(documentWith(
                     test::machineFrom(R"j("controls": "army", "variables": [{"name": "nobody", "type": "unit"}],
            "actions": [{"name": "say", "parameters": [{"name": "x", "type": "number"}], "settlers5": "Message(x)"}],
            "states": [{"name": "A", "enter": ["say(distanceTo(nobody) / distanceTo(nobody))", "say(1 / distanceTo(nobody))"]}])j"))),
                 "");
        QCOMPARE(afterSetup("mock.calls = {} mock.run(100)"), "message 0;message 0");
    }

    void armiesTakeTurnsAtAClaimAcrossASavedGame() {
        const Machine machine = test::machineFrom(R"j("controls": "army", "interval": 1,
            "events": [{"name": "go", "keep": 9, "parameters": [{"name": "turn", "type": "number"}]}],
            "actions": [{"name": "Dig", "previewSeconds": 2, "settlers5": "Message(army.name)"},
                        {"name": "say", "parameters": [{"name": "x", "type": "number"}], "settlers5": "Message(x)"}],
            "states": [{"name": "Wait", "enter": ["send(\u0022go\u0022, 30)"], "transitions": [{"on": "go", "to": "Work"}]},
                       {"name": "Work", "claim": "offset(point(1, 2), 3, 4)", "task": "Dig()", "transitions": [
                          {"when": "succeeded", "to": "Done", "do": ["say(yOf(around(point(0, 0), point(1, 0), go.turn, time)))"]}]},
                       {"name": "Done"}])j");
        Document document = documentWith(machine);
        Piece second = document.scenarios[0].pieces[0];
        second.name = "Second";
        document.scenarios[0].pieces << second;
        QCOMPARE(exportIt(document), "");
        QCOMPARE(afterSetup("mock.calls = {} mock.run(1000) mock.saveAndLoad() mock.run(5000)"),
                 "message First;message 1;message Second;message 2");
    }

    void anOrderCannotBeATask() {
        QVERIFY(exportIt(documentWith(test::machineFrom(
                             R"j("controls": "army", "states": [{"name": "A", "task": "advance()"}])j")))
                    .contains("“advance” cannot be a task"));
    }

    void unknownNamesAreErrors() {
        Document document = documentWith(test::machineFrom(R"("states": [{"name": "A"}])"));
        QCOMPARE(exportIt(document), "");
        QCOMPARE(afterSetup("mock.calls = {} mock.run(100) print(ST.IsIn('First', 'A'))"), "true");
        QVERIFY(afterSetup("ST.IsIn('First', 'a')").contains("First has no state called a"));
        QVERIFY(afterSetup("ST.Send('Frist', 'alarm')").contains("there is no army called Frist"));
        document.scenarios[0].pieces[0].parameters.insert("sigth", 1.0);
        QVERIFY(exportIt(document).contains("no parameter “sigth”"));
    }

    void theOtherSensorsAndOrdersReachTheGame() {
        const Machine machine = test::machineFrom(R"j("controls": "army", "interval": 1,
            "events": [{"name": "help", "parameters": [{"name": "much", "type": "number"}]}],
            "actions": [{"name": "say", "parameters": [{"name": "x", "type": "number"}], "settlers5": "Message(\u0027größe \u0027 ..\u00a0x) -- 5%"}],
            "states": [{"name": "A", "enter": ["upgrade(Sword, 9)", "enlarge(Sword, place('Road'))", "buyTroop(Bombard)",
                "synchronize(army('First'))", "tell(army('First'), 'help', 5)", "say(resource('sulphur'))",
                "say(distanceTo(home))", "say(distanceBetween(anchor, point(40003, 4)))", "setHome(waypoint('Road', 4))", "setStrength(2)",
                "say(choose(isAlive(unit('Castle')) and not isAlive(closestEnemy) and isWeak, strength, 0))",
                "say(choose(isInZone(positionOf(position), 'Yard'), 1, 0))", "redeploy(closestEnemy)"],
              "transitions": [{"on": "help", "do": ["say(help.much + strength)", "redeploy(home)"]}]}])j");
        QCOMPARE(exportIt(documentWith(machine, {{.name = "Road", .type = PieceType::Route, .points = {{}}},
                                                 {.name = "Yard", .type = PieceType::Zone, .radius = 25000}})),
                 "");
        QCOMPARE(m_places, (QStringList{"Road1", "Road2", "Castle", "Yard", "First"}));
        const QString upgrade = "4 upgrade UpgradeCategories.LeaderSword;";
        QCOMPARE(
            afterSetup("mock.calls = {} mock.run(2000)", "mock.players[4].stock = {Sulfur = 1000, SulfurRaw = 10000}"),
            upgrade.repeated(3) +
                "4/0 enlarge Entities.PU_LeaderSword4 4 0;4/0 buyTroop Entities.PV_Cannon1;"
                "4/0 redeploy 1 1000;message größe 11000;message größe 30000;message größe 5;message größe 3;"
                "message größe 1;message größe 7;4/0 redeploy 1");
    }

    void everyPlayerWithAnArmyGetsAnAi() {
        Document document = documentDoing({});
        Scenario& scenario = document.scenarios[0];
        scenario.teams << Team{.name = "Blue", .player = 5, .resources = {{"gold", 70}, {"Sulphur", 9}}}
                       << Team{.name = "Green", .player = 6, .resources = {{"gold", 1}}};
        addArmy(document, "Second");
        scenario.pieces.last().team = "Blue";
        QCOMPARE(exportIt(document), "");
        QCOMPARE(afterSetup("mock.calls = {} for player = 4, 6 do mock.describe(player) end"),
                 "4 AI free idle 0 0;5 AI free idle 70 9;6 no AI pays idle 0 0");
    }

    void anExistingAiIsLeftAsItIs_data() {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
        QTest::newRow("the map editor's") << "mock.globals.MapEditor_SetupAI(4, 2)" << "4 AI free builds 1000 0";
        QTest::newRow("the same, changed")
            << "mock.globals.MapEditor_SetupAI(4, 2) mock.players[4].stock = {} mock.players[4].paysLeaders = true"
            << "4 AI pays builds 0 0";
        QTest::newRow("another player's") << "mock.globals.MapEditor_SetupAI(3, 2)" << "4 AI free idle 70 0";
        QTest::newRow("the script's own") << "mock.globals.SetupPlayerAi(4, {rebuild = {}, resources = {sulfur = 5}})"
                                          << "4 AI free builds 0 5";
        QTest::newRow("one without resources")
            << "mock.globals.SetupPlayerAi(4, {rebuild = {}})" << "4 AI free builds 70 0";
    }
    void anExistingAiIsLeftAsItIs() {
        QFETCH(QString, before);
        QFETCH(QString, after);
        Document document = documentDoing({"buyTroop(Sword)"});
        document.scenarios[0].teams[0].resources = {{"gold", 70}};
        QCOMPARE(exportIt(document), "");
        QCOMPARE(afterSetup("mock.calls = {} mock.describe(4)", before), after);
    }

    void theMapEditorsArmiesKeepTheirIds() {
        Document document = documentDoing({});
        addArmy(document, "Second");
        addArmy(document, "Third", 5);
        QCOMPARE(exportIt(document), "");
        QCOMPARE(afterSetup("", "mock.globals.MapEditor_SetupAI(4, 2)"),
                 "4/0 setup 0 1000;4/6 setup 1 1000;4/5 setup 2 1000");
        QCOMPARE(afterSetup("", "mock.globals.MapEditor_SetupAI(4, 3)"),
                 "4/0 setup 0 1000;4/7 setup 1 1000;"
                 "message Sandtable: MapEditor_SetupAI also steers the army Third, whose id is 5;4/5 setup 2 1000");
    }

    void theDesignerNamesTheEntities() {
        Document document =
            documentDoing({"enlarge(Knight)", "upgrade(Knight, 5)", "enlarge(Knight)", "buyTroop(Knight)",
                           "upgrade(Bandit, 1)", "enlarge(Bandit)", "upgrade(Gun, 1)", "buyTroop(Gun)"});
        document.kinds = {{.name = "Knight",
                           .tiers = 2,
                           .code = "BlackKnightLeaderMace1",
                           .tierCodes = {"CU_BlackKnight_LeaderMace1", "CU_BlackKnight_LeaderMace2", "Unreached"}},
                          {.name = "Bandit", .tiers = 2, .tierCodes = {"CU_BanditLeaderBow1", "CU_BanditLeaderSword2"}},
                          {.name = "Gun", .tiers = 2, .tierCodes = {"PV_Cannon1", "PV_Cannon3"}}};
        QCOMPARE(exportIt(document), "");
        QCOMPARE(
            afterSetup("mock.run(100)"),
            "4/0 setup 0 1000;4/0 enlarge Entities.CU_BlackKnight_LeaderMace1 0 0;"
            "4 upgrade UpgradeCategories.BlackKnightLeaderMace1;4/0 enlarge Entities.CU_BlackKnight_LeaderMace2 0 0;"
            "4/0 buyTroop UpgradeCategories.BlackKnightLeaderMace1;4/0 enlarge Entities.CU_BanditLeaderSword2 0 0;"
            "4/0 buyTroop Entities.PV_Cannon3");
        document.kinds[1].tiers = 3;
        QVERIFY(exportIt(document).contains("“Bandit” has 3 tiers, but codes for only 2"));
        document.kinds[1].tierCodes << "Entities.CU_BanditLeaderSword1";
        QVERIFY(exportIt(document).contains("“Entities.CU_BanditLeaderSword1” is not the name of an entity"));
    }

    void setupReportsTheEntitiesThatTheGameLacks() {
        Document document =
            documentDoing({"enlarge(Rider)", "buyTroop(Barbarian)", "buyTroop(Elf)", "upgrade(Elf, 1)"});
        document.kinds = {{.name = "Bandit", .code = "LeaderBandit"},
                          {.name = "Rider", .tiers = 3, .code = "LeaderCavalry"},
                          {.name = "Barbarian", .code = "LeaderBarbarian"},
                          {.name = "Elf", .tiers = 2, .code = "LeaderElf"},
                          {.name = "Unused", .code = "LeaderUnused"}};
        document.scenarios[0].pieces[0].troops = {"Bandit"};
        QCOMPARE(exportIt(document), "");
        QCOMPARE(afterSetup("mock.run(100)"),
                 "message Sandtable: the game has no entity type PU_LeaderBandit1 for the kind Bandit;"
                 "message Sandtable: the game has no entity type PU_LeaderCavalry3 for the kind Rider;"
                 "message Sandtable: the game has no upgrade category LeaderElf for the kind Elf;4/0 setup 0 1000;"
                 "4/0 enlarge Entities.PU_LeaderCavalry1 0 0;4/0 buyTroop UpgradeCategories.LeaderBarbarian");
    }

    void setupChecksWhatVariablesAndParametersName() {
        Document document = documentDoing({"goal = \"Yard\"", "enlarge(troop, place(goal))"},
                                          R"("variables": [{"name": "goal", "value": "Gate"}],
                                             "parameters": [{"name": "troop", "type": "Kind", "value": "Sword"}],)");
        document.kinds << UnitKind{.name = "Bandit", .code = "LeaderBandit"}
                       << UnitKind{.name = "Elf", .code = "LeaderElf"};
        document.scenarios[0].pieces[0].parameters.insert("troop", QString("Bandit"));
        for (const char* name : {"Gate", "Yard", "Unused"})
            document.scenarios[0].pieces << Piece{.name = name, .type = PieceType::Place};
        QCOMPARE(exportIt(document), "");
        QCOMPARE(
            afterSetup("", "mock.places = {First = 0}"),
            "message Sandtable: the map has no entity called Gate;message Sandtable: the map has no entity called Yard;"
            "message Sandtable: the game has no entity type PU_LeaderBandit1 for the kind Bandit;4/0 setup 0 1000");
    }

    void theExamplesNameOnlyWhatTheGameHas() {
        for (const char* name : {"army", "offensive-army"}) {
            Document document = documentDoing({});
            document.kinds = test::example(name).kinds;
            QStringList& enter = document.machines[0].states.edit(findState(document.machines[0], "A")).enter;
            for (const UnitKind& kind : std::as_const(document.kinds))
                if (kind.speed > 0)
                    enter << QString("upgrade(%1, 9)").arg(kind.name) << QString("enlarge(%1)").arg(kind.name);
            QCOMPARE(exportIt(document), "");
            const QString calls = afterSetup("mock.run(100)");
            QCOMPARE(calls.count(" enlarge Entities."), 10);
            QVERIFY2(!calls.contains("Sandtable:"), qPrintable(calls));
        }
    }

    void setupReportsEveryMissingScriptName() {
        Document document = documentDoing(
            {"redeploy(place(\"Gate\"))", "redeploy(waypoint(\"Road\", 1))", "synchronize(army(\"Human\"))"});
        document.scenarios[0].pieces << Piece{.name = "Gate", .type = PieceType::Place}
                                     << Piece{.name = "Road", .type = PieceType::Route, .points = {{}}}
                                     << Piece{.name = "Human", .type = PieceType::Army, .team = "Red", .player = true};
        QCOMPARE(exportIt(document), "");
        const QString missing = "message Sandtable: the map has no entity called ";
        QCOMPARE(afterSetup("mock.run(100)", "mock.places = {First = 0, Road1 = 1}"),
                 missing + "Gate;" + missing + "Road2;4/0 setup 0 1000;4/0 redeploy 1");
        // The game shows no errors, so the message comes first.
        QCOMPARE(afterSetup("", "mock.places.First = nil assert(not pcall(ST.Setup)) print(mock.calls[1]) os.exit()"),
                 missing + "First");
    }

    void synchronizeSendsTheOtherToTheTroopsAndNotToTheAnchor() {
        Document document = documentDoing({"redeploy(point(70000, 0), 5)", "synchronize(army(\"Second\"))"});
        addArmy(document, "Second");
        QCOMPARE(exportIt(document), "");
        QCOMPARE(afterSetup("mock.calls = {} mock.world.standing = 3 mock.run(100)"),
                 "4/0 redeploy 7 5;4/1 redeploy 3 1000");
        QCOMPARE(afterSetup("mock.calls = {} mock.world.leaders = 0 mock.run(100)"),
                 "4/0 redeploy 7 5;4/1 redeploy 7 1000");
    }

    void whatTheGameCannotDoIsReportedWhereItIsUsed_data() {
        QTest::addColumn<QString>("statement");
        QTest::addColumn<QString>("reason");
        QTest::newRow("sensor") << "redeploy(nearest(enemies))" << "has no “enemies”";
        QTest::newRow("leaders") << "setStrength(9)" << "8 leaders";
        QTest::newRow("kind") << "enlarge(Keep)" << "code for a troop";
        QTest::newRow("size") << "message(\"" + QString(16000, 'x') + "\")" << "saved game";
    }
    void whatTheGameCannotDoIsReportedWhereItIsUsed() {
        QFETCH(QString, statement);
        QFETCH(QString, reason);
        Machine machine = test::machineFrom(
            R"j("controls": "army", "states": [{"name": "A", "do": ["setStrength(8)", "enlarge(Bow)"]}, {"name": "B"}])j");
        machine.states.edit(findState(machine, "B")).act = {statement};
        const codegen::Generated generated = codegen::generate("settlers5", documentWith(machine), 0);
        QVERIFY(generated.code.isEmpty() && !generated.errors.empty());
        QVERIFY2(generated.errors[0].message.contains(reason), qPrintable(generated.errors[0].message));
        for (const Problem& problem : generated.errors)
            QCOMPARE(problem.states, {findState(machine, "B")});
    }

    void armiesPastTheGamesLimitsAreReported() {
        const Document fine = documentWith(test::machineFrom(R"j("inputs": [{"name": "x", "type": "bool"}],
                                                           "states": [{"name": "A", "transitions": [{"when": "x", "to": "A"}]}])j"));
        QVERIFY(codegen::generate("settlers5", fine, 0).notices.last().contains("TODO: ST_Test.machines.M.own.x"));
        const auto refusal = [&](const std::function<void(Document&)>& change) {
            Document document = fine;
            change(document);
            return exportIt(document);
        };
        QVERIFY(refusal([](Document& d) { d.scenarios[0].pieces[0].armyId = 10; }).contains("0 to 9"));
        QVERIFY(refusal([](Document& d) { d.scenarios[0].pieces[0].strength = 9; }).contains("8 leaders"));
        QVERIFY(refusal([](Document& d) { d.scenarios[0].teams[0].player = 9; }).contains("1 to 8"));
        QVERIFY(refusal([](Document& d) {
                    d.machines[0].inputs[0].code.set("settlers5", "#list > 0");
                }).contains("Lua 5.0"));
    }
};

SANDTABLE_TEST(Settlers5Test)
#include "settlers5_test.moc"
