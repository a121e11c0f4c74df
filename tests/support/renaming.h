#pragma once

#include "base/error.h"
#include "edits/rename.h"

namespace sandtable::test {

/// A refusal ends the test.
inline void rename(Document& document, const edits::Symbol& symbol, const QString& name) {
    if (const QString refusal = edits::rename(document, symbol, name); !refusal.isEmpty())
        throw Error(refusal);
}

inline void rename(Document& document, int machine, Item item, const QString& name) {
    test::rename(document, edits::symbolOf(machine, item), name);
}

} // namespace sandtable::test
