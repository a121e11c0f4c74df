#include "cli/commands.h"
#include "cli/output.h"
#include "diff/changes.h"

#include <QFileInfo>
#include <QProcess>

namespace sandtable::cli {
namespace {

/// For a file that one revision lacks, git gives an empty one.
Document openVersion(const Call& call, const QString& path) {
    const QFileInfo file(path);
    return path == QProcess::nullDevice() || (file.isFile() && file.size() == 0) ? Document() : call.open(path);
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

} // namespace

int diffCommand(Call& call) {
    call.parse(Call::Files::One, {}, "OLD NEW");
    const Document before = openVersion(call, call.files()[0]);
    const diff::Difference difference(before, openVersion(call, call.files()[1]));
    if (call.wantsJson())
        printJson(call, {{"changes", changesJson(difference.changes())}});
    else
        printChanges(call, difference.changes());
    return difference.changes().isEmpty() ? Success : ProblemsFound;
}

} // namespace sandtable::cli
