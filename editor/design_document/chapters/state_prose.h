#pragma once

#include "design_document/page.h"

namespace sandtable::design {

/// What each of a machine's states does and how it is left, in sentences, beginning with "Any state".
Html describeStates(Page& page, int machine);

} // namespace sandtable::design
