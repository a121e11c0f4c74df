#pragma once

#include "render/figure.h"

namespace sandtable::ui {

/// What is under the pointer.
struct Hit {
    enum class Kind { Nothing, State, Edge, Fold, Line, Arrow, Label, Bend, Tail, Head, Note };

    Kind kind = Kind::Nothing;
    int id = noId; ///< A state's up to Fold, and a transition's from Line on.
    int bend = 0;

    bool isOnState() const { return kind >= Kind::State && kind <= Kind::Fold; }
    bool isOnTransition() const { return kind >= Kind::Line && kind <= Kind::Head; }
    Item item() const { return {isOnState() ? Part::State : isOnTransition() ? Part::Transition : Part::Machine, id}; }
    bool operator==(const Hit&) const = default;
};

/// Only `selected` arrows have handles. `reach` is how far off the pointer may be.
Hit hitAt(const Machine& machine, const render::Figure& figure, const QList<TransitionId>& selected, QPointF point,
          double reach);

/// The innermost state at a point that `accepts` takes, or `noId`.
StateId stateAt(const render::Figure& figure, QPointF point, const std::function<bool(StateId)>& accepts = {});

/// The state that a new one at this point would be in.
StateId parentAt(const render::Figure& figure, QPointF point);

} // namespace sandtable::ui
