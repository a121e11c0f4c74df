#include "diagram/gestures.h"

#include "base/geometry.h"
#include "edits/structure.h"
#include "render/placing/arrows.h"
#include "widgets/look.h"

#include <QPainter>

namespace sandtable::ui {
namespace {

using render::ArrowShape;

/// A loose end of an arrow that follows the pointer.
class Connecting : public Gesture {
public:
    Connecting(Canvas canvas, StateId source, QPointF fixed, bool movesHead, render::Outcome outcome)
        : m_canvas(std::move(canvas)), m_source(source), m_fixed(fixed), m_pointer(fixed), m_movesHead(movesHead),
          m_outcome(outcome) {}

    void move(QPointF point, Qt::KeyboardModifiers /*modifiers*/) override {
        m_pointer = point;
        const Hit hit = stateHitAt(m_canvas.document.machine(), *m_canvas.figure, point, 6 / m_canvas.zoom);
        m_over = hit.isOnState()        ? hit.id
                 : hit.isOnTransition() ? m_canvas.document.machine().transitions[hit.id].source
                                        : noId;
        if (m_movesHead)
            keepOutOfSteps();
        m_canvas.marks.dropTarget = m_over == rootState && m_movesHead ? noId : m_over;
    }

    void paint(QPainter& painter) const override {
        render::paintArrowLine(painter, m_movesHead ? QList{m_fixed, m_pointer} : QList{m_pointer, m_fixed},
                               m_outcome == render::Outcome::None ? theme().accent
                                                                  : render::colorOf(m_outcome, theme()),
                               2, render::lineStyleOf(m_outcome));
        if (m_outcome != render::Outcome::None && m_movesHead)
            render::paintOutcomeSign(painter, m_outcome, m_fixed, 9, theme());
    }

protected:
    /// Empty space stands for a new state there, which may be as far out of reach.
    void keepOutOfSteps() {
        const Machine& machine = m_canvas.document.machine();
        const StateId floor = parentAt(*m_canvas.figure, m_pointer);
        if (m_over == noId && floor != m_source && !isInside(machine, m_source, floor) &&
            reachableTarget(machine, m_source, floor) != floor)
            m_over = floor;
        if (m_over != noId)
            m_over = reachableTarget(machine, m_source, m_over);
    }

    Canvas m_canvas;
    StateId m_source;
    QPointF m_fixed;
    QPointF m_pointer;
    bool m_movesHead;
    render::Outcome m_outcome;
    StateId m_over = noId;
};

class DrawTransition : public Connecting {
public:
    DrawTransition(const Canvas& canvas, StateId source, QPointF from, render::Outcome outcome)
        : Connecting(canvas, source, from, true, outcome) {}

    void finish() override {
        constexpr double shortest = 24;
        if (m_over == rootState || distance(m_fixed, m_pointer) * m_canvas.zoom < shortest)
            return;
        TransitionId drawn = noId;
        m_canvas.document.edit(OpenDocument::tr("Add a transition"), [&](Document& document, Selection& selected) {
            Machine& machine = document.machines[selected.machine];
            const StateId target = m_over != noId
                                       ? m_over
                                       : addStateAt(machine, *m_canvas.figure, parentAt(*m_canvas.figure, m_pointer),
                                                    m_pointer, OpenDocument::tr("State"));
            drawn = addTransition(machine, transitionOn(m_outcome, m_source, target));
            selected.items = {{Part::Transition, drawn}};
        });
        m_canvas.drawn(drawn, m_over == noId);
    }
};

class Reconnect : public Connecting {
public:
    Reconnect(const Canvas& canvas, const ArrowShape& arrow, bool movesHead)
        : Connecting(canvas, canvas.document.machine().transitions[arrow.id].source,
                     movesHead ? arrow.path.first() : arrow.path.last(), movesHead, arrow.outcome),
          m_id(arrow.id) {}

