// The builder's steps for the world and the tests.
#include "app/builder.h"

#include "app/changed_fields.h"
#include "base/lists.h"

#include <QTableView>
#include <QTreeWidget>

namespace sandtable::test {
namespace {

void clickSheetCell(Designer& designer, const QString& sheet, int row, int column) {
    auto& table = designer.the<QTableView>(sheet);
    const QModelIndex cell = table.model()->index(row, column);
    table.scrollTo(cell);
    designer.clickOn(*table.viewport(), table.visualRect(cell).center());
}

/// The fields are named by the columns' headings.
void fillSheetRow(Designer& designer, const QString& sheet, int row, const Designer::Fields& fields) {
    for (const auto& [heading, text] : fields) {
        const QAbstractItemModel& model = *designer.the<QTableView>(sheet).model();
        int column = 0;
        while (model.headerData(column, Qt::Horizontal).toString() != heading)
            if (++column == model.columnCount())
                qFatal("%s has no column called %s", qPrintable(sheet), qPrintable(heading));
        if (model.index(row, column).flags().testFlag(Qt::ItemIsUserCheckable)) {
            clickSheetCell(designer, sheet, row, column);
            designer.press(Qt::Key_Space);
        } else {
            designer.fillCell(sheet, row, column, text);
        }
    }
}

/// Keeps the first row, which a map's terrain cannot do without, and adds the others.
template <class Record>
void fillWorldTable(Designer& designer, const QString& sheet, const QList<Record>& wanted,
                    const std::function<QList<Record>()>& present) {
    if (wanted == present())
        return;
    designer.showPanel(sheet);
    for (int row = countOf(present()) - 1; row >= std::min(1, countOf(wanted)); --row) {
        clickSheetCell(designer, sheet, row, 0);
        designer.press(Qt::Key_Delete);
    }
    for (int row = 0; row < wanted.size(); ++row) {
        if (row == present().size())
            designer.addRow(sheet);
        designer.fillCell(sheet, row, 0, wanted[row].name);
        fillSheetRow(designer, sheet, row, changedFields(wanted[row], present().at(row)));
    }
}

void removeBlankPieces(Designer& designer) {
    for (const QString& name : namesOf(designer.scenario().pieces)) {
        designer.pick(name);
        auto& outline = designer.the<QTreeWidget>("Outline");
        designer.clickOn(*outline.viewport(), outline.visualItemRect(outline.currentItem()).center());
        designer.press(Qt::Key_Delete);
    }
}

/// As far right and then as far down as the same terrain goes.
QRect rectangleFrom(const QStringList& rows, QPoint cell) {
    const QString& first = rows[cell.y()];
    QRect area(cell, cell);
    while (area.right() + 1 < first.size() && first[area.right() + 1] == first[cell.x()])
        area.adjust(0, 0, 1, 0);
    while (rows.value(area.bottom() + 1).mid(cell.x(), area.width()) == first.mid(cell.x(), area.width()))
        area.adjust(0, 0, 0, 1);
    return area;
}

void paintMap(Designer& designer, const Map& wanted) {
    const auto centreOf = [&](QPoint cell) { return (cell + QPointF(0.5, 0.5)) * wanted.scale; };
    designer.clickButton("Rectangle");
    for (const Terrain& terrain : wanted.terrain) {
        designer.choose("Terrain to paint", terrain.name);
        const QChar symbol = terrain.symbol.front();
        for (int y = 0; y < wanted.height(); ++y)
            for (int x = 0; x < wanted.width(); ++x)
                if (wanted.rows[y][x] == symbol && designer.scenario().map.rows[y][x] != symbol)
                    designer.drag(designer.map(), centreOf({x, y}),
                                  centreOf(rectangleFrom(wanted.rows, {x, y}).bottomRight()));
    }
}

void placePiece(Designer& designer, const Scenario& scenario, const Piece& piece) {
    if (scenario.hasMap()) {
        designer.clickButton(ui::titleOf(piece.type));
        for (const QPointF point : piece.allPoints())
            designer.click(designer.map(), point);
        if (piece.type == PieceType::Route)
            designer.press(Qt::Key_Return);
    } else {
        designer.pick(scenario.name);
        designer.clickButton("Add an agent");
    }
    designer.set(changedFields(piece, designer.scenario().pieces.last()));
}

/// Leaves the pieces for when their machines are there.
void buildWorld(Designer& designer, const Document& document) {
    const Scenario& wanted = document.scenarios.first();
    removeBlankPieces(designer);
    designer.pick(designer.scenario().name);
    designer.set(changedFields(wanted, designer.scenario()));
    if (wanted.hasMap()) {
        designer.clickButton("Start a new, empty map");
        designer.set({{"Width", numberText(wanted.map.width())}, {"Height", numberText(wanted.map.height())}});
    }
    designer.press(Qt::CTRL | Qt::Key_4);
    fillWorldTable<UnitKind>(designer, "Unit kinds", document.kinds, [&] { return designer.document().kinds; });
    fillWorldTable<Team>(designer, "Teams", wanted.teams, [&] { return designer.scenario().teams; });
    if (wanted.hasMap()) {
        fillWorldTable<Terrain>(designer, "Terrain", wanted.map.terrain,
                                [&] { return designer.scenario().map.terrain; });
        paintMap(designer, wanted.map);
    }
}

void writeTest(Designer& designer, const ScenarioTest& wanted) {
    const auto present = [&] { return designer.document().tests.last(); };
    designer.addRow("Tests");
    designer.fillCell("Tests", countOf(designer.document().tests) - 1, 0, wanted.name);
    designer.choose("On", wanted.scenario.isEmpty() ? "(the first)" : wanted.scenario);
    for (const auto& [label, text] : changedFields(wanted, present()))
        designer.fill(label, text);
    for (int row = 0; row < wanted.expectations.size(); ++row) {
        if (row == present().expectations.size())
            designer.addRow("Expectations");
        const Expectation& expectation = wanted.expectations[row];
        Designer::Fields fields = changedFields(expectation, present().expectations.at(row));
        fields.emplace_back("Condition, or states", expectation.condition + expectation.states.join(" > "));
        fillSheetRow(designer, "Expectations", row, fields);
    }
    const QString done = "What is done to the run";
    for (int row = 0; row < wanted.interventions.size(); ++row) {
        designer.addRow(done);
        fillSheetRow(designer, done, row, changedFields(wanted.interventions[row], present().interventions.at(row)));
    }
}

} // namespace

void buildDocument(Designer& designer, const Document& wanted) {
    const Scenario& scenario = wanted.scenarios.first();
    designer.menu("File", scenario.hasMap() ? "New" : "New without a map");
    buildWorld(designer, wanted);
    designer.press(Qt::CTRL | Qt::Key_1);
    designer.pick(designer.machine().name);
    for (const Machine& machine : wanted.machines) {
        if (&machine != &wanted.machines.first())
            designer.menu("Add", "Machine for this scenario");
        buildMachine(designer, machine);
    }
    for (const Piece& piece : scenario.pieces)
        placePiece(designer, scenario, piece);
    designer.press(Qt::CTRL | Qt::Key_5);
    for (const ScenarioTest& test : wanted.tests)
        writeTest(designer, test);
}

} // namespace sandtable::test
