#pragma once

#include "formats/converted.h"
#include "sim/simulation.h"

namespace sandtable::render {

enum class PictureFormat { Png, Svg, Pdf };

/// A machine's diagram on white. One without positions is laid out first, and one that is too large for the format is
/// scaled down, with a notice. Throws Error.
Exported diagramPicture(const Machine& machine, PictureFormat format);

/// The map as it is now, as a PNG.
QByteArray runPicture(const sim::Simulation& simulation);

} // namespace sandtable::render
