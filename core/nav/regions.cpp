#include "nav/regions.h"

#include "base/limits.h"
#include "base/lists.h"

namespace sandtable::nav {

static_assert(limits::mapSide <= std::numeric_limits<std::uint16_t>::max());

int Regions::firstJoinedTo(int run) {
    while (m_runs[run].region != run)
        run = m_runs[run].region = m_runs[m_runs[run].region].region;
    return run;
}

/// Corners cannot be cut, so whatever eight directions connect, four do too.
void Regions::addRow(std::span<const std::uint8_t> cells) {
    const auto isFree = [](std::uint8_t cell) { return cell != 0; };
    const int aboveEnd = m_rows.back();
    int above = m_rows[std::max(0, countOf(m_rows) - 2)];
    for (auto begin = std::ranges::find_if(cells, isFree); begin != cells.end();) {
        const auto end = std::find(begin, cells.end(), 0);
        const Run run{static_cast<std::uint16_t>(begin - cells.begin()),
                      static_cast<std::uint16_t>(end - cells.begin()), countOf(m_runs)};
        m_runs.push_back(run);
        while (above < aboveEnd && m_runs[above].end <= run.begin)
            ++above;
        for (int touching = above; touching < aboveEnd && m_runs[touching].begin < run.end; ++touching) {
            const int own = firstJoinedTo(run.region);
            const int other = firstJoinedTo(touching);
            m_runs[std::max(own, other)].region = std::min(own, other);
        }
        begin = std::find_if(end, cells.end(), isFree);
    }
    m_rows.push_back(countOf(m_runs));
}

void Regions::finish() {
    for (int index = 0; index < countOf(m_runs); ++index) {
        int& region = m_runs[index].region;
        region = region == index ? m_count++ : m_runs[region].region;
    }
}

int Regions::of(QPoint cell) const {
    return std::partition_point(m_runs.begin() + m_rows[cell.y()], m_runs.begin() + m_rows[cell.y() + 1],
                                [&](const Run& run) { return run.end <= cell.x(); })
        ->region;
}

} // namespace sandtable::nav
