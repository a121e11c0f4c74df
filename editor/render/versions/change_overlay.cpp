#include "render/versions/change_overlay.h"

#include "base/lists.h"
#include "base/tr.h"
#include "render/placing/arrows.h"
#include "render/placing/paths.h"
#include "render/placing/room.h"
#include "render/versions/ghost_placing.h"

namespace sandtable::render {
namespace {

/// Finding room for one takes up to a millisecond. Any more are told of by the state that they were in.
constexpr int mostGhosts = 80;

/// The state itself, or the folded one that hides it. `noId` if there is neither.
StateId standInFor(const Machine& machine, const Figure& figure, StateId state) {
    if (!machine.states.contains(state) || state >= countOf(figure.states))
        return noId;
    while (!figure.states[state].isShown && machine.states[state].parent > rootState)
        state = machine.states[state].parent;
    return figure.states[state].isShown ? state : noId;
}

Item standInFor(const Machine& machine, const Figure& figure, Item item) {
    if (item.part == Part::Transition && figure.arrowOf(item.id))
        return item;
    const StateId state = item.part == Part::Transition ? machine.transitions[item.id].source : item.id;
    return {Part::State, standInFor(machine, figure, state)};
}

class OverlayMaker {
public:
    OverlayMaker(const MachineChanges& changes, const Machine& machine, const Figure& figure)
        : m_changes(changes), m_other(changes.other), m_machine(machine), m_figure(figure), m_placer(figure) {}

    ChangeOverlay run() {
        for (auto mark = m_changes.states.cbegin(); mark != m_changes.states.cend(); ++mark)
            markPart({Part::State, mark.key()}, mark->changes, mark->isAdded);
        for (auto mark = m_changes.transitions.cbegin(); mark != m_changes.transitions.cend(); ++mark)
            markPart({Part::Transition, mark.key()}, mark->changes, mark->isAdded);
        for (const StateId state : m_changes.removedStates.isEmpty() ? QList<StateId>() : statesInside(m_other))
            if (m_changes.removedStates.contains(state))
                showRemovedState(state);
        for (auto gone = m_changes.removedTransitions.cbegin(); gone != m_changes.removedTransitions.cend(); ++gone)
            showRemovedTransition(gone.key(), *gone);
        for (ChangeShape& shape : m_shapes) {
            std::ranges::sort(shape.changes);
            shape.changes.erase(std::ranges::unique(shape.changes).begin(), shape.changes.end());
            if (shape.hidden > 0)
                shape.hidden = countOf(shape.changes);
        }
        return {m_shapes};
    }

private:
    void markPart(Item item, const QList<int>& changes, bool isAdded = false) {
        const Item shown = standInFor(m_machine, m_figure, item);
        if (shown.id == noId)
            return;
        const auto [entry, isNew] = m_marked.try_emplace({shown.part, shown.id}, countOf(m_shapes));
        if (isNew)
            m_shapes.push_back(shapeAround(shown));
        ChangeShape& shape = m_shapes[entry->second];
        shape.changes << changes;
        if (shown == item && isAdded)
            shape.sign = ChangeSign::Added;
        if (shown != item && isFolded(shown.id))
            ++shape.hidden;
    }

    ChangeShape shapeAround(Item shown) const {
        if (shown.part == Part::State)
            return {.item = shown, .outline = static_cast<const Outline&>(m_figure.states[shown.id])};
        return {.item = shown, .path = m_figure.arrowOf(shown.id)->path, .label = m_figure.arrowOf(shown.id)->label};
    }

    bool isFolded(StateId state) const { return state != rootState && m_machine.diagram.placements[state].folded; }

    /// For what can have no ghost: the nearest state around it that is still there tells of it.
    void markHolder(StateId inOther, const QList<int>& changes) {
        while (!m_changes.stayed.contains(inOther))
            inOther = m_other.states[inOther].parent;
        const StateId holder = m_changes.stayed[inOther];
        markPart({Part::State, holder}, changes);
        if (const auto entry = m_marked.find({Part::State, holder}); entry != m_marked.end() && isFolded(holder))
            ++m_shapes[entry->second].hidden;
    }

