#include "nav/goal_fields.h"

namespace sandtable::nav {
namespace {

/// For the fields, of which there are two even so, and again for the landmarks.
constexpr std::size_t mostKeptBytes = std::size_t{64} << 20;

} // namespace

GoalFields::Kept& GoalFields::makeRoom(int goal) {
    constexpr std::size_t mostFields = 8;
    const auto least = std::ranges::min_element(m_kept, {}, &Kept::worth);
    // Searches that nobody shares take turns with one field, whose memory is then at hand.
    const bool isWanted = m_kept.empty() || least->isShared || std::ranges::count(m_dropped, goal) > 0;
    if (isWanted &&
        m_kept.size() < std::clamp<std::size_t>(mostKeptBytes / (m_grid.size() * sizeof(Cost)), 2, mostFields))
        return m_kept.emplace_back(Kept{std::make_unique<CostField>(m_grid, m_metric)});
    const std::int64_t lost = least->worth;
    for (Kept& kept : m_kept)
        kept.worth -= lost;
    std::shift_right(m_dropped.begin(), m_dropped.end(), 1);
    m_dropped.front() = std::exchange(least->goal, -1);
    least->isShared = false;
    return *least;
}

GoalFields::Kept& GoalFields::keptFor(int goal) {
    if (const auto found = std::ranges::find(m_kept, goal, &Kept::goal); found != m_kept.end()) {
        found->isShared = true;
        return *found;
    }
    Kept& kept = makeRoom(goal);
    if (!m_landmarks && m_searchedFar > std::int64_t{m_grid.freeCount()} * Landmarks::count / 4 &&
        m_grid.size() * Landmarks::bytesPerCell <= mostKeptBytes)
        m_landmarks.emplace(m_grid, *kept.field);
    kept.field->begin(std::array{goal}, m_landmarks ? &*m_landmarks : nullptr);
    return kept;
}

} // namespace sandtable::nav
