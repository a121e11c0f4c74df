#include "document/recovery.h"

#include "base/error.h"
#include "base/files.h"
#include "formats/document_file.h"

#include <QDir>
#include <QSettings>
#include <QStandardPaths>
#include <QUuid>

namespace sandtable::ui {
namespace {

QDir recoveryFolder() {
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery";
}

} // namespace

Recovery::Recovery(OpenDocument& document)
    : m_document(document),
      m_copy(recoveryFolder().filePath(QUuid::createUuid().toString(QUuid::WithoutBraces) + ".sandtable")),
      m_lock(m_copy + ".lock") {
    m_timer.setSingleShot(true);
    m_timer.setInterval(2000);
    connect(&m_timer, &QTimer::timeout, this, &Recovery::write);
    const auto schedule = [this] {
        if (!m_timer.isActive())
            m_timer.start();
    };
    connect(&document, &OpenDocument::changed, this, schedule);
    connect(&document.history(), &QUndoStack::cleanChanged, this,
            [=, this](bool isClean) { isClean ? discard(m_copy) : schedule(); });
}

Recovery::~Recovery() {
    discard(m_copy);
}

bool Recovery::write() {
    if (m_document.history().isClean())
        return true;
    try {
        recoveryFolder().mkpath(".");
        if (!m_lock.isLocked())
            m_lock.tryLock();
        QSettings(m_copy + ".ini", QSettings::IniFormat).setValue("original", m_original);
        writeFile(m_copy, writeDocument(m_document.value()));
        return true;
    } catch (const Error& error) {
        emit m_document.messageWanted(tr("No recovery copy could be kept, so save often. %1").arg(error.message()));
        return false;
    }
}

QList<Leftover> Recovery::leftovers() {
    QList<Leftover> found;
    for (const QFileInfo& file : recoveryFolder().entryInfoList({"*.sandtable"}, QDir::Files, QDir::Time)) {
        // The lock can be had only if its owner is no longer running.
        QLockFile lock(file.filePath() + ".lock");
        lock.setStaleLockTime(0);
        if (lock.tryLock())
            found << Leftover{file.filePath(),
                              QSettings(file.filePath() + ".ini", QSettings::IniFormat).value("original").toString(),
                              file.lastModified()};
    }
    return found;
}

void Recovery::discard(const QString& copy) {
    QFile::remove(copy);
    QFile::remove(copy + ".ini");
}

} // namespace sandtable::ui
