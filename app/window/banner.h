#pragma once

#include <QFrame>
#include <QPointer>
#include <QTimer>

class QLabel;
class QProgressBar;
class QPushButton;

namespace sandtable::ui {

/// A message that floats over the foot of a view, so that nothing moves when it comes and goes.
class Banner : public QFrame {
    Q_OBJECT

public:
    explicit Banner(QWidget* over);

    /// This part of the view moves up out of its way, since it has controls at its foot. Null for none.
    void keepClearOf(QWidget* page);
    void setVisible(bool visible) override;

    /// A short message goes by itself; one of several lines stays until it is closed.
    void say(const QString& text);
    /// A message with a button. It stays until that is clicked, or it is closed.
    void offer(const QString& text, const QString& button, const std::function<void()>& clicked);
    /// Shows that something is under way. Closing the banner calls `cancel`.
    void showWork(const QString& text, const std::function<void()>& cancel);
    void endWork();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void place();
    void makeRoom();

    QPointer<QWidget> m_page;
    QLabel* m_text;
    QProgressBar* m_progress;
    QPushButton* m_button;
    std::function<void()> m_clicked;
    std::function<void()> m_cancel;
    QTimer m_timer;
};

} // namespace sandtable::ui
