#include "preview/play_bar.h"

#include "formats/tables/kind_table.h"
#include "render/emblems.h"
#include "sim/economy.h"
#include "sim/turns.h"
#include "widgets/look.h"

#include <QPainter>

namespace sandtable::ui {
namespace {

QIcon towerIcon(Emblem emblem) {
    QPixmap face(32, 32);
    face.fill(theme().accent);
    QPainter painter(&face);
    render::paintEmblem(painter, emblem, face.rect().adjusted(3, 3, -3, -3));
    return face;
}

bool isBetweenMoves(const sim::World& world) {
    return world.turn.agent == engine::none || world.paths[world.agents[world.turn.agent].unit].empty();
}

} // namespace

PlayBar::PlayBar(Playback& playback, MapView& view)
    : m_playback(playback), m_view(view),
      m_nextMove(makeAction(this, tr("Next move"), "chevron-right", {}, tr("One attempt by the unit whose turn it is"),
                            [this] { stepMove(); })),
      m_nextTurn(makeAction(this, tr("Next turn"), "chevron-double-right", {}, tr("The rest of this unit's turn"),
                            [this] { stepTurn(); })),
      m_takeSide(makeAction(this, tr("Play this side"), "controller", {},
                            tr("Give the orders for the player's team, or for that of the unit that you clicked"),
                            [this] { takeSide(m_takeSide->isChecked()); })),
      m_endTurn(makeAction(
          this, tr("End turn"), "check2", {}, tr("Leave the remaining movement points unspent"),
          [this] { m_playback.command({.kind = sim::Command::Kind::EndTurn, .agent = m_view.steerable()}); })),
      m_nextWave(makeAction(this, tr("Next wave"), "skip-end", {}, tr("The next wave skips its delay"),
                            [this] { m_playback.command({.kind = sim::Command::Kind::StartWave}); })) {
    setIconSize({16, 16});
    setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_takeSide->setCheckable(true);
    addActions(commands());
    connect(&playback, &Playback::advanced, this, &PlayBar::refresh);
    connect(&view, &MapView::toolChanged, this, &PlayBar::refresh);
    QMetaObject::invokeMethod(this, &PlayBar::refresh, Qt::QueuedConnection);
}

void PlayBar::refresh() {
    const sim::Simulation* simulation = m_playback.simulation();
    const bool hasTurns = simulation && simulation->setup().scenario.turns;
    const bool hasWaves = simulation && !simulation->setup().scenario.waves.isEmpty();
    setVisible(hasTurns || hasWaves);
    const bool playsSide = hasTurns && std::ranges::any_of(simulation->world().agents, &sim::Agent::steered);
    for (QAction* action : commands())
        action->setVisible(action == m_nextWave ? hasWaves : action == m_endTurn ? playsSide : hasTurns);
    // With End turn, the buttons fit a narrow map only without their icons.
    setToolButtonStyle(playsSide ? Qt::ToolButtonTextOnly : Qt::ToolButtonTextBesideIcon);
    showTowers(hasWaves ? simulation->setup().kinds : QList<UnitKind>());
    for (QAction* tower : std::as_const(m_towers))
        tower->setChecked(m_view.tool().kind == MapTool::Kind::Build && tower->data() == m_view.tool().tower);
    m_takeSide->setChecked(playsSide);
    m_endTurn->setEnabled(hasTurns && sim::awaitsOrders(simulation->world()));
}

void PlayBar::showTowers(const QList<UnitKind>& kinds) {
    if (std::exchange(m_shownKinds, kinds) == kinds)
        return;
    qDeleteAll(std::exchange(m_towers, {}));
    for (int row = 0; row < kinds.size(); ++row) {
        const UnitKind& kind = kinds[row];
        if (!sim::isTower(kind))
            continue;
        QAction* action = m_towers.emplace_back(
            addAction(towerIcon(kind.emblem), QString(kind.name).replace('&', "&&"), [=, this](bool chosen) {
                m_view.setTool({.kind = chosen ? MapTool::Kind::Build : MapTool::Kind::Select, .tower = row});
                m_view.setFocus();
            }));
        action->setCheckable(true);
        action->setData(row);
        action->setToolTip(plainTip(kind.cost.isEmpty()
                                        ? tr("Build it on the map")
                                        : tr("Build it on the map for %1").arg(resourcesText(kind.cost))));
    }
}

void PlayBar::stepUntil(const std::function<bool(const sim::World&)>& isDone) {
    // Nobody may be left to move, and a unit may be all but too slow to arrive.
    constexpr int mostTicks = 5000;
    m_playback.stepUntil(
        [isDone](const sim::World& world) {
            return world.turn.agent == engine::none || sim::awaitsOrders(world) ||
                   (isBetweenMoves(world) && isDone(world));
        },
        mostTicks);
}

void PlayBar::stepMove() {
    const int moves = m_playback.simulation()->world().turn.moves;
    stepUntil([=](const sim::World& world) { return world.turn.moves > moves; });
}

void PlayBar::stepTurn() {
    const sim::Turn& turn = m_playback.simulation()->world().turn;
    const int number = turn.number + (turn.points == 0 ? 1 : 0);
    stepUntil([=](const sim::World& world) { return world.turn.number >= number && world.turn.points == 0; });
}

void PlayBar::takeSide(bool takes) {
    const std::vector<sim::Agent> agents = m_playback.simulation()->world().agents;
    const int leader = m_view.steerable();
    for (int agent = 0; agent < std::ssize(agents); ++agent)
        if (takes ? leader != engine::none && agents[agent].team == agents[leader].team : agents[agent].steered)
            m_playback.command(
                {.kind = takes ? sim::Command::Kind::Steer : sim::Command::Kind::Release, .agent = agent});
    m_view.setFocus();
    if (takes)
        m_playback.play();
}

} // namespace sandtable::ui
