#include "preview/live_widgets.h"

#include "base/lists.h"
#include "widgets/look.h"

#include <QPainter>

namespace sandtable::ui {
namespace {

QRectF outlineOf(const QWidget& widget) {
    return QRectF(widget.rect()).adjusted(0.5, 0.5, -0.5, -0.5);
}

QString iconOfKey(const QString& key) {
    return QStringList{"Left", "Right", "Up", "Down"}.contains(key) ? "arrow-" + key.toLower() : QString();
}

} // namespace

KeyCap::KeyCap(const QString& key) : m_key(key) {
    setAccessibleName(tr("Key %1").arg(key));
    setToolTip(plainTip(accessibleName()));
    setFixedSize(iconOfKey(key).isEmpty() ? std::max(22, qRound(render::textWidth(key, render::TextStyle::Small)) + 14)
                                          : 22,
                 22);
}

void KeyCap::setLit(bool isLit) {
    if (std::exchange(m_isLit, isLit) != isLit)
        update();
}

void KeyCap::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const QRectF face = outlineOf(*this).adjusted(0, m_isLit ? 2 : 0, 0, m_isLit ? 0 : -2);
    painter.setPen(m_isLit ? theme().accent : theme().border);
    painter.setBrush(theme().border);
    if (!m_isLit)
        painter.drawRoundedRect(outlineOf(*this), 4, 4);
    painter.setBrush(m_isLit ? theme().accent : theme().card);
    painter.drawRoundedRect(face, 4, 4);
    const auto ink = m_isLit ? &render::Theme::canvas : &render::Theme::text;
    painter.setPen(theme().*ink);
    painter.setFont(render::fontFor(render::TextStyle::Small));
    if (const QString name = iconOfKey(m_key); name.isEmpty())
        painter.drawText(face, Qt::AlignCenter, m_key);
    else
        icon(name, ink).paint(&painter, QRect(5, qRound(face.top()) + 3, 12, 12));
}

Switch::Switch() {
    setCheckable(true);
    setFocusPolicy(Qt::TabFocus);
    setCursor(Qt::PointingHandCursor);
    setFixedSize(34, 22);
}

void Switch::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const QRectF track = outlineOf(*this).adjusted(0, 2, 0, -2);
    const double radius = track.height() / 2;
    painter.setPen(hasFocus() ? QPen(theme().text) : QPen(Qt::NoPen));
    painter.setBrush(isChecked() ? theme().accent : render::mixed(theme().window, theme().text, 0.3));
    painter.drawRoundedRect(track, radius, radius);
    painter.setPen(Qt::NoPen);
    painter.setBrush(Qt::white);
    painter.drawEllipse(QPointF(isChecked() ? track.right() - radius : track.left() + radius, track.center().y()),
                        radius - 2, radius - 2);
}

EventButton::EventButton(const QString& event) : m_event(event) {
    setText(QString(event).replace('&', "&&"));
    setFocusPolicy(Qt::TabFocus);
    setCursor(Qt::PointingHandCursor);
    setAttribute(Qt::WA_Hover);
}

void EventButton::setAwaited(bool isAwaited) {
    if (std::exchange(m_isAwaited, isAwaited) != isAwaited)
        update();
}

void EventButton::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const QColor tint = m_isAwaited ? theme().accent : theme().muted;
    painter.setPen(hasFocus() ? theme().text : render::mixed(theme().window, tint, 0.5));
    painter.setBrush(render::mixed(theme().card, tint, isDown() ? 0.35 : underMouse() ? 0.2 : 0.08));
    painter.drawRoundedRect(outlineOf(*this), 5, 5);
    ui::icon("bell", m_isAwaited ? &render::Theme::accent : &render::Theme::muted)
        .paint(&painter, QRect(8, (height() - 14) / 2, 14, 14));
    painter.setPen(m_isAwaited ? theme().text : theme().muted);
    const QRect label = rect().adjusted(29, 0, -6, 0);
    painter.drawText(label, Qt::AlignVCenter, fontMetrics().elidedText(m_event, Qt::ElideRight, label.width()));
}

Sparkline::Sparkline(int steps) : m_steps(steps) {
    setFixedHeight(24);
}

void Sparkline::setValues(std::vector<double> values) {
    m_values = std::move(values);
    update();
}

void Sparkline::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme().canvas);
    painter.drawRoundedRect(rect(), 4, 4);
    double low = 0;
    double high = 0;
    for (const double value : m_values) {
        low = std::isfinite(value) ? std::min(low, value) : low;
        high = std::isfinite(value) ? std::max(high, value) : high;
    }
    const QRectF area = QRectF(rect()).adjusted(3, 3, -4, -3);
    const auto yOf = [&](double value) {
        return area.bottom() - area.height() * (high > low ? (std::clamp(value, low, high) - low) / (high - low) : 0);
    };
    QPolygonF line;
    for (int index = 0; index < countOf(m_values); ++index)
        line << QPointF(area.right() - area.width() * (countOf(m_values) - 1 - index) / m_steps, yOf(m_values[index]));
    painter.setPen(theme().border);
    painter.drawLine(QPointF(area.left(), yOf(0)), QPointF(area.right(), yOf(0)));
    painter.setPen(QPen(theme().accent, 1));
    painter.drawPolyline(line);
    painter.setBrush(theme().accent);
    if (!line.isEmpty())
        painter.drawEllipse(line.last(), 1.5, 1.5);
}

StateChips::StateChips() {
    setAccessibleName(KeyCap::tr("Active states"));
    setFixedHeight(34);
}

void StateChips::setChips(const QList<Chip>& chips, const QString& whenEmpty) {
    if (m_chips == chips && m_whenEmpty == whenEmpty)
        return;
    m_chips = chips;
    m_whenEmpty = whenEmpty;
    setAccessibleDescription(namesOf(chips).join(", "));
    setToolTip(plainTip(accessibleDescription()));
    update();
}

void StateChips::paintEvent(QPaintEvent* /*event*/) {
    constexpr double padding = 20;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme().muted);
    if (m_chips.isEmpty())
        painter.drawText(rect(), Qt::AlignVCenter, m_whenEmpty);
    const auto styleOf = [](const Chip& chip) {
        return chip.isInnermost ? render::TextStyle::Name : render::TextStyle::Body;
    };
    const auto widthOf = [&](const Chip& chip) { return render::textWidth(chip.name, styleOf(chip)) + padding; };
    double needed = 0;
    for (const Chip& chip : std::as_const(m_chips))
        needed += widthOf(chip) + 4;
    double left = 0;
    for (const Chip& chip : std::as_const(m_chips)) {
        if (!chip.isInnermost && needed > width())
            continue;
        const QRectF box(left, 5, widthOf(chip), height() - 10);
        painter.setFont(render::fontFor(styleOf(chip)));
        if (chip.isInnermost) {
            painter.setPen(Qt::NoPen);
            painter.setBrush(chip.color);
            painter.drawRoundedRect(box, box.height() / 2, box.height() / 2);
            painter.setPen(render::inkOn(chip.color));
            painter.drawText(box, Qt::AlignCenter, chip.name);
        } else {
            painter.setPen(theme().muted);
            painter.drawText(box, Qt::AlignVCenter, chip.name);
            icon("chevron-right", &render::Theme::muted).paint(&painter, QRect(qRound(box.right()) - 13, 12, 10, 10));
        }
        left = box.right() + 4;
    }
}

} // namespace sandtable::ui
