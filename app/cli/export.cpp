#include "base/lists.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "exporting/exports.h"
#include "exporting/folder_writer.h"

#include <QFileInfo>

namespace sandtable::cli {
namespace {

void checkFolderOptions(const Call& call, const QString& format) {
    if (!findNamed(folderFormats(), format))
        throw call.misuse(Tr::tr("The %1 export holds one machine. --all is for: %2.")
                              .arg(format, namesOf(folderFormats()).join(", ")));
    const QString whole = isEngine(format) ? "--to " + format : "--all";
    for (const char* option : {"host", "self-test", "module", "style", "machine", "scenario"})
        if (call.has(option))
            throw call.misuse(
                Tr::tr("--%1 is for the export of one machine, and %2 writes the whole document.").arg(option, whole));
    const QString folder = call.value("output");
    if (folder.isEmpty())
        throw call.misuse(Tr::tr("%1 writes several files. Name their folder with -o FOLDER.").arg(whole));
    const ExportFormat* single = findNamed(exportFormats(), format);
    if (single && folder.endsWith('.' + single->suffix) && !QFileInfo::exists(folder))
        throw call.misuse(
            Tr::tr("%1 writes a folder, and “%2” looks like a file. If it is meant, write “%2/”.").arg(whole, folder));
}

void reportFolder(const Call& call, const FolderPlan& plan, const QStringList& notices) {
    using enum FileChange;
    const auto paths = [&](FileChange change) { return plan.changes.keys(change); };
    if (call.wantsJson()) {
        printJson(call, {{"output", toJson(call.value("output"))},
                         {"notices", toJson(notices)},
                         {"added", toJson(paths(Added))},
                         {"changed", toJson(paths(Changed))},
                         {"removed", toJson(paths(Removed))},
                         {"unchanged", toJson(paths(Unchanged))},
                         {"kept", toJson(paths(Kept) + paths(Edited))}});
        return;
    }
    for (const QString& path : paths(Removed))
        call.print(Tr::tr("Removed %1, which is no longer exported.").arg(path));
    for (const QString& path : paths(Edited))
        call.print(Tr::tr("Kept %1, which you have edited. Delete it to get the document's again.").arg(path));
    reportWritten(call, QString("%1 (%2)").arg(call.value("output"), plan.summary()), notices);
}

int exportWhole(const Call& call, const QString& format) {
    checkFolderOptions(call, format);
    const ExportKey key{format, call.value("namespace")};
    const Document document = call.open();
    const codegen::Folder made = codegen::generateFolder(format, document, key.nameSpace, call.has("record"));
    if (hasErrors(made.errors))
        return refuse(call, document, made.errors);
    reportFolder(call, writeFolder(made.files, key, call.value("output")), made.notices);
    return Success;
}

int exportMachine(const Call& call, const QString& format) {
    if (call.has("namespace"))
        throw call.misuse(Tr::tr("--namespace is for a whole document, which --all writes."));
    if (call.has("host") && call.has("self-test"))
        throw Error(Tr::tr("--host and --self-test are two files. Export one at a time."));
    const codegen::Output output = call.has("host")        ? codegen::Output::Host
                                   : call.has("self-test") ? codegen::Output::SelfTest
                                                           : codegen::Output::Machine;
    Document document = call.open();
    const bool holdsAll = holdsAllMachines(format);
    const int machine = holdsAll && !call.has("machine") ? noId : call.machineIn(document);
    const int scenario = holdsAll && !call.has("scenario") ? 0 : call.scenarioIn(document);
    const ExportResult result = exportAs(format, document, machine, scenario,
                                         {output, call.value("style"), call.value("module"), call.has("record")},
                                         {QFileInfo(call.file()).absolutePath()});
    if (hasErrors(result.errors))
        return refuse(call, document, result.errors);
    if (call.has("output")) {
        call.save("output", result.bytes);
        reportWritten(call, call.value("output"), result.notices);
    } else {
        call.write(result.bytes);
        for (const QString& notice : result.notices)
            call.remark(Tr::tr("note: %1").arg(notice));
    }
    return Success;
}

} // namespace

int exportCommand(Call& call) {
    QStringList languages = namesOf(folderFormats());
    languages.removeIf(isEngine);
    QStringList engines = namesOf(folderFormats());
    engines.removeIf(std::not_fn(isEngine));
    QString formats = Tr::tr("One of: %1.").arg(formatNames().join(", "));
    if (!engines.isEmpty())
        formats += Tr::tr(" These always write the whole document: %1.").arg(engines.join(", "));
    formats += Tr::tr(" html is a design document about all machines, or about the one that --machine names.");
    call.parse(
        Call::Files::One,
        {{"to", formats, "FORMAT"},
         outputOption(Tr::tr("The file to write, instead of standard output. For a whole document, the folder.")),
         {"all", Tr::tr("Write the whole document: every machine, the standard words and the data. For: %1.")
                     .arg(languages.join(", "))},
         {"namespace", Tr::tr("For a whole document: keeps its global names clear of the game's."), "NAME"},
         {"record", Tr::tr("Add the recorder, whose logs the debugger plays, and hot reload.")},
         {"style", Tr::tr("For cpp: “classes” gives a class to each state."), "STYLE"},
         {"host", Tr::tr("Write a skeleton of the game's side instead of the machine.")},
         {"self-test", Tr::tr("Write a test that replays a run against the exported machine instead.")},
         {"module", Tr::tr("For those two: the machine's file, without its ending. Default: the machine's name."),
          "NAME"},
         machineOption(),
         scenarioOption()});
    const QString format = call.required("to");
    requireFormat(format);
    const bool isFolder = (call.has("all") && !holdsAllMachines(format)) || isEngine(format);
    return isFolder ? exportWhole(call, format) : exportMachine(call, format);
}

} // namespace sandtable::cli
