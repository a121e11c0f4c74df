#include "trials/statistics.h"

#include "base/lists.h"

#include <boost/math/distributions/students_t.hpp>

#include <numeric>

namespace sandtable::trials {
namespace {

void keepFinite(QList<double>& values) {
    values.removeIf([](double value) { return !std::isfinite(value); });
}

} // namespace

Estimate estimateOf(QList<double> values, bool isShare) {
    keepFinite(values);
    if (values.isEmpty())
        return {};
    const double count = countOf(values);
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
    Estimate estimate{.count = countOf(values), .mean = mean};
    if (isShare) {
        constexpr double z = 1.959963984540054;
        const double centre = (mean + z * z / (2 * count)) / (1 + z * z / count);
        const double reach =
            z * std::sqrt(mean * (1 - mean) / count + z * z / (4 * count * count)) / (1 + z * z / count);
        estimate.low = mean == 0 ? 0 : centre - reach;
        estimate.high = mean == 1 ? 1 : centre + reach;
    } else if (count > 1) {
        double squares = 0;
        for (const double value : std::as_const(values))
            squares += (value - mean) * (value - mean);
        const double reach =
            quantile(boost::math::students_t(count - 1), 0.975) * std::sqrt(squares / (count - 1) / count);
        estimate.low = mean - reach;
        estimate.high = mean + reach;
    }
    return estimate;
}

Histogram histogramOf(QList<double> values, int bars) {
    keepFinite(values);
    if (values.isEmpty())
        return {};
    const auto [least, most] = std::ranges::minmax(values);
    if (least == most)
        return {least, 1, {countOf(values)}, true};
    const bool areWhole = std::ranges::all_of(values, [](double value) { return value == std::floor(value); });
    const double rough = std::max(most / bars - least / bars, areWhole ? 1 : 1e-300);
    const double power = std::pow(10, std::floor(std::log10(rough)));
    const double width = power * (rough <= power ? 1 : rough <= 2 * power ? 2 : rough <= 5 * power ? 5 : 10);
    const double first = std::floor(least / width);
    Histogram histogram{first * width, width, QList<int>(static_cast<int>(std::floor(most / width) - first) + 1)};
    histogram.isExact = areWhole && width == 1;
    for (const double value : std::as_const(values))
        ++histogram.counts[static_cast<int>(std::floor(value / width) - first)];
    return histogram;
}

} // namespace sandtable::trials
