#pragma once

#include "widgets/editable.h"

#include <QWidget>

#include <functional>
#include <optional>

namespace sandtable::ui {

/// A curve as a chart, whose points are dragged, added and removed.
class CurveEdit : public QWidget, public Editable {
    Q_OBJECT

public:
    /// A value that is being read off the curve.
    struct Dot {
        QPointF at;
        QString label;

        bool operator==(const Dot&) const = default;
    };

    /// `continues` says that the change goes on with the drag that made the last one.
    using Write = std::function<void(const QList<QPointF>& points, bool continues)>;

    explicit CurveEdit(Write write);

    void setPoints(const QList<QPointF>& points);
    void setDots(const QList<Dot>& dots);
    const QList<Dot>& dots() const { return m_dots; }
    void setCurrent(int point);
    QPointF pixelOf(QPointF value) const;

    void removeSelected() override;
    QSize sizeHint() const override { return {240, 200}; }
    QSize minimumSizeHint() const override { return {120, 200}; }

signals:
    void currentChanged(int point);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    struct Drag {
        QPointF pressed; ///< The pixel.
        QPointF origin;  ///< Where the point was then.
        bool hasWritten = false;
    };

    QRectF plot() const;
    QList<double> xTicks() const;
    QList<double> yTicks() const;
    /// A hundredth of each axis, as a round number.
    QPointF steps() const;
    QPointF valueAt(QPointF pixel, Qt::KeyboardModifiers modifiers) const;
    int pointAt(QPointF pixel) const;
    void hover(int point);
    void add(QPointF point);
    /// Its x stops short of its neighbours'.
    void moveCurrent(QPointF to);
    void write(const QList<QPointF>& points);
    void makeRoom();

    // In curve_painting.cpp.
    void paintAxes(QPainter& painter) const;
    void paintLine(QPainter& painter) const;
    void paintDots(QPainter& painter) const;
    void paintHandles(QPainter& painter) const;

    Write m_write;
    QList<QPointF> m_points;
    QList<Dot> m_dots;
    QRectF m_ranges{0, 0, 1, 1}; ///< Of the axes. They stand still under the hand, and otherwise fit the points.
    int m_current = -1;
    int m_hovered = -1;
    std::optional<Drag> m_drag;
};

} // namespace sandtable::ui
