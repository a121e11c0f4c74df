#pragma once

#include "render/figure.h"

namespace sandtable::render {

/// Puts a label where its route says, or else beside the middle of its path, whatever is there.
void placeLabelAsWished(ArrowShape& arrow, const Route& route, bool isDense = false);

/// Lets the labels of the arrows at these positions step aside from states, from text and from each other.
void moveLabelsAside(Figure& figure, const Machine& machine, const std::vector<int>& arrows);

/// Whether something of an arrow's that is drawn in this area would lie on a state, on its border or on a comment.
bool isOnAState(const Figure& figure, const Machine& machine, const ArrowShape& arrow, const QRectF& area);

} // namespace sandtable::render
