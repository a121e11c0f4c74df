#include "render/emblems.h"

#include <QPainter>
#include <QSvgRenderer>
#include <QThreadStorage>

namespace sandtable::render {

const char* strokesOf(Emblem emblem) {
    switch (emblem) {
    case Emblem::Person: return "M12 4a3.5 3.5 0 1 0 .01 0M5 20c0-5 3-6.5 7-6.5s7 1.5 7 6.5";
    case Emblem::Monster: return "M5 3l3 5h8l3-5v11c0 4-3 7-7 7s-7-3-7-7zM9 12v1M15 12v1M9 17h6";
    case Emblem::Sword: return "M20 4v4L10 18M20 4h-4L6 14M5 12l7 7M8 16l-4 4";
    case Emblem::Spear: return "M4 20L15 9M20 4l-2 7-5-5z";
    case Emblem::Bow: return "M8 3c10 3 10 15 0 18zM4 12h17M18 9l3 3-3 3";
    case Emblem::Horse: return "M7 21c0-5 5-6 5-10l-5 2-2-3 6-5V3c6 1 8 7 7 18z";
    case Emblem::Rifle: return "M21 5L9 14l-6 5 3 2 4-6 3 1M17 8l-1-2";
    case Emblem::Cannon: return "M9 13a4 4 0 1 0 .01 0M4 12l15-7 2 4-8 5M13 18l6 3";
    case Emblem::Shield: return "M12 3l8 3c0 8-3 13-8 15-5-2-8-7-8-15zM12 7v10";
    case Emblem::Tower: return "M6 3v6l2 2v10h8V11l2-2V3M6 6h12M12 3v3M12 21v-4";
    case Emblem::House: return "M3 12l9-8 9 8M6 10v10h12V10M12 20v-5";
    case Emblem::Castle: return "M3 20V5h4v4h3V5h4v4h3V5h4v15zM10 20v-5h4v5";
    case Emblem::Staff: return "M4 21L14 10M17 3.5a3.5 3.5 0 1 0 .01 0M7 4v4M5 6h4";
    case Emblem::Hammer: return "M4 20l9-9M9 7l4-4 8 8-4 4z";
    case Emblem::Paw: return "M12 12c3 0 6 4 5 7s-3 0-5 0-4 3-5 0 2-7 5-7zM4 10v2M9 4v3M15 4v3M20 10v2";
    case Emblem::Car: return "M3 16V8h9l3 4h6v4M7 15a2 2 0 1 0 .01 0M17 15a2 2 0 1 0 .01 0M9 16h6";
    case Emblem::Tank: return "M6 13h12a3 3 0 0 1 0 6H6a3 3 0 0 1 0-6zM7 13V7h7v6M14 9h8";
    case Emblem::Eye: return "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 9.5a2.5 2.5 0 1 0 .01 0";
    }
    return "";
}

void paintEmblem(QPainter& painter, Emblem emblem, const QRectF& rect) {
    static QThreadStorage<QHash<std::pair<int, int>, QImage>> images;
    const int pixels = std::clamp(qRound(rect.width() * painter.device()->devicePixelRatioF()), 1, 256);
    QImage& image = images.localData()[{static_cast<int>(emblem), pixels}];
    if (image.isNull()) {
        image = QImage(pixels, pixels, QImage::Format_ARGB32_Premultiplied);
        image.fill(Qt::transparent);
        QPainter into(&image);
        QSvgRenderer(QString("<svg viewBox='0 0 24 24'><path fill='none' stroke='white' stroke-width='2.2' "
                             "stroke-linecap='round' stroke-linejoin='round' d='%1'/></svg>")
                         .arg(strokesOf(emblem))
                         .toUtf8())
            .render(&into);
    }
    painter.drawImage(rect, image);
}

void paintPattern(QPainter& painter, Pattern pattern, const QRectF& cell) {
    const auto stroke = [&](std::initializer_list<QPointF> points) {
        QPolygonF line;
        for (const QPointF point : points)
            line << cell.topLeft() + point * cell.width();
        painter.drawPolyline(line);
    };
    switch (pattern) {
    case Pattern::None: break;
    case Pattern::Bricks:
        stroke({{0, 0.5}, {1, 0.5}});
        stroke({{0, 0}, {1, 0}});
        stroke({{0.25, 0}, {0.25, 0.5}});
        stroke({{0.75, 0.5}, {0.75, 1}});
        break;
    case Pattern::Waves: stroke({{0.15, 0.55}, {0.32, 0.42}, {0.5, 0.55}, {0.68, 0.42}, {0.85, 0.55}}); break;
    case Pattern::Trees: stroke({{0.5, 0.88}, {0.5, 0.7}, {0.24, 0.7}, {0.5, 0.16}, {0.76, 0.7}, {0.5, 0.7}}); break;
    case Pattern::Dots:
        for (const QPointF dot : {QPointF(0.22, 0.3), QPointF(0.66, 0.42), QPointF(0.36, 0.74)})
            stroke({dot, dot + QPointF(0.1, 0)});
        break;
    case Pattern::Stripes:
        stroke({{0, 0.5}, {0.5, 0}});
        stroke({{0.5, 1}, {1, 0.5}});
        break;
    }
}

} // namespace sandtable::render
