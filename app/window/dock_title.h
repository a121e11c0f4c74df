#pragma once

#include <QWidget>

class QDockWidget;

namespace sandtable::ui {

/// A dock's title, by which it is dragged. It takes no room while a tab says the same.
class DockTitle : public QWidget {
    Q_OBJECT

public:
    explicit DockTitle(QDockWidget& dock);

private:
    void followTabs();

    QDockWidget& m_dock;
    QWidget* m_row;
};

} // namespace sandtable::ui
