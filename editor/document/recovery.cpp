#include "document/recovery.h"

#include "base/cancelling.h"
#include "base/failure.h"
#include "base/files.h"
#include "base/replacing.h"
#include "formats/sandtable/document_file.h"
#include "widgets/typing.h"

#include <QDir>
#include <QSettings>
#include <QStandardPaths>
#include <QUuid>

namespace sandtable::ui {
namespace {

QDir recoveryFolder() {
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery";
}

/// As QLockFile writes it.
QString thisHostInLocks() {
#ifdef Q_OS_WIN
    return qEnvironmentVariable("COMPUTERNAME");
#else
    return QSysInfo::machineHostName();
#endif
}

/// Nothing while its owner is known to be running. A lock that is empty, or from elsewhere, shows no such thing, though
/// QLockFile would honour it for ever.
std::optional<Leftover> leftoverAt(const QFileInfo& copy) {
    QLockFile lock(copy.filePath() + ".lock");
    lock.setStaleLockTime(0);
    QString host;
    if (!lock.tryLock() && lock.getLockInfo(nullptr, &host, nullptr) && host == thisHostInLocks()) {
        // The name may be that of an earlier system, or the process id another's by now. The owner holds the file.
        if (!lock.removeStaleLockFile())
            return std::nullopt;
        host.clear();
    }
    const QSettings about(copy.filePath() + ".ini", QSettings::IniFormat);
    return Leftover{copy.filePath(),
                    {about.value("original").toString(), about.value("fingerprint").toString().toLatin1()},
                    copy.lastModified(),
                    host};
}

QString copyIn(const QTemporaryDir& folder) {
    return folder.filePath("copy");
}

/// In a folder of its own, so that a copy which is no longer wanted when it is done never takes the place of another.
std::shared_ptr<QTemporaryDir> writeAside(const Document& document, const Origin& origin) {
    const QByteArray bytes = writeDocument(document);
    stopIfCancelled();
    recoveryFolder().mkpath(".");
    auto folder = std::make_shared<QTemporaryDir>(recoveryFolder().filePath("writing"));
    if (!folder->isValid())
        throw Error(folder->errorString(), 0, recoveryFolder().path());
    QSettings about(copyIn(*folder) + ".ini", QSettings::IniFormat);
    about.setValue("original", origin.path);
    about.setValue("fingerprint", QString::fromLatin1(origin.fingerprint));
    about.sync();
    writeFile(copyIn(*folder), bytes);
    return folder;
}

} // namespace

Recovery::Recovery(OpenDocument& document, const QWidget& window)
    : m_document(document), m_window(window),
      m_copy(recoveryFolder().filePath(QUuid::createUuid().toString(QUuid::WithoutBraces) + ".sandtable")),
      m_lock(m_copy + ".lock") {
    connect(&m_timer, &QTimer::timeout, this, &Recovery::catchUp);
    connect(&document.history(), &QUndoStack::cleanChanged, this, [this](bool isClean) {
        if (isClean)
            forget();
    });
    m_timer.start(2000);
}

Recovery::~Recovery() {
    forget();
}

void Recovery::setOrigin(const Origin& origin) {
    m_origin = origin;
    forget();
}

void Recovery::forget() {
    m_job.cancel();
    m_copied.reset();
    m_lock.unlock();
    discard(m_copy);
}

void Recovery::catchUp() {
    if (m_job.isRunning())
        return;
    const Document work = m_document.draft([this] { writeTyping(m_window); });
    if (m_document.history().isClean() && work == m_document.value()) {
        if (m_copied)
            forget();
    } else if (work != m_copied) {
        m_copied = work;
        m_job.start([work, origin = m_origin](const auto&) { return writeAside(work, origin); },
                    [this](const std::shared_ptr<QTemporaryDir>& folder) {
                        moveIn(copyIn(*folder));
                        folder->remove();
                    },
                    [this](const QString& cause) { complain(cause); });
    }
}

void Recovery::takeOver(const QString& copy) {
    m_job.cancel();
    if (const std::optional<Error> error = attempt([&] { moveIn(copy); })) {
        complain(error->message());
        return;
    }
    m_copied = m_document.value();
    discard(copy);
}

void Recovery::moveIn(const QString& copy) {
    if (!m_lock.isLocked())
        m_lock.tryLock();
    // An old leftover may have no notes.
    moveFile(copy + ".ini", m_copy + ".ini");
    if (const QString failure = moveFile(copy, m_copy); !failure.isEmpty())
        throw Error(failure, 0, m_copy);
    m_complaint.clear();
}

void Recovery::complain(const QString& cause) {
    if (std::exchange(m_complaint, cause) != cause)
        emit m_document.messageWanted(tr("No recovery copy could be kept of the latest changes.\n%1").arg(cause));
}

QList<Leftover> Recovery::leftovers() {
    QList<Leftover> found;
    for (const QFileInfo& copy : recoveryFolder().entryInfoList({"*.sandtable"}, QDir::Files, QDir::Time))
        if (const std::optional<Leftover> leftover = leftoverAt(copy))
            found << *leftover;
    return found;
}

void Recovery::discard(const QString& copy) {
    for (const char* ending : {"", ".ini", ".lock"})
        QFile::remove(copy + ending);
}

} // namespace sandtable::ui
