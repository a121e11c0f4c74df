#include "diagram/aligning.h"

#include "base/lists.h"
#include "diagram/gestures.h"
#include "edits/structure.h"

namespace sandtable::ui {
namespace {

/// What a state covers along one axis.
struct Stretch {
    double start = 0;
    double length = 0;

    double at(double share) const { return start + share * length; }
};

Stretch wholeOf(const QList<Stretch>& stretches) {
    const double start = std::ranges::min(stretches, {}, &Stretch::start).start;
    return {start, std::ranges::max(stretches, {}, [](const Stretch& each) { return each.at(1); }).at(1) - start};
}

QList<double> shiftsToAlign(const QList<Stretch>& stretches, double share) {
    const Stretch whole = wholeOf(stretches);
    QList<double> shifts;
    for (const Stretch& stretch : stretches)
        shifts << whole.at(share) - stretch.at(share);
    return shifts;
}

QList<double> shiftsToSpread(const QList<Stretch>& stretches) {
    const Stretch whole = wholeOf(stretches);
    double spare = whole.length;
    for (const Stretch& stretch : stretches)
        spare -= stretch.length;
    QList<double> shifts;
    double next = whole.start;
    for (const Stretch& stretch : stretches) {
        shifts << next - stretch.start;
        next += stretch.length + spare / (countOf(stretches) - 1);
    }
    return shifts;
}

} // namespace

void arrangeStates(OpenDocument& document, const render::Figure& figure, Arranging how) {
    const QList<StateId> selected = document.selection().idsOf(Part::State);
    QList<StateId> states = edits::outermost(document.machine(), selected);
    if (selected.contains(rootState))
        states << rootState;
    states.removeIf([&](StateId state) { return figure.states[state].isStacked || !figure.states[state].isShown; });
    const bool spreads = how == Arranging::SpreadAcross || how == Arranging::SpreadDown;
    if (states.size() < (spreads ? 3 : 2)) {
        emit document.messageWanted(spreads ? OpenDocument::tr("Select three or more states to distribute.")
                                            : OpenDocument::tr("Select two or more states to align."));
        return;
    }
    const bool isAcross =
        how == Arranging::Left || how == Arranging::Centre || how == Arranging::Right || how == Arranging::SpreadAcross;
    const auto stretchOf = [&](StateId state) {
        const QRectF& box = figure.states[state].box;
        return isAcross ? Stretch{box.left(), box.width()} : Stretch{box.top(), box.height()};
    };
    std::ranges::stable_sort(states, {}, [&](StateId state) { return stretchOf(state).at(0.5); });
    QList<Stretch> stretches;
    std::ranges::transform(states, std::back_inserter(stretches), stretchOf);
    const double share = how == Arranging::Left || how == Arranging::Top        ? 0
                         : how == Arranging::Centre || how == Arranging::Middle ? 0.5
                                                                                : 1;
    const QList<double> shifts = spreads ? shiftsToSpread(stretches) : shiftsToAlign(stretches, share);
    document.editMachine(spreads ? OpenDocument::tr("Distribute") : OpenDocument::tr("Align"), [&](Machine& machine) {
        render::pinPositions(machine, figure);
        for (int index = 0; index < states.size(); ++index)
            shiftPositions(machine, figure, {states[index]},
                           isAcross ? QPointF(shifts[index], 0) : QPointF(0, shifts[index]));
    });
}

} // namespace sandtable::ui
