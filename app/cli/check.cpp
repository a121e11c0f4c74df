#include "analysis/analysis.h"
#include "cli/commands.h"
#include "cli/output.h"

namespace sandtable::cli {

int checkCommand(Call& call) {
    call.parse(Call::Files::One,
               {{"strict", Tr::tr("Fail for warnings too.")}, {"machine", Tr::tr("Check only this machine."), "NAME"}});
    const Document document = call.open();
    const std::vector<Problem> problems = call.has("machine")
                                              ? checkMachine(document, document.machines[call.machineIn(document)])
                                              : checkDocument(document);
    const auto errors = std::ranges::count(problems, Severity::Error, &Problem::severity);
    if (call.wantsJson()) {
        printJson(call, {{"problems", problemsJson(document, problems)}});
    } else {
        for (const Problem& problem : problems)
            call.print(problemLine(call.file(), document, problem));
        call.print(problems.empty() ? Tr::tr("No problems.")
                                    : Tr::tr("Errors: %1. Warnings: %2.").arg(errors).arg(problems.size() - errors));
    }
    return errors > 0 || (call.has("strict") && !problems.empty()) ? ProblemsFound : Success;
}

} // namespace sandtable::cli
