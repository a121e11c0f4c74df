#include "document/freed_memory.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace sandtable::ui {

MemoryReturner::~MemoryReturner() {
#ifdef __GLIBC__
    // Shorter work cannot have filled much, and searching the heaps would add noticeably to it.
    constexpr int leastMs = 250;
    if (m_age.hasExpired(leastMs))
        malloc_trim(0);
#endif
}

} // namespace sandtable::ui
