#pragma once

#include <QLabel>

namespace sandtable::ui {

class Drawing;

/// Says what the diagram of a dense machine leaves out, and where to find it. Hidden for other machines.
class DensityCard : public QLabel {
    Q_OBJECT

public:
    /// It stands in the view's corner, below `above` while that is shown.
    DensityCard(QWidget& view, const Drawing& drawing, const QWidget& above);

    void refresh();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void mousePressEvent(QMouseEvent* /*event*/) override {}
    void mouseDoubleClickEvent(QMouseEvent* /*event*/) override {}

private:
    const Drawing& m_drawing;
    const QWidget& m_above;
};

} // namespace sandtable::ui
