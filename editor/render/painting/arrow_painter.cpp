#include "render/painting/arrow_painter.h"

#include "base/tr.h"
#include "render/placing/arrows.h"
#include "render/placing/label_placing.h"
#include "render/placing/paths.h"

namespace sandtable::render {

void ArrowPainter::line(const ArrowShape& arrow) {
    const double flash = m_live.flashes.value(arrow.id);
    const bool isSelected = m_marks.selectedTransitions.contains(arrow.id);
    m_painter.setOpacity(m_live.muted.contains({Part::Transition, arrow.id}) ? mutedOpacity : 1);
    if (m_live.heat) {
        const int firings = m_live.heat->firings.value(arrow.id);
        paintArrowLine(m_painter, arrow.path, firings == 0 ? m_theme.accent : m_theme.error,
                       firings == 0 ? 0.8 : std::min(6.0, 1.5 + std::log2(firings) / 2));
        return;
    }
    if (flash > 0) {
        m_painter.setPen(QPen(faded(m_theme.live, 0.35 * flash), 9, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        m_painter.drawPolyline(arrow.path);
    }
    const double widening = std::max(1.0, 0.8 / m_scale);
    const double usualWidth = arrow.outcome == Outcome::Succeeded ? 2 : arrow.outcome == Outcome::Failed ? 1.7 : 1.4;
    // Hundreds that leave one state would blacken all around it.
    const double paleness = m_figure.isDense && m_figure.arrows.size() > 100 ? 0.55 : 0;
    const QColor usual = mixed(render::colorOf(arrow.outcome, m_theme), m_theme.canvas, paleness);
    paintArrowLine(m_painter, arrow.path, mixed(colorOf(arrow.id, usual), m_theme.live, flash),
                   isSelected ? (usualWidth + 0.8) * widening
                   : m_isThin ? 0
                              : (usualWidth + flash) * widening,
                   lineStyleOf(arrow.outcome));
    if (arrow.outcome != Outcome::None)
        paintOutcomeSign(m_painter, arrow.outcome, pointAlong(arrow.path, 8), 7, m_theme);
}

void ArrowPainter::details(const ArrowShape& arrow) {
    m_painter.setOpacity(m_live.muted.contains({Part::Transition, arrow.id}) ? mutedOpacity : 1);
    if (m_live.breakpoints.contains({Part::Transition, arrow.id}))
        stopSign(pointAlong(arrow.path, 9));
    if (m_live.heat) {
        const int firings = m_live.heat->firings.value(arrow.id);
        tag(arrow, firings == 0 ? Tr::tr("never") : Tr::tr("%1×").arg(firings),
            firings == 0 ? m_theme.accent : m_theme.error);
    }
    if (arrow.label.isEmpty())
        return;
    leader(arrow);
    QStringList failing = m_live.failing.value(arrow.id);
    if (arrow.outcome != Outcome::None)
        failing.removeAll(wordFor(arrow.outcome));
    const auto runsThrough = [&](int other) { return crosses(grown(arrow.label, -1), m_figure.arrows[other].path); };
    if (m_figure.isLarge())
        m_painter.fillRect(grown(arrow.label, -1), faded(m_theme.canvas, 0.8));
    else if (std::ranges::any_of(m_figure.arrowIndex.touching(arrow.label), runsThrough))
        m_painter.fillPath(pathOf({grown(arrow.label, -5)}, 4), faded(m_theme.canvas, 0.8));
    QPointF corner = arrow.label.topLeft() + QPointF(4, 1);
    if (arrow.priority > 0) {
        const double width = badgeWidthFor(arrow.priority);
        badge(corner + QPointF(width / 2 - 1, 8.5), QString::number(arrow.priority), colorOf(arrow.id, m_theme.line));
        corner.rx() += width + 3;
    }
    lines(arrow.lines, {corner, QSizeF(1, 1)}, m_theme, failing,
          colorOf(arrow.id, arrow.outcome == Outcome::None ? m_theme.text : render::colorOf(arrow.outcome, m_theme)));
    // The state itself shows its outcome, and a cross for "not yet" would read as a failure.
    const bool isOutcomeAlone =
        arrow.outcome != Outcome::None && m_machine.transitions[arrow.id].when == wordFor(arrow.outcome);
    if (m_live.conditions.contains(arrow.id) && !m_live.heat && !isOutcomeAlone)
        reading(arrow, m_live.conditions[arrow.id]);
}

/// A label that has had to step far aside is tied to its arrow.
void ArrowPainter::leader(const ArrowShape& arrow) {
    const QPointF nearest = nearestOn(arrow.path, arrow.label);
    if (const QPointF edge = clampedTo(arrow.label, nearest); distance(nearest, edge) > 18) {
        m_painter.setPen(QPen(m_theme.line, 1, Qt::DotLine));
        m_painter.drawLine(nearest, edge);
    }
}

void ArrowPainter::tag(const ArrowShape& arrow, const QString& content, const QColor& color) {
    QRectF place({}, badgeSizeFor(content));
    QList<QRectF> places;
    const QRectF& label = arrow.label;
    const double slack = (label.width() - place.width()) / 2;
    const double rise = (label.height() + badgeSize) / 2;
    const double aside = (label.width() + place.width()) / 2 + 2;
    for (const QPointF off : {QPointF(0, -rise),
                              {0, rise},
                              {-slack, -rise},
                              {slack, -rise},
                              {-slack, rise},
                              {slack, rise},
                              {aside, 0},
                              {-aside, 0}}) {
        place.moveCenter(label.center() + off);
        places << place;
    }
    const auto harmAt = [&](const QRectF& outer) {
        const QRectF area = grown(outer, -1.5);
        int harm = isOnAState(m_figure, m_machine, arrow, area) ? 3 : 0;
        for (const int other : m_figure.arrowIndex.touching(area))
            harm += m_figure.arrows[other].label.intersects(area) ? 5
                    : crosses(area, m_figure.arrows[other].path)  ? 1
                                                                  : 0;
        return harm + 5 * std::ranges::count_if(m_tags, [&](const QRectF& other) { return other.intersects(area); });
    };
    m_tags << std::ranges::min(places, {}, harmAt);
    badge(m_tags.last().center(), content, color);
}

/// The tick and the cross say it without colour.
void ArrowPainter::reading(const ArrowShape& arrow, const Live::Condition& condition) {
    const QString sign = !condition.holds ? "?" : *condition.holds ? "✓" : "✗";
    const bool isOneTruth = !condition.values.contains(',') &&
                            (condition.values.endsWith("= true") || condition.values.endsWith("= false"));
    const QString values = isOneTruth ? (condition.holds.value_or(false) ? "true" : "false") : condition.values;
    const QString content =
        wrapped((sign + ' ' + values).trimmed(), TextStyle::Small, std::max(arrow.label.width() + 20, 190.0), 1)
            .value(0);
    tag(arrow, content, condition.holds.value_or(false) ? m_theme.good : mixed(m_theme.canvas, m_theme.line, 0.28));
}

} // namespace sandtable::render
