// How the timeline is drawn.

#include "panels/debug/lane_view.h"

#include "base/lists.h"
#include "base/text.h"
#include "widgets/look.h"
#include "widgets/scale.h"

#include <QPainter>
#include <QScrollBar>

namespace sandtable::ui {
namespace {

using render::faded;

void paintElided(QPainter& painter, const QRectF& rect, const QString& text, const QColor& color) {
    painter.setPen(color);
    painter.drawText(rect, Qt::AlignVCenter | Qt::TextSingleLine,
                     painter.fontMetrics().elidedText(text, Qt::ElideRight, qRound(rect.width())));
}

std::pair<double, double> rangeOf(std::span<const Plots::Series> all) {
    double low = 0;
    double high = 0;
    for (const Plots::Series& series : all)
        for (const double value : series.values)
            if (std::isfinite(value)) {
                low = std::min(low, value);
                high = std::max(high, value);
            }
    return {low, high > low ? high : low + 1};
}

} // namespace

void LaneView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), theme().canvas);
    const debug::Run* run = m_playback.run();
    if (!run || run->end() == 0) {
        painter.setPen(theme().muted);
        painter.drawText(
            viewport()->rect(), Qt::AlignCenter | Qt::TextWordWrap,
            m_playback.log()
                ? tr("Each agent's states appear here once the game runs.")
                : tr("Press Play. Each agent's states appear here, and a click goes back to that moment."));
        return;
    }
    painter.setFont(render::fontFor(render::TextStyle::Label));
    paintRuler(painter);
    const QRect area = lanesRect();
    for (int y = area.top(); y < area.bottom(); y += laneHeight)
        if (const Row row = rowAt(y); row.agent != engine::none && row.agent < countOf(run->history().lanes()))
            paintLane(painter, row, {0, y, area.width(), laneHeight});
    paintSampledPart(painter, area);
    for (const Chart& chart : charts())
        paintChart(painter, chart);
    paintClock(painter);
}

void LaneView::paintSampledPart(QPainter& painter, const QRect& lanes) const {
    const double right = std::min<double>(xOf(m_playback.run()->history().sampling().until), lanes.right());
    if (right > gutter)
        painter.fillRect(QRectF(gutter, lanes.top(), right - gutter, lanes.height()), faded(theme().canvas, 0.5));
}

void LaneView::paintRuler(QPainter& painter) const {
    const double rate = m_playback.debuggee()->ticksPerSecond();
    const double origin = toSeconds(m_playback.debuggee()->timeAt(0));
    const double first = origin + horizontalScrollBar()->value() / rate;
    for (const double seconds : roundValues(first, first + span() / rate, (viewport()->width() - gutter) / 70)) {
        const double x = xOf(std::lround((seconds - origin) * rate));
        painter.setPen(faded(theme().border, 0.6));
        painter.drawLine(QLineF(x, 4, x, viewport()->height()));
        if (x + 32 < viewport()->width())
            paintElided(painter, {x + 4, 0, 64, rulerHeight}, tr("%1 s").arg(shortNumber(seconds)), theme().muted);
    }
}

void LaneView::paintLane(QPainter& painter, const Row& row, const QRect& rect) const {
    const debug::Run& run = *m_playback.run();
    const debug::Lane& lane = run.history().lanes()[row.agent];
    if (row.agent == m_playback.followed())
        painter.fillRect(rect, faded(theme().accent, 0.14));
    paintLaneTitle(painter, row, rect);
    const double end = std::min<double>(xOf(run.end()), rect.right());
    // Of the phases within one pixel only the first is drawn, so a long run costs no more than a short one.
    double left = gutter;
    Stay stay;
    QRectF box(gutter, rect.top() + 2, 0, laneHeight - 4);
    for (int phase = std::max(0, lane.phaseAt(horizontalScrollBar()->value()));
         phase < countOf(lane.phases) && left < end; phase = std::max(phase + 1, lane.phaseAt(tickAt(left)))) {
        left = std::max(left, xOf(lane.phases[phase].from));
        // A change in another region does not end this one's stay.
        if (Stay next = stayOf(row, phase); next != stay) {
            paintStay(painter, std::exchange(stay, std::move(next)), box);
            box.setLeft(left);
        }
        left = std::max(left + 1,
                        phase + 1 < countOf(lane.phases) ? std::min(end, xOf(lane.phases[phase + 1].from)) : end);
        box.setRight(left);
    }
    paintStay(painter, stay, box);
    if (row.lane == 0)
        paintMarks(painter, lane, rect);
}

/// The agent's name begins its first lane, and each region's stands to the right.
void LaneView::paintLaneTitle(QPainter& painter, const Row& row, const QRect& rect) const {
    const QString region = row.regions->titleOf(row.lane);
    const QString agent =
        row.lane == 0 || rect.top() == rulerHeight ? m_playback.run()->history().lanes()[row.agent].name : QString();
    const QFontMetrics metrics = painter.fontMetrics();
    QRectF room(8, rect.top(), gutter - 14, laneHeight);
    if (!region.isEmpty()) {
        const double left = room.width() - std::min<double>(metrics.horizontalAdvance(agent) + 6, room.width() / 2);
        const double width = std::min<double>(metrics.horizontalAdvance(region) + 2, left);
        paintElided(painter, {room.right() - width, room.top(), width, room.height()}, region, theme().muted);
        room.adjust(0, 0, -width, 0);
    }
    paintElided(painter, room, agent, theme().text);
}

