#include "render/auto_layout.h"

#include "base/geometry.h"
#include "base/lists.h"
#include "edits/structure.h"
#include "render/arrows.h"

#include <QHash>

namespace sandtable::render {
namespace {

/// The children of one state and the arrows that run among them, as Graphviz gets them.
class LevelLayout {
public:
    LevelLayout(Machine& machine, const Figure& figure, StateId parent)
        : m_machine(machine), m_figure(figure), m_parent(parent) {
        m_level.topToBottom = machine.diagram.direction == Direction::TopToBottom;
        for (const StateId child : machine.states[parent].children)
            addBox(child);
        if (parent == rootState && figure.states[rootState].isShown)
            addBox(rootState);
        m_level.first = m_boxOf.value(initialChild(machine, parent), -1);
    }

    void add(const ArrowShape& arrow) {
        const int from = boxAround(arrow.from);
        const int to = boxAround(arrow.to);
        const QSizeF margin = arrow.label.isEmpty() ? QSizeF(0, 0) : QSizeF(4, 6);
        m_level.links << layout::Link{from, to, arrow.label.size() + margin + QSizeF(0, roomForReading(arrow))};
        m_arrows.push_back(&arrow);
    }

    void run(layout::Graphviz& graphviz) {
        m_result = graphviz.arrange(m_level);
        turnIfItIsAStrip(graphviz);
        for (auto entry = m_boxOf.cbegin(); entry != m_boxOf.cend(); ++entry) {
            const StateShape& shape = m_figure.states[entry.key()];
            const QPointF toCentre = entry.key() == rootState ? QPointF() : shape.box.center() - shape.origin;
            m_machine.diagram.placements.edit(entry.key()).position =
                tidied(m_result.centres[entry.value()] - toCentre);
        }
        for (int link = 0; link < countOf(m_arrows); ++link)
            m_machine.diagram.routes.edit(m_arrows[link]->id) = routeFor(link);
    }

private:
    /// How many times longer than wide the arranged level is, either way.
    double elongationOf(const layout::Arrangement& arrangement) const {
        QRectF covered;
        for (int box = 0; box < countOf(m_level.boxes); ++box) {
            QRectF rect({}, m_level.boxes[box]);
            rect.moveCenter(arrangement.centres[box]);
            covered |= rect;
        }
        return std::max(covered.width() / covered.height(), covered.height() / covered.width());
    }

    /// Long groups, set end to end, would fit no screen. They go side by side instead.
    void turnIfItIsAStrip(layout::Graphviz& graphviz) {
        constexpr double longest = 6;
        const auto groups = std::ranges::count_if(m_machine.states[m_parent].children,
                                                  [&](StateId child) { return m_figure.states[child].isOpen; });
        if (groups < 3 || 2 * groups < m_level.boxes.size() || elongationOf(m_result) <= longest)
            return;
        layout::Level turned = m_level;
        turned.topToBottom = !turned.topToBottom;
        if (layout::Arrangement other = graphviz.arrange(turned); 2 * elongationOf(other) < elongationOf(m_result))
            m_result = std::move(other);
    }

    /// Graphviz centres a box, so whatever sticks out on one side is allowed for on both.
    void addBox(StateId state) {
        const StateShape& shape = m_figure.states[state];
        const QPointF before = shape.box.center() - shape.extent.topLeft();
        const QPointF after = shape.extent.bottomRight() - shape.box.center();
        m_boxOf.insert(state, countOf(m_level.boxes));
        m_level.boxes << 2 * QSizeF(std::max(before.x(), after.x()), std::max(before.y(), after.y()));
    }

    /// A run shows a condition's values above its label.
    double roomForReading(const ArrowShape& arrow) const {
        return m_machine.transitions[arrow.id].when.isEmpty() ? 0 : badgeSize + 2;
    }

    bool isBorder(StateId end) const { return end == m_parent && end != rootState; }

    StateId childAround(StateId state) const {
        while (!m_boxOf.contains(state))
            state = m_machine.states[state].parent;
        return state;
    }

    /// An arrow from or to the parent's own border gets a speck of a box for that end.
    int boxAround(StateId end) {
        if (!isBorder(end))
            return m_boxOf[childAround(end)];
        m_level.boxes << QSizeF(2, 2);
        return countOf(m_level.boxes) - 1;
    }

    /// Where an end of an arrow is in Graphviz's coordinates, however deep inside a box it lies.
    QPointF centreOf(StateId end) const {
        const StateId child = childAround(end);
        return m_result.centres[m_boxOf[child]] + m_figure.states[end].box.center() -
               m_figure.states[child].box.center();
    }

