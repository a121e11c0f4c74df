#include "panels/debug/log_map.h"

#include "base/text.h"
#include "render/map_tags.h"
#include "widgets/look.h"
#include "widgets/scale.h"

#include <QPainter>

namespace sandtable::ui {
namespace {

constexpr double dotRadius = 6;

QColor colorOfDot(const sim::Debuggee& debuggee, int agent) {
    const engine::Program* program = debuggee.programOf(agent);
    if (!program)
        return theme().muted;
    const auto leaves = engine::activeLeaves(*program, debuggee.memoryOf(agent));
    return leaves.empty() ? theme().muted : render::stateColor(program->machine, program->states[leaves.front()].id);
}

} // namespace

LogMap::LogMap(const OpenDocument& document, Playback& playback) : m_document(document), m_playback(playback) {
    setAccessibleName(tr("Positions in the log"));
    connect(&playback, &Playback::advanced, this, [this] {
        if (!m_playback.log())
            return;
        if (const QRectF bounds = sceneBounds(); std::exchange(m_fitted, bounds) != bounds)
            refit();
        update();
    });
}

bool LogMap::fitsTerrain() const {
    const std::optional<QRectF> places = m_playback.log() ? m_playback.log()->log().bounds : std::nullopt;
    const QRectF map = render::boundsOf(m_document.scenario().map);
    return places && m_document.scenario().hasMap() && map.contains(places->topLeft()) &&
           map.contains(places->bottomRight());
}

void LogMap::setShowsTerrain(bool shows) {
    m_showsTerrain = shows;
    fit();
}

QRectF LogMap::sceneBounds() const {
    if (showsTerrain())
        return render::boundsOf(m_document.scenario().map);
    const QRectF places = m_playback.log() ? m_playback.log()->log().bounds.value_or(QRectF()) : QRectF();
    // In steps, so that the picture holds still while a game's agents roam.
    const double step = std::exp2(std::ceil(std::log2(std::max({places.width(), places.height(), 8.0}) / 8)));
    const auto before = [=](double coordinate) { return (std::floor(coordinate / step) - 1) * step; };
    return {QPointF(before(places.left()), before(places.top())),
            QPointF(-before(-places.right()), -before(-places.bottom()))};
}

std::optional<QPointF> LogMap::dotOf(int agent) const {
    const std::optional<QPointF>& place = m_playback.log()->run().player().moment().agents[agent].place;
    return place ? std::optional(view().map(*place)) : std::nullopt;
}

std::unique_ptr<Gesture> LogMap::beginGesture(QPointF point, Qt::KeyboardModifiers /*modifiers*/) {
    int nearest = engine::none;
    double within = 2 * dotRadius;
    for (int agent = 0; m_playback.log() && agent < m_playback.debuggee()->agentCount(); ++agent)
        if (const std::optional<QPointF> dot = dotOf(agent); dot && QLineF(*dot, view().map(point)).length() < within) {
            within = QLineF(*dot, view().map(point)).length();
            nearest = agent;
        }
    if (nearest != engine::none)
        m_playback.follow(nearest);
    return pan();
}

void LogMap::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), theme().canvas);
    const OpenLog* log = m_playback.log();
    if (!log || !log->log().bounds) {
        painter.setPen(theme().muted);
        painter.drawText(rect().adjusted(24, 0, -24, 0), Qt::AlignCenter | Qt::TextWordWrap,
                         !log || !log->file() ? tr("A dry run has no map. The timeline and Why tell what happens.")
                         : log->log().tracks.size() == 0 ? tr("Start the game. It is followed as soon as it writes.")
                                                         : tr("This log has no positions. With the recorder's option "
                                                              "“position”, agents move here as dots."));
        return;
    }
    if (showsTerrain()) {
        Scenario ground = m_document.scenario();
        ground.pieces.removeIf([](const Piece& piece) { return piece.isAgent(); });
        m_painter.paint(painter, {m_document.value(), ground}, theme(), view(), size());
    } else {
        paintGrid(painter);
    }
    paintDots(painter);
}

void LogMap::paintGrid(QPainter& painter) const {
    constexpr int spacing = 80;
    const QRectF shown(toScene({0, 0}), toScene(QRectF(rect()).bottomRight()));
    painter.setFont(render::fontFor(render::TextStyle::Small));
    const auto line = [&](const QLineF& along, QPointF labelAt, double value) {
        painter.setPen(render::faded(theme().border, 0.6));
        painter.drawLine(along);
        painter.setPen(theme().muted);
        const QString label = shortNumber(value);
        if (rect().contains(painter.fontMetrics().boundingRect(label).translated(labelAt.toPoint())))
            painter.drawText(labelAt, label);
    };
    for (const double value : roundValues(shown.left(), shown.right(), width() / spacing)) {
        const double x = view().map(QPointF(value, 0)).x();
        line(QLineF(x, 0, x, height()), {x + 3, height() - 6.0}, value);
    }
    for (const double value : roundValues(shown.top(), shown.bottom(), height() / spacing)) {
        const double y = view().map(QPointF(0, value)).y();
        line(QLineF(0, y, width(), y), {3, y - 3}, value);
    }
}

void LogMap::paintDots(QPainter& painter) const {
    constexpr int mostTagged = 12;
    const sim::Debuggee& debuggee = *m_playback.debuggee();
    painter.setRenderHint(QPainter::Antialiasing);
    render::MapTags tags(painter, theme(), size(), dotRadius);
    for (int agent = 0; agent < debuggee.agentCount(); ++agent) {
        const std::optional<QPointF> dot = dotOf(agent);
        if (!dot || !QRectF(rect()).contains(*dot))
            continue;
        const bool isFollowed = agent == m_playback.followed();
        const QColor color = colorOfDot(debuggee, agent);
        painter.setPen(isFollowed ? QPen(theme().text, 2.5) : QPen(theme().canvas, 1.5));
        painter.setBrush(color);
        painter.drawEllipse(*dot, dotRadius, dotRadius);
        if (isFollowed || debuggee.agentCount() <= mostTagged)
            tags.add({*dot + QPointF(0, dotRadius + 2), debuggee.nameOf(agent),
                      debuggee.programOf(agent) ? debuggee.activeNames(agent).join(", ") : QString(), color,
                      isFollowed ? 3 : 1});
    }
    tags.draw();
}

} // namespace sandtable::ui
