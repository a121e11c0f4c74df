#include "panels/inspector/forms.h"

#include "base/geometry.h"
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

const Piece& pieceWithId(const OpenDocument& document, int id) {
    return orDefault(entryAt(document.scenario().pieces, indexWithId(document.scenario().pieces, id)));
}

const Machine& machineOfPiece(const OpenDocument& document, const Piece& piece) {
    return orDefault(findNamed(document.value().machines, piece.machine));
}

void addPieceName(Form& form, OpenDocument& document, int id) {
    // The field may write its text after the selection has gone on to another scenario.
    const auto rename = [&document, id, scenarioId = document.scenario().id](const QString& name) {
        const int scenario = indexWithId(document.value().scenarios, scenarioId);
        const int index = indexWithId(document.value().scenarios.value(scenario).pieces, id);
        return renameSymbol(document, {edits::Sort::Piece, scenario, index}, name);
    };
    form.checkedText(captionOf(&Piece::name), {[&document, id] { return pieceWithId(document, id).name; }, rename});
}

void addArmyFields(Form& form, OpenDocument& document, const GameFields& games, const Lens<Piece>& piece) {
    const auto places = [&document] {
        QStringList names{{}};
        for (const Piece& other : document.scenario().pieces)
            if (!other.name.isEmpty() && other.type != PieceType::Army && other.type != PieceType::Unit)
                names << other.name;
        return names;
    };
    addChoice(form, piece, &Piece::home, places, P::tr("where it stands"));
    addField(form, piece, &Piece::radius, Caption{P::tr("Range"), P::tr("How far from home it defends")});
    addField(form, piece, &Piece::strength);
    addField(form, piece, &Piece::aggressive);
    if (games.shows(Game::Settlers5))
        addField(form, piece, &Piece::armyId);
}

void addUnitFields(Form& form, OpenDocument& document, const Lens<Piece>& piece) {
    const auto graphs = [&document] {
        QStringList names{{}};
        for (const Piece& other : document.scenario().pieces)
            if (other.type == PieceType::Graph && !other.name.isEmpty())
                names << other.name;
        return names;
    };
    addField(form, piece, &Piece::facing);
    addField(form, piece, &Piece::level);
    if (piece.get().type != PieceType::Unit)
        return;
    addChoice(form, piece, &Piece::graph, graphs, P::tr("over the terrain"));
    addField(form, piece, &Piece::count);
    addField(form, piece, &Piece::radius, Caption{P::tr("Scatter"), P::tr("How far from the first the others start")});
}

void addItemFields(Form& form, OpenDocument& document, const Lens<Piece>& piece) {
    form.choice(
        {captionOf(&Piece::kind).label, P::tr("A row of the table of items")},
        [&document] { return QStringList{{}} + namesOf(document.value().items); }, piece / &Piece::kind, P::tr("none"));
    addField(
        form, piece, &Piece::respawn,
        Caption{captionOf(&Piece::respawn).label, P::tr("Seconds until it is back after being taken; 0 for never")});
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
        addField(form, piece, &Piece::radius);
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
    addSheet(form, captionOf(&Piece::troops).label,
             {{.heading = P::tr("Kind"),
               .get = [=](int row) { return troops.get().value(row); },
               .set = set,
               .choices = kinds}},
             rowsOf(troops, fresh, P::tr("It starts empty.")));
}

void addBehaviourFields(Form& form, OpenDocument& document, const Lens<Piece>& piece) {
    const auto setMachine = [=](const QString& name) {
        piece.edit([&](Piece& value) {
            if (std::exchange(value.machine, name) != name)
                value.parameters.clear();
        });
    };
    form.heading(P::tr("Behaviour"));
    form.choice(
        captionOf(&Piece::machine), [&document] { return QStringList{{}} + namesOf(document.value().machines); },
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
    if (!document.scenario().hasMap())
        return;
    addField(form, piece, &Piece::player);
    addField(form, piece, &Piece::respawn);
}

} // namespace

QString shapeOfPieceForm(const OpenDocument& document, int id) {
    const Piece& piece = pieceWithId(document, id);
    QString shape = QString::number(static_cast<int>(piece.type)) + (piece.points.size() < 2 ? "" : " with points");
    shape += document.scenario().hasMap() ? "" : " without a map";
    for (const Declaration& parameter : machineOfPiece(document, piece).parameters)
        shape += '\n' + parameter.name + ' ' + typeNameOf(parameter) + ' ' + literalText(parameter.value);
    return shape;
}

void buildPieceForm(Form& form, OpenDocument& document, const GameFields& games, int id) {
    const Lens<QList<Piece>> pieces = scenarioLens(document) / &Scenario::pieces;
    const Lens<Piece> piece = pieces.withId(id);
    const Piece& now = piece.get();
    const bool hasMap = document.scenario().hasMap();
    form.title(hasMap ? titleOf(now.type) : P::tr("Agent"));
    addPieceName(form, document, id);
    if (hasMap && (now.type == PieceType::Unit || now.type == PieceType::Building))
        addChoice(form, piece, &Piece::kind, [&document] { return namesOf(document.value().kinds); });
    if (now.isAgent())
        addChoice(
            form, piece, &Piece::team, [&document] { return QStringList{{}} + namesOf(document.scenario().teams); },
            P::tr("none"));
    if (!hasMap) {
        addBehaviourFields(form, document, piece);
        return;
    }
    addField(form, piece, &Piece::at);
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
        addArmyFields(form, document, games, piece);
    if (!now.isAgent())
        return;
    addBehaviourFields(form, document, piece);
    const auto setOrder = [=](int order) {
        pieces.edit([&](QList<Piece>& all) { all.move(indexWithId(all, id), std::min(order, countOf(all)) - 1); });
    };
    form.integer({P::tr("Order"), P::tr("Its place in the list of pieces; orders take effect in that order")},
                 {[=] { return indexWithId(pieces.get(), id) + 1; }, setOrder}, 1, 1'000'000);
    if (now.type == PieceType::Army)
        addTroopSheet(form, document, piece / &Piece::troops);
}

} // namespace sandtable::ui
