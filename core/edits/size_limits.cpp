#include "edits/size_limits.h"

#include "base/limits.h"
#include "base/lists.h"
#include "base/tr.h"
#include "compiler/scenario_check.h"
#include "model/bounds.h"

namespace sandtable::edits {
namespace {

qsizetype statesIn(const Machine& machine) {
    qsizetype count = 0;
    for (StateId state = rootState + 1; state < machine.states.end(); ++state)
        count += machine.states.contains(state) ? 1 : 0;
    return count;
}

qsizetype levelsBelow(const Machine& machine, StateId state) {
    qsizetype levels = 0;
    for (const StateId child : machine.states[state].children)
        levels = std::max(levels, 1 + levelsBelow(machine, child));
    return levels;
}

/// Only what has been added or moved can have made it so.
bool growsTooDeep(const Machine& before, const Machine& now) {
    const auto isTooDeep = [&](StateId state) {
        return now.states.contains(state) && now.states[state].parent != before.states[state].parent &&
               depthOf(now, state) + levelsBelow(now, state) > limits::stateLevels;
    };
    return std::ranges::any_of(now.states.differences(before.states), isTooDeep) &&
           levelsBelow(now, rootState) > levelsBelow(before, rootState);
}

qsizetype mostValuesIn(const Machine& machine) {
    qsizetype most = 0;
    for (const Action& action : machine.actions)
        most = std::max(most, action.parameters.size());
    for (const Event& event : machine.events)
        most = std::max(most, event.parameters.size());
    for (const FunctionDefinition& function : machine.functions)
        most = std::max(most, function.parameters.size());
    return most;
}

qsizetype functionsIn(const Machine& machine) {
    return machine.functions.size();
}

qsizetype curvesIn(const Machine& machine) {
    return machine.curves.size();
}

qsizetype mostPointsIn(const Machine& machine) {
    qsizetype most = 0;
    for (const Curve& curve : machine.curves)
        most = std::max(most, curve.points.size());
    return most;
}

qsizetype terrainsIn(const Scenario& scenario) {
    return scenario.map.terrain.size();
}

qsizetype reachOf(const Scenario& scenario) {
    double reach = 0;
    for (const Piece& piece : scenario.pieces) {
        reach = std::max({reach, piece.radius, std::abs(piece.at.x()), std::abs(piece.at.y())});
        for (const QPointF point : piece.points)
            reach = std::max({reach, std::abs(point.x()), std::abs(point.y())});
    }
    return static_cast<qsizetype>(std::ceil(std::min(reach, 2 * largestCoordinate)));
}

template <class T>
bool growsPast(int limit, qsizetype (*measure)(const T&), const QList<T>& before, const QList<T>& after) {
    return !after.isSharedWith(before) && std::ranges::any_of(after, [&](const T& now) {
        const qsizetype size = measure(now);
        return size > limit && size > measure(before.value(indexWithId(before, now.id)));
    });
}

} // namespace

QString whyTooLarge(const Document& before, const Document& after) {
    const auto refusal = [](const QString& why, int limit) {
        return Tr::tr("Nothing was changed. %1").arg(why.arg(limit));
    };
    const auto growsAnywhere = [&](int limit, qsizetype (*measure)(const Machine&)) {
        return growsPast(limit, measure, before.machines, after.machines) ||
               growsPast(limit, measure, {commonOf(before)}, {commonOf(after)});
    };
    if (growsPast(limits::states, statesIn, before.machines, after.machines))
        return refusal(Tr::tr("The machine would have more states than the limit of %1."), limits::states);
    if (std::ranges::any_of(after.machines, [&](const Machine& now) {
            return growsTooDeep(before.machines.value(indexWithId(before.machines, now.id)), now);
        }))
        return refusal(Tr::tr("States would be nested deeper than the limit of %1 levels."), limits::stateLevels);
    if (growsAnywhere(limits::arguments, mostValuesIn))
        return refusal(Tr::tr("An action, event or function would take more values than the limit of %1."),
                       limits::arguments);
    if (growsAnywhere(limits::functions, functionsIn) || growsAnywhere(limits::functions, curvesIn))
        return refusal(Tr::tr("There would be more functions or curves than the limit of %1."), limits::functions);
    if (growsAnywhere(limits::curvePoints, mostPointsIn))
        return refusal(Tr::tr("The curve would have more points than the limit of %1."), limits::curvePoints);
    if (growsPast(limits::units, unitsIn, before.scenarios, after.scenarios))
        return refusal(Tr::tr("The scenario would have more units than the limit of %1."), limits::units);
    if (growsPast(limits::terrains, terrainsIn, before.scenarios, after.scenarios))
        return refusal(Tr::tr("The map would have more kinds of terrain than the limit of %1."), limits::terrains);
    if (constexpr int farthest = largestCoordinate; growsPast(farthest, reachOf, before.scenarios, after.scenarios))
        return refusal(Tr::tr("A position or radius would be larger than the limit of %1."), farthest);
    return {};
}

} // namespace sandtable::edits
