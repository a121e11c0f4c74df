#pragma once

#include "base/error.h"

namespace sandtable::test {

/// "line 3: cause" for the Error that `work` throws; "accepted" if it throws none.
template <class Work>
QString failureOf(const Work& work) {
    try {
        work();
    } catch (const Error& error) {
        return error.message();
    }
    return "accepted";
}

} // namespace sandtable::test
