#pragma once

#include <QString>

namespace sandtable {

/// Absolute, and without symbolic links, junctions and "..". The end of the path need not exist: it means the same once
/// the missing folders are made.
QString resolvedPath(const QString& path);

/// "/dev/null" on any system, or "NUL" on Windows.
bool isNullDevice(const QString& path);

} // namespace sandtable
