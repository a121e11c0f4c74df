#pragma once

#include <QTimer>
#include <QWidget>

namespace sandtable::ui {

/// A panel that is brought up to date only while it is visible, and not more often than can be read.
class LivePanel : public QWidget {
    Q_OBJECT

public:
    LivePanel();

protected:
    virtual void refresh() = 0;

    /// Refreshes now, unless it has just done so and `isThrottled`: then shortly.
    void invalidate(bool isThrottled = false);
    /// Fills the panel with widgets, one above the other. `main` takes the spare room.
    void stack(const QList<QWidget*>& widgets, QWidget* main);
    void showEvent(QShowEvent* event) override;

private:
    QTimer m_timer;
};

/// Widgets side by side. A null one is a gap that stretches.
QWidget* rowOf(const QList<QWidget*>& widgets);

} // namespace sandtable::ui
