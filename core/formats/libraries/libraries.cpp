#include "formats/libraries/libraries.h"

#include "base/tr.h"
#include "edits/library_parts.h"
#include "formats/libraries/library_paths.h"
#include "formats/libraries/shelf.h"

#include <QDir>

namespace sandtable {

Document withLibraries(const Document& document, const QString& path, const LibraryReader& read) {
    return joined(document, readShelf(document.libraries, realPathOf(path), read));
}

Document selfContained(Document document) {
    document = edits::withLibrariesAsOwn(std::move(document));
    document.libraries.clear();
    document.libraryProblems.clear();
    return document;
}

Document relocated(Document document, const QString& from, const QString& to) {
    if (document.libraries.isEmpty() || from == to)
        return document;
    const QString oldHome = realPathOf(from);
    const QString newHome = realPathOf(to);
    if (!from.isEmpty() && QFileInfo(oldHome).path() == QFileInfo(newHome).path())
        return document;
    for (QString& entry : document.libraries)
        if (from.isEmpty() || QDir::isRelativePath(entry))
            entry = libraryEntry(libraryPath(entry, oldHome), newHome);
    return document;
}

QStringList libraryNotices(const Document& document) {
    QStringList notices;
    for (const LibraryProblem& problem : document.libraryProblems)
        notices << Tr::tr("Library %1").arg(problem.message);
    return notices;
}

} // namespace sandtable
