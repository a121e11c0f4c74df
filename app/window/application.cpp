#include "window/application.h"

#include "base/failure.h"
#include "window/main_window.h"

#include <QDeadlineTimer>

namespace sandtable::ui {
namespace {

void sayInFront(const QString& cause) {
    // Showing it repaints what lies under it, which may be what has failed.
    static QDeadlineTimer quiet(0);
    static QString said;
    if (std::exchange(said, cause) == cause && !quiet.hasExpired())
        return;
    quiet.setRemainingTime(2000);
    const QWidget* front = QApplication::activeWindow();
    while (front && front->parentWidget())
        front = front->parentWidget();
    for (QWidget* widget : QApplication::topLevelWidgets())
        if (auto* window = qobject_cast<MainWindow*>(widget); window && (!front || window == front))
            emit window->document().messageWanted(Application::tr("That could not be done.\n%1").arg(cause));
}

} // namespace

bool Application::notify(QObject* receiver, QEvent* event) {
    bool isHandled = true;
    const auto deliver = [&] { isHandled = QApplication::notify(receiver, event); };
    reportingFailure(std::cref(deliver));
    return isHandled;
}

void reportingFailure(const std::function<void()>& handler) {
    if (const std::optional<Error> error = attempt(handler))
        QMetaObject::invokeMethod(qApp, [cause = error->message()] { sayInFront(cause); }, Qt::QueuedConnection);
}

} // namespace sandtable::ui
