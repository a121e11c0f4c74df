#pragma once

#include "nav/bucket_queue.h"
#include "nav/grid.h"
#include "nav/zeroed_array.h"

namespace sandtable::nav {

class Landmarks;

/// A whole number, so that equally cheap ways are equal however their steps are added up.
using Cost = std::int64_t;

enum class Metric {
    Terrain, ///< Eight directions, by the cells' costs.
    Steps    ///< Four directions, and every step costs the same.
};

/// The cheapest ways to a goal, from an A* that runs back from it and goes on as far as each start needs.
///
/// It settles every cell of every cheapest way from a start, and a fixed rule then picks one of those ways. So an
/// answer depends neither on earlier questions nor on the landmarks. After an exception it must begin again.
class CostField {
public:
    /// The cost of a straight step on ground of cost 1.
    static constexpr Cost perStep = Cost{1} << 26;

    CostField(const Grid& grid, Metric metric);

    /// The goals are free cells. The landmarks, if any, must last until it begins again.
    void begin(std::span<const int> goals, const Landmarks* landmarks = nullptr);
    /// Settles every cell that a path joins to a goal.
    void complete();
    /// For these two, a path must join the cell to a goal. The cells are with both ends.
    Cost costFrom(QPoint cell);
    std::vector<QPoint> cellsFrom(QPoint cell);

    bool hasReached(int cell) const { return m_marks[cell] > m_zero - m_span; }
    /// Of the cheapest way so far from a cell that has been reached.
    Cost knownCost(int cell) const { return m_zero - m_marks[cell]; }
    /// How many cells it has looked at since it began.
    std::int64_t searched() const { return m_searched; }

private:
    /// A cell times eight, plus a position in `steps`.
    using Step = std::uint32_t;

    struct Open {
        Step reached;       ///< The cell, and the step that led to it.
        std::uint32_t mark; ///< The low bits of the cell's, which tell whether a cheaper way has been found since.
    };

    Cost stepCost(int from, int to, bool isDiagonal) const {
        return m_halfSteps[m_grid.terrainOf(from)][isDiagonal] + m_halfSteps[m_grid.terrainOf(to)][isDiagonal];
    }
    /// Calls `use(rest)`, where `rest(cell)` is the least that a way from a cell to the aim can cost.
    template <class Use>
    auto withEstimate(const Use& use) const;
    void aimAt(QPoint cell);
    bool isLatest(Open open) const { return open.mark == static_cast<std::uint32_t>(m_marks[open.reached / 8]); }
    void enqueue(std::span<const Open> cells);
    std::span<const Step> stepsFrom(std::span<const Open> cells);
    std::span<const Open> take(std::span<const Step> tried);
    bool advance(Cost most);
    QPoint stepAt(int cell) const;

    const Grid& m_grid;
    unsigned m_directions; ///< A bit for each of `steps` that the metric has.
    std::array<int, 8> m_offsets{};
    std::vector<std::array<Cost, 2>> m_halfSteps; ///< By terrain: straight and diagonal.
    std::array<Cost, 2> m_cheapestSteps{};
    Cost m_medianStep = 0;
    Cost m_span = 0; ///< More than any way costs.

    /// By cell: `m_zero` less its cost. That rises by `m_span` for each search, so the marks need no clearing.
    ZeroedArray<Cost> m_marks;
    Cost m_zero = 0;
    BucketQueue<Open> m_open;
    std::vector<Open> m_taken;
    std::vector<Step> m_tried;
    std::vector<Open> m_gained;
    int m_keyShift = 0; ///< A key is an estimate without its low bits.
    const Landmarks* m_landmarks = nullptr;
    std::optional<QPoint> m_aim;
    std::int64_t m_searched = 0;
};

} // namespace sandtable::nav
