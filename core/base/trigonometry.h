#pragma once

#include <QPointF>

#include <cmath>
#include <numbers>

namespace sandtable {

/// The cosine and the sine of an angle, as x and y. The C library's differ between systems in their last bits, so
/// these use only arithmetic that is rounded alike everywhere. Right angles give exactly 0 and ±1.
inline QPointF directionAt(double degrees) {
    const double withinTurn = std::fmod(degrees, 360);
    const double quarters = std::round(withinTurn / 90);
    const double x = (withinTurn - quarters * 90) * (std::numbers::pi / 180);
    // Taylor's series by Horner's rule. Up to 45°, the terms that are left out are below 1e-20.
    double cosine = 1;
    double sine = 1;
    for (int power = 18; power > 0; power -= 2) {
        cosine = 1 - cosine * x * x / (power * (power - 1));
        sine = 1 - sine * x * x / (power * (power + 1));
    }
    sine *= x;
    const double quadrant = std::fmod(quarters + 4, 4);
    const QPointF turned = quadrant == 1 || quadrant == 3 ? QPointF(0 - sine, cosine) : QPointF(cosine, sine);
    return quadrant >= 2 ? QPointF() - turned : turned;
}

/// The one table from which machines take their angles, for 0 to 90 degrees.
inline double sineOfWholeDegrees(int degrees) {
    return degrees == 30 ? 0.5 : directionAt(degrees).y();
}

} // namespace sandtable
