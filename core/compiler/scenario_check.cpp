#include "compiler/scenario_check.h"

#include "base/limits.h"
#include "base/lists.h"
#include "base/text.h"
#include "base/tr.h"
#include "model/document_index.h"
#include "model/ground.h"
#include "model/keywords.h"
#include "vocabulary/map_use.h"
#include "vocabulary/scope.h"

#include <QRectF>

#include <map>

namespace sandtable {
namespace {

class ScenarioCheck {
public:
    ScenarioCheck(const Document& document, const Scenario& scenario)
        : m_document(document), m_scenario(scenario), m_index(document), m_kinds(namesOf(document.kinds)),
          m_items(namesOf(document.items)), m_teams(namesOf(scenario.teams)), m_pieces(namesOf(scenario.pieces)),
          m_hasNamesake(scenario.pieces.size()) {
        for (int piece = 0; piece < scenario.pieces.size(); ++piece)
            if (const int first = m_pieces.positionOf(scenario.pieces[piece].name); first != piece)
                m_hasNamesake[first] = true;
        m_choices = {{"direction", directionNames()},
                     {"skill", namesOf(document.skills)},
                     {"category", keywordsOf<ItemCategory>()},
                     {"effect", keywordsOf<SkillEffect>()}};
    }

    std::vector<Problem> run() {
        for (const Relation& relation : m_scenario.diplomacy)
            for (const QString& team : {relation.team, relation.other})
                requireKnown(team, m_teams, Tr::tr("There is no team “%1”."));
        for (const Piece& piece : m_scenario.pieces) {
            m_piece = piece.id;
            if (!piece.name.isEmpty() && m_hasNamesake[m_pieces.positionOf(piece.name)])
                add(ProblemCode::Structure, Tr::tr("Two things on the map are called “%1”.").arg(piece.name));
            if (!m_scenario.hasMap() && piece.type != PieceType::Unit)
                add(ProblemCode::Structure, Tr::tr("Without a map, a piece can only be an agent that runs a machine."));
            else if (piece.isAgent())
                agent(piece);
            else
                landmark(piece);
        }
        m_piece = noId;
        if (!m_scenario.hasMap() && (m_scenario.turns || !m_scenario.waves.isEmpty()))
            add(ProblemCode::Structure, Tr::tr("Turns and waves need a map."));
        headcount();
        waves();
        tables();
        const QSet<QString> running = machinesRunIn(m_document, m_scenario);
        for (const Machine& machine : m_document.machines)
            if (running.contains(machine.name))
                choices(scopeOf(machine.name));
        choices(MachineScope(commonOf(m_document), {m_index.givenNames().kinds}));
        return m_problems;
    }

private:
    const MachineScope& scopeOf(const QString& machine) {
        return m_scopes.try_emplace(machine, *m_index.machineNamed(machine), m_index.givenNames()).first->second;
    }

    bool needsMap(const Machine& machine) {
        if (!m_usesMap.contains(machine.name))
            m_usesMap.insert(machine.name, usesMap(m_document, machine));
        return machine.controls == Controls::Army || m_usesMap[machine.name];
    }

    void add(ProblemCode code, const QString& message, Severity severity = Severity::Error) {
        if (!m_library.isEmpty() && severity == Severity::Warning)
            return;
        const QString text = m_library.isEmpty() ? message : Tr::tr("In %1: %2").arg(m_library, message);
        m_problems.push_back(
            {.severity = severity, .code = code, .message = text, .scenario = m_scenario.id, .piece = m_piece});
    }

    bool requireKnown(const QString& name, const NameIndex& known, const QString& message) {
        if (!known.contains(name))
            add(ProblemCode::UnknownName, message.arg(name) + didYouMeanOneOf(name, known));
        return known.contains(name);
    }

    void requirePiece(const QString& name) {
        if (!name.isEmpty() && !m_pieces.contains(name))
            add(ProblemCode::UnknownName,
                Tr::tr("Nothing on the map is called “%1”.").arg(name) + didYouMeanOneOf(name, m_pieces),
                Severity::Warning);
    }

    void landmark(const Piece& piece) {
        if (piece.type == PieceType::Item && !piece.kind.isEmpty())
            requireKnown(piece.kind, m_items, Tr::tr("The table of items has no “%1”."));
        const qsizetype points = piece.points.size() + 1;
        for (const auto& [from, to] : piece.links)
            if (std::min(from, to) < 1 || std::max(from, to) > points)
                add(ProblemCode::Structure,
                    Tr::tr("A link joins the points %1 and %2, but the graph has %3.").arg(from).arg(to).arg(points));
    }

