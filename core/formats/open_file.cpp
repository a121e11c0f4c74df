#include "formats/open_file.h"

#include "base/error.h"
#include "base/files.h"
#include "base/tr.h"
#include "formats/animator/animator.h"
#include "formats/dot/dot.h"
#include "formats/drawio/drawio.h"
#include "formats/libraries/libraries.h"
#include "formats/maps/maps.h"
#include "formats/mermaid/mermaid.h"
#include "formats/plantuml/plantuml.h"
#include "formats/sandtable/document_file.h"
#include "formats/scxml/scxml.h"
#include "formats/tables/markdown_tables.h"
#include "formats/tables/table_file.h"
#include "formats/tables/transition_table.h"
#include "vocabulary/map_use.h"

#include <QFileInfo>

namespace sandtable {
namespace {

using BytesReader = Imported (*)(const QByteArray& bytes, const QString& name, const ImportChoices& choices);
using TextReader = Imported (*)(const QString& text, const QString& name, const ImportChoices& choices);
/// A format that states its own encoding is given the bytes.
using Importer = std::variant<BytesReader, TextReader>;

/// For a format that has no labels to interpret.
template <Imported (*Read)(const QByteArray& bytes, const QString& name)>
Imported withoutChoices(const QByteArray& bytes, const QString& name, const ImportChoices& /*choices*/) {
    return Read(bytes, name);
}

/// Markdown and plain text can hold any of these.
Imported importDiagramOrTable(const QString& text, const QString& name, const ImportChoices& choices) {
    return (isMermaid(text) ? readMermaid : isPlantUml(text) ? readPlantUml : importTable)(text, name, choices);
}

/// Prose has commas too, so only what Markdown calls a table counts as one.
Imported importMarkdown(const QString& text, const QString& name, const ImportChoices& choices) {
    const bool hasDiagram = isMermaid(text) || isPlantUml(text);
    const bool hasTable = hasMarkdownTable(text);
    if (!hasDiagram && !hasTable)
        throw Error(Tr::tr("There is neither a table nor a Mermaid or PlantUML diagram here."), 1);
    Imported imported = importDiagramOrTable(text, name, choices);
    if (hasDiagram && hasTable)
        imported.notices << Tr::tr("The file's diagram was read, and its tables were not.");
    return imported;
}

const QMap<QString, Importer>& importers() {
    // clang-format off
    static const QMap<QString, Importer> bySuffix{
        {"controller", withoutChoices<readAnimator>},
        {"csv", importTable},
        {"dio", readDrawio},
        {"dot", readDot},
        {"drawio", readDrawio},
        {"gv", readDot},
        {"iuml", readPlantUml},
        {"md", importMarkdown},
        {"mermaid", readMermaid},
        {"mmd", readMermaid},
        {"overridecontroller", withoutChoices<readAnimator>},
        {"plantuml", readPlantUml},
        {"pu", readPlantUml},
        {"puml", readPlantUml},
        {"scxml", withoutChoices<readScxml>},
        {"svg", readDrawio},
        {"tsv", importTable},
        {"txt", importDiagramOrTable},
        {"wsd", readPlantUml},
        {"xml", readDrawio},
    };
    // clang-format on
    return bySuffix;
}

} // namespace

QStringList importSuffixes() {
    return importers().keys() + mapSuffixes();
}

bool isDocumentPath(const QString& path) {
    return !importers().contains(QFileInfo(path).suffix().toLower()) && !isMapPath(path);
}

bool takesEncoding(const QString& path) {
    return std::holds_alternative<TextReader>(importers().value(QFileInfo(path).suffix().toLower()));
}

Imported openFile(const QString& path, const ImportChoices& choices) {
    Imported imported = openFileAlone(path, choices);
    if (!imported.document.libraries.isEmpty())
        imported.document = withLibraries(imported.document, path);
    imported.notices += libraryNotices(imported.document);
    return imported;
}

Imported openFileAlone(const QString& path, const ImportChoices& choices) {
    return inFile(path, [&]() -> Imported {
        if (isMapPath(path))
            return importMap(path, choices.blocked);
        if (!choices.blocked.isEmpty())
            throw Error(Tr::tr("Only a map from Tiled or LDtk has layers that can block."));
        const QFileInfo file(path);
        const QByteArray bytes = readUnlessWorkbook(path);
        if (!isDocumentPath(path)) {
            const Importer read = importers()[file.suffix().toLower()];
            const QString name = file.completeBaseName();
            Imported imported = takesEncoding(path)
                                    ? std::get<TextReader>(read)(decodeText(bytes, choices.encoding), name, choices)
                                    : std::get<BytesReader>(read)(bytes, name, choices);
            imported.document = withScenario(imported.document);
            return imported;
        }
        if (file.suffix() != documentSuffix && !bytes.contains("\"sandtable\"")) {
            refuseWorkbookEnding(path);
            throw Error(Tr::tr("This is not a Sandtable document. Other files are imported by their ending: %1.")
                            .arg(importSuffixes().join(", ")));
        }
        return {readDocument(bytes)};
    });
}

Document withoutNeedlessMap(Document document, const QString& path) {
    const Machine first = document.machines.value(0);
    if (isDocumentPath(path) || isMapPath(path) || usesMap(document, first))
        return document;
    document.kinds.clear();
    document.scenarios.clear();
    addScenarioWithoutMap(document, first);
    return document;
}

} // namespace sandtable
