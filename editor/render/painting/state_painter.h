#pragma once

#include "render/painting/pen.h"

namespace sandtable::render {

class StatePainter : public Pen {
public:
    using Pen::Pen;

    /// Its face and its marks, without text.
    void box(StateId id);
    /// Its text, and all that a run or the checker adds to it.
    void details(StateId id);

private:
    void face(StateId id, const StateShape& shape);
    void heatFace(StateId id, const StateShape& shape);
    void activeFace(StateId id, const StateShape& shape);
    void stepFace(StateId id, const StateShape& shape);
    void region(StateId id, const StateShape& shape);
    void glyph(StateId id, const StateShape& shape);
    void startMarker(const StateShape& shape);
    void title(StateId id, const StateShape& shape);
    void score(StateId rule, const QRectF& rect);
    void addStepRow(const QRectF& rect, bool isHovered);
    void progress(const StateShape& shape, const Live::Progress& progress);
    bool outcome(StateId id, QPointF centre);
};

} // namespace sandtable::render
