#include "render/map_overlays.h"

#include "base/lists.h"
#include "base/text.h"
#include "base/tr.h"
#include "sim/turns.h"

#include <QPainter>
#include <QtMath>

namespace sandtable::render {
namespace {

using engine::none;

/// Past this many, cones and calls would only hide the map.
constexpr int mostDrawn = 60;

/// What a unit sees, with the shadows that walls cast, in world units.
QPolygonF viewOf(const sim::Setup& setup, const sim::Unit& unit, QPointF eye) {
    constexpr int rays = 48;
    constexpr int halvings = 8;
    const UnitKind& kind = setup.kinds[unit.kind];
    QPolygonF outline{eye};
    for (int ray = 0; ray <= rays; ++ray) {
        const double angle = qDegreesToRadians(kind.cone * (1.0 * ray / rays - 0.5));
        const QPointF end =
            eye + (unit.facing * std::cos(angle) + perpendicular(unit.facing) * std::sin(angle)) * kind.sight;
        double seen = 0;
        for (int halving = 1; halving <= halvings; ++halving)
            if (const double next = seen + std::ldexp(1, -halving);
                setup.grid.canSee(eye / setup.cell(), between(eye, end, next) / setup.cell()))
                seen = next;
        outline << between(eye, end, seen);
    }
    return outline;
}

double ageOf(const sim::Simulation& simulation, const sim::VisualEffect& mark) {
    return static_cast<double>(simulation.now() - mark.time) / sim::VisualEffect::lasts;
}

void paintCalls(QPainter& painter, const MapScene& scene, const QTransform& view) {
    const sim::Setup& setup = scene.simulation->setup();
    const sim::World& world = scene.simulation->world();
    int drawn = 0;
    for (const sim::Signal& call : world.sentSignals) {
        const QPointF from = view.map(sim::positionOfAgent(world, call.agent));
        painter.setPen(QPen(teamColor(setup.scenario, world.agents[call.agent].team),
                            std::clamp(1 + call.priority / 40, 1.0, 3.5), Qt::DashLine, Qt::RoundCap));
        for (int index = 0; index < countOf(world.agents) && drawn < mostDrawn; ++index) {
            const sim::Agent& ally = world.agents[index];
            if (ally.machine == none || ally.stopped ||
                setup.stance(ally.team, world.agents[call.agent].team) != Stance::Ally)
                continue;
            painter.drawLine(from, view.map(sim::positionOfAgent(world, index)));
            ++drawn;
        }
    }
}

} // namespace

QPointF drawnAt(const MapScene& scene, const sim::Unit& unit) {
    return between(unit.previous, unit.position, scene.blend);
}

bool isOnMap(const MapScene& scene, const sim::Unit& unit) {
    constexpr Milliseconds fadesAfter = 2000;
    return unit.isAlive() || unit.piece != none ||
           (!unit.hasLeaked && scene.simulation->context().clock() - unit.diedAt <= fadesAfter);
}

int followedAgentOf(const MapScene& scene) {
    const sim::World& world = scene.simulation->world();
    if (scene.followedAgent != none)
        return scene.followedAgent < countOf(world.agents) ? scene.followedAgent : none;
    return scene.followed >= 0 && scene.followed < countOf(world.pieceStates) ? world.pieceStates[scene.followed].agent
                                                                              : none;
}

QColor effectColor(SkillEffect effect) {
    switch (effect) {
    case SkillEffect::Damage: return {0xe69f00};
    case SkillEffect::Heal: return {0x009e73};
    case SkillEffect::Stun: return {0x9b59d0};
    case SkillEffect::Buff: return {0x00a3c4};
    case SkillEffect::Transform: return {0xd6338f};
    }
    return {};
}

void paintSenses(QPainter& painter, const MapScene& scene, const Theme& theme, const QTransform& view) {
    const sim::Simulation& simulation = *scene.simulation;
    const sim::Setup& setup = simulation.setup();
    const sim::World& world = simulation.world();
    for (const QPoint cell : sim::reachableCells(simulation.context())) {
        const QColor color = teamColor(setup.scenario, world.agents[world.turn.agent].team);
        painter.setPen(QPen(faded(color, 0.45), 1));
        painter.setBrush(faded(color, 0.18));
        painter.drawRoundedRect(
            view.mapRect(QRectF(QPointF(cell) * setup.cell(), QSizeF(1, 1) * setup.cell())).adjusted(2, 2, -2, -2), 3,
            3);
    }
    int cones = 0;
    for (const sim::Unit& unit : world.units) {
        if (!unit.isAlive() || setup.kinds[unit.kind].cone >= 360 || ++cones > mostDrawn)
            continue;
        painter.setPen(QPen(faded(theme.live, 0.7), 1));
        painter.setBrush(faded(theme.live, 0.22));
        painter.drawPolygon(view.map(viewOf(setup, unit, drawnAt(scene, unit))));
    }
    painter.setBrush(Qt::NoBrush);
    for (const sim::VisualEffect& mark : world.visualEffects) {
        if (mark.skill != none)
            continue;
        const double age = ageOf(simulation, mark);
        painter.setPen(QPen(faded(theme.text, 0.7 * (1 - age)), 1.5));
        for (const double share : {1.0, 0.6 + 0.4 * age, 0.2 + 0.4 * age})
            if (const double pixels = mark.radius * share * view.m11(); pixels < 20'000)
                painter.drawEllipse(view.map(mark.to), pixels, pixels);
    }
    paintCalls(painter, scene, view);
}

void paintCasts(QPainter& painter, const MapScene& scene, const QTransform& view) {
    const sim::Setup& setup = scene.simulation->setup();
    for (const sim::VisualEffect& mark : scene.simulation->world().visualEffects) {
        if (mark.skill == none)
            continue;
        const QColor color =
            faded(effectColor(setup.skills[mark.skill].effect), 1 - 0.7 * ageOf(*scene.simulation, mark));
        const double pixels = std::min(20'000.0, std::max(mark.radius, 0.7 * setup.cell()) * view.m11());
        painter.setPen(QPen(color, 3, Qt::SolidLine, Qt::RoundCap));
        painter.setBrush(faded(color, 0.25 * color.alphaF()));
        painter.drawLine(view.map(between(mark.from, mark.to, 0.15)), view.map(mark.to));
        painter.drawEllipse(view.map(mark.to), pixels, pixels);
    }
}

QStringList statusOf(const sim::Simulation& simulation) {
    const sim::Setup& setup = simulation.setup();
    const sim::World& world = simulation.world();
    QStringList parts;
    if (setup.scenario.turns)
        parts << Tr::tr("Round %1").arg(world.turn.round + 1);
    if (world.turn.agent != none)
        parts << (sim::awaitsOrders(world) ? Tr::tr("Your turn: %1") : Tr::tr("Turn: %1"))
                     .arg(simulation.nameOf(world.turn.agent))
              << Tr::tr("Moves left: %1").arg(world.turn.points);
    if (setup.scenario.waves.isEmpty())
        return parts;
    parts << Tr::tr("Wave %1").arg(world.waves.begun) << Tr::tr("Kills %1").arg(world.waves.kills)
          << Tr::tr("Leaks %1").arg(world.waves.leaks);
    const int team = sim::defendingTeam(setup.scenario);
    for (int resource = 0; resource < setup.resources.size() && team != none; ++resource)
        if (setup.scenario.teams[team].resources.contains(setup.resources[resource]))
            parts << setup.resources[resource] + ' ' +
                         numberText(std::floor(world.resources[team * setup.resources.size() + resource]));
    return parts;
}

} // namespace sandtable::render
