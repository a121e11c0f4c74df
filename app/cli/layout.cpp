#include "base/files.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "formats/document_file.h"
#include "formats/open_file.h"
#include "render/auto_layout.h"

namespace sandtable::cli {

int layoutCommand(Call& call) {
    call.parse(Call::Files::One,
               {outputOption(Tr::tr("The document to write. By default a document is changed in place, and an "
                                    "imported file goes to standard output.")),
                {"machine", Tr::tr("Lay out only this machine."), "NAME"},
                {"direction", Tr::tr("Which way the diagram flows: right or down."), "WAY"}});
    if (call.has("direction") && call.value("direction") != "right" && call.value("direction") != "down")
        throw Error(Tr::tr("--direction takes right or down, not “%1”.").arg(call.value("direction")));
    Document document = call.open();
    for (int index = 0; index < document.machines.size(); ++index) {
        if (call.has("machine") && index != call.machineIn(document))
            continue;
        Machine& machine = document.machines[index];
        if (call.has("direction"))
            machine.diagram.direction =
                call.value("direction") == "down" ? Direction::TopToBottom : Direction::LeftToRight;
        layout::Graphviz graphviz;
        machine.diagram = inFile(call.file(), [&] { return render::layOut(machine, graphviz); });
    }

    const QByteArray bytes = writeDocument(document);
    const QString output = call.has("output") ? call.value("output") : call.file();
    if (isDocumentPath(call.file())) {
        writeFile(output, bytes);
    } else if (call.has("output")) {
        call.save("output", bytes);
    } else {
        call.write(bytes);
        return Success;
    }
    reportWritten(call, output, {});
    return Success;
}

} // namespace sandtable::cli
