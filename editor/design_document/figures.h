#pragma once

#include "design_document/page.h"

#include <QTransform>

/// Diagrams and maps, as the window draws them. The player shows copies of these.
namespace sandtable::design {

/// Its states link to their descriptions. It is laid out first if it has no positions.
Html diagramFigure(Page& page, int machine, const TimeLimit& forLayout);

/// With the pieces where they start. Nothing for a scenario without a map.
Html mapFigure(Page& page, int scenario);
/// The size of that figure, and what takes world units to its pixels.
QSize mapFigureSize(const Map& map);
QTransform mapFigureView(const Map& map);

/// The buttons that the script puts on a figure that can be zoomed.
Html zoomTools();

} // namespace sandtable::design
