#pragma once

#include "model/document.h"

#include <QDateTime>

namespace sandtable::ui {

struct Commit {
    QString hash;
    QString author;
    QDateTime date;
    QString subject;
    QString path; ///< That the file has in it, from the top of the repository.
};

/// The versions of one file that git has. All of it waits for git, so it is for a Job, and throws Error.
class GitHistory {
public:
    static constexpr int mostCommits = 1000;

    explicit GitHistory(const QString& file);

    /// Those of the present branch that changed the file, under whatever name, the latest first.
    QList<Commit> commits() const;
    /// By a branch, a tag, a hash or whatever else git takes for a commit.
    Commit find(const QString& revision) const;
    /// With its libraries as they are in that commit.
    Document documentIn(const Commit& commit) const;
    /// Where the file would be if that commit were checked out.
    QString fileIn(const Commit& commit) const;

private:
    std::optional<QString> hashOf(const QString& revision) const;
    std::optional<qint64> sizeOf(const QString& hash, const QString& path) const;
    QByteArray bytesOf(const QString& hash, const QString& path) const;
    /// `file` is an absolute path. One outside the repository is read from the disk.
    QByteArray libraryIn(const QString& hash, const QString& file) const;
    /// The name that the file has in a commit, if git sees a rename from there to here. Otherwise its own.
    QString pathBeforeRename(const QString& hash) const;

    QString m_top;
    QString m_path; ///< From there.
};

} // namespace sandtable::ui
