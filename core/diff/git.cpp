#include "diff/git.h"

#include "base/cancelling.h"
#include "base/error.h"
#include "base/files.h"
#include "base/tr.h"

#include <QDir>
#include <QFileInfo>
#include <QProcess>
#include <QScopeGuard>

namespace sandtable::diff {
namespace {

/// Git gives the driver's command to a POSIX shell, on every system.
QString quotedForShell(QString text) {
    return '\'' + text.replace('\'', R"('\'')") + '\'';
}

/// On Windows, only the twin that ends in .com can write to git's console.
QString forConsole(const QString& program) {
    const QFileInfo file(program);
    const QString twin = file.dir().filePath(file.completeBaseName() + ".com");
    return QFileInfo::exists(twin) ? twin : program;
}

} // namespace

QByteArray runGit(const QString& folder, const QStringList& arguments) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    // Its complaints become part of ours.
    environment.insert("LC_ALL", "C");
    // A partial clone fetches what it lacks, and nobody could answer a question for a password.
    environment.insert("GIT_TERMINAL_PROMPT", "0");
    QProcess git;
    git.setProcessEnvironment(environment);
    git.start("git", QStringList{"-C", folder} + arguments, QIODevice::ReadOnly);
    if (!git.waitForStarted())
        throw Error(Tr::tr("Git cannot be started. Install it, and let it be found on the PATH."));
    const QScopeGuard end([&] {
        git.kill();
        git.waitForFinished();
    });
    while (git.state() != QProcess::NotRunning && !git.waitForFinished(50))
        stopIfCancelled();
    if (git.exitStatus() != QProcess::NormalExit || git.exitCode() != 0)
        throw Error(Tr::tr("Git says: %1").arg(QString::fromUtf8(git.readAllStandardError()).trimmed()));
    return git.readAllStandardOutput();
}

QString setUpMergeDriver(const QString& folder, const QString& program) {
    const QString top = QString::fromUtf8(runGit(folder, {"rev-parse", "--show-toplevel"})).chopped(1);
    const QString command = quotedForShell(forConsole(program));
    const auto configure = [&](const QString& key, const QString& value) {
        runGit(top, {"config", "--local", key, value});
    };
    configure("merge.sandtable.name", "Sandtable documents, by meaning");
    configure("merge.sandtable.driver", QString(command).replace('%', "%%") + " merge %O %A %B -o %A --path=%P");
    configure("difftool.sandtable.cmd", command + R"( diff "$LOCAL" "$REMOTE")");
    if (runGit(top, {"check-attr", "merge", "any.sandtable"}).trimmed().endsWith(": sandtable"))
        return {};
    const QString path = top + "/.gitattributes";
    const QByteArray before = QFileInfo::exists(path) ? readFile(path) : QByteArray();
    writeFile(path, before + (before.isEmpty() || before.endsWith('\n') ? "" : "\n") + "*.sandtable merge=sandtable\n");
    return path;
}

} // namespace sandtable::diff
