#include "support/tool.h"

#include "support/files.h"
#include "support/platform.h"

#include <QDir>
#include <QProcess>
#include <QVersionNumber>

namespace sandtable::test {
namespace {

QString newestIn(const QString& folder) {
    const QFileInfoList versions = QDir(folder).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot);
    const auto version = [](const QFileInfo& entry) { return QVersionNumber::fromString(entry.fileName()); };
    return versions.isEmpty() ? folder : std::ranges::max(versions, {}, version).filePath();
}

} // namespace

ToolOutput runTool(const QString& program, const QStringList& arguments, const QByteArray& input) {
    needTool(program);
    QProcess process;
    process.start(program, arguments);
    process.write(input);
    process.closeWriteChannel();
    if (!process.waitForFinished(-1))
        return {false, {}, (program + ": " + process.errorString()).toUtf8()};
    return {process.exitStatus() == QProcess::NormalExit && process.exitCode() == 0, process.readAllStandardOutput(),
            process.readAllStandardError()};
}

QString findRuntime(const QString& name) {
    return QString::fromUtf8(runTool(sourcePath("tools/runtimes.sh"), {"find", name}).out).trimmed();
}

QStringList csharpCompilerArguments(const QString& dotnet) {
    qputenv("DOTNET_CLI_TELEMETRY_OPTOUT", "1");
    qputenv("DOTNET_EnableDiagnostics", "0");
    qputenv("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1");
    const QString sdks = QString::fromUtf8(runTool(dotnet, {"--list-sdks"}).out).trimmed().section('[', -1).chopped(1);
    QStringList arguments{"exec", newestIn(sdks) + "/Roslyn/bincore/csc.dll", "-nologo", "-warnaserror", "-define:NET"};
    const QDir references(newestIn(newestIn(sdks + "/../packs/Microsoft.NETCore.App.Ref") + "/ref"));
    for (const QFileInfo& reference : references.entryInfoList({"*.dll"}))
        arguments << "-reference:" + reference.filePath();
    return arguments;
}

} // namespace sandtable::test
