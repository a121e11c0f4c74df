#include "base/replacing.h"

#include "base/tr.h"

#include <QDeadlineTimer>
#include <QFile>
#include <QOperatingSystemVersion>
#include <QThread>

#include <filesystem>

namespace sandtable {
namespace {

constexpr bool openFilesAreLocked = QOperatingSystemVersion::currentType() == QOperatingSystemVersion::Windows;

} // namespace

bool replacePatiently(const std::function<bool()>& replace) {
    for (const QDeadlineTimer patience(openFilesAreLocked ? 1000 : 0); !replace(); QThread::msleep(20))
        if (patience.hasExpired())
            return false;
    return true;
}

QString moveFile(const QString& from, const QString& to) {
    std::error_code error;
    replacePatiently([&] {
        std::filesystem::rename(QFile(from).filesystemFileName(), QFile(to).filesystemFileName(), error);
        return !error || !QFile::exists(from);
    });
    return error ? whyNotReplaced(QString::fromLocal8Bit(error.message())) : QString();
}

QString whyNotReplaced(const QString& reason) {
    return openFilesAreLocked ? Tr::tr("%1. If another program has it open, close it there").arg(asClause(reason))
                              : reason;
}

QString asClause(const QString& systemMessage) {
    const QString message = systemMessage.trimmed();
    return message.endsWith('.') ? message.chopped(1) : message;
}

} // namespace sandtable
