#include "base/lists.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "exporting/exports.h"

namespace sandtable::cli {

int exportCommand(Call& call) {
    call.parse(Call::Files::One, {{"to", Tr::tr("One of: %1.").arg(namesOf(exportFormats()).join(", ")), "FORMAT"},
                                  outputOption(Tr::tr("The file to write, instead of standard output.")),
                                  machineOption(),
                                  scenarioOption()});
    const QString format = call.required("to");
    Document document = call.open();
    const int machine = call.machineIn(document);
    const int scenario = call.scenarioIn(document);
    const ExportResult result = exportAs(format, document, machine, scenario);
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
