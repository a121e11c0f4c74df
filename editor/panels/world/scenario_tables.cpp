#include "panels/world/scenario_tables.h"

#include "document/titles.h"
#include "edits/terrain.h"
#include "formats/tables/kind_table.h"
#include "panels/game_fields.h"
#include "panels/library_bar.h"
#include "panels/named_sheet.h"
#include "panels/world/scenario_waves.h"
#include "render/theme.h"

#include <QTabWidget>
#include <QTableView>
#include <QToolButton>

namespace sandtable::ui {
namespace {

using W = WorldTables;

/// Follows the selection from one scenario to the next.
Lens<Scenario> currentScenario(OpenDocument& document) {
    return {document, [&document](auto& value) { return &value.scenarios[document.selection().scenario]; }};
}

RowSymbol rowsOfScenario(const OpenDocument& document, edits::Sort sort) {
    return [&document, sort](int row) { return edits::Symbol{sort, document.selection().scenario, row}; };
}

/// What a column offers besides its own fixed choices.
std::function<QStringList()> choicesUnder(const OpenDocument& document, const QString& heading) {
    if (heading == "Machine")
        return [&document] { return namesOf(document.value().machines); };
    if (heading == "Skill" || heading == "Skills")
        return [&document] { return namesOf(document.value().skills); };
    if (heading == "Trained at" || heading == "Becomes")
        return [&document] { return namesOf(document.value().kinds); };
    return {};
}

/// Nothing for a column that is of use in any game.
template <class Record>
std::function<bool()> whenOffered(const GameFields& games, const QString& heading) {
    if (std::is_same_v<Record, UnitKind> && heading == "Code")
        return [&games] { return games.shows(Game::Settlers5) || games.shows(Game::Warcraft3); };
    if (heading == "Tier codes")
        return [&games] { return games.shows(Game::Settlers5); };
    if (heading == "Code" || heading == "Order" || heading == "Buff code")
        return [&games] { return games.shows(Game::Warcraft3); };
    return {};
}

template <class Record>
Column recordColumn(OpenDocument& document, const Lens<QList<Record>>& records, const TableColumn<Record>& column) {
    const auto set = [=](int row, const QString& text) {
        Record record = records[row].get();
        QString refusal = column.set(record, text);
        if (refusal.isEmpty())
            records[row].edit([&](Record& value) { value = record; });
        return refusal;
    };
    Column made{.heading = column.heading,
                .help = column.help,
                .get = [=](int row) { return column.get(orDefault(entryAt(records.get(), row))); },
                .set = set,
                .choices = choicesUnder(document, column.heading),
                .isFlag = column.choices.contains("true")};
    if (!made.isFlag && !column.choices.isEmpty())
        made.choices = [=] { return column.choices; };
    const int least = made.isFlag || parseNumber(column.get({})) ? 64 : column.choices.isEmpty() ? 140 : 96;
    made.width = std::max(least, static_cast<int>(render::textWidth(column.heading, render::TextStyle::Name)) + 16);
    return made;
}

template <class Record>
QWidget* recordSheet(OpenDocument& document, const GameFields& games, const QString& title,
                     QList<Record> Document::* table, edits::Sort sort, const QString& freshName,
                     const QString& whenEmpty) {
    const Lens<QList<Record>> records = lensOf(document) / table;
    const RowSymbol symbolOf = [sort](int row) { return edits::rowSymbol(sort, row); };
    std::vector<Column> columns{symbolColumn(document, [=] { return namesOf(records.get()); }, symbolOf, 130)};
    for (const TableColumn<Record>& column : std::span(columnsOf<Record>()).subspan(1))
        columns.emplace_back(recordColumn(document, records, column)).isOffered =
            whenOffered<Record>(games, column.heading);
    Rows rows = namedRowsOf(
        document, records, symbolOf, [=](const QList<Record>& all) { return Record{unusedNameIn(all, freshName, {})}; },
        whenEmpty);
    if constexpr (requires { &Record::library; })
        rows.isLocked = [=](int row) { return !records.get()[row].library.isEmpty(); };
    rows.paste = [=, &document](const QString& text) {
        QStringList notices;
        records.edit([&](QList<Record>& all) { notices = readKindTable(text, all); });
        for (const QString& notice : notices)
            emit document.messageWanted(notice);
    };
    rows.copy = [=](const QList<int>& selected) {
        QList<Record> copied;
        for (const int row : selected)
            copied << records.get()[row];
        return writeKindTable(copied);
    };
    return new NamedSheet(title, columns, rows, symbolOf);
}

QWidget* kindSheet(OpenDocument& document, const GameFields& games, const QString& title) {
    return recordSheet(document, games, title, &Document::kinds, edits::Sort::Kind, "Kind",
                       W::tr("Add a kind of unit, or paste rows from a spreadsheet."));
}

QWidget* skillSheet(OpenDocument& document, const GameFields& games, const QString& title) {
    return recordSheet(document, games, title, &Document::skills, edits::Sort::Skill, "Skill",
                       W::tr("Add a skill, then name it in the Skills column of a unit kind."));
}

QWidget* itemSheet(OpenDocument& document, const GameFields& games, const QString& title) {
    return recordSheet(document, games, title, &Document::items, edits::Sort::Item, "Item",
                       W::tr("Add a kind of item, then place it on the map for heroes to pick up."));
}

QWidget* wavePanel(OpenDocument& document, const GameFields& /*games*/, const QString& title) {
    return new WavePanel(document, title);
}

QWidget* layerSheet(OpenDocument& document, const GameFields& /*games*/, const QString& title) {
    const Lens<Map> map = currentScenario(document) / &Scenario::map;
    const Lens<QList<TileLayer>> layers = map / &Map::art / &TileArt::layers;
    Column blocks = columnOf(layers, &TileLayer::blocks, 70);
    blocks.set = [=](int row, const QString& text) {
        map.edit([&](Map& value) { setLayerBlocking(value, row, text == "true"); });
        return QString();
    };
    Rows rows = rowsOf(layers, {}, W::tr("A map from Tiled or LDtk has layers. Choose Import a map in the Map menu."));
    rows.add = {};
    return new Sheet(title, {columnOf(layers, &TileLayer::name), blocks, columnOf(layers, &TileLayer::opacity, 70)},
                     rows);
}

QWidget* teamSheet(OpenDocument& document, const GameFields& games, const QString& title) {
    const Lens<QList<Team>> teams = currentScenario(document) / &Scenario::teams;
    const RowSymbol symbolOf = rowsOfScenario(document, edits::Sort::Team);
    const CellFormat<Resources> resources{resourcesText, parseResources, captionOf(&Team::resources).help};
    Column player = columnOf(teams, &Team::player, 70);
    player.isOffered = [&games] { return games.shows(Game::Settlers5); };
    return new NamedSheet(
        title,
        {symbolColumn(
             document, [=] { return namesOf(teams.get()); }, symbolOf, 150),
         columnOf(teams, &Team::color, colorCell(), 90), player, columnOf(teams, &Team::resources, resources)},
        namedRowsOf(
            document, teams, symbolOf, [](const QList<Team>& all) { return Team{unusedNameIn(all, W::tr("Team"))}; },
            W::tr("Pieces without a team are neutral to all.")),
        symbolOf);
}

QWidget* diplomacySheet(OpenDocument& document, const GameFields& /*games*/, const QString& title) {
    const Lens<QList<Relation>> relations = currentScenario(document) / &Scenario::diplomacy;
    const auto teams = [&document] { return namesOf(document.scenario().teams); };
    return new Sheet(title,
                     {columnOf(relations, &Relation::team, textCell(teams)), columnOf(relations, &Relation::stance),
                      columnOf(relations, &Relation::other, textCell(teams))},
                     rowsOf(
                         relations,
                         [=](const auto&) { return Relation{teams().value(0), teams().value(1), Stance::Ally}; },
                         W::tr("Teams are enemies, unless a row here says otherwise.")));
}

QWidget* terrainSheet(OpenDocument& document, const GameFields& /*games*/, const QString& title) {
    const Lens<Map> map = currentScenario(document) / &Scenario::map;
    const Lens<QList<Terrain>> terrain = map / &Map::terrain;
    Column symbols = columnOf(terrain, &Terrain::symbol, 70);
    symbols.set = [=](int row, const QString& symbol) {
        bool isSet = false;
        map.edit([&](Map& value) { isSet = edits::setTerrainSymbol(value, row, symbol); });
        return isSet ? QString() : W::tr("Type one character that no other terrain has.");
    };
    Rows rows{.count = [=] { return countOf(terrain.get()); }};
    rows.add = [=](int) {
        map.edit([](Map& value) { edits::addTerrain(value, unusedNameIn(value.terrain, W::tr("Terrain"))); });
    };
    const RowSymbol symbolOf = rowsOfScenario(document, edits::Sort::Terrain);
    rows.remove = removerOf(document, symbolOf, [=](Document& value, int row) {
        map.applyTo(value, [&](Map& own) { edits::removeTerrain(own, row); });
    });
    return new NamedSheet(title,
                          {symbolColumn(
                               document, [=] { return namesOf(terrain.get()); }, symbolOf),
                           symbols, columnOf(terrain, &Terrain::color, colorCell(), 90),
                           columnOf(terrain, &Terrain::pattern, 90), columnOf(terrain, &Terrain::cost, 60),
                           columnOf(terrain, &Terrain::blocked, 70), columnOf(terrain, &Terrain::opaque, 70),
                           columnOf(terrain, &Terrain::buildable, 76)},
                          rows, symbolOf);
}

struct WorldTable {
    QString name;
    QWidget* (*make)(OpenDocument&, const GameFields&, const QString& title);
    std::optional<edits::Area> area;
};

QList<WorldTable> worldTables() {
    using edits::Area;
    return {{W::tr("Unit kinds"), kindSheet, Area::Kind},
            {W::tr("Skills"), skillSheet, Area::Skill},
            {W::tr("Items"), itemSheet, Area::Item},
            {W::tr("Teams"), teamSheet, Area::Team},
            {W::tr("Diplomacy"), diplomacySheet, Area::Diplomacy},
            {W::tr("Terrain"), terrainSheet, Area::Terrain},
            {W::tr("Layers"), layerSheet},
            {W::tr("Waves"), wavePanel, Area::Wave}};
}

} // namespace

WorldTables::WorldTables(OpenDocument& document, const GameFields& games)
    : m_document(document), m_tabs(new QTabWidget), m_libraryBar(new LibraryBar(document, LibraryBar::Room::Wide)) {
    for (const WorldTable& table : worldTables()) {
        QWidget* page = table.make(document, games, table.name);
        m_tabs->addTab(page, table.name);
        if (auto* sheet = qobject_cast<Sheet*>(page))
            m_sheets << sheet;
    }
    for (const Sheet* sheet : std::as_const(m_sheets))
        connect(sheet->table().selectionModel(), &QItemSelectionModel::currentRowChanged, this,
                &WorldTables::showOriginOfRow);
    connect(m_tabs, &QTabWidget::currentChanged, this, [this] { invalidate(); });
    QToolButton* button = games.makeButton();
    button->setToolButtonStyle(Qt::ToolButtonIconOnly);
    m_tabs->setCornerWidget(button);
    stack({m_tabs, m_libraryBar}, m_tabs);
    connect(&games, &GameFields::changed, this, [this] { invalidate(); });
    document.onChange(Section::Tables | Section::CurrentScenario, this, [this] { invalidate(); });
    connect(&document, &OpenDocument::selectionChanged, this, [this] { invalidate(); });
}

WorldTables::~WorldTables() {
    m_tabs->disconnect(this);
}

QStringList WorldTables::titles() {
    return namesOf(worldTables());
}

QString WorldTables::titleOf(edits::Area area) {
    return titles().value(indexWhere(worldTables(), &WorldTable::area, area));
}

void WorldTables::showTable(const QString& title) {
    m_tabs->setCurrentIndex(static_cast<int>(titles().indexOf(title)));
}

void WorldTables::goTo(const edits::Location& location) {
    const bool isOfScenario =
        location.area != edits::Area::Kind && location.area != edits::Area::Skill && location.area != edits::Area::Item;
    if (isOfScenario)
        m_document.selectScenario(location.index);
    int row = isOfScenario ? location.row : location.index;
    // Each wave has a row, and so has each of its groups.
    if (location.area == edits::Area::Wave)
        for (const Wave& earlier : m_document.scenario().waves.first(std::max(0, location.row)))
            row += countOf(earlier.groups);
    m_tabs->setCurrentIndex(indexWhere(worldTables(), &WorldTable::area, location.area));
    QWidget* page = m_tabs->currentWidget();
    auto* sheet = qobject_cast<Sheet*>(page);
    (sheet ? sheet : page->findChild<Sheet*>())->showRow(row);
}

void WorldTables::refresh() {
    for (const QString& title : {W::tr("Terrain"), W::tr("Layers"), W::tr("Waves")})
        m_tabs->setTabEnabled(static_cast<int>(titles().indexOf(title)), m_document.scenario().hasMap());
    for (Sheet* sheet : std::as_const(m_sheets))
        sheet->refresh();
    showOriginOfRow();
}

void WorldTables::showOriginOfRow() {
    const auto* sheet = dynamic_cast<const NamedSheet*>(m_tabs->currentWidget());
    const std::optional<edits::Symbol> row = sheet ? sheet->currentSymbol() : std::nullopt;
    m_libraryBar->showFor(row ? edits::partNamedBy(m_document.value(), *row) : std::nullopt);
}

} // namespace sandtable::ui
