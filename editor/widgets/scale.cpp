#include "widgets/scale.h"

#include <cmath>

namespace sandtable::ui {

QList<double> roundValues(double low, double high, int wanted) {
    const double least = (high - low) / std::max(1, wanted);
    if (!(least > 0) || !std::isfinite(least))
        return {low};
    const double power = std::pow(10, std::floor(std::log10(least)));
    const double step = power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
    QList<double> values;
    for (int index = 0; index <= wanted + 1; ++index)
        if (const double value = (std::ceil(low / step) + index) * step; value <= high + step / 1000)
            values << value + 0.0;
    return values;
}

QString shortNumber(double number) {
    if (std::isnan(number))
        return "–";
    return std::abs(number) >= 1000 && std::abs(number) < 1e9 ? QString::number(number, 'f', 0)
                                                              : QString::number(number, 'g', 4);
}

} // namespace sandtable::ui
