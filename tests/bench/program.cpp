#include "bench/program.h"

#include "base/files.h"
#include "bench/report.h"
#include "formats/sandtable/document_file.h"

#include <QCoreApplication>
#include <QProcess>
#include <QTemporaryDir>

namespace sandtable::bench {

Usage runProgram(const QStringList& arguments, int exitCode) {
    QProcess run;
    run.start("/usr/bin/time",
              QStringList{"-f", "%e %M", QCoreApplication::applicationDirPath() + "/sandtable"} + arguments);
    require(run.waitForFinished(-1) && run.exitCode() == exitCode, "sandtable " + arguments.join(' ') + " ends well");
    const QByteArrayList figures = run.readAllStandardError().trimmed().split('\n').last().split(' ');
    return {figures.first().toDouble(), figures.last().toDouble() / 1000, run.readAllStandardOutput()};
}

QString fileOf(const Document& document) {
    static const QTemporaryDir folder;
    static int count = 0;
    const QString path = folder.filePath(QString("%1.sandtable").arg(++count));
    writeFile(path, writeDocument(document));
    return path;
}

} // namespace sandtable::bench
