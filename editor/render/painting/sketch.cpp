#include "render/painting/sketch.h"

#include "render/painting/name_painter.h"
#include "render/placing/paths.h"
#include <QLineF>

namespace sandtable::render {
namespace {

std::vector<int> everyArrowOf(const Figure& figure) {
    std::vector<int> arrows(figure.arrows.size());
    std::iota(arrows.begin(), arrows.end(), 0);
    return arrows;
}

} // namespace

QImage sketchOf(const Machine& machine, const Figure& figure, const Theme& theme, int side) {
    const QRectF& bounds = figure.bounds;
    QImage image(bounds.size().scaled(side, side, Qt::KeepAspectRatio).toSize().expandedTo({1, 1}),
                 QImage::Format_RGB32);
    if (image.isNull() || bounds.isEmpty())
        return {};
    image.fill(theme.canvas);
    QPainter painter(&image);
    painter.scale(image.width() / bounds.width(), image.height() / bounds.height());
    painter.translate(-bounds.topLeft());
    painter.setRenderHint(QPainter::Antialiasing, !figure.isLarge());
    paintPlainly(painter, {machine, figure, theme, {}, {}}, figure.order, everyArrowOf(figure));
    return image;
}

void paintSketch(QPainter& painter, const Scene& scene, const QImage& sketch, const QRectF& visible) {
    const Figure& figure = scene.figure;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(figure.bounds, sketch);
    painter.setRenderHint(QPainter::SmoothPixmapTransform, false);
    // They follow the selection, so the image has none.
    if (figure.isDense)
        paintPlainly(painter, scene, {}, everyArrowOf(figure));
    paintPlainMarks(painter, scene);
    {
        NamePainter names(painter, scene);
        for (const StateId state : scene.machine.states[figure.top].children)
            if (figure.states[state].isOpen && figure.states[state].box.intersects(visible))
                names.group(state);
    }
    painter.restore();
}

void paintPlainly(QPainter& painter, const Scene& scene, const QList<StateId>& states, const std::vector<int>& arrows) {
    const Theme& theme = scene.theme;
    const double shortest = 3 / painter.transform().m11();
    QList<QLineF> lines;
    for (const int index : arrows) {
        const QPolygonF& path = scene.figure.arrows[index].path;
        QPointF last = path.first();
        for (const QPointF point : path)
            if ((point - last).manhattanLength() > shortest || point == path.last())
                lines << QLineF(std::exchange(last, point), point);
    }
    painter.setPen(QPen(mixed(theme.canvas, theme.line, 0.45), 0));
    painter.drawLines(lines);
    painter.setBrush(Qt::NoBrush);
    for (const StateId id : states) {
        const StateShape& shape = scene.figure.states[id];
        const QColor color = id == rootState ? theme.line : stateColor(scene.machine, id);
        if (shape.isOpen) {
            painter.setPen(QPen(color, 0));
            painter.drawRect(shape.box);
        } else {
            painter.fillRect(grown(shape.box, shortest / 12), mixed(theme.card, color, 0.6));
        }
    }
}

void paintPlainMarks(QPainter& painter, const Scene& scene) {
    const double pixel = 1 / painter.transform().m11();
    const auto mark = [&](StateId id, const QColor& color) {
        if (id < 0 || id >= std::ssize(scene.figure.states) || !scene.figure.states[id].isShown)
            return;
        const StateShape& shape = scene.figure.states[id];
        painter.setPen(QPen(color, 0));
        painter.setBrush(shape.isOpen ? QBrush() : QBrush(color));
        painter.drawRect(grown(shape.box, pixel));
    };
    for (const StateId id : scene.marks.selectedStates)
        mark(id, scene.theme.accent);
    mark(scene.marks.dropTarget, scene.theme.accent);
    for (const StateId id : scene.live.active)
        mark(id == rootState ? noId : id, scene.theme.text);
}

} // namespace sandtable::render
