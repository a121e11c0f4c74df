// What MapView does during a run.
#include "preview/map_view.h"

#include "base/geometry.h"
#include "base/lists.h"

#include <QKeyEvent>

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

} // namespace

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

/// The agent that was clicked last, or else the scenario's player.
int MapView::steerable() const {
    const sim::Simulation* simulation = m_playback.simulation();
    if (!simulation)
        return none;
    const int player = indexWhere(simulation->stage().scenario.pieces, &Piece::player, true);
    return m_followsByClick || player < 0 ? m_playback.followed() : simulation->world().presences[player].agent;
}

void MapView::order(QPointF point) {
    const int agent = steerable();
    if (agent == none)
        return;
    const sim::World& world = m_playback.simulation()->world();
    const int unit = unitAt(point);
    if (unit != none && m_playback.simulation()->stage().isHostile(world.agents[agent].team, world.units[unit].team))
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

void MapView::collectEffects() {
    constexpr Milliseconds longestShown = 3000;
    const sim::Simulation& simulation = *m_playback.simulation();
    std::erase_if(m_effects,
                  [&](const render::Effect& effect) { return simulation.now() - effect.time > longestShown; });
    for (const sim::Happening& happening : simulation.happenings()) {
        const std::vector<sim::Unit>& units = simulation.world().units;
        if (happening.kind == sim::Happening::Kind::Hit)
            m_effects.push_back({.from = units[happening.first].position,
                                 .to = units[happening.second].position,
                                 .time = happening.time});
        if (happening.kind == sim::Happening::Kind::Message)
            m_effects.push_back({.kind = render::Effect::Kind::Speech,
                                 .agent = happening.agent,
                                 .text = (*simulation.stage().texts)[happening.first],
                                 .time = happening.time});
    }
}

} // namespace sandtable::ui
