// What DiagramView shows: the state that has been entered, and the active ones.

#include "diagram/diagram_view.h"

#include "diagram/overview.h"

namespace sandtable::ui {
namespace {

/// The boxes of those that have no other of them drawn inside, in the order of their ids.
QList<QRectF> innermostAmong(const QSet<StateId>& states, const Machine& machine, const render::Figure& figure) {
    QList<StateId> shown(states.begin(), states.end());
    shown.removeIf([&](StateId state) {
        return state == rootState || !machine.states.contains(state) || !figure.states[state].isShown ||
               figure.states[state].isOpen;
    });
    std::ranges::sort(shown);
    QList<QRectF> boxes;
    for (const StateId state : std::as_const(shown))
        boxes << figure.states[state].box;
    return boxes;
}

} // namespace

void DiagramView::enter(StateId state) {
    if (std::exchange(m_top, state) == state)
        return;
    m_marks.selectedComment = -1;
    m_followed.clear();
    rebuild();
    fitWhenDrawn();
}

void DiagramView::enterSelected() {
    const StateId state = m_document.selection().idsOf(Part::State).value(0, rootState);
    if (state == rootState || m_document.machine().states[state].children.isEmpty()) {
        emit m_document.messageWanted(tr("Select a state that has others inside it."));
        return;
    }
    m_document.selectItems({});
    enter(state);
}

void DiagramView::leave() {
    const StateId left = m_top;
    if (left == rootState)
        return;
    enter(m_document.machine().states[left].parent);
    m_document.selectItems({{Part::State, left}});
}

bool DiagramView::isWithinView(Item item) const {
    if (m_top == rootState || (item.part != Part::State && item.part != Part::Transition))
        return true;
    const StateId state = item.part == Part::State ? item.id : drawn().transitions[item.id].source;
    return state == m_top || isInside(drawn(), state, m_top) ||
           (item.part == Part::Transition && figure().arrowOf(item.id));
}

void DiagramView::setShowsOverview(bool shows) {
    m_overview->setWanted(shows);
}

void DiagramView::setFollowing(bool follows) {
    m_follows = follows;
    m_followed.clear();
    followRun();
}

void DiagramView::followRun() {
    // Each edit begins a new run, which shows nothing but its breakpoints until it is played.
    const bool showsRun =
        m_playback.isUnderWay() || !m_playback.breakpoints().isEmpty() || !m_playback.live().muted.isEmpty();
    if (std::exchange(m_showsRun, showsRun) || showsRun)
        update();
    if (!m_follows && !m_overview->isVisible())
        return;
    const QSet<StateId> active = m_playback.live().active;
    const QList<QRectF> areas = innermostAmong(active, drawn(), figure());
    m_overview->setActiveAreas(areas);
    if (!m_follows || gesture() || m_drawing.isBehind())
        return;
    if (m_top != rootState && !active.isEmpty() && !active.contains(m_top)) {
        enter(rootState);
        followRun();
        return;
    }
    if (areas.isEmpty() || std::exchange(m_followed, areas) == areas)
        return;
    // With room around it for the arrows that it may take next.
    const QRectF area = std::accumulate(areas.begin(), areas.end(), QRectF(), std::bit_or()).adjusted(-40, -40, 40, 40);
    if (showsDetail() && (visibleArea().contains(area) || visibleArea().contains(figure().bounds)))
        return;
    glideTo(area.center(), std::min({showsDetail() ? zoom() : 1.0, width() / area.width(), height() / area.height()}));
}

} // namespace sandtable::ui
