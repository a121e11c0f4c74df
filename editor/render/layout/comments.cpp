#include "render/layout/comments.h"

#include "base/lists.h"
#include "edits/structure.h"
#include "render/placing/paths.h"
#include "render/placing/room.h"

namespace sandtable::render {

QList<StateId> statesFramedBy(const Machine& machine, const Figure& figure, int comment) {
    const CommentShape& frame = figure.comments[comment];
    QList<StateId> states = frame.isFrame ? figure.statesIn(frame.box) : QList<StateId>();
    states.removeIf([&](StateId state) { return state == rootState || !frame.box.contains(figure.states[state].box); });
    states = edits::outermost(machine, states);
    states.removeIf([&](StateId state) { return figure.states[state].isStacked; });
    return states;
}

CommentKeeper::CommentKeeper(const Machine& machine) : m_machine(machine), m_grouped(machine) {
    if (machine.diagram.comments.isEmpty())
        return;
    m_before = makeFigure(machine);
    pinPositions(m_grouped, m_before);
    m_grouped.diagram.comments.clear();
    QList<int> frames(machine.diagram.comments.size());
    std::iota(frames.begin(), frames.end(), 0);
    std::ranges::stable_sort(frames, {}, [this](int frame) { return m_before.comments[frame].box.width(); });
    for (const int frame : std::as_const(frames))
        group(frame);
}

void CommentKeeper::group(int frame) {
    QList<StateId> members = statesFramedBy(m_machine, m_before, frame);
    // One that is in a smaller frame already goes with all of that.
    for (StateId& member : members)
        while (!m_machine.states.contains(m_grouped.states[member].parent))
            member = m_grouped.states[member].parent;
    if (const StateId group = edits::group(m_grouped, members, m_machine.diagram.comments[frame].text); group != noId)
        m_groups[frame] = group;
}

Diagram CommentKeeper::ungrouped(const Diagram& diagram) const {
    if (m_machine.diagram.comments.isEmpty())
        return diagram;
    Machine laidOut = m_grouped;
    laidOut.diagram = diagram;
    const Figure figure = makeFigure(laidOut, Purpose::Sizes);
    Machine machine = m_machine;
    machine.diagram = diagram;
    machine.diagram.comments = m_machine.diagram.comments;
    for (const StateId state : statesInside(machine))
        if (const StateId parent = machine.states[state].parent; parent != laidOut.states[state].parent)
            machine.diagram.placements.edit(state).position =
                tidied(figure.states[state].origin - figure.states[parent].origin);
    for (auto group = m_groups.begin(); group != m_groups.end(); ++group) {
        const QRectF box = figure.states[*group].box;
        machine.diagram.placements.remove(*group);
        machine.diagram.comments[group.key()].position = tidied(box.topLeft());
        machine.diagram.comments[group.key()].size = tidied({box.width(), box.height()});
    }
    for (int comment = 0; comment < machine.diagram.comments.size(); ++comment)
        if (!m_groups.contains(comment))
            follow(machine, comment);
    return machine.diagram;
}

/// It stays beside the state that was nearest, if there is room.
void CommentKeeper::follow(Machine& machine, int comment) const {
    if (m_before.order.isEmpty())
        return;
    QRectF box = m_before.comments[comment].box;
    const StateId nearest = std::ranges::min(m_before.order, {}, [&](StateId state) {
        const QRectF other = m_before.states[state].box;
        return distance(box.center(), m_before.states[state].isOpen ? other.topLeft() : clampedTo(other, box.center()));
    });
    Machine bare = machine;
    bare.note.clear();
    bare.diagram.comments.clear();
    for (int other = 0; other < machine.diagram.comments.size(); ++other)
        if (other < comment || m_groups.contains(other))
            bare.diagram.comments << machine.diagram.comments.at(other);
    const Figure figure = makeFigure(bare);
    box.translate(figure.states[nearest].box.topLeft() - m_before.states[nearest].box.topLeft());
    const QList<QRectF> taken = areasTakenIn(figure);
    if (std::ranges::any_of(taken, [&](const QRectF& area) { return area.intersects(box); }))
        box = spareRoom(taken, {box.size()});
    machine.diagram.comments[comment].position = tidied(box.topLeft());
}

} // namespace sandtable::render
