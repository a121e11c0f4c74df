#pragma once

#include <QVariantAnimation>
#include <QWidget>

namespace sandtable::ui {

/// What happens between the press of a mouse button and its release. Points are in the scene.
class Gesture {
public:
    virtual ~Gesture() = default;

    virtual void move(QPointF point, Qt::KeyboardModifiers modifiers) = 0;
    virtual void finish() = 0;
    virtual void paint(QPainter& /*painter*/) const {}
};

/// A rubber band, or anything else that marks an area for a moment.
void paintBand(QPainter& painter, const QRectF& area);

/// A scene that the wheel zooms and the middle button pans. It stays fitted to the view until the user moves it.
class ZoomView : public QWidget {
    Q_OBJECT

public:
    explicit ZoomView(QWidget* parent = nullptr);

    QTransform view() const { return {m_zoom, 0, 0, m_zoom, m_offset.x(), m_offset.y()}; }
    double zoom() const { return m_zoom; }
    QPointF toScene(QPointF pixel) const { return (pixel - m_offset) / m_zoom; }

    void fit();
    void zoomBy(double factor, std::optional<QPointF> pixel = {});
    /// Pans, if that is needed to show a part of the scene.
    void reveal(const QRectF& area);
    /// The same, and from far off it also comes near enough to read.
    void approach(const QRectF& area);
    /// What is in view.
    QRectF visibleArea() const { return view().inverted().mapRect(QRectF(rect())); }
    void centreOn(QPointF point);
    /// Moves there smoothly, unless the view is moved otherwise meanwhile.
    void glideTo(QPointF centre, double zoom);

signals:
    void viewChanged();

protected:
    virtual QRectF sceneBounds() const = 0;
    /// The largest zoom at which the scene is fitted.
    virtual double naturalZoom() const = 0;
    /// The left button has gone down.
    virtual std::unique_ptr<Gesture> beginGesture(QPointF point, Qt::KeyboardModifiers modifiers) = 0;
    virtual void hover(QPointF /*point*/) {}

    const Gesture* gesture() const { return m_isDragging ? m_gesture.get() : nullptr; }
    void cancelGesture();
    /// For beginGesture(): lets the left button pan.
    std::unique_ptr<Gesture> pan();
    void holdStill() { m_staysFitted = false; }
    void refit();

    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void setView(double zoom, QPointF offset);
    void applyView(double zoom, QPointF offset);
    double fittingZoom() const;

    QVariantAnimation m_glide;
    double m_zoom = 1;
    QPointF m_offset;
    bool m_staysFitted = true;
    std::optional<QPointF> m_panningFrom;
    std::unique_ptr<Gesture> m_gesture;
    QPointF m_pressedAt;
    bool m_isDragging = false;
};

} // namespace sandtable::ui
