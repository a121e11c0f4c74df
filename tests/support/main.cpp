#include "base/ending.h"
#include "support/test.h"

#include <QApplication>
#include <QFileInfo>
#include <QScopeGuard>
#include <QSettings>
#include <QStandardPaths>
#include <QTemporaryDir>

namespace sandtable::test {
namespace {

QMap<QString, std::unique_ptr<QObject> (*)()>& registry() {
    static QMap<QString, std::unique_ptr<QObject> (*)()> tests;
    return tests;
}

} // namespace

bool registerTest(const char* file, std::unique_ptr<QObject> (*create)()) {
    registry().insert(QFileInfo(file).baseName(), create);
    return true;
}

} // namespace sandtable::test

static int runNamedTest(int argc, char** argv) {
    // Tests touch neither the user's screen nor their settings.
    const QTemporaryDir home;
    qputenv("XDG_CONFIG_HOME", home.filePath("config").toUtf8());
    qputenv("XDG_DATA_HOME", home.filePath("data").toUtf8());
    qputenv("XDG_RUNTIME_DIR", home.path().toUtf8());
    qputenv("QT_QPA_PLATFORM", "offscreen");
    // On Windows, results would otherwise go to the debugger unless there is a console.
    qputenv("QT_FORCE_STDERR_LOGGING", "1");
    const QApplication application(argc, argv);
    QCoreApplication::setOrganizationName("Sandtable");
#ifdef Q_OS_WIN
    // No variable moves the registry, or the folder for a program's data.
    QSettings::setDefaultFormat(QSettings::IniFormat);
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, home.filePath("config"));
    QCoreApplication::setApplicationName(QFileInfo(home.path()).fileName());
    const QScopeGuard removeData(
        [] { QDir(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation)).removeRecursively(); });
#endif

    const auto& tests = sandtable::test::registry();
    QStringList arguments = QCoreApplication::arguments();
    if (!tests.contains(arguments.value(1))) {
        qCritical("Name one of: %s", qPrintable(tests.keys().join(", ")));
        return 2;
    }
    const std::unique_ptr<QObject> test = tests[arguments.takeAt(1)]();
    return QTest::qExec(test.get(), arguments);
}

int main(int argc, char** argv) {
    return sandtable::endProcess(runNamedTest(argc, argv));
}
