#include "base/paths.h"

#include <QDir>
#include <QFileInfo>

namespace sandtable {

// With MinGW, std::filesystem::weakly_canonical() knows neither links nor network shares.
QString resolvedPath(const QString& path) {
    const QFileInfo file(path);
    if (file.exists())
        return file.canonicalFilePath();
    if (file.path() == path)
        return path;
    // "missing/../link" comes to something that exists after all.
    const QFileInfo joined(QDir::cleanPath(QDir(resolvedPath(file.path())).filePath(file.fileName())));
    return joined.exists() ? joined.canonicalFilePath() : joined.filePath();
}

bool isNullDevice(const QString& path) {
#ifdef Q_OS_WIN
    if (QFileInfo(path).fileName().compare("nul", Qt::CaseInsensitive) == 0)
        return true;
#endif
    return path == "/dev/null";
}

} // namespace sandtable
