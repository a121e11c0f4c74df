#pragma once

namespace sandtable {

/// For the end of main(), once all that matters has been written and closed. On Windows it does not return: the system
/// would kill the other threads and then let each DLL clean up, which now and then waits for one of them for ever.
int endProcess(int status);

} // namespace sandtable
