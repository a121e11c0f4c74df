#pragma once

#include "diagram/drawing.h"
#include "widgets/zoom_view.h"

namespace sandtable::ui {

/// A small picture of the whole diagram in a corner of its view, while not all of it is in view. A click goes there.
class Overview : public QWidget {
    Q_OBJECT

public:
    Overview(ZoomView& view, Drawing& drawing);

    void setWanted(bool isWanted);
    /// To be marked on it.
    void setActiveAreas(const QList<QRectF>& areas);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* /*event*/) override {}
    void mouseDoubleClickEvent(QMouseEvent* event) override { mousePressEvent(event); }
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void place();
    QTransform fromScene() const;

    ZoomView& m_view;
    Drawing& m_drawing;
    QList<QRectF> m_active;
    bool m_isWanted = true;
};

} // namespace sandtable::ui
