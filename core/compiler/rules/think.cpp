// One think under `game` rules: sense, decide, fire, act.

#include "base/lists.h"
#include "compiler/rules/lowering.h"

namespace sandtable::ir {
namespace {

// 1. Sense

Block sense(Lowering& lowering) {
    Block block;
    if (const int latest = lowering.program.thoughtAtSlot; latest != none)
        block = assign(lowering.slot(latest + 1), lowering.slot(latest)) +
                assign(lowering.slot(latest), primitive(Primitive::Now));
    block += receiveEvents(lowering);
    block += judge(lowering, 0);
    return std::move(block) + sample(lowering, 0) + lowering.mark(Mark::Sensed);
}

// 2. Decide

Expr isEnabled(Lowering& lowering, int transition) {
    const int event = lowering.transition(transition).event;
    Expr enabled = isReady(lowering, transition);
    if (event != none)
        enabled = lowering.marked(Mark::Used, event, both(isVisible(lowering, event), std::move(enabled)));
    return lowering.marked(Mark::Examined, transition, std::move(enabled));
}

/// Where the walk comes to a state, its child is one that an earlier think has entered.
Block reach(Lowering& lowering, int state) {
    return lowering.state(state).childSlot == none ? Block() : assign(hasEnteredChild(lowering, state), truth(false));
}

/// What the walk may choose in one region, leaving out the regions inside it. That is any reactions, and then one
/// move at most: a transition with a target, a switch of rules, or going on to the next step.
struct Region {
    Expr move;
    bool mayBeLeft = false; ///< By what an earlier region fires.
    Block reactions;
    ThinVector<Arm> moves;
    std::vector<Region> inner;
};

/// The walk that notes what it chooses, to fire it afterwards.
class Walk {
public:
    explicit Walk(Lowering& lowering) : m_lowering(lowering) {}

    /// Decides from this transition of the state on, and fires.
    Block run(int state, int first, const Block& then) {
        Region region = regionOf(state, false);
        Block deciding = decideFrom(state, first, region);
        return std::move(m_resets) + std::move(deciding) + fireChosen(region, then);
    }

private:
    static Expr moveNumber(int move) { return constant(Value::ofIndex(move), moveType); }

    Region regionOf(int state, bool mayBeLeft) {
        const Expr move = m_lowering.variable("move", moveType, state);
        m_resets += assign(move, moveNumber(0));
        return {move, mayBeLeft};
    }

    Block decide(int state, Region& region) {
        if (m_lowering.state(state).kind == StateKind::Choice)
            return {};
        return m_lowering.run(Role::Decide, state, [&] {
            return reach(m_lowering, state) + decideFrom(state, m_lowering.state(state).transitions.first, region);
        });
    }

    /// A transition that holds skips the rest of the list, but not what is inside.
    Block decideFrom(int state, int first, Region& region) {
        const std::span<const TransitionCode> list = m_lowering.program.transitionsOf(state);
        if (std::ranges::all_of(list, [](const TransitionCode& one) { return one.holdsWhile == none; }))
            return goDown(state, first, region, true);
        Block block = goDown(state, first, region, false);
        return std::move(block) + when(equal(region.move, moveNumber(0)), decideInside(state, region));
    }

    Block goDown(int state, int first, Region& region, bool goesInside) {
        const int end = m_lowering.state(state).transitions.end();
        ThinVector<Arm> arms;
        for (; first < end && m_lowering.transition(first).target != none; ++first) {
            arms.push_back({isEnabled(m_lowering, first)});
            arms.back().body =
                when(negated(holds(m_lowering, first)), chooseTransition(first, region), useEvent(m_lowering, first));
            if (isTruth(arms.back().when, true))
                first = end - 1;
        }
        Block rest;
        for (; first < end && m_lowering.transition(first).target == none; ++first)
            rest += chooseReaction(first, region);
        if (first < end)
            rest += goDown(state, first, region, goesInside);
        else if (goesInside)
            rest += decideInside(state, region);
        return firstOf(std::move(arms), std::move(rest));
    }

