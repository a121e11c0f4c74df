#include "layout/area_index.h"

// Boost 1.74's geometry includes headers that Boost itself has deprecated.
#define BOOST_ALLOW_DEPRECATED_HEADERS
#include <boost/geometry/geometries/box.hpp>
#include <boost/geometry/geometries/point.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <boost/geometry/strategies/strategies.hpp>

namespace sandtable::layout {
namespace {

namespace geometry = boost::geometry;
using Corner = geometry::model::point<double, 2, geometry::cs::cartesian>;
using NumberedBox = std::pair<geometry::model::box<Corner>, int>;

NumberedBox::first_type boxOf(const QRectF& area) {
    return {{area.left(), area.top()}, {area.right(), area.bottom()}};
}

} // namespace

struct AreaIndex::Tree : geometry::index::rtree<NumberedBox, geometry::index::linear<16>> {
    using rtree::rtree;
};

AreaIndex::AreaIndex(const std::vector<Entry>& entries) {
    std::vector<NumberedBox> boxes;
    boxes.reserve(entries.size());
    for (const auto& [area, number] : entries)
        boxes.emplace_back(boxOf(area), number);
    m_tree = std::make_shared<Tree>(boxes.begin(), boxes.end());
}

void AreaIndex::add(const QRectF& area, int number) {
    if (m_tree.use_count() != 1)
        m_tree = m_tree ? std::make_shared<Tree>(*m_tree) : std::make_shared<Tree>();
    m_tree->insert({boxOf(area), number});
}

std::vector<int> AreaIndex::touching(const QRectF& area, std::size_t most) const {
    std::vector<int> numbers;
    if (!m_tree)
        return numbers;
    const auto touches = geometry::index::intersects(boxOf(area));
    for (auto found = m_tree->qbegin(touches); found != m_tree->qend() && numbers.size() < most; ++found)
        numbers.push_back(found->second);
    std::ranges::sort(numbers);
    numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
    return numbers;
}

} // namespace sandtable::layout
