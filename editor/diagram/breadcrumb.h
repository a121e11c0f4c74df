#pragma once

#include "model/machine.h"

#include <QFrame>

namespace sandtable::ui {

/// The way from a machine down to the state that its diagram shows alone. Hidden while all is shown.
class Breadcrumb : public QFrame {
    Q_OBJECT

public:
    explicit Breadcrumb(QWidget* view);

    void showWayTo(const Machine& machine, StateId top);

signals:
    void chosen(sandtable::StateId state);

protected:
    void mousePressEvent(QMouseEvent* /*event*/) override {}
    void mouseDoubleClickEvent(QMouseEvent* /*event*/) override {}

private:
    QList<std::pair<StateId, QString>> m_way;
};

} // namespace sandtable::ui