    Block decideInside(int state, Region& region) {
        bool mayBeLeft = region.mayBeLeft;
        Block inside = m_lowering.inside(state, [&](int child) {
            if (!m_lowering.program.isRegion(child))
                return decideUnlessOver(child, region);
            Region inner = regionOf(child, mayBeLeft);
            Block block = decide(child, inner);
            region.inner.push_back(std::move(inner));
            mayBeLeft = mayBeLeft || leadsOutOf(child);
            return block;
        });
        if (m_lowering.state(state).kind != StateKind::Priority)
            return inside;
        Block choose = m_lowering.mark(Mark::ChoseRule, state, {winnerOf(m_lowering, state)}) +
                       chooseMove("another rule of " + m_lowering.program.nameOf(state),
                                  unlessLeft(state, region, switchRule(m_lowering, state), {}), region);
        return pickAgain(m_lowering, state, std::move(inside), std::move(choose));
    }

    Block decideUnlessOver(int child, Region& region) {
        Block deciding = decide(child, region);
        const Expr over = isOver(m_lowering, child);
        if (isTruth(over, false))
            return deciding;
        Block going = unlessLeft(m_lowering.state(child).parent, region, goOnFrom(m_lowering, child), {});
        return when(over,
                    m_lowering.mark(Mark::ChoseStep, child) +
                        chooseMove("step after " + m_lowering.program.nameOf(child), std::move(going), region),
                    std::move(deciding));
    }

    bool leadsOutOf(int region) const {
        const Program& program = m_lowering.program;
        const int end = program.states[program.states[region].end - 1].transitions.end();
        for (int index = program.states[region].transitions.first; index < end; ++index)
            if (const int domain = program.transitions[index].domain; domain != none && domain < region)
                return true;
        return false;
    }

    Block chooseMove(const QString& name, Block firing, Region& region) {
        const Expr move = moveNumber(m_lowering.addMove(name));
        region.moves.push_back({move, std::move(firing)});
        return assign(region.move, move);
    }

    Block chooseTransition(int transition, Region& region) {
        return m_lowering.mark(Mark::Chosen, transition) +
               chooseMove(nameOfTransition(m_lowering.program, transition), firing(transition, region), region);
    }

    Block chooseReaction(int transition, Region& region) {
        const Program& program = m_lowering.program;
        const Expr isChosen =
            m_lowering.module.add(Variable{nameOfReaction(program, transition), Base::Bool,
                                           nameOfState(program, program.transitions[transition].source)});
        m_resets += assign(isChosen, truth(false));
        region.reactions += when(isChosen, firing(transition, region));
        return assign(isChosen, isEnabled(m_lowering, transition)) +
               when(isChosen, m_lowering.mark(Mark::Chosen, transition));
    }

    /// After what it does first: "will heal".
    static QString nameOfReaction(const Program& program, int transition) {
        const QString first = program.machine.transitions[program.transitions[transition].id].actions.value(0, "react");
        constexpr int longest = 24;
        const bool assigns = first.section('(', 0, 0).contains('=');
        return assigns ? "will set " + first.section('=', 0, 0)
                       : "will " + (first.size() > longest ? first.section('(', 0, 0) : first);
    }

    // 3. Fire

    Block firing(int transition, const Region& region) {
        return unlessLeft(m_lowering.transition(transition).source, region,
                          useEvent(m_lowering, transition) + fire(m_lowering, transition),
                          m_lowering.mark(Mark::Dropped, transition));
    }

    /// The source was active when it was chosen, so if this think has entered it, this think has also left it.
    Block unlessLeft(int source, const Region& region, Block firing, Block dropping) {
        if (!region.mayBeLeft)
            return firing;
        const Expr isNew = hasEnteredChild(m_lowering, m_lowering.program.selectedBy(source));
        return when(both(isActive(m_lowering, source), negated(isNew)), std::move(firing), std::move(dropping));
    }

    /// In the order chosen. After a move, nothing inside the region was looked at.
    static Block fireChosen(Region& region, const Block& then) {
        Block inside;
        for (Region& inner : region.inner)
            inside += fireChosen(inner, {});
        for (Arm& move : region.moves)
            move.body += then;
        return std::move(region.reactions) + switchOn(region.move, std::move(region.moves), std::move(inside) + then);
    }

