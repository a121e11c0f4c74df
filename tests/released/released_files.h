#pragma once

#include "support/files.h"

#include <QDir>

namespace sandtable::test {

/// "566fde1/hero.sandrun" gives that file's path. What is there was written by a release, and never changes.
inline QString releasedPath(const QString& name) {
    return sourcePath("tests/data/released/" + name);
}

/// The names, as releasedPath() takes them, of the released files that match one of the patterns.
inline QStringList releasedFiles(const QStringList& patterns) {
    const QDir all(releasedPath({}));
    QStringList names;
    for (const QString& release : all.entryList(QDir::Dirs | QDir::NoDotAndDotDot))
        for (const QString& file : QDir(all.filePath(release)).entryList(patterns, QDir::Files))
            names << release + '/' + file;
    return names;
}

} // namespace sandtable::test
