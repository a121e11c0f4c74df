#include "diagram/gestures.h"

#include "base/geometry.h"
#include "base/lists.h"
#include "document/consent.h"
#include "edits/rename.h"
#include "edits/structure.h"
#include "widgets/look.h"

#include <QPainter>

namespace sandtable::ui {
namespace {

using render::Figure;

constexpr double gridStep = 10;

class MoveStates : public Gesture {
public:
    MoveStates(Canvas canvas, StateId grabbed, QPointF from)
        : m_canvas(std::move(canvas)), m_machine(m_canvas.document.machine()), m_before(*m_canvas.figure),
          m_grabbed(grabbed), m_from(from) {
        const QList<StateId> selected = m_canvas.document.selection().idsOf(Part::State);
        m_states = edits::outermost(m_machine, selected);
        while (m_grabbed != rootState && !m_states.contains(m_grabbed))
            m_grabbed = m_machine.states[m_grabbed].parent;
        m_movesAnyState = selected.contains(rootState);
    }

    void move(QPointF point, Qt::KeyboardModifiers modifiers) override {
        m_pointer = point;
        m_by = point - m_from;
        m_guides.clear();
        if (m_canvas.snaps && !m_before.states[m_grabbed].isStacked && !modifiers.testFlag(Qt::ShiftModifier))
            m_by = snapped(m_by);
        m_parent = parentAt(m_before, point, [&](StateId state) { return takes(state); });
        m_canvas.marks.dropTarget = changesParent() && m_parent != rootState ? m_parent : noId;
        if (m_before.states[m_grabbed].isStacked && !changesParent() && m_states.size() == 1) {
            showReordered();
        } else {
            if (!m_canvas.preview || !m_shownOrder.isEmpty())
                startPreview();
            render::shiftStates(*m_canvas.preview, m_machine, m_movesAnyState ? m_states + QList{rootState} : m_states,
                                m_by - std::exchange(m_shownBy, m_by));
        }
    }

    void finish() override {
        const auto dropAll = [&](Machine& machine) {
            render::pinPositions(machine, m_before);
            for (const StateId state : std::as_const(m_states))
                drop(machine, state);
            if (m_movesAnyState)
                machine.diagram.placements.edit(rootState).position =
                    tidied(m_before.states[rootState].box.center() + m_by);
            keepEmptiedInPlace(machine, m_before);
        };
        if (!changesParent())
            m_canvas.document.editMachine(OpenDocument::tr("Move"), dropAll);
        else if (m_parent == rootState || isInside(m_machine, m_grabbed, m_parent))
            restructureMachine(m_canvas.document, OpenDocument::tr("Move out"), dropAll);
        else
            restructureMachine(m_canvas.document, OpenDocument::tr("Nest"), dropAll);
    }

    void paint(QPainter& painter) const override {
        painter.setPen(QPen(theme().accent, 0, Qt::DashLine));
        painter.drawLines(m_guides);
        if (changesParent() && traitsOf(m_machine.states[m_parent].kind).stacksChildren &&
            m_before.states[m_parent].isOpen)
            paintInsertion(painter);
    }

private:
    void startPreview() {
        m_canvas.preview = m_before;
        m_shownBy = {};
        m_shownOrder.clear();
    }

    /// The row slides along its list, and the others make room.
    void showReordered() {
        Machine reordered = m_machine;
        drop(reordered, m_grabbed);
        if (const QList<StateId>& order = reordered.states[m_parent].children; order != m_shownOrder) {
            m_shownOrder = order;
            m_reordered = render::remakeFigure(reordered, m_machine, m_before);
        }
        m_canvas.preview = m_reordered;
        QPointF by = m_before.states[m_grabbed].box.topLeft() + m_by - m_reordered.states[m_grabbed].box.topLeft();
        if (m_machine.diagram.placements[m_parent].columns == 1)
            by.setX(0);
        render::shiftStates(*m_canvas.preview, reordered, m_states, by);
    }

