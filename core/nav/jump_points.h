#pragma once

#include "nav/grid.h"

namespace sandtable::nav {

/// For jump point search (Harabor and Grastien), which looks only at the cells where a shortest path may have to turn.
/// It takes all free ground to cost the same. A direction is a position in `steps`.
class JumpPoints {
public:
    explicit JumpPoints(const Grid& grid);

    /// How often a straight walk comes past the end of a wall, in the whole map.
    int count() const { return m_count; }
    /// A bit for each direction in which to jump on from a cell. `came` leads to it, and is null at the start.
    unsigned onward(int cell, QPoint came) const;
    /// The steps to the next cell to look at, in a direction that is open; 0 if there is none.
    int jump(QPoint from, int direction, QPoint goal) const;

private:
    /// A set of numbers in which the next is found at once.
    struct Stops {
        void add(int position);
        /// There must be one.
        int next(int from) const;

        std::vector<std::uint64_t> words;
        std::vector<std::uint64_t> usedWords; ///< A bit for each word.
    };

    /// Numbers the cells so that a step in a straight direction adds one.
    int positionOf(QPoint cell, int direction) const;
    int straightJump(QPoint from, int direction, QPoint goal) const;

    const Grid& m_grid;
    std::array<Stops, 4> m_stops; ///< By straight direction: the cells before a wall, and those past the end of one.
    int m_count = 0;
};

} // namespace sandtable::nav
