#include "render/layout/search.h"

#include "base/geometry.h"
#include "base/lists.h"
#include "base/random.h"
#include "render/layout/first_plans.h"
#include "render/layout/legibility.h"
#include "render/layout/variations.h"
#include "render/placing/paths.h"

namespace sandtable::render {
namespace {

struct Attempt {
    Plan plan;
    Arranger::Result result;
    double cost = std::numeric_limits<double>::infinity();
};

Attempt better(const Attempt& first, const Attempt& second) {
    return second.cost < first.cost ? second : first;
}

QList<QPointF> placesBesideSiblings(const Machine& machine, const Figure& figure, StateId state) {
    const StateShape& own = figure.states[state];
    const StateId parent = machine.states[state].parent;
    QList<QPointF> positions;
    for (const StateId sibling : machine.states[parent].children) {
        const QRectF& box = figure.states[sibling].box;
        const QSizeF step = (box.size() + own.box.size()) / 2 + QSizeF(130, 70);
        for (const QPointF way : {QPointF(1, 0), {0, 1}, {-1, 0}, {0, -1}})
            positions << tidied(box.center() + QPointF(way.x() * step.width(), way.y() * step.height()) -
                                own.box.center() + own.origin - figure.states[parent].origin);
    }
    return positions;
}

/// The arrows of one state all come close to each other, so judging a picture compares every two of them. Gives that
/// work as a number of ordinary arrows.
double weightOfHubs(const Machine& machine) {
    constexpr int usualMost = 24;
    constexpr double pairsToAnArrow = 50;
    QHash<StateId, int> ends;
    for (const TransitionId id : allTransitions(machine))
        if (const Transition& transition = machine.transitions[id]; transition.target != noId)
            for (const StateId end : {transition.source, transition.target})
                ++ends[end];
    double pairs = 0;
    for (const int count : std::as_const(ends))
        pairs += std::pow(std::max(0, count - usualMost), 2);
    return pairs / pairsToAnArrow;
}

class LayoutSearch {
public:
    LayoutSearch(const Machine& machine, layout::Graphviz& graphviz, const LayoutAim& aim)
        : m_machine(machine), m_aim(aim), m_arranger(machine, graphviz, aim.pane), m_states(statesInside(machine)) {
        // Tries are counted, not timed, so that every computer finds the same layout.
        constexpr int usualSize = 24;
        const double arrows = countOf(allTransitions(machine));
        // Graphviz's time explodes where there are many arrows to a state.
        const double density = std::max(1.0, arrows / (2.0 * std::max(4, countOf(m_states))));
        const double share = (countOf(m_states) + arrows * density * density + weightOfHubs(machine)) / usualSize;
        m_tries = static_cast<int>(aim.tries * (share < 1 ? share : std::pow(share, -1.5)));
    }

    Diagram run() {
        const Direction wanted = isForced() ? m_aim.direction : m_machine.diagram.direction;
        const Plan plain = plainPlan(m_machine, wanted == Direction::TopToBottom, m_aim.pane);
        const Arranger::Result first = m_arranger.arrange(plain);
        if (m_tries < 4)
            return first.diagram;
        m_ownRanks = first.ranks;
        m_left = m_tries;
        Attempt best = improved({plain, first, costOf(plain, first.diagram)});
        m_left += m_tries;
        if (!isForced())
            best = better(best, improved(tried(plainPlan(m_machine, wanted != Direction::TopToBottom, m_aim.pane))));
        m_left += m_tries;
        // No single change leads from a fair layout to a good one of another shape.
        for (Random random = Random::stream(1, 0); m_left-- > 0;)
            best = better(best, improved(tried(shaken(best, random))));
        const Diagram fresh = straightened(best.result.diagram);
        return isForced() || m_aim.keeping == Keeping::Nothing || needsLayout(m_machine)
                   ? fresh
                   : familiarUnlessWorseThan(fresh);
    }

    /// Looks only near the present picture.
    Diagram refine() {
        if (m_tries < 4 || isForced())
            return m_machine.diagram;
        m_ownRanks =
            m_arranger.arrange(plainPlan(m_machine, m_machine.diagram.direction == Direction::TopToBottom, m_aim.pane))
                .ranks;
        return familiarUnlessWorseThan(m_machine.diagram);
    }

private:
    bool isForced() const { return m_aim.direction != Direction::Automatic; }
    bool wasPlaced(StateId state) const { return m_machine.diagram.placements[state].position.has_value(); }

