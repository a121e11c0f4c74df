#include "debug/why.h"

#include "base/lists.h"
#include "base/text.h"
#include "base/tr.h"

namespace sandtable::debug {
namespace {

using engine::none;
using engine::StateCode;
using engine::TransitionCode;
using engine::Value;

/// Further from happening than any condition can be.
constexpr double outOfReach = 1e6;

QString scoreText(double score) {
    return std::isfinite(score) ? numberText(std::round(score * 100) / 100) : QString::number(score);
}

} // namespace

QStringList Explainer::sentences() const {
    QStringList sentences;
    for (const Reason& reason : m_reasons)
        sentences << reason.sentence;
    return sentences;
}

void Explainer::began(engine::ConstMemory memory, engine::Evaluator& evaluator, Milliseconds now) {
    m_program = &evaluator.program();
    m_evaluator = &evaluator;
    m_memory = memory;
    m_now = now;
    ++m_thinks;
    m_reasons.clear();
    m_unexamined.clear();
    m_endedWalk.clear();
    for (int transition = 0; transition < countOf(m_program->transitions); ++transition)
        if (engine::isActive(*m_program, memory, m_program->transitions[transition].source))
            m_unexamined.push_back(transition);
}

QString Explainer::nameOf(const TransitionCode& transition) const {
    const Transition& typed = m_program->machine.transitions[transition.id];
    if (transition.target != none)
        return m_program->nameOf(transition.target);
    return typed.actions.isEmpty() ? Tr::tr("A reaction") : typed.actions.join("; ");
}

QString Explainer::nameOf(int rule, Value member) const {
    return m_program->nameOf(rule) +
           (member == Value() ? QString() : " (" + m_spelling(member, expr::Base::Unit) + ')');
}

void Explainer::miss(Item item, const QString& sentence, double gap, const QStringList& failing) {
    m_reasons << Reason{item, false, sentence, failing, gap};
}

Account Explainer::account(int node, const QString& source) {
    return accountFor(*m_program, *m_evaluator, node, source, m_spelling);
}

Milliseconds Explainer::durationOf(int node) {
    return toMilliseconds(m_evaluator->recall(m_program->code[node]).value_or(Value()).number());
}

Account Explainer::waiting(const QString& what, Milliseconds since, Milliseconds needed) const {
    const Milliseconds passed = m_now - since;
    const QString seconds =
        passed % 100 == 0 ? QString::number(toSeconds(passed), 'f', 1) : numberText(toSeconds(passed));
    return {Tr::tr("%1 for %2 of %3 s").arg(what, seconds, numberText(toSeconds(needed))),
            {},
            1 - static_cast<double>(passed) / static_cast<double>(std::max<Milliseconds>(needed, 1))};
}

/// The first of its demands that is not met. A false condition is further off than any timer.
Account Explainer::obstacle(const TransitionCode& transition, const Account& condition) {
    const Transition& typed = m_program->machine.transitions[transition.id];
    if (condition.gap > 0)
        return {condition.text, condition.failing, 1 + condition.gap};
    if (transition.heldSlot != none && m_now - timeAt(transition.heldSlot) < durationOf(transition.heldFor))
        return waiting(typed.when, timeAt(transition.heldSlot), durationOf(transition.heldFor));
    const int entered = m_program->states[transition.source].enteredSlot;
    const Milliseconds left =
        transition.after.node == none ? 0 : timeAt(entered) + timeAt(transition.after.slot) - m_now;
    if (const double seconds = toSeconds(left); seconds > 0)
        return {Tr::tr("due in %1 s (after %2)").arg(numberText(seconds), typed.after), {}, gapBetween(seconds, 0)};
    return waiting(Tr::tr("cooling down"), timeAt(transition.firedSlot), durationOf(transition.cooldown));
}

void Explainer::examined(int index, bool lacksEvent, bool isEnabled) {
    std::erase(m_unexamined, index);
    const TransitionCode& transition = m_program->transitions[index];
    const Transition& typed = m_program->machine.transitions[transition.id];
    const Item item{Part::Transition, transition.id};
    const Account condition = account(transition.when, typed.when);
    if (!isEnabled) {
        const Account cause =
            lacksEvent ? Account{Tr::tr("the event “%1” has not come").arg(typed.on), {typed.on}, 2 + condition.gap}
                       : obstacle(transition, condition);
        miss(item, Tr::tr("%1 did not fire: %2").arg(nameOf(transition), cause.text), cause.gap, cause.failing);
        return;
    }
    QStringList causes{typed.on.isEmpty() ? QString() : Tr::tr("the event “%1” came").arg(typed.on), condition.text,
                       typed.heldFor.isEmpty()
                           ? QString()
                           : Tr::tr("for %1 s").arg(numberText(toSeconds(durationOf(transition.heldFor)))),
                       typed.after.isEmpty() ? QString() : Tr::tr("its time is up (after %1)").arg(typed.after)};
    causes.removeAll(QString());
    const QString cause = causes.isEmpty() ? Tr::tr("nothing holds it back") : causes.join(", ");
    const bool holds = transition.holdsWhile != none && engine::isActive(*m_program, m_memory, transition.holdsWhile);
    const QString outcome = holds ? Tr::tr("%1 holds, being active already: %2") : Tr::tr("%1 fired: %2");
    m_reasons << Reason{item, true, outcome.arg(nameOf(transition), cause)};
    if (transition.target != none)
        m_endedWalk[transition.source] = nameOf(transition);
}

void Explainer::dropped(int transition) {
    const TransitionCode& code = m_program->transitions[transition];
    const Item item{Part::Transition, code.id};
    const QString sentence =
        Tr::tr("%1 did not fire: an earlier transition had left %2").arg(nameOf(code), m_program->nameOf(code.source));
    m_reasons[indexWhere(m_reasons, &Reason::item, item)] = {item, false, sentence, {}, 1e-9};
}

void Explainer::bid(const Bid& bid, int busyRule) {
    if (bid.score) {
        m_bids.push_back(bid);
        return;
    }
    const StateCode& rule = m_program->states[bid.rule];
    const Rule& typed = m_program->machine.states[rule.id].rule;
    const Item item{Part::State, rule.id};
    if (bid.isMuted) {
        miss(item, Tr::tr("%1 did not compete: it is muted").arg(m_program->nameOf(bid.rule)), outOfReach);
        return;
    }
    Account cause = rule.each != none && bid.member == Value()
                        ? Account{Tr::tr("%1 is empty").arg(typed.each.in), {}, 1}
                        : account(rule.when, typed.when);
    if (busyRule != none && !rule.urgent)
        cause = {Tr::tr("busy with %1").arg(m_program->nameOf(busyRule)), {}, cause.gap + 1e-9};
    else if (cause.gap == 0)
        cause = waiting(Tr::tr("cooling down"), timeAt(rule.enteredSlot), durationOf(rule.cooldown));
    miss(item, Tr::tr("%1 did not compete: %2").arg(nameOf(bid.rule, bid.member), cause.text), 1 + cause.gap,
         cause.failing);
}

void Explainer::picked(int rule, Value member) {
    const std::vector<Bid> bids = std::exchange(m_bids, {});
    const Bid winner =
        *std::ranges::find_if(bids, [&](const Bid& bid) { return bid.rule == rule && bid.member == member; });
    const StateCode& code = m_program->states[rule];
    const int priority = code.parent;
    const bool hasMargin = winner.isCurrent && m_program->states[priority].margin != none;
    const bool hasScores = std::ranges::any_of(bids, [](const Bid& bid) { return *bid.score != 0; });
    const QString name = nameOf(rule, member);
    const QString best =
        hasMargin ? Tr::tr("%1, margin included").arg(scoreText(*winner.score)) : scoreText(*winner.score);
    const Account condition = account(code.when, m_program->machine.states[code.id].rule.when);
    QString sentence = (winner.isCurrent ? Tr::tr("%1 stays") : Tr::tr("%1 won")).arg(name);
    sentence = hasScores ? Tr::tr("%1 with %2").arg(sentence, best) : sentence;
    if (condition.gap == 0 && !condition.text.isEmpty())
        sentence += ": " + condition.text;
    m_reasons << Reason{{Part::State, code.id}, true, sentence};
    for (const Bid& bid : bids) {
        if (bid.rule == rule && bid.member == member)
            continue;
        const QString loser = nameOf(bid.rule, bid.member);
        const QString score = scoreText(*bid.score);
        const QString loss = !hasScores ? Tr::tr("%1 lost to %2, which comes first").arg(loser, name)
                             : *bid.score == *winner.score
                                 ? Tr::tr("%1 scored %2, lost to %3, which comes first").arg(loser, score, name)
                                 : Tr::tr("%1 scored %2, lost to %3 at %4").arg(loser, score, name, best);
        miss({Part::State, m_program->states[bid.rule].id}, loss, gapBetween(*bid.score, *winner.score) + 1e-9);
    }
    if (!winner.isCurrent && !m_endedWalk.contains(priority))
        m_endedWalk[priority] = name;
}

QString Explainer::cutOffBy(int state) const {
    while (state != 0 && !m_endedWalk.contains(state))
        state = m_program->states[state].parent;
    return m_endedWalk.value(state);
}

void Explainer::ended() {
    for (const int index : m_unexamined) {
        const TransitionCode& transition = m_program->transitions[index];
        if (const QString first = cutOffBy(transition.source); !first.isEmpty())
            miss({Part::Transition, transition.id},
                 Tr::tr("%1 did not fire: %2 came first").arg(nameOf(transition), first), outOfReach);
    }
    std::ranges::stable_partition(m_reasons, &Reason::happened);
}

} // namespace sandtable::debug
