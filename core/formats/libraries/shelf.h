#pragma once

#include "formats/libraries/libraries.h"

#include <QHash>
#include <QMultiMap>

namespace sandtable {

/// With those that they use in turn. Together they may be as large as one file.
inline constexpr int mostLibraries = 100;

/// Functions, curves and kinds are all written as bare names, so they share theirs, also with the built-in words.
enum class NameSpace { Machines, Expressions, Skills };
using PartName = std::pair<NameSpace, QString>;

/// A library as it was read.
struct Library {
    QString home;    ///< The real path of its file.
    QString failure; ///< Why it gives nothing.
    Document parts;  ///< What it gives, with the parts and problems of its own libraries.
    /// For each name, the parts that mention it.
    QMultiMap<PartName, PartName> users;
    QStringList files; ///< All that were read or looked for, also for its own libraries.
};

/// The libraries that have been read for one document.
struct Shelf {
    QString home;                      ///< The real path of the document's file. Empty if it has none.
    QHash<QString, Library> libraries; ///< By libraryPath().

    bool hasAllOf(const Document& document) const;
};

/// `entries` are as in Document::libraries.
Shelf readShelf(const QStringList& entries, const QString& home, const LibraryReader& read = {});

/// The document's own parts, and then those of its libraries, in place of any that it had. It asks the disk nothing.
/// A name that would stand for two things is a problem, and the libraries' parts that have or mention it are left out.
Document joined(const Document& document, const Shelf& shelf);

} // namespace sandtable
