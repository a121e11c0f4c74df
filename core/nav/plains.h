#pragma once

#include <QPoint>

#include <cstdint>
#include <span>
#include <vector>

namespace sandtable::nav {

/// Knows where a map is all of one terrain, so that a long line need not be followed cell by cell there.
class Plains {
public:
    Plains() = default;
    Plains(int width, int height, std::span<const std::uint8_t> cells);

    /// True only if the box with these corners, and the cells round it, are all alike. It goes by blocks of cells, so
    /// it may be false near another terrain too.
    bool cover(QPoint a, QPoint b) const;

private:
    int m_stride = 0;
    std::vector<int> m_mixed; ///< A summed-area table of the blocks that have or touch two terrains.
};

} // namespace sandtable::nav
