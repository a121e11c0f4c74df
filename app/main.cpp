#include "base/ending.h"
#include "base/failure.h"
#include "base/tr.h"
#include "cli/call.h"
#include "cli/cli.h"
#include "window/application.h"
#include "window/main_window.h"

#include <clocale>
#include <cstdio>

#ifdef Q_OS_WIN
#include <qt_windows.h>
#endif

namespace {

using namespace sandtable;

#ifdef Q_OS_WIN
/// With FreeType, text has the sizes that it has on Linux, and so do diagrams.
constexpr auto windowsPlatform = "windows:fontengine=freetype";
/// "offscreen" would not find the system's fonts.
constexpr auto windowlessPlatform = windowsPlatform;
#else
constexpr auto windowlessPlatform = "offscreen";
#endif

/// Qt looks for a desktop's runtime folder even without a window, and complains on every server that has none.
void printUnlessAboutFolders(QtMsgType /*type*/, const QMessageLogContext& /*context*/, const QString& message) {
    if (!message.startsWith("QStandardPaths:"))
        std::fprintf(stderr, "%s\n", qPrintable(message));
}

/// What Qt has to say about screens as it starts is nothing to a subcommand.
void printOnlyIfFatal(QtMsgType type, const QMessageLogContext& context, const QString& message) {
    if (type == QtFatalMsg)
        printUnlessAboutFolders(type, context, message);
}

/// Qt has no way to ask whether it can open a display: it tries, and aborts.
void exitWithoutDisplay(QtMsgType type, const QMessageLogContext& context, const QString& message) {
    if (type != QtFatalMsg) {
        // It speaks of a plugin that could not be loaded whenever that finds no display.
        if (type != QtInfoMsg)
            printUnlessAboutFolders(type, context, message);
        return;
    }
    QString advice = Tr::tr("The editor needs a display, and could not open one.\n");
    if (!qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") || qgetenv("QT_QPA_PLATFORM").contains("wayland"))
        advice += Tr::tr("Under Wayland it needs Qt's Wayland plugin (the package qt6-wayland), or XWayland.\n");
    advice += Tr::tr("`sandtable --help` lists what works without one.\n");
    std::fputs(qPrintable(advice), stderr);
    std::_Exit(cli::BadInput);
}

/// Qt takes on the user's locale as it starts, and then C libraries read and write "0.2" in that locale's way.
void usePlainNumbers() {
    std::setlocale(LC_NUMERIC, "C");
    QLocale::setDefault(QLocale::c());
}

int runCommand(char** argv, const QStringList& arguments) {
    // Subcommands measure text and draw pictures, but open no window.
    qputenv("QT_QPA_PLATFORM", windowlessPlatform);
    qInstallMessageHandler(printOnlyIfFatal);
    int count = 1;
    const QGuiApplication application(count, argv);
    qInstallMessageHandler(printUnlessAboutFolders);
    usePlainNumbers();
    return cli::run(arguments);
}

int runEditor(int argc, char** argv, const QStringList& arguments) {
    qInstallMessageHandler(exitWithoutDisplay);
    const ui::Application application(argc, argv);
    qInstallMessageHandler(nullptr);
    usePlainNumbers();
    ui::applySavedTheme();
    ui::MainWindow* window = ui::openWindow();
    if (arguments.size() > 1)
        window->files().open(arguments[1]);
    else
        window->showWelcome();
    window->files().offerRecovery();
    return QApplication::exec();
}

int start(int argc, char** argv, const QStringList& arguments) {
    prepareForFailures(cli::BadInput);
    QCoreApplication::setOrganizationName("Sandtable");
    QCoreApplication::setApplicationName("Sandtable");
    QCoreApplication::setApplicationVersion(SANDTABLE_VERSION);
    return cli::isCommandLine(arguments) ? runCommand(argv, arguments) : runEditor(argc, argv, arguments);
}

} // namespace

#ifdef Q_OS_WIN
/// main() would get only those characters of its arguments that the system's code page has.
int wmain(int argc, wchar_t** argv) {
    QStringList arguments;
    for (const wchar_t* argument : std::span(argv, argc))
        arguments << QString::fromWCharArray(argument);
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        qputenv("QT_QPA_PLATFORM", windowsPlatform);
    const UINT encoding = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    QByteArray name = "sandtable";
    std::array<char*, 2> forQt{name.data(), nullptr};
    const int status = start(1, forQt.data(), arguments);
    // The console outlives the program.
    SetConsoleOutputCP(encoding);
    return endProcess(status);
}
#else
int main(int argc, char** argv) {
    QStringList arguments;
    for (const char* argument : std::span(argv, argc))
        arguments << QString::fromLocal8Bit(argument);
    return start(argc, argv, arguments);
}
#endif
