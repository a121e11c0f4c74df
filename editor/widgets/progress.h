#pragma once

#include "trials/fixture.h"

#include <QTimer>
#include <QWidget>

class QProgressBar;

namespace sandtable::ui {

/// How far some runs on other threads have got, with a button to cancel them. It is hidden until they start.
class Progress : public QWidget {
    Q_OBJECT

public:
    /// `format` is as for QProgressBar.
    explicit Progress(const QString& format = tr("%v of %m runs"));

    /// Gives what the runs are to report to. It may outlive this widget.
    trials::Control begin();

signals:
    void cancelled();

private:
    struct Count {
        std::atomic<int> done = 0;
        std::atomic<int> total = 0;
    };

    QProgressBar* m_bar;
    std::shared_ptr<Count> m_count = std::make_shared<Count>();
    QTimer m_poll;
};

} // namespace sandtable::ui