    Route routeFor(int link) const {
        const ArrowShape& arrow = *m_arrows[link];
        const layout::Curve& curve = m_result.curves[link];
        const QPointF start = m_result.centres[m_level.links[link].from];
        const QPointF end = m_result.centres[m_level.links[link].to];
        Frame frame{centreOf(isBorder(arrow.from) ? arrow.to : arrow.from)};
        if (!isBorder(arrow.from) && !isBorder(arrow.to) && arrow.from != arrow.to)
            frame.axis = centreOf(arrow.to) - frame.origin;

        QList<QPointF> points = curve.points;
        if (arrow.from != arrow.to && !points.isEmpty()) {
            points = simplified(QList{start} + points + QList{end}, 4);
            points =
                points.size() > 2 ? points.mid(1, points.size() - 2) : QList{curve.points[curve.points.size() / 2]};
        }
        if (isBorder(arrow.from))
            points.prepend(start);
        if (isBorder(arrow.to))
            points.append(end);
        Route route;
        for (const QPointF point : points)
            route.bends << frame.fromFigure(point);
        if (curve.hasLabel)
            route.label = frame.fromFigure(curve.label + QPointF(0, roomForReading(arrow) / 2));
        return route;
    }

    Machine& m_machine;
    const Figure& m_figure;
    StateId m_parent;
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

} // namespace

Diagram layOut(const Machine& original, layout::Graphviz& graphviz) {
    Machine machine = original;
    machine.diagram.routes = {};
    QMap<int, QList<StateId>> parentsByHeight;
    for (const StateId state : statesInside(machine) + QList{rootState}) {
        machine.diagram.placements.edit(state).position.reset();
        const State& parent = machine.states[state];
        if (!parent.children.isEmpty() && !traitsOf(parent.kind).stacksChildren)
            parentsByHeight[-depthOf(machine, state)] << state;
    }
    // Each depth is measured by the very code that draws it, so the boxes that Graphviz keeps apart are the real ones.
    for (auto parents = parentsByHeight.cbegin(); parents != parentsByHeight.cend(); ++parents) {
        const Figure figure = makeFigure(shownDownTo(machine, -parents.key()));
        std::map<StateId, LevelLayout> levels;
        for (const StateId parent : parents.value())
            levels.try_emplace(parent, machine, figure, parent);
        for (const ArrowShape& arrow : figure.arrows)
            if (levels.contains(arrow.level))
                levels.at(arrow.level).add(arrow);
        for (auto& [parent, level] : levels)
            level.run(graphviz);
    }
    return machine.diagram;
}

Diagram layOutAmong(const Machine& machine, const QList<StateId>& states, layout::Graphviz& graphviz) {
    QList<StateId> tops = edits::outermost(machine, states);
    const StateId parent = machine.states[tops.value(0, noId)].parent;
    tops.removeIf([&](StateId state) { return machine.states[state].parent != parent; });

    // The same machine with only these at its top, so that every id still holds.
    Machine part = machine;
    for (const StateId state : tops)
        edits::moveState(part, state, rootState);
    QList<Item> others{{Part::State, rootState}};
    for (const StateId state : part.states[rootState].children)
        if (!tops.contains(state))
            others << Item{Part::State, state};
    edits::remove(part, others);
    const auto middle = [&] {
        const Figure figure = makeFigure(part);
        QRectF covered;
        for (const StateId state : tops)
            covered |= figure.states[state].box;
        return covered.center();
    };
    const QPointF before = middle();
    part.diagram = layOut(part, graphviz);
    const QPointF shift = before - middle();

    Diagram diagram = machine.diagram;
    for (const StateId state : statesInside(part))
        diagram.placements.edit(state) = part.diagram.placements[state];
    for (const StateId state : tops)
        diagram.placements.edit(state).position = tidied(*part.diagram.placements[state].position + shift);
    for (const TransitionId id : allTransitions(machine)) {
        const Transition& transition = machine.transitions[id];
        const auto hasMoved = [&](StateId end) { return end != rootState && part.states.contains(end); };
        if (hasMoved(transition.source) || hasMoved(transition.target))
            diagram.routes.edit(id) = part.diagram.routes[id];
    }
    return diagram;
}

bool needsLayout(const Machine& machine) {
    const QList<StateId> states = statesInside(machine);
    return !states.isEmpty() && std::ranges::none_of(states, [&](StateId state) {
        return machine.diagram.placements[state].position.has_value();
    });
}

} // namespace sandtable::render
