#include "nav/jump_points.h"

#include "base/cancelling.h"

namespace sandtable::nav {
namespace {

constexpr bool hasStep(unsigned open, int direction) {
    return (open >> direction & 1) != 0;
}

/// The directions that a straight walk may have to take from a cell with these open steps, since a wall beside the
/// walk has just ended.
constexpr unsigned forcedTurns(unsigned open, int direction) {
    const auto straight = [=](int quarters) { return (direction + quarters) % 4; };
    unsigned turns = 0;
    if (hasStep(open, straight(1)) && !hasStep(open, 4 + straight(1)))
        turns |= 1U << straight(1) | 16U << direction;
    if (hasStep(open, straight(3)) && !hasStep(open, 4 + straight(2)))
        turns |= 1U << straight(3) | 16U << straight(3);
    return turns;
}

} // namespace

void JumpPoints::Stops::add(int position) {
    words[position / 64] |= std::uint64_t{1} << position % 64;
    usedWords[position / 4096] |= std::uint64_t{1} << position / 64 % 64;
}

int JumpPoints::Stops::next(int from) const {
    const auto position = static_cast<unsigned>(from);
    if (const std::uint64_t rest = words[position / 64] >> position % 64)
        return from + std::countr_zero(rest);
    unsigned word = position / 64 + 1;
    while (usedWords[word / 64] >> word % 64 == 0)
        word = (word / 64 + 1) * 64;
    word += std::countr_zero(usedWords[word / 64] >> word % 64);
    return static_cast<int>(word * 64) + std::countr_zero(words[word]);
}

JumpPoints::JumpPoints(const Grid& grid) : m_grid(grid) {
    for (Stops& stops : m_stops) {
        stops.words.resize(grid.size() / 64 + 1);
        stops.usedWords.resize(grid.size() / 4096 + 1);
    }
    for (int y = 0; y < grid.height(); ++y) {
        stopIfCancelled();
        for (int x = 0; x < grid.width(); ++x) {
            const unsigned open = grid.openSteps(grid.indexOf({x, y}));
            if (open == 0 || open == 255)
                continue;
            for (int direction = 0; direction < 4; ++direction) {
                const bool turns = hasStep(open, (direction + 2) % 4) && forcedTurns(open, direction) != 0;
                m_count += turns ? 1 : 0;
                if (turns || !hasStep(open, direction))
                    m_stops[direction].add(positionOf({x, y}, direction));
            }
        }
    }
}

int JumpPoints::positionOf(QPoint cell, int direction) const {
    const int position = direction % 2 == 0 ? m_grid.indexOf(cell) : cell.x() * m_grid.height() + cell.y();
    return direction < 2 ? position : static_cast<int>(m_grid.size()) - 1 - position;
}

unsigned JumpPoints::onward(int cell, QPoint came) const {
    const unsigned open = m_grid.openSteps(cell);
    if (came.isNull())
        return open;
    const int direction = static_cast<int>(std::ranges::find(steps, stepAlong(came)) - steps.begin());
    const unsigned turns =
        direction < 4 ? forcedTurns(open, direction) : 1U << direction % 4 | 1U << (direction + 1) % 4;
    return open & (1U << direction | turns);
}

int JumpPoints::straightJump(QPoint from, int direction, QPoint goal) const {
    const int position = positionOf(from, direction);
    const int count = m_stops[direction].next(position + 1) - position;
    if (const int toGoal = positionOf(goal, direction) - position; toGoal > 0 && toGoal <= count)
        return toGoal;
    return forcedTurns(m_grid.openSteps(m_grid.indexOf(from + steps[direction] * count)), direction) != 0 ? count : 0;
}

int JumpPoints::jump(QPoint from, int direction, QPoint goal) const {
    if (direction < 4)
        return straightJump(from, direction, goal);
    // Stopping early does no harm, and keeps a short search from crossing a large map.
    const int most = std::max(8, QPoint::dotProduct(goal - from, steps[direction]));
    for (int count = 1;; ++count) {
        from += steps[direction];
        const unsigned open = m_grid.openSteps(m_grid.indexOf(from));
        const auto leadsOn = [&](int side) { return hasStep(open, side) && straightJump(from, side, goal) > 0; };
        if (count == most || from == goal || leadsOn(direction % 4) || leadsOn((direction + 1) % 4))
            return count;
        if (!hasStep(open, direction))
            return 0;
    }
}

} // namespace sandtable::nav
