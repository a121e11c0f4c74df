#include "formats/tables/table_file.h"

#include "base/error.h"
#include "base/files.h"
#include "base/tr.h"

#include <QFileInfo>

namespace sandtable {
namespace {

Error workbookRefusal() {
    return Error(Tr::tr("This looks like a spreadsheet's workbook, which cannot be read. Save or export the sheet as "
                        "CSV (in Excel, “CSV UTF-8”), or copy its cells and paste them into the editor."));
}

/// Numbers can save a workbook as a folder.
void refuseWorkbookFolder(const QString& path) {
    if (QFileInfo(path).isDir())
        refuseWorkbookEnding(path);
}

/// Today's workbooks are ZIP archives, and Excel's older ones are compound files.
void refuseWorkbookStart(const QByteArray& bytes) {
    if (bytes.startsWith("PK\x03\x04") || bytes.startsWith("\xD0\xCF\x11\xE0"))
        throw workbookRefusal();
}

} // namespace

QByteArray readUnlessWorkbook(const QString& path) {
    refuseWorkbookFolder(path);
    QByteArray bytes = readFile(path);
    refuseWorkbookStart(bytes);
    return bytes;
}

void refuseWorkbookEnding(const QString& path) {
    static const QStringList endings{"xlsx", "xlsm", "xlsb", "xls", "ods", "fods", "numbers"};
    if (endings.contains(QFileInfo(path).suffix(), Qt::CaseInsensitive))
        throw workbookRefusal();
}

QString readTableFile(const QString& path, const QString& encoding) {
    return collected<QString>(tableFileInPieces(path, encoding));
}

Stream<QString> tableFileInPieces(const QString& path, const QString& encoding) {
    refuseWorkbookFolder(path);
    const Stream<QByteArray> bytes = bytesInPieces(path);
    bytes([&](const QByteArray& start) {
        refuseWorkbookStart(start);
        // Some programs write plain tables under Excel's endings, and others XML or HTML.
        if (start.startsWith('<'))
            refuseWorkbookEnding(path);
        return false;
    });
    return decodedInPieces(bytes, encoding);
}

} // namespace sandtable
