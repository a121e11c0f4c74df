#include "support/platform.h"

#include <QFile>
#include <QStandardPaths>
#include <QTest>

namespace sandtable::test {

void skipOnWindows([[maybe_unused]] const QString& reason) {
#ifdef Q_OS_WIN
    const QTest::ThrowOnSkipEnabler leavesTheTestFunction;
    QSKIP(qUtf8Printable(reason));
#endif
}

void needTool(const QString& program) {
    if (QStandardPaths::findExecutable(program).isEmpty() && !QFile::exists(program + ".exe"))
        skipOnWindows("It needs " + program + '.');
}

bool makeLink(const QString& target, const QString& link) {
    skipOnWindows("It needs a symbolic link.");
    return QFile::link(target, link);
}

} // namespace sandtable::test
