#pragma once

#include "edits/references.h"

namespace sandtable::test {

/// A path in tests/data.
Document documentAt(const QString& path);
/// The first thing of this sort and name that is declared, or else the event.
edits::Symbol symbolNamed(const Document& document, edits::Sort sort, const QString& name);

} // namespace sandtable::test
