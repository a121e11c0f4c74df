#include "exporting/targets.h"

#include "analysis/analysis.h"
#include "base/error.h"
#include "base/files.h"
#include "base/lists.h"
#include "base/tr.h"
#include "exporting/folder_writer.h"

#include <QDir>

namespace sandtable {
namespace {

template <class Container>
int positionOfPart(const Container& items, const QString& name) {
    const int position = name.isEmpty() ? 0 : indexNamed(items, name);
    if (position < 0)
        throw Error(Tr::tr("The document has no “%1” to export.").arg(name));
    return position;
}

void refuseErrors(const Document& document, const std::vector<Problem>& errors, const QString& file) {
    if (hasErrors(errors))
        throw Error(locationOf(document, errors.front()) + ": " + errors.front().message, 0, file);
}

void writeWhole(const Document& document, const ExportTarget& target, const QString& folder) {
    const codegen::Folder made = inFile(
        target.file, [&] { return codegen::generateFolder(target.format, document, target.nameSpace, target.record); });
    refuseErrors(document, made.errors, target.file);
    writeFolder(made.files, {target.format, target.nameSpace}, QDir(folder).absoluteFilePath(target.file));
}

} // namespace

bool isWhole(const ExportTarget& target) {
    return (target.all && !holdsAllMachines(target.format)) || isEngine(target.format);
}

ExportOptions optionsOf(const ExportTarget& target, codegen::Output output) {
    return {output, target.style, QFileInfo(target.file).completeBaseName(), target.record};
}

QString selfTestFileOf(const ExportTarget& target) {
    const QFileInfo file(target.file);
    return QDir(file.path()).filePath(file.completeBaseName() + "_test." + file.suffix());
}

bool needsConsent(const ExportTarget& target, const QString& folder) {
    if (isWhole(target))
        return !isBelow(QDir(folder).absoluteFilePath(target.file), folder);
    const ExportFormat* format = findNamed(exportFormats(), target.format);
    const QString root = QDir(folder).canonicalPath() + '/';
    const auto isInside = [&](const QString& name) {
        const QFileInfo file(QDir(folder), name);
        return !file.isSymLink() && (file.dir().canonicalPath() + '/').startsWith(root);
    };
    return !format || QFileInfo(target.file).suffix() != format->suffix || !isInside(target.file) ||
           !isInside(selfTestFileOf(target));
}

void writeTarget(const Document& document, const ExportTarget& target, const QString& folder) {
    if (isWhole(target)) {
        writeWhole(document, target, folder);
        return;
    }
    const int machine = (target.all || target.machine.isEmpty()) && holdsAllMachines(target.format)
                            ? noId
                            : positionOfPart(document.machines, target.machine);
    const auto write = [&](const QString& file, codegen::Output output) {
        const ExportResult result =
            exportAs(target.format, document, machine, positionOfPart(document.scenarios, target.scenario),
                     optionsOf(target, output), {folder});
        refuseErrors(document, result.errors, file);
        writeFile(QDir(folder).absoluteFilePath(file), result.bytes);
    };
    write(target.file, codegen::Output::Machine);
    if (target.selfTest)
        write(selfTestFileOf(target), codegen::Output::SelfTest);
}

} // namespace sandtable
