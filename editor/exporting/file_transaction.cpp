#include "exporting/file_transaction.h"

#include "base/error.h"
#include "base/files.h"
#include "base/replacing.h"
#include "base/tr.h"

#include <QDir>
#include <QTemporaryDir>

#include <filesystem>

namespace sandtable {
namespace {

namespace fs = std::filesystem;

fs::path nativePath(const QString& path) {
    return QFile(path).filesystemFileName();
}

void requireSuccess(const std::error_code& error, const QString& complaint, const QString& path) {
    if (error)
        throw Error(complaint.arg(asClause(QString::fromLocal8Bit(error.message()))), 0, path);
}

/// Undoes its steps unless it is committed. New and old contents wait in a hidden folder, so whatever needs room on the
/// disk is done before the first file changes, and undoing needs none.
class Transaction {
public:
    Transaction() = default;
    Transaction(const Transaction&) = delete;
    Transaction& operator=(const Transaction&) = delete;
    ~Transaction();

    void begin(const QString& folder);
    void prepareWriting(const QString& path, const QByteArray& bytes);
    void prepareRemoving(const QString& path) { m_steps.push_back({path, {}, sparePath()}); }
    void commit();

private:
    struct Step {
        QString path;
        QString fresh; ///< Where its new contents wait. Empty for a file that is removed.
        QString old;   ///< Where its old contents are kept. Empty for a new file.
    };

    void makeFolder(const QString& path);
    QString sparePath() { return m_staging->filePath(QString::number(m_spares++)); }

    std::optional<QTemporaryDir> m_staging;
    int m_spares = 0;
    std::vector<Step> m_steps;
    size_t m_done = 0;
    QStringList m_madeFolders; ///< The innermost first.
};

Transaction::~Transaction() {
    while (m_done > 0) {
        const Step& step = m_steps[--m_done];
        const bool isUndone = step.old.isEmpty() ? QFile::remove(step.path) : moveFile(step.old, step.path).isEmpty();
        // It has the only copy of what could not be put back.
        if (!isUndone)
            m_staging->setAutoRemove(false);
    }
    m_staging.reset();
    for (const QString& folder : m_madeFolders)
        QDir().rmdir(folder);
}

void Transaction::makeFolder(const QString& path) {
    const QFileInfo folder(path);
    if (folder.isDir())
        return;
    if (folder.path() != path)
        makeFolder(folder.path());
    std::error_code error;
    if (fs::create_directory(nativePath(path), error))
        m_madeFolders.prepend(path);
    requireSuccess(error, Tr::tr("The folder cannot be made: %1."), path);
}

void Transaction::begin(const QString& folder) {
    makeFolder(folder);
    m_staging.emplace(QDir(folder).filePath(".sandtable-XXXXXX"));
    if (!m_staging->isValid())
        throw Error(Tr::tr("The folder cannot be written: %1.").arg(m_staging->errorString()), 0, folder);
}

void Transaction::prepareWriting(const QString& path, const QByteArray& bytes) {
    const QFileInfo file(path);
    const Step step{path, sparePath(), file.isFile() ? sparePath() : QString()};
    makeFolder(file.path());
    try {
        writeFile(step.fresh, bytes);
    } catch (Error& error) {
        error.file = path;
        throw;
    }
    if (file.isFile()) {
        std::error_code error = file.isWritable() ? std::error_code() : make_error_code(std::errc::permission_denied);
        if (!error)
            fs::copy_file(nativePath(path), nativePath(step.old), error);
        requireSuccess(error, Tr::tr("The file cannot be written: %1."), path);
        QFile::setPermissions(step.fresh, file.permissions());
    }
    m_steps.push_back(step);
}

void Transaction::commit() {
    for (; m_done < m_steps.size(); ++m_done) {
        const Step& step = m_steps[m_done];
        const bool removes = step.fresh.isEmpty();
        const QString failure = removes ? moveFile(step.path, step.old) : moveFile(step.fresh, step.path);
        const QString complaint =
            removes ? Tr::tr("The file cannot be removed: %1.") : Tr::tr("The file cannot be written: %1.");
        if (!failure.isEmpty())
            throw Error(complaint.arg(failure), 0, step.path);
    }
    m_done = 0;
    m_madeFolders.clear();
}

} // namespace

void changeFiles(const QString& folder, const QMap<QString, QByteArray>& toWrite, const QStringList& toRemove) {
    if (toWrite.isEmpty() && toRemove.isEmpty())
        return;
    const QDir root(folder);
    Transaction transaction;
    transaction.begin(root.path());
    // These go first, since on some disks a new name that differs only in its capitals is the same file.
    for (const QString& path : toRemove)
        transaction.prepareRemoving(root.filePath(path));
    for (const auto& [path, bytes] : toWrite.asKeyValueRange())
        transaction.prepareWriting(root.filePath(path), bytes);
    transaction.commit();
    for (const QString& path : toRemove)
        for (QString parent = QFileInfo(path).path(); parent != "." && root.rmdir(parent);)
            parent = QFileInfo(parent).path();
}

} // namespace sandtable
