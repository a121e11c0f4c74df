#include "render/placing/state_boxes.h"

#include "base/geometry.h"
#include "base/lists.h"
#include "render/placing/arrows.h"
#include "render/placing/room.h"
#include <QHash>
#include <QtMath>
#include <numeric>

namespace sandtable::render {
namespace {

constexpr double padding = 14;
constexpr double glyphSize = 30;

/// Around the children of a state that stacks them.
double insetIn(StateKind kind) {
    return kind == StateKind::Parallel ? 0 : listPadding;
}

QSizeF rowSize(const StateShape& row) {
    constexpr double narrowestBody = 70;
    const QSizeF body = sizeOf(row.body);
    const double timing = row.timing.isEmpty() ? 0 : textWidth(row.timing, TextStyle::Small) + 16;
    return {row.bodyIndent + std::max(body.width() + timing, narrowestBody) + 2 * textInset,
            rowHeight + std::max(0.0, body.height() - lineHeight(TextStyle::Body))};
}

/// Where each column begins, if rows of these heights are to go in order into columns that are as low as can be.
QList<int> columnStarts(const QList<double>& heights, int columns) {
    const auto startsWithin = [&](double limit) {
        QList<int> starts{0};
        double filled = 0;
        for (int row = 0; row < heights.size(); ++row) {
            if (filled > 0 && filled + heights[row] > limit) {
                starts << row;
                filled = 0;
            }
            filled += heights[row];
        }
        return starts;
    };
    double low = 0;
    double high = std::accumulate(heights.begin(), heights.end(), 1.0);
    while (columns > 1 && high - low > 0.5)
        (startsWithin((low + high) / 2).size() > columns ? low : high) = (low + high) / 2;
    return startsWithin(high);
}

/// The side of a glyph that its arrows leave most free. They leave in these directions.
Side freestSide(const QList<QPointF>& directions) {
    const auto crowding = [&](Side side) {
        const QPointF out = side == Side::Bottom ? QPointF(0, 1)
                            : side == Side::Top  ? QPointF(0, -1)
                                                 : QPointF(side == Side::Right ? 1 : -1, 0);
        // Text is wider than high, so it is in the way of more directions above and below.
        double most = 0;
        for (const QPointF direction : directions)
            most = std::max(most, QPointF::dotProduct(direction, out) - (out.x() == 0 ? 0.3 : 0.7));
        return most;
    };
    return std::ranges::min({Side::Bottom, Side::Top, Side::Right, Side::Left}, {}, crowding);
}

class StatePlacer {
public:
    StatePlacer(Figure& figure, const Machine& machine)
        : m_machine(machine), m_figure(figure), m_offsets(machine.states.end()), m_ownWidths(machine.states.end()),
          m_arrowsIn(machine.states.end()) {}

    void run() {
        for (int arrow = 0; arrow < countOf(m_figure.arrows); ++arrow)
            m_arrowsIn[m_figure.arrows[arrow].level].push_back(arrow);
        arrangeFreely(rootState);
        for (const StateId child : m_machine.states[rootState].children)
            place(child, {});
        StateShape& any = shape(rootState);
        any.box.translate(m_offsets[rootState]);
        any.extent = any.box;
        if (any.isShown)
            m_figure.order << rootState;
    }

private:
    StateShape& shape(StateId state) { return m_figure.states[state]; }

    QSizeF measureHeader(StateId id) {
        StateShape& own = shape(id);
        if (own.isListRow())
            return rowSize(own);
        constexpr double foldWidth = 22;
        const State& state = m_machine.states[id];
        if (id != rootState && (!state.children.isEmpty() || state.kind != StateKind::Plain))
            own.cornerWidth += foldWidth;
        if (!own.kindLabel.isEmpty())
            own.cornerWidth += textWidth(own.kindLabel, TextStyle::Note) + 8;
        if (isRule(m_machine, id))
            own.cornerWidth += scoreWidth + 6;
        const double badge = own.isStacked && !own.isRegion ? badgeSize + 6 : 0;
        const double title =
            badge + textWidth(own.title, TextStyle::Name) + own.cornerWidth + (own.cornerWidth > 0 ? 6 : 0);
        const QSizeF body = sizeOf(own.body);
        return {std::max({title + 2 * textInset, body.width() + 2 * textInset, 96.0}),
                nameHeight + (own.body.isEmpty() ? 8 : body.height() + 10)};
    }

