#include "render/figure_painter.h"

#include "render/painting/arrow_painter.h"
#include "render/painting/comment_painter.h"
#include "render/painting/name_painter.h"
#include "render/painting/sketch.h"
#include "render/painting/state_painter.h"
#include "render/placing/paths.h"

namespace sandtable::render {
namespace {

std::vector<int> arrowsIn(const Figure& figure, const QRectF& area) {
    std::vector<int> arrows = figure.arrowIndex.touching(area);
    std::erase_if(arrows, [&](int arrow) {
        return !figure.arrows[arrow].label.intersects(area) && !crosses(area, figure.arrows[arrow].path);
    });
    return arrows;
}

/// Smoothing takes most of a line's time, and is not missed in a tangle.
void paintLines(
    QPainter& painter, const Scene& scene, const std::vector<int>& arrows,
    const std::function<void()>& afterEach = [] {}) {
    constexpr int mostSmoothed = 100;
    painter.setRenderHint(QPainter::Antialiasing,
                          std::ssize(arrows) <= mostSmoothed || !scene.figure.isLarge() || !scene.isOnScreen);
    ArrowPainter lines(painter, scene);
    for (const int arrow : arrows) {
        lines.line(scene.figure.arrows[arrow]);
        afterEach();
    }
    painter.setRenderHint(QPainter::Antialiasing);
}

/// Of a group, only its heading.
QRectF textAreaOf(const StateShape& shape) {
    if (shape.isGlyph())
        return grown(shape.box | shape.textRects()[0], 6);
    return shape.isOpen ? QRectF(shape.box.topLeft(), shape.textRects()[0].bottomRight() + QPointF(textInset, 6))
                        : shape.box;
}

} // namespace

void paintFigure(QPainter& painter, const Scene& scene, const QRectF& visible) {
    paintFigureInParts(painter, scene, visible, {});
}

void paintFigureInParts(QPainter& painter, const Scene& scene, const QRectF& visible,
                        const std::function<void()>& pause) {
    constexpr int shapesBetweenPauses = 4000;
    const auto begin = [&] {
        painter.save();
        painter.setRenderHint(QPainter::Antialiasing);
    };
    int shapes = 0;
    const auto count = [&] {
        if (!pause || ++shapes % shapesBetweenPauses != 0)
            return;
        painter.restore();
        pause();
        begin();
    };
    begin();
    const QRectF area = grown(visible, 30);
    StatePainter states(painter, scene);
    // A dense machine's arrows cannot go round the states, so they pass behind them.
    const auto paintStates = [&](bool inFront) {
        for (const StateId state : scene.figure.statesIn(area)) {
            if ((scene.figure.isDense && !scene.figure.states[state].isOpen) != inFront)
                continue;
            states.box(state);
            states.details(state);
            count();
        }
    };
    paintStates(false);
    CommentPainter comments(painter, scene);
    comments.boxes();
    comments.details();
    ArrowPainter arrows(painter, scene);
    const std::vector<int> shown = arrowsIn(scene.figure, area);
    paintLines(painter, scene, shown, count);
    if (scene.figure.isDense)
        paintStates(true);
    for (const int index : shown) {
        if (const ArrowShape& arrow = scene.figure.arrows[index];
            area.contains(arrow.path.first()) || grown(arrow.label, 1).intersects(area))
            arrows.details(arrow);
        count();
    }
    painter.restore();
}

void paintFigureFromAfar(QPainter& painter, const Scene& scene, const QRectF& visible) {
    constexpr int mostInShape = 150;
    painter.save();
    const QRectF area = grown(visible, 30);
    const QList<StateId> states = scene.figure.statesIn(area);
    const std::vector<int> arrows = arrowsIn(scene.figure, area);
    const bool isCrowded = states.size() > mostInShape || (scene.figure.isLarge() && arrows.size() > 200);
    painter.setRenderHint(QPainter::Antialiasing, !isCrowded);
    if (isCrowded) {
        paintPlainly(painter, scene, states, arrows);
        paintPlainMarks(painter, scene);
    } else {
        StatePainter boxes(painter, scene);
        for (const StateId state : states)
            boxes.box(state);
        paintLines(painter, scene, arrows);
    }
    CommentPainter(painter, scene).boxes();
    {
        NamePainter names(painter, scene);
        names.comments();
        const bool hasRoomForLeaves = states.size() < 4 * mostInShape;
        for (const StateId state : states)
            if (hasRoomForLeaves || scene.figure.states[state].isOpen)
                names.state(state);
        for (const int arrow : isCrowded ? std::vector<int>() : arrows)
            names.arrow(scene.figure.arrows[arrow]);
    }
    painter.restore();
}

void paintCloseUp(QPainter& painter, const Scene& scene, Item item, const QRectF& viewport) {
    const ArrowShape* arrow = item.part == Part::Transition ? scene.figure.arrowOf(item.id) : nullptr;
    const StateId state = item.part == Part::State                  ? item.id
                          : item.part == Part::Transition && !arrow ? scene.machine.transitions[item.id].source
                                                                    : noId;
    const QRectF area = arrow ? arrow->label : state != noId ? textAreaOf(scene.figure.states[state]) : QRectF();
    if (area.isEmpty())
        return;
    QRectF card = grown(area, arrow ? 6 : 0);
    card.moveCenter(painter.transform().map(area.center()));
    card.moveTopLeft(clampedTo(
        {viewport.topLeft() + QPointF(6, 6), (viewport.size() - card.size() - QSizeF(12, 12)).expandedTo({0, 0})},
        card.topLeft()));
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setWorldTransform({});
    for (const double grow : {6.0, 4.0, 2.0})
        painter.fillPath(pathOf({card.translated(0, 2)}, grow), QColor(0, 0, 0, 18));
    painter.fillPath(pathOf({card}), scene.theme.canvas);
    painter.strokePath(pathOf({card}), QPen(scene.theme.border, 1));
    painter.translate(card.center() - area.center());
    if (arrow) {
        ArrowShape alone = *arrow;
        alone.path = QList{area.topLeft(), area.topLeft()};
        ArrowPainter(painter, scene).details(alone);
    } else {
        const StateShape& shape = scene.figure.states[state];
        painter.setClipRect(grown(area, shape.isOpen ? 0 : 10));
        StatePainter states(painter, scene);
        states.box(state);
        states.details(state);
    }
    painter.restore();
}

} // namespace sandtable::render
