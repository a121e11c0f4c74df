#include "render/figure.h"

#include "base/geometry.h"
#include "base/lists.h"
#include "base/tr.h"
#include "render/arrows.h"

namespace sandtable::render {
namespace {

constexpr double padding = 18;
constexpr double glyphSize = 30;
constexpr double addStepHeight = 22;
constexpr double listPadding = 8;

Outline::Form formOf(StateKind kind) {
    switch (kind) {
    case StateKind::Choice: return Outline::Form::Diamond;
    case StateKind::Final:
    case StateKind::History:
    case StateKind::DeepHistory: return Outline::Form::Circle;
    case StateKind::Plain:
    case StateKind::Parallel:
    case StateKind::Priority:
    case StateKind::Sequence: break;
    }
    return Outline::Form::Box;
}

QString kindLabelOf(const State& state) {
    switch (state.kind) {
    case StateKind::Parallel: return Tr::tr("parallel");
    case StateKind::Priority: return Tr::tr("priority");
    case StateKind::Sequence: return state.resume ? Tr::tr("sequence, resumes") : Tr::tr("sequence");
    case StateKind::Plain: return state.resume ? Tr::tr("resumes") : QString();
    case StateKind::Choice:
    case StateKind::Final:
    case StateKind::History:
    case StateKind::DeepHistory: break;
    }
    return {};
}

/// Around the children of a state that stacks them.
double insetIn(StateKind kind) {
    return kind == StateKind::Parallel ? 0 : listPadding;
}

/// Sizes states from the inside out, each in its own coordinates, and then places them from the outside in.
class FigureMaker {
public:
    FigureMaker(const Machine& machine, Purpose purpose)
        : m_machine(machine), m_purpose(purpose), m_offsets(machine.states.end()), m_arrowsIn(machine.states.end()) {
        m_figure.states.resize(machine.states.end());
    }

    Figure run() {
        describe(rootState, true);
        shape(rootState).isShown = !m_machine.states[rootState].transitions.isEmpty();
        m_figure.arrows = arrowsOf(m_machine, m_figure);
        for (int arrow = 0; arrow < countOf(m_figure.arrows); ++arrow)
            m_arrowsIn[m_figure.arrows[arrow].level].push_back(arrow);
        const QRectF content = arrangeFreely(rootState);
        for (const StateId child : m_machine.states[rootState].children)
            place(child, {});
        placeAnyState(content);
        routeArrows(m_figure, m_machine);
        finish();
        return std::move(m_figure);
    }

private:
    StateShape& shape(StateId state) { return m_figure.states[state]; }

    void describe(StateId id, bool isShown) {
        const State& state = m_machine.states[id];
        StateShape& own = shape(id);
        own.isShown = isShown;
        own.isOpen = id != rootState && !state.children.isEmpty() && !m_machine.diagram.placements[id].folded;
        own.title = wrapped(displayName(m_machine, id).simplified(), TextStyle::Name, 320, 1).value(0);
        own.body = bodyOf(m_machine, id);
        own.kindLabel = kindLabelOf(state);
        own.timing = timingOf(m_machine, id);
        own.offersStep = m_purpose == Purpose::Editing && state.kind == StateKind::Sequence &&
                         (own.isOpen || state.children.isEmpty());
        if (state.children.isEmpty() && m_machine.states[state.parent].kind == StateKind::Plain)
            own.form = formOf(state.kind);
        const StateId initial = initialChild(m_machine, id);
        for (int index = 0; index < state.children.size(); ++index) {
            StateShape& child = shape(state.children[index]);
            child.rank = index + 1;
            child.isStacked = traitsOf(state.kind).stacksChildren;
            child.isInitial = state.children[index] == initial && !child.isStacked;
            child.isStep = state.kind == StateKind::Sequence;
            child.listInset = child.isStacked ? own.listInset + insetIn(state.kind) : 0;
            describe(state.children[index], isShown && (id == rootState || own.isOpen));
        }
        alignRows(state.children);
    }

