#pragma once

#include <QByteArray>
#include <QString>

namespace sandtable {

/// A short text that differs whenever the bytes do.
QByteArray fingerprintOf(const QByteArray& bytes);

/// That of a file's bytes as they are now. Empty if there is no such file, or it is a pipe or a device.
QByteArray fingerprintOfFile(const QString& path);

/// Whether there is a file, and it is another than the one that had this fingerprint.
bool hasChangedSince(const QString& path, const QByteArray& fingerprint);

} // namespace sandtable
