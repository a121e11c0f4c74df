#include "render/piece_painter.h"

#include "base/geometry.h"
#include "base/lists.h"
#include "base/tr.h"
#include "render/emblems.h"
#include "sim/watcher.h"

#include <QPainter>

namespace sandtable::render {
namespace {

using engine::none;

/// A unit as it is drawn, whether it comes from a run or from the scenario.
struct Token {
    QPointF at; ///< In pixels.
    QColor color;
    Emblem emblem = Emblem::Person;
    bool isBuilding = false;
    bool isFollowed = false;
    double health = 1;
};

/// A name on the map. Tags are placed last, and give way to each other.
struct Tag {
    QPointF at;
    QString name;
    QString state;
    QColor stateColor;
    int urgency = 0; ///< Higher ones choose their place first.
};

class PiecePainter {
public:
    PiecePainter(QPainter& painter, const MapScene& scene, const Theme& theme, const QTransform& view, QSize size)
        : m_painter(painter), m_scene(scene), m_theme(theme), m_view(view), m_area({}, size),
          m_radius(tokenRadius(scene.scenario.map.scale * view.m11())) {}

    void run() {
        for (int piece = 0; piece < m_scene.scenario.pieces.size(); ++piece)
            if (!m_scene.scenario.pieces[piece].isAgent())
                landmark(piece);
        if (m_scene.simulation)
            running(*m_scene.simulation);
        else
            staged();
        for (const Token& token : m_tokens)
            if (m_area.adjusted(-30, -30, 30, 30).contains(token.at))
                draw(token);
        for (const Effect& effect : m_scene.effects)
            draw(effect);
        drawTags();
    }

private:
    void circle(QPointF centre, double radius, const QColor& color, Qt::PenStyle style, double fill = 0) {
        // Dashing a circle far larger than the screen takes seconds.
        const double pixels = radius * m_view.m11();
        if (!(pixels < 20'000))
            return;
        m_painter.setPen(QPen(color, 1.3, style));
        m_painter.setBrush(faded(color, fill));
        m_painter.drawEllipse(m_view.map(centre), pixels, pixels);
    }

    void marker(QPointF at, const QColor& color, std::initializer_list<QPointF> outline) {
        m_painter.setPen(QPen(m_theme.canvas, 1.2));
        m_painter.setBrush(color);
        m_painter.drawPolygon(QPolygonF(QList<QPointF>(outline)).translated(m_view.map(at)));
    }

    void landmark(int index) {
        const Piece& piece = m_scene.scenario.pieces[index];
        if (m_scene.simulation && m_scene.simulation->world().presences[index].taken != 0)
            return;
        const QColor ink = faded(m_theme.text, 0.55);
        if (piece.type == PieceType::Route) {
            const QPolygonF points = m_view.map(QPolygonF(QList{piece.at} + piece.points));
            m_painter.setPen(QPen(ink, 1.3, Qt::DotLine));
            m_painter.setBrush(Qt::NoBrush);
            m_painter.drawPolygon(points);
            m_painter.setPen(Qt::NoPen);
            m_painter.setBrush(ink);
            for (const QPointF point : points)
                m_painter.drawEllipse(point, 3, 3);
        } else if (piece.type == PieceType::Zone) {
            circle(piece.at, piece.radius, faded(m_theme.accent, 0.8), Qt::DashLine, 0.1);
        } else if (piece.type == PieceType::Item) {
            marker(piece.at, m_theme.live, {{-7, -2}, {-4, -6}, {4, -6}, {7, -2}, {0, 7}});
        } else {
            marker(piece.at, m_theme.text, {{-1.5, 1}, {-1.5, -17}, {12, -12}, {1.5, -7}, {1.5, 1}});
        }
        m_tags.push_back({m_view.map(piece.at) + QPointF(0, piece.type == PieceType::Item ? 8 : 3), piece.name});
    }

    void armyGround(QPointF home, double range, const QColor& color) {
        circle(home, range, faded(color, 0.7), Qt::DotLine);
        marker(home, color, {{0, -9}, {8, -2}, {6, -2}, {6, 6}, {-6, 6}, {-6, -2}, {-8, -2}});
    }

    void staged() {
        const Scenario& scenario = m_scene.scenario;
        for (int index = 0; index < scenario.pieces.size(); ++index) {
            const Piece& piece = scenario.pieces[index];
            if (!piece.isAgent())
                continue;
            const QColor color = teamColor(scenario, indexNamed(scenario.teams, piece.team));
            const bool isArmy = piece.type == PieceType::Army;
            const UnitKind* kind = findNamed(m_scene.document.kinds, isArmy ? piece.troops.value(0) : piece.kind);
            if (isArmy) {
                const Piece* home = piece.home.isEmpty() ? nullptr : findNamed(scenario.pieces, piece.home);
                armyGround(home ? home->at : piece.at, piece.radius, color);
            }
            m_tokens.push_back({m_view.map(piece.at), color, kind ? kind->emblem : Emblem::Shield,
                                piece.type == PieceType::Building, index == m_scene.followed});
            const QString strength = QString(" %1/%2").arg(piece.troops.size()).arg(piece.strength);
            m_tags.push_back(
                {m_view.map(piece.at) + QPointF(0, m_radius + 2), piece.name + (isArmy ? strength : ""), {}, {}, 1});
        }
    }

    QPointF drawnAt(const sim::Unit& unit) const { return between(unit.previous, unit.position, m_scene.blend); }

    void running(const sim::Simulation& simulation) {
        const sim::World& world = simulation.world();
        for (int army = 0; army < countOf(world.armies); ++army)
            armyOrders(world, army);
        for (const sim::Unit& unit : world.units) {
            constexpr Milliseconds fadesAfter = 5000;
            if (!unit.isAlive() && unit.army != none && simulation.now() - unit.diedAt > fadesAfter)
                continue;
            const int piece = unit.army == none ? unit.piece : world.armies[unit.army].piece;
            m_tokens.push_back({m_view.map(drawnAt(unit)), teamColor(m_scene.scenario, unit.team),
                                simulation.stage().kinds[unit.kind].emblem,
                                m_scene.scenario.pieces[piece].type == PieceType::Building, piece == m_scene.followed,
                                unit.health / unit.maxHealth});
        }
        std::ranges::partition(m_tokens, [](const Token& token) { return token.health <= 0 || token.isBuilding; });
        constexpr int mostNamed = 200;
        for (int agent = 0; agent < countOf(world.agents); ++agent) {
            const bool isFollowed = world.agents[agent].piece == m_scene.followed;
            if (isFollowed && world.agents[agent].unit != none)
                intentions(simulation, agent);
            if (isFollowed || countOf(world.agents) <= mostNamed)
                tagAgent(simulation, agent, isFollowed);
        }
    }

    void armyOrders(const sim::World& world, int index) {
        const sim::Army& army = world.armies[index];
        const QColor color = mixed(teamColor(m_scene.scenario, army.team), m_theme.text, m_theme.isDark ? 0.3 : 0);
        armyGround(army.home, army.range, color);
        if (world.troops[index].empty() && army.piece != m_scene.followed)
            return;
        circle(army.anchor, army.radius, color, Qt::SolidLine, army.piece == m_scene.followed ? 0.1 : 0.04);
        const QPointF anchor = m_view.map(army.anchor);
        m_painter.setPen(QPen(color, 1.3, Qt::DashLine));
        m_painter.drawLine(m_view.map(sim::positionOfArmy(world, index)), anchor);
        m_painter.setPen(QPen(color, 2));
        m_painter.drawEllipse(anchor, 5, 5);
        m_painter.drawLines({QLineF(anchor - QPointF(9, 0), anchor + QPointF(9, 0)),
                             QLineF(anchor - QPointF(0, 9), anchor + QPointF(0, 9))});
    }

    void intentions(const sim::Simulation& simulation, int agent) {
        const sim::World& world = simulation.world();
        const int index = world.agents[agent].unit;
        const sim::Unit& unit = world.units[index];
        const UnitKind& kind = simulation.stage().kinds[unit.kind];
        if (!unit.isAlive())
            return;
        std::vector<double> radii =
            simulation.programOf(agent) ? sim::Watcher(simulation, agent).sensedRadii() : std::vector<double>();
        for (const double radius : radii.empty() ? std::vector{kind.sight} : radii)
            circle(drawnAt(unit), radius, faded(m_theme.accent, 0.8), Qt::DashLine, 0.06);
        if (kind.damage > 0)
            circle(drawnAt(unit), kind.range, faded(m_theme.error, 0.6), Qt::SolidLine);
        QPolygonF path(QList<QPointF>(world.paths[index].begin(), world.paths[index].end()));
        m_painter.setPen(QPen(m_theme.accent, 2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        m_painter.drawPolyline(m_view.map(path << drawnAt(unit)));
        m_painter.setBrush(Qt::NoBrush);
        if (path.size() > 1)
            m_painter.drawEllipse(m_view.map(path.first()), 3, 3);
        if (const sim::Unit* target = world.findAlive(unit.order.target)) {
            m_painter.setPen(QPen(m_theme.error, 2, Qt::DotLine));
            m_painter.drawEllipse(m_view.map(drawnAt(*target)), m_radius + 5, m_radius + 5);
        }
    }

    QPointF pixelsOf(const sim::World& world, const sim::Agent& agent) const {
        return m_view.map(agent.army == none ? drawnAt(world.units[agent.unit])
                                             : sim::positionOfArmy(world, agent.army));
    }

    void tagAgent(const sim::Simulation& simulation, int index, bool isFollowed) {
        const sim::World& world = simulation.world();
        const sim::Agent& agent = world.agents[index];
        Tag tag{pixelsOf(world, agent) + QPointF(0, m_radius + 3), m_scene.scenario.pieces[agent.piece].name};
        tag.urgency = isFollowed ? 3 : agent.machine == none ? 1 : 2;
        if (agent.army != none) {
            tag.name += QString(" %1/%2").arg(world.troops[agent.army].size()).arg(world.armies[agent.army].strength);
            tag.at.ry() += world.troops[agent.army].size() > 2 ? m_radius : 0;
        }
        const engine::Program* program = simulation.programOf(index);
        if (agent.unit != none && !world.units[agent.unit].isAlive()) {
            tag.state = Tr::tr("dead");
        } else if (agent.steered) {
            tag.state = Tr::tr("steered");
        } else if (program && engine::hasStarted(simulation.memoryOf(index))) {
            const std::vector<int> leaves = engine::activeLeaves(*program, simulation.memoryOf(index));
            QStringList names;
            for (const int state : leaves)
                names << program->nameOf(state);
            tag.state = wrapped(names.join(", ").simplified(), TextStyle::Small, 150, 1).value(0);
            tag.stateColor = stateColor(m_scene.document.machines[agent.machine], program->states[leaves.front()].id);
        }
        m_tags.push_back(tag);
    }

    void draw(const Token& token) {
        const double radius = m_radius * (token.isBuilding ? 1.3 : 1);
        const QRectF face(token.at - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius));
        const bool isDead = token.health <= 0;
        m_painter.setOpacity(isDead ? 0.45 : 1);
        m_painter.setPen(token.isFollowed ? QPen(m_theme.live, 2.4) : QPen(faded(Qt::white, 0.85), 1.2));
        m_painter.setBrush(isDead ? m_theme.muted : token.color);
        m_painter.drawRoundedRect(face, token.isBuilding ? 3 : radius, token.isBuilding ? 3 : radius);
        paintEmblem(m_painter, token.emblem, face.adjusted(radius / 4, radius / 4, -radius / 4, -radius / 4));
        m_painter.setOpacity(1);
        if (isDead || !m_scene.simulation)
            return;
        m_taken.push_back(face);
        const QRectF bar(face.left(), face.top() - 6, face.width(), 3.5);
        m_painter.fillRect(bar.adjusted(-0.5, -0.5, 0.5, 0.5), faded(Qt::black, 0.6));
        m_painter.fillRect(QRectF(bar.topLeft(), QSizeF(bar.width() * token.health, bar.height())),
                           token.health > 0.5    ? Theme::dark().good
                           : token.health > 0.25 ? Theme::dark().warning
                                                 : Theme::dark().error);
    }

    void draw(const Effect& effect) {
        if (effect.kind == Effect::Kind::Hit) {
            m_painter.setPen(QPen(m_theme.live, 2, Qt::SolidLine, Qt::RoundCap));
            m_painter.drawLine(m_view.map(between(effect.from, effect.to, 0.3)),
                               m_view.map(between(effect.from, effect.to, 0.8)));
            return;
        }
        const sim::World& world = m_scene.simulation->world();
        const QString text = wrapped(effect.text, TextStyle::Small, 240, 1).value(0);
        const double width = textWidth(text, TextStyle::Small) + 12;
        const QRectF bubble = keptInside(
            {pixelsOf(world, world.agents[effect.agent]) - QPointF(width / 2, m_radius + 28), QSizeF(width, 18)});
        pill(bubble, text, Qt::white);
        m_taken.push_back(bubble);
    }

    QRectF keptInside(QRectF rect) const {
        rect.moveLeft(std::max(2.0, std::min(rect.left(), m_area.right() - rect.width() - 2)));
        rect.moveTop(std::max(2.0, std::min(rect.top(), m_area.bottom() - rect.height() - 2)));
        return rect;
    }

    void pill(const QRectF& rect, const QString& text, const QColor& color) {
        m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(color);
        m_painter.drawRoundedRect(rect, 4, 4);
        m_painter.setFont(fontFor(TextStyle::Small));
        m_painter.setPen(inkOn(color));
        m_painter.drawText(rect, Qt::AlignCenter, text);
    }

    /// Below its piece if there is room, else above, beside or further down.
    std::optional<QRectF> roomFor(const Tag& tag, double width) const {
        const double side = width / 2 + m_radius + 4;
        for (const QPointF shift :
             {QPointF(), QPointF(0, -2 * m_radius - 27), QPointF(side, -m_radius - 10), QPointF(-side, -m_radius - 10),
              QPointF(0, 18), QPointF(0, 36), QPointF(0, -2 * m_radius - 45)}) {
            const QRectF rect = keptInside({tag.at + shift - QPointF(width / 2, 0), QSizeF(width, 16)});
            if (std::ranges::none_of(m_taken, [&](const QRectF& other) { return other.intersects(rect); }))
                return rect;
        }
        return std::nullopt;
    }

    void drawTags() {
        for (int urgency = 3; urgency >= 0; --urgency) {
            for (const Tag& tag : m_tags) {
                if (tag.urgency != urgency || !m_area.contains(tag.at) || (tag.name.isEmpty() && tag.state.isEmpty()))
                    continue;
                const double name = tag.name.isEmpty() ? 0 : textWidth(tag.name, TextStyle::Small) + 10;
                const double state = tag.state.isEmpty() ? 0 : textWidth(tag.state, TextStyle::Small) + 10;
                const std::optional<QRectF> room = roomFor(tag, name + state);
                if (!room && urgency < 2)
                    continue;
                const QRectF rect =
                    room.value_or(QRectF(tag.at - QPointF((name + state) / 2, 0), QSizeF(name + state, 16)));
                m_taken.push_back(rect);
                pill(rect.adjusted(0, 0, -state, 0), tag.name, faded(m_theme.canvas, urgency == 0 ? 0.55 : 0.88));
                pill(rect.adjusted(name, 0, 0, 0), tag.state,
                     tag.stateColor.isValid() ? tag.stateColor : m_theme.muted);
            }
        }
    }

    QPainter& m_painter;
    const MapScene& m_scene;
    const Theme& m_theme;
    const QTransform& m_view;
    QRectF m_area;
    double m_radius;
    std::vector<Token> m_tokens;
    std::vector<Tag> m_tags;
    std::vector<QRectF> m_taken;
};

} // namespace

void paintPieces(QPainter& painter, const MapScene& scene, const Theme& theme, const QTransform& view, QSize size) {
    painter.save();
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    PiecePainter(painter, scene, theme, view, size).run();
    painter.restore();
}

} // namespace sandtable::render
