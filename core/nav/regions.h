#pragma once

#include <QPoint>

#include <cstdint>
#include <span>
#include <vector>

namespace sandtable::nav {

/// Numbers the connected parts of a map, from 0. It keeps the runs of free cells in each row, and not the cells.
class Regions {
public:
    /// From the top. A cell is free unless it is 0.
    void addRow(std::span<const std::uint8_t> cells);
    /// After the last row.
    void finish();

    int count() const { return m_count; }
    /// The cell must be free.
    int of(QPoint cell) const;

private:
    struct Run {
        std::uint16_t begin;
        std::uint16_t end;
        int region; ///< Until finish(), a run of the same region that is no later than this.
    };

    int firstJoinedTo(int run);

    std::vector<Run> m_runs;
    std::vector<int> m_rows{0}; ///< Where each row's runs begin, and then where the last row's end.
    int m_count = 0;
};

} // namespace sandtable::nav
