#pragma once

#include <QStringList>

namespace sandtable::diff {

/// What git prints when it is run in this folder. Throws Error with its complaint, or if there is no git.
QByteArray runGit(const QString& folder, const QStringList& arguments);

/// Makes `program` the merge driver for the documents of the repository that holds this folder. Gives the path of its
/// .gitattributes if that had to be changed, which is then to be committed. Throws Error.
QString setUpMergeDriver(const QString& folder, const QString& program);

} // namespace sandtable::diff
