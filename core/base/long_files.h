#pragma once

#include "base/stream.h"

#include <QByteArray>
#include <QString>

/// The readers of files.h, in pieces, for a file that is not to be held in memory.
namespace sandtable {

/// Throws Error as readFile() does, now or when it is read. What comes through a pipe is put in a temporary file.
Stream<QByteArray> bytesInPieces(const QString& path);

/// Throws Error as decodeText() does, when it is read. The first piece must hold all of a byte-order mark.
Stream<QString> decodedInPieces(Stream<QByteArray> bytes, const QString& encoding = {});

} // namespace sandtable
