#pragma once

#include <QList>
#include <QRectF>

/// Edits to a curve's points that keep their x rising.
namespace sandtable::edits {

enum class Preset { Linear, Square, S, Step, Inverse };

/// What the points cover, with the lowest y as its top. A side that they give no length is one long, or reaches to 0.
QRectF rangesOf(const QList<QPointF>& points);
/// The shape over the ranges of the `present` points.
QList<QPointF> presetPoints(Preset preset, const QList<QPointF>& present);

/// Whether the point at this position can have this x.
bool keepsRising(const QList<QPointF>& points, int index, double x);
/// Gives its position, or -1 if a point has that x.
int insertPoint(QList<QPointF>& points, QPointF point);
/// A point that leaves the shape as it is: halfway to the next, or beyond the last.
QPointF pointAfter(const QList<QPointF>& points, int index);

/// Without the last digits that arithmetic leaves, so that 0.1 + 0.2 is saved as 0.3.
double tidied(double number);

} // namespace sandtable::edits
