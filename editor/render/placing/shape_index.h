#pragma once

#include "layout/area_index.h"

#include <map>

namespace sandtable::render {

/// Finds the shapes in an area. Those that a drag moves are kept apart, so that the rest need not be indexed again.
class ShapeIndex {
public:
    using Entry = layout::AreaIndex::Entry;

    ShapeIndex() = default;
    explicit ShapeIndex(const std::vector<Entry>& entries) : m_fixed(entries) {}

    void move(const std::vector<Entry>& entries);
    /// Rising, but those that have moved come last.
    std::vector<int> touching(const QRectF& area, std::size_t most = SIZE_MAX) const;

private:
    layout::AreaIndex m_fixed;
    layout::AreaIndex m_moved;
    std::map<int, QRectF> m_movedAreas;
};

} // namespace sandtable::render
