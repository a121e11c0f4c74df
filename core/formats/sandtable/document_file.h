#pragma once

#include "model/document.h"

namespace sandtable {

/// Throws Error, with the line, for what is not a document. Mistakes in a machine are no reason: they are kept.
Document readDocument(const QByteArray& bytes);

/// Keys in a fixed order and defaults left out, so that the same document always gives the same bytes.
/// Throws Error rather than give anything that readDocument() would refuse, or that is too large for a file.
QByteArray writeDocument(const Document& document);

/// The same, for a file of this name. Also throws if that name would not be opened as a document.
QByteArray writeDocumentFor(const QString& path, const Document& document);

/// Throws what readDocument() would for the writer's own text, with the names that lead to the cause for a line.
void checkWritten(const QByteArray& utf8);

/// The JSON Schema of the format.
QByteArray documentSchema();

} // namespace sandtable
