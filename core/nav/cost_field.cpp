#include "nav/cost_field.h"

#include "base/cancelling.h"
#include "nav/landmarks.h"

namespace sandtable::nav {
namespace {

std::array<Cost, 2> halfStepsOn(float cost, Metric metric) {
    constexpr Cost half = CostField::perStep / 2;
    if (metric == Metric::Steps)
        return {half, 2 * half};
    return {std::llround(double{cost} * half), std::llround(cost * std::numbers::sqrt2 * half)};
}

/// The steps worth trying from a cell, by whether the ground round it is all alike, and by the step that led to it.
/// The three that lead backwards never are, as the cell before has a cheaper way there. On even ground only those ahead
/// are (Sturtevant and Rabin's canonical ordering).
constexpr auto onwardSteps = [] {
    std::array<std::array<unsigned, 8>, 2> table{};
    for (int came = 0; came < 8; ++came) {
        for (int next = 0; next < 8; ++next) {
            const int ahead = QPoint::dotProduct(steps[came], steps[next]);
            table[0][came] |= static_cast<unsigned>(ahead >= 0) << next;
            table[1][came] |= static_cast<unsigned>(next == came || (came >= 4 && ahead > 0)) << next;
        }
    }
    return table;
}();

/// The positions of the bits of a byte.
struct Directions {
    std::array<std::uint32_t, 8> all{};
    std::uint32_t count = 0;
};

constexpr auto directionsByBits = [] {
    std::array<Directions, 256> table{};
    for (unsigned bits = 0; bits < table.size(); ++bits)
        for (unsigned rest = bits; rest != 0; rest &= rest - 1)
            table[bits].all[table[bits].count++] = std::countr_zero(rest);
    return table;
}();

} // namespace

CostField::CostField(const Grid& grid, Metric metric)
    : m_grid(grid), m_directions(metric == Metric::Steps ? 15 : 255), m_marks(grid.size()) {
    std::ranges::transform(steps, m_offsets.begin(), [&](QPoint step) { return grid.indexOf(step); });
    for (const Grid::Terrain& terrain : grid.terrains()) {
        const Cost dearest = 2 * m_halfSteps.emplace_back(halfStepsOn(terrain.cost, metric))[1];
        m_span = std::max(m_span, dearest * static_cast<Cost>(grid.size() + 1));
    }
    const auto [straight, diagonal] = halfStepsOn(grid.lowestCost(), metric);
    m_cheapestSteps = {2 * straight, 2 * diagonal};
    m_medianStep = 2 * halfStepsOn(grid.medianCost(), metric)[0];
}

void CostField::begin(std::span<const int> goals, const Landmarks* landmarks) {
    if (m_zero > std::numeric_limits<Cost>::max() - m_span) {
        m_marks = ZeroedArray<Cost>(m_grid.size());
        m_zero = 0;
    }
    m_zero += m_span;
    m_open.takeAll(m_taken);
    m_landmarks = landmarks;
    m_aim.reset();
    m_searched = 0;
    // Cells of one key come in no order, so a wider key means that more are looked at twice.
    const Cost width = std::max(m_medianStep / 4, landmarks ? landmarks->error() : 1);
    m_keyShift = 63 - std::countl_zero(static_cast<std::uint64_t>(width));
    // A goal has no step that led to it, so all of its own are tried here.
    m_tried.clear();
    for (const int goal : goals) {
        m_marks[goal] = m_zero;
        for (unsigned open = m_grid.openSteps(goal) & m_directions; open != 0; open &= open - 1)
            m_tried.push_back(goal * 8 + std::countr_zero(open));
    }
    enqueue(take(m_tried));
}

template <class Use>
auto CostField::withEstimate(const Use& use) const {
    if (!m_aim)
        return use([](int /*cell*/) { return Cost{0}; });
    if (m_landmarks)
        return use(m_landmarks->towards(m_grid.indexOf(*m_aim)));
    return use([aim = *m_aim, cheapest = m_cheapestSteps, this](int cell) {
        const QPoint offset = m_grid.pointOf(cell) - aim;
        const int x = std::abs(offset.x());
        const int y = std::abs(offset.y());
        return cheapest[0] * std::abs(x - y) + cheapest[1] * std::min(x, y);
    });
}

void CostField::enqueue(std::span<const Open> cells) {
    withEstimate([&](const auto& rest) {
        for (const Open open : cells) {
            const auto cell = static_cast<int>(open.reached / 8);
            m_open.push((knownCost(cell) + rest(cell)) >> m_keyShift, open);
        }
    });
}

void CostField::aimAt(QPoint cell) {
    m_aim = cell;
    m_open.takeAll(m_taken);
    std::erase_if(m_taken, [this](Open open) { return !isLatest(open); });
    enqueue(m_taken);
}

std::span<const CostField::Step> CostField::stepsFrom(std::span<const Open> cells) {
    m_tried.resize(std::max(m_tried.size(), cells.size() * 8));
    Step* end = m_tried.data();
    const unsigned hasDiagonals = m_directions >> 7;
    std::int64_t searched = 0;
    for (const Open open : cells) {
        const auto cell = static_cast<int>(open.reached / 8);
        const unsigned onward = onwardSteps[m_grid.isAmidItsLike(cell) & hasDiagonals][open.reached % 8];
        const unsigned isLive = isLatest(open);
        const Directions& directions = directionsByBits[m_grid.openSteps(cell) & m_directions & onward & -isLive];
        std::array<Step, 8> all = directions.all;
        for (Step& step : all)
            step += cell * 8;
        std::ranges::copy(all, end);
        end += directions.count;
        searched += isLive;
    }
    m_searched += searched;
    return {m_tried.data(), end};
}

/// Gives the cells to which these steps are the cheapest way so far.
std::span<const CostField::Open> CostField::take(std::span<const Step> tried) {
    m_gained.resize(std::max(m_gained.size(), tried.size()));
    Open* end = m_gained.data();
    for (const Step step : tried) {
        const auto from = static_cast<int>(step / 8);
        const int to = from + m_offsets[step % 8];
        const Cost mark = m_marks[from] - stepCost(from, to, (step & 4) != 0);
        const Cost loss = m_marks[to] - mark;
        // All ones for a gain. The compiler would turn std::max() into a branch.
        const Cost gains = loss >> 63;
        m_marks[to] -= loss & gains;
        *end = {to * 8 + step % 8, static_cast<std::uint32_t>(mark)};
        end -= gains;
    }
    return {m_gained.data(), end};
}

/// Looks at the most promising cells, unless all estimates are above `most`. Which steps are open and which gain is
/// hard to predict, so the work is done in three passes that do not branch on that.
bool CostField::advance(Cost most) {
    if (!m_open.takeLowest(most >> m_keyShift, m_taken))
        return false;
    stopIfCancelled();
    enqueue(take(stepsFrom(m_taken)));
    return true;
}

void CostField::complete() {
    while (advance(std::numeric_limits<Cost>::max())) {
    }
}

Cost CostField::costFrom(QPoint cell) {
    const int index = m_grid.indexOf(cell);
    // A cell that has been reached is nearly settled, which is not worth sorting the queue anew for.
    if (!hasReached(index))
        aimAt(cell);
    // No cell on a cheapest way from this one has a higher estimate than it, but for the landmarks' rounding.
    const Cost rest =
        withEstimate([=](const auto& least) { return least(index); }) + (m_landmarks ? m_landmarks->error() : 0);
    while (advance(hasReached(index) ? knownCost(index) + rest : std::numeric_limits<Cost>::max())) {
    }
    return knownCost(index);
}

/// Of the steps that begin a cheapest way, the one that leaves the least to go, and then the first in reading order.
QPoint CostField::stepAt(int cell) const {
    QPoint best;
    int next = cell;
    for (unsigned open = m_grid.openSteps(cell) & m_directions; open != 0; open &= open - 1) {
        const int direction = std::countr_zero(open);
        const int there = cell + m_offsets[direction];
        if (m_marks[there] - stepCost(cell, there, direction >= 4) == m_marks[cell] &&
            std::pair(m_marks[there], -there) > std::pair(m_marks[next], -next)) {
            best = steps[direction];
            next = there;
        }
    }
    return best;
}

std::vector<QPoint> CostField::cellsFrom(QPoint cell) {
    costFrom(cell);
    std::vector<QPoint> cells{cell};
    while (knownCost(m_grid.indexOf(cell)) > 0)
        cells.push_back(cell += stepAt(m_grid.indexOf(cell)));
    return cells;
}

} // namespace sandtable::nav