    /// The bodies of a sequence's rows begin in one column.
    void alignRows(QList<StateId> rows) {
        rows.removeIf([&](StateId row) { return !isListRow(m_machine, row); });
        double widest = 0;
        for (const StateId row : std::as_const(rows))
            widest = std::max(widest, textWidth(shape(row).title, TextStyle::Name));
        for (const StateId row : std::as_const(rows))
            shape(row).bodyIndent = badgeSize + 6 + widest + 14;
    }

    static QSizeF rowSize(const StateShape& row) {
        constexpr double narrowestBody = 70;
        const QSizeF body = sizeOf(row.body);
        const double timing = row.timing.isEmpty() ? 0 : textWidth(row.timing, TextStyle::Small) + 16;
        return {row.bodyIndent + std::max(body.width() + timing, narrowestBody) + 2 * textInset,
                rowHeight + std::max(0.0, body.height() - lineHeight(TextStyle::Body))};
    }

    QSizeF headerSize(StateId id) {
        const StateShape& own = shape(id);
        if (own.isListRow())
            return rowSize(own);
        constexpr double foldWidth = 22;
        constexpr double narrowestKindLabel = 62;
        const QSizeF body = sizeOf(own.body);
        double title = textWidth(own.title, TextStyle::Name);
        const State& state = m_machine.states[id];
        if (id != rootState && (!state.children.isEmpty() || state.kind != StateKind::Plain))
            title += foldWidth;
        if (state.kind != StateKind::Plain || state.resume)
            title += std::max(narrowestKindLabel, textWidth(own.kindLabel, TextStyle::Note) + 14);
        if (own.isStep)
            title += badgeSize + 6;
        if (isRule(m_machine, id))
            title += badgeSize + 14 + scoreWidth;
        return {std::max({title + 2 * textInset, body.width() + 2 * textInset, 96.0}),
                nameHeight + (own.body.isEmpty() ? 8 : body.height() + 10)};
    }

    void arrange(StateId id) {
        const State& state = m_machine.states[id];
        QSizeF header = shape(id).isGlyph() ? QSizeF(glyphSize, glyphSize) : headerSize(id);
        if (shape(id).offersStep && state.children.isEmpty())
            header.rheight() += addStepHeight + 4;
        QRectF box;
        if (traitsOf(state.kind).stacksChildren) {
            box = stack(id, header);
        } else if (!state.children.isEmpty()) {
            box = arrangeFreely(id).adjusted(-padding, -header.height() - 6, padding, padding);
            box.setWidth(std::max(box.width(), header.width()));
        }
        StateShape& own = shape(id);
        own.box = own.isOpen ? box : QRectF(box.center() - QPointF(header.width(), header.height()) / 2, header);
        own.extent = own.isInitial ? own.box.adjusted(-24, -22, 0, 0) : own.box;
        if (own.isGlyph())
            own.extent |= own.titleRect() | own.bodyRect();
    }

    /// Rules and steps are rows with gaps between them. Regions share the parent's whole width, parted by dashed lines.
    QRectF stack(StateId id, QSizeF header) {
        const double inset = insetIn(m_machine.states[id].kind);
        const double gap = m_machine.states[id].kind == StateKind::Sequence ? 4 : inset;
        double width = header.width() - 2 * inset;
        double y = 0;
        for (const StateId child : m_machine.states[id].children) {
            arrange(child);
            width = std::max(width, shape(child).box.width());
        }
        for (const StateId child : m_machine.states[id].children) {
            widen(child, width);
            m_offsets[child] = QPointF(0, y) - shape(child).box.topLeft();
            y += shape(child).box.height() + gap;
        }
        y += shape(id).offersStep ? addStepHeight + 4 : inset - gap;
        return m_machine.states[id].children.isEmpty()
                   ? QRectF()
                   : QRectF(-inset, -header.height(), width + 2 * inset, header.height() + y);
    }

    /// The rows inside a row reach as far as it does.
    void widen(StateId id, double width) {
        shape(id).box.setWidth(width);
        shape(id).extent = shape(id).box;
        for (const StateId child : m_machine.states[id].children)
            if (shape(id).isOpen && shape(child).isStacked)
                widen(child, width - 2 * insetIn(m_machine.states[id].kind));
    }

