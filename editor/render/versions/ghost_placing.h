#pragma once

#include "render/versions/change_overlay.h"

namespace sandtable::render {

/// Finds room among what a figure draws, and among the ghosts that it has placed before.
class GhostPlacer {
public:
    explicit GhostPlacer(const Figure& figure) : m_figure(figure) {}

    /// The free place that is nearest to `wanted`.
    QRectF placeBox(const QRectF& wanted);
    /// Gives an arrow whose label is measured a path and its label a place: by `route`, unless another way is clearer.
    void placeArrow(ArrowShape& arrow, const Route& route, const Outline& from, const Outline& to);

private:
    bool isTaken(const QRectF& area) const;
    int linesThrough(const QRectF& area) const;
    double harmOf(const QPolygonF& path, const Outline& from, const Outline& to) const;
    /// Gives the harm that it does there.
    double placeLabel(ArrowShape& arrow) const;

    const Figure& m_figure;
    QList<QRectF> m_areas;
    QList<QPolygonF> m_paths;
};

} // namespace sandtable::render
