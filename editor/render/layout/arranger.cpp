#include "render/layout/plan.h"

#include "base/lists.h"
#include "layout/pipe.h"
#include "layout/wrapping.h"
#include "render/placing/arrows.h"
#include "render/placing/paths.h"
#include "render/placing/room.h"

namespace sandtable::render {
namespace {

/// What a state needs of its level. The mark of an initial state fits into the gaps.
QRectF roomOf(const StateShape& shape, bool isDownwards) {
    if (!shape.isGlyph()) {
        const QRectF beyond = shape.extent.adjusted(startMarkerSize, startMarkerSize, 0, 0);
        return shape.isInitial ? shape.box | beyond : shape.extent;
    }
    // Its text will stand beside the flow, on whichever side is free.
    const QSizeF caption = shape.textRects()[0].size();
    const double x = isDownwards ? caption.width() : std::max(0.0, caption.width() - shape.box.width()) / 2;
    const double y = isDownwards ? caption.height() / 3 : caption.height();
    return shape.box.adjusted(-x, -y, x, y);
}

/// The children of one state and the arrows that run among them, as Graphviz gets them.
class LevelLayout {
public:
    LevelLayout(Machine& machine, const Figure& figure, StateId parent, LevelPlan plan)
        : m_machine(machine), m_figure(figure), m_parent(parent), m_plan(std::move(plan)),
          m_states(boxesOf(machine, parent)) {
        m_level.topToBottom = m_plan.isDownwards;
        m_level.boxGap = m_plan.isTight ? 22 : 32;
        m_level.rankGap = m_plan.isTight ? 26 : 46;
        m_level.ranks = m_plan.ranks;
        m_level.order = m_plan.order;
        for (const StateId state : std::as_const(m_states)) {
            m_boxOf.insert(state, countOf(m_rooms));
            m_rooms << roomOf(figure.states[state], m_plan.isDownwards);
        }
        m_level.first = m_boxOf.value(initialChild(machine, parent), -1);
    }

    void add(const ArrowShape& arrow) {
        if (arrow.from == arrow.to) {
            addLoop(arrow);
            return;
        }
        const int from = boxAround(arrow.from, arrow.to, -1);
        const int to = boxAround(arrow.to, arrow.from, 1);
        const QSizeF margin = arrow.label.isEmpty() ? QSizeF(0, 0) : QSizeF(4, 4 + roomForReading(arrow));
        m_level.links << layout::Link{from, to, arrow.label.size() + margin};
        m_arrows.push_back(&arrow);
    }

    const layout::Level& question() {
        for (const QRectF& room : std::as_const(m_rooms))
            m_level.boxes << room.size();
        m_level.ranks = layout::withoutGaps(m_level.ranks);
        return m_level;
    }

    void apply(const layout::Arrangement& arrangement, QSizeF pane) {
        m_result = layout::wrappedInto(
            m_plan.stretches > 0 ? m_plan.stretches : stretchesFor(pane, m_level, arrangement), m_level, arrangement);
        m_result = mirrored(m_level, m_result, m_plan.isBackwards, m_plan.isMirrored);
        for (int box = 0; box < m_states.size(); ++box) {
            const StateShape& shape = m_figure.states[m_states[box]];
            const QPointF toCentre =
                m_rooms[box].center() - (m_states[box] == rootState ? shape.box.center() : shape.origin);
            m_machine.diagram.placements.edit(m_states[box]).position = tidied(m_result.centres[box] - toCentre);
        }
        for (int link = 0; link < countOf(m_arrows); ++link)
            addRoute(link);
    }

private:
    /// Graphviz's own loops are large, and grow around each other.
    void addLoop(ArrowShape arrow) {
        sketchArrow(arrow, {}, m_figure.states[arrow.from], m_figure.states[arrow.from]);
        m_rooms[m_boxOf[childAround(arrow.from)]] |= arrow.bounds();
    }

    /// A run shows a condition's values beside its label.
    double roomForReading(const ArrowShape& arrow) const {
        return m_machine.transitions[arrow.id].when.isEmpty() ? 0 : m_plan.isTight ? 8 : badgeSize;
    }

    bool isBorder(StateId end) const { return end == m_parent && end != rootState; }

    StateId childAround(StateId state) const {
        while (!m_boxOf.contains(state))
            state = m_machine.states[state].parent;
        return state;
    }

    /// An arrow from or to the parent's own border gets a speck of a box for that end, a step from its other end.
    int boxAround(StateId end, StateId other, int step) {
        if (!isBorder(end))
            return m_boxOf[childAround(end)];
        if (!m_level.ranks.isEmpty())
            m_level.ranks << m_level.ranks.at(m_boxOf[childAround(other)]) + step;
        if (!m_level.order.isEmpty())
            m_level.order << countOf(m_rooms);
        m_rooms << QRectF(0, 0, 2, 2);
        return countOf(m_rooms) - 1;
    }

    /// Where an end of an arrow is in Graphviz's coordinates, however deep inside a box it lies.
    QPointF centreOf(StateId end) const {
        const int box = m_boxOf[childAround(end)];
        return m_result.centres[box] + m_figure.states[end].box.center() - m_rooms[box].center();
    }

