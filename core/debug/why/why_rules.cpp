// Why a rule won, lost or did not compete.

#include "base/lists.h"
#include "base/tr.h"
#include "debug/why/why.h"

namespace sandtable::debug {

using engine::none;
using engine::StateCode;
using engine::Value;

Search& Explainer::searchOf(int rule) {
    if (indexWhere(m_searches, &Search::rule, rule) < 0)
        m_searches << Search{m_program->nameOf(rule), m_program->states[rule].memberType, rule};
    return m_searches[indexWhere(m_searches, &Search::rule, rule)];
}

Milliseconds Explainer::restingSince(int rule, Value member) const {
    const StateCode& code = m_program->states[rule];
    if (code.restingSlot == none)
        return timeAt(code.enteredSlot);
    const engine::ConstMemory members = m_memory.subspan(code.restingSlot + 1, limits::restingMembers);
    return timeAt(code.restingSlot + 1 + limits::restingMembers +
                  static_cast<int>(std::ranges::find(members, member) - members.begin()) % limits::restingMembers);
}

void Explainer::bid(const Bid& bid, int busyRule) {
    const StateCode& rule = m_program->states[bid.rule];
    const Rule& written = typed(bid.rule).rule;
    const std::optional<Refusal> refusal = std::exchange(m_refusal, {});
    if (bid.score) {
        m_offers.push_back({bid, factorsOf(*m_evaluator, rule.score, written.score, m_spelling)});
        if (bid.member != Value())
            searchOf(bid.rule).candidates.push_back({bid.member, bid.score});
        return;
    }
    if (bid.isMuted) {
        miss(itemOf(bid.rule), Tr::tr("%1 did not compete: it is muted").arg(m_program->nameOf(bid.rule)),
             {.gap = outOfReach});
        return;
    }
    Account cause = rule.each != none && bid.member == Value()
                        ? Account{Tr::tr("%1 is empty").arg(written.each.in), {}, 1}
                        : account(rule.when, written.when);
    if (refusal)
        cause = {refusal->cause};
    else if (busyRule != none && !rule.urgent)
        cause = {Tr::tr("busy with %1").arg(m_program->nameOf(busyRule)),
                 {},
                 cause.gap + 1e-9,
                 rule.each == none ? factorsOf(*m_evaluator, rule.score, written.score, m_spelling) : QStringList()};
    else if (cause.gap == 0)
        cause = waiting(Tr::tr("cooling down"), restingSince(bid.rule, bid.member), durationOf(rule.cooldown));
    cause.gap += 1;
    miss(itemOf(bid.rule),
         (refusal ? Tr::tr("%1 is not available: %2") : Tr::tr("%1 did not compete: %2"))
             .arg(nameOf(bid.rule, bid.member), cause.text),
         cause);
    if (bid.member != Value())
        searchOf(bid.rule).candidates.push_back({bid.member, {}, cause.text});
}

void Explainer::picked(int rule, Value member) {
    const std::vector<Offer> offers = std::exchange(m_offers, {});
    const auto& [winner, factors] = *std::ranges::find_if(
        offers, [&](const Offer& offer) { return offer.bid.rule == rule && offer.bid.member == member; });
    const StateCode& code = m_program->states[rule];
    const int priority = code.parent;
    const bool hasMargin = winner.isCurrent && m_program->states[priority].margin != none;
    const bool hasScores = std::ranges::any_of(offers, [](const Offer& offer) { return *offer.bid.score != 0; });
    const QString name = nameOf(rule, member);
    const QString best =
        hasMargin ? Tr::tr("%1, margin included").arg(scoreText(*winner.score)) : scoreText(*winner.score);
    const Account condition = account(code.when, typed(rule).rule.when);
    QString sentence = (winner.isCurrent ? Tr::tr("%1 stays") : Tr::tr("%1 won")).arg(name);
    sentence = hasScores ? Tr::tr("%1 with %2").arg(sentence, best) : sentence;
    if (condition.gap == 0 && !condition.text.isEmpty())
        sentence += ": " + condition.text;
    m_reasons << Reason{itemOf(rule), true, sentence, {}, 0, factors};
    explainLosses(offers, winner, hasScores ? best : QString());
    shortenSpots(priority);
    if (member != Value())
        for (Candidate& candidate : searchOf(rule).candidates)
            candidate.hasWon = candidate.member == member;
    if (!winner.isCurrent && !m_endedWalk.contains(priority))
        m_endedWalk[priority] = name;
}

/// `best` is empty where no rule has a score.
void Explainer::explainLosses(const std::vector<Offer>& offers, const Bid& winner, const QString& best) {
    const QString name = nameOf(winner.rule, winner.member);
    for (const auto& [bid, factors] : offers) {
        if (bid.rule == winner.rule && bid.member == winner.member)
            continue;
        const QString loser = nameOf(bid.rule, bid.member);
        const QString score = scoreText(*bid.score);
        const QString loss = best.isEmpty() ? Tr::tr("%1 lost to %2, which comes first").arg(loser, name)
                             : *bid.score == *winner.score
                                 ? Tr::tr("%1 scored %2, lost to %3, which comes first").arg(loser, score, name)
                                 : Tr::tr("%1 scored %2, lost to %3 at %4").arg(loser, score, name, best);
        miss(itemOf(bid.rule), loss, {.gap = gapBetween(*bid.score, *winner.score) + 1e-9, .details = factors});
    }
}

/// A rule may compete for a hundred spots. The map shows them all, so only the closest need a sentence.
void Explainer::shortenSpots(int priority) {
    constexpr int mostSpots = 4;
    m_program->forEachChild(priority, [&](int rule) {
        if (m_program->states[rule].memberType != expr::Base::Position)
            return;
        const auto isOther = [&](const Reason& reason) { return reason.happened || reason.item != itemOf(rule); };
        const int surplus =
            countOf(m_reasons) - static_cast<int>(std::ranges::count_if(m_reasons, isOther)) - mostSpots;
        if (surplus < 2)
            return;
        const auto misses = std::ranges::stable_partition(m_reasons, isOther);
        std::ranges::stable_sort(misses, {}, &Reason::gap);
        m_reasons.resize(m_reasons.size() - surplus);
        miss(itemOf(rule), Tr::tr("%1 did not win for %2 more spots").arg(m_program->nameOf(rule)).arg(surplus),
             {.gap = outOfReach});
    });
}

} // namespace sandtable::debug