void LaneView::paintStay(QPainter& painter, const Stay& stay, const QRectF& box) const {
    if (stay.state == noId)
        return;
    const QColor color = render::mixed(theme().canvas, colorOf(stay.machine, stay.state), 0.6);
    painter.fillRect(box, color);
    if (box.width() > 28)
        paintElided(painter, box.adjusted(5, 0, -2, 0), stay.title, render::inkOn(color));
}

/// An event is a diamond, an order a triangle, and a breakpoint a dot.
void LaneView::paintMarks(QPainter& painter, const debug::Lane& lane, const QRect& rect) const {
    using Mark = debug::Lane::Mark;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme().canvas);
    double last = -1;
    for (auto mark = std::ranges::lower_bound(lane.marks, tickAt(gutter), {}, &Mark::tick);
         mark != lane.marks.end() && xOf(mark->tick) < rect.right(); ++mark) {
        const QPointF at(xOf(mark->tick), rect.bottom() - 3);
        if (at.x() < last + 3 && mark->kind != Mark::Kind::Break)
            continue;
        last = at.x();
        painter.setBrush(mark->kind == Mark::Kind::Break   ? theme().error
                         : mark->kind == Mark::Kind::Order ? theme().accent
                                                           : theme().text);
        if (mark->kind == Mark::Kind::Break)
            painter.drawEllipse(at - QPointF(0, 1), 4.5, 4.5);
        else
            painter.drawPolygon(mark->kind == Mark::Kind::Order
                                    ? QPolygonF({{0, -5}, {4, 3}, {-4, 3}}).translated(at)
                                    : QPolygonF({{0, -5}, {4, -1}, {0, 3}, {-4, -1}}).translated(at));
    }
    painter.restore();
}

void LaneView::paintChart(QPainter& painter, const Chart& chart) const {
    const QRect& rect = chart.rect;
    const bool isScores = chart.series[0].rule != noId;
    painter.fillRect(rect, theme().canvas);
    painter.fillRect(rect.left(), rect.top(), rect.width(), 1, theme().border);
    const auto [low, high] = rangeOf(chart.series);
    const Tick now = m_playback.run()->tick();
    if (!isScores)
        icon("x", &render::Theme::muted).paint(&painter, 3, rect.top() + 3, 14, 14);
    paintElided(painter, {isScores ? 8.0 : 20, rect.top() + 0.0, gutter - 24, laneHeight}, chart.title, theme().text);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setClipRect(rect.adjusted(gutter, 0, 0, 0));
    paintElided(painter, {gutter + 4, rect.top() + 0.0, 60, 16}, shortNumber(high), theme().muted);
    double legend = gutter + 44;
    for (const Plots::Series& series : chart.series) {
        const debug::Origin rule = m_playback.originOf({Part::State, series.rule});
        const QColor color = isScores ? colorOf(rule.machine, rule.item.id) : theme().accent;
        const auto valueAt = [&](Tick tick) {
            return tick >= 1 && tick <= std::ssize(series.values) ? series.values[tick - 1] : NAN;
        };
        QPolygonF line;
        painter.setPen(QPen(color, 1.6));
        for (int x = gutter; x <= rect.right() + 1; ++x) {
            const double value = x > rect.right() ? NAN : valueAt(tickAt(x));
            if (std::isfinite(value))
                line << QPointF(x, rect.bottom() - 3 -
                                       (value - low) / (high - low) * (rect.height() - (rect.height() > 40 ? 22 : 6)));
            else
                painter.drawPolyline(std::exchange(line, {}));
        }
        // While the run plays, the values follow a little behind it.
        const double latest = valueAt(m_playback.isPlaying() ? std::min<Tick>(now, std::ssize(series.values)) : now);
        const QString value = std::isnan(latest) ? QString("–") : shortNumber(latest);
        const QString entry = isScores ? series.title + ' ' + value : tr("now %1").arg(value);
        painter.fillRect(QRectF(legend, rect.top() + 7, 9, 3), color);
        const double width = painter.fontMetrics().horizontalAdvance(entry) + 2;
        paintElided(painter, {legend + 12, rect.top() + 0.0, width, 16}, entry, theme().text);
        legend += width + 20;
    }
    painter.restore();
}

void LaneView::paintClock(QPainter& painter) const {
    const auto line = [&](Tick tick, const QColor& color, Qt::PenStyle style) {
        const double x = xOf(tick);
        if (x < gutter)
            return;
        painter.setPen(QPen(color, 1.5, style));
        painter.drawLine(QLineF(x, 0, x, viewport()->height()));
        painter.setPen(Qt::NoPen);
        painter.setBrush(color);
        painter.drawPolygon(QPolygonF({{x - 5, 0}, {x + 5, 0}, {x, 7}}));
    };
    painter.setRenderHint(QPainter::Antialiasing);
    line(m_playback.run()->tick(), theme().text, Qt::SolidLine);
    if (const std::optional<debug::Difference> difference = m_playback.difference())
        line(difference->tick, theme().error, Qt::DashLine);
}

} // namespace sandtable::ui
