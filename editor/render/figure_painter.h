#pragma once

#include "compiler/problem.h"
#include "render/figure.h"
#include "render/live.h"

class QPainter;

namespace sandtable::render {

/// What the editor adds to a diagram.
struct Marks {
    QSet<StateId> selectedStates;
    QSet<TransitionId> selectedTransitions;
    QHash<StateId, Severity> stateProblems;
    QHash<TransitionId, Severity> transitionProblems;
    StateId dropTarget = noId;
    StateId addingStep = noId; ///< The sequence whose last row the pointer is on.
};

/// Draws what lies within `visible`, in the figure's coordinates. Text is left out where it is too small to read.
void paintFigure(QPainter& painter, const Machine& machine, const Figure& figure, const Theme& theme,
                 const QRectF& visible, const Live& live = {}, const Marks& marks = {});

void paintArrowLine(QPainter& painter, const QPolygonF& path, const QColor& color, double width,
                    Qt::PenStyle style = Qt::SolidLine);

/// Where a click folds or unfolds a state.
QRectF foldButtonOf(const StateShape& shape);

} // namespace sandtable::render
