#include "diagram/overview.h"

#include "widgets/look.h"

#include <QMouseEvent>
#include <QPainter>

namespace sandtable::ui {
namespace {

constexpr int rim = 6;

} // namespace

Overview::Overview(ZoomView& view, Drawing& drawing) : QWidget(&view), m_view(view), m_drawing(drawing) {
    setAccessibleName(tr("Overview"));
    setCursor(Qt::OpenHandCursor);
    connect(&view, &ZoomView::viewChanged, this, &Overview::place);
    connect(&drawing, &Drawing::changed, this, &Overview::place);
    view.installEventFilter(this);
    hide();
}

void Overview::setWanted(bool isWanted) {
    m_isWanted = isWanted;
    place();
}

void Overview::setActiveAreas(const QList<QRectF>& areas) {
    if (std::exchange(m_active, areas) != areas)
        update();
}

void Overview::place() {
    const QRectF bounds = m_drawing.figure()->bounds;
    const QRectF seen = bounds & m_view.visibleArea();
    // A corner that sticks out is no reason to cover another.
    const bool isMostlyInView = seen.width() * seen.height() >= 0.75 * bounds.width() * bounds.height();
    const QSizeF room = QSizeF(180, 130).boundedTo(QSizeF(m_view.size()) / 4);
    resize(bounds.size().scaled(room, Qt::KeepAspectRatio).expandedTo({24, 24}).toSize() + QSize(2 * rim, 2 * rim));
    move(m_view.width() - width() - 8, 8);
    setVisible(m_isWanted && !isMostlyInView);
    update();
}

QTransform Overview::fromScene() const {
    const QRectF bounds = m_drawing.figure()->bounds;
    const double scale = std::min((width() - 2 * rim) / bounds.width(), (height() - 2 * rim) / bounds.height());
    return QTransform::fromTranslate(width() / 2.0, height() / 2.0)
        .scale(scale, scale)
        .translate(-bounds.center().x(), -bounds.center().y());
}

void Overview::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    const QRectF frame = QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5);
    painter.setPen(theme().border);
    painter.setBrush(theme().canvas);
    painter.drawRoundedRect(frame, 5, 5);
    painter.drawImage(fromScene().mapRect(m_drawing.figure()->bounds), m_drawing.thumbnail());
    for (const QRectF& area : std::as_const(m_active))
        painter.fillRect(fromScene().mapRect(area).adjusted(-1, -1, 1, 1), theme().text);
    painter.setPen(QPen(theme().accent, 1.5));
    painter.setBrush(render::faded(theme().accent, 0.1));
    painter.drawRect(fromScene().mapRect(m_view.visibleArea()).adjusted(-1, -1, 1, 1) & frame.adjusted(1, 1, -1, -1));
}

void Overview::mousePressEvent(QMouseEvent* event) {
    if (event->buttons().testFlag(Qt::LeftButton))
        m_view.centreOn(fromScene().inverted().map(event->position()));
}

void Overview::mouseMoveEvent(QMouseEvent* event) {
    mousePressEvent(event);
}

bool Overview::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Resize)
        place();
    return false;
}

} // namespace sandtable::ui
