#include "playback/hindsight.h"

#include "base/failure.h"

#include <QScopedValueRollback>

namespace sandtable::ui {

template <class Find, class Take>
void Hindsight::lookUp(requests::Kind kind, const Find& find, const Take& take) {
    if (m_worker.has(kind | requests::asked))
        return;
    // A view may be painting, and nothing else must finish and change the run under it.
    const QScopedValueRollback asking(m_isAsking, m_worker.isIdle());
    // It is found in a copy of the world. Without room for that there is no answer, but the run is sound.
    const auto work = [find] {
        decltype(find()) answer;
        attempt([&] { answer = find(); });
        return answer;
    };
    m_worker.request(kind, [=, this] {
        m_worker.start(work, [=, this](const auto& answer) {
            if (take(answer) && !m_isAsking)
                emit found();
        });
    });
    if (m_isAsking)
        m_worker.waitBriefly();
}

const std::optional<debug::Thought>& Hindsight::thought(const Sessions& sessions, int agent) {
    if (m_thinker == agent)
        return m_thought;
    m_thinker = engine::none;
    m_thought.reset();
    lookUp(
        requests::Explaining, [=] { return debug::lastThought(sessions->shown().run(), agent); },
        [=, this](const std::optional<debug::Thought>& thought) {
            m_thinker = agent;
            m_thought = thought;
            return true;
        });
    return m_thought;
}

const QList<debug::Search>& Hindsight::searches(const Sessions& sessions, int agent, bool isPlaying) {
    // Each look at the latest think plays some ticks again, so a run that is playing gets fewer.
    constexpr Tick ticksBetweenLooks = 10;
    const Tick now = sessions->shown().run().tick();
    const std::pair moment{now, isPlaying ? now - now % ticksBetweenLooks : now};
    if (m_searcher != agent)
        m_searches.clear();
    else if (m_searchedAt == moment)
        return m_searches;
    lookUp(
        requests::FindingSearches,
        [=, finder = m_finder] { return finder->find(sessions->shown().run(), agent, moment.second); },
        [=, this](const QList<debug::Search>& searches) {
            m_searcher = agent;
            m_searchedAt = moment;
            m_searches = searches;
            return !isPlaying;
        });
    return m_searches;
}

void Hindsight::moveOn() {
    m_thinker = engine::none;
}

void Hindsight::forget() {
    moveOn();
    m_searcher = engine::none;
    m_finder = std::make_shared<debug::SearchFinder>();
}

void Hindsight::giveUp(const Sessions& sessions, int agent) {
    if (std::exchange(m_thinker, agent) != agent)
        m_thought.reset();
    if (std::exchange(m_searcher, agent) != agent)
        m_searches.clear();
    const Tick now = sessions->shown().run().tick();
    m_searchedAt = {now, now};
}

} // namespace sandtable::ui
