#pragma once

#include "model/document.h"

namespace sandtable::bench {

struct Usage {
    double seconds = 0;   ///< On the wall clock.
    double megabytes = 0; ///< The most that the program, or a worker that it waited for, held at once.
    QByteArray output;
};

/// Runs `sandtable`, which must end with this exit code.
Usage runProgram(const QStringList& arguments, int exitCode = 0);
/// The peaks of the editor and of each of its helper programs, added up, from opening a document until all are idle.
double megabytesToOpen(const QString& path);
/// The path of a file with this document, which lasts until the benchmarks end.
QString fileOf(const Document& document);

} // namespace sandtable::bench
