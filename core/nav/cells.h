#pragma once

#include <QPoint>
#include <QPointF>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace sandtable::nav {

/// Positions here are in cells: the middle of the first is (0.5, 0.5).
inline QPoint cellAt(QPointF position) {
    // Anything far outside is simply outside, and must not overflow. floor() and fmin() would be calls.
    const auto index = [](double value) {
        if (value >= 0 && value < 1e6) [[likely]]
            return static_cast<int>(value);
        const double bounded = value > -1e6 ? std::min(value, 1e6) : -1e6;
        const int whole = static_cast<int>(bounded);
        return whole > bounded ? whole - 1 : whole;
    };
    return {index(position.x()), index(position.y())};
}

inline QPointF middleOf(QPoint cell) {
    return {cell.x() + 0.5, cell.y() + 0.5};
}

/// The four straight steps, clockwise from east, then the diagonal ones.
inline constexpr std::array<QPoint, 8> steps{QPoint(1, 0), QPoint(0, 1),  QPoint(-1, 0),  QPoint(0, -1),
                                             QPoint(1, 1), QPoint(-1, 1), QPoint(-1, -1), QPoint(1, -1)};

/// The step along a straight or diagonal offset.
inline QPoint stepAlong(QPoint offset) {
    return {std::clamp(offset.x(), -1, 1), std::clamp(offset.y(), -1, 1)};
}

/// The length of the shortest way in eight directions, on open ground.
inline double octileDistance(QPoint a, QPoint b) {
    const int x = std::abs(a.x() - b.x());
    const int y = std::abs(a.y() - b.y());
    return std::max(x, y) + (std::numbers::sqrt2 - 1) * std::min(x, y);
}

} // namespace sandtable::nav
