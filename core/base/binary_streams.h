#pragma once

#ifdef _WIN32
#include <cstdio>
#include <fcntl.h>
#include <initializer_list>
#include <io.h>
#endif

namespace sandtable {

/// Windows would otherwise add a carriage return to every byte 10, and take byte 26 for the end of the input.
inline void useBinaryStreams() {
#ifdef _WIN32
    for (std::FILE* stream : {stdin, stdout, stderr})
        _setmode(_fileno(stream), _O_BINARY);
#endif
}

} // namespace sandtable
