#include "exporting/folder_list.h"

#include "base/error.h"
#include "base/files.h"
#include "base/tr.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace sandtable {
namespace {

bool leadsDownwards(const QString& path) {
    return !path.contains('\\') && QDir::isRelativePath(path) &&
           std::ranges::none_of(path.split('/'),
                                [](const QString& name) { return name.isEmpty() || name == "." || name == ".."; });
}

} // namespace

QList<ListedExport> readFolderList(const QString& folder) {
    const QFileInfo list(QDir(folder), folderListName);
    if (!list.exists() && !list.isSymLink())
        return {};
    const auto require = [&](bool holds) {
        if (!holds)
            throw Error(Tr::tr("The list of exported files is damaged. Restore it, or delete it and export again."), 0,
                        list.filePath());
    };
    require(list.isFile() && !list.isSymLink());
    const QJsonValue entries = QJsonDocument::fromJson(readFile(list.filePath())).object().value("exports");
    require(entries.isArray());
    QList<ListedExport> exports;
    for (const QJsonValue entry : entries.toArray()) {
        require(entry["to"].isString() && entry["files"].isArray());
        exports << ListedExport{{entry["to"].toString(), entry["namespace"].toString()},
                                entry["files"].toVariant().toStringList(),
                                entry["editable"].toVariant().toStringList()};
        require(std::ranges::all_of(exports.last().files, leadsDownwards));
    }
    return exports;
}

QByteArray folderListBytes(QList<ListedExport> exports) {
    std::ranges::sort(exports, {},
                      [](const ListedExport& one) { return std::pair(one.key.format, one.key.nameSpace); });
    QJsonArray entries;
    for (ListedExport& one : exports) {
        one.files.sort();
        entries << QJsonObject{{"to", one.key.format},
                               {"namespace", one.key.nameSpace},
                               {"files", QJsonArray::fromStringList(one.files)},
                               {"editable", QJsonArray::fromStringList(one.editable)}};
    }
    return QJsonDocument({{"about", "Sandtable replaces and removes these files when it exports to this folder again."},
                          {"exports", entries}})
        .toJson();
}

} // namespace sandtable
