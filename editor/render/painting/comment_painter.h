#pragma once

#include "render/painting/pen.h"

namespace sandtable::render {

/// Frames, comments and the machine's note, which lie under all else.
class CommentPainter : public Pen {
public:
    using Pen::Pen;

    void boxes();
    void details();

private:
    void paper(const QRectF& box);
};

} // namespace sandtable::render
