#pragma once

#include "codegen/generate.h"
#include "exporting/folder_list.h"

/// Puts a whole document's export into a folder, which may also hold the user's files and other exports.
namespace sandtable {

enum class FileChange {
    Added,
    Changed,
    Unchanged,
    Kept,    ///< It is the user's to change, and is there already.
    Edited,  ///< The user has saved it in their engine, so it is theirs.
    Removed, ///< An earlier export wrote it, and this one does not.
    Blocked, ///< Something that this export did not write is in its place.
};

/// What an export does to a folder. Paths are from the folder.
struct FolderPlan {
    QMap<QString, FileChange> changes;
    QStringList obstacles;     ///< A line for each file that is blocked, which names it and says why.
    QList<ExportKey> replaced; ///< The earlier exports whose place it takes.
    QList<ListedExport> list;  ///< The folder's, afterwards.

    /// "2 changed, 1 removed, 9 unchanged"
    QString summary() const;
};

/// Changes nothing. Throws Error if `folder` is a file, or its list is damaged.
FolderPlan planFolder(const std::vector<codegen::File>& files, const ExportKey& key, const QString& folder);

/// Carries out that plan, and gives it. If it throws Error, as when a file is blocked, the folder is as it was.
FolderPlan writeFolder(const std::vector<codegen::File>& files, const ExportKey& key, const QString& folder);

/// "changed"
QString wordFor(FileChange change);

/// Whether the path leads to somewhere below the folder once symbolic links are followed. Neither need exist.
bool isBelow(const QString& path, const QString& folder);

} // namespace sandtable
