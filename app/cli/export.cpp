#include "base/files.h"
#include "base/lists.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "exporting/exports.h"

#include <QDir>

namespace sandtable::cli {
namespace {

int exportFolder(Call& call, const QString& format) {
    const QDir folder(call.required("output"));
    const Document document = call.open();
    const codegen::Folder result = codegen::generateFolder(format, document, call.value("namespace"));
    if (hasErrors(result.errors))
        return refuse(call, document, result.errors);
    for (const codegen::File& file : result.files) {
        const QFileInfo path(folder, file.path);
        path.dir().mkpath(".");
        if (!file.isUsers || !path.exists())
            writeFile(path.filePath(), file.text.toUtf8());
    }
    reportWritten(call, call.value("output"), result.notices);
    return Success;
}

} // namespace

int exportCommand(Call& call) {
    call.parse(Call::Files::One,
               {{"to", Tr::tr("One of: %1.").arg(namesOf(exportFormats()).join(", ")), "FORMAT"},
                outputOption(Tr::tr("The file to write, instead of standard output.")),
                {"style", Tr::tr("For cpp: “classes” gives a class to each state."), "STYLE"},
                {"host", Tr::tr("Write a skeleton of the game's side instead of the machine.")},
                {"self-test", Tr::tr("Write a test that replays a run against the exported machine instead.")},
                {"module",
                 Tr::tr("For those two: the machine's file, without its ending. Default: the machine's name."), "NAME"},
                {"all", Tr::tr("Write the whole document into the folder that -o names.")},
                {"namespace", Tr::tr("For a whole document: keeps its names clear of the game's."), "NAME"},
                machineOption(),
                scenarioOption()});
    const QString format = call.required("to");
    const codegen::FolderTarget* engine = findNamed(codegen::folderTargets(), format);
    if (call.has("all") || (engine && engine->isEngine))
        return exportFolder(call, format);
    if (call.has("host") && call.has("self-test"))
        throw Error(Tr::tr("--host and --self-test are two files. Export one at a time."));
    const codegen::Output output = call.has("host")        ? codegen::Output::Host
                                   : call.has("self-test") ? codegen::Output::SelfTest
                                                           : codegen::Output::Machine;
    Document document = call.open();
    const int machine = call.machineIn(document);
    const int scenario = call.scenarioIn(document);
    const ExportResult result =
        exportAs(format, document, machine, scenario, {output, call.value("style"), call.value("module")});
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

} // namespace sandtable::cli
