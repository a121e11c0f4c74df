#include "panels/compare/git_history.h"

#include "base/cancelling.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/tr.h"
#include "formats/open_file.h"
#include "formats/sandtable/document_file.h"

#include <QDir>
#include <QProcess>
#include <QScopeGuard>

namespace sandtable::ui {
namespace {

struct GitAnswer {
    bool succeeded = false;
    QByteArray out;
    QString complaint;
};

GitAnswer askGit(const QString& folder, const QStringList& arguments) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("LC_ALL", "C");
    environment.insert("GIT_OPTIONAL_LOCKS", "0");
    environment.insert("GIT_TERMINAL_PROMPT", "0");
    QProcess git;
    git.setProcessEnvironment(environment);
    git.setStandardInputFile(QProcess::nullDevice());
    git.start("git", QStringList{"-C", folder} + arguments);
    if (!git.waitForStarted(-1))
        throw Error(Tr::tr("Git could not be started. Install it, or compare with another file."));
    const QScopeGuard end([&] {
        git.kill();
        git.waitForFinished();
    });
    while (git.state() != QProcess::NotRunning && !git.waitForFinished(50))
        stopIfCancelled();
    return {git.exitStatus() == QProcess::NormalExit && git.exitCode() == 0, git.readAllStandardOutput(),
            QString::fromUtf8(git.readAllStandardError()).trimmed()};
}

QByteArray outputOf(const GitAnswer& answer) {
    if (!answer.succeeded)
        throw Error(Tr::tr("Git says: %1").arg(answer.complaint));
    return answer.out;
}

/// Each commit is a mark and its hash, three more fields, and then the file's name if that is asked for.
QList<Commit> loggedCommits(const QString& folder, const QStringList& arguments) {
    const QStringList log{"--literal-pathspecs", "-c",   "log.showRoot=true", "log", "-z", "--no-show-signature",
                          "--no-color",          "--encoding=UTF-8",  "--format=%x01%H%x00%an%x00%aI%x00%s"};
    const QStringList fields = QString::fromUtf8(outputOf(askGit(folder, log + arguments))).split(QChar(0));
    QList<Commit> commits;
    for (qsizetype at = 0; at < fields.size(); ++at) {
        if (fields[at].startsWith(QChar(1)) && at + 3 < fields.size()) {
            commits << Commit{fields[at].mid(1), fields[at + 1], QDateTime::fromString(fields[at + 2], Qt::ISODate),
                              fields[at + 3]};
            at += 3;
        } else if (!fields[at].isEmpty() && !commits.isEmpty()) {
            commits.last().path = fields[at].mid(fields[at].startsWith('\n') ? 1 : 0);
        }
    }
    return commits;
}

} // namespace

GitHistory::GitHistory(const QString& file) {
    const QFileInfo real(QFileInfo::exists(file) ? QFileInfo(file).canonicalFilePath() : file);
    const GitAnswer top = askGit(real.absolutePath(), {"rev-parse", "--show-toplevel"});
    if (top.complaint.contains("not a git repository"))
        throw Error(Tr::tr("%1 is not in a git repository. Compare it with another file instead.").arg(real.fileName()));
    m_top = QString::fromUtf8(outputOf(top)).chopped(1);
    m_path = QDir(m_top).relativeFilePath(real.absoluteFilePath());
}

std::optional<QString> GitHistory::hashOf(const QString& revision) const {
    // The user's text reaches git here and nowhere else.
    const GitAnswer answer =
        askGit(m_top, {"rev-parse", "--verify", "--quiet", "--end-of-options", revision + "^{commit}"});
    const QString hash = QString::fromLatin1(answer.out).trimmed();
    // What is to be left out of a range, "^main", gets an answer too.
    return answer.succeeded && !hash.startsWith('^') ? std::optional(hash) : std::nullopt;
}

std::optional<qint64> GitHistory::sizeOf(const QString& hash, const QString& path) const {
    const GitAnswer answer = askGit(m_top, {"cat-file", "-s", hash + ':' + path});
    return answer.succeeded ? std::optional(answer.out.trimmed().toLongLong()) : std::nullopt;
}

QByteArray GitHistory::bytesOf(const QString& hash, const QString& path) const {
    const std::optional<qint64> size = sizeOf(hash, path);
    if (!size)
        throw Error(Tr::tr("Commit %1 has no file %2.").arg(hash.left(7), path));
    if (*size > limits::fileBytes)
        throw Error(Tr::tr("%1 is larger than %2 MiB in that commit.").arg(path).arg(limits::fileBytes >> 20));
    return outputOf(askGit(m_top, {"cat-file", "blob", hash + ':' + path}));
}

QString GitHistory::pathBeforeRename(const QString& hash) const {
    const QStringList fields =
        QString::fromUtf8(askGit(m_top, {"diff-index", "--cached", "-M", "-z", "--name-status", "--diff-filter=R", hash,
                                         "--", "*." + documentSuffix.toString()})
                              .out)
            .split(QChar(0));
    for (qsizetype at = 0; at + 2 < fields.size(); at += 3)
        if (fields[at + 2] == m_path)
            return fields[at + 1];
    return m_path;
}

QList<Commit> GitHistory::commits() const {
    const std::optional<QString> head = hashOf("HEAD");
    if (!head)
        return {};
    // With -c a merge names the file if it has a version that neither side had.
    QList<Commit> commits = loggedCommits(m_top, {"--follow", "-c", "--name-only", "--max-count",
                                                  QString::number(mostCommits), *head, "--", pathBeforeRename(*head)});
    commits.removeIf([](const Commit& commit) { return commit.path.isEmpty(); });
    return commits;
}

Commit GitHistory::find(const QString& revision) const {
    const std::optional<QString> hash = hashOf(revision);
    if (!hash)
        throw Error(Tr::tr("Git knows no branch, tag or commit called “%1”.").arg(revision));
    Commit commit = loggedCommits(m_top, {"--max-count=1", *hash, "--"}).value(0);
    const auto takes = [&](const QString& path) {
        commit.path = path;
        return sizeOf(*hash, path).has_value();
    };
    if (takes(m_path) || takes(pathBeforeRename(*hash)))
        return commit;
    QSet<QString> tried{m_path};
    for (const Commit& earlier : commits()) {
        if (!tried.contains(earlier.path) && takes(earlier.path))
            return commit;
        tried << earlier.path;
    }
    throw Error(Tr::tr("“%1” does not have the file %2. Choose a revision in which it was committed.")
                    .arg(revision, m_path));
}

Document GitHistory::documentIn(const Commit& commit) const {
    const QByteArray bytes = bytesOf(commit.hash, commit.path);
    return inFile(commit.path, [&] { return readDocument(bytes); });
}

} // namespace sandtable::ui
