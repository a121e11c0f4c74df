#include "diff/merge.h"
#include "analysis/analysis.h"
#include "base/files.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "diff/conflicts.h"
#include "formats/libraries/libraries.h"
#include "formats/sandtable/document_file.h"

namespace sandtable::cli {
namespace {

struct Revision {
    QByteArray bytes;
    Document document;
};

Revision revisionAt(const QString& path, bool mayBeEmpty = false) {
    return inFile(path, [&] {
        const QByteArray bytes = readFile(path);
        return Revision{bytes, mayBeEmpty && bytes.isEmpty() ? Document() : readDocument(bytes)};
    });
}

/// A side that holds the whole result is kept as it was written.
Revision mergedRevision(const Revision& base, const Revision& ours, const Revision& theirs) {
    if (ours.bytes == base.bytes)
        return theirs;
    if (theirs.document == base.document || theirs.document == ours.document)
        return ours;
    if (ours.document == base.document)
        return theirs;
    const Document document = diff::merge(base.document, ours.document, theirs.document);
    QByteArray bytes = writeDocument(document);
    // Else git would show every line as changed.
    return {ours.bytes.contains("\r\n") ? bytes.replace("\n", "\r\n") : bytes, document};
}

QList<diff::Change> newConflicts(const Document& merged, const Document& ours, const Document& theirs) {
    QList<diff::Change> conflicts;
    for (const Conflict& conflict : merged.conflicts)
        if (std::ranges::count(ours.conflicts, conflict) + std::ranges::count(theirs.conflicts, conflict) == 0)
            conflicts += diff::Difference(conflict.ours, conflict.theirs).changes();
    return conflicts;
}

std::vector<Problem> errorsIn(Document document) {
    // They are only warnings, and slow to list.
    document.conflicts.clear();
    std::vector<Problem> problems = checkDocument(document);
    keepOnlyErrors(problems);
    return problems;
}

/// Edits to different things can be wrong together, as when one side gives an action a value and the other calls it.
/// The paths of libraries start from `home`.
QStringList errorsOfNeither(Document merged, const Document& ours, const Document& theirs, const QString& home) {
    merged = withLibraries(merged, home);
    std::vector<Problem> errors = errorsIn(merged);
    for (const Document* side : {&ours, &theirs})
        for (const Problem& known : errors.empty() ? std::vector<Problem>() : errorsIn(withLibraries(*side, home)))
            std::erase_if(errors, [&](const Problem& error) { return error.message == known.message; });
    QStringList lines;
    for (const Problem& error : errors)
        lines << Tr::tr("Neither side has this error. %1: %2").arg(locationOf(merged, error), error.message);
    return lines;
}

} // namespace

int mergeCommand(Call& call) {
    call.parse(Call::Files::One,
               {outputOption(Tr::tr("The document to write. It may be OURS.")),
                {"path", Tr::tr("Where the document belongs, beside its libraries. Default: OUT."), "FILE"}},
               "BASE OURS THEIRS");
    const QString output = call.required("output");
    // Git gives an empty base if both sides have added the file.
    const Revision base = revisionAt(call.files()[0], true);
    const Revision ours = revisionAt(call.files()[1]);
    const Revision theirs = revisionAt(call.files()[2]);
    const Revision merged = mergedRevision(base, ours, theirs);
    const QList<diff::Change> conflicts = newConflicts(merged.document, ours.document, theirs.document);
    const QStringList notices = errorsOfNeither(merged.document, ours.document, theirs.document,
                                                call.has("path") ? call.value("path") : output);
    writeFile(output, merged.bytes);
    Json list = Json::array();
    for (const diff::Change& conflict : conflicts) {
        const QString text = diff::conflictText(conflict);
        list.push_back({{"machine", toJson(conflict.machine)}, {"text", toJson(text)}});
        if (!call.wantsJson())
            call.print(conflict.machine.isEmpty() ? Tr::tr("Conflict. %1.").arg(text)
                                                  : Tr::tr("Conflict in %1. %2.").arg(conflict.machine, text));
    }
    if (call.wantsJson())
        printJson(call, {{"conflicts", list}, {"notices", toJson(notices)}});
    else if (!conflicts.isEmpty())
        call.print(Tr::tr("Ours is in force. Open the file in Sandtable to settle each conflict."));
    for (const QString& notice : call.wantsJson() ? QStringList() : notices)
        call.remark(notice);
    return conflicts.isEmpty() ? Success : ProblemsFound;
}

} // namespace sandtable::cli
