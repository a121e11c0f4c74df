#include "widgets/curve_edit.h"

#include "base/lists.h"
#include "edits/curves.h"
#include "render/theme.h"
#include "widgets/scale.h"

#include <QMouseEvent>

namespace sandtable::ui {
namespace {

constexpr double grabPixels = 9;
/// A hand that moves no further along an axis does not mean to, and a grid line this near attracts.
constexpr double slackPixels = 3;

double roundStepOf(double length) {
    const QList<double> values = roundValues(0, length, 100);
    return values.size() > 1 ? values[1] : length;
}

} // namespace

CurveEdit::CurveEdit(Write write) : m_write(std::move(write)) {
    setAccessibleName(tr("Curve"));
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
}

void CurveEdit::setPoints(const QList<QPointF>& points) {
    if (points == m_points)
        return;
    m_points = points;
    m_ranges = edits::rangesOf(points);
    m_current = std::min(m_current, countOf(points) - 1);
    m_hovered = -1;
    m_drag.reset();
    update();
}

void CurveEdit::setDots(const QList<Dot>& dots) {
    if (std::exchange(m_dots, dots) != dots)
        update();
}

void CurveEdit::setCurrent(int point) {
    if (std::exchange(m_current, point) == point)
        return;
    update();
    emit currentChanged(point);
}

QRectF CurveEdit::plot() const {
    double widest = 0;
    for (const double tick : yTicks())
        widest = std::max(widest, render::textWidth(shortNumber(tick), render::TextStyle::Small));
    return QRectF(rect()).adjusted(widest + 16, 18, -18, -28);
}

QList<double> CurveEdit::xTicks() const {
    return roundValues(m_ranges.left(), m_ranges.right(), std::max(2, width() / 50));
}

QList<double> CurveEdit::yTicks() const {
    return roundValues(m_ranges.top(), m_ranges.bottom(), 5);
}

QPointF CurveEdit::steps() const {
    return {roundStepOf(m_ranges.width()), roundStepOf(m_ranges.height())};
}

QPointF CurveEdit::pixelOf(QPointF value) const {
    const QRectF area = plot();
    return {area.left() + (value.x() - m_ranges.left()) / m_ranges.width() * area.width(),
            area.bottom() - (value.y() - m_ranges.top()) / m_ranges.height() * area.height()};
}

QPointF CurveEdit::valueAt(QPointF pixel, Qt::KeyboardModifiers modifiers) const {
    const bool isFine = modifiers.testFlag(Qt::ShiftModifier);
    const auto along = [&](double pixels, double length, double low, double range, double step,
                           const QList<double>& ticks) {
        const double value = low + pixels / length * range;
        for (const double tick : ticks + QList{low, low + range})
            if (!isFine && std::abs(tick - value) / range * length <= slackPixels)
                return edits::tidied(tick);
        step /= isFine ? 10 : 1;
        return edits::tidied(std::round(value / step) * step);
    };
    const QRectF area = plot();
    return {along(pixel.x() - area.left(), area.width(), m_ranges.left(), m_ranges.width(), steps().x(), xTicks()),
            along(area.bottom() - pixel.y(), area.height(), m_ranges.top(), m_ranges.height(), steps().y(), yTicks())};
}

int CurveEdit::pointAt(QPointF pixel) const {
    int nearest = -1;
    double least = grabPixels;
    for (int index = 0; index < m_points.size(); ++index) {
        if (const double distance = QLineF(pixelOf(m_points[index]), pixel).length(); distance < least) {
            nearest = index;
            least = distance;
        }
    }
    return nearest;
}

void CurveEdit::hover(int point) {
    setCursor(point < 0 ? Qt::ArrowCursor : Qt::SizeAllCursor);
    if (std::exchange(m_hovered, point) != point)
        update();
}

void CurveEdit::write(const QList<QPointF>& points) {
    if (points == m_points)
        return;
    m_points = points;
    m_write(points, m_drag && std::exchange(m_drag->hasWritten, true));
    if (!m_drag)
        makeRoom();
    update();
}

void CurveEdit::makeRoom() {
    for (const QPointF point : std::as_const(m_points))
        m_ranges.setCoords(std::min(m_ranges.left(), point.x()), std::min(m_ranges.top(), point.y()),
                           std::max(m_ranges.right(), point.x()), std::max(m_ranges.bottom(), point.y()));
}

void CurveEdit::add(QPointF point) {
    QList<QPointF> points = m_points;
    const int index = edits::insertPoint(points, point);
    write(points);
    if (index >= 0 && m_points == points)
        setCurrent(index);
}

void CurveEdit::removeSelected() {
    if (m_current < 0 || m_points.size() < 2)
        return;
    QList<QPointF> points = m_points;
    points.removeAt(m_current);
    m_drag.reset();
    hover(-1);
    setCurrent(std::min(m_current, countOf(points) - 1));
    write(points);
}

void CurveEdit::moveCurrent(QPointF to) {
    if (m_current < 0)
        return;
    QList<QPointF> points = m_points;
    const double was = points[m_current].x();
    if (!edits::keepsRising(points, m_current, to.x())) {
        const int way = to.x() > was ? 1 : -1;
        const double beside = edits::tidied(points.value(m_current + way).x() - way * steps().x());
        to.setX(edits::keepsRising(points, m_current, beside) && (beside - was) * way > 0 ? beside : was);
    }
    points[m_current] = to;
    write(points);
}

void CurveEdit::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton)
        return;
    setCurrent(pointAt(event->position()));
    if (m_current >= 0)
        m_drag = Drag{event->position(), m_points[m_current]};
}

