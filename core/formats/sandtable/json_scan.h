#pragma once

#include "formats/sandtable/flat_json.h"

#include <QByteArray>
#include <QStringList>

namespace sandtable {

/// Throws Error, with the line, for bad syntax, a key given twice, or nesting past what a document can have.
void checkJson(const QByteArray& utf8);
/// Throws as checkJson() does.
FlatJson parseJson(const QByteArray& utf8);

/// The line of the value that these keys and list positions lead to.
int lineOfPath(const QByteArray& utf8, const QStringList& path);

} // namespace sandtable
