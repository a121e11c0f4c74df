#pragma once

#include <QByteArray>
#include <QString>

namespace sandtable {

/// Throws Error if the file cannot be read or is past the size limit.
QByteArray readFile(const QString& path);

/// Replaces the file in one step, so that a failure leaves the old one whole. Throws Error.
void writeFile(const QString& path, const QByteArray& bytes);

/// UTF-8, or what a byte-order mark announces. Throws Error for anything else.
QString decodeText(const QByteArray& bytes);

} // namespace sandtable
