#include "exporting/exports.h"

#include "analysis/analysis.h"
#include "base/error.h"
#include "base/lists.h"
#include "base/text.h"
#include "base/tr.h"
#include "codegen/tuning.h"
#include "design_document/design_document.h"
#include "formats/dot/dot.h"
#include "formats/left_out.h"
#include "formats/mermaid/mermaid.h"
#include "formats/plantuml/plantuml.h"
#include "formats/scxml/scxml.h"
#include "formats/tables/transition_table.h"
#include "render/pictures.h"

namespace sandtable {
namespace {

auto ofMachine(const std::function<Exported(const Machine&)>& write) {
    return [write](const Document& document, int machine, int /*scenario*/, const ExportContext& /*context*/) {
        const Exported exported = write(document.machines[machine]);
        return ExportResult{exported.bytes, exported.notices};
    };
}

/// For a format that holds expressions, but not the document around them.
auto ofChart(Exported (*write)(const Machine&)) {
    return [write](const Document& document, int machine, int scenario, const ExportContext& context) {
        ExportResult result = ofMachine(write)(document, machine, scenario, context);
        result.notices += leftOutAround(document, machine);
        return result;
    };
}

auto ofDiagram(render::PictureFormat format) {
    return ofMachine([format](const Machine& machine) { return render::diagramPicture(machine, format); });
}

ExportResult ofCode(const codegen::Generated& generated) {
    return {generated.code.toUtf8(), generated.notices, generated.errors};
}

ExportResult ofDesign(const Document& document, int machine, int scenario, const ExportContext& context) {
    const Exported page = design::designDocument(document, {machine, scenario, context.folder, context.cancelled});
    return {page.bytes, page.notices};
}

std::vector<ExportFormat> afterCodeFormats(const std::vector<ExportFormat>& others) {
    std::vector<ExportFormat> formats;
    for (const codegen::Target& target : codegen::targets()) {
        const auto write = [name = target.name](const Document& document, int machine, int scenario,
                                                const ExportContext& /*context*/) {
            return ofCode(codegen::generate(name, document, machine, scenario));
        };
        formats.push_back(
            {target.name, target.suffix, target.title, true, true, write, target.styles, target.isGeneral});
    }
    formats.insert(formats.end(), others.begin(), others.end());
    return formats;
}

} // namespace

const std::vector<ExportFormat>& exportFormats() {
    static const std::vector<ExportFormat> formats = afterCodeFormats({
        {"dot", "dot", Tr::tr("Graphviz DOT"), true, false, ofChart(writeDot)},
        {"scxml", "scxml", Tr::tr("SCXML"), true, false, ofChart(writeScxml)},
        {"mermaid", "mmd", Tr::tr("Mermaid"), true, false, ofChart(writeMermaid)},
        {"plantuml", "puml", Tr::tr("PlantUML"), true, false, ofChart(writePlantUml)},
        {"csv", "csv", Tr::tr("Transition table (CSV)"), true, false, ofChart(writeTransitionTable)},
        {"tuning", "tuning", Tr::tr("Parameters and curves, for a running game"), true, false,
         [](const Document& document, int /*machine*/, int /*scenario*/, const ExportContext& /*context*/) {
             return ofCode(codegen::tuningOf(document));
         }},
        {"svg", "svg", Tr::tr("Picture (SVG)"), false, false, ofDiagram(render::PictureFormat::Svg)},
        {"png", "png", Tr::tr("Picture (PNG)"), false, false, ofDiagram(render::PictureFormat::Png)},
        {"pdf", "pdf", Tr::tr("Picture (PDF)"), false, false, ofDiagram(render::PictureFormat::Pdf)},
        {.name = designFormat,
         .suffix = "html",
         .title = Tr::tr("Design document (HTML)"),
         .isText = false,
         .write = ofDesign,
         .holdsAll = true},
    });
    return formats;
}

const std::vector<codegen::FolderTarget>& folderFormats() {
    static const std::vector<codegen::FolderTarget> formats = [] {
        std::vector<codegen::FolderTarget> all = codegen::folderTargets();
        std::ranges::stable_partition(all, &codegen::FolderTarget::isEngine);
        return all;
    }();
    return formats;
}

bool isEngine(const QString& format) {
    const codegen::FolderTarget* found = findNamed(folderFormats(), format);
    return found && found->isEngine;
}

bool holdsAllMachines(const QString& format) {
    const ExportFormat* found = findNamed(exportFormats(), format);
    return found && found->holdsAll;
}

QStringList formatNames() {
    QStringList names = namesOf(folderFormats());
    names.removeIf([](const QString& name) { return findNamed(exportFormats(), name) != nullptr; });
    return names + namesOf(exportFormats());
}

void requireFormat(const QString& format) {
    if (const QStringList names = formatNames(); !names.contains(format))
        throw Error(Tr::tr("“%1” is not one of: %2.").arg(format, names.join(", ")) + didYouMean(format, names));
}

QStringList errorLines(const Document& document, const std::vector<Problem>& errors) {
    QStringList lines;
    if (!errors.empty())
        lines << Tr::tr("It can be exported once this is put right:");
    for (const Problem& error : errors)
        lines << locationOf(document, error) + ": " + error.message;
    lines.removeDuplicates();
    return lines;
}

ExportResult exportAs(const QString& format, const Document& document, int machine, int scenario,
                      const ExportOptions& options, const ExportContext& context) {
    requireFormat(format);
    const ExportFormat* found = findNamed(exportFormats(), format);
    if (!found)
        throw Error(Tr::tr("Only a whole document can be exported to %1.").arg(format));
    if ((machine < 0 && !found->holdsAll) || machine >= document.machines.size())
        throw Error(Tr::tr("The document has no machine to export."));
    if (found->isCode)
        return ofCode(codegen::generate(format, document, machine, scenario, options));
    if (options.records)
        throw Error(Tr::tr("Only code has a recorder, and %1 is not code.").arg(format));
    if (!options.style.isEmpty() || options.output != codegen::Output::Machine)
        throw Error(Tr::tr("Only code has styles, host skeletons and self-tests, and %1 is not code.").arg(format));
    return found->write(document, machine, scenario, context);
}

} // namespace sandtable
