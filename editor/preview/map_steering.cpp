// What MapView does during a run.
#include "preview/map_view.h"

#include "base/geometry.h"
#include "base/lists.h"

#include "playback/choosing_agents.h"
#include "render/lingering.h"
#include "sim/economy.h"
#include "sim/turns.h"
#include "widgets/look.h"

#include <QKeyEvent>
#include <QPainter>

namespace sandtable::ui {
namespace {

using engine::none;

QPointF directionOfKey(int key) {
    switch (key) {
    case Qt::Key_Left:
    case Qt::Key_A: return {-1, 0};
    case Qt::Key_Right:
    case Qt::Key_D: return {1, 0};
    case Qt::Key_Up:
    case Qt::Key_W: return {0, -1};
    case Qt::Key_Down:
    case Qt::Key_S: return {0, 1};
    default: return {};
    }
}

int pieceIdOf(const sim::Simulation& simulation, int agent) {
    const int piece = simulation.world().agents[agent].piece;
    return piece == none ? noId : simulation.setup().scenario.pieces[piece].id;
}

/// Lifts a unit out of a run, and puts it down elsewhere.
class CarryUnit : public Gesture {
public:
    CarryUnit(Playback& playback, sim::Value unit, double radius)
        : m_playback(playback), m_unit(unit), m_radius(radius) {}

    void move(QPointF point, Qt::KeyboardModifiers /*modifiers*/) override { m_to = point; }

    void finish() override {
        if (m_to)
            m_playback.command({.kind = sim::Command::Kind::Place, .point = *m_to, .unit = m_unit});
    }

