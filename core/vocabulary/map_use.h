#pragma once

#include "model/document.h"

namespace sandtable {

/// Whether a machine, one that it runs or a function of the document uses a word about the things on a map.
bool usesMap(const Document& document, const Machine& machine);

/// The document itself if it has a scenario. Otherwise it gets one for its first machine, with a map only if that
/// controls something or uses one.
Document withFittingScenario(Document document);

} // namespace sandtable
