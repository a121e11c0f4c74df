#pragma once

#include "diagram/hit.h"
#include "document/open_document.h"
#include "render/figure_painter.h"
#include "widgets/zoom_view.h"

namespace sandtable::ui {

/// What a gesture works on. It may fill `preview` and change `marks`, and edits the document when it ends.
struct Canvas {
    OpenDocument& document;
    std::shared_ptr<const render::Figure> figure;
    std::optional<render::Figure>& preview; ///< Drawn in place of the figure.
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

/// A frame takes the states in it along.
std::unique_ptr<Gesture> moveComment(const Canvas& canvas, int comment, QPointF from);
std::unique_ptr<Gesture> resizeFrame(const Canvas& canvas, int comment);

/// The state that a transition leads to if it is aimed at `target`: in place of a step, that is its sequence.
StateId reachableTarget(const Machine& machine, StateId source, StateId target);
/// A transition that waits for an outcome, if one is given.
Transition transitionOn(render::Outcome outcome, StateId source, StateId target);

/// Adds a state that is drawn at `point`, with an unused name.
StateId addStateAt(Machine& machine, const render::Figure& figure, StateId parent, QPointF point, const QString& name,
                   StateKind kind = StateKind::Plain);
/// Moves those of the states that their parents do not place. All of them must have a position.
void shiftPositions(Machine& machine, const render::Figure& figure, const QList<StateId>& states, QPointF by);

/// A state that has lost its last child stays where it was drawn in `before`.
void keepEmptiedInPlace(Machine& machine, const render::Figure& before);

} // namespace sandtable::ui
