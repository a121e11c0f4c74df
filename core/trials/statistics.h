#pragma once

#include <QList>

#include <limits>

namespace sandtable::trials {

/// What a run measures when the thing never happened, or is infinite.
inline constexpr double noValue = std::numeric_limits<double>::quiet_NaN();

struct Estimate {
    int count = 0; ///< Of the runs that have a value.
    double mean = noValue;
    double low = noValue; ///< The ends of the mean's 95 % confidence interval.
    double high = noValue;
};

/// The interval is Student's, which needs two values, or for a share of ones among zeros Wilson's.
Estimate estimateOf(QList<double> values, bool isShare);

struct Histogram {
    double from = 0;
    double width = 1; ///< Of a bar: 1, 2 or 5 times a power of ten.
    QList<int> counts;
    bool isExact = false; ///< Whether each bar stands for the one value at which it begins.
};

/// With at most one bar more than wanted.
Histogram histogramOf(QList<double> values, int bars = 12);

} // namespace sandtable::trials
