#pragma once

#include <QString>

namespace sandtable::dot {

/// A file's text, line for line, in a form that cgraph's parser survives. Throws Error, with the line.
QByteArray preparedSource(QString text);

} // namespace sandtable::dot
