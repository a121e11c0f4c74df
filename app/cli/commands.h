#pragma once

#include "cli/call.h"

/// Each gives its exit status, and throws Error for bad usage or unreadable input.
namespace sandtable::cli {

int importCommand(Call& call);
int exportCommand(Call& call);
int layoutCommand(Call& call);
int checkCommand(Call& call);
int traceCommand(Call& call);
int replayCommand(Call& call);
int runCommand(Call& call);
int testCommand(Call& call);
int sweepCommand(Call& call);
int diffCommand(Call& call);
int mergeCommand(Call& call);
int setupGitCommand(Call& call);
int pathCommand(Call& call);
int vocabularyCommand(Call& call);
int schemaCommand(Call& call);

} // namespace sandtable::cli
