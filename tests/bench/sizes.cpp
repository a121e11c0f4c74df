// Whether ten times the document costs ten times as much.

#include "bench/bench.h"

namespace sandtable::bench {

void addSizes() {}

} // namespace sandtable::bench
