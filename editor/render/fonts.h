#pragma once

#include <QStringList>

namespace sandtable::render {

/// The first family of each list is inside the program, so text has the same size on every system. The others are for
/// the characters that it lacks.
QStringList textFamilies();
QStringList codeFamilies();

} // namespace sandtable::render
