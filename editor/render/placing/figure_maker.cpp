#include "render/figure.h"

#include "base/lists.h"
#include "base/tr.h"
#include "render/dense_machines.h"
#include "render/placing/arrows.h"
#include "render/placing/paths.h"
#include "render/placing/room.h"
#include "render/placing/state_boxes.h"
#include <QSet>

namespace sandtable::render {
namespace {

constexpr QSizeF notePadding{2 * textInset, 16};

QList<Line> paragraphOf(const QString& text, TextStyle style, double width) {
    constexpr int mostLines = 40;
    QList<Line> lines;
    for (const QString& line : wrapped(text, style, width, mostLines))
        lines << Line{{}, line, style};
    return lines;
}

CommentShape shapeOf(const Comment& comment) {
    constexpr double widestComment = 240;
    CommentShape shape{.isFrame = comment.size.has_value()};
    const QSizeF frame =
        QSizeF(comment.size.value_or(QPointF()).x(), comment.size.value_or(QPointF()).y()).expandedTo({60, 40});
    shape.lines = shape.isFrame ? paragraphOf(comment.text, TextStyle::Name, frame.width() - notePadding.width())
                                : paragraphOf(comment.text, TextStyle::Body, widestComment);
    shape.text = {comment.position, sizeOf(shape.lines).expandedTo({20, lineHeight(TextStyle::Body)}) + notePadding};
    shape.box = shape.isFrame ? QRectF(comment.position, frame.expandedTo(shape.text.size())) : shape.text;
    return shape;
}

bool isOutsideTop(const Figure& figure, const Machine& machine, StateId state) {
    return state != figure.top && !isInside(machine, state, figure.top);
}

/// Those with one end outside the state that is shown alone say what that end is, and those with both go.
void cutArrowsAtTop(Figure& figure, const Machine& machine) {
    for (ArrowShape& arrow : figure.arrows) {
        arrow.entersView = isOutsideTop(figure, machine, arrow.from);
        arrow.leavesView = isOutsideTop(figure, machine, arrow.to);
        if (arrow.entersView == arrow.leavesView)
            continue;
        const Transition& transition = machine.transitions[arrow.id];
        const QString other = arrow.entersView ? Tr::tr("from %1").arg(displayName(machine, transition.source))
                                               : Tr::tr("to %1").arg(targetName(machine, transition));
        measureLabel(arrow, arrow.lines + paragraphOf(other.simplified(), TextStyle::Note, 190));
    }
    std::erase_if(figure.arrows, [](const ArrowShape& arrow) { return arrow.entersView && arrow.leavesView; });
}

void listArrowsById(Figure& figure, const Machine& machine) {
    figure.arrowsById.assign(figure.arrows.empty() ? 0 : machine.transitions.end(), -1);
    for (int position = 0; position < countOf(figure.arrows); ++position)
        figure.arrowsById[figure.arrows[position].id] = position;
}

class FigureMaker {
public:
    FigureMaker(const Machine& machine, Purpose purpose, StateId top) : m_machine(machine), m_purpose(purpose) {
        m_figure.top = machine.states.contains(top) && !machine.states[top].children.isEmpty() ? top : rootState;
        m_figure.isDense = isDense(machine);
    }

    void takeFrom(const Machine& earlier, const Figure& figure) {
        if (figure.isDense != m_figure.isDense)
            return;
        m_earlier = &figure;
        const auto touch = [this](StateId state) { m_editedStates << state; };
        for (const StateId state : m_machine.states.differences(earlier.states)) {
            touch(state);
            if (m_machine.states[state].kind != earlier.states[state].kind)
                std::ranges::for_each(m_machine.states[state].children, touch);
        }
        std::ranges::for_each(m_machine.diagram.placements.differences(earlier.diagram.placements), touch);
        for (const TransitionId id : m_machine.transitions.differences(earlier.transitions) +
                                         m_machine.diagram.routes.differences(earlier.diagram.routes)) {
            m_editedTransitions << id;
            touch(m_machine.transitions[id].source);
        }
    }

    Figure run() {
        describeStates(m_figure, m_machine, m_purpose, m_earlier,
                       [this](StateId state) { return !m_editedStates.contains(state); });
        if (!m_figure.isDense)
            m_figure.arrows = arrowsOf(m_machine, m_figure, allTransitions(m_machine));
        for (ArrowShape& arrow : m_figure.arrows) {
            const ArrowShape* before = asBefore(arrow);
            measureLabel(arrow, before ? before->lines : labelOf(m_machine, arrow.id));
        }
        placeStates(m_figure, m_machine);
        if (m_purpose == Purpose::Sizes)
            return std::move(m_figure);
        for (const Comment& comment : m_machine.diagram.comments)
            m_figure.comments.push_back(shapeOf(comment));
        if (m_figure.top != rootState)
            showOnlyTop();
        index();
        routeArrows(m_figure, m_machine, keepUntouchedArrows());
        measureBounds();
        if (m_figure.top == rootState)
            addNote();
        return std::move(m_figure);
    }

private:
    /// The earlier figure's arrow, if it says the same.
    const ArrowShape* asBefore(const ArrowShape& arrow) const {
        const ArrowShape* before = m_earlier ? m_earlier->arrowOf(arrow.id) : nullptr;
        const bool isSame = before && !before->entersView && !before->leavesView &&
                            !m_editedTransitions.contains(arrow.id) &&
                            !m_editedStates.contains(m_machine.transitions[arrow.id].source);
        return isSame ? before : nullptr;
    }

