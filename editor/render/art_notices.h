#pragma once

#include "formats/converted.h"

namespace sandtable::render {

/// Adds a notice for each part of a map's art that cannot be drawn. The readers cannot tell, as they decode no images.
Imported withArtNotices(Imported imported);

} // namespace sandtable::render
