#pragma once

#include <QString>

/// An entry is a library as a document names it. A home is the real path of that document's file, or else empty.
namespace sandtable {

/// The behaviours that the Add menu offers. A released library is never edited, so a better one gets the next number.
inline constexpr QStringView everydayLibrary = u"builtin:everyday-1";

/// Whether an entry, or the path for one, stands for a library that is inside the program.
bool isBuiltInLibrary(const QString& entry);

/// What the editor calls it.
QString libraryTitle(const QString& entry);

/// Absolute, with its symbolic links followed. The file need not exist.
QString realPathOf(const QString& path);

/// Where to read an entry's file. It asks the disk nothing.
QString libraryPath(const QString& entry, const QString& home);
/// The other way round.
QString libraryEntry(const QString& path, const QString& home);

} // namespace sandtable
