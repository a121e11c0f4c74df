#pragma once

#include "design_document/markup/html.h"
#include "trials/statistics.h"

namespace sandtable::design {

struct ChartPoint {
    double x = 0;
    trials::Estimate y; ///< Drawn with its interval, if it has one.
};

struct ChartLine {
    QString name; ///< Empty for the only one.
    QList<ChartPoint> points;
};

/// As many as can be told apart, by colour and by their dashes.
inline constexpr int mostChartLines = 6;

/// Each gives a `figure`, or nothing if there is no finite value. `across` names the horizontal axis.
Html lineChart(const Html& caption, const QString& across, const QList<ChartLine>& lines);
Html barChart(const Html& caption, const QString& across, const trials::Histogram& histogram);

/// To three digits; a dash for no value.
QString shortNumber(double number);

} // namespace sandtable::design
