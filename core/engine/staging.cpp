#include "engine/staging.h"

#include "base/lists.h"
#include "base/text.h"
#include "base/tr.h"
#include "vocabulary/scope.h"

#include <map>

namespace sandtable {
namespace {

class StagingCheck {
public:
    StagingCheck(const Document& document, const Scenario& scenario)
        : m_document(document), m_scenario(scenario), m_kinds(namesOf(document.kinds)),
          m_teams(namesOf(scenario.teams)) {
        for (const Machine& machine : document.machines)
            m_scopes.try_emplace(machine.name, machine, m_kinds);
        for (const Piece& piece : scenario.pieces)
            ++m_pieceNames[piece.name];
    }

    std::vector<Problem> run() {
        for (const Relation& relation : m_scenario.diplomacy)
            for (const QString& team : {relation.team, relation.other})
                requireKnown(team, m_teams, Tr::tr("There is no team “%1”."));
        for (const Piece& piece : m_scenario.pieces) {
            m_piece = piece.id;
            if (!piece.name.isEmpty() && m_pieceNames[piece.name] > 1)
                add(ProblemCode::Structure, Tr::tr("Two things on the map are called “%1”.").arg(piece.name));
            if (piece.isAgent())
                agent(piece);
        }
        return m_problems;
    }

private:
    void add(ProblemCode code, const QString& message, Severity severity = Severity::Error) {
        m_problems.push_back(
            {.severity = severity, .code = code, .message = message, .scenario = m_scenario.id, .piece = m_piece});
    }

    bool requireKnown(const QString& name, const QStringList& known, const QString& message) {
        if (!known.contains(name))
            add(ProblemCode::UnknownName, message.arg(name) + didYouMean(name, known));
        return known.contains(name);
    }

    void requirePiece(const QString& name) {
        if (!name.isEmpty() && !m_pieceNames.contains(name))
            add(ProblemCode::UnknownName,
                Tr::tr("Nothing on the map is called “%1”.").arg(name) + didYouMean(name, namesOf(m_scenario.pieces)),
                Severity::Warning);
    }

    void agent(const Piece& piece) {
        for (const QString& kind : piece.type == PieceType::Army ? piece.troops : QStringList{piece.kind})
            requireKnown(kind, m_kinds, Tr::tr("There is no kind “%1”."));
        if (!piece.team.isEmpty())
            requireKnown(piece.team, m_teams, Tr::tr("There is no team “%1”."));
        requirePiece(piece.home);
        const Map& map = m_scenario.map;
        if (!QRectF(0, 0, map.width() * map.scale, map.height() * map.scale).contains(piece.at))
            add(ProblemCode::Structure, Tr::tr("It stands outside the map."), Severity::Warning);
        if (!piece.machine.isEmpty() &&
            requireKnown(piece.machine, namesOf(m_document.machines), Tr::tr("There is no machine “%1”.")))
            machine(piece, m_scopes.at(piece.machine));
    }

    void machine(const Piece& piece, const MachineScope& scope) {
        const Machine& machine = scope.machine();
        if (machine.controls == (piece.type == PieceType::Army ? Controls::Unit : Controls::Army))
            add(ProblemCode::Type, machine.controls == Controls::Unit
                                       ? Tr::tr("“%1” controls a unit, so an army cannot run it.").arg(machine.name)
                                       : Tr::tr("“%1” controls an army, so a unit cannot run it.").arg(machine.name));
        for (const QString& name : piece.parameters.keys())
            requireKnown(name, namesOf(machine.parameters), Tr::tr("Its machine has no parameter “%1”."));
        for (const Declaration& parameter : machine.parameters) {
            const Literal value = piece.parameters.value(parameter.name, parameter.value);
            const expr::Type type = scope.typeOf(parameter);
            if (piece.parameters.contains(parameter.name) && !scope.fits(value, type))
                add(ProblemCode::Type,
                    Tr::tr("“%1” is not a value of the type %2.").arg(literalText(value), typeNameOf(parameter)));
            else if (type == expr::Base::Position || type == expr::Base::Unit || type == expr::Base::Army)
                requirePiece(std::holds_alternative<QString>(value) ? literalText(value) : QString());
        }
    }

    const Document& m_document;
    const Scenario& m_scenario;
    QStringList m_kinds;
    QStringList m_teams;
    std::map<QString, MachineScope> m_scopes;
    QHash<QString, int> m_pieceNames;
    int m_piece = noId;
    std::vector<Problem> m_problems;
};

} // namespace

std::vector<Problem> checkStaging(const Document& document, const Scenario& scenario) {
    return StagingCheck(document, scenario).run();
}

} // namespace sandtable