    /// A line in the gap that the state would go to.
    void paintInsertion(QPainter& painter) const {
        const QList<StateId>& others = m_machine.states[m_parent].children;
        const int position = positionAmong(others);
        const QRectF row = m_before.states[others[std::max(0, position - 1)]].box;
        const double y = position == 0 ? row.top() - 2 : row.bottom() + 2;
        painter.setPen(QPen(theme().accent, 3, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(QPointF(row.left() - 4, y), QPointF(row.right() + 4, y));
    }

    /// Columns are read one after another.
    int positionAmong(const QList<StateId>& others) const {
        QRectF all;
        for (const StateId other : others + QList{m_grabbed})
            if (m_machine.states[other].parent == m_machine.states[others.value(0, m_grabbed)].parent)
                all |= m_before.states[other].box;
        const double x = std::clamp(m_pointer.x(), all.left(), all.right());
        return static_cast<int>(std::ranges::count_if(others, [&](StateId other) {
            const QRectF row = m_before.states[other].box.adjusted(-4, 0, 4, 0);
            return x > row.right() || (x >= row.left() && row.center().y() < m_pointer.y());
        }));
    }

    bool changesParent() const { return m_grabbed != rootState && m_parent != m_machine.states[m_grabbed].parent; }

    /// A rule, region or step that is dragged over its siblings is being reordered, not nested. So is a state that is
    /// dragged near the top or bottom of a step.
    bool takes(StateId parent) const {
        const bool isReordering = m_before.states[m_grabbed].isStacked &&
                                  m_machine.states[parent].parent == m_machine.states[m_grabbed].parent;
        const render::StateShape& shape = m_before.states[parent];
        const bool isBetweenSteps =
            shape.isStep && std::abs(m_pointer.y() - shape.box.center().y()) > shape.box.height() / 2 - 9;
        return parent != rootState && !isReordering && !isBetweenSteps &&
               std::ranges::all_of(m_states, [&](StateId state) { return edits::canMove(m_machine, state, parent); });
    }

    /// To the middle of a sibling if one is nearly in line, and otherwise to the grid.
    QPointF snapped(QPointF by) {
        const QPointF start = m_before.states[m_grabbed].box.center();
        const QPointF free = start + by;
        QPointF centre(std::round(free.x() / gridStep) * gridStep, std::round(free.y() / gridStep) * gridStep);
        std::optional<QPointF> column;
        std::optional<QPointF> row;
        const double reach = 6 / m_canvas.zoom;
        for (const StateId sibling :
             m_machine.states[std::max(rootState, m_machine.states[m_grabbed].parent)].children) {
            const QPointF other = m_before.states[sibling].box.center();
            if (std::abs(other.x() - free.x()) < reach && !m_states.contains(sibling))
                column = other;
            if (std::abs(other.y() - free.y()) < reach && !m_states.contains(sibling))
                row = other;
        }
        centre = {column.value_or(centre).x(), row.value_or(centre).y()};
        for (const std::optional<QPointF>& other : {column, row})
            if (other)
                m_guides << QLineF(*other, centre);
        return centre - start;
    }

    void drop(Machine& machine, StateId state) const {
        const StateId parent = changesParent() ? m_parent : machine.states[state].parent;
        if (machine.states[parent].kind != StateKind::Plain) {
            QList<StateId> others = machine.states[parent].children;
            others.removeAll(state);
            edits::moveState(machine, state, parent, positionAmong(others));
            return;
        }
        if (parent != machine.states[state].parent)
            edits::moveState(machine, state, parent);
        machine.diagram.placements.edit(state).position =
            tidied(m_before.states[state].origin + m_by - m_before.states[parent].origin);
        machine.diagram.placements.edit(parent).folded = false;
    }

    Canvas m_canvas;
    Machine m_machine;
    const Figure& m_before;
    StateId m_grabbed;
    QPointF m_from;
    QList<StateId> m_states;
    bool m_movesAnyState = false;
    QPointF m_pointer;
    QPointF m_by;
    QPointF m_shownBy;
    StateId m_parent = rootState;
    QList<QLineF> m_guides;
    QList<StateId> m_shownOrder;
    Figure m_reordered; ///< With the rows in that order.
};

class RubberBand : public Gesture {
public:
    RubberBand(Canvas canvas, QPointF from)
        : m_canvas(std::move(canvas)), m_kept(m_canvas.document.selection().items), m_band(from, from) {}

    void move(QPointF point, Qt::KeyboardModifiers /*modifiers*/) override {
        m_band.setBottomRight(point);
        m_items = m_kept;
        const QRectF band = m_band.normalized();
        for (const StateId state : m_canvas.figure->statesIn(band)) {
            const render::StateShape& shape = m_canvas.figure->states[state];
            const bool isCaught = shape.isOpen ? band.contains(shape.box) : band.intersects(shape.box);
            if (isCaught && (state != m_canvas.figure->top || state == rootState) &&
                !m_kept.contains({Part::State, state}))
                m_items << Item{Part::State, state};
        }
        const QList<StateId> states = Selection{.items = m_items}.idsOf(Part::State);
        m_canvas.marks.selectedStates = {states.begin(), states.end()};
    }

    void finish() override { m_canvas.document.selectItems(m_items); }

    void paint(QPainter& painter) const override { paintBand(painter, m_band); }

private:
    Canvas m_canvas;
    QList<Item> m_kept;
    QList<Item> m_items;
    QRectF m_band;
};

} // namespace

std::unique_ptr<Gesture> moveStates(const Canvas& canvas, StateId grabbed, QPointF from) {
    return std::make_unique<MoveStates>(canvas, grabbed, from);
}

std::unique_ptr<Gesture> rubberBand(const Canvas& canvas, QPointF from) {
    return std::make_unique<RubberBand>(canvas, from);
}

StateId addStateAt(Machine& machine, const Figure& figure, StateId parent, QPointF point, const QString& name,
                   StateKind kind) {
    render::pinPositions(machine, figure);
    const QPointF origin = figure.states[parent].origin;
    const StateId state = addState(machine, parent, edits::unusedStateName(machine, name), kind);
    if (machine.states[parent].kind == StateKind::Plain)
        machine.diagram.placements.edit(state).position =
            tidied(QPointF((point / gridStep).toPoint()) * gridStep - origin);
    machine.diagram.placements.edit(parent).folded = false;
    edits::adoptTargets(machine);
    return state;
}

void shiftPositions(Machine& machine, const Figure& figure, const QList<StateId>& states, QPointF by) {
    for (const StateId state : states)
        if (!figure.states[state].isStacked)
            machine.diagram.placements.edit(state).position = tidied(*machine.diagram.placements[state].position + by);
}

void keepEmptiedInPlace(Machine& machine, const Figure& before) {
    for (const StateId state : before.order) {
        const render::StateShape& shape = before.states[state];
        const std::optional<QPointF> position = machine.diagram.placements[state].position;
        if (state != rootState && position && machine.states[state].children.isEmpty() &&
            shape.box.center() != shape.origin)
            machine.diagram.placements.edit(state).position = tidied(*position + shape.box.center() - shape.origin);
    }
}

} // namespace sandtable::ui
