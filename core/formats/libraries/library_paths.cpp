#include "formats/libraries/library_paths.h"

#include "base/paths.h"
#include "base/tr.h"

#include <QDir>

namespace sandtable {
namespace {

constexpr QLatin1StringView builtInScheme("builtin:");
constexpr QLatin1StringView builtInFolder(":/libraries/");

} // namespace

bool isBuiltInLibrary(const QString& entry) {
    return entry.startsWith(builtInScheme) || entry.startsWith(builtInFolder);
}

QString libraryTitle(const QString& entry) {
    return entry == everydayLibrary ? Tr::tr("Everyday behaviours") : entry;
}

QString realPathOf(const QString& path) {
    return path.isEmpty() || path.startsWith(':') ? path : resolvedPath(path);
}

QString libraryPath(const QString& entry, const QString& home) {
    if (entry.startsWith(builtInScheme))
        return builtInFolder + entry.mid(builtInScheme.size()) + ".sandtable";
    return QDir::cleanPath(QFileInfo(home).dir().absoluteFilePath(QString(entry).replace('\\', '/')));
}

QString libraryEntry(const QString& path, const QString& home) {
    if (path.startsWith(builtInFolder))
        return builtInScheme + QFileInfo(path).completeBaseName();
    return home.isEmpty() ? path : QFileInfo(home).dir().relativeFilePath(path);
}

} // namespace sandtable
