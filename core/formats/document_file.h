#pragma once

#include "model/document.h"

namespace sandtable {

/// Throws Error, with the line, for what is not a document. Mistakes in a machine are no reason: they are kept.
Document readDocument(const QByteArray& bytes);

/// Keys in a fixed order and defaults left out, so that the same document always gives the same bytes.
QByteArray writeDocument(const Document& document);

/// The JSON Schema of the format.
QByteArray documentSchema();

} // namespace sandtable
