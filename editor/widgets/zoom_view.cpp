#include "widgets/zoom_view.h"

#include "widgets/look.h"

#include <QMouseEvent>
#include <QPainter>

namespace sandtable::ui {

void paintBand(QPainter& painter, const QRectF& area) {
    painter.setPen(QPen(theme().accent, 0));
    painter.setBrush(render::faded(theme().accent, 0.12));
    painter.drawRect(area.normalized());
}

ZoomView::ZoomView(QWidget* parent) : QWidget(parent) {
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMinimumSize(200, 120);
    m_glide.setDuration(250);
    m_glide.setEasingCurve(QEasingCurve::InOutQuad);
    connect(&m_glide, &QVariantAnimation::valueChanged, this, [this](const QVariant& value) {
        const QRectF area = value.toRectF();
        if (const double zoom = width() / area.width(); m_glide.state() == QAbstractAnimation::Running)
            applyView(zoom, -area.topLeft() * zoom);
    });
}

double ZoomView::fittingZoom() const {
    constexpr double margin = 8;
    const QSizeF scene = sceneBounds().size().expandedTo({1e-3, 1e-3});
    return std::min({naturalZoom(), std::max(1.0, width() - 2 * margin) / scene.width(),
                     std::max(1.0, height() - 2 * margin) / scene.height()});
}

void ZoomView::setView(double zoom, QPointF offset) {
    m_glide.stop();
    applyView(zoom, offset);
}

void ZoomView::applyView(double zoom, QPointF offset) {
    m_zoom = zoom;
    m_offset = offset;
    update();
    emit viewChanged();
}

void ZoomView::fit() {
    m_staysFitted = true;
    setView(fittingZoom(), QRectF(rect()).center() - sceneBounds().center() * fittingZoom());
}

void ZoomView::refit() {
    if (m_staysFitted)
        fit();
}

void ZoomView::zoomBy(double factor, std::optional<QPointF> pixel) {
    const QPointF fixed = pixel.value_or(QRectF(rect()).center());
    const double zoom = std::clamp(m_zoom * factor, std::min(m_zoom, fittingZoom() / 3), naturalZoom() * 4);
    holdStill();
    setView(zoom, fixed - toScene(fixed) * zoom);
}

void ZoomView::reveal(const QRectF& area) {
    const QRectF pixels = view().mapRect(area);
    if (area.isNull() || QRectF(rect()).contains(pixels) || pixels.contains(rect()))
        return;
    holdStill();
    setView(m_zoom, m_offset + QRectF(rect()).center() - pixels.center());
}

void ZoomView::approach(const QRectF& area) {
    const double legible =
        std::min({naturalZoom() * 0.65, 0.9 * width() / area.width(), 0.9 * height() / area.height()});
    if (area.isEmpty() || m_zoom > legible / 2) {
        reveal(area);
        return;
    }
    holdStill();
    setView(legible, QRectF(rect()).center() - area.center() * legible);
}

void ZoomView::centreOn(QPointF point) {
    holdStill();
    setView(m_zoom, QRectF(rect()).center() - point * m_zoom);
}

void ZoomView::glideTo(QPointF centre, double zoom) {
    QRectF area({}, QSizeF(size()) / zoom);
    area.moveCenter(centre);
    holdStill();
    m_glide.stop();
    m_glide.setStartValue(visibleArea());
    m_glide.setEndValue(area);
    m_glide.start();
}

void ZoomView::cancelGesture() {
    m_gesture.reset();
    m_isDragging = false;
    update();
}

std::unique_ptr<Gesture> ZoomView::pan() {
    m_panningFrom = m_pressedAt - m_offset;
    return nullptr;
}

void ZoomView::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::MiddleButton) {
        m_panningFrom = event->position() - m_offset;
        setCursor(Qt::ClosedHandCursor);
    } else if (event->button() == Qt::LeftButton) {
        cancelGesture();
        m_pressedAt = event->position();
        m_gesture = beginGesture(toScene(m_pressedAt), event->modifiers());
    }
}

void ZoomView::mouseMoveEvent(QMouseEvent* event) {
    constexpr double slip = 4;
    if (m_panningFrom) {
        holdStill();
        setView(m_zoom, event->position() - *m_panningFrom);
    } else if (!m_gesture) {
        hover(toScene(event->position()));
    } else if (m_isDragging || (event->position() - m_pressedAt).manhattanLength() > slip) {
        m_isDragging = true;
        m_gesture->move(toScene(event->position()), event->modifiers());
        update();
    }
}

void ZoomView::mouseReleaseEvent(QMouseEvent* event) {
    m_panningFrom.reset();
    if (event->button() == Qt::MiddleButton) {
        unsetCursor();
    } else if (event->button() == Qt::LeftButton) {
        // Finishing edits the document, and a view drops its gesture when that changes.
        const std::unique_ptr<Gesture> ended = std::move(m_gesture);
        if (std::exchange(m_isDragging, false) && ended)
            ended->finish();
        update();
    }
}

void ZoomView::wheelEvent(QWheelEvent* event) {
    // Two fingers on a touchpad pan, as everywhere else.
    if (event->device()->type() == QInputDevice::DeviceType::TouchPad && !event->pixelDelta().isNull() &&
        !event->modifiers().testFlag(Qt::ControlModifier)) {
        holdStill();
        setView(m_zoom, m_offset + event->pixelDelta());
    } else {
        zoomBy(std::pow(1.0015, event->angleDelta().y()), event->position());
    }
}

void ZoomView::resizeEvent(QResizeEvent* /*event*/) {
    refit();
}

} // namespace sandtable::ui
