#pragma once

#include "render/painting/pen.h"

namespace sandtable::render {

class ArrowPainter : public Pen {
public:
    using Pen::Pen;

    void line(const ArrowShape& arrow);
    /// Its label, and all that a run adds to it.
    void details(const ArrowShape& arrow);

private:
    void leader(const ArrowShape& arrow);
    /// A badge beside the label, on a side that is free.
    void tag(const ArrowShape& arrow, const QString& content, const QColor& color);
    void reading(const ArrowShape& arrow, const Live::Condition& condition);

    QList<QRectF> m_tags;
};

} // namespace sandtable::render
