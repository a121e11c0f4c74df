#include "analysis/open_conflicts.h"

#include "base/lists.h"
#include "base/tr.h"
#include "diff/conflicts.h"

namespace sandtable {

std::vector<Problem> checkConflicts(const Document& document) {
    std::vector<Problem> problems;
    for (const Conflict& conflict : document.conflicts) {
        const diff::Difference difference(conflict.ours, conflict.theirs);
        for (const diff::Change& change : difference.changes()) {
            const Machine* machine = findNamed(document.machines, change.machine);
            problems.push_back(
                {.severity = Severity::Warning,
                 .code = ProblemCode::Conflict,
                 .message = Tr::tr("A merge has left this to settle. %1.").arg(diff::conflictText(change)),
                 .machine = machine ? machine->id : noId});
        }
    }
    return problems;
}

} // namespace sandtable
