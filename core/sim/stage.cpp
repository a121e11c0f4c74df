#include "sim/stage.h"

#include "base/lists.h"
#include "engine/staging.h"

namespace sandtable::sim {
nav::Grid gridOf(const Map& map) {
    std::vector<nav::Grid::Cell> cells;
    for (const std::uint8_t index : terrainIndices(map)) {
        const Terrain& terrain = map.terrain[index];
        cells.push_back({terrain.blocked ? 0 : static_cast<float>(terrain.cost), terrain.opaque});
    }
    return {map.width(), std::move(cells)};
}

namespace {

void numberSharedVariables(Stage& stage) {
    QHash<QString, int> slotByKey;
    for (const auto& program : stage.programs) {
        std::vector<int>& numbers = stage.sharedSlots.emplace_back();
        for (int index = 0; program && index < countOf(program->variables); ++index) {
            const Declaration& variable = program->machine.variables[index];
            const QString key =
                QString("%1 %2 %3").arg(variable.name, typeNameOf(variable)).arg(static_cast<int>(variable.scope));
            if (variable.scope != Scope::Agent && !slotByKey.contains(key))
                slotByKey.insert(key, stage.sharedCount++);
            numbers.push_back(slotByKey.value(key, none));
        }
    }
}

QStringList resourceNames(const Stage& stage) {
    QStringList names;
    for (const Team& team : stage.scenario.teams)
        names += team.resources.keys();
    for (const UnitKind& kind : stage.kinds)
        names += kind.cost.keys() + kind.soldierCost.keys();
    names.removeDuplicates();
    return names;
}

/// Every text that a run can meet is numbered now, so the tables by text are complete.
void numberTexts(Stage& stage) {
    engine::Texts& texts = *stage.texts;
    const QStringList pieces = namesOf(stage.scenario.pieces);
    for (const QString& name : pieces + namesOf(stage.kinds) + stage.resources)
        texts.intern(name);
    for (const Piece& piece : std::as_const(stage.scenario.pieces))
        for (const Literal& value : piece.parameters)
            engine::plainValue(value, texts);
    for (const auto& program : stage.programs)
        if (program)
            for (const auto* data :
                 {&program->parameters, &program->variables, &program->inputs, &program->eventValues})
                for (const engine::Datum& datum : *data)
                    engine::plainValue(datum.initial, texts);
    const auto table = [&](const QStringList& names) {
        std::vector<int> byText(texts.count(), none);
        for (int index = countOf(names) - 1; index >= 0; --index)
            if (!names[index].isEmpty())
                byText[texts.find(names[index])] = index;
        return byText;
    };
    stage.pieceOfText = table(pieces);
    stage.kindOfText = table(namesOf(stage.kinds));
    stage.resourceOfText = table(stage.resources);
}

} // namespace

Staged makeStage(const Document& document, const Scenario& scenario) {
    Stage stage{.scenario = scenario, .kinds = document.kinds, .texts = std::make_shared<engine::Texts>()};
    stage.machineNames = namesOf(document.machines);
    std::vector<Problem> problems = checkStaging(document, scenario);
    for (const Machine& machine : document.machines) {
        engine::Compiled compiled;
        if (indexWhere(scenario.pieces, &Piece::machine, machine.name) >= 0)
            compiled = engine::compile(machine, namesOf(document.kinds), stage.texts);
        stage.programs.push_back(compiled.program);
        problems.insert(problems.end(), compiled.problems.begin(), compiled.problems.end());
    }
    std::erase_if(problems, [](const Problem& problem) { return problem.severity != Severity::Error; });
    if (!problems.empty())
        return {nullptr, problems};

    stage.grid = gridOf(scenario.map);
    stage.resources = resourceNames(stage);
    const QStringList teams = namesOf(scenario.teams) << QString();
    for (const QString& team : teams)
        for (const QString& other : teams)
            stage.stances.push_back(stanceBetween(scenario, team, other));
    numberSharedVariables(stage);
    numberTexts(stage);
    return {std::make_shared<const Stage>(std::move(stage))};
}

} // namespace sandtable::sim
