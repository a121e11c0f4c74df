#include "bench/program.h"

#include "base/files.h"
#include "bench/report.h"
#include "formats/sandtable/document_file.h"

#include <QCoreApplication>
#include <QDeadlineTimer>
#include <QDir>
#include <QMap>
#include <QProcess>
#include <QSettings>
#include <QTemporaryDir>

#include <numeric>

namespace sandtable::bench {
namespace {

/// Empty once the process is gone.
QByteArray procFile(const QString& name) {
    QFile file("/proc/" + name);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

QStringList withChildren(const QString& process) {
    QStringList all{process};
    for (const QString& thread : QDir("/proc/" + process + "/task").entryList(QDir::Dirs | QDir::NoDotAndDotDot))
        all += QString(procFile(process + "/task/" + thread + "/children")).split(' ', Qt::SkipEmptyParts);
    return all;
}

double peakMegabytesOf(const QString& process) {
    const QByteArrayList words = procFile(process + "/status").simplified().split(' ');
    return words.contains("VmHWM:") ? words.value(words.indexOf("VmHWM:") + 1).toDouble() / 1000 : 0;
}

/// In hundredths of a second, for itself and in the kernel.
int processorTimeOf(const QString& process) {
    const QByteArrayList fields = procFile(process + "/stat").split(')').last().split(' ');
    return fields.value(12).toInt() + fields.value(13).toInt();
}

} // namespace

Usage runProgram(const QStringList& arguments, int exitCode) {
    QProcess run;
    run.start("/usr/bin/time",
              QStringList{"-f", "%e %M", QCoreApplication::applicationDirPath() + "/sandtable"} + arguments);
    require(run.waitForFinished(-1) && run.exitCode() == exitCode, "sandtable " + arguments.join(' ') + " ends well");
    const QByteArrayList figures = run.readAllStandardError().trimmed().split('\n').last().split(' ');
    return {figures.first().toDouble(), figures.last().toDouble() / 1000, run.readAllStandardOutput()};
}

double megabytesToOpen(const QString& path) {
    const QTemporaryDir home;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("QT_QPA_PLATFORM", "offscreen");
    for (const char* folder : {"XDG_CONFIG_HOME", "XDG_DATA_HOME"})
        environment.insert(folder, home.path());
    QProcess editor;
    editor.setProcessEnvironment(environment);
    editor.start(QCoreApplication::applicationDirPath() + "/sandtable", {path});
    require(editor.waitForStarted(), "the editor starts");
    const QString own = QString::number(editor.processId());
    QMap<QByteArray, double> peaks;
    int lastTime = 0;
    // Far longer than the editor pauses between the steps of its work.
    constexpr int restMs = 3000;
    for (QDeadlineTimer rest(restMs); !rest.hasExpired();) {
        require(!editor.waitForFinished(10), "the editor stays open");
        int time = 0;
        for (const QString& process : withChildren(own)) {
            // Until a child has started its own program, it counts the editor's memory.
            const QByteArray program = procFile(process + "/cmdline");
            if (process == own || program != procFile(own + "/cmdline"))
                peaks[program] = std::max(peaks[program], peakMegabytesOf(process));
            time += processorTimeOf(process);
        }
        if (std::abs(time - lastTime) > 5) {
            lastTime = time;
            rest.setRemainingTime(restMs);
        }
    }
    editor.kill();
    editor.waitForFinished();
    const QSettings settings(home.filePath("Sandtable/Sandtable.conf"), QSettings::IniFormat);
    require(settings.value("recentFiles").toStringList().contains(path), "the document has been opened");
    return std::accumulate(peaks.begin(), peaks.end(), 0.0);
}

QString fileOf(const Document& document) {
    static const QTemporaryDir folder;
    static int count = 0;
    const QString path = folder.filePath(QString("%1.sandtable").arg(++count));
    writeFile(path, writeDocument(document));
    return path;
}

} // namespace sandtable::bench
