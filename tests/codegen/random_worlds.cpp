#include "random_worlds.h"

#include "arena.h"
#include "base/lists.h"
#include "base/random.h"
#include "compiler/compile.h"
#include "formats/open_file.h"
#include "support/files.h"
#include "support/random_machine.h"

namespace sandtable::test {
namespace {

struct WorldDice {
    Random random;

    int below(int limit) { return static_cast<int>(random.next() * limit); }
    QString oneOf(const QStringList& names) { return names[below(countOf(names))]; }
    /// Exact in 32 bits, and never on the edge of a cell.
    double within(int from, int to) { return from + (2 * below(128 * (to - from)) + 1) / 256.0; }
    QPointF spot(int left, int right, int height) {
        const double x = within(left, right);
        return {x, within(2, height - 2)};
    }
};

Document crewDocument() {
    return openFile(sourcePath("tests/data/exports/crew.sandtable")).document;
}

Scenario scenarioFor(int seed, double seconds, const Map& map) {
    return {.id = seed,
            .name = QString("Seed %1").arg(seed),
            .seconds = seconds,
            .map = map,
            .teams = {{"Red"}, {"Blue"}, {"Green"}, {"Wild"}}};
}

Piece& addPiece(Scenario& scenario, const QString& name, PieceType type, QPointF at) {
    return scenario.pieces.emplace_back(
        Piece{.id = countOf(scenario.pieces) + 1, .name = name, .type = type, .at = at});
}

void addLandmarks(Scenario& scenario, const std::function<QPointF()>& spot) {
    addPiece(scenario, "Well", PieceType::Place, spot());
    addPiece(scenario, "Gem", PieceType::Item, spot());
    addPiece(scenario, "Round", PieceType::Route, spot()).points = {spot(), spot()};
    addPiece(scenario, "Field", PieceType::Zone, spot()).points = {spot(), spot(), spot(), spot()};
    addPiece(scenario, "Pond", PieceType::Zone, spot()).radius = 7;
}

void addUnits(Scenario& scenario, WorldDice& dice, const QString& machine, int count,
              const std::function<QPointF()>& spot) {
    for (int index = 0; index < count; ++index) {
        Piece& unit = addPiece(scenario, index < 26 ? QString(QChar('A' + index)) : QString::number(index),
                               PieceType::Unit, spot());
        unit.kind = dice.oneOf({"Scout", "Brute", "Mage", machine == "Busy" ? "Scout" : "Hero"});
        unit.team = dice.oneOf({"Red", "Red", "Blue", "Blue", "Green", "Wild"});
        unit.machine = machine;
        // Gaining levels is the game's business.
        unit.level = unit.kind == "Hero" ? highestLevel : 1 + dice.below(4);
        unit.facing = dice.below(360);
        unit.parameters = {
            {"hurt", dice.below(6) == 0 ? 1000.0 : dice.within(0, 60)}, {"far", dice.within(3, 14)}, {"spot", spot()}};
    }
    scenario.diplomacy = {{"Red", "Green", static_cast<Stance>(dice.below(4))},
                          {"Wild", "Red", Stance::NeutralHostile},
                          {"Blue", "Wild", static_cast<Stance>(dice.below(4))}};
}

/// Inputs that change as time goes by.
void givePreviews(Machine& machine) {
    for (int index = 0; index < machine.inputs.size(); ++index) {
        Declaration& input = machine.inputs[index];
        const QString wave = QString("((time * %1) % 6)").arg(3.25 + 2 * index);
        const QString type = typeNameOf(input);
        if (input.preview.isEmpty())
            input.preview = type == "bool" ? wave + " < 3" : type == "number" ? "floor" + wave : QString();
    }
}

Machine tellerOf(const Machine& machine) {
    Machine teller = machineFrom(R"("controls": "unit", "states": [{"name": "Tell"}])");
    teller.name = "Teller of " + machine.name;
    const auto program = engine::compile(machine).program;
    for (const engine::EventCode& event : program->events)
        if (!event.name.startsWith("done."))
            addTransition(teller, {.source = 1,
                                   .when = "chance(0.3)",
                                   .actions = {"tell(allies(100), " + expr::quoted(event.name) + ')'}});
    return teller;
}

} // namespace

Document sensingWorlds(int seeds) {
    Document document = crewDocument();
    for (int seed = 1; seed <= seeds; ++seed) {
        WorldDice dice{Random::stream(seed, 0)};
        Scenario scenario = scenarioFor(seed, 0.25, arenaMap(24, 16, 12));
        scenario.map.scale = seed % 3 == 0 ? 2 : 1;
        const auto spot = [&] {
            return (dice.below(3) == 0 ? dice.spot(14, 23, 16) : dice.spot(1, 11, 16)) * scenario.map.scale;
        };
        // With more than a few, the crew sorts them into cells.
        addUnits(scenario, dice, "Sensing", seed % 6 == 0 ? 40 : 7, spot);
        addLandmarks(scenario, spot);
        document.scenarios << scenario;
    }
    return document;
}

Document busyWorlds(int seeds) {
    Document document = crewDocument();
    for (int seed = 1; seed <= seeds; ++seed) {
        WorldDice dice{Random::stream(seed, 0)};
        // Nobody flees as far as an edge, near which the preview's paths bend.
        Scenario scenario = scenarioFor(seed, 25, arenaMap(160, 160));
        const auto spot = [&] { return dice.spot(2, 18, 20) + QPointF(70, 70); };
        addUnits(scenario, dice, "Busy", 4, spot);
        addLandmarks(scenario, spot);
        document.scenarios << scenario;
    }
    return document;
}

Document waveWorlds(int seeds) {
    Document document = crewDocument();
    for (int seed = 1; seed <= seeds; ++seed) {
        WorldDice dice{Random::stream(seed, 0)};
        Scenario scenario = scenarioFor(seed, 20, arenaMap(30, 20));
        scenario.ticksPerSecond = std::array{20, 50, 8}[seed % 3];
        scenario.waveTeam = "Wild";
        scenario.loopWaves = seed % 2 == 0;
        Piece& tower = addPiece(scenario, "Tower", PieceType::Building, dice.spot(10, 20, 20));
        tower.kind = "Mage";
        tower.team = "Red";
        tower.machine = "Tower";
        addPiece(scenario, "Gate", PieceType::Place, dice.spot(2, 5, 20));
        addPiece(scenario, "Keep", PieceType::Zone, dice.spot(22, 27, 20)).radius = 3;
        // Both kinds are equally fast: rounding would decide on which side one overtakes the other.
        for (int wave = 0; wave < 3; ++wave) {
            scenario.waves << Wave{dice.below(300) / 100.0, {"Gate"}, {"Keep"}};
            for (int group = dice.below(3); group >= 0; --group)
                scenario.waves.last().groups << WaveGroup{dice.oneOf({"Scout", "Runner"}), dice.below(4) + 1,
                                                          (40 + dice.below(900) / 10.0) / 100};
        }
        document.scenarios << scenario;
    }
    return document;
}

Document randomMachineWorlds(int seeds) {
    Document document{.kinds = crewDocument().kinds};
    document.kinds.removeIf([](const UnitKind& kind) { return !kind.machine.isEmpty(); });
    for (int seed = 1; seed <= seeds; ++seed) {
        WorldDice dice{Random::stream(seed, 0)};
        Machine machine = randomMachine(seed, {.states = seed == 10      ? 120
                                                         : seed % 5 == 0 ? 40
                                                                         : 0,
                                               .usesTasks = seed % 3 != 0});
        machine.name = QString("Random %1").arg(seed);
        givePreviews(machine);
        Scenario scenario = scenarioFor(seed, 4, arenaMap(30, 30));
        for (const Machine& one : {machine, tellerOf(machine)}) {
            document.machines << one;
            document.machines.last().id = countOf(document.machines);
        }
        for (const char* name : {"A", "B", "C", "Teller"}) {
            Piece& unit = addPiece(scenario, name, PieceType::Unit, dice.spot(2, 28, 30));
            unit.kind = "Brute";
            unit.team = unit.name == "B" ? "Green" : "Red";
            unit.machine = unit.name == "Teller" ? document.machines.last().name : machine.name;
        }
        scenario.diplomacy = {{"Red", "Green", Stance::Ally}};
        document.scenarios << scenario;
    }
    return document;
}

} // namespace sandtable::test
