#pragma once

#include <QStringList>

/// A folder's list of what exports have written there. A note in each file would not do: some formats have no comments,
/// and engines drop ours when they save a scene again.
namespace sandtable {

/// Godot and Unity pass over a name that begins with a point.
inline constexpr auto folderListName = ".sandtable-exports.json";

/// What tells apart the exports that share a folder.
struct ExportKey {
    QString format;
    QString nameSpace;

    bool operator==(const ExportKey&) const = default;
};

struct ListedExport {
    ExportKey key;
    QStringList files;    ///< From the folder, with forward slashes. Those that are the user's are left out.
    QStringList editable; ///< Those of them that become the user's once they are edited.
};

/// Empty if the folder has no list. Throws Error if it is damaged, or names a file outside the folder.
QList<ListedExport> readFolderList(const QString& folder);
/// The same bytes in whatever order the exports were made.
QByteArray folderListBytes(QList<ListedExport> exports);

} // namespace sandtable
