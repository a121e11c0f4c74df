#pragma once

#include "diagram/hit.h"
#include "document/open_document.h"
#include "render/figure_painter.h"
#include "widgets/zoom_view.h"

namespace sandtable::ui {

/// What a gesture works on. It may change `figure` and `marks` for a preview, and edits the document when it ends.
struct Canvas {
    OpenDocument& document;
    render::Figure& figure;
    render::Marks& marks;
    double zoom = 1;
    bool snaps = true;
    /// Asks for a new transition's condition, and first for its target's name if that is new too.
    std::function<void(TransitionId, bool hasNewTarget)> drawn;
};

/// Moves the selected states. Dropped on another state, they go inside it.
std::unique_ptr<Gesture> moveStates(const Canvas& canvas, StateId grabbed, QPointF from);
/// Draws a transition to a state, or to a new one in empty space.
std::unique_ptr<Gesture> drawTransition(const Canvas& canvas, StateId source, QPointF from,
                                        render::Outcome outcome = render::Outcome::None);
std::unique_ptr<Gesture> reconnect(const Canvas& canvas, const Hit& end);
/// Moves a label or a bend, or makes a bend.
std::unique_ptr<Gesture> reshape(const Canvas& canvas, const Hit& hit, QPointF from);
std::unique_ptr<Gesture> rubberBand(const Canvas& canvas, QPointF from);

/// The state that a transition leads to if it is aimed at `target`: in place of a step, that is its sequence.
StateId reachableTarget(const Machine& machine, StateId source, StateId target);
/// A transition that waits for an outcome, if one is given.
Transition transitionOn(render::Outcome outcome, StateId source, StateId target);

/// Adds a state that is drawn at `point`, with an unused name.
StateId addStateAt(Machine& machine, const render::Figure& figure, StateId parent, QPointF point, const QString& name,
                   StateKind kind = StateKind::Plain);
/// A state that has lost its last child stays where it was drawn in `before`.
void keepEmptiedInPlace(Machine& machine, const render::Figure& before);

} // namespace sandtable::ui
