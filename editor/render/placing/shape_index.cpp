#include "render/placing/shape_index.h"

namespace sandtable::render {

void ShapeIndex::move(const std::vector<Entry>& entries) {
    for (const auto& [area, number] : entries)
        m_movedAreas[number] = area;
    std::vector<Entry> all;
    all.reserve(m_movedAreas.size());
    for (const auto& [number, area] : m_movedAreas)
        all.emplace_back(area, number);
    m_moved = layout::AreaIndex(all);
}

std::vector<int> ShapeIndex::touching(const QRectF& area, std::size_t most) const {
    std::vector<int> numbers = m_fixed.touching(area, most);
    if (m_movedAreas.empty())
        return numbers;
    std::erase_if(numbers, [this](int number) { return m_movedAreas.contains(number); });
    std::ranges::copy(m_moved.touching(area, most), std::back_inserter(numbers));
    return numbers;
}

} // namespace sandtable::render
