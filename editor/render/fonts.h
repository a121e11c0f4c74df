#pragma once

#include <QStringList>

namespace sandtable::render {

/// The first family of each list is inside the program, so text has the same size on every system. Characters that it
/// lacks come from the later ones, or else from the system's fonts.
QStringList textFamilies();
QStringList codeFamilies();

} // namespace sandtable::render
