#pragma once

#include "render/painting/pen.h"

namespace sandtable::render {

/// Names for a diagram that is seen from afar. It draws in pixels, and leaves out what has no room.
class NamePainter : public Pen {
public:
    NamePainter(QPainter& painter, const Scene& scene);
    ~NamePainter();
    NamePainter(const NamePainter&) = delete;
    NamePainter& operator=(const NamePainter&) = delete;

    /// The states come first, as arrows' names keep off theirs.
    void state(StateId id);
    /// Only the name of a group, on its top edge.
    void group(StateId id);
    void arrow(const ArrowShape& arrow);
    void comments();

private:
    /// Gives what it covers. Nothing is drawn if too little of the name fits.
    QRectF name(const QRectF& room, const QString& name, const QColor& color, Qt::Alignment alignment);
    QRectF widened(StateId id, const QRectF& box);
    void marks(StateId id, const QRectF& box);
    void paragraph(const QList<Line>& lines, const QRectF& box);
    bool claim(const QRectF& area);
    QRectF keptInside(QRectF area) const;

    QTransform m_view;
    std::optional<QRectF> m_edges; ///< Of a picture, which unlike the screen cannot be scrolled to see the rest.
    layout::AreaIndex m_taken;
};

} // namespace sandtable::render