    /// Gives what the children and the arrows among them cover.
    QRectF arrangeFreely(StateId id) {
        QRectF content;
        QList<StateId> unplaced;
        for (const StateId child : m_machine.states[id].children) {
            arrange(child);
            if (const std::optional<QPointF> position = m_machine.diagram.placements[child].position) {
                m_offsets[child] = *position;
                content |= shape(child).extent.translated(*position);
            } else {
                unplaced << child;
            }
        }
        content = putInRows(unplaced, content);
        for (const int index : m_arrowsIn[id]) {
            ArrowShape arrow = m_figure.arrows[index];
            if (id != rootState)
                content |= roomFor(arrow, m_machine.diagram.routes[arrow.id], outlineIn(id, arrow.from),
                                   outlineIn(id, arrow.to));
        }
        return content;
    }

    QRectF putInRows(const QList<StateId>& states, QRectF content) {
        const int perRow = std::max(3, qCeil(std::sqrt(states.size())));
        const double left = content.left();
        QPointF corner;
        for (int index = 0; index < states.size(); ++index) {
            if (index % perRow == 0)
                corner = {left, content.isNull() ? 0 : content.bottom() + 70};
            const QRectF extent = shape(states[index]).extent;
            m_offsets[states[index]] = tidied(corner - extent.topLeft());
            content |= extent.translated(m_offsets[states[index]]);
            corner.rx() += extent.width() + 150;
        }
        return content;
    }

    /// Nothing for the level itself, whose size is still being found.
    std::optional<Outline> outlineIn(StateId level, StateId state) {
        if (state == level)
            return std::nullopt;
        Outline outline = shape(state);
        for (; state != level; state = m_machine.states[state].parent)
            outline.box.translate(m_offsets[state]);
        return outline;
    }

    void place(StateId id, QPointF parentOrigin) {
        StateShape& own = shape(id);
        own.origin = parentOrigin + m_offsets[id];
        own.box.translate(own.origin);
        own.extent.translate(own.origin);
        if (own.isShown)
            m_figure.order << id;
        for (const StateId child : m_machine.states[id].children)
            place(child, own.origin);
    }

    void placeAnyState(const QRectF& content) {
        StateShape& any = shape(rootState);
        any.box = {{}, headerSize(rootState)};
        any.box.moveCenter(
            m_machine.diagram.placements[rootState].position.value_or(tidied(content.topLeft() + QPointF(40, -90))));
        any.extent = any.box;
        if (any.isShown)
            m_figure.order << rootState;
    }

    void finish() {
        for (const StateId state : std::as_const(m_figure.order))
            m_figure.bounds |= shape(state).extent;
        for (const ArrowShape& arrow : m_figure.arrows)
            m_figure.bounds |= arrow.path.boundingRect() | arrow.label;
        // The note goes where it takes least from the size at which the diagram fits a view.
        const bool isBeside = m_figure.bounds.height() > std::max(500.0, m_figure.bounds.width());
        const double width = isBeside ? 260 : std::clamp(m_figure.bounds.width() - 2 * textInset, 260.0, 480.0);
        for (const QString& text : wrapped(m_machine.note, TextStyle::Body, width, 20))
            m_figure.note << Line{{}, text};
        if (m_figure.note.isEmpty())
            return;
        m_figure.noteRect = {isBeside ? m_figure.bounds.topRight() + QPointF(36, 0)
                                      : m_figure.bounds.bottomLeft() + QPointF(0, 36),
                             sizeOf(m_figure.note) + QSizeF(2 * textInset, 16)};
        m_figure.bounds |= m_figure.noteRect;
    }

