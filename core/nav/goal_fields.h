#pragma once

#include "nav/landmarks.h"

namespace sandtable::nav {

/// Keeps the searches for a few goals, so that all who head for one share its search. Once long searches have taken
/// a quarter as long as landmarks would, it works those out. Neither changes an answer.
class GoalFields {
public:
    GoalFields(const Grid& grid, Metric metric) : m_grid(grid), m_metric(metric) {}

    /// Gives what `ask(CostField&)` does. The goal is a free cell.
    template <class Ask>
    auto with(QPoint goal, const Ask& ask) {
        Kept& kept = keptFor(m_grid.indexOf(goal));
        const std::int64_t before = kept.field->searched();
        // A search that is cancelled is of no use to the next.
        kept.goal = -1;
        auto answer = ask(*kept.field);
        kept.goal = m_grid.indexOf(goal);
        kept.worth = kept.field->searched();
        m_searched += kept.worth - before;
        m_searchedFar += kept.worth > m_grid.freeCount() / 64 ? kept.worth - before : 0;
        return answer;
    }

    /// How many cells all searches have looked at, without those for the landmarks.
    std::int64_t searched() const { return m_searched; }

private:
    struct Kept {
        std::unique_ptr<CostField> field;
        int goal = -1;
        bool isShared = false;
        std::int64_t worth = 0; ///< Its cells, less those of the searches that have made room since it was used.
    };

    Kept& keptFor(int goal);
    Kept& makeRoom(int goal);

    const Grid& m_grid;
    Metric m_metric;
    std::vector<Kept> m_kept;
    std::array<int, 16> m_dropped{}; ///< The latest goals that had to make room.
    std::optional<Landmarks> m_landmarks;
    std::int64_t m_searched = 0;
    std::int64_t m_searchedFar = 0; ///< By searches so long that landmarks would have helped.
};

} // namespace sandtable::nav
