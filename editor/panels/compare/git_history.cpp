#include "panels/compare/git_history.h"

#include "base/cancelling.h"
#include "base/failure.h"
#include "base/limits.h"
#include "base/paths.h"
#include "base/tr.h"
#include "diff/git.h"
#include "formats/libraries/libraries.h"
#include "formats/open_file.h"
#include "formats/sandtable/document_file.h"

#include <QDir>

namespace sandtable::ui {
namespace {

using diff::runGit;

/// For a question to which git says no by failing.
std::optional<QString> answerOfGit(const QString& folder, const QStringList& arguments) {
    std::optional<QString> answer;
    attempt([&] { answer = QString::fromUtf8(runGit(folder, arguments)).trimmed(); });
    stopIfCancelled();
    return answer;
}

/// Each commit is a mark and its hash, three more fields, and then the file's name if that is asked for.
QList<Commit> loggedCommits(const QString& folder, const QStringList& arguments) {
    const QStringList log{"--literal-pathspecs",
                          "-c",
                          "log.showRoot=true",
                          "log",
                          "-z",
                          "--no-show-signature",
                          "--no-color",
                          "--encoding=UTF-8",
                          "--format=%x01%H%x00%an%x00%aI%x00%s"};
    const QStringList fields = QString::fromUtf8(runGit(folder, log + arguments)).split(QChar(0));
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
    const QFileInfo real(resolvedPath(file));
    const auto findTop = [&] {
        m_top = QString::fromUtf8(runGit(real.absolutePath(), {"rev-parse", "--show-toplevel"})).chopped(1);
    };
    if (const std::optional<Error> failure = attempt(findTop))
        throw Error(
            failure->cause.contains("not a git repository")
                ? Tr::tr("%1 is not in a git repository. Compare it with another file instead.").arg(real.fileName())
                : failure->cause);
    m_path = QDir(m_top).relativeFilePath(real.absoluteFilePath());
}

std::optional<QString> GitHistory::hashOf(const QString& revision) const {
    // The user's text reaches git here and nowhere else.
    const std::optional<QString> hash =
        answerOfGit(m_top, {"rev-parse", "--verify", "--quiet", "--end-of-options", revision + "^{commit}"});
    // What is to be left out of a range, "^main", gets an answer too.
    return hash && !hash->startsWith('^') ? hash : std::nullopt;
}

std::optional<qint64> GitHistory::sizeOf(const QString& hash, const QString& path) const {
    const std::optional<QString> size = answerOfGit(m_top, {"cat-file", "-s", hash + ':' + path});
    return size ? std::optional(size->toLongLong()) : std::nullopt;
}

QByteArray GitHistory::bytesOf(const QString& hash, const QString& path) const {
    const std::optional<qint64> size = sizeOf(hash, path);
    if (!size)
        throw Error(Tr::tr("Commit %1 has no file %2.").arg(hash.left(7), path));
    if (*size > limits::fileBytes)
        throw Error(Tr::tr("%1 is larger than %2 MiB in that commit.").arg(path).arg(limits::fileBytes >> 20));
    return runGit(m_top, {"cat-file", "blob", hash + ':' + path});
}

QByteArray GitHistory::libraryIn(const QString& hash, const QString& file) const {
    const QString path = QDir(m_top).relativeFilePath(file);
    if (path.startsWith("../") || QDir::isAbsolutePath(path))
        return readLibraryFromDisk(file);
    if (QFileInfo(file).dir().exists()) {
        // Of a submodule, a commit has only the hash of the commit that goes with it.
        const GitHistory inner(file);
        if (inner.m_top != m_top)
            if (const auto pinned = answerOfGit(m_top, {"rev-parse", "--verify", "--quiet",
                                                        hash + ':' + QDir(m_top).relativeFilePath(inner.m_top)}))
                return inner.bytesOf(*pinned, inner.m_path);
    }
    return bytesOf(hash, path);
}

QString GitHistory::pathBeforeRename(const QString& hash) const {
    const QStringList fields = answerOfGit(m_top, {"diff-index", "--cached", "-M", "-z", "--name-status",
                                                   "--diff-filter=R", hash, "--", "*." + documentSuffix.toString()})
                                   .value_or(QString())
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
    throw Error(
        Tr::tr("“%1” does not have the file %2. Choose a revision in which it was committed.").arg(revision, m_path));
}

Document GitHistory::documentIn(const Commit& commit) const {
    const QByteArray bytes = bytesOf(commit.hash, commit.path);
    return withLibraries(inFile(commit.path, [&] { return readDocument(bytes); }), fileIn(commit),
                         [&](const QString& file) { return libraryIn(commit.hash, file); });
}

QString GitHistory::fileIn(const Commit& commit) const {
    return QDir(m_top).filePath(commit.path);
}

} // namespace sandtable::ui
