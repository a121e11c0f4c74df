#include "cli/commands.h"
#include "cli/output.h"
#include "formats/open_file.h"
#include "render/auto_layout.h"

namespace sandtable::cli {

int importCommand(Call& call) {
    call.parse(Call::Files::One, {outputOption(Tr::tr("The document to write.")), blockedOption()});
    const QString output = call.required("output");
    Imported imported = call.import(call.file());
    imported.document = withoutNeedlessMap(imported.document, call.file());
    for (Machine& machine : imported.document.machines) {
        if (!machine.library.isEmpty() || !render::needsLayout(machine))
            continue;
        try {
            layout::Graphviz graphviz;
            machine.diagram = render::layOut(machine, graphviz);
        } catch (const Error& error) {
            imported.notices << Tr::tr("“%1” is not laid out. %2").arg(machine.name, error.cause);
        }
    }
    call.save("output", call.documentFor(output, imported.document));
    reportWritten(call, output, imported.notices);
    return Success;
}

} // namespace sandtable::cli