    bool showsInsideOf(StateId state) const {
        return state == rootState
                   ? m_figure.top == rootState
                   : state != noId && standInFor(m_machine, m_figure, state) == state && !isFolded(state);
    }

    void showRemovedState(StateId state) {
        const QList<int> changes = m_changes.removedStates[state];
        const StateId parent = m_other.states[state].parent;
        if (m_ghosts.contains(parent)) {
            m_ghosts.insert(state, m_ghosts.value(parent));
            m_shapes[m_ghosts[state]].changes << changes;
        } else if (m_ghostCount < mostGhosts && showsInsideOf(m_changes.stayed.value(parent, noId))) {
            addGhost(state, m_changes.stayed[parent], changes);
        } else {
            markHolder(parent, changes);
        }
    }

    /// From its parent's origin.
    QPointF formerCentreOf(StateId state) const {
        QPointF middle;
        const QList<StateId> children = state == rootState ? QList<StateId>() : m_other.states[state].children;
        for (const StateId child : children)
            middle += formerCentreOf(child) / countOf(children);
        return m_other.diagram.placements[state].position.value_or(QPointF()) + middle;
    }

    QList<Line> linesOfGhost(StateId state) const {
        constexpr int mostLines = 5;
        QStringList inner;
        for (const StateId child : m_other.states[state].children)
            if (m_changes.removedStates.contains(child))
                inner << m_other.states[child].name;
        QList<Line> lines = bodyOf(m_other, state).mid(0, mostLines);
        if (!inner.isEmpty())
            for (const QString& line : wrapped(Tr::tr("with %1").arg(inner.join(", ")), TextStyle::Note, 190, 3))
                lines << Line{{}, line, TextStyle::Note};
        return lines;
    }

    void addGhost(StateId state, StateId holder, const QList<int>& changes) {
        const State& parent = m_other.states[m_other.states[state].parent];
        const bool wasStacked = traitsOf(parent.kind).stacksChildren;
        const QString name = wrapped(displayName(m_other, state), TextStyle::Name, 240, 1).value(0);
        ChangeShape ghost{ChangeSign::Removed, changes};
        ghost.title = wasStacked ? QString::number(parent.children.indexOf(state) + 1) + ". " + name : name;
        ghost.lines = state == rootState ? QList<Line>() : linesOfGhost(state);
        const QSizeF body = sizeOf(ghost.lines);
        QRectF box(0, 0, std::max({textWidth(ghost.title, TextStyle::Name), body.width(), 72.0}) + 2 * textInset,
                   nameHeight + (ghost.lines.isEmpty() ? 4 : body.height() + 6));
        const QRectF around = m_figure.states[holder].box;
        const QPointF beside = wasStacked ? gapLeftBy(state, holder) : QPointF();
        box.moveCenter(wasStacked ? beside + QPointF(box.width() / 2 + 36, 0)
                                  : m_figure.states[holder].origin + formerCentreOf(state));
        ghost.outline.box = box = m_placer.placeBox(box);
        if (holder != rootState && !around.contains(box)) {
            const QPointF foot = wasStacked ? beside : clampedTo(around, box.center());
            ghost.tie = {foot, clampedTo(box, foot)};
        }
        m_ghosts[state] = countOf(m_shapes);
        m_shapes.push_back(ghost);
        ++m_ghostCount;
    }

    /// The point on a list's right edge that is level with where a row was.
    QPointF gapLeftBy(StateId row, StateId list) const {
        const QList<StateId>& rows = m_other.states[m_other.states[row].parent].children;
        const StateShape& shape = m_figure.states[list];
        for (qsizetype at = rows.indexOf(row) - 1; at >= 0; --at)
            if (const StateId above = m_changes.stayed.value(rows[at], noId); m_machine.states[above].parent == list)
                return {shape.box.right(), m_figure.states[above].box.bottom() + 3};
        return {shape.box.right(), shape.bodyRect().bottom() + 6};
    }

