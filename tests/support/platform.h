#pragma once

#include <QString>

namespace sandtable::test {

/// On Windows, leaves the test function and counts it as skipped.
void skipOnWindows(const QString& reason);

/// The same, if the program is missing. Elsewhere `./dev` has installed it, so a test fails without it.
void needTool(const QString& program);

/// A symbolic link. Windows lets few users make one, so there the test is skipped.
bool makeLink(const QString& target, const QString& link);

} // namespace sandtable::test
