#pragma once

#include <QRectF>

#include <memory>
#include <vector>

namespace sandtable::layout {

/// Finds the numbered rectangles that touch an area. Copies are cheap until one is added to.
class AreaIndex {
public:
    using Entry = std::pair<QRectF, int>;

    AreaIndex() = default;
    explicit AreaIndex(const std::vector<Entry>& entries);

    void add(const QRectF& area, int number);
    /// Their numbers, rising, and each once. With `most`, only some are found.
    std::vector<int> touching(const QRectF& area, std::size_t most = SIZE_MAX) const;

private:
    struct Tree;
    std::shared_ptr<Tree> m_tree;
};

} // namespace sandtable::layout
