#pragma once

#include "model/document.h"

namespace sandtable::edits {

/// Why an edit must be refused, naming the limit that it would pass, or nothing. What is past a limit already may
/// stay as it is, or shrink.
QString whyTooLarge(const Document& before, const Document& after);

} // namespace sandtable::edits