    Lowering& m_lowering;
    Block m_resets;
};

Block run(Lowering& lowering, int state, const Block& then);

/// Where the walk ends, it is known which states act, unless a rule is picked. But the `do` of a state with children
/// would be repeated at each such place.
Block runInside(Lowering& lowering, int state, const Block& then) {
    const StateCode& code = lowering.state(state);
    const bool actsAtEachEnd =
        !lowering.program.isLeaf(state) && code.kind != StateKind::Priority && code.act.count == 0;
    const Block atEnd = actsAtEachEnd ? then : Block();
    Block inside = lowering.inside(state, [&](int child) {
        Block running = run(lowering, child, atEnd);
        const Expr over = isOver(lowering, child);
        return isTruth(over, false)
                   ? running
                   : when(over, lowering.mark(Mark::ChoseStep, child) + goOnFrom(lowering, child) + atEnd,
                          std::move(running));
    });
    if (code.kind == StateKind::Priority)
        inside =
            pickAgain(lowering, state, std::move(inside),
                      lowering.mark(Mark::ChoseRule, state, {winnerOf(lowering, state)}) + switchRule(lowering, state));
    return actsAtEachEnd ? std::move(inside) : std::move(inside) + then;
}

/// Decides and fires, and then does `then`. Up to the first reaction or parallel state, whatever is chosen ends the
/// walk, and so can fire at once.
Block run(Lowering& lowering, int state, const Block& then) {
    if (lowering.state(state).kind == StateKind::Choice)
        return {};
    return lowering.run(Role::Run, state, [&] {
        const engine::Range list = lowering.state(state).transitions;
        const auto endsTheWalk = [&](int index) {
            const TransitionCode& code = lowering.transition(index);
            return code.target != none &&
                   (code.holdsWhile == none || (index == list.end() - 1 && useEvent(lowering, index).empty()));
        };
        ThinVector<Arm> arms;
        int next = list.first;
        for (; next < list.end() && endsTheWalk(next); ++next) {
            arms.push_back(
                {both(isEnabled(lowering, next), negated(holds(lowering, next))),
                 lowering.mark(Mark::Chosen, next) + useEvent(lowering, next) + fire(lowering, next) + then});
            if (isTruth(arms.back().when, true))
                next = list.end() - 1;
        }
        const bool mustNote = next < list.end() || lowering.state(state).kind == StateKind::Parallel;
        return reach(lowering, state) + firstOf(std::move(arms), mustNote ? Walk(lowering).run(state, next, then)
                                                                          : runInside(lowering, state, then));
    });
}

bool hasRules(const Program& program, int state) {
    return std::any_of(program.states.begin() + state + 1, program.states.begin() + program.states[state].end,
                       [](const StateCode& inner) { return inner.isRule; });
}

} // namespace

// 4. Act

/// A state that was entered in this think waits until the next, unless it is a rule. One without children stops
/// acting once it has an outcome.
Block act(Lowering& lowering, int state) {
    return lowering.run(Role::Act, state, [&] {
        return lowering.inside(state, [&](int child) {
            const StateCode& code = lowering.state(child);
            const Expr acts =
                code.isRule ? truth(true) : negated(hasEnteredChild(lowering, lowering.program.selectedBy(child)));
            Block own = lowering.run(Role::Do, child, [&] { return ofState(lowering, child).statements(code.act); });
            if (lowering.program.isLeaf(child))
                own = when(negated(hasOutcome(lowering, child)), std::move(own));
            if (hasRules(lowering.program, child))
                return when(acts, std::move(own)) + act(lowering, child);
            return when(acts, std::move(own) + act(lowering, child));
        });
    });
}

/// A final state at the top ends the machine.
Block think(Lowering& lowering) {
    Block phases = sense(lowering) + run(lowering, 0, act(lowering)) + dropUsedEvents(lowering);
    return when(negated(isDone(lowering, 0)), std::move(phases));
}

} // namespace sandtable::ir
