#pragma once

#include "diff/listing/findings.h"

namespace sandtable::diff {

enum class Kept { Before, After };

/// One version's own part, but as the other has it in what these changes are about.
Document withPicked(const Pairing& pairing, const QList<Found>& picked, Kept kept);

} // namespace sandtable::diff
