#include "base/files.h"
#include "base/fingerprint.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "formats/open_file.h"
#include "formats/sandtable/document_file.h"
#include "render/auto_layout.h"
#include "render/dense_machines.h"

#include <QFileInfo>

namespace sandtable::cli {

int layoutCommand(Call& call) {
    call.parse(Call::Files::One,
               {outputOption(Tr::tr("The document to write. By default a document is changed in place, and an "
                                    "imported file goes to standard output.")),
                {"machine", Tr::tr("Lay out only this machine."), "NAME"},
                {"direction", Tr::tr("Which way the diagram flows: right or down. By default, whichever reads best."),
                 "WAY"}});
    if (call.has("direction") && call.value("direction") != "right" && call.value("direction") != "down")
        throw Error(Tr::tr("--direction takes right or down, not “%1”.").arg(call.value("direction")));
    render::LayoutAim aim;
    if (call.has("direction"))
        aim.direction = call.value("direction") == "down" ? Direction::TopToBottom : Direction::LeftToRight;
    const QByteArray asRead = fingerprintOfFile(call.file());
    Document document = withoutNeedlessMap(call.open(), call.file());
    QStringList notices;
    for (int index = 0; index < document.machines.size(); ++index) {
        if (call.has("machine") && index != call.machineIn(document))
            continue;
        Machine& machine = document.machines[index];
        if (!machine.library.isEmpty() && call.has("machine"))
            throw Error(Tr::tr("“%1” is from the library %2. Lay out that file.").arg(machine.name, machine.library), 0,
                        call.file());
        if (!machine.library.isEmpty())
            continue;
        layout::Graphviz graphviz;
        machine.diagram = inFile(call.file(), [&] { return render::layOut(machine, graphviz, aim); });
        if (render::isDense(machine))
            notices << Tr::tr("%1 Its states are set in rows.").arg(render::densityNotice(machine));
    }

    const bool isDocument = isDocumentPath(call.file());
    if (!isDocument && !call.has("output")) {
        call.write(writeDocument(document));
        return Success;
    }
    const QString output = call.has("output") ? call.value("output") : call.file();
    const QByteArray bytes = call.documentFor(output, document);
    if (!isDocument || QFileInfo(output) != QFileInfo(call.file()))
        call.save("output", bytes);
    else if (hasChangedSince(output, asRead))
        throw Error(Tr::tr("Another program changed the file while it was laid out, so it is left as it is."), 0,
                    output);
    else
        writeFile(output, bytes);
    reportWritten(call, output, notices);
    return Success;
}

} // namespace sandtable::cli