    Diagram familiarUnlessWorseThan(const Diagram& fresh) {
        m_earlier = makeFigure(m_machine, Purpose::Sizes);
        m_seen.clear();
        QList<Diagram> options{fresh};
        if (m_aim.keeping == Keeping::Places)
            options << straightened(withLooseStatesPlaced());
        Attempt alike = tried(planLike(m_machine, *m_earlier));
        // Which side Graphviz begins a rank on is not part of a plan.
        for (const StateId level : levelsOf(m_machine)) {
            Plan mirrored = alike.plan;
            mirrored.levels[level].isMirrored = true;
            alike = better(alike, tried(mirrored));
        }
        m_left = m_tries;
        if (alike = improved(alike); std::isfinite(alike.cost))
            options << straightened(alike.result.diagram);
        const Diagram best = std::ranges::min(options, {}, [this](const Diagram& diagram) { return costOf(diagram); });
        // So that laying out twice does not move things about for nothing.
        constexpr double worthAChange = 0.03;
        const bool isComplete = std::ranges::all_of(m_states, [this](StateId state) {
            return m_earlier->states[state].isStacked || (wasPlaced(state) && !m_earlier->states[state].isDisplaced);
        });
        return m_aim.keeping == Keeping::Places && isComplete && costOf(m_machine.diagram) < costOf(best) + worthAChange
                   ? m_machine.diagram
                   : best;
    }

    /// The present picture, with each new state in the best of the places around its siblings.
    Diagram withLooseStatesPlaced() const {
        Machine pinned = m_machine;
        pinPositions(pinned, *m_earlier);
        Diagram best = pinned.diagram;
        int left = m_tries;
        for (const StateId state : m_states) {
            if (wasPlaced(state) || m_earlier->states[state].isStacked)
                continue;
            double least = costOf(best);
            for (const QPointF position :
                 placesBesideSiblings(m_machine, *m_earlier, state).mid(0, std::max(0, left))) {
                Diagram other = best;
                other.placements.edit(state).position = position;
                --left;
                if (const double cost = costOf(other); cost < least)
                    std::tie(least, best) = std::pair(cost, other);
            }
        }
        pinned.diagram = best;
        pinPositions(pinned, makeFigure(pinned, Purpose::Sizes));
        return pinned.diagram;
    }

    double costOf(const Diagram& diagram) const {
        Machine drawn = m_machine;
        drawn.diagram = diagram;
        const Figure figure = makeFigure(drawn);
        return costOfReading(drawn, figure, m_aim.pane) + (m_earlier ? costOfTurning(figure) : 0);
    }

    /// A picture that is large enough to read is one that its designer knows, and is not turned about for any gain.
    double costOfTurning(const Figure& figure) const {
        QRectF placed;
        for (const StateId state : m_machine.states[rootState].children)
            placed |= wasPlaced(state) ? m_earlier->states[state].box : QRectF();
        const bool isReadable =
            0.8 * placed.width() <= m_aim.pane.width() && 0.8 * placed.height() <= m_aim.pane.height();
        const double turned =
            unlikeness(m_machine, figure, *m_earlier, [this](StateId state) { return wasPlaced(state); });
        return turned + (isReadable ? 4 * std::max(0.0, turned - 0.08) : 0);
    }

    double costOf(const Plan& plan, const Diagram& diagram) const {
        const LevelPlan top = plan.levels[rootState];
        const Direction direction = top.isDownwards ? Direction::TopToBottom : Direction::LeftToRight;
        const Direction liked = m_machine.diagram.direction;
        const bool isDisliked = isForced() ? top.stretches > 1 : liked != Direction::Automatic && liked != direction;
        return costOf(diagram) + (isDisliked ? 0.1 : 0);
    }

    Attempt tried(const Plan& plan) {
        const std::optional<Arranger::Result> result = m_arranger.tryToArrange(plan);
        return result ? Attempt{plan, *result, costOf(plan, result->diagram)} : Attempt{plan};
    }

    QList<Variation> variationsOf(StateId state, Change change, const Attempt& present) const {
        if (m_machine.states[state].children.isEmpty())
            return {};
        if (traitsOf(m_machine.states[state].kind).stacksChildren)
            return variationsOfList(m_machine, state, change);
        return variationsOfLevel(m_machine, state, change,
                                 {isForced(), m_ownRanks[state], present.result.ranks[state]});
    }