    void finish() override {
        if (m_canvas.marks.dropTarget == noId)
            return;
        m_canvas.document.editMachine(OpenDocument::tr("Reconnect"), [&](Machine& machine) {
            if (m_movesHead)
                edits::setTarget(machine, m_id, m_over);
            else if (machine.transitions[m_id].source != m_over)
                edits::moveTransition(machine, m_id, m_over);
        });
    }

private:
    TransitionId m_id;
};

/// How many of an arrow's bends come before a point on it.
int bendsBefore(const ArrowShape& arrow, QPointF point) {
    const auto along = [&](QPointF at) {
        return std::ranges::min_element(arrow.path, {}, [&](QPointF on) { return distance(on, at); });
    };
    return static_cast<int>(
        std::ranges::count_if(arrow.bends, [&](QPointF bend) { return along(bend) < along(point); }));
}

class Reshape : public Gesture {
public:
    Reshape(Canvas canvas, const Hit& hit, QPointF from)
        : m_canvas(std::move(canvas)), m_machine(m_canvas.document.machine()),
          m_arrow(*m_canvas.figure->arrowOf(hit.id)), m_hit(hit), m_from(from) {
        if (hit.kind != Hit::Kind::Arrow)
            return;
        // A drag near a bend takes that bend, so that an arrow does not gather more with every touch.
        constexpr double near = 40;
        for (int bend = 0; bend < m_arrow.bends.size(); ++bend)
            if (distance(m_arrow.bends[bend], from) < near)
                m_hit = {Hit::Kind::Bend, hit.id, bend};
        if (m_hit.kind == Hit::Kind::Bend)
            return;
        m_hit.bend = bendsBefore(m_arrow, from);
        m_machine.diagram.routes.edit(hit.id).bends.insert(m_hit.bend, {});
    }

    void move(QPointF point, Qt::KeyboardModifiers /*modifiers*/) override {
        Route& route = m_machine.diagram.routes.edit(m_hit.id);
        if (m_hit.kind == Hit::Kind::Label) {
            route.label = m_arrow.frame.fromFigure(m_arrow.label.center() + point - m_from);
        } else {
            route.bends[m_hit.bend] = m_arrow.frame.fromFigure(point);
            route.label.reset();
        }
        if (!m_canvas.preview)
            m_canvas.preview = *m_canvas.figure;
        render::rerouteArrows(*m_canvas.preview, m_machine, {m_canvas.figure->arrowsById[m_hit.id]});
    }

    void finish() override {
        m_canvas.document.editMachine(m_hit.kind == Hit::Kind::Label ? OpenDocument::tr("Move a label")
                                                                     : OpenDocument::tr("Bend an arrow"),
                                      [&](Machine& machine) { machine.diagram = m_machine.diagram; });
    }

private:
    Canvas m_canvas;
    Machine m_machine;
    ArrowShape m_arrow;
    Hit m_hit;
    QPointF m_from;
};

} // namespace

StateId reachableTarget(const Machine& machine, StateId source, StateId target) {
    for (StateId state = target; state != rootState; state = machine.states[state].parent)
        if (isStep(machine, state) && (state == target || (source != state && !isInside(machine, source, state))))
            target = machine.states[state].parent;
    return target;
}

Transition transitionOn(render::Outcome outcome, StateId source, StateId target) {
    return {.source = source,
            .target = target,
            .when = outcome == render::Outcome::None ? QString() : render::wordFor(outcome)};
}

std::unique_ptr<Gesture> drawTransition(const Canvas& canvas, StateId source, QPointF from, render::Outcome outcome) {
    return std::make_unique<DrawTransition>(canvas, source, from, outcome);
}

std::unique_ptr<Gesture> reconnect(const Canvas& canvas, const Hit& end) {
    return std::make_unique<Reconnect>(canvas, *canvas.figure->arrowOf(end.id), end.kind == Hit::Kind::Head);
}

std::unique_ptr<Gesture> reshape(const Canvas& canvas, const Hit& hit, QPointF from) {
    return std::make_unique<Reshape>(canvas, hit, from);
}

} // namespace sandtable::ui
