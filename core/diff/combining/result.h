#pragma once

#include "diff/combining/combination.h"

namespace sandtable::diff {

/// The combination as a document that can be saved. Where a map's cells and terrain, each from another side, do not fit
/// together, both are the preferred side's.
Document resultOf(Combined& combined, const Lineage& lineage, Source preferred);

/// `own`, with what `whole` has besides its own part: its libraries' things and its conflicts.
Document withRestOf(Document own, const Document& whole);

} // namespace sandtable::diff
