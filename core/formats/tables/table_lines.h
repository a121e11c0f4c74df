#pragma once

#include "base/stream.h"

#include <QString>

namespace sandtable {

/// The lines of a text that comes in pieces, with any system's ends of line. Spaces that do not break become plain
/// ones, and a code fence around it all is left out. There is at least one line.
Stream<QString> tableLinesOf(Stream<QString> pieces);

} // namespace sandtable
