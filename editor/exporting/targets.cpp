#include "exporting/targets.h"

#include "analysis/analysis.h"
#include "base/error.h"
#include "base/files.h"
#include "base/lists.h"
#include "base/tr.h"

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

} // namespace

ExportOptions optionsOf(const ExportTarget& target, codegen::Output output) {
    return {output, target.style, QFileInfo(target.file).completeBaseName()};
}

QString selfTestFileOf(const ExportTarget& target) {
    const QFileInfo file(target.file);
    return QDir(file.path()).filePath(file.completeBaseName() + "_test." + file.suffix());
}

bool needsConsent(const ExportTarget& target, const QString& folder) {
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
    const auto write = [&](const QString& file, codegen::Output output) {
        const ExportResult result =
            exportAs(target.format, document, positionOfPart(document.machines, target.machine),
                     positionOfPart(document.scenarios, target.scenario), optionsOf(target, output));
        if (hasErrors(result.errors))
            throw Error(locationOf(document, result.errors.front()) + ": " + result.errors.front().message, 0, file);
        writeFile(QDir(folder).absoluteFilePath(file), result.bytes);
    };
    write(target.file, codegen::Output::Machine);
    if (target.selfTest)
        write(selfTestFileOf(target), codegen::Output::SelfTest);
}

} // namespace sandtable
