#pragma once

#include "render/figure.h"

namespace sandtable::ui {

/// What is under the pointer.
struct Hit {
    enum class Kind {
        Nothing,
        State,
        Edge,
        Fold,
        Line,
        Arrow,
        Label,
        Bend,
        Tail,
        Head,
        Note,
        AddStep,
        Outcome,
        Comment,
        FrameCorner
    };

    Kind kind = Kind::Nothing;
    int id = noId; ///< Of the state or transition, or the position of a comment.
    int bend = 0;
    render::Outcome outcome = render::Outcome::None;

    Item item() const;
    bool isOnState() const { return item().part == Part::State; }
    bool isOnTransition() const { return item().part == Part::Transition; }
    bool isOnComment() const { return kind == Kind::Comment || kind == Kind::FrameCorner; }
    bool isHandle() const { return kind == Kind::Bend || kind == Kind::Tail || kind == Kind::Head; }
    bool operator==(const Hit&) const = default;
};

/// Only `selected` arrows have handles. `reach` is how far off the pointer may be.
Hit hitAt(const Machine& machine, const render::Figure& figure, const QList<TransitionId>& selected, QPointF point,
          double reach);

/// The same, as if there were nothing but states.
Hit stateHitAt(const Machine& machine, const render::Figure& figure, QPointF point, double reach);

/// The key of a state that a double-click at this point edits, if any.
Field fieldAt(const Machine& machine, const render::Figure& figure, StateId state, QPointF point);

/// The innermost state at a point that `accepts` takes, or `noId`.
StateId stateAt(const render::Figure& figure, QPointF point, const std::function<bool(StateId)>& accepts = {});

/// The state that a new one at this point would be in.
StateId parentAt(const render::Figure& figure, QPointF point);
/// The same among the states that `accepts` takes.
StateId parentAt(const render::Figure& figure, QPointF point, const std::function<bool(StateId)>& accepts);

} // namespace sandtable::ui
