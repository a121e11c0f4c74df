#include "exporting/folder_writer.h"

#include "base/error.h"
#include "base/files.h"
#include "base/paths.h"
#include "base/tr.h"
#include "exporting/file_transaction.h"

#include <QDir>
#include <QSet>

#include <mutex>

namespace sandtable {
namespace {

QString resolvedFolder(const QString& folder) {
    const QString resolved = resolvedPath(folder);
    if (const QFileInfo there(resolved); there.exists() && !there.isDir())
        throw Error(Tr::tr("This is a file, and a whole document is exported to a folder."), 0, folder);
    return resolved;
}

/// With another namespace it is still the same export if it writes mostly the same files, as C++ does. Where the
/// namespace is part of the paths, the two live side by side.
bool takesPlaceOf(const ListedExport& fresh, const ListedExport& old) {
    const auto common =
        std::ranges::count_if(old.files, [&](const QString& path) { return fresh.files.contains(path); });
    return fresh.key == old.key || (fresh.key.format == old.key.format && 2 * common > old.files.size());
}

/// Who wrote the files that are in a folder.
struct Owners {
    QSet<QString> own;
    QSet<QString> editable; ///< Of its own.
    QHash<QString, ExportKey> others;
};

QByteArray startOf(const QString& path, qint64 size) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.read(size) : QByteArray();
}

bool holdsExactly(const QFileInfo& file, const QByteArray& bytes) {
    return file.isFile() && file.size() == bytes.size() && startOf(file.filePath(), bytes.size()) == bytes;
}

bool hasNote(const QFileInfo& file) {
    constexpr int top = 1000;
    return file.isFile() && startOf(file.filePath(), top).contains(codegen::generatedFileNote);
}

/// Why the file may not be written, or nothing.
QString obstacleTo(const QString& path, const QDir& folder, const Owners& owners) {
    const QFileInfo file(folder, path);
    if (file.isSymLink() || !isBelow(file.filePath(), folder.path()))
        return Tr::tr("%1 would be written through a symbolic link.").arg(path);
    if (!file.exists() || (file.isFile() && owners.own.contains(path)))
        return {};
    if (const auto other = owners.others.find(path); other != owners.others.end())
        return other->nameSpace.isEmpty()
                   ? Tr::tr("%1 belongs to the %2 export.").arg(path, other->format)
                   : Tr::tr("%1 belongs to the %2 export of %3.").arg(path, other->format, other->nameSpace);
    // The list may have been lost, or left out of version control.
    if (hasNote(file))
        return {};
    return Tr::tr("%1 is in the way, and was not written by this export.").arg(path);
}

void planFile(FolderPlan& plan, const codegen::File& file, const QDir& folder, const Owners& owners) {
    const QFileInfo there(folder, file.path);
    FileChange& change = plan.changes[file.path];
    if (file.isUsers && (there.exists() || there.isSymLink())) {
        change = FileChange::Kept;
    } else if (file.isEditable && there.isFile() && !hasNote(there)) {
        change = FileChange::Edited;
    } else if (holdsExactly(there, file.text.toUtf8())) {
        change = FileChange::Unchanged;
    } else if (const QString obstacle = obstacleTo(file.path, folder, owners); !obstacle.isEmpty()) {
        change = FileChange::Blocked;
        plan.obstacles << obstacle;
    } else {
        change = there.exists() ? FileChange::Changed : FileChange::Added;
    }
}

void planRemovals(FolderPlan& plan, const QDir& folder, const Owners& owners) {
    // On some disks a name that differs only in its capitals is the same file.
    const QStringList staying = plan.changes.keys(FileChange::Unchanged) + plan.changes.keys(FileChange::Kept);
    for (const QString& path : owners.own) {
        const QFileInfo file(folder, path);
        if (!plan.changes.contains(path) && !owners.others.contains(path) &&
            !staying.contains(path, Qt::CaseInsensitive) && file.isFile() && !file.isSymLink() &&
            isBelow(file.filePath(), folder.path()) && (!owners.editable.contains(path) || hasNote(file)))
            plan.changes[path] = FileChange::Removed;
    }
}

} // namespace

QString wordFor(FileChange change) {
    switch (change) {
    case FileChange::Added: return Tr::tr("new");
    case FileChange::Changed: return Tr::tr("changed");
    case FileChange::Unchanged: return Tr::tr("unchanged");
    case FileChange::Kept: return Tr::tr("left to you");
    case FileChange::Edited: return Tr::tr("edited by you");
    case FileChange::Removed: return Tr::tr("removed");
    case FileChange::Blocked: break;
    }
    return Tr::tr("in the way");
}

QString FolderPlan::summary() const {
    using enum FileChange;
    QStringList parts;
    for (const FileChange change : {Blocked, Added, Changed, Removed, Edited, Unchanged, Kept})
        if (const qsizetype count = changes.keys(change).size(); count > 0)
            parts << QString("%1 %2").arg(count).arg(wordFor(change));
    return parts.join(", ");
}

bool isBelow(const QString& path, const QString& folder) {
    const QString root = resolvedPath(folder);
    return resolvedPath(path).startsWith(root.endsWith('/') ? root : root + '/');
}

FolderPlan planFolder(const std::vector<codegen::File>& files, const ExportKey& key, const QString& folder) {
    const QString root = resolvedFolder(folder);
    ListedExport fresh{key};
    for (const codegen::File& file : files) {
        if (!file.isUsers)
            fresh.files << file.path;
        if (file.isEditable)
            fresh.editable << file.path;
    }
    FolderPlan plan{.list = {fresh}};
    Owners owners;
    for (const ListedExport& old : readFolderList(root)) {
        if (takesPlaceOf(fresh, old)) {
            plan.replaced << old.key;
            owners.own += QSet(old.files.begin(), old.files.end());
            owners.editable += QSet(old.editable.begin(), old.editable.end());
        } else {
            plan.list << old;
            for (const QString& path : old.files)
                owners.others[path] = old.key;
        }
    }
    for (const codegen::File& file : files)
        planFile(plan, file, root, owners);
    planRemovals(plan, root, owners);
    return plan;
}

FolderPlan writeFolder(const std::vector<codegen::File>& files, const ExportKey& key, const QString& folder) {
    // Exports on save have a thread of their own, and two that share a folder share its list.
    static std::mutex oneAtATime;
    const std::scoped_lock lock(oneAtATime);
    FolderPlan plan = planFolder(files, key, folder);
    if (!plan.obstacles.isEmpty())
        throw Error(Tr::tr("Nothing was written. Move what is in the way, or choose another folder.\n%1")
                        .arg(plan.obstacles.join('\n')),
                    0, folder);
    const QString root = resolvedFolder(folder);
    QMap<QString, QByteArray> toWrite;
    for (const codegen::File& file : files)
        if (plan.changes[file.path] == FileChange::Added || plan.changes[file.path] == FileChange::Changed)
            toWrite[file.path] = file.text.toUtf8();
    if (const QByteArray list = folderListBytes(plan.list); !holdsExactly(QFileInfo(QDir(root), folderListName), list))
        toWrite[folderListName] = list;
    changeFiles(root, toWrite, plan.changes.keys(FileChange::Removed));
    return plan;
}

} // namespace sandtable
