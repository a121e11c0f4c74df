#pragma once

#include "base/rows.h"
#include "base/stream.h"
#include "compiler/program.h"
#include "debug/trace_line.h"

namespace sandtable {

struct InputRow;

/// Runs a machine without a map: the start, then one think for each row under the table's heading. `random` gives
/// numbers in [0, 1), unless the table has a column of that name. `watched` are conditions in the program's code.
/// Throws Error for a table that does not fit the machine.
std::vector<TraceLine> dryRun(const engine::Program& program, const std::vector<Row>& table,
                              const std::function<double()>& random, const std::vector<int>& watched = {},
                              bool explains = false);
/// The same for a table of any length: each line is handed on, and not kept. Throws Error if the machine runs away,
/// which it can only under `scxml` rules.
void dryRunInPieces(const engine::Program& program, const Stream<InputRow>& rows, const std::function<double()>& random,
                    bool explains, const std::function<void(const TraceLine&)>& take);
/// The same as the lines of a game's log, so that the debugger can play it.
QByteArray logOfDryRun(const engine::Program& program, const std::vector<Row>& table,
                       const std::function<double()>& random);

} // namespace sandtable
