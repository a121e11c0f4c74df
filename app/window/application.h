#pragma once

#include <QApplication>

namespace sandtable::ui {

/// Shows what an event's handler throws as a message, so that the program goes on and keeps its documents.
class Application : public QApplication {
    Q_OBJECT

public:
    using QApplication::QApplication;

    bool notify(QObject* receiver, QEvent* event) override;
};

/// Runs `handler`. What it throws is said in the window that is in front, once the current event is over.
void reportingFailure(const std::function<void()>& handler);

} // namespace sandtable::ui
