#pragma once

#include "compiler/problem.h"
#include "render/figure.h"
#include "render/live.h"
#include <QImage>

class QPainter;

namespace sandtable::render {

/// What the editor adds to a diagram.
struct Marks {
    QSet<StateId> selectedStates;
    QSet<TransitionId> selectedTransitions;
    int selectedComment = -1;
    QHash<StateId, Severity> stateProblems;
    QHash<TransitionId, Severity> transitionProblems;
    StateId dropTarget = noId;
    StateId addingStep = noId; ///< The sequence whose last row the pointer is on.
};

/// All that a painting of a diagram is made from.
struct Scene {
    const Machine& machine;
    const Figure& figure;
    const Theme& theme;
    const Live& live;
    const Marks& marks;
    bool isOnScreen = false; ///< Then speed counts for more than finish.
};

/// Below this zoom, a diagram's text is smaller than 8 pixels.
inline constexpr double leastZoomForDetail = 0.66;

/// Draws what lies within `visible`, in the figure's coordinates and with all its text.
void paintFigure(QPainter& painter, const Scene& scene, const QRectF& visible);
/// The same, calling `pause` after every few thousand shapes. That may move the painter on to another device.
void paintFigureInParts(QPainter& painter, const Scene& scene, const QRectF& visible,
                        const std::function<void()>& pause);

/// The same from afar: only names, at a size that does not shrink with the painter's scale.
void paintFigureFromAfar(QPainter& painter, const Scene& scene, const QRectF& visible);

/// What a state or an arrow says, at full size and as near to its place as `viewport` allows, which is in pixels.
void paintCloseUp(QPainter& painter, const Scene& scene, Item item, const QRectF& viewport);

/// The whole figure as plain boxes and hairlines, with this many pixels on its longer side. Any thread may call it.
QImage sketchOf(const Machine& machine, const Figure& figure, const Theme& theme, int side);
/// Draws such an image in place of the figure, with the outermost names and what is active or selected.
void paintSketch(QPainter& painter, const Scene& scene, const QImage& sketch, const QRectF& visible);

void paintArrowLine(QPainter& painter, const QPolygonF& path, const QColor& color, double width,
                    Qt::PenStyle style = Qt::SolidLine);

/// Where a click folds or unfolds a state.
QRectF foldButtonOf(const StateShape& shape);

} // namespace sandtable::render