    void arrange(StateId id) {
        const State& state = m_machine.states[id];
        StateShape& own = shape(id);
        QSizeF header = own.isGlyph() ? QSizeF(glyphSize, glyphSize) : measureHeader(id);
        if (own.offersStep && state.children.isEmpty())
            header.rheight() += addStepHeight + 4;
        QRectF box;
        if (state.children.isEmpty()) {
            box = {};
        } else if (traitsOf(state.kind).stacksChildren) {
            for (const StateId child : state.children)
                arrange(child);
            box = stack(id, header.width()).adjusted(0, -header.height(), 0, 0);
        } else {
            box = arrangeFreely(id).adjusted(-padding, -header.height() - 2, padding, padding);
            box.setWidth(std::max(box.width(), header.width()));
        }
        own.box = own.isOpen ? box : QRectF(box.center() - QPointF(header.width(), header.height()) / 2, header);
        m_ownWidths[id] = own.box.width();
        measureExtent(id);
    }

    void measureExtent(StateId id) {
        StateShape& own = shape(id);
        own.extent = own.box | own.startMarkerRect() | (own.isGlyph() ? own.textRects()[0] : QRectF());
        // A list has no room inside for the arrows among its rows.
        if (id != rootState && traitsOf(m_machine.states[id].kind).stacksChildren)
            for (const int index : m_arrowsIn[id])
                own.extent |= sketch(index, id, own.box).bounds();
    }

    /// Rules and steps are rows with gaps between them. Regions have none, and are parted by dashed lines.
    /// Gives what the list covers below its header, which is at least `width` wide.
    QRectF stack(StateId id, double width) {
        const State& list = m_machine.states[id];
        const double inset = insetIn(list.kind);
        const double gap = list.kind == StateKind::Sequence ? 4 : inset;
        const QList<QList<StateId>> columns = columnsOf(id, gap);
        QList<double> widths;
        double needed = 2 * inset - gap;
        for (const QList<StateId>& column : columns) {
            widths << m_ownWidths[std::ranges::max(column, {}, [this](StateId row) { return m_ownWidths[row]; })];
            needed += widths.last() + gap;
        }
        const double spare = std::max(0.0, width - needed) / countOf(columns);
        QPointF corner;
        double bottom = 0;
        for (int column = 0; column < columns.size(); ++column) {
            for (const StateId row : columns[column]) {
                widen(row, widths[column] + spare);
                m_offsets[row] = corner - shape(row).box.topLeft();
                corner.ry() += shape(row).box.height() + gap;
            }
            bottom = std::max(bottom, corner.y());
            corner = {corner.x() + widths[column] + spare + gap, 0};
        }
        return {-inset, 0, std::max(width, needed), bottom + (shape(id).offersStep ? addStepHeight + 4 : inset - gap)};
    }

    QList<QList<StateId>> columnsOf(StateId id, double gap) {
        const State& list = m_machine.states[id];
        QList<double> heights;
        for (const StateId row : list.children)
            heights << shape(row).box.height() + gap;
        const QList<int> starts =
            columnStarts(heights, list.kind == StateKind::Sequence ? 1 : m_machine.diagram.placements[id].columns);
        QList<QList<StateId>> columns;
        for (int column = 0; column < starts.size(); ++column)
            columns << list.children.mid(starts[column], starts.value(column + 1, countOf(heights)) - starts[column]);
        return columns;
    }

    /// The rows inside a row reach as far as it does.
    void widen(StateId id, double width) {
        if (shape(id).box.width() == width)
            return;
        shape(id).box.setWidth(width);
        if (shape(id).isOpen && traitsOf(m_machine.states[id].kind).stacksChildren)
            stack(id, width);
        measureExtent(id);
    }

