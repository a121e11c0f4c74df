#include "base/ending.h"

#ifdef _WIN32
#include <cstdio>

// Declared here, as <windows.h> would spill its macros over the other files of the batch.
extern "C" {
__declspec(dllimport) void* __stdcall GetCurrentProcess();
__declspec(dllimport) int __stdcall TerminateProcess(void* process, unsigned status);
}
#endif

namespace sandtable {

int endProcess(int status) {
#ifdef _WIN32
    std::fflush(nullptr);
    TerminateProcess(GetCurrentProcess(), status);
#endif
    return status;
}

} // namespace sandtable
