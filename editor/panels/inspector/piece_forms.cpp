#include "panels/inspector/forms.h"

#include "base/geometry.h"
#include "base/limits.h"
#include "document/consent.h"
#include "document/titles.h"
#include "sim/setup.h"

#include <QApplication>

namespace sandtable::ui {
namespace {

struct PieceText {
    Q_DECLARE_TR_FUNCTIONS(Inspector)
};
using P = PieceText;

Piece pieceWithId(const OpenDocument& document, int id) {
    return document.scenario().pieces.value(indexWithId(document.scenario().pieces, id));
}

Machine machineOfPiece(const OpenDocument& document, const Piece& piece) {
    return document.value().machines.value(indexNamed(document.value().machines, piece.machine));
}

void addPieceName(Form& form, OpenDocument& document, int id) {
    // The field may write its text after the selection has gone on to another scenario.
    const auto rename = [&document, id, scenarioId = document.scenario().id](const QString& name) {
        const int scenario = indexWithId(document.value().scenarios, scenarioId);
        const int index = indexWithId(document.value().scenarios.value(scenario).pieces, id);
        return renameSymbol(document, {edits::Sort::Piece, scenario, index}, name);
    };
    form.checkedText({P::tr("Name"), P::tr("Conditions that use the name follow a new one")},
                     {[&document, id] { return pieceWithId(document, id).name; }, rename});
}

void addArmyFields(Form& form, OpenDocument& document, const Lens<Piece>& piece) {
    const auto places = [&document] {
        QStringList names{{}};
        for (const Piece& other : document.scenario().pieces)
            if (!other.name.isEmpty() && other.type != PieceType::Army && other.type != PieceType::Unit)
                names << other.name;
        return names;
    };
    form.choice({P::tr("Home")}, places, piece / &Piece::home, P::tr("where it stands"));
    form.number({P::tr("Range"), P::tr("How far from home it defends")}, piece / &Piece::radius, 0, 1e9);
    form.integer({P::tr("Strength"), P::tr("The number of leaders that it should have")}, piece / &Piece::strength, 0,
                 1000);
    form.flag({P::tr("Aggressive"), P::tr("Fights what it meets on the way")}, piece / &Piece::aggressive);
    form.integer({P::tr("Army id"), P::tr("Its slot in the game; -1 takes the first free one")}, piece / &Piece::armyId,
                 -1, 1000);
}

void addUnitFields(Form& form, OpenDocument& document, const Lens<Piece>& piece) {
    const auto graphs = [&document] {
        QStringList names{{}};
        for (const Piece& other : document.scenario().pieces)
            if (other.type == PieceType::Graph && !other.name.isEmpty())
                names << other.name;
        return names;
    };
    form.number({P::tr("Facing"), P::tr("Degrees clockwise from east")}, piece / &Piece::facing, -360, 360);
    form.integer({P::tr("Level"), P::tr("Each level adds a tenth to health, mana and damage")}, piece / &Piece::level,
                 1, highestLevel);
    if (piece.get().type != PieceType::Unit)
        return;
    form.choice({P::tr("Paths"), P::tr("The waypoint graph that it finds its way on")}, graphs, piece / &Piece::graph,
                P::tr("over the terrain"));
    form.integer({P::tr("Count"), P::tr("How many of it there are, each with the same machine")}, piece / &Piece::count,
                 1, limits::units);
    form.number({P::tr("Scatter"), P::tr("How far from the first the others start")}, piece / &Piece::radius, 0, 1e9);
}

void addItemFields(Form& form, OpenDocument& document, const Lens<Piece>& piece) {
    form.choice(
        {P::tr("Kind"), P::tr("A row of the table of items")},
        [&document] { return QStringList{{}} + namesOf(document.value().items); }, piece / &Piece::kind, P::tr("none"));
    form.number({P::tr("Respawn"), P::tr("Seconds until it is back after being taken; 0 for never")},
                piece / &Piece::respawn, 0, 1e9);
}

void addZoneFields(Form& form, const Lens<Piece>& piece) {
    const auto setRound = [=](bool isRound) {
        piece.edit([&](Piece& zone) {
            const QRectF box = QPolygonF(zone.allPoints()).boundingRect();
            const double side = 2 * zone.radius;
            zone.at = tidied(isRound ? box.center() : zone.at - QPointF(side, side) / 2);
            zone.radius = isRound ? std::max(box.width(), box.height()) / 2 : 0;
            zone.points.clear();
            if (!isRound)
                zone.points = {zone.at + QPointF(side, 0), zone.at + QPointF(side, side), zone.at + QPointF(0, side)};
        });
    };
    form.flag({P::tr("Round"), P::tr("Otherwise it has corners")},
              {[=] { return piece.get().points.size() < 2; }, setRound});
    if (piece.get().points.size() < 2)
        form.number({P::tr("Radius")}, piece / &Piece::radius, 0, 1e9);
    else
        form.hint(P::tr("Drag its corners on the map. A double-click adds or removes one."));
}

void addGraphFields(Form& form, OpenDocument& document, const Lens<Piece>& piece) {
    form.readout({P::tr("Size")}, [=] {
        return P::tr("%1 points, %2 links").arg(piece.get().points.size() + 1).arg(piece.get().links.size());
    });
    form.hint(
        P::tr("Drag its points on the map. A double-click removes a point or a link, and the graph tool adds more. "
              "A unit uses it once it is chosen under Paths."));
    const Map& map = document.scenario().map;
    const auto spacing = std::make_shared<int>(std::max(4, std::max(map.width(), map.height()) / 32));
    form.integer({P::tr("Spacing"), P::tr("Cells between generated points")},
                 {[=] { return *spacing; }, [=](int cells) { *spacing = cells; }}, 2, 512);
    form.button(P::tr("Generate from the terrain"), "magic", [=, &document] {
        piece.edit([&](Piece& graph) { sim::generateGraph(graph, document.scenario().map, *spacing); });
    });
}

void addTroopSheet(Form& form, OpenDocument& document, const Lens<QStringList>& troops) {
    const auto kinds = [&document] { return namesOf(document.value().kinds); };
    const auto set = [=](int row, const QString& kind) {
        troops[row].edit([&](QString& value) { value = kind; });
        return QString();
    };
    const auto fresh = [=](const QStringList& all) { return all.isEmpty() ? kinds().value(0) : all.last(); };
    addSheet(form, P::tr("Troops at the start"),
             {{.heading = P::tr("Kind"),
               .get = [=](int row) { return troops.get().value(row); },
               .set = set,
               .choices = kinds}},
             rowsOf(troops, fresh, P::tr("It starts empty.")));
}

void addMindFields(Form& form, OpenDocument& document, const Lens<Piece>& piece) {
    const auto setMachine = [=](const QString& name) {
        piece.edit([&](Piece& value) {
            if (std::exchange(value.machine, name) != name)
                value.parameters.clear();
        });
    };
    form.heading(P::tr("Behaviour"));
    form.choice(
        {P::tr("Machine")}, [&document] { return QStringList{{}} + namesOf(document.value().machines); },
        {[=] { return piece.get().machine; }, setMachine}, P::tr("none"));
    QList<Declaration> parameters = machineOfPiece(document, piece.get()).parameters;
    for (const QString& name : piece.get().parameters.keys())
        if (indexNamed(parameters, name) < 0)
            parameters << Declaration{name, expr::Base::Text};
    for (const Declaration& parameter : std::as_const(parameters)) {
        const auto set = [=](const Literal& value) {
            piece.edit([&](Piece& agent) {
                if (isUnset(value))
                    agent.parameters.remove(parameter.name);
                else
                    agent.parameters[parameter.name] = value;
            });
        };
        addValueField(form, document, {parameter.name, parameter.note}, parameter.effectiveType(),
                      {[=] { return piece.get().parameters.value(parameter.name); }, set},
                      literalText(parameter.value));
    }
    form.flag({P::tr("Player"), P::tr("The keyboard steers it unless you click another")}, piece / &Piece::player);
    form.number({P::tr("Respawn"), P::tr("Seconds until losses come back; 0 for never")}, piece / &Piece::respawn, 0,
                1e9);
}

} // namespace

QString shapeOfPieceForm(const OpenDocument& document, int id) {
    const Piece piece = pieceWithId(document, id);
    QString shape = QString::number(static_cast<int>(piece.type)) + (piece.points.size() < 2 ? "" : " with points");
    for (const Declaration& parameter : machineOfPiece(document, piece).parameters)
        shape += '\n' + parameter.name + ' ' + typeNameOf(parameter) + ' ' + literalText(parameter.value);
    return shape;
}

void buildPieceForm(Form& form, OpenDocument& document, int id) {
    const Lens<QList<Piece>> pieces = scenarioLens(document) / &Scenario::pieces;
    const Lens<Piece> piece = pieces.withId(id);
    const Piece now = piece.get();
    form.title(pieceTypeTitles().value(static_cast<int>(now.type), P::tr("Waypoint graph")));
    addPieceName(form, document, id);
    if (now.type == PieceType::Unit || now.type == PieceType::Building)
        form.choice({P::tr("Kind")}, [&document] { return namesOf(document.value().kinds); }, piece / &Piece::kind);
    if (now.isAgent())
        form.choice(
            {P::tr("Team")}, [&document] { return QStringList{{}} + namesOf(document.scenario().teams); },
            piece / &Piece::team, P::tr("none"));
    form.point({P::tr("At"), P::tr("In world units")}, piece / &Piece::at);
    if (now.type == PieceType::Zone)
        addZoneFields(form, piece);
    if (now.type == PieceType::Item)
        addItemFields(form, document, piece);
    if (now.type == PieceType::Graph)
        addGraphFields(form, document, piece);
    if (now.type == PieceType::Unit || now.type == PieceType::Building)
        addUnitFields(form, document, piece);
    if (now.type == PieceType::Route)
        form.hint(P::tr("Drag its waypoints on the map. A double-click adds or removes one."));
    if (now.type == PieceType::Army)
        addArmyFields(form, document, piece);
    if (!now.isAgent())
        return;
    addMindFields(form, document, piece);
    const auto setOrder = [=](int order) {
        pieces.edit([&](QList<Piece>& all) { all.move(indexWithId(all, id), std::min(order, countOf(all)) - 1); });
    };
    form.integer({P::tr("Order"), P::tr("Its place in the list of pieces; orders take effect in that order")},
                 {[=] { return indexWithId(pieces.get(), id) + 1; }, setOrder}, 1, 1'000'000);
    if (now.type == PieceType::Army)
        addTroopSheet(form, document, piece / &Piece::troops);
}

} // namespace sandtable::ui
