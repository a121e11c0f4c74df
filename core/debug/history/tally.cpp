#include "debug/history/tally.h"

#include "base/lists.h"

#include <ranges>

namespace sandtable::debug {

void Tally::noteFiring(Arrow arrow, Tick tick, int agent) {
    const int number = m_numbers.try_emplace(arrow, countOf(m_numbers)).first->second;
    m_firings.resize(m_numbers.size());
    m_firings[number].push_back({static_cast<std::int32_t>(tick), agent});
}

const Tally::Totals& Tally::totalsUpTo(Tick tick) const {
    return *std::prev(std::ranges::upper_bound(m_totals, tick, {}, &Totals::tick));
}

auto Tally::arrowsOf(int machine) const {
    return std::ranges::subrange(m_numbers.lower_bound({machine, 0}), m_numbers.lower_bound({machine + 1, 0}));
}

std::vector<Tick> Tally::timeSpent(const std::vector<Lane>& lanes, int configurations, Tick until) const {
    const Totals& earlier = totalsUpTo(until);
    std::vector<Tick> spent = earlier.spent;
    spent.resize(configurations);
    for (const Lane& lane : lanes)
        for (int phase = std::max(0, lane.phaseAt(earlier.tick)), last = lane.phaseAt(until); phase <= last; ++phase)
            if (lane.phases[phase].configuration != engine::none)
                spent[lane.phases[phase].configuration] += (phase < last ? lane.phases[phase + 1].from : until + 1) -
                                                           std::max<Tick>(lane.phases[phase].from, earlier.tick + 1);
    return spent;
}

std::int64_t Tally::countFirings(int arrow, Tick until) const {
    const Totals& earlier = totalsUpTo(until);
    const auto upTo = [&](Tick tick) { return std::ranges::upper_bound(m_firings[arrow], tick, {}, &Firing::tick); };
    return (arrow < countOf(earlier.firings) ? earlier.firings[arrow] : 0) + (upTo(until) - upTo(earlier.tick));
}

QHash<TransitionId, int> Tally::firings(int machine, Tick until) const {
    QHash<TransitionId, int> counts;
    for (const auto& [arrow, number] : arrowsOf(machine))
        counts[arrow.second] =
            static_cast<int>(std::min<std::int64_t>(countFirings(number, until), std::numeric_limits<int>::max()));
    return counts;
}

QHash<TransitionId, Tick> Tally::lastFirings(int machine, int agent, Tick since, Tick until) const {
    QHash<TransitionId, Tick> last;
    for (const auto& [arrow, number] : arrowsOf(machine))
        for (auto firing = std::ranges::upper_bound(m_firings[number], since, {}, &Firing::tick);
             firing != m_firings[number].end() && firing->tick <= until; ++firing)
            if (firing->agent == agent)
                last[arrow.second] = firing->tick;
    return last;
}

std::size_t Tally::bytes() const {
    std::size_t bytes = (m_totals.size() - 1) * bytesOfSample(countOf(m_totals.back().spent));
    for (const std::vector<Firing>& firings : m_firings)
        bytes += firings.size() * sizeof(Firing);
    return bytes;
}

std::size_t Tally::bytesOfSample(int configurations) const {
    return sizeof(Totals) + (configurations + m_firings.size()) * sizeof(Tick);
}

void Tally::thin(const std::vector<Lane>& lanes, int configurations, Sampling sampling) {
    while (m_totals.back().tick < sampling.until) {
        const Tick tick = std::min(sampling.until, (m_totals.back().tick / sampling.step + 1) * sampling.step);
        Totals totals{tick, timeSpent(lanes, configurations, tick)};
        for (int arrow = 0; arrow < countOf(m_firings); ++arrow)
            totals.firings.push_back(countFirings(arrow, tick));
        m_totals.push_back(std::move(totals));
    }
    std::erase_if(m_totals, [&](const Totals& totals) {
        return totals.tick >= 0 && totals.tick < sampling.until && totals.tick % sampling.step != 0;
    });
    for (std::vector<Firing>& firings : m_firings)
        firings.erase(firings.begin(), std::ranges::upper_bound(firings, sampling.until, {}, &Firing::tick));
}

void Tally::forgetAfter(Tick tick) {
    std::erase_if(m_totals, [&](const Totals& totals) { return totals.tick > tick; });
    for (std::vector<Firing>& firings : m_firings)
        std::erase_if(firings, [&](Firing firing) { return firing.tick > tick; });
}

void Tally::catchUp(const Tally& later) {
    if (m_numbers.size() != later.m_numbers.size())
        m_numbers = later.m_numbers;
    m_firings.resize(m_numbers.size());
    for (std::size_t arrow = 0; arrow < m_firings.size(); ++arrow)
        appendMissing(m_firings[arrow], later.m_firings[arrow]);
}

} // namespace sandtable::debug
