#include "cli/cli.h"
#include "window/main_window.h"

#include <QApplication>

#include <cstdio>

namespace {

bool hasDisplay() {
#if defined(Q_OS_UNIX) && !defined(Q_OS_DARWIN)
    return !qEnvironmentVariableIsEmpty("DISPLAY") || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") ||
           !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
#else
    return true;
#endif
}

/// Qt looks for a desktop's runtime folder even without a window, and complains on every server that has none.
void printUnlessAboutFolders(QtMsgType /*type*/, const QMessageLogContext& /*context*/, const QString& message) {
    if (!message.startsWith("QStandardPaths:"))
        std::fprintf(stderr, "%s\n", qPrintable(message));
}

} // namespace

int main(int argc, char** argv) {
    QCoreApplication::setOrganizationName("Sandtable");
    QCoreApplication::setApplicationName("Sandtable");
    QCoreApplication::setApplicationVersion(SANDTABLE_VERSION);
    QStringList arguments;
    for (const char* argument : std::span(argv, argc))
        arguments << QString::fromLocal8Bit(argument);

    if (sandtable::cli::isCommandLine(arguments)) {
        // Subcommands measure text and draw pictures, but open no window.
        qputenv("QT_QPA_PLATFORM", "offscreen");
        qInstallMessageHandler(printUnlessAboutFolders);
        int count = 1;
        const QGuiApplication application(count, argv);
        return sandtable::cli::run(arguments);
    }
    if (!hasDisplay()) {
        std::fputs("The editor needs a display. `sandtable --help` lists what works without one.\n", stderr);
        return 2;
    }
    const QApplication application(argc, argv);
    sandtable::ui::applySavedTheme();
    sandtable::ui::MainWindow* window = sandtable::ui::openWindow();
    if (arguments.size() > 1)
        window->files().open(arguments[1]);
    else
        window->showWelcome();
    window->files().offerRecovery();
    return QApplication::exec();
}
