#include "panels/scenario_tables.h"

#include "document/titles.h"
#include "edits/rename.h"
#include "edits/terrain.h"
#include "formats/kind_table.h"
#include "model/keywords.h"
#include "panels/lens.h"

#include <QTabWidget>

namespace sandtable::ui {
namespace {

using W = WorldTables;

/// Follows the selection from one scenario to the next.
Lens<Scenario> currentScenario(OpenDocument& document) {
    return {document, [&document](Document& value) { return &value.scenarios[document.selection().scenario]; }};
}

Sheet* kindSheet(OpenDocument& document, const QString& title) {
    const Lens<QList<UnitKind>> kinds = lensOf(document) / &Document::kinds;
    std::vector<Column> columns{nameColumn(document, [=] { return namesOf(kinds.get()); }, edits::renameKind, 130)};
    for (const KindColumn& column : std::span(kindColumns()).subspan(1)) {
        const auto set = [=](int row, const QString& text) {
            UnitKind kind = kinds.get().value(row);
            QString refusal = column.set(kind, text);
            if (refusal.isEmpty())
                kinds[row].edit([&](UnitKind& value) { value = kind; });
            return refusal;
        };
        const bool isNumber = parseNumber(column.get({})).has_value();
        columns.push_back({.heading = column.heading,
                           .help = column.help,
                           .get = [=](int row) { return column.get(kinds.get().value(row)); },
                           .set = set,
                           .width = isNumber ? 72 : 130});
        if (column.get({}) == keywordFor(UnitKind().emblem))
            columns.back().choices = keywordsOf<Emblem>;
    }
    Rows rows = rowsOf(
        kinds, [](const QList<UnitKind>& all) { return UnitKind{unusedNameIn(all, "Kind", {})}; },
        W::tr("Add a kind of unit, or paste rows from a spreadsheet."));
    rows.paste = [=](const QString& text) { kinds.edit([&](QList<UnitKind>& all) { readKindTable(text, all); }); };
    rows.copy = [=](const QList<int>& selected) {
        QList<UnitKind> copied;
        for (const int row : selected)
            copied << kinds.get()[row];
        return writeKindTable(copied);
    };
    return new Sheet(title, columns, rows);
}

Sheet* teamSheet(OpenDocument& document, const QString& title) {
    const Lens<QList<Team>> teams = currentScenario(document) / &Scenario::teams;
    const auto rename = [&document](Document& value, int row, const QString& name) {
        edits::renameTeam(value.scenarios[document.selection().scenario], row, name);
    };
    const CellFormat<Resources> resources{resourcesText, parseResources,
                                          W::tr("Type amounts such as: gold 500, iron 200")};
    return new Sheet(
        title,
        {nameColumn(
             document, [=] { return namesOf(teams.get()); }, rename, 150),
         columnOf({W::tr("Colour"), W::tr("Empty takes one from the palette")}, teams, &Team::color, colorCell(), 90),
         columnOf({W::tr("Player"), W::tr("Its number in the game; 0 takes its row's")}, teams, &Team::player,
                  integerCell(0, 1000), 70),
         columnOf({W::tr("Resources"), resources.expected}, teams, &Team::resources, resources)},
        rowsOf(
            teams, [](const QList<Team>& all) { return Team{unusedNameIn(all, W::tr("Team"))}; },
            W::tr("Pieces without a team are neutral to all.")));
}

Sheet* diplomacySheet(OpenDocument& document, const QString& title) {
    const Lens<QList<Relation>> relations = currentScenario(document) / &Scenario::diplomacy;
    const auto teams = [&document] { return namesOf(document.scenario().teams); };
    const auto stances =
        keywordCell<Stance>({W::tr("enemy"), W::tr("ally"), W::tr("neutral"), W::tr("neutral-hostile")});
    return new Sheet(title,
                     {columnOf({W::tr("Team")}, relations, &Relation::team, textCell(teams)),
                      columnOf({W::tr("Stands as")}, relations, &Relation::stance, stances),
                      columnOf({W::tr("To team")}, relations, &Relation::other, textCell(teams))},
                     rowsOf(
                         relations,
                         [=](const auto&) { return Relation{teams().value(0), teams().value(1), Stance::Ally}; },
                         W::tr("Teams are enemies, unless a row here says otherwise.")));
}

Sheet* terrainSheet(OpenDocument& document, const QString& title) {
    const Lens<Map> map = currentScenario(document) / &Scenario::map;
    const Lens<QList<Terrain>> terrain = map / &Map::terrain;
    Column symbols =
        columnOf({W::tr("Symbol"), W::tr("Stands for it in the file")}, terrain, &Terrain::symbol, textCell(), 70);
    symbols.set = [=](int row, const QString& symbol) {
        bool isSet = false;
        map.edit([&](Map& value) { isSet = edits::setTerrainSymbol(value, row, symbol); });
        return isSet ? QString() : W::tr("Type one character that no other terrain has.");
    };
    Rows rows{.count = [=] { return countOf(terrain.get()); }};
    rows.add = [=](int) {
        map.edit([](Map& value) { edits::addTerrain(value, unusedNameIn(value.terrain, W::tr("Terrain"))); });
    };
    rows.remove = [=](const QList<int>& removed) {
        map.edit([&](Map& value) {
            for (const int row : removed)
                edits::removeTerrain(value, row);
        });
    };
    return new Sheet(
        title,
        {columnOf({W::tr("Name")}, terrain, &Terrain::name, textCell()), symbols,
         columnOf({W::tr("Colour")}, terrain, &Terrain::color, colorCell(), 90),
         columnOf({W::tr("Pattern")}, terrain, &Terrain::pattern, keywordCell<Pattern>(keywordsOf<Pattern>()), 90),
         columnOf({W::tr("Cost"), W::tr("Crossing takes this many times as long")}, terrain, &Terrain::cost,
                  numberCell(0.01, 1000), 60),
         columnOf({W::tr("Blocked")}, terrain, &Terrain::blocked, flagCell(), 70),
         columnOf({W::tr("Opaque"), W::tr("Stops sight")}, terrain, &Terrain::opaque, flagCell(), 70)},
        rows);
}

struct WorldTable {
    QString name;
    Sheet* (*make)(OpenDocument&, const QString& title);
};

QList<WorldTable> worldTables() {
    return {{W::tr("Unit kinds"), kindSheet},
            {W::tr("Teams"), teamSheet},
            {W::tr("Diplomacy"), diplomacySheet},
            {W::tr("Terrain"), terrainSheet}};
}

} // namespace

WorldTables::WorldTables(OpenDocument& document) : m_tabs(new QTabWidget) {
    for (const WorldTable& table : worldTables())
        m_tabs->addTab(m_sheets.emplace_back(table.make(document, table.name)), table.name);
    stack({m_tabs}, m_tabs);
    connect(&document, &OpenDocument::changed, this, [this] { invalidate(); });
    connect(&document, &OpenDocument::selectionChanged, this, [this] { invalidate(); });
}

QStringList WorldTables::titles() {
    return namesOf(worldTables());
}

void WorldTables::showTable(const QString& title) {
    m_tabs->setCurrentIndex(static_cast<int>(titles().indexOf(title)));
}

void WorldTables::refresh() {
    for (Sheet* sheet : std::as_const(m_sheets))
        sheet->refresh();
}

} // namespace sandtable::ui
