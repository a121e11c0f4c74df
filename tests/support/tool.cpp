#include "support/tool.h"

#include <QProcess>

namespace sandtable::test {

ToolOutput runTool(const QString& program, const QStringList& arguments, const QByteArray& input) {
    QProcess process;
    process.start(program, arguments);
    process.write(input);
    process.closeWriteChannel();
    if (!process.waitForFinished(-1))
        return {false, {}, (program + ": " + process.errorString()).toUtf8()};
    return {process.exitStatus() == QProcess::NormalExit && process.exitCode() == 0, process.readAllStandardOutput(),
            process.readAllStandardError()};
}

} // namespace sandtable::test
