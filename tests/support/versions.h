#pragma once

#include "base/files.h"
#include "support/files.h"
#include "support/tool.h"

#include <QDir>
#include <QTemporaryDir>

namespace sandtable::test {

/// The Monster example's file, with the first place of each text replaced by the text after it.
inline QByteArray monsterWith(const QList<QByteArray>& replacements = {}) {
    QByteArray bytes = readFile(sourcePath("resources/examples/monster.sandtable"));
    for (qsizetype at = 0; at < replacements.size(); at += 2) {
        if (!bytes.contains(replacements[at]))
            qFatal("The example has no %s", replacements[at].constData());
        bytes.replace(bytes.indexOf(replacements[at]), replacements[at].size(), replacements[at + 1]);
    }
    return bytes;
}

/// A new one, in which the user's own settings play no part.
class GitRepository {
public:
    GitRepository() {
        qputenv("GIT_CONFIG_GLOBAL", "/dev/null");
        qputenv("GIT_CONFIG_NOSYSTEM", "1");
        git({"init", "--initial-branch=main"});
        git({"config", "user.name", "Ada"});
        git({"config", "user.email", "ada@example.org"});
    }

    QString path(const QString& name) const { return m_folder.filePath(name); }
    ToolOutput tryGit(const QStringList& arguments) const {
        return runTool("git", QStringList{"-C", m_folder.path()} + arguments);
    }
    QString git(const QStringList& arguments) const {
        const ToolOutput output = tryGit(arguments);
        if (!output.succeeded)
            qFatal("git %s: %s", qPrintable(arguments.join(' ')), output.err.constData());
        return QString::fromUtf8(output.out).trimmed();
    }
    void commit(const QString& name, const QByteArray& bytes, const QString& subject) const {
        QDir().mkpath(QFileInfo(path(name)).path());
        writeFile(path(name), bytes);
        git({"add", "--all"});
        git({"commit", "--message", subject});
    }

private:
    QTemporaryDir m_folder;
};

} // namespace sandtable::test
