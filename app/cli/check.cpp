#include "analysis/acceptance.h"
#include "analysis/analysis.h"
#include "analysis/proofs.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/proof_options.h"
#include "formats/libraries/libraries.h"

namespace sandtable::cli {
namespace {

void printDetails(const Call& call, const Problem& problem) {
    if (!problem.witness.rows.isEmpty()) {
        call.print(Tr::tr("  These inputs show it in “sandtable trace”:"));
        printWitness(call, problem.witness);
    }
    for (const Fix& fix : problem.fixes)
        call.print(Tr::tr("  Possible fix: %1.").arg(fix.title));
}

} // namespace

int checkCommand(Call& call) {
    call.parse(Call::Files::One, {{"strict", Tr::tr("Fail for warnings too.")},
                                  {"machine", Tr::tr("Check only this machine."), "NAME"},
                                  depthOption(),
                                  timeLimitOption(),
                                  memoryLimitOption()});
    const ProofOptions options = proofOptionsOf(call);
    Imported imported = call.import(call.file());
    const Document& document = imported.document;
    // They are among the problems.
    for (const QString& notice : libraryNotices(document))
        imported.notices.removeOne(notice);
    call.note(call.file(), imported.notices);
    const Findings findings = checkThoroughly(document, options, call.has("machine") ? call.machineIn(document) : noId);
    const std::vector<Problem>& problems = findings.problems;
    const auto errors = std::ranges::count(problems, Severity::Error, &Problem::severity);
    const auto reasonFor = [&](const Problem& problem) {
        return document.accepted[acceptanceFor(document, problem)].reason;
    };
    if (call.wantsJson()) {
        Json accepted = problemsJson(document, findings.accepted);
        for (std::size_t index = 0; index < accepted.size(); ++index)
            accepted[index]["reason"] = toJson(reasonFor(findings.accepted[index]));
        printJson(call, {{"problems", problemsJson(document, problems)},
                         {"accepted", accepted},
                         {"notes", toJson(findings.notes)}});
    } else {
        for (const Problem& problem : problems) {
            call.print(problemLine(call.file(), document, problem));
            printDetails(call, problem);
        }
        for (const Problem& problem : findings.accepted)
            call.print(Tr::tr("%1: accepted: %2: %3 Reason: %4")
                           .arg(call.file(), locationOf(document, problem), problem.message, reasonFor(problem)));
        for (const QString& note : findings.notes)
            call.print(Tr::tr("%1: note: %2").arg(call.file(), note));
        call.print(problems.empty() ? Tr::tr("No problems.")
                                    : Tr::tr("Errors: %1. Warnings: %2.").arg(errors).arg(problems.size() - errors));
    }
    return errors > 0 || (call.has("strict") && !problems.empty()) ? ProblemsFound : Success;
}

} // namespace sandtable::cli
