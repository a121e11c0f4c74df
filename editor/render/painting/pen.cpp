#include "render/painting/pen.h"
#include "render/placing/paths.h"

namespace sandtable::render {

QPainterPath pathOf(const Outline& outline, double grow) {
    const QRectF box = outline.box.adjusted(-grow, -grow, grow, grow);
    QPainterPath path;
    if (outline.form == Outline::Form::Box) {
        path.addRoundedRect(box, cornerRadius + grow, cornerRadius + grow);
    } else if (outline.form == Outline::Form::Circle) {
        path.addEllipse(box);
    } else {
        const QPointF centre = box.center();
        path.addPolygon(QList<QPointF>{
            {centre.x(), box.top()}, {box.right(), centre.y()}, {centre.x(), box.bottom()}, {box.left(), centre.y()}});
        path.closeSubpath();
    }
    return path;
}

Pen::Pen(QPainter& painter, const Scene& scene)
    : m_painter(painter), m_machine(scene.machine), m_figure(scene.figure), m_theme(scene.theme), m_live(scene.live),
      m_marks(scene.marks), m_scale(painter.transform().m11()), m_isThin(scene.figure.order.size() > 150) {}

QColor Pen::colorOf(TransitionId id, const QColor& usual) const {
    if (m_marks.transitionProblems.contains(id))
        return colorOf(m_marks.transitionProblems[id]);
    return m_marks.selectedTransitions.contains(id) ? m_theme.accent : usual;
}

QColor Pen::faceColor(StateId id) const {
    while (isStep(m_machine, id) && m_machine.diagram.placements[id].color.isEmpty())
        id = m_machine.states[id].parent;
    return stateColor(m_machine, id);
}

const Theme& Pen::themeOn(StateId id) const {
    const StateShape& shape = m_figure.states[id];
    return isActive(id) && !shape.isOpen && !shape.isRegion && !m_live.heat ? m_theme.opposite() : m_theme;
}

void Pen::text(const QRectF& rect, const QString& text, TextStyle style, const QColor& color, Qt::Alignment alignment) {
    if (text.isEmpty())
        return;
    m_painter.setFont(fontFor(style));
    m_painter.setPen(color);
    m_painter.drawText(rect, static_cast<int>(alignment | Qt::AlignVCenter) | Qt::TextDontClip | Qt::TextSingleLine,
                       text);
}

QSizeF Pen::badgeSizeFor(const QString& content) {
    return {std::max(badgeSize, textWidth(content, TextStyle::Small) + 8), badgeSize};
}

void Pen::badge(QPointF centre, const QString& content, const QColor& color) {
    QRectF rect({}, badgeSizeFor(content));
    rect.moveCenter(centre);
    m_painter.setPen(Qt::NoPen);
    m_painter.setBrush(color);
    m_painter.drawRoundedRect(rect, badgeSize / 2, badgeSize / 2);
    text(rect, content, TextStyle::Small, inkOn(color), Qt::AlignHCenter);
}

void Pen::stopSign(QPointF centre) {
    m_painter.setPen(QPen(m_theme.canvas, 1.5));
    m_painter.setBrush(m_theme.error);
    m_painter.drawEllipse(centre, 7, 7);
    m_painter.fillRect(QRectF(centre - QPointF(3.5, 1), QSizeF(7, 2)), m_theme.canvas);
}

void Pen::lines(const QList<Line>& lines, const QRectF& rect, const Theme& theme, const QStringList& failing,
                std::optional<QColor> ink) {
    QRectF row = rect;
    for (const Line& line : lines) {
        row.setHeight(lineHeight(line.style));
        if (const double flash = m_live.flashes.value(line.transition); flash > 0)
            m_painter.fillRect(row, faded(theme.live, 0.4 * flash));
        text(row, line.key, line.style, theme.muted);
        text(row.translated(line.indent, 0), line.text, line.style,
             line.style == TextStyle::Note ? theme.muted : ink.value_or(colorOf(line.transition, theme.text)));
        underline(line, row, line.transition == noId ? failing : m_live.failing.value(line.transition), theme.error);
        if (line.transition != noId && m_live.breakpoints.contains({Part::Transition, line.transition}))
            stopSign({row.left() - 10, row.center().y()});
        row.translate(0, row.height());
    }
}

/// A part may be broken over lines, so a line that lies within one is marked too.
void Pen::underline(const Line& line, const QRectF& rect, const QStringList& parts, const QColor& color) {
    for (const QString& part : parts) {
        const qsizetype at = line.text.indexOf(part);
        if (at < 0 && !part.contains(line.text))
            continue;
        const double left = rect.left() + line.indent + (at > 0 ? textWidth(line.text.left(at), line.style) : 0);
        const QRectF marked(left, rect.top(), textWidth(at < 0 ? line.text : part, line.style), rect.height() - 1);
        m_painter.fillRect(marked, faded(color, 0.12));
        m_painter.setPen(QPen(color, 1.4));
        m_painter.drawLine(marked.bottomLeft(), marked.bottomRight());
    }
}

void paintArrowLine(QPainter& painter, const QPolygonF& path, const QColor& color, double width, Qt::PenStyle style) {
    const double headLength = std::max(10.0, std::min({7 / painter.transform().m11(), lengthOf(path) / 2, 24.0}));
    QPolygonF shaft = path;
    const QPointF tip = shaft.takeLast();
    while (shaft.size() > 1 && distance(shaft.last(), tip) < headLength)
        shaft.removeLast();
    const QPointF back = unitVector(shaft.last() - tip) * headLength;
    painter.setPen(QPen(color, width, style, style == Qt::SolidLine ? Qt::RoundCap : Qt::FlatCap, Qt::RoundJoin));
    painter.drawPolyline(shaft << tip + back * 0.7);
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    const QPointF wing = perpendicular(back) * 0.42;
    painter.drawPolygon(QList{tip, tip + back + wing, tip + back * 0.8, tip + back - wing});
}

} // namespace sandtable::render