    void showOnlyTop() {
        const auto isOutside = [&](StateId state) { return isOutsideTop(m_figure, m_machine, state); };
        for (const StateId state : std::as_const(m_figure.order))
            m_figure.states[state].isShown = !isOutside(state);
        m_figure.order.removeIf(isOutside);
        cutArrowsAtTop(m_figure, m_machine);
        for (CommentShape& comment : m_figure.comments)
            comment.isShown = m_figure.roomForComments().intersects(comment.text);
    }

    void index() {
        std::vector<ShapeIndex::Entry> extents;
        extents.reserve(m_figure.order.size());
        for (int position = 0; position < m_figure.order.size(); ++position)
            extents.emplace_back(m_figure.states[m_figure.order.at(position)].extent, position);
        m_figure.stateIndex = ShapeIndex(extents);
        listArrowsById(m_figure, m_machine);
    }

    /// Where a state is drawn differently, as it was and as it is.
    layout::AreaIndex changedAreas() const {
        std::vector<layout::AreaIndex::Entry> areas;
        const StateShape hidden;
        for (StateId state = 0; state < std::max(countOf(m_figure.states), countOf(m_earlier->states)); ++state) {
            const StateShape& now = state < countOf(m_figure.states) ? m_figure.states[state] : hidden;
            const StateShape& before = state < countOf(m_earlier->states) ? m_earlier->states[state] : hidden;
            if (now.isShown == before.isShown && now.box == before.box && now.extent == before.extent &&
                (!now.isOpen || !m_editedStates.contains(state)))
                continue;
            for (const StateShape* shape : {&now, &before})
                if (shape->isShown)
                    areas.emplace_back(grown(shape->extent, 20), state);
        }
        return layout::AreaIndex(areas);
    }

    /// Gives the positions of the others.
    std::vector<int> keepUntouchedArrows() {
        const layout::AreaIndex changed = m_earlier ? changedAreas() : layout::AreaIndex();
        const auto placeOf = [](const ArrowShape& arrow) {
            return std::tie(arrow.from, arrow.to, arrow.level, arrow.priority, arrow.sibling, arrow.siblings,
                            arrow.outcome);
        };
        std::vector<int> others;
        for (int position = 0; position < countOf(m_figure.arrows); ++position) {
            ArrowShape& arrow = m_figure.arrows[position];
            const ArrowShape* before = asBefore(arrow);
            if (before && placeOf(*before) == placeOf(arrow) && changed.touching(before->bounds(), 1).empty())
                arrow = *before;
            else
                others.push_back(position);
        }
        return others;
    }

    void measureBounds() {
        for (const StateId state : std::as_const(m_figure.order))
            m_figure.bounds |= m_figure.states[state].extent;
        for (const ArrowShape& arrow : m_figure.arrows)
            m_figure.bounds |= arrow.bounds();
        for (const CommentShape& comment : m_figure.comments)
            m_figure.bounds |= comment.isShown ? comment.box : QRectF();
    }

    void addNote() {
        // The editor says that in a place of its own, which stays in view.
        const bool tellsOfArrows = m_figure.isDense && m_purpose == Purpose::Picture;
        const QString note =
            tellsOfArrows ? (densityNotice(m_machine) + '\n' + m_machine.note).trimmed() : m_machine.note;
        if (note.trimmed().isEmpty())
            return;
        QList<QList<Line>> shapes;
        QList<QSizeF> sizes;
        for (const double width : {340, 260, 440, 200, 160, 600, 800}) {
            shapes << paragraphOf(note, TextStyle::Body, width);
            sizes << sizeOf(shapes.last()) + notePadding;
        }
        m_figure.noteRect = spareRoom(areasTakenIn(m_figure), sizes);
        m_figure.note = shapes.value(sizes.indexOf(m_figure.noteRect.size()), shapes.first());
        m_figure.bounds |= m_figure.noteRect;
    }

    const Machine& m_machine;
    Purpose m_purpose;
    Figure m_figure;
    const Figure* m_earlier = nullptr;
    QSet<StateId> m_editedStates;
    QSet<TransitionId> m_editedTransitions;
};

} // namespace

Figure makeFigure(const Machine& machine, Purpose purpose, StateId top) {
    return FigureMaker(machine, purpose, top).run();
}

Figure remakeFigure(const Machine& machine, const Machine& earlier, const Figure& earlierFigure) {
    FigureMaker maker(machine, Purpose::Editing, earlierFigure.top);
    maker.takeFrom(earlier, earlierFigure);
    return maker.run();
}

Figure withArrows(Figure figure, const Machine& machine, const QList<TransitionId>& transitions) {
    figure.arrows = arrowsOf(machine, figure, transitions);
    for (ArrowShape& arrow : figure.arrows)
        measureLabel(arrow, labelOf(machine, arrow.id));
    if (figure.top != rootState)
        cutArrowsAtTop(figure, machine);
    listArrowsById(figure, machine);
    std::vector<int> all(figure.arrows.size());
    std::iota(all.begin(), all.end(), 0);
    routeArrows(figure, machine, all);
    return figure;
}

} // namespace sandtable::render