    const Machine& m_machine;
    Purpose m_purpose;
    Figure m_figure;
    std::vector<QPointF> m_offsets; ///< From the parent's origin to a state's own.
    std::vector<std::vector<int>> m_arrowsIn;
};

} // namespace

bool Outline::contains(QPointF point) const {
    const QPointF offset = point - box.center();
    if (form == Form::Box)
        return box.contains(point);
    return (form == Form::Circle ? lengthOf(offset) : offset.manhattanLength()) <= box.width() / 2;
}

QRectF StateShape::titleRect() const {
    if (isListRow())
        return {box.topLeft(), QSizeF(box.width(), rowHeight)};
    if (!isGlyph())
        return {box.left(), box.top() + 4, box.width(), nameHeight};
    const double width = textWidth(title, TextStyle::Name) + 4;
    return {box.center().x() - width / 2, box.bottom() + 2, width, lineHeight(TextStyle::Name)};
}

QRectF StateShape::bodyRect() const {
    const QSizeF size = sizeOf(body);
    if (isListRow())
        return {box.topLeft() + QPointF(textInset + bodyIndent, (rowHeight - lineHeight(TextStyle::Body)) / 2 + 0.5),
                size};
    return {QPointF(isGlyph() ? box.center().x() - size.width() / 2 : box.left() + textInset,
                    titleRect().bottom() - (isGlyph() ? 0 : 2)),
            size};
}

QRectF StateShape::lineRect(Field field) const {
    QRectF rect = bodyRect();
    for (const Line& line : body) {
        rect.setHeight(lineHeight(line.style));
        if (line.field == field)
            return rect;
        rect.translate(0, rect.height());
    }
    return bodyRect();
}

QRectF StateShape::timingRect() const {
    const double width = textWidth(timing, TextStyle::Small);
    return {box.right() - textInset - width, box.top(), width, rowHeight};
}

QRectF StateShape::addStepRect() const {
    return offersStep ? QRectF(box.left() + listPadding, box.bottom() - addStepHeight - 5,
                               box.width() - 2 * listPadding, addStepHeight)
                      : QRectF();
}

QPointF Frame::toFigure(QPointF point) const {
    return origin + axis * point.x() / 100 + perpendicular(unitVector(axis)) * point.y();
}

QPointF Frame::fromFigure(QPointF point) const {
    const QPointF offset = point - origin;
    return tidied({100 * QPointF::dotProduct(offset, axis) / QPointF::dotProduct(axis, axis),
                   QPointF::dotProduct(offset, perpendicular(unitVector(axis)))});
}

const ArrowShape* Figure::arrowOf(TransitionId id) const {
    const int index = indexWithId(arrows, id);
    return index < 0 ? nullptr : &arrows[index];
}

QRectF Figure::rectOf(const Machine& machine, Item item) const {
    if (item.part == Part::Transition) {
        const ArrowShape* arrow = arrowOf(item.id);
        return arrow ? arrow->path.boundingRect() | arrow->label
                     : rectOf(machine, {Part::State, machine.transitions[item.id].source});
    }
    if (item.part != Part::State || !machine.states.contains(item.id))
        return {};
    return states[item.id].isShown ? states[item.id].extent
                                   : rectOf(machine, {Part::State, machine.states[item.id].parent});
}

Figure makeFigure(const Machine& machine, Purpose purpose) {
    return FigureMaker(machine, purpose).run();
}

void shiftStates(Figure& figure, const Machine& machine, const QList<StateId>& states, QPointF by) {
    std::vector<bool> hasMoved(figure.states.size());
    QRectF swept;
    for (const StateId top : states) {
        swept |= figure.states[top].box | figure.states[top].box.translated(by);
        for (const StateId state : top == rootState ? QList<StateId>{top} : statesInside(machine, top) << top) {
            hasMoved[state] = true;
            figure.states[state].box.translate(by);
            figure.states[state].extent.translate(by);
            figure.states[state].origin += state == rootState ? QPointF() : by;
        }
    }
    // The others may have to go round them, or no longer.
    routeArrows(figure, machine, [&](const ArrowShape& arrow) {
        return hasMoved[arrow.from] || hasMoved[arrow.to] ||
               arrow.path.boundingRect().adjusted(-20, -20, 20, 20).intersects(swept);
    });
}

void pinPositions(Machine& machine, const Figure& figure) {
    for (const StateId state : statesInside(machine)) {
        const StateShape& shape = figure.states[state];
        if (!shape.isStacked && !machine.diagram.placements[state].position)
            machine.diagram.placements.edit(state).position =
                tidied(shape.origin - figure.states[machine.states[state].parent].origin);
    }
    if (figure.states[rootState].isShown)
        machine.diagram.placements.edit(rootState).position = tidied(figure.states[rootState].box.center());
}

} // namespace sandtable::render
