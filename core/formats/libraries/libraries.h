#pragma once

#include "model/document.h"

#include <functional>

namespace sandtable {

/// Gives the bytes of the file at an absolute path, or throws Error.
using LibraryReader = std::function<QByteArray(const QString& path)>;
QByteArray readLibraryFromDisk(const QString& path);

/// The document with what its libraries give, as if it were the file at `path`. Without `read` they are taken from
/// the disk. Whatever goes wrong with one becomes an entry of `libraryProblems`.
Document withLibraries(const Document& document, const QString& path, const LibraryReader& read = {});

/// With all that it has from libraries as its own, so that a file of it needs no other.
Document selfContained(Document document);

/// For a document that was the file `from` and is to be the file `to`: its libraries stay the same files.
/// `from` is empty for one that has no file yet, and so knows its libraries by absolute paths.
Document relocated(Document document, const QString& from, const QString& to);

/// A line for each of its `libraryProblems`.
QStringList libraryNotices(const Document& document);

} // namespace sandtable
