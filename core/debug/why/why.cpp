#include "debug/why/why.h"

#include "base/lists.h"
#include "base/text.h"
#include "base/tr.h"

namespace sandtable::debug {

using engine::none;
using engine::TransitionCode;
using engine::Value;

namespace {

/// For a transition with a name, `plain` is the cause, and what its code does is a detail. A note comes first.
Account inOwnWords(const Transition& written, const QString& plain, Account cause) {
    if (!written.name.isEmpty() && !plain.isEmpty())
        cause.details.prepend(std::exchange(cause.text, plain));
    if (!written.note.isEmpty())
        cause.details.prepend(written.note.simplified());
    return cause;
}

} // namespace

QString scoreText(double score) {
    return std::isfinite(score) ? numberText(std::round(score * 100) / 100) : QString::number(score);
}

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
    m_searches.clear();
    m_causes.clear();
    m_refusal.reset();
    m_unexamined.clear();
    m_endedWalk.clear();
    for (int transition = 0; transition < countOf(m_program->transitions); ++transition)
        if (engine::isActive(*m_program, memory, m_program->transitions[transition].source))
            m_unexamined.push_back(transition);
}

QString Explainer::nameOf(const TransitionCode& transition) const {
    const Transition& written = m_program->machine.transitions[transition.id];
    if (transition.target != none)
        return m_program->nameOf(transition.target);
    return written.actions.isEmpty() || !written.name.isEmpty() ? Tr::tr("A reaction") : written.actions.join("; ");
}

QString Explainer::nameOf(int rule, Value member) const {
    return m_program->nameOf(rule) +
           (member == Value() ? QString() : " (" + m_spelling(member, m_program->states[rule].memberType) + ')');
}

void Explainer::miss(Item item, const QString& sentence, const Account& cause) {
    m_reasons << Reason{item, false, sentence, cause.failing, cause.gap, cause.details};
}

Account Explainer::account(int node, const QString& source) {
    return accountFor(*m_evaluator, node, source, m_spelling);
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
    const Transition& written = m_program->machine.transitions[transition.id];
    if (condition.gap > 0)
        return {condition.text, condition.failing, 1 + condition.gap, condition.details};
    if (transition.heldSlot != none && m_now - timeAt(transition.heldSlot) < durationOf(transition.heldFor))
        return waiting(written.name.isEmpty() ? written.when : "“" + written.name + "”", timeAt(transition.heldSlot),
                       durationOf(transition.heldFor));
    const int entered = m_program->states[transition.source].enteredSlot;
    const Milliseconds left =
        transition.after.node == none ? 0 : timeAt(entered) + timeAt(transition.after.slot) - m_now;
    if (const double seconds = toSeconds(left); seconds > 0)
        return {Tr::tr("due in %1 s (after %2)").arg(numberText(seconds), written.after), {}, gapBetween(seconds, 0)};
    if (transition.cooldown == none || m_now - timeAt(transition.firedSlot) >= durationOf(transition.cooldown)) {
        const Milliseconds period =
            transition.every.node == none ? 1 : std::max<Milliseconds>(timeAt(transition.every.slot), 1);
        const double seconds = toSeconds(period - (entered == none ? 0 : m_now - timeAt(entered)) % period);
        return {Tr::tr("due in %1 s (every %2)").arg(numberText(seconds), written.every), {}, gapBetween(seconds, 0)};
    }
    return waiting(Tr::tr("cooling down"), timeAt(transition.firedSlot), durationOf(transition.cooldown));
}

void Explainer::examined(int index, bool lacksEvent, bool isEnabled) {
    std::erase(m_unexamined, index);
    const TransitionCode& transition = m_program->transitions[index];
    const Transition& written = m_program->machine.transitions[transition.id];
    const Item item{Part::Transition, transition.id};
    const Account condition = account(transition.when, written.when);
    if (const std::optional<Refusal> refusal = std::exchange(m_refusal, {})) {
        miss(item, Tr::tr("%1 is not available: %2").arg(m_program->nameOf(refusal->state), refusal->cause),
             {.gap = 1e-9});
        return;
    }
    if (!isEnabled) {
        const Account cause =
            lacksEvent ? Account{Tr::tr("the event “%1” has not come").arg(written.on), {written.on}, 2 + condition.gap}
                       : obstacle(transition, condition);
        // What a timer says is no code.
        const bool isUnmet = lacksEvent || condition.gap > 0;
        const Account told =
            inOwnWords(written, isUnmet ? Tr::tr("it waits for “%1”").arg(written.name) : QString(), cause);
        miss(item, Tr::tr("%1 did not fire: %2").arg(nameOf(transition), told.text), told);
        return;
    }
    QStringList causes{written.on.isEmpty() ? QString() : Tr::tr("the event “%1” came").arg(written.on), condition.text,
                       written.heldFor.isEmpty()
                           ? QString()
                           : Tr::tr("for %1 s").arg(numberText(toSeconds(durationOf(transition.heldFor)))),
                       written.after.isEmpty() ? QString() : Tr::tr("its time is up (after %1)").arg(written.after),
                       written.every.isEmpty() ? QString() : Tr::tr("it is due (every %1)").arg(written.every)};
    causes.removeAll(QString());
    const Account cause = inOwnWords(
        written, written.name,
        {.text = causes.isEmpty() ? Tr::tr("nothing holds it back") : causes.join(", "), .details = condition.details});
    const bool holds = transition.holdsWhile != none && engine::isActive(*m_program, m_memory, transition.holdsWhile);
    const QString outcome = holds ? Tr::tr("%1 holds, being active already: %2") : Tr::tr("%1 fired: %2");
    m_reasons << Reason{item, true, outcome.arg(nameOf(transition), cause.text), {}, 0, cause.details};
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
                 Tr::tr("%1 did not fire: %2 came first").arg(nameOf(transition), first), {.gap = outOfReach});
    }
    std::ranges::stable_partition(m_reasons, &Reason::happened);
}

} // namespace sandtable::debug
