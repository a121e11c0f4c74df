#pragma once

#include <QByteArrayList>
#include <QString>

namespace sandtable::dot {

/// Each of a file's graphs in a form that cgraph's parser survives, and with the file's line numbers. They are apart
/// because Graphviz 13 drops what it has read beyond a graph's end. Throws Error, with the line.
QByteArrayList preparedSources(QString text);

} // namespace sandtable::dot
