#pragma once

#include "formats/converted.h"

namespace sandtable {

inline constexpr QStringView documentSuffix = u"sandtable";
/// A document with a `replay` in it.
inline constexpr QStringView replaySuffix = u"sandrun";

/// The file name endings of what can be imported, without dots.
QStringList importSuffixes();
/// Whether the file is one of ours, as opposed to one to import.
bool isDocumentPath(const QString& path);

/// Whether it is text of which the designer may have to name the encoding.
bool takesEncoding(const QString& path);

/// Reads a document with its libraries, or imports a file by its name's ending. Throws Error.
Imported openFile(const QString& path, const ImportChoices& choices = {});
/// The same without reading the libraries.
Imported openFileAlone(const QString& path, const ImportChoices& choices = {});

/// For what openFile() has made of `path`, if it is to be kept: a chart that uses no map loses the arena that it came
/// with. A chart that is only run keeps it, since a run's hash covers the arena.
Document withoutNeedlessMap(Document document, const QString& path);

} // namespace sandtable
