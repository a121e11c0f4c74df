#include "panels/forms.h"

#include "document/titles.h"
#include "edits/rename.h"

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
    const auto rename = [&document, id](const QString& name) {
        const int index = indexWithId(document.scenario().pieces, id);
        if (index < 0 || name == pieceWithId(document, id).name)
            return QString();
        QString refusal = name.isEmpty() ? name : whyNotAmong(namesOf(document.scenario().pieces), name);
        if (refusal.isEmpty())
            document.edit(P::tr("Rename"), [&](Document& value, Selection& selected) {
                edits::renamePiece(value, selected.scenario, index, name);
            });
        return refusal;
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
            parameters << Declaration{name, "text"};
    for (const Declaration& parameter : std::as_const(parameters)) {
        const auto set = [=](const Literal& value) {
            piece.edit([&](Piece& agent) {
                if (isUnset(value))
                    agent.parameters.remove(parameter.name);
                else
                    agent.parameters[parameter.name] = value;
            });
        };
        addValueField(form, document, {parameter.name, parameter.note}, typeNameOf(parameter),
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
    QString shape = QString::number(static_cast<int>(piece.type));
    for (const Declaration& parameter : machineOfPiece(document, piece).parameters)
        shape += '\n' + parameter.name + ' ' + typeNameOf(parameter) + ' ' + literalText(parameter.value);
    return shape;
}

void buildPieceForm(Form& form, OpenDocument& document, int id) {
    const Lens<QList<Piece>> pieces = scenarioLens(document) / &Scenario::pieces;
    const Lens<Piece> piece = pieces.withId(id);
    const Piece now = piece.get();
    form.title(pieceTypeTitles()[static_cast<int>(now.type)]);
    addPieceName(form, document, id);
    if (now.type == PieceType::Unit || now.type == PieceType::Building)
        form.choice({P::tr("Kind")}, [&document] { return namesOf(document.value().kinds); }, piece / &Piece::kind);
    if (now.isAgent())
        form.choice(
            {P::tr("Team")}, [&document] { return QStringList{{}} + namesOf(document.scenario().teams); },
            piece / &Piece::team, P::tr("none"));
    form.point({P::tr("At"), P::tr("In world units")}, piece / &Piece::at);
    if (now.type == PieceType::Zone)
        form.number({P::tr("Radius")}, piece / &Piece::radius, 0, 1e9);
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
