#pragma once

#include "render/theme.h"

#include <QRectF>

class QPainter;

namespace sandtable::render {

/// A name on the map, with a state beside it.
struct Tag {
    QPointF at; ///< In pixels: the middle of its top edge, if it gets the place that it wants.
    QString name;
    QString state;
    QColor stateColor;
    int urgency = 0; ///< From 0 to 3. Higher ones choose their place first, and the two lowest may be left out.
};

/// The words on a map. Tags are placed last, and give way to everything else and to each other.
class MapTags {
public:
    /// `radius` is that of a unit's token.
    MapTags(QPainter& painter, const Theme& theme, QSize size, double radius)
        : m_painter(painter), m_theme(theme), m_area({}, size), m_radius(radius) {}

    void add(const Tag& tag) { m_tags.push_back(tag); }
    void keepClear(const QRectF& rect) { m_taken.push_back(rect); }
    /// Drawn at once, above the token at this position.
    void bubble(QPointF at, const QString& text, const QColor& color);
    /// Drawn at once, at the top of the area.
    void banner(const QStringList& parts);
    void draw();

private:
    QRectF keptInside(QRectF rect) const;
    bool isClear(const QRectF& rect) const;
    void pill(const QRectF& rect, const QString& text, const QColor& color, TextStyle style = TextStyle::Small);
    std::optional<QRectF> roomFor(const Tag& tag, double width) const;

    QPainter& m_painter;
    const Theme& m_theme;
    QRectF m_area;
    double m_radius;
    std::vector<Tag> m_tags;
    std::vector<QRectF> m_taken;
};

} // namespace sandtable::render
