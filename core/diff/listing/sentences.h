#pragma once

#include "diff/listing/findings.h"

namespace sandtable::diff {

/// In a designer's words, with where it is.
Change changeFor(const Pairing& pairing, const Found& found);

} // namespace sandtable::diff
