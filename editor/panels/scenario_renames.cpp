#include "panels/scenario_renames.h"

#include "edits/rename.h"
#include "vocabulary/vocabulary.h"

#include <QRegularExpression>

namespace sandtable::ui {
namespace {

struct NameChange {
    QString old;
    QString name;

    void operator()(QString& use) const { use = use == old && !old.isEmpty() ? name : use; }
    void operator()(QStringList& uses) const { std::ranges::for_each(uses, *this); }
};

} // namespace

void renamePieceEverywhere(Document& document, int scenario, int piece, const QString& name) {
    const QList<Scenario> before = document.scenarios;
    edits::renamePiece(document, scenario, piece, name);
    // Its namesakes in other scenarios may have followed.
    for (int index = 0; index < before.size() && !name.isEmpty(); ++index) {
        Scenario& now = document.scenarios[index];
        if (now.pieces == before[index].pieces)
            continue;
        const NameChange follow{before[scenario].pieces[piece].name, name};
        for (Piece& other : now.pieces)
            follow(other.graph);
        for (Wave& wave : now.waves) {
            follow(wave.start);
            follow(wave.goal);
            for (WaveGroup& group : wave.groups) {
                follow(group.start);
                follow(group.goal);
            }
        }
    }
}

void renameTeamEverywhere(Scenario& scenario, int team, const QString& name) {
    NameChange{scenario.teams[team].name, name}(scenario.waveTeam);
    edits::renameTeam(scenario, team, name);
}

void renameKindEverywhere(Document& document, int row, const QString& name) {
    const NameChange follow{document.kinds[row].name, name};
    for (Scenario& scenario : document.scenarios)
        for (Wave& wave : scenario.waves)
            for (WaveGroup& group : wave.groups)
                follow(group.kind);
    edits::renameKind(document, row, name);
}

void renameSkill(Document& document, int row, const QString& name) {
    const NameChange follow{std::exchange(document.skills[row].name, name), name};
    for (UnitKind& kind : document.kinds)
        follow(kind.skills);
    for (ItemKind& item : document.items)
        follow(item.skill);
    QStringList words;
    for (const Descriptor& word : vocabulary())
        if (!word.parameters.empty() && word.parameters.front().name == "skill")
            words << word.name;
    const QRegularExpression use("\\b(?:" + words.join('|') + R"()\s*\(\s*\K)" +
                                 QRegularExpression::escape(expr::quoted(follow.old)));
    for (Machine& machine : document.machines)
        rewriteSources(machine,
                       [&](const Site&, const QString& source) { return source.split(use).join(expr::quoted(name)); });
}

void renameItemKind(Document& document, int row, const QString& name) {
    const NameChange follow{std::exchange(document.items[row].name, name), name};
    for (Scenario& scenario : document.scenarios)
        for (Piece& piece : scenario.pieces)
            if (piece.type == PieceType::Item)
                follow(piece.kind);
}

} // namespace sandtable::ui
