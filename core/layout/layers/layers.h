#pragma once

#include "layout/layout.h"

/// A layered layout after Sugiyama, for levels that are too large for `dot`. It takes time in step with their size.
///
/// Boxes stand in the even layers and labels in the odd ones. A link to a near rank has a place in each layer on its
/// way. Any other goes round them all, in lanes, so that no line runs over a box or a label. A long flow is folded into
/// rows. The flow runs along x here, whichever way it is drawn.
namespace sandtable::layout {

/// It has no ranks, since it is folded already.
Arrangement arrangeInLayers(const Level& level);

namespace layers {

/// A box, a label or a line that passes. The boxes come first, in their own order.
struct Node {
    int layer = 0;
    double length = 0;
    double above = 0; ///< The room that it needs on either side of `y`.
    double below = 0;
    double y = 0;
    std::vector<int> earlier; ///< What it is joined to in the layers next to its own.
    std::vector<int> later;
};

/// How a link runs.
struct Way {
    std::vector<int> nodes; ///< From box to box, along the flow. None for a loop.
    int label = -1;
    bool isReversed = false;
    /// Only for a link that goes round: the node beside its busier end. Links share a lane if they share that.
    int port = -1;
};

struct Graph {
    std::vector<Node> nodes;
    std::vector<std::vector<int>> layers;
    std::vector<Way> ways; ///< By link.
};

inline QSizeF inFlow(const Level& level, QSizeF size) {
    return level.topToBottom ? size.transposed() : size;
}

/// How many times longer along the flow than across it the whole should be.
inline double aspectOf(const Level& level) {
    return level.topToBottom ? 0.7 : 1 / 0.7;
}

Graph graphOf(const Level& level);
/// Orders each layer so that few lines cross, and sets each `y`.
void placeAcross(Graph& graph);
/// Straightens the lines, and keeps the order.
void smooth(Graph& graph);
Arrangement folded(const Level& level, Graph graph);

} // namespace layers
} // namespace sandtable::layout
