#include "edits/walk.h"

namespace sandtable::edits {

void Walk::tables(Document& document) {
    each(document.kinds, [this](UnitKind& kind, int row) {
        m_location = {Area::Kind, row};
        declare(rowSymbol(Sort::Kind, row), kind.name);
        use("trainedAt", Sort::Kind, noId, kind.trainedAt);
        useAll("skills", Sort::Skill, noId, kind.skills);
        use("machine", Sort::Machine, noId, kind.machine);
    });
    each(document.skills, [this](Skill& skill, int row) {
        m_location = {Area::Skill, row};
        declare(rowSymbol(Sort::Skill, row), skill.name);
        use("becomes", Sort::Kind, noId, skill.becomes);
    });
    each(document.items, [this](ItemKind& item, int row) {
        m_location = {Area::Item, row};
        declare(rowSymbol(Sort::Item, row), item.name);
        use("skill", Sort::Skill, noId, item.skill);
    });
}

void Walk::scenario(Scenario& scenario) {
    const auto rows = [this](Area area, auto& list, const auto& visit) {
        each(list, [&](auto& entry, int row) {
            m_location = {area, m_scenario, row};
            visit(entry);
        });
    };
    m_location = {Area::Scenario, m_scenario};
    declare({Sort::Scenario, m_scenario}, scenario.name);
    rows(Area::Team, scenario.teams, [&](Team& team) { declare({Sort::Team, m_scenario, m_location.row}, team.name); });
    rows(Area::Terrain, scenario.map.terrain,
         [&](Terrain& terrain) { declare({Sort::Terrain, m_scenario, m_location.row}, terrain.name); });
    rows(Area::Diplomacy, scenario.diplomacy, [&](Relation& relation) {
        use("team", Sort::Team, m_scenario, relation.team);
        use("other", Sort::Team, m_scenario, relation.other);
    });
    rows(Area::Piece, scenario.pieces, [&](Piece& own) { piece(own); });
    rows(Area::Wave, scenario.waves, [&](Wave& own) { wave(own); });
    m_location = {Area::Wave, m_scenario};
    use("waveTeam", Sort::Team, m_scenario, scenario.waveTeam);
}

void Walk::piece(Piece& piece) {
    declare({Sort::Piece, m_scenario, m_location.row}, piece.name);
    use("kind", piece.type == PieceType::Item ? Sort::Item : Sort::Kind, noId, piece.kind);
    use("team", Sort::Team, m_scenario, piece.team);
    if (const std::optional<Symbol> machine = use("machine", Sort::Machine, noId, piece.machine))
        overrides("parameters", machine->owner, piece.parameters);
    use("home", Sort::Piece, m_scenario, piece.home);
    use("graph", Sort::Piece, m_scenario, piece.graph);
    useAll("troops", Sort::Kind, noId, piece.troops);
}

void Walk::wave(Wave& wave) {
    useAll("start", Sort::Piece, m_scenario, wave.start);
    useAll("goal", Sort::Piece, m_scenario, wave.goal);
    each(wave.groups, [this](WaveGroup& group, int) {
        use("kind", Sort::Kind, noId, group.kind);
        useAll("start", Sort::Piece, m_scenario, group.start);
        useAll("goal", Sort::Piece, m_scenario, group.goal);
    });
}

} // namespace sandtable::edits