    void paint(QPainter& painter) const override {
        if (m_to)
            paintBand(painter, {*m_to - QPointF(m_radius, m_radius), *m_to + QPointF(m_radius, m_radius)});
    }

private:
    Playback& m_playback;
    sim::Value m_unit;
    double m_radius;
    std::optional<QPointF> m_to;
};

} // namespace

std::unique_ptr<Gesture> MapView::beginPlaying(QPointF point) {
    if (m_tool.kind == MapTool::Kind::Build) {
        if (whyNotBuilt(point).isEmpty())
            m_playback.command({.kind = sim::Command::Kind::Build,
                                .point = point,
                                .index = m_tool.tower,
                                .team = sim::defendingTeam(m_document.scenario())});
        return nullptr;
    }
    const sim::Simulation& simulation = *m_playback.simulation();
    const int unit = unitAt(point);
    if (sim::awaitsOrders(simulation.world())) {
        const std::vector<QPoint> cells = sim::reachableCells(simulation.context());
        const int team = simulation.world().agents[steerable()].team;
        if (unit == none ? std::ranges::count(cells, simulation.setup().cellOf(point)) > 0
                         : simulation.setup().isHostile(team, simulation.world().units[unit].team)) {
            order(point);
            return nullptr;
        }
    }
    if (unit == none)
        return beginSelecting(point, false);
    const sim::Value held = simulation.world().valueOf(unit);
    const int agent = sim::agentOf(simulation.world(), simulation.world().units[unit]);
    if (agent != none && simulation.world().agents[agent].piece == none) {
        m_document.selectPieces({});
        choose(agent);
    } else if (agent != none) {
        beginSelecting(point, false);
        choose(agent); // It may be one of the piece's copies.
    }
    return std::make_unique<CarryUnit>(m_playback, held, reach());
}

void MapView::choose(int agent) {
    const sim::Simulation& simulation = *m_playback.simulation();
    m_clicked = {agent, pieceIdOf(simulation, agent)};
    // Selecting its piece would undo a selection of several.
    if (simulation.programOf(agent) || m_document.selection().pieces.size() <= 1)
        chooseAgent(m_document, m_playback, agent);
    emit toolChanged();
}

int MapView::clickedAgent() const {
    const sim::Simulation* simulation = m_playback.simulation();
    const bool isThere = simulation && m_clicked.agent != none && m_clicked.agent < simulation->agentCount();
    return isThere && pieceIdOf(*simulation, m_clicked.agent) == m_clicked.piece ? m_clicked.agent : none;
}

/// Whose path, target and radii are drawn: one without a machine for as long as it is chosen, or else the followed one.
int MapView::shownAgent() const {
    const QList<int>& selected = m_document.selection().pieces;
    const int clicked = clickedAgent();
    if (clicked != none && !m_playback.simulation()->programOf(clicked) &&
        (m_clicked.piece == noId ? selected.isEmpty() : selected.contains(m_clicked.piece)))
        return clicked;
    const int agent = selectedAgentWithoutMachine(m_document, m_playback);
    return agent == none ? m_playback.followed() : agent;
}

QString MapView::whyNotBuilt(QPointF point) const {
    if (!m_playback.simulation())
        return tr("The scenario cannot run yet.");
    const int team = sim::defendingTeam(m_document.scenario());
    return team == none ? tr("Towers need a team besides that of the waves.")
                        : sim::whyNotBuilt(m_playback.simulation()->context(), m_tool.tower, team, point);
}

void MapView::paintTower(QPainter& painter, QPointF point) const {
    const QColor color = whyNotBuilt(point).isEmpty() ? theme().accent : theme().error;
    const double range = m_document.value().kinds.value(m_tool.tower).range;
    painter.setPen(QPen(color, 1.5 / zoom()));
    painter.setBrush(render::faded(color, 0.12));
    painter.drawEllipse(snappedTo(m_document.scenario().map, point), range, range);
}

QString MapView::playHint() const {
    if (m_tool.kind == MapTool::Kind::Build) {
        const QString why = m_pointer ? whyNotBuilt(*m_pointer) : QString();
        return why.isEmpty() ? tr("Click to build. Escape ends.") : why;
    }
    if (!m_playback.hasBegun())
        return tr("Drag pieces to arrange them, then press Play.");
    const sim::World& world = m_playback.simulation()->world();
    const int agent = steerable();
    if (agent == none || (world.agents[agent].unit != none && world.units[world.agents[agent].unit].speed == 0 &&
                          !sim::awaitsOrders(world)))
        return tr("Click a unit to follow it, or drag it elsewhere.");
    return (sim::awaitsOrders(world)      ? tr("Click a marked cell or an enemy for %1.")
            : world.agents[agent].steered ? tr("You steer %1. Escape hands it back.")
                                          : tr("Right-click or arrow keys steer %1."))
        .arg(m_playback.simulation()->nameOf(agent));
}

int MapView::unitAt(QPointF point) const {
    const std::vector<sim::Unit>& units = m_playback.simulation()->world().units;
    int nearest = none;
    double within = reach();
    for (int unit = 0; unit < countOf(units); ++unit) {
        if (const double off = distance(units[unit].position, point); off < within && units[unit].isAlive()) {
            within = off;
            nearest = unit;
        }
    }
    return nearest;
}

/// The designer's unit whose turn it is, or the agent that was clicked last, or else the scenario's player.
int MapView::steerable() const {
    const sim::Simulation* simulation = m_playback.simulation();
    if (!simulation)
        return none;
    if (const int acting = simulation->world().turn.agent; acting != none && simulation->world().agents[acting].steered)
        return acting;
    if (const int clicked = clickedAgent(); clicked != none)
        return clicked;
    const int player = indexWhere(simulation->setup().scenario.pieces, &Piece::player, true);
    return player < 0 ? m_playback.followed() : simulation->world().pieceStates[player].agent;
}

void MapView::order(QPointF point) {
    const int agent = steerable();
    if (agent == none)
        return;
    const sim::World& world = m_playback.simulation()->world();
    const int unit = unitAt(point);
    if (unit != none && m_playback.simulation()->setup().isHostile(world.agents[agent].team, world.units[unit].team))
        m_playback.command({.kind = sim::Command::Kind::Attack, .agent = agent, .value = world.valueOf(unit)});
    else
        m_playback.command({.kind = sim::Command::Kind::Move, .agent = agent, .point = point});
}

void MapView::steer() {
    QPointF direction;
    for (const int key : std::as_const(m_heldKeys))
        direction += directionOfKey(key);
    if (steerable() != none)
        m_playback.command({.kind = sim::Command::Kind::Steer, .agent = steerable(), .point = direction});
}

void MapView::keyPressEvent(QKeyEvent* event) {
    const bool ends = event->key() == Qt::Key_Escape || event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (ends && (m_tool.kind != MapTool::Kind::Select || m_picking)) {
        setTool({.terrain = m_tool.terrain, .brushSize = m_tool.brushSize});
    } else if (event->key() == Qt::Key_Escape && steerable() != none && m_playback.hasBegun()) {
        m_playback.command({.kind = sim::Command::Kind::Release, .agent = steerable()});
    } else if (directionOfKey(event->key()).isNull() || !m_playback.hasBegun()) {
        ZoomView::keyPressEvent(event);
    } else if (!event->isAutoRepeat()) {
        m_heldKeys << event->key();
        steer();
    }
}

void MapView::keyReleaseEvent(QKeyEvent* event) {
    if (!event->isAutoRepeat() && m_heldKeys.remove(event->key()))
        steer();
}

void MapView::focusOutEvent(QFocusEvent* /*event*/) {
    if (!std::exchange(m_heldKeys, {}).isEmpty())
        steer();
}

void MapView::collectEffects(const std::vector<sim::Happening>& happenings) {
    render::updateEffects(m_effects, *m_playback.simulation(), happenings);
}

} // namespace sandtable::ui