    void addRoute(int link) const {
        const ArrowShape& arrow = *m_arrows[link];
        const layout::Curve& curve = m_result.curves[link];
        const QPointF start = m_result.centres[m_level.links[link].from];
        const QPointF end = m_result.centres[m_level.links[link].to];
        Frame frame{centreOf(isBorder(arrow.from) ? arrow.to : arrow.from)};
        if (!isBorder(arrow.from) && !isBorder(arrow.to))
            frame.axis = centreOf(arrow.to) - frame.origin;

        QList<QPointF> points = curve.points;
        if (!points.isEmpty()) {
            points = simplified(QList{start} + points + QList{end}, 4);
            points =
                points.size() > 2 ? points.mid(1, points.size() - 2) : QList{curve.points[curve.points.size() / 2]};
        }
        if (isBorder(arrow.from))
            points.prepend(start);
        if (isBorder(arrow.to))
            points.append(end);
        Route& route = m_machine.diagram.routes.edit(arrow.id);
        for (const QPointF point : points)
            route.bends << frame.fromFigure(point);
        if (curve.hasLabel)
            route.label = frame.fromFigure(curve.label + QPointF(0, roomForReading(arrow) / 2));
    }

    Machine& m_machine;
    const Figure& m_figure;
    StateId m_parent;
    LevelPlan m_plan;
    QList<StateId> m_states;
    QList<QRectF> m_rooms; ///< Of each box, where the figure has it.
    layout::Level m_level;
    layout::Arrangement m_result;
    QHash<StateId, int> m_boxOf;
    std::vector<const ArrowShape*> m_arrows;
};

/// Unfolds what would hide the given depth. Folded states at that depth are laid out at their folded size.
Machine shownDownTo(Machine machine, int depth) {
    for (const StateId state : statesInside(machine))
        if (machine.diagram.placements[state].folded && depthOf(machine, state) <= depth)
            machine.diagram.placements.edit(state).folded = false;
    return machine;
}

void putAnyStateInSpareRoom(Machine& machine, QSizeF pane) {
    Machine without = machine;
    without.states.edit(rootState).transitions.clear();
    without.note.clear();
    const QSizeF size = makeFigure(machine, Purpose::Sizes).states[rootState].box.size();
    machine.diagram.placements.edit(rootState).position =
        tidied(spareRoom(areasTakenIn(makeFigure(without)), {size}, pane).center());
}

} // namespace

QList<StateId> levelsOf(const Machine& machine) {
    QList<StateId> levels = QList{rootState} + statesInside(machine);
    levels.removeIf([&](StateId state) {
        return machine.states[state].children.isEmpty() || traitsOf(machine.states[state].kind).stacksChildren;
    });
    std::ranges::stable_sort(levels, {}, [&](StateId state) { return -depthOf(machine, state); });
    return levels;
}

QList<StateId> boxesOf(const Machine& machine, StateId level) {
    const auto isArrow = [&](TransitionId id) { return machine.transitions[id].target != noId; };
    const State& parent = machine.states[level];
    return level == rootState && std::ranges::any_of(parent.transitions, isArrow) ? parent.children + QList{rootState}
                                                                                  : parent.children;
}

Arranger::Result Arranger::arrange(const Plan& plan) {
    return *run(plan, true);
}

std::optional<layout::Arrangement> Arranger::ask(const layout::Level& level, bool insists) {
    if (level.boxes.size() == 1)
        return layout::Arrangement{.centres = {{}}, .ranks = {0}};
    const QByteArray question = layout::packed(level);
    if (!m_answers.contains(question) || (insists && !m_answers[question]))
        m_answers[question] = insists ? m_graphviz.arrange(level) : m_graphviz.tryToArrange(level);
    return m_answers[question];
}

std::optional<Arranger::Result> Arranger::run(const Plan& plan, bool insists) {
    Machine machine = m_machine;
    machine.diagram = plan.diagram;
    Result result;
    // Each depth is measured by the very code that draws it, so the boxes that Graphviz keeps apart are the real ones.
    for (qsizetype next = 0; next < m_levels.size();) {
        const int depth = depthOf(machine, m_levels[next]);
        const Figure figure = makeFigure(shownDownTo(machine, depth), Purpose::Sizes);
        std::map<StateId, LevelLayout> levels;
        for (; next < m_levels.size() && depthOf(machine, m_levels[next]) == depth; ++next)
            levels.try_emplace(m_levels[next], machine, figure, m_levels[next], plan.levels[m_levels[next]]);
        for (const ArrowShape& arrow : figure.arrows)
            if (levels.contains(arrow.level))
                levels.at(arrow.level).add(arrow);
        for (auto& [parent, level] : levels) {
            const std::optional<layout::Arrangement> arrangement = ask(level.question(), insists);
            if (!arrangement)
                return {};
            level.apply(*arrangement, m_pane);
            result.ranks[parent] = layout::withoutGaps(arrangement->ranks.mid(0, boxesOf(machine, parent).size()));
        }
    }
    if (!machine.states[rootState].transitions.isEmpty() && !boxesOf(machine, rootState).contains(rootState))
        putAnyStateInSpareRoom(machine, m_pane);
    result.diagram = machine.diagram;
    return result;
}

} // namespace sandtable::render
