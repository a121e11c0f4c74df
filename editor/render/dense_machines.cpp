#include "render/dense_machines.h"

#include "base/tr.h"

#include <QLocale>
#include <QSet>

namespace sandtable::render {

qsizetype transitionCountOf(const Machine& machine) {
    qsizetype count = 0;
    for (StateId state = 0; state < machine.states.end(); ++state)
        count += machine.states[state].transitions.size();
    return count;
}

bool isDense(const Machine& machine) {
    return machine.transitions.end() > mostDrawnTransitions && transitionCountOf(machine) > mostDrawnTransitions;
}

QString densityNotice(const Machine& machine) {
    return Tr::tr("“%1” has %2, which are too many to draw.")
        .arg(machine.name, transitionCountText(transitionCountOf(machine)));
}

QString transitionCountText(qsizetype count) {
    return count == 1 ? Tr::tr("1 transition")
                      : Tr::tr("%1 transitions").arg(QLocale(QLocale::English).toString(count));
}

SelectedArrows selectedArrows(const Machine& machine, const QList<Item>& selection) {
    // The window's thread places them as the selection changes.
    constexpr int most = 1000;
    QList<TransitionId> own;
    QList<StateId> sources;
    for (const Item item : selection) {
        if (item.part == Part::State)
            sources << item.id;
        if (item.part == Part::Transition && machine.transitions.contains(item.id)) {
            own << item.id;
            sources << machine.transitions[item.id].source;
        }
    }
    SelectedArrows arrows;
    QSet<TransitionId> known;
    const auto add = [&](const QList<TransitionId>& transitions, int limit) {
        for (const TransitionId id : transitions) {
            if (machine.transitions[id].target == noId || known.contains(id))
                continue;
            if (arrows.drawn.size() >= limit)
                return false;
            known << id;
            arrows.drawn << id;
        }
        return true;
    };
    // The selected ones come last, so that a click on an arrow moves none.
    QSet<StateId> seen;
    for (const StateId source : std::as_const(sources)) {
        if (!arrows.hasMore && !seen.contains(source))
            arrows.hasMore = !add(machine.states[source].transitions, most);
        seen << source;
    }
    add(own, 2 * most);
    return arrows;
}

} // namespace sandtable::render