    void headcount() {
        if (const qsizetype units = unitsIn(m_scenario); units > limits::units)
            add(ProblemCode::Structure,
                Tr::tr("The scenario has %1 units, and the limit is %2.").arg(units).arg(limits::units));
    }

    void waves() {
        if (m_scenario.waves.isEmpty())
            return;
        if (m_scenario.turns)
            add(ProblemCode::Structure, Tr::tr("Waves cannot run in turn mode."));
        if (!m_scenario.waveTeam.isEmpty())
            requireKnown(m_scenario.waveTeam, m_teams, Tr::tr("There is no team “%1” for the waves."));
        int number = 0;
        for (const Wave& wave : m_scenario.waves) {
            const QString where = Tr::tr("Wave %1: ").arg(++number);
            for (const WaveGroup& group : wave.groups) {
                requireKnown(group.kind, m_kinds, where + Tr::tr("There is no kind “%1”."));
                if ((group.start + wave.start).isEmpty() || (group.goal + wave.goal).isEmpty())
                    add(ProblemCode::Structure, where + Tr::tr("“%1” needs a start and a goal.").arg(group.kind));
                for (const QString& place : group.start + group.goal + wave.start + wave.goal)
                    requireKnown(place.isEmpty() ? " " : place, m_pieces,
                                 where + Tr::tr("Nothing on the map is called “%1”."));
            }
        }
    }

    void tables() {
        const NameIndex skills(namesOf(m_document.skills));
        for (const UnitKind& kind : m_document.kinds) {
            m_library = kind.library;
            if (kind.skills.size() > mostSkills)
                add(ProblemCode::Structure, Tr::tr("“%1” has more than %2 skills.").arg(kind.name).arg(mostSkills));
            for (const QString& skill : kind.skills)
                requireKnown(skill, skills, Tr::tr("A kind has the skill “%1”, which is not in the table of skills."));
            if (!kind.machine.isEmpty() && requireKnown(kind.machine, m_index.machines(),
                                                        Tr::tr("A kind runs “%1”, but there is no such machine.")))
                machine({}, scopeOf(kind.machine));
        }
        for (const Skill& skill : m_document.skills) {
            m_library = skill.library;
            timedEffect(skill);
        }
        m_library.clear();
        for (const ItemKind& item : m_document.items)
            if (!item.skill.isEmpty())
                requireKnown(item.skill, skills, Tr::tr("An item casts “%1”, which is not in the table of skills."));
    }

    void timedEffect(const Skill& skill) {
        if (skill.isTimed() && toMilliseconds(skill.duration) == 0)
            add(ProblemCode::Structure,
                Tr::tr("The skill “%1” needs a duration: the seconds that it lasts.").arg(skill.name));
        if (!skill.isTimed() && skill.duration > 0)
            add(ProblemCode::Structure,
                Tr::tr("The skill “%1” has a duration, which only a buff or a transformation uses.").arg(skill.name),
                Severity::Warning);
        if (skill.effect == SkillEffect::Buff && skill.amount > 0 && skill.boosts == Stat::None)
            add(ProblemCode::Structure,
                Tr::tr("The skill “%1” adds its amount to nothing. Choose what it Boosts.").arg(skill.name),
                Severity::Warning);
        if (skill.effect == SkillEffect::Transform && skill.becomes.isEmpty())
            add(ProblemCode::Structure,
                Tr::tr("The skill “%1” transforms, so it needs a kind under Becomes.").arg(skill.name));
        if (skill.effect != SkillEffect::Transform && !skill.becomes.isEmpty())
            add(ProblemCode::Structure,
                Tr::tr("The skill “%1” has a kind under Becomes, which only a transformation uses.").arg(skill.name),
                Severity::Warning);
        else if (!skill.becomes.isEmpty() && !m_kinds.contains(skill.becomes))
            add(ProblemCode::UnknownName, Tr::tr("The skill “%1” turns a unit into “%2”, but there is no such kind.")
                                                  .arg(skill.name, skill.becomes) +
                                              didYouMeanOneOf(skill.becomes, m_kinds));
    }

    /// A misspelt direction, skill, category or effect would otherwise just do nothing.
    void choices(const MachineScope& scope) {
        forEachSource(scope.machine(), [&](const Site& site, const QString& source) {
            if (source.contains('"') || source.contains('\''))
                choicesIn(scope.machine(), site, scope.check(site, source).tree);
        });
    }