    /// Gives what the children and the arrows among them cover.
    QRectF arrangeFreely(StateId id) {
        QList<StateId> children = m_machine.states[id].children;
        QRectF content;
        QList<StateId> unplaced;
        for (const StateId child : std::as_const(children)) {
            arrange(child);
            if (const std::optional<QPointF> position = m_machine.diagram.placements[child].position) {
                m_offsets[child] = *position;
                content |= shape(child).extent.translated(*position);
            } else {
                unplaced << child;
            }
        }
        content = putInRows(unplaced, content);
        if (id == rootState && measureAnyState(content))
            children << rootState;
        placeCaptions(id);
        moveApart(children);
        content = {};
        for (const int index : id == rootState ? std::vector<int>() : m_arrowsIn[id])
            content |= sketch(index, id).bounds();
        for (const StateId child : std::as_const(children))
            content |= shape(child).extent.translated(m_offsets[child]);
        return content;
    }

    /// Gives whether it is shown.
    bool measureAnyState(const QRectF& content) {
        StateShape& any = shape(rootState);
        any.box = {{}, measureHeader(rootState)};
        any.box.moveCenter({});
        any.extent = any.box;
        m_offsets[rootState] = m_machine.diagram.placements[rootState].position.value_or(
            tidied(content.topLeft() + QPointF(40, -70 - any.box.height() / 2)));
        return any.isShown;
    }

    void moveApart(const QList<StateId>& siblings) {
        QList<QRectF> boxes;
        for (const StateId state : siblings)
            boxes << (shape(state).box | (shape(state).isGlyph() ? shape(state).textRects()[0] : QRectF()))
                         .translated(m_offsets[state]);
        const QList<QPointF> shifts = shiftsThatPart(boxes);
        for (int index = 0; index < siblings.size(); ++index) {
            m_offsets[siblings[index]] += shifts[index];
            shape(siblings[index]).isDisplaced = !shifts[index].isNull();
        }
    }

    /// Puts the text of the level's glyphs where its arrows are not.
    void placeCaptions(StateId level) {
        QHash<StateId, QList<QPointF>> directions;
        for (const int index : m_arrowsIn[level]) {
            const ArrowShape& ends = m_figure.arrows[index];
            if (!shape(ends.from).isGlyph() && !shape(ends.to).isGlyph())
                continue;
            const ArrowShape arrow = sketch(index, level);
            for (const auto& [end, point] : {std::pair(arrow.from, arrow.path.first()), {arrow.to, arrow.path.last()}})
                if (shape(end).isGlyph() && m_machine.states[end].parent == level)
                    directions[end] << unitVector(point - m_offsets[end]);
        }
        for (auto glyph = directions.cbegin(); glyph != directions.cend(); ++glyph) {
            shape(glyph.key()).captionSide =
                freestSide(shape(glyph.key()).isInitial ? *glyph + QList{QPointF(-0.9, -0.9)} : *glyph);
            measureExtent(glyph.key());
        }
    }

    ArrowShape sketch(int index, StateId level, const std::optional<QRectF>& around = {}) {
        ArrowShape arrow = m_figure.arrows[index];
        sketchArrow(arrow, m_machine.diagram.routes[arrow.id], outlineIn(level, arrow.from), outlineIn(level, arrow.to),
                    around);
        return arrow;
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
        if (state == level && level != rootState)
            return std::nullopt;
        Outline outline = shape(state);
        if (state == rootState)
            outline.box.translate(m_offsets[state]);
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

    const Machine& m_machine;
    Figure& m_figure;
    std::vector<QPointF> m_offsets;  ///< From the parent's origin to a state's own. The root's is that of "Any state".
    std::vector<double> m_ownWidths; ///< Before a list has widened its rows.
    std::vector<std::vector<int>> m_arrowsIn;
};

} // namespace

void placeStates(Figure& figure, const Machine& machine) {
    StatePlacer(figure, machine).run();
}

} // namespace sandtable::render
