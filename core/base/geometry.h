#pragma once

#include <QPointF>

#include <cmath>

namespace sandtable {

/// Unlike hypot(), a square root is rounded alike on every platform.
inline double lengthOf(QPointF vector) {
    return std::sqrt(QPointF::dotProduct(vector, vector));
}

inline double distance(QPointF a, QPointF b) {
    return lengthOf(b - a);
}

/// Of length 1, or nothing for nothing.
inline QPointF unitVector(QPointF vector) {
    const double length = lengthOf(vector);
    return length > 0 ? vector / length : QPointF();
}

/// A quarter turn clockwise on screen.
inline QPointF perpendicular(QPointF vector) {
    return {-vector.y(), vector.x()};
}

inline QPointF between(QPointF a, QPointF b, double share) {
    return a + (b - a) * share;
}

inline double distanceToSegment(QPointF point, QPointF a, QPointF b) {
    const double squared = QPointF::dotProduct(b - a, b - a);
    const double share = squared > 0 ? QPointF::dotProduct(point - a, b - a) / squared : 0;
    return distance(point, between(a, b, std::fmin(1, std::fmax(0, share))));
}

/// To a tenth, which keeps files readable.
inline QPointF tidied(QPointF point) {
    return {std::round(point.x() * 10) / 10, std::round(point.y() * 10) / 10};
}

} // namespace sandtable
