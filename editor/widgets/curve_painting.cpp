// How a CurveEdit looks.
#include "widgets/curve_edit.h"

#include "base/text.h"
#include "widgets/look.h"
#include "widgets/scale.h"

#include <QPainter>

namespace sandtable::ui {
namespace {

using render::TextStyle;

/// Above the pixel if there is room, and always within `bounds`.
QRectF boxOfTag(const QString& text, QPointF pixel, const QRectF& bounds) {
    QRectF box(0, 0, render::textWidth(text, TextStyle::Small) + 10, render::lineHeight(TextStyle::Small) + 2);
    box.moveCenter(pixel - QPointF(0, 18));
    if (box.top() < bounds.top())
        box.translate(0, 36);
    box.moveLeft(std::max(bounds.left(), std::min(box.left(), bounds.right() - box.width())));
    return box;
}

void paintTag(QPainter& painter, const QRectF& box, const QString& text, const QColor& color) {
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    painter.drawRoundedRect(box, 4, 4);
    painter.setPen(render::inkOn(color));
    painter.drawText(box, Qt::AlignCenter, text);
}

} // namespace

void CurveEdit::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(render::fontFor(TextStyle::Small));
    painter.setPen(hasFocus() ? theme().accent : theme().border);
    painter.setBrush(theme().canvas);
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);
    painter.setClipRect(rect().adjusted(1, 1, -1, -1));
    paintAxes(painter);
    paintLine(painter);
    paintHandles(painter);
    paintDots(painter);
    if (const int shown = m_drag || m_hovered < 0 ? m_current : m_hovered;
        shown >= 0 && (hasFocus() || m_hovered >= 0)) {
        const QString text = numberText(m_points[shown].x()) + ", " + numberText(m_points[shown].y());
        paintTag(painter, boxOfTag(text, pixelOf(m_points[shown]), rect().adjusted(3, 3, -3, -3)), text,
                 theme().accent);
    }
}

void CurveEdit::paintAxes(QPainter& painter) const {
    const QRectF area = plot();
    const auto line = [&](double tick, const QLineF& across, const QRectF& box, Qt::Alignment alignment) {
        painter.setPen(render::mixed(theme().canvas, theme().border, tick == 0 ? 1 : 0.45));
        painter.drawLine(across);
        painter.setPen(theme().muted);
        painter.drawText(box, static_cast<int>(alignment), shortNumber(tick));
    };
    for (const double tick : xTicks()) {
        const double x = std::floor(pixelOf({tick, 0}).x()) + 0.5;
        line(tick, {x, area.top(), x, area.bottom()}, {x - 40, area.bottom() + 7, 80, 16}, Qt::AlignCenter);
    }
    for (const double tick : yTicks()) {
        const double y = std::floor(pixelOf({0, tick}).y()) + 0.5;
        line(tick, {area.left(), y, area.right(), y}, {0, y - 8, area.left() - 9, 16},
             Qt::AlignRight | Qt::AlignVCenter);
    }
}

/// Outside its points a curve is level.
void CurveEdit::paintLine(QPainter& painter) const {
    if (m_points.isEmpty())
        return;
    const QRectF area = plot();
    QPolygonF line;
    for (const QPointF point : m_points)
        line << pixelOf(point);
    const QPointF before(std::min(area.left(), line.first().x()), line.first().y());
    const QPointF beyond(std::max(area.right(), line.last().x()), line.last().y());
    QLinearGradient shade(area.topLeft(), area.bottomLeft());
    shade.setColorAt(0, render::faded(theme().accent, 0.22));
    shade.setColorAt(1, render::faded(theme().accent, 0.03));
    painter.setPen(Qt::NoPen);
    painter.setBrush(shade);
    painter.drawPolygon(QPolygonF{{before.x(), area.bottom()}, before} + line +
                        QPolygonF{beyond, {beyond.x(), area.bottom()}});
    painter.setPen(QPen(theme().accent, 1.2, Qt::DotLine));
    painter.drawLine(before, line.first());
    painter.drawLine(line.last(), QPointF(width(), beyond.y()));
    painter.setPen(QPen(theme().accent, 2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(line);
}

void CurveEdit::paintHandles(QPainter& painter) const {
    painter.setPen(QPen(theme().accent, 1.6));
    for (int index = 0; index < m_points.size(); ++index) {
        const double radius = index == m_current || index == m_hovered ? 5 : 3.5;
        painter.setBrush(index == m_current ? theme().accent : theme().canvas);
        painter.drawEllipse(pixelOf(m_points[index]), radius, radius);
    }
}

/// One whose x lies off the chart waits at its edge, hollow. A label gives way to those before it.
void CurveEdit::paintDots(QPainter& painter) const {
    const QRectF area = plot();
    QList<QRectF> tags;
    for (const Dot& dot : m_dots) {
        const QPointF exact = pixelOf(dot.at);
        const QPointF pixel(std::clamp(exact.x(), area.left() - 6, area.right() + 6), exact.y());
        painter.setPen(QPen(render::faded(theme().live, 0.6), 1, Qt::DashLine));
        painter.drawLine(pixel, QPointF(pixel.x(), area.bottom()));
        painter.setPen(pixel == exact ? QPen(theme().canvas, 1.5) : QPen(theme().live, 2));
        painter.setBrush(pixel == exact ? theme().live : theme().canvas);
        painter.drawEllipse(pixel, 5.5, 5.5);
    }
    for (const Dot& dot : m_dots) {
        const QString text = painter.fontMetrics().elidedText(dot.label, Qt::ElideRight, 110);
        const QRectF box = boxOfTag(text, pixelOf(dot.at), rect().adjusted(qRound(area.left()), 3, -3, -3));
        if (std::ranges::none_of(tags, [&](const QRectF& other) { return other.intersects(box); }))
            paintTag(painter, tags.emplace_back(box), text, theme().live);
    }
}

} // namespace sandtable::ui
