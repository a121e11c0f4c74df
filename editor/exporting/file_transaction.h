#pragma once

#include <QMap>
#include <QStringList>

namespace sandtable {

/// Changes several files of a folder: all of them, or none if it throws Error. Paths are from the folder. It makes the
/// folders that are missing, and removes those that it leaves empty. Each file is replaced in one step.
void changeFiles(const QString& folder, const QMap<QString, QByteArray>& toWrite, const QStringList& toRemove);

} // namespace sandtable