    void choicesIn(const Machine& machine, const Site& site, const expr::Node& node) {
        const Descriptor* word = node.binding.kind == expr::SymbolKind::Builtin ? findWord(node.text) : nullptr;
        for (int index = 0; index < countOf(node.operands); ++index) {
            const expr::Node& operand = node.operands[index];
            choicesIn(machine, site, operand);
            if (!word || index >= countOf(word->parameters) || operand.kind != expr::Kind::Text)
                continue;
            const auto known = m_choices.constFind(word->parameters[index].name);
            if (known != m_choices.cend() && !known->contains(operand.text))
                Report{machine, m_problems}.add(Severity::Error, ProblemCode::UnknownName, site,
                                                Tr::tr("There is no %1 “%2”.").arg(known.key(), operand.text) +
                                                    didYouMean(operand.text, *known));
        }
    }

    void agent(const Piece& piece) {
        if (piece.type == PieceType::Army && m_scenario.turns)
            add(ProblemCode::Structure, Tr::tr("An army cannot act in turn mode."));
        if (piece.count > 1 && (piece.type != PieceType::Unit || m_scenario.turns))
            add(ProblemCode::Structure, Tr::tr("Only a unit can have a count, and not in turn mode."));
        if (const int graph = m_pieces.positionOf(piece.graph);
            !piece.graph.isEmpty() && (graph < 0 || m_scenario.pieces[graph].type != PieceType::Graph))
            add(ProblemCode::UnknownName, Tr::tr("There is no waypoint graph “%1”.").arg(piece.graph));
        for (const QString& kind : piece.type == PieceType::Army ? piece.troops : QStringList{piece.kind})
            if (m_scenario.hasMap() || !kind.isEmpty())
                requireKnown(kind, m_kinds, Tr::tr("There is no kind “%1”."));
        if (!piece.team.isEmpty())
            requireKnown(piece.team, m_teams, Tr::tr("There is no team “%1”."));
        requirePiece(piece.home);
        const Map& map = m_scenario.map;
        if (m_scenario.hasMap() && !QRectF(0, 0, map.width() * map.scale, map.height() * map.scale).contains(piece.at))
            add(ProblemCode::Structure, Tr::tr("It stands outside the map."), Severity::Warning);
        if (const Terrain* obstacle = obstacleUnder(m_document, map, piece))
            add(ProblemCode::Structure, Tr::tr("It stands on %1, which is blocked.").arg(obstacle->name),
                Severity::Warning);
        if (!piece.machine.isEmpty() &&
            requireKnown(piece.machine, m_index.machines(), Tr::tr("There is no machine “%1”.")))
            machine(piece, scopeOf(piece.machine));
    }

    void machine(const Piece& piece, const MachineScope& scope) {
        const Machine& machine = scope.machine();
        const bool lacksMap = !m_scenario.hasMap() && !piece.machine.isEmpty();
        if (lacksMap && needsMap(machine))
            add(ProblemCode::Structure, Tr::tr("“%1” needs a map, and this scenario has none.").arg(machine.name),
                machine.controls == Controls::Army ? Severity::Error : Severity::Warning);
        else if (machine.controls == (piece.type == PieceType::Army ? Controls::Unit : Controls::Army))
            add(ProblemCode::Type, machine.controls == Controls::Unit
                                       ? Tr::tr("“%1” controls a unit, so an army cannot run it.").arg(machine.name)
                                       : Tr::tr("“%1” controls an army, so a unit cannot run it.").arg(machine.name));
        for (const QString& name : piece.parameters.keys())
            requireKnown(name, NameIndex(namesOf(machine.parameters)), Tr::tr("Its machine has no parameter “%1”."));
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
    DocumentIndex m_index;
    NameIndex m_kinds;
    NameIndex m_items;
    NameIndex m_teams;
    NameIndex m_pieces;
    std::vector<bool> m_hasNamesake; ///< By the first piece of a name.
    std::map<QString, MachineScope> m_scopes;
    QHash<QString, bool> m_usesMap;
    QHash<QString, QStringList> m_choices; ///< By the name of a built-in word's parameter.
    int m_piece = noId;
    QString m_library; ///< That has the kind or skill which is being checked.
    std::vector<Problem> m_problems;
};

} // namespace

qsizetype unitsIn(const Scenario& scenario) {
    qsizetype units = 0;
    for (const Piece& piece : scenario.pieces)
        if (piece.isAgent())
            units += piece.type == PieceType::Army ? piece.troops.size() : piece.count;
    return units;
}

QSet<QString> machinesRunIn(const Document& document, const Scenario& scenario) {
    QSet<QString> machines;
    for (const Piece& piece : scenario.pieces)
        machines << piece.machine;
    for (const UnitKind& kind : document.kinds)
        machines << kind.machine;
    machines.remove({});
    return machines;
}

std::vector<Problem> checkScenario(const Document& document, const Scenario& scenario) {
    return ScenarioCheck(document, scenario).run();
}

} // namespace sandtable