void CurveEdit::mouseMoveEvent(QMouseEvent* event) {
    if (!m_drag) {
        hover(pointAt(event->position()));
        return;
    }
    const QPointF by = event->position() - m_drag->pressed;
    const QPointF wanted = pixelOf(m_drag->origin) + by;
    const QPointF value = valueAt(
        {std::clamp<double>(wanted.x(), 0, width()), std::clamp<double>(wanted.y(), 0, height())}, event->modifiers());
    const double slack = event->modifiers().testFlag(Qt::ShiftModifier) ? 0 : slackPixels;
    moveCurrent({std::abs(by.x()) <= slack ? m_drag->origin.x() : value.x(),
                 std::abs(by.y()) <= slack ? m_drag->origin.y() : value.y()});
}

void CurveEdit::mouseReleaseEvent(QMouseEvent* /*event*/) {
    m_drag.reset();
    makeRoom();
    update();
}

void CurveEdit::mouseDoubleClickEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton)
        return;
    m_drag.reset();
    setCurrent(pointAt(event->position()));
    if (m_current >= 0)
        removeSelected();
    else
        add(valueAt(event->position(), event->modifiers()));
}

void CurveEdit::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const int across = (key == Qt::Key_Right ? 1 : 0) - (key == Qt::Key_Left ? 1 : 0);
    const int up = (key == Qt::Key_Up ? 1 : 0) - (key == Qt::Key_Down ? 1 : 0);
    const double stride = event->modifiers().testFlag(Qt::ShiftModifier) ? 10 : 1;
    if (key == Qt::Key_Insert || key == Qt::Key_Plus) {
        add(edits::pointAfter(m_points, std::max(m_current, 0)));
    } else if (key == Qt::Key_Backspace || key == Qt::Key_Minus) {
        removeSelected();
    } else if ((across == 0 && up == 0) || m_points.isEmpty() || m_drag) {
        QWidget::keyPressEvent(event);
    } else if (m_current < 0 || (across != 0 && !event->modifiers().testFlag(Qt::ControlModifier))) {
        setCurrent(std::clamp(m_current + across, 0, countOf(m_points) - 1));
    } else {
        const QPointF point = m_points[m_current];
        moveCurrent(across != 0 ? QPointF(edits::tidied(point.x() + across * stride * steps().x()), point.y())
                                : QPointF(point.x(), edits::tidied(point.y() + up * stride * steps().y())));
    }
}

void CurveEdit::leaveEvent(QEvent* /*event*/) {
    hover(-1);
}

} // namespace sandtable::ui
