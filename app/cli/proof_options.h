#pragma once

#include "analysis/proofs.h"
#include "cli/call.h"

/// The options of the subcommands that ask the solver.
namespace sandtable::cli {

inline QCommandLineOption depthOption() {
    return {"depth", Tr::tr("How many thinks from the start to search. Default: 30."), "N"};
}

inline QCommandLineOption timeLimitOption() {
    return {"time-limit", Tr::tr("Seconds to spend on a machine's conditions. Default: 20."), "S"};
}

inline QCommandLineOption memoryLimitOption() {
    return {"memory-limit", Tr::tr("Megabytes to spend on a machine's conditions. Default: 600."), "MB"};
}

inline ProofOptions proofOptionsOf(const Call& call) {
    ProofOptions options;
    options.depth = call.whole("depth", options.depth, 1, 10'000);
    options.timeLimitMs = static_cast<int>(call.number("time-limit", options.timeLimitMs / 1000.0, 0, 1e6) * 1000);
    options.memoryLimitMb = call.whole("memory-limit", options.memoryLimitMb, 1, 1'000'000);
    return options;
}

} // namespace sandtable::cli
