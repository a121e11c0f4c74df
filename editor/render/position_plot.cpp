#include "render/position_plot.h"

#include "base/text.h"

#include <QPainter>

namespace sandtable::render {
namespace {

using engine::Op;

bool readsXOfVariable(const engine::Program& program, const engine::Instruction& node) {
    const std::span<const engine::Instruction> operands = program.codeIn(node.operands);
    if (node.op == Op::Language && node.word == Word::XOf)
        return operands[0].op == Op::Variable || operands[0].op == Op::Shared;
    return std::ranges::any_of(operands, [&](const auto& operand) { return readsXOfVariable(program, operand); });
}

/// Shows all the points at one scale in both directions. Its edges lie on round numbers, so that it seldom moves.
QTransform viewOfPoints(const QPolygonF& points, const QRectF& area) {
    const QRectF tight = points.boundingRect();
    const double step = std::exp2(std::ceil(std::log2(std::max({tight.width(), tight.height(), 8.0}) / 32)));
    const QRectF bounds(QPointF(std::floor(tight.left() / step), std::floor(tight.top() / step)) * step,
                        QPointF(std::ceil(tight.right() / step), std::ceil(tight.bottom() / step)) * step);
    const double zoom = std::min(std::max(area.width(), 1.0) / std::max(bounds.width(), 8 * step),
                                 std::max(area.height(), 1.0) / std::max(bounds.height(), 4 * step));
    const QPointF offset = area.center() - QPointF(bounds.center().x(), -bounds.center().y()) * zoom;
    return {zoom, 0, 0, -zoom, offset.x(), offset.y()};
}

void paintPlotGrid(QPainter& painter, const QRectF& area, const QTransform& view, const Theme& theme) {
    constexpr double closestPixels = 30;
    const double step = std::exp2(std::ceil(std::log2(closestPixels / view.m11())));
    const QRectF shown = view.inverted().mapRect(area);
    // Counted, since far from the origin adding a step can leave a number as it is.
    for (int line = 0; line * closestPixels < std::max(area.width(), area.height()); ++line) {
        const QPointF at(std::ceil(shown.left() / step + line) * step, std::ceil(shown.top() / step + line) * step);
        const QPointF pixel = view.map(at);
        painter.setPen(faded(theme.text, 0.06));
        painter.drawLine(QPointF(pixel.x(), area.top()), QPointF(pixel.x(), area.bottom()));
        painter.drawLine(QPointF(area.left(), pixel.y()), QPointF(area.right(), pixel.y()));
        painter.setPen(faded(theme.muted, 0.8));
        if (std::fmod(at.x(), 2 * step) == 0 && pixel.x() + closestPixels < area.right())
            painter.drawText(QPointF(pixel.x() + 3, area.bottom() - 4), numberText(at.x() + 0.0));
    }
}

void paintCurveArea(QPainter& painter, const QRectF& area, QPolygonF line, const Theme& theme) {
    line.prepend({area.left() - 2, line.first().y()});
    line.append({area.right() + 2, line.last().y()});
    line << area.bottomRight() + QPointF(2, 2) << area.bottomLeft() + QPointF(-2, 2);
    painter.setPen(QPen(theme.line, 1.5));
    painter.setBrush(faded(theme.line, 0.22));
    painter.drawPolygon(line);
}

void paintTrail(QPainter& painter, const QRectF& area, const QTransform& view, const engine::Program& program,
                const std::deque<debug::Sample>& samples, int variable, const Theme& theme) {
    constexpr double radius = 6;
    const auto colorAt = [&](const debug::Sample& sample) {
        return sample.state == noId ? theme.muted : stateColor(program.machine, sample.state);
    };
    painter.setPen(Qt::NoPen);
    QPointF last = sim::nowhere;
    for (int index = 0; index < countOf(samples); ++index) {
        const QPointF at = sim::positionIn(samples[index].variables[variable]);
        if (std::exchange(last, at) == at || !sim::isSomewhere(at))
            continue;
        painter.setBrush(faded(colorAt(samples[index]), 0.15 + 0.85 * (index + 1) / countOf(samples)));
        painter.drawEllipse(view.map(at), 2, 2);
    }
    if (!sim::isSomewhere(last))
        return;
    painter.setPen(QPen(theme.canvas, 1.5));
    painter.setBrush(colorAt(samples.back()));
    painter.drawEllipse(view.map(last), radius, radius);
    painter.setPen(theme.text);
    const QString& name = program.variables[variable].name;
    const double width = textWidth(name, TextStyle::Small);
    QPointF start = view.map(last) - QPointF(width / 2, radius + 5);
    start.setX(std::max(area.left() + 2, std::min(start.x(), area.right() - width - 2)));
    painter.drawText(start, name);
}

} // namespace

QList<Curve> curvesOverX(const engine::Program& program) {
    QList<Curve> curves;
    for (const engine::Instruction& node : program.code)
        if (node.op == Op::Curve && !curves.contains(program.curves[node.index]) && readsXOfVariable(program, node))
            curves << program.curves[node.index];
    return curves;
}

bool hasPositions(const engine::Program& program) {
    return indexWhere(program.variables, &engine::Datum::type, expr::Base::Position) >= 0;
}

void paintPositions(QPainter& painter, const QRectF& area, const engine::Program& program, const debug::Trail& trail,
                    const Theme& theme) {
    const QList<Curve> curves = curvesOverX(program);
    QList<int> variables;
    for (int index = 0; index < countOf(program.variables) && !trail.samples().empty(); ++index)
        if (program.variables[index].type == expr::Base::Position)
            variables << index;
    QPolygonF points;
    for (const Curve& curve : curves)
        points << curve.points;
    for (const debug::Sample& sample : trail.samples())
        for (const int variable : std::as_const(variables))
            if (const QPointF at = sim::positionIn(sample.variables[variable]); sim::isSomewhere(at))
                points << at;
    const QTransform view = viewOfPoints(points, area.adjusted(10, 10, -10, -17));

    painter.save();
    painter.setClipRect(area);
    painter.fillRect(area, theme.canvas);
    painter.setFont(fontFor(TextStyle::Small));
    paintPlotGrid(painter, area, view, theme);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Curve& curve : curves)
        paintCurveArea(painter, area, view.map(QPolygonF(curve.points)), theme);
    for (const int variable : std::as_const(variables))
        paintTrail(painter, area, view, program, trail.samples(), variable, theme);
    painter.restore();
}

} // namespace sandtable::render
