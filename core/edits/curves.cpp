#include "edits/curves.h"

#include <QString>

#include <algorithm>

namespace sandtable::edits {
namespace {

/// From 0 to 1 on both axes.
QList<QPointF> unitShapeOf(Preset preset) {
    const auto sampled = [](int pieces, double (*shape)(double)) {
        QList<QPointF> points;
        for (int index = 0; index <= pieces; ++index)
            points << QPointF(1.0 * index / pieces, shape(1.0 * index / pieces));
        return points;
    };
    switch (preset) {
    case Preset::Linear: break;
    case Preset::Square: return sampled(5, [](double x) { return x * x; });
    case Preset::S: return sampled(10, [](double x) { return x * x * (3 - 2 * x); });
    case Preset::Step: return {{0, 0}, {0.49, 0}, {0.5, 1}, {1, 1}};
    case Preset::Inverse: return {{0, 1}, {1, 0}};
    }
    return {{0, 0}, {1, 1}};
}

QPointF tidiedPoint(QPointF point) {
    return {tidied(point.x()), tidied(point.y())};
}

} // namespace

QRectF rangesOf(const QList<QPointF>& points) {
    if (points.isEmpty())
        return {0, 0, 1, 1};
    const auto rangeOf = [&](qreal (QPointF::*coordinate)() const) {
        const auto [lowest, highest] = std::ranges::minmax(points, {}, coordinate);
        const double low = (lowest.*coordinate)();
        const double high = (highest.*coordinate)();
        return low < high ? std::pair(low, high) : std::pair(std::min(low, 0.0), low == 0 ? 1 : std::max(high, 0.0));
    };
    const auto [left, right] = rangeOf(&QPointF::x);
    const auto [low, high] = rangeOf(&QPointF::y);
    return {QPointF(left, low), QPointF(right, high)};
}

QList<QPointF> presetPoints(Preset preset, const QList<QPointF>& present) {
    const QRectF ranges = rangesOf(present);
    QList<QPointF> points;
    for (const QPointF unit : unitShapeOf(preset))
        insertPoint(points,
                    tidiedPoint(ranges.topLeft() + QPointF(unit.x() * ranges.width(), unit.y() * ranges.height())));
    return points;
}

bool keepsRising(const QList<QPointF>& points, int index, double x) {
    return (index == 0 || points[index - 1].x() < x) && (index + 1 == points.size() || x < points[index + 1].x());
}

int insertPoint(QList<QPointF>& points, QPointF point) {
    const auto next = std::ranges::find_if(points, [&](QPointF other) { return other.x() >= point.x(); });
    if (next != points.end() && next->x() == point.x())
        return -1;
    const int index = static_cast<int>(next - points.begin());
    points.insert(index, point);
    return index;
}

QPointF pointAfter(const QList<QPointF>& points, int index) {
    if (points.isEmpty())
        return {};
    if (index >= 0 && index + 1 < points.size())
        return tidiedPoint((points[index] + points[index + 1]) / 2);
    return tidiedPoint(points.last() + QPointF(rangesOf(points).width() / 4, 0));
}

double tidied(double number) {
    return QString::number(number, 'g', 12).toDouble() + 0.0;
}

} // namespace sandtable::edits
