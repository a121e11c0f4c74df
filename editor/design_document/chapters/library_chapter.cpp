#include "base/tr.h"
#include "design_document/chapters/chapters.h"
#include "edits/library_parts.h"

namespace sandtable::design {

Chapter libraryChapter(const Page& page) {
    QMap<QString, QList<Html>> given;
    QMap<QString, QStringList> unused;
    edits::forEachPartList([&](auto list) {
        for (const auto& part : page.document.*list) {
            if (part.library.isEmpty())
                continue;
            QList<Html>& parts = given[part.library];
            if constexpr (!std::is_same_v<decltype(part), const Machine&>)
                parts << codeOf(part.name);
            else if (page.describes(static_cast<int>(&part - page.document.machines.constData())))
                parts << page.machineLink(part.name);
            else
                unused[part.library] << part.name;
        }
    });
    QList<QList<Html>> rows;
    for (const auto& [library, parts] : given.asKeyValueRange())
        rows << QList<Html>{libraryTitle(library), joined(parts, ", "), unused.value(library).join(", ")};
    return {"libraries", Tr::tr("Libraries"),
            tableOf({Tr::tr("Source"), Tr::tr("Gives"), Tr::tr("Machines that are not described here")}, rows)};
}

} // namespace sandtable::design
