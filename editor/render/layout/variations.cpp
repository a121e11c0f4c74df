#include "render/layout/variations.h"

#include "base/lists.h"
#include "layout/wrapping.h"

namespace sandtable::render {
namespace {

Variation settingWidths(const QList<StateId>& states, int width) {
    return [=](Plan& plan) {
        for (const StateId state : states)
            plan.diagram.placements.edit(state).textWidth = width;
    };
}

QList<Variation> shapesOf(StateId level, const Freedom& freedom) {
    const int ranks = std::ranges::max(freedom.ownRanks) + 1;
    QList<Variation> all;
    for (const bool turns : freedom.keepsDirection ? QList{false} : QList{false, true}) {
        const auto add = [&](const QList<int>& given, int stretches) {
            all << [=](Plan& plan) {
                LevelPlan& own = plan.levels[level];
                own = {own.isDownwards != turns, own.isTight, false, stretches, given};
            };
        };
        add({}, 1);
        for (int stretches = 2; stretches <= std::min(3, ranks / 2); ++stretches)
            add({}, stretches);
        for (int length = 2; length < std::min(ranks, 6) && !freedom.keepsDirection; ++length)
            add(layout::zigzagged(freedom.ownRanks, length), 1);
    }
    return all;
}

QList<Variation> switchesOf(StateId level, const Freedom& freedom) {
    QList<Variation> all;
    for (bool LevelPlan::* member : {&LevelPlan::isMirrored, &LevelPlan::isTight, &LevelPlan::isBackwards})
        if (member != &LevelPlan::isBackwards || !freedom.keepsDirection)
            all << [=](Plan& plan) { plan.levels[level].*member ^= true; };
    return all;
}

QList<Variation> widthsIn(const Machine& machine, StateId level) {
    QList<TransitionId> arrows;
    for (const TransitionId id : allTransitions(machine)) {
        const Transition& transition = machine.transitions[id];
        if (transition.target != noId && domainOf(machine, transition.source, transition.target) == level)
            arrows << id;
    }
    QList<Variation> all;
    for (const int width : arrows.isEmpty() ? QList<int>() : QList{0, 140, 100, 270})
        all << [=](Plan& plan) {
            for (const TransitionId id : arrows)
                plan.diagram.routes.edit(id).textWidth = width;
        };
    for (const int width : {0, 200, 150, 380})
        all << settingWidths(machine.states[level].children, width);
    if (level == rootState && !machine.states[level].transitions.isEmpty())
        for (const int width : {0, 200, 300})
            all << settingWidths({rootState}, width);
    return all;
}

/// Each box goes to a rank nearby, or beyond the first or the last.
QList<Variation> rankMovesIn(StateId level, const QList<int>& ranks) {
    QList<Variation> all;
    if (ranks.isEmpty())
        return all;
    const int last = std::ranges::max(ranks);
    for (const int step : {-1, 1, -2, 2, -3, 3}) {
        for (int box = countOf(ranks) - 1; box >= 0; --box) {
            if (ranks[box] + step < -1 || ranks[box] + step > last + 1)
                continue;
            all << [=](Plan& plan) {
                LevelPlan& own = plan.levels[level];
                own.ranks = own.ranks.isEmpty() ? ranks : own.ranks;
                own.ranks[box] += step;
                own.ranks = layout::withoutGaps(own.ranks);
            };
        }
    }
    return all;
}

} // namespace

QList<Variation> variationsOfLevel(const Machine& machine, StateId level, Change change, const Freedom& freedom) {
    const bool isAlone = freedom.ownRanks.size() < 2;
    switch (change) {
    case Change::Shape: return isAlone ? QList<Variation>() : shapesOf(level, freedom);
    case Change::Widths: return widthsIn(machine, level);
    case Change::Spacing: return isAlone ? QList<Variation>() : switchesOf(level, freedom);
    case Change::Ranks:
        return isAlone || freedom.keepsDirection ? QList<Variation>() : rankMovesIn(level, freedom.ranks);
    }
    return {};
}

QList<Variation> variationsOfList(const Machine& machine, StateId list, Change change) {
    const State& state = machine.states[list];
    QList<Variation> all;
    if (change == Change::Widths)
        for (const int width : {0, 200, 380, 600})
            all << settingWidths({list}, width);
    if (change != Change::Shape)
        return all;
    const int most = state.kind == StateKind::Sequence
                         ? 1
                         : std::clamp(countOf(state.children), 1, 3 + countOf(state.children) / 10);
    for (int columns = 1; columns <= std::min(most, mostColumns); ++columns)
        for (const int width : {0, 190, 250, 340})
            all << [=, setWidths = settingWidths(state.children, width)](Plan& plan) {
                plan.diagram.placements.edit(list).columns = columns;
                setWidths(plan);
            };
    return all;
}

} // namespace sandtable::render
