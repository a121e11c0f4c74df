// Why a state has an outcome or has none, why a claim is not available, and what a query found.

#include "base/lists.h"
#include "base/text.h"
#include "base/tr.h"
#include "debug/why/why.h"

namespace sandtable::debug {

using engine::Cause;
using engine::none;
using engine::Outcome;
using engine::OutcomeCode;
using engine::Value;

namespace {

/// "Ann, Bo and Cy"
QString listed(QStringList names) {
    const QString last = names.takeLast();
    return names.isEmpty() ? last : Tr::tr("%1 and %2").arg(names.join(", "), last);
}

} // namespace

/// The innermost first, as they were worked out.
void Explainer::sensed() {
    std::vector<int> active;
    engine::forEachActive(*m_program, m_memory, [&](int state) { active.insert(active.begin(), state); });
    for (const int state : active) {
        if (const Outcome outcome = engine::outcomeOf(*m_program, m_memory, state); outcome != Outcome::None)
            m_reasons << ending(state, outcome == Outcome::Succeeded);
        else if (m_program->states[state].outcome.hasKeys())
            m_reasons << progress(state);
    }
}

Reason Explainer::ending(int state, bool hasSucceeded) {
    const OutcomeCode& code = m_program->states[state].outcome;
    const bool isOwn = code.standsSlot == none ? code.hasKeys() : m_memory[code.standsSlot].truth();
    const Account cause = isOwn && !m_causes.contains(state)
                              ? Account{Tr::tr("that was decided in an earlier think")}
                              : causeOf(state, hasSucceeded, m_causes.value(state, Cause::Children));
    const QString sentence = hasSucceeded ? Tr::tr("%1 succeeded: %2") : Tr::tr("%1 failed: %2");
    return {itemOf(state), true,         sentence.arg(m_program->nameOf(state), cause.text), {}, 0,
            cause.details, !hasSucceeded};
}

Account Explainer::causeOf(int state, bool hasSucceeded, Cause cause) {
    const OutcomeCode& code = m_program->states[state].outcome;
    const auto secondsIn = [&](int slot) { return numberText(toSeconds(timeAt(slot))); };
    switch (cause) {
    case Cause::Children: return {decidingChildren(state, hasSucceeded)};
    case Cause::FailsIf: return account(code.failsIf, typed(state).failsIf);
    case Cause::Until: return account(code.until, typed(state).until);
    case Cause::Lasts: return {Tr::tr("it has lasted its %1 s").arg(secondsIn(code.lasts.slot))};
    case Cause::Timeout: return {Tr::tr("it has timed out after %1 s").arg(secondsIn(code.timeout.slot))};
    case Cause::NothingToDo: return {Tr::tr("it has nothing to wait for")};
    case Cause::Task: break;
    }
    if (hasSucceeded)
        return {Tr::tr("%1 is done").arg(typed(state).task)};
    const QString why = m_evaluator->senses().whyFailed(code.task);
    return {why.isEmpty() ? Tr::tr("%1 has failed").arg(typed(state).task) : why};
}

QString Explainer::decidingChildren(int state, bool hasSucceeded) const {
    const int slot = m_program->states[state].childSlot;
    if (m_program->states[state].kind == StateKind::Plain)
        return Tr::tr("it has reached %1").arg(m_program->nameOf(m_memory[slot].index()));
    if (hasSucceeded)
        return slot == none ? Tr::tr("all its regions have") : Tr::tr("its last step has");
    QStringList failed;
    m_program->forEachChild(state, [&](int child) {
        if (engine::isActive(*m_program, m_memory, child) &&
            engine::outcomeOf(*m_program, m_memory, child) == Outcome::Failed)
            failed << m_program->nameOf(child);
    });
    return Tr::tr("%1 failed").arg(listed(failed));
}

Reason Explainer::progress(int state) {
    const OutcomeCode& code = m_program->states[state].outcome;
    const auto timer = [&](const QString& what, int slot) {
        return waiting(what, timeAt(m_program->states[state].enteredSlot), timeAt(slot));
    };
    QList<Account> waits;
    if (code.task != none)
        waits << Account{Tr::tr("%1 is running").arg(typed(state).task), {}, 1};
    if (code.until != none)
        waits << account(code.until, typed(state).until);
    if (code.lasts.node != none)
        waits << timer(Tr::tr("active"), code.lasts.slot);
    if (code.timeout.node != none) {
        waits << timer({}, code.timeout.slot);
        waits.last().text = Tr::tr("it times out in %1 s")
                                .arg(numberText(toSeconds(timeAt(m_program->states[state].enteredSlot) +
                                                          timeAt(code.timeout.slot) - m_now)));
    }
    if (waits.isEmpty())
        waits << account(code.failsIf, typed(state).failsIf);
    QStringList texts;
    Reason reason{itemOf(state), false, {}, {}, std::ranges::min(waits, {}, &Account::gap).gap};
    for (const Account& wait : std::as_const(waits)) {
        texts << wait.text;
        reason.details += wait.details;
    }
    reason.sentence = Tr::tr("%1 has not ended: %2").arg(m_program->nameOf(state), texts.join("; "));
    return reason;
}

void Explainer::considered(int state, bool isAvailable, Value claimed, double limit) {
    if (isAvailable)
        return;
    const expr::Type type = m_program->code[m_program->states[state].claim.value].type;
    if (type != expr::Base::Text && claimed == Value()) {
        m_refusal = {state, Tr::tr("%1 is %2").arg(typed(state).claim, m_spelling(claimed, type))};
        return;
    }
    engine::Senses& senses = m_evaluator->senses();
    const QString held = Tr::tr("%1 of %2 held").arg(numberText(senses.holders(state, claimed)), numberText(limit));
    const QStringList names = senses.namesOfHolders(state, claimed);
    m_refusal = {state, names.isEmpty() ? held : Tr::tr("%1 by %2").arg(held, listed(names))};
}

void Explainer::choseStep(int step) {
    const int sequence = m_program->states[step].parent;
    const QString& next = m_program->nameOf(m_program->states[step].end);
    m_reasons << Reason{
        itemOf(m_program->states[step].end), true,
        Tr::tr("%1 goes on from %2 to %3").arg(m_program->nameOf(sequence), m_program->nameOf(step), next)};
    m_endedWalk[sequence] = next;
}

Candidate Explainer::candidate(const engine::FunctionCode& query, Value member) {
    if (const Account condition = account(query.when, query.definition.when); condition.gap > 0)
        return {member, {}, condition.text};
    const double score =
        query.score == none ? 0 : m_evaluator->recall(m_program->code[query.score]).value_or(Value()).number();
    return std::isfinite(score) ? Candidate{member, score}
                                : Candidate{member, {}, Tr::tr("%1 is not finite").arg(query.definition.score)};
}

void Explainer::queried(int function, std::span<const Value> arguments) {
    const engine::FunctionCode& query = m_program->functions[function];
    std::vector<Value> locals(arguments.begin(), arguments.end());
    locals.emplace_back();
    const InsideCall call(*m_evaluator, function, locals);
    const Value list = m_evaluator->recall(m_program->code[query.each]).value_or(Value());
    engine::Senses& senses = m_evaluator->senses();
    const auto memberAt = [&](int index) {
        return query.type == expr::Base::Unit ? senses.member(list, index) : senses.spot(list, index);
    };
    Search search{query.definition.name, query.type};
    for (int index = 0; (locals.back() = memberAt(index)) != Value(); ++index) {
        const InsideCall forMember(*m_evaluator, function, locals);
        search.candidates.push_back(candidate(query, locals.back()));
    }
    if (const auto best = std::ranges::max_element(search.candidates, {}, &Candidate::score);
        best != search.candidates.end())
        best->hasWon = best->score.has_value();
    Reason reason = reasonOf(search, query.definition.each.in);
    reason.item = query.declared < m_program->machine.functions.size() ? Item{Part::Function, query.declared} : Item();
    if (indexWhere(m_reasons, &Reason::sentence, reason.sentence) >= 0)
        return;
    m_reasons << reason;
    m_searches << search;
}

/// With the runners-up, or else why the first few were rejected.
Reason Explainer::reasonOf(Search search, const QString& list) const {
    constexpr int mostShown = 3;
    std::vector<Candidate>& all = search.candidates;
    if (all.empty())
        return {.sentence = Tr::tr("%1 found nothing: %2 is empty").arg(search.name, list), .gap = 1};
    std::ranges::stable_sort(all, std::greater(), &Candidate::score);
    const auto rejected = std::ranges::count(all, std::optional<double>(), &Candidate::score);
    const auto nameOfMember = [&](const Candidate& one) {
        return '(' + m_spelling(one.member, search.memberType) + ')';
    };
    Reason reason{.happened = all.front().hasWon, .gap = all.front().hasWon ? 0.0 : 1.0};
    reason.sentence = reason.happened ? Tr::tr("%1 found %2 with %3, the best of %4; %5 rejected")
                                            .arg(search.name, nameOfMember(all.front()), scoreText(*all.front().score))
                                            .arg(countOf(all) - rejected)
                                            .arg(rejected)
                                      : Tr::tr("%1 found nothing: all %2 rejected").arg(search.name).arg(rejected);
    for (int index = reason.happened ? 1 : 0; index < countOf(all) && reason.details.size() < mostShown; ++index)
        reason.details << (all[index].score
                               ? Tr::tr("%1 scored %2").arg(nameOfMember(all[index]), scoreText(*all[index].score))
                               : Tr::tr("%1 was rejected: %2").arg(nameOfMember(all[index]), all[index].rejection));
    return reason;
}

} // namespace sandtable::debug