    /// With two changes of shape, whether or not they help.
    Plan shaken(const Attempt& attempt, Random& random) const {
        QList<QList<Variation>> choices;
        for (const StateId state : QList{rootState} + m_states)
            if (const QList<Variation> shapes = variationsOf(state, Change::Shape, attempt); shapes.size() > 1)
                choices << shapes;
        const auto oneOf = [&](const auto& list) {
            return list[static_cast<qsizetype>(random.next() * countOf(list))];
        };
        Plan plan = attempt.plan;
        for (int change = 0; change < 2 && !choices.isEmpty(); ++change)
            oneOf(oneOf(choices))(plan);
        return plan;
    }

    /// Takes each change that helps, until none does or the tries are used up.
    Attempt improved(Attempt best) {
        for (double before = std::numeric_limits<double>::infinity(); best.cost < before && m_left > 0;) {
            before = best.cost;
            for (const Change change : {Change::Shape, Change::Widths, Change::Spacing, Change::Ranks}) {
                for (const StateId state : QList{rootState} + m_states) {
                    const Plan start = best.plan;
                    for (const Variation& vary : variationsOf(state, change, best)) {
                        // Shapes exclude each other, and the other changes add up.
                        Plan plan = change == Change::Shape ? start : best.plan;
                        vary(plan);
                        if (m_left <= 0 || m_seen.contains(plan))
                            continue;
                        --m_left;
                        m_seen << plan;
                        if (Attempt other = tried(plan); other.cost < best.cost - 0.002)
                            best = std::move(other);
                    }
                }
            }
        }
        return best;
    }

    /// With its label on the other side of its path.
    Route withLabelOpposite(const Diagram& diagram, TransitionId id) const {
        Machine drawn = m_machine;
        drawn.diagram = diagram;
        const Figure figure = makeFigure(drawn);
        Route route = diagram.routes[id];
        if (const ArrowShape* arrow = figure.arrowOf(id); arrow && !arrow->label.isEmpty())
            route.label = arrow->frame.fromFigure(2 * nearestOn(arrow->path, arrow->label) - arrow->label.center());
        return route;
    }

    /// Lets each arrow find its own way where that reads no worse. Graphviz aims at the middle of a group, and bends
    /// arrows that could be straight.
    Diagram straightened(Diagram diagram) const {
        double least = costOf(diagram);
        const auto take = [&](TransitionId id, const Route& route, double allowance) {
            Diagram other = diagram;
            other.routes.edit(id) = route;
            if (const double cost = route == diagram.routes[id] ? least : costOf(other); cost < least + allowance)
                std::tie(least, diagram) = std::pair(cost, other);
        };
        const QList<TransitionId> arrows = allTransitions(m_machine).mid(0, m_tries);
        for (const TransitionId id : arrows) {
            const Route route = diagram.routes[id];
            for (const Route& plainer : {Route{route.bends, {}, route.textWidth},
                                         Route{{}, route.label, route.textWidth}, Route{{}, {}, route.textWidth}})
                take(id, plainer, 0.0005);
        }
        for (const TransitionId id : arrows)
            take(id, withLabelOpposite(diagram, id), -0.003);
        return diagram;
    }

    const Machine& m_machine;
    const LayoutAim& m_aim;
    Arranger m_arranger;
    QList<StateId> m_states;
    int m_tries = 0; ///< From each start.
    int m_left = 0;
    QList<Plan> m_seen; ///< None is tried twice, which also keeps the search from going back the way it came.
    QMap<StateId, QList<int>> m_ownRanks;
    std::optional<Figure> m_earlier; ///< While a picture like the present one is looked for.
};

} // namespace

Diagram searchLayouts(const Machine& machine, layout::Graphviz& graphviz, const LayoutAim& aim) {
    Machine laidOut = machine;
    laidOut.diagram = LayoutSearch(machine, graphviz, aim).run();
    // What a second layout would find is found now, so that it has nothing to move.
    const LayoutAim again{aim.pane, aim.direction, aim.tries, Keeping::Places};
    for (int round = 0; round < 3 && laidOut.diagram != machine.diagram; ++round)
        if (const Diagram refined = LayoutSearch(laidOut, graphviz, again).refine();
            std::exchange(laidOut.diagram, refined) == refined)
            break;
    return laidOut.diagram;
}

} // namespace sandtable::render
