#include "model/document.h"

#include "base/lists.h"
#include "base/text.h"
#include "base/tr.h"

namespace sandtable {
namespace {

QStringList arenaRows() {
    return {
        "########################", "#......................#", "#......................#", "#..................TT..#",
        "#.................TTT..#", "#......###.............#", "#......###.............#", "#......................#",
        "#..............#.......#", "#..............#.......#", "#..............#.......#", "#......................#",
        "#.~~...................#", "#.~~~..................#", "#......................#", "########################",
    };
}

QString ensureKind(Document& document, const UnitKind& kind) {
    if (indexNamed(document.kinds, kind.name) < 0)
        document.kinds << kind;
    return kind.name;
}

QString ensureCreature(Document& document) {
    return ensureKind(document, {.name = "Creature", .emblem = Emblem::Monster});
}

QString unusedScenarioName(const Document& document, const QString& wanted) {
    return unusedName(wanted, [&](const QString& name) { return indexNamed(document.scenarios, name) >= 0; });
}

} // namespace

bool Conflict::operator==(const Conflict& other) const {
    return ours == other.ours && theirs == other.theirs;
}

Document ownPartOf(Document document) {
    const auto isFromLibrary = [](const auto& part) { return !part.library.isEmpty(); };
    document.machines.removeIf(isFromLibrary);
    document.functions.removeIf(isFromLibrary);
    document.curves.removeIf(isFromLibrary);
    document.kinds.removeIf(isFromLibrary);
    document.skills.removeIf(isFromLibrary);
    document.libraryProblems.clear();
    return document;
}

DocumentNames namesGivenBy(const Document& document) {
    return {namesOf(document.kinds), document.functions, document.curves};
}

Machine commonOf(const Document& document) {
    Machine common;
    common.id = commonId;
    common.name = Tr::tr("All machines");
    common.functions = document.functions;
    common.curves = document.curves;
    return common;
}

Document behaviourOf(Document document) {
    document.tests.clear();
    document.sweeps.clear();
    document.accepted.clear();
    document.exports.clear();
    document.conflicts.clear();
    for (Machine& machine : document.machines)
        machine.diagram = {};
    return document;
}

bool behavesAlike(const Document& a, const Document& b) {
    return behaviourOf(a) == behaviourOf(b);
}

void addDefaultScenario(Document& document, const Machine& machine) {
    const QString creature = ensureCreature(document);
    const QString hero = ensureKind(document, {.name = "Hero", .emblem = Emblem::Sword, .speed = 4});

    Piece agent{.name = "Agent", .team = "Red", .at = {4.5, 3.5}, .machine = machine.name};
    if (machine.controls == Controls::Army) {
        agent.type = PieceType::Army;
        agent.radius = 6;
        agent.strength = 3;
        agent.troops = {creature, creature, creature};
    } else {
        agent.kind = creature;
    }

    Scenario scenario{.id = nextId(document.scenarios), .map = {.rows = arenaRows()}};
    scenario.name = unusedScenarioName(document, Tr::tr("Arena"));
    scenario.teams = {{.name = "Red"}, {.name = "Blue"}};
    const Piece player{.id = 1, .name = "Player", .kind = hero, .team = "Blue", .at = {19.5, 11.5}, .player = true};
    Piece rounds{.id = 2, .name = "Rounds", .type = PieceType::Route, .at = {12.5, 3.5}};
    rounds.points = {{12.5, 9.5}, {4.5, 9.5}, {4.5, 3.5}};
    scenario.pieces = {agent, player, rounds};
    document.scenarios << scenario;
}

void addScenarioWithoutMap(Document& document, const Machine& machine) {
    constexpr int frameRate = 60;
    const int thinks = qRound(1 / std::max(machine.interval, shortestInterval));
    document.scenarios << Scenario{.id = nextId(document.scenarios),
                                   .name = unusedScenarioName(document, Tr::tr("Preview")),
                                   .ticksPerSecond = std::max(frameRate, thinks),
                                   .pieces = {{.name = "Agent", .machine = machine.name}}};
}

void addMap(Document& document, int scenario) {
    constexpr int columns = 24;
    constexpr int rows = 16;
    Scenario& changed = document.scenarios[scenario];
    changed.map = {.rows = QStringList(rows, QString(columns, '.'))};
    if (changed.teams.isEmpty())
        changed.teams = {{.name = "Red"}, {.name = "Blue"}};
    int placed = 0;
    for (Piece& piece : changed.pieces) {
        const int cell = (4 * columns + 4 + 2 * placed++) % (rows * columns);
        piece.at = QPointF(QPoint(cell % columns, cell / columns)) + QPointF(0.5, 0.5);
        if (piece.kind.isEmpty())
            piece.kind = ensureCreature(document);
    }
}

void removeMap(Scenario& scenario) {
    QList<Piece> agents;
    for (const Piece& piece : std::as_const(scenario.pieces))
        if (piece.isAgent() && !piece.machine.isEmpty())
            agents << Piece{.id = piece.id,
                            .name = piece.name,
                            .team = piece.team,
                            .machine = piece.machine,
                            .parameters = piece.parameters};
    scenario.pieces = agents;
    scenario.map = {};
    scenario.waves.clear();
    scenario.waveTeam.clear();
    scenario.turns = scenario.loopWaves = false;
}

Document withScenario(Document document, int machine) {
    if (document.scenarios.isEmpty())
        addDefaultScenario(document, document.machines.value(machine));
    return document;
}

Document blankDocument() {
    Machine machine;
    machine.name = Tr::tr("Machine");
    machine.controls = Controls::Unit;
    return withScenario({.machines = {machine}});
}

Document blankDocumentWithoutMap() {
    Document document{.machines = blankDocument().machines};
    document.machines.first().controls = Controls::Nothing;
    addScenarioWithoutMap(document, document.machines.first());
    return document;
}

} // namespace sandtable
