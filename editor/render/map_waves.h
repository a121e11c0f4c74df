#pragma once

#include "render/theme.h"

class QPainter;
class QRectF;

namespace sandtable::render {

inline constexpr int waveStripHeight = 62;

/// One pass through a scenario's waves on a time axis, with a mark for each unit. `now` is in seconds on that axis.
void paintWaveStrip(QPainter& painter, const QRectF& area, const Document& document, const Scenario& scenario,
                    const Theme& theme, std::optional<double> now = {});

} // namespace sandtable::render