    std::optional<Outline> endAt(StateId inOther) const {
        if (!m_changes.stayed.contains(inOther) || (inOther == rootState && m_ghosts.contains(rootState)))
            return m_ghosts.contains(inOther) ? std::optional(m_shapes[m_ghosts[inOther]].outline) : std::nullopt;
        const StateId shown = standInFor(m_machine, m_figure, m_changes.stayed[inOther]);
        return shown == noId ? std::nullopt : std::optional<Outline>(m_figure.states[shown]);
    }

    void showRemovedTransition(TransitionId id, const QList<int>& changes) {
        const Transition& transition = m_other.transitions[id];
        if (transition.source == rootState && !endAt(rootState) && showsInsideOf(rootState))
            addGhost(rootState, rootState, changes);
        const std::optional<Outline> from = endAt(transition.source);
        const std::optional<Outline> to = endAt(transition.target);
        const bool isWithinOne = from && to && from->box == to->box && transition.source != transition.target;
        if (!from || !to || isWithinOne || m_ghostCount >= mostGhosts) {
            if (m_ghosts.contains(transition.source))
                m_shapes[m_ghosts[transition.source]].changes << changes;
            else
                markHolder(transition.source, changes);
            return;
        }
        ArrowShape arrow{id, transition.source, transition.target};
        measureLabel(arrow, labelOf(m_other, id));
        m_placer.placeArrow(arrow, m_other.diagram.routes[id], *from, *to);
        m_shapes.push_back({.sign = ChangeSign::Removed,
                            .changes = changes,
                            .path = arrow.path,
                            .label = arrow.label,
                            .lines = arrow.lines});
        ++m_ghostCount;
    }

    const MachineChanges& m_changes;
    const Machine& m_other;
    const Machine& m_machine;
    const Figure& m_figure;
    GhostPlacer m_placer;
    std::vector<ChangeShape> m_shapes;
    std::map<std::pair<Part, int>, int> m_marked; ///< Positions among the shapes, as are the next.
    QHash<StateId, int> m_ghosts;                 ///< Also for what was inside one.
    int m_ghostCount = 0;
};

} // namespace

QList<int> ChangeOverlay::changesOf(const Machine& machine, const Figure& figure, Item item) const {
    if (item.part != Part::State && item.part != Part::Transition)
        return {};
    const auto found = std::ranges::find(shapes, standInFor(machine, figure, item), &ChangeShape::item);
    return found == shapes.end() ? QList<int>() : found->changes;
}

const ChangeShape* ChangeOverlay::ghostAt(QPointF point, double reach) const {
    const auto found = std::ranges::find_if(shapes, [&](const ChangeShape& shape) {
        return shape.isGhost() && (shape.outline.box.contains(point) || shape.label.contains(point) ||
                                   (shape.isArrow() && crosses(grown({point, point}, reach), shape.path)));
    });
    return found == shapes.end() ? nullptr : &*found;
}

QRectF ChangeOverlay::areaOf(int change) const {
    QRectF area;
    for (const ChangeShape& shape : shapes)
        if (shape.changes.contains(change))
            area |= shape.bounds();
    return area;
}

ChangeOverlay overlayOf(const MachineChanges& changes, const Machine& machine, const Figure& figure) {
    return OverlayMaker(changes, machine, figure).run();
}

Figure withRoomFor(const ChangeOverlay& overlay, Figure figure) {
    QList<QRectF> ghosts;
    for (const ChangeShape& shape : overlay.shapes)
        if (shape.isGhost())
            ghosts << grown(shape.bounds(), 8);
    if (std::ranges::any_of(ghosts, [&](const QRectF& ghost) { return ghost.intersects(figure.noteRect); })) {
        const QList<Line> note = std::exchange(figure.note, {});
        figure.noteRect = spareRoom(areasTakenIn(figure) + ghosts, {figure.noteRect.size()});
        figure.note = note;
    }
    figure.bounds = std::accumulate(ghosts.begin(), ghosts.end(), figure.bounds | figure.noteRect, std::bit_or());
    return figure;
}

} // namespace sandtable::render
