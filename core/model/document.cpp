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

} // namespace

DocumentNames namesGivenBy(const Document& document) {
    return {namesOf(document.kinds), document.functions, document.curves};
}

Machine libraryOf(const Document& document) {
    Machine library;
    library.id = libraryId;
    library.name = Tr::tr("All machines");
    library.functions = document.functions;
    library.curves = document.curves;
    return library;
}

Document behaviourOf(Document document) {
    document.tests.clear();
    document.sweeps.clear();
    document.accepted.clear();
    document.exports.clear();
    for (Machine& machine : document.machines)
        machine.diagram = {};
    return document;
}

bool behavesAlike(const Document& a, const Document& b) {
    return behaviourOf(a) == behaviourOf(b);
}

void addDefaultScenario(Document& document, const Machine& machine) {
    const QString creature = ensureKind(document, {.name = "Creature", .emblem = Emblem::Monster});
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
    scenario.name =
        unusedName(Tr::tr("Arena"), [&](const QString& name) { return indexNamed(document.scenarios, name) >= 0; });
    scenario.teams = {{.name = "Red"}, {.name = "Blue"}};
    const Piece player{.id = 1, .name = "Player", .kind = hero, .team = "Blue", .at = {19.5, 11.5}, .player = true};
    Piece rounds{.id = 2, .name = "Rounds", .type = PieceType::Route, .at = {12.5, 3.5}};
    rounds.points = {{12.5, 9.5}, {4.5, 9.5}, {4.5, 3.5}};
    scenario.pieces = {agent, player, rounds};
    document.scenarios << scenario;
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

} // namespace sandtable
