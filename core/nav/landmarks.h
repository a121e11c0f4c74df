#pragma once

#include "nav/cost_field.h"

namespace sandtable::nav {

/// The cost from every cell to a few at the rim of its region. By the triangle inequality they give far better
/// estimates than a straight line does, where there are walls and dear ground (Goldberg and Harrelson's ALT).
class Landmarks {
public:
    static constexpr int count = 8;
    static constexpr std::size_t bytesPerCell = count * sizeof(std::int16_t);

    /// Searches the whole map for each landmark, with `field`.
    Landmarks(const Grid& grid, CostField& field);

    /// Gives a function of a cell in the same region: the least that a way between the two can cost.
    auto towards(int aim) const {
        return [costs = m_costs.data(), own = m_costs[aim], unit = m_unit](int cell) {
            std::int16_t most = 0;
            for (int landmark = 0; landmark < count; ++landmark) {
                const auto gap = static_cast<std::int16_t>(costs[cell][landmark] - own[landmark]);
                most = std::max(most, std::max(gap, static_cast<std::int16_t>(-gap)));
            }
            return std::max(most - 1, 0) * unit;
        };
    }
    /// The most that rounding takes off that.
    Cost error() const { return 2 * m_unit; }

private:
    std::vector<std::array<std::int16_t, count>> m_costs; ///< By cell, in units; the highest also stands for more.
    Cost m_unit = 1;
};

} // namespace sandtable::nav
