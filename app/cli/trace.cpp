#include "base/lists.h"
#include "base/random.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/trace_output.h"
#include "compiler/compile.h"
#include "debug/dry_run/dry_run.h"
#include "debug/dry_run/input_table.h"
#include "formats/tables/csv.h"
#include "formats/tables/table_file.h"

namespace sandtable::cli {

int traceCommand(Call& call) {
    call.parse(Call::Files::One, {{"inputs", Tr::tr("A CSV table: a column to an input, a row to a think."), "TABLE"},
                                  {"seed", Tr::tr("The seed of random numbers. Default: 1."), "N"},
                                  {"why", Tr::tr("Say why each transition and rule did or did not happen.")},
                                  machineOption()});
    const QString table = call.required("inputs");
    const int seed = call.whole("seed", 1);
    const Document document = call.open();
    const engine::Compiled compiled = engine::compile(document, document.machines[call.machineIn(document)]);
    if (!compiled.runs())
        return refuse(call, document, compiled.problems);
    const engine::Program& program = *compiled.program;
    const InputTable inputs = inFile(
        table, [&] { return readInputTable(program, rowsInPieces(tableFileInPieces(table, call.value("encoding")))); });
    const auto run = [&](bool explains, const std::function<void(const TraceLine&)>& take) {
        Random random = Random::stream(seed, 0);
        dryRunInPieces(program, inputs.rows, [&] { return random.next(); }, explains, take);
    };
    // Nothing is printed of a trace that fails.
    if (program.machine.rules == RuleSet::Scxml)
        inFile(table, [&] { run(false, [](const TraceLine& /*line*/) {}); });
    call.note(table, inputs.notices);
    run(call.has("why"), [&](const TraceLine& line) { printTraceLine(call, line); });
    return Success;
}

} // namespace sandtable::cli
