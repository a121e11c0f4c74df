#pragma once

#include <QList>
#include <QString>

/// Numbers along the axis of a chart.
namespace sandtable::ui {

/// Those between the ends that are multiples of 1, 2 or 5 times a power of ten: about as many as wanted, or fewer.
QList<double> roundValues(double low, double high, int wanted);

/// To four digits, or a dash for what is not a number.
QString shortNumber(double number);

} // namespace sandtable::ui
