#pragma once

#include <QFrame>
#include <QTimer>

class QLabel;
class QProgressBar;
class QToolButton;

namespace sandtable::ui {

/// A message that floats over the foot of a view, so that nothing moves when it comes and goes.
class Banner : public QFrame {
    Q_OBJECT

public:
    explicit Banner(QWidget* over);

    /// A short message goes by itself; one of several lines stays until it is closed.
    void say(const QString& text);
    /// Shows that something is under way. Closing the banner calls `cancel`.
    void showWork(const QString& text, const std::function<void()>& cancel);
    void endWork();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void place();

    QLabel* m_text;
    QProgressBar* m_progress;
    std::function<void()> m_cancel;
    QTimer m_timer;
};

} // namespace sandtable::ui
