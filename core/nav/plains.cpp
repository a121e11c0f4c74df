#include "nav/plains.h"

#include "base/cancelling.h"

#include <QRect>

namespace sandtable::nav {
namespace {

constexpr int blockSide = 8;

bool isMixed(QRect box, int width, std::span<const std::uint8_t> cells) {
    const std::uint8_t first = cells[box.top() * width + box.left()];
    unsigned differences = 0;
    for (int y = box.top(); y <= box.bottom() && differences == 0; ++y)
        for (const std::uint8_t cell : cells.subspan(y * width + box.left(), box.width()))
            differences |= cell ^ first;
    return differences != 0;
}

} // namespace

Plains::Plains(int width, int height, std::span<const std::uint8_t> cells)
    : m_stride((width + blockSide - 1) / blockSide + 1), m_mixed(m_stride) {
    for (int y = 0; y < height; y += blockSide) {
        stopIfCancelled();
        m_mixed.push_back(0);
        for (int x = 0, inRow = 0; x < width; x += blockSide) {
            const QRect box = QRect(x - 1, y - 1, blockSide + 2, blockSide + 2) & QRect(0, 0, width, height);
            inRow += isMixed(box, width, cells) ? 1 : 0;
            m_mixed.push_back(m_mixed[m_mixed.size() - m_stride] + inRow);
        }
    }
}

bool Plains::cover(QPoint a, QPoint b) const {
    const int left = std::min(a.x(), b.x()) / blockSide;
    const int right = std::max(a.x(), b.x()) / blockSide + 1;
    const int top = std::min(a.y(), b.y()) / blockSide * m_stride;
    const int bottom = (std::max(a.y(), b.y()) / blockSide + 1) * m_stride;
    return m_mixed[bottom + right] - m_mixed[bottom + left] == m_mixed[top + right] - m_mixed[top + left];
}

} // namespace sandtable::nav
