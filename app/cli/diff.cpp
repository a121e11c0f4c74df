#include "analysis/behaviour/comparison.h"
#include "base/paths.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/proof_options.h"
#include "diff/changes.h"

#include <QFileInfo>

namespace sandtable::cli {
namespace {

/// For a file that one revision lacks, git gives an empty one.
Document openVersion(const Call& call, const QString& path) {
    const QFileInfo file(path);
    return isNullDevice(path) || (file.isFile() && file.size() == 0) ? Document() : call.open(path);
}

Json changesJson(const QList<diff::Change>& changes) {
    Json list = Json::array();
    for (const diff::Change& change : changes)
        list.push_back({{"kind", toJson(diff::kindName(change.kind))},
                        {"machine", toJson(change.machine)},
                        {"text", toJson(change.text)}});
    return list;
}

/// A machine's changes stand under its name.
void printChanges(const Call& call, const QList<diff::Change>& changes) {
    QString heading;
    for (const diff::Change& change : changes) {
        if (change.machine != heading && !change.machine.isEmpty())
            call.print(change.machine);
        heading = change.machine;
        call.print((heading.isEmpty() ? "" : "  ") + change.text);
    }
    if (changes.isEmpty())
        call.print(Tr::tr("No changes."));
}

using behaviour::Verdict;

Json playingJson(const behaviour::Playing& playing) {
    const behaviour::Conduct& last = playing.thinks.last();
    return {{"inputs", witnessJson(playing.inputs)},
            {"active", toJson(last.states)},
            {"calls", toJson(last.calls)},
            {"writes", toJson(last.writes)},
            {"claims", toJson(last.claims)}};
}

Json verdictJson(const Verdict& verdict) {
    Json json{{"machine", toJson(verdict.name)},
              {"verdict", toJson(kindName(verdict.kind))},
              {"text", toJson((QStringList(headlineOf(verdict)) + remarksOn(verdict)).join(' '))},
              {"leftOut", toJson(verdict.leftOut)}};
    if (verdict.kind == Verdict::Kind::Parts || verdict.kind == Verdict::Kind::NoneFound)
        json["thinks"] = verdict.thinks;
    if (verdict.kind == Verdict::Kind::Parts) {
        json["old"] = playingJson(verdict.before);
        json["new"] = playingJson(verdict.after);
    }
    return json;
}

void printVerdict(const Call& call, const Verdict& verdict) {
    call.print(verdict.name + ": " + headlineOf(verdict));
    for (const QString& remark : remarksOn(verdict))
        call.print("  " + remark);
    if (verdict.kind != Verdict::Kind::Parts)
        return;
    // `trace` refuses a column for a sensor that the machine does not ask.
    if (verdict.before.inputs.columns == verdict.after.inputs.columns) {
        call.print(Tr::tr("  With these inputs:"));
        printWitness(call, verdict.after.inputs);
    } else {
        call.print(Tr::tr("  With these inputs for the old one:"));
        printWitness(call, verdict.before.inputs);
        call.print(Tr::tr("  And these for the new one:"));
        printWitness(call, verdict.after.inputs);
    }
    call.print(Tr::tr("  The old one %1.").arg(textOf(verdict.before.thinks.last())));
    call.print(Tr::tr("  The new one %1.").arg(textOf(verdict.after.thinks.last())));
}

/// Text is printed as it comes, since a machine can take many seconds. Gives whether any parts.
bool compareBehaviour(const Call& call, const diff::Difference& difference, const ProofOptions& options, Json& json) {
    const behaviour::Comparison comparison(difference.before(), difference.after());
    json = {{"machines", Json::array()}, {"notCompared", toJson(comparison.notCompared())}};
    if (!call.wantsJson())
        call.print('\n' + Tr::tr("Does it behave differently?"));
    bool parts = false;
    for (const int machine : comparison.machines()) {
        const Verdict verdict = comparison.verdictOn(machine, options);
        parts |= verdict.kind == Verdict::Kind::Parts;
        json["machines"].push_back(verdictJson(verdict));
        if (!call.wantsJson())
            printVerdict(call, verdict);
    }
    if (!call.wantsJson() && !comparison.notCompared().isEmpty())
        call.print(comparison.notCompared());
    return parts;
}

} // namespace

int diffCommand(Call& call) {
    call.parse(Call::Files::One,
               {{"behaviour", Tr::tr("Also look for the shortest inputs on which the two behave differently.")},
                depthOption(),
                timeLimitOption(),
                memoryLimitOption()},
               "OLD NEW");
    if (!call.has("behaviour") && (call.has("depth") || call.has("time-limit") || call.has("memory-limit")))
        throw call.misuse(Tr::tr("--depth, --time-limit and --memory-limit need --behaviour."));
    const ProofOptions options = proofOptionsOf(call);
    const Document before = openVersion(call, call.files()[0]);
    const diff::Difference difference(before, openVersion(call, call.files()[1]));
    Json json{{"changes", changesJson(difference.changes())}};
    if (!call.wantsJson())
        printChanges(call, difference.changes());
    // A changed library is not among the changes, but can make a machine behave differently.
    const bool parts = call.has("behaviour") && compareBehaviour(call, difference, options, json["behaviour"]);
    if (call.wantsJson())
        printJson(call, json);
    return difference.changes().isEmpty() && !parts ? Success : ProblemsFound;
}

} // namespace sandtable::cli
