#pragma once

#include "diff/listing/findings.h"

namespace sandtable::behaviour {

/// The earlier document with the names of the later. A rename that parts a thing from others of its name is more than
/// a rename, and is not made: that of a shared variable in one machine only, or of an event that is still sent.
Document withLaterNames(const Document& earlier, const diff::Pairing& pairing);

} // namespace sandtable::behaviour
