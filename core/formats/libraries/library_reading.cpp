#include "formats/libraries/shelf.h"

#include "base/cancelling.h"
#include "base/error.h"
#include "base/files.h"
#include "base/limits.h"
#include "base/lists.h"
#include "base/tr.h"
#include "edits/library_parts.h"
#include "formats/libraries/library_paths.h"
#include "formats/sandtable/document_file.h"
#include "vocabulary/vocabulary.h"

#include <QFileInfo>

// Naming the resource makes the linker take it along. Qt's macro works only outside namespaces.
static bool registerBuiltInLibraries() {
    Q_INIT_RESOURCE(libraries);
    return true;
}

namespace sandtable {
namespace {

QByteArray readBuiltInLibrary(const QString& path) {
    [[maybe_unused]] static const bool isRegistered = registerBuiltInLibraries();
    if (!QFileInfo::exists(path))
        throw Error(Tr::tr("This release has no such built-in library. It may be from a newer Sandtable."));
    return readFile(path);
}

PartName partNameOf(edits::Sort sort, const QString& name) {
    return {sort == edits::Sort::Machine ? NameSpace::Machines
            : sort == edits::Sort::Skill ? NameSpace::Skills
                                         : NameSpace::Expressions,
            name};
}

QMultiMap<PartName, PartName> usersIn(const Document& parts) {
    QMultiMap<PartName, PartName> users;
    const edits::References references(parts);
    for (const edits::Reference& use : references.all()) {
        const std::optional<edits::PartOrigin> used = edits::partNamedBy(parts, use.symbol);
        const std::optional<edits::PartOrigin> user = edits::partAround(parts, use.location);
        if (use.role == edits::Role::Declaration || !user || (!used && use.symbol.sort != edits::Sort::Word))
            continue;
        const PartName name = partNameOf(use.symbol.sort, used ? used->name : use.symbol.name);
        if (const PartName by = partNameOf(user->symbol.sort, user->name); !users.contains(name, by))
            users.insert(name, by);
    }
    return users;
}

/// A kind that is not given a value is the first in the table, which is another in a document that uses the library.
void spellOutFirstKinds(Document& parts) {
    for (Machine& machine : parts.machines)
        for (const auto list : {&Machine::parameters, &Machine::variables, &Machine::inputs})
            for (Declaration& declared : machine.*list)
                if (declared.type.enumName() == kindEnumName && isUnset(declared.value) && !parts.kinds.isEmpty())
                    declared.value = parts.kinds.constFirst().name;
}

/// Reads each file once, however many ways lead to it.
class ShelfReader {
public:
    explicit ShelfReader(const LibraryReader& read) : m_read(read ? read : readLibraryFromDisk) {}

    Shelf shelfFor(const QStringList& entries, const QString& home) {
        Shelf shelf{home};
        m_open << home;
        for (const QString& entry : entries) {
            const QString path = libraryPath(entry, home);
            Library library = libraryAt(realPathOf(path));
            library.files << path << library.home;
            shelf.libraries[path] = library;
        }
        m_open.removeLast();
        return shelf;
    }

private:
    Library libraryAt(const QString& home) {
        stopIfCancelled();
        if (m_open.contains(home))
            return {home, Tr::tr("The libraries lead in a circle. Take one of them out of the list that names it.")};
        if (!m_known.contains(home)) {
            Library library{home};
            try {
                fill(library, readDocument(bytesAt(home)));
            } catch (const Error& error) {
                library.failure = error.line > 0 ? Tr::tr("Line %1: %2").arg(error.line).arg(error.cause) : error.cause;
            }
            m_known[home] = library;
        }
        return m_known[home];
    }

    QByteArray bytesAt(const QString& path) {
        if (++m_files > mostLibraries)
            throw Error(Tr::tr("There are more libraries than the limit of %1.").arg(mostLibraries));
        QByteArray bytes;
        if (m_bytes <= limits::fileBytes)
            bytes = isBuiltInLibrary(path) ? readBuiltInLibrary(path) : m_read(path);
        m_bytes += bytes.size();
        if (m_bytes > limits::fileBytes)
            throw Error(
                Tr::tr("Together, the libraries are larger than the limit of %1 MiB.").arg(limits::fileBytes >> 20));
        return bytes;
    }

    void fill(Library& library, const Document& document) {
        Document parts{.libraries = document.libraries};
        edits::forEachPartList([&](auto list) { parts.*list = document.*list; });
        // These serve only to show its behaviours off.
        if (isBuiltInLibrary(library.home))
            parts.kinds.clear();
        const Shelf shelf = shelfFor(document.libraries, library.home);
        library.parts = joined(parts, shelf);
        spellOutFirstKinds(library.parts);
        library.users = usersIn(library.parts);
        for (const Library& inner : shelf.libraries)
            library.files += inner.files;
        library.files.removeDuplicates();
    }

    LibraryReader m_read;
    QStringList m_open; ///< The files that lead to the one being read.
    QHash<QString, Library> m_known;
    int m_files = 0;
    qsizetype m_bytes = 0;
};

} // namespace

QByteArray readLibraryFromDisk(const QString& path) {
    const QFileInfo file(path);
    if (!file.exists())
        throw Error(Tr::tr("There is no such file. Put it back, or correct the path."));
    // A pipe could keep the reader waiting for ever.
    if (!file.isFile())
        throw Error(Tr::tr("This is not a file. Correct the path."));
    return readFile(path);
}

bool Shelf::hasAllOf(const Document& document) const {
    return std::ranges::all_of(document.libraries,
                               [this](const QString& entry) { return libraries.contains(libraryPath(entry, home)); });
}

Shelf readShelf(const QStringList& entries, const QString& home, const LibraryReader& read) {
    return ShelfReader(read).shelfFor(entries, home);
}

} // namespace sandtable
