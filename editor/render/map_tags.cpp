#include "render/map_tags.h"

#include <QPainter>

namespace sandtable::render {
namespace {

QString cutToFit(const QString& text, double width) {
    return textWidth(text, TextStyle::Small) <= width
               ? text
               : QFontMetricsF(fontFor(TextStyle::Small)).elidedText(text, Qt::ElideRight, width);
}

/// As many parts to a row as fit.
QStringList bannerRows(const QStringList& parts, double width) {
    QStringList rows;
    for (const QString& part : parts) {
        if (!rows.isEmpty() && textWidth(rows.last() + " · " + part, TextStyle::Small) <= width)
            rows.last() += " · " + part;
        else
            rows << cutToFit(part, width);
    }
    return rows;
}

} // namespace

void MapTags::bubble(QPointF at, const QString& text, const QColor& color) {
    if (!m_area.contains(at))
        return;
    const QString line = cutToFit(wrapped(text, TextStyle::Small, 240, 1).value(0), m_area.width() - 16);
    const double width = textWidth(line, TextStyle::Small) + 12;
    QRectF rect = keptInside({at - QPointF(width / 2, m_radius + 30), QSizeF(width, 18)});
    for (int lift = 0; lift < 4 && !isClear(rect); ++lift)
        rect = keptInside(rect.translated(0, -19));
    pill(rect, line, color);
    keepClear(rect);
}

void MapTags::banner(const QStringList& parts) {
    if (parts.isEmpty())
        return;
    const auto row = [&](const QString& text, TextStyle style, double top, QSizeF size) {
        const QRectF rect({m_area.center().x() - size.width() / 2, top}, size);
        pill(rect, text, faded(m_theme.text, 0.88), style);
        keepClear(rect);
    };
    const QString line = parts.join("   ·   ");
    if (const double width = textWidth(line, TextStyle::Name) + 24; width <= m_area.width() - 4) {
        row(line, TextStyle::Name, 8, {width, 26});
        return;
    }
    double top = 3;
    for (const QString& text : bannerRows(parts, m_area.width() - 18)) {
        row(text, TextStyle::Small, top, {textWidth(text, TextStyle::Small) + 10, 16});
        top += 17;
    }
}

QRectF MapTags::keptInside(QRectF rect) const {
    rect.moveLeft(std::max(2.0, std::min(rect.left(), m_area.right() - rect.width() - 2)));
    rect.moveTop(std::max(2.0, std::min(rect.top(), m_area.bottom() - rect.height() - 2)));
    return rect;
}

bool MapTags::isClear(const QRectF& rect) const {
    return std::ranges::none_of(m_taken, [&](const QRectF& other) { return other.intersects(rect); });
}

void MapTags::pill(const QRectF& rect, const QString& text, const QColor& color, TextStyle style) {
    m_painter.setPen(Qt::NoPen);
    m_painter.setBrush(color);
    m_painter.drawRoundedRect(rect, 4, 4);
    m_painter.setFont(fontFor(style));
    m_painter.setPen(inkOn(color));
    m_painter.drawText(rect, Qt::AlignCenter, text);
}

/// Below its piece if there is room, else above, beside or further off.
std::optional<QRectF> MapTags::roomFor(const Tag& tag, double width) const {
    const double side = width / 2 + m_radius + 4;
    const double above = -2 * m_radius - 29;
    for (const QPointF shift :
         {QPointF(), QPointF(0, above), QPointF(side, -m_radius - 10), QPointF(-side, -m_radius - 10), QPointF(0, 18),
          QPointF(0, above - 18), QPointF(0, 36), QPointF(0, above - 36), QPointF(0, 54)}) {
        const QRectF rect = keptInside({tag.at + shift - QPointF(width / 2, 0), QSizeF(width, 16)});
        if (isClear(rect))
            return rect;
    }
    return std::nullopt;
}

void MapTags::draw() {
    // More than this cannot be read, and finding room for them takes long.
    constexpr std::size_t mostTags = 300;
    std::erase_if(m_tags, [&](const Tag& tag) {
        return !m_area.contains(tag.at) || (tag.name.isEmpty() && tag.state.isEmpty());
    });
    std::vector<Tag> ordered;
    for (int urgency = 3; urgency >= 0; --urgency)
        for (const Tag& tag : m_tags)
            if (tag.urgency == urgency && ordered.size() < mostTags)
                ordered.push_back(tag);
    // On a small map the minor tags would hide what they name.
    double areaLeft = 0.075 * m_area.width() * m_area.height();
    for (Tag& tag : ordered) {
        // On a narrow map, the name keeps at least half of the room.
        const double most = m_area.width() - 24;
        tag.name = cutToFit(tag.name, std::max(most / 2, most - textWidth(tag.state, TextStyle::Small)));
        tag.state = cutToFit(tag.state, most - textWidth(tag.name, TextStyle::Small));
        const double name = tag.name.isEmpty() ? 0 : textWidth(tag.name, TextStyle::Small) + 10;
        const double state = tag.state.isEmpty() ? 0 : textWidth(tag.state, TextStyle::Small) + 10;
        const std::optional<QRectF> room = roomFor(tag, name + state);
        areaLeft -= room ? room->width() * room->height() : 0;
        if ((!room || areaLeft < 0) && tag.urgency < 2)
            continue;
        const QRectF rect = room.value_or(QRectF(tag.at - QPointF((name + state) / 2, 0), QSizeF(name + state, 16)));
        keepClear(rect);
        if (const QPointF owner = tag.at - QPointF(0, m_radius);
            std::abs(rect.center().y() - owner.y()) > m_radius + 24) {
            m_painter.setPen(QPen(faded(m_theme.text, 0.6), 1));
            m_painter.drawLine(owner + QPointF(0, rect.top() > owner.y() ? m_radius : -m_radius), rect.center());
        }
        pill(rect.adjusted(0, 0, -state, 0), tag.name, faded(m_theme.canvas, tag.urgency == 0 ? 0.55 : 0.88));
        pill(rect.adjusted(name, 0, 0, 0), tag.state, tag.stateColor.isValid() ? tag.stateColor : m_theme.muted);
    }
}

} // namespace sandtable::render
