// How a priority state picks a rule, and whether claims allow a rule or a transition.

#include "oracle/interpreter.h"

namespace sandtable::oracle {

/// Returns whether a switch was chosen.
bool Interpreter::decideRule(StateId priority) {
    const StateId rule = activeChildren(priority).first();
    const bool isOver = isDone(rule) || outcomeOf(rule) != Outcome::None;
    const bool isBusy = !isOver && !state(rule).rule.busy.isEmpty() && holds(Part::State, rule, Field::Busy);
    const bool isSpent = isOver || (state(rule).rule.repeat && !isBusy);
    m_game.note("rule spent by its outcome", isOver && !isDone(rule));
    const Pick current = isSpent ? Pick() : Pick{rule, m_members[rule]};
    const Chosen winner = pick(priority, current, isBusy);
    if (winner.pick != current)
        m_think.chosen << winner;
    return winner.pick != current;
}

Interpreter::Chosen Interpreter::pick(StateId priority, const Pick& current, bool isBusy) {
    Chosen winner{priority};
    double best = 0;
    for (const StateId rule : childrenOf(priority)) {
        const Literal ownMember = m_members[rule];
        const std::optional<Pick> favourite = favouriteOf(rule);
        for (const Pick& entrant : entrants(rule, current, isBusy)) {
            m_members[rule] = entrant.member;
            Claims claims;
            if (!competes(entrant, entrant == current, isBusy) || (entrant != current && !isAvailable(rule, claims)))
                continue;
            double score = number(Part::State, rule, Field::Score);
            if (entrant == current)
                score = orZero(score + number(Part::State, priority, Field::Margin));
            const bool winsTie = winner.pick.rule == rule && score == best && entrant == favourite;
            m_game.note("tie won by the member to resume for", winsTie);
            if (winner.pick.rule == noId || score > best || winsTie) {
                winner = {.source = priority, .pick = entrant, .claims = claims};
                best = score;
            }
        }
        m_members[rule] = ownMember;
    }
    return winner;
}

bool Interpreter::keepsMember(StateId rule) const {
    const expr::Node* list = treeAt({{Part::State, rule}, Field::Each});
    return list && (list->type == expr::Base::Spots || !state(rule).claim.isEmpty());
}

/// The member for which a rule with `resume` is at work, or would resume.
std::optional<Interpreter::Pick> Interpreter::favouriteOf(StateId rule) {
    const std::optional<Bookmark> bookmark = m_active.contains(rule) ? bookmarkOf(rule) : m_bookmarks[rule];
    return bookmark ? std::optional(Pick{rule, bookmark->member}) : std::nullopt;
}

/// The rule once, or once for each member. A member that stays, even if it has left the list, is first and so wins
/// ties.
QList<Interpreter::Pick> Interpreter::entrants(StateId rule, const Pick& current, bool isBusy) {
    const Site list{{Part::State, rule}, Field::Each};
    if (!treeAt(list))
        return {Pick{rule}};
    QList<Pick> all;
    if (rule == current.rule && (isBusy || keepsMember(rule)))
        all << current;
    if (isBusy && !state(rule).rule.urgent)
        return all;
    const Values members = m_game.members(*value(list), treeAt(list)->type);
    m_game.note("member competes outside the list", !isBusy && !all.isEmpty() && !members.contains(current.member));
    for (const Literal& member : members)
        if (!all.contains(Pick{rule, member}))
            all << Pick{rule, member};
    return all;
}

bool Interpreter::competes(const Pick& entrant, bool isCurrent, bool isBusy) {
    const StateId rule = entrant.rule;
    if (isCurrent)
        return isBusy || holds(Part::State, rule, Field::When);
    if ((isBusy && !state(rule).rule.urgent) || !holds(Part::State, rule, Field::When))
        return false;
    if (!keepsMember(rule))
        return hasPassed(m_enteredAt[rule], Part::State, rule, Field::Cooldown);
    const bool isRested =
        hasPassed(m_enteredFor[{rule, literalText(entrant.member)}], Part::State, rule, Field::Cooldown);
    m_game.note("member within its cooldown", !isRested);
    return isRested;
}

/// Adds the value that entering the state is to take.
bool Interpreter::isAvailable(StateId id, Claims& claims) {
    const Site site{{Part::State, id}, Field::Claim};
    if (!treeAt(site))
        return true;
    const Literal claimed = *value(site);
    const double limit = get<double>(value({site.item, Field::Limit}).value_or(1.0));
    const QString claim = claims[id] = claimText(treeAt(site)->type, claimed);
    const bool hasRoom = m_game.holders(claim, state(id).claimScope) < limit;
    const bool isHeld = m_claims.values().contains(claim);
    m_game.note("claim of a missing value", isUnset(claimed));
    m_game.note("claim available as it is held", isHeld && !hasRoom);
    m_game.note(isRule(m_machine, id) ? "rule unavailable" : "target unavailable", !isHeld && !hasRoom);
    return !isUnset(claimed) && (isHeld || hasRoom);
}

/// Of all the states that it would enter on the way to its target, from the outside in.
bool Interpreter::areAvailable(const Transition& transition, Claims& claims) {
    if (transition.isReaction())
        return true;
    QList<StateId> entered;
    for (StateId id = transition.target; id != stateAround(transition); id = state(id).parent)
        entered.prepend(id);
    return std::ranges::all_of(entered, [&](StateId id) {
        const bool isFree = isAvailable(id, claims);
        m_game.note("unavailable around the target", !isFree && id != transition.target);
        m_game.note("unavailable in a choice", !isFree && state(transition.source).kind == StateKind::Choice);
        return isFree;
    });
}

void Interpreter::takeClaim(StateId id) {
    if (state(id).claim.isEmpty())
        return;
    const QString claim = m_toClaim.take(id);
    m_game.note("claim shared by two states", m_claims.values().contains(claim));
    m_game.note("claim of a " + claim.section('(', 0, 0));
    if (!m_claims.values().contains(claim))
        m_game.claim(claim);
    m_claims[id] = claim;
}

void Interpreter::giveClaimBack(StateId id) {
    if (const QString claim = m_claims.take(id); !claim.isEmpty() && !m_claims.values().contains(claim))
        m_game.release(claim);
}

} // namespace sandtable::oracle
