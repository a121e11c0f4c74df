#pragma once

#include "debug/why/searches.h"
#include "playback/requests.h"
#include "playback/session.h"

namespace sandtable::ui {

/// What is found out by playing some ticks of a simulation again, which the worker does when it is first asked for.
class Hindsight : public QObject {
    Q_OBJECT

public:
    using Sessions = std::shared_ptr<const TwinSessions>;

    explicit Hindsight(Worker& worker) : m_worker(worker) {}

    /// The agent's latest think. Nothing until it is known.
    const std::optional<debug::Thought>& thought(const Sessions& sessions, int agent);
    /// See debug::SearchFinder. Until they are known, those of an earlier tick.
    const QList<debug::Search>& searches(const Sessions& sessions, int agent, bool isPlaying);

    /// Once the run has made a tick.
    void moveOn();
    /// Once it has changed in any other way.
    void forget();
    /// Finds nothing more out about this agent at this moment.
    void giveUp(const Sessions& sessions, int agent);

signals:
    /// Something is known that was not when it was asked for.
    void found();

private:
    template <class Find, class Take>
    void lookUp(requests::Kind kind, const Find& find, const Take& take);

    Worker& m_worker;
    bool m_isAsking = false;
    std::optional<debug::Thought> m_thought;
    int m_thinker = engine::none; ///< Whose that is, if it is known.
    QList<debug::Search> m_searches;
    int m_searcher = engine::none;
    std::optional<std::pair<Tick, Tick>> m_searchedAt; ///< The present tick, and that of the think.
    std::shared_ptr<debug::SearchFinder> m_finder = std::make_shared<debug::SearchFinder>(); ///< The worker's.
};

} // namespace sandtable::ui
