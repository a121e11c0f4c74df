#include "cli/cli.h"

#include <QGuiApplication>

int main(int argc, char** argv) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QGuiApplication application(argc, argv);
    return sandtable::cli::run(QCoreApplication::arguments());
}
